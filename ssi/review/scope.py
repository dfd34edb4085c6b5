"""Which items a reviewer is given, and what they are told of them."""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, field

from ssi.corpus.item import Item
from ssi.corpus.panel import Panel
from ssi.work.events import REVIEWED, standing_decisions


@dataclass(frozen=True)
class Scope:
    share: tuple[int, int] = (1, 1)
    """This part, of so many."""
    blind: bool = False
    spot_check: int = 0
    """The size of a random sample to review, in place of the doubtful items."""
    may_annotate: bool = True
    """Whether a corpus with under two annotators is reviewed word by word, as a team's is not."""
    drawn: dict[str, set[str]] = field(default_factory=dict)
    """The items of each sample, so that reading a project again draws no more."""


def share_of(panel: Panel, part: int, parts: int) -> set[Item]:
    """Whole words, with about as many disputes in each part. It depends on the answers alone."""
    words = defaultdict(list)
    for item in panel.items():
        words[item.lemma].append(item)
    work = {word: sum(100 if i.disputed else 1 for i in items) for word, items in words.items()}
    loads = [0] * parts
    share: set[Item] = set()
    for word in sorted(words, key=lambda word: (-work[word], word)):
        lightest = loads.index(min(loads))
        loads[lightest] += work[word]
        share.update(words[word] if lightest == part - 1 else ())
    return share


def is_unreviewed(item: Item) -> bool:
    """An item that was accepted in bulk has been seen by no one."""
    return not any(event.status == REVIEWED for event in standing_decisions(item.history))


def random_order(panel: Panel, method: str | None, moved: str) -> tuple[str, list[Item]]:
    """The name of a result's sample, and the order in which it draws the items.

    Both follow from the answers and the method, so a spot check goes on where it stopped and cannot
    be drawn again until it looks good. A new batch starts a new sample, and so does a project's
    suggestion that has `moved`.
    """
    annotating = len(panel.annotators) < 2
    items = [item for item in panel.items() if item.answers or (annotating and item.senses)]
    said = sorted(
        [i.id, sorted([a, sorted(s.key for s in b)] for a, b in i.answers.items())] for i in items
    )
    name = _digest(json.dumps([method, said, *filter(None, [moved])]))[:12]
    return name, sorted(items, key=lambda item: _digest(name + item.id))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
