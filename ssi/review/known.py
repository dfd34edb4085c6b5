"""Items of known answer, planted among the tasks: they rate the annotators, and need no review."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ssi.corpus.documents import Answer
from ssi.corpus.histories import add_events
from ssi.corpus.panel import Panel, look_up_gold
from ssi.evidence.consensus import KnownSenses
from ssi.formats.read.results import edit_in
from ssi.review.dealing import KNOWN_FILE
from ssi.support.progress import Progress
from ssi.support.wording import some

_AUTHOR = "known answers"


def planted_beside(paths: Iterable[Path]) -> list[Path]:
    """The keys that `ssi tasks` left in the folders that these files came back to."""
    folders = dict.fromkeys(path if path.is_dir() else path.parent for path in paths)
    return [folder / KNOWN_FILE for folder in folders if (folder / KNOWN_FILE).is_file()]


def apply_known(labels: Mapping[str, Answer], path: Path, panel: Panel, progress: Progress) -> None:
    """They stand as reviewed, and so travel with every result."""
    keys, given = look_up_gold(panel, labels, progress), replace(edit_in(path), who=_AUTHOR)
    asked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for item in (item for item in panel.items() if item.id in keys):
        names, synsets = zip(*((sense.key, sense.synset) for sense in keys[item.id]), strict=True)
        add_events(item, [replace(given, names=names)], panel.inventory)
        asked.update(item.answers.keys())
        right.update(
            n for n, ballot in item.answers.items() if any(s.synset in synsets for s in ballot)
        )
    worst_first = sorted(asked, key=lambda name: (right[name] / asked[name], name))
    scores = [f"{name} {right[name]:,} of {asked[name]:,}" for name in worst_first]
    progress.note(
        f"{path}: right on the items of known answer: {some(scores, 12) or 'none answered'}."
    )


def known_in(panel: Panel) -> KnownSenses:
    """As they now stand: a reviewer may have found a known answer wrong."""
    planted = (item for item in panel.items() if any(e.who == _AUTHOR for e in item.history))
    return {item.id: item.reviewed for item in planted if item.reviewed}
