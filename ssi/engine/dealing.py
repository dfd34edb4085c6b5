"""Dealing a corpus out to annotators, with some items of known answer among the rest."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ssi.corpus.item import Item
from ssi.formats.write.keys import key_file
from ssi.formats.write.tasks import TASK_FORMATS, Batch, Hands, write_pool
from ssi.support.drafts import draft_folder
from ssi.support.errors import InputError, writing
from ssi.support.wording import digest, file_name
from ssi.targets.judgements import MODEL, is_model
from ssi.work.tasks import ANYONE, POOLED

KNOWN_FILE = ".known.key.txt"
"""Beside the tasks. It is hidden so that `tasks/*` does not make it an annotator."""
_FEWEST_PLANTED = 20


@dataclass(frozen=True)
class Deal:
    """The options of `ssi tasks`."""

    annotators: Sequence[str] = ()
    overlap: int | str | None = None
    format: str = "xlsx"
    words: Sequence[str] = ()
    per_word: int | None = None
    ambiguous: bool = False
    known: str | Path | None = None
    plant: int | None = None
    reassign: str | None = None
    seed: int = 0
    model_limit: int = field(default=1_000, repr=False)
    more: int | None = field(default=None, repr=False)
    items: str | Path | Sequence[str] | None = field(default=None, repr=False)
    budget: int | None = field(default=None, repr=False)

    @property
    def is_further(self) -> bool:
        """Whether it asks about items that are there already."""
        return bool(self.more or self.items)

    def request(self, files: Iterable[str | Path]) -> str:
        further = [self.more, str(self.items)] * self.is_further
        return digest((self, [Path(file).name for file in files], *further))

    def __post_init__(self) -> None:
        if isinstance(self.annotators, str):
            raise InputError("`annotators` is a list of names")
        if self.format not in TASK_FORMATS:
            raise InputError(f"the formats of tasks are {' and '.join(TASK_FORMATS)}")
        if (self.more is not None and self.more < 1) or (self.budget or 0) < 0:
            raise InputError("--more is at least 1, and --budget at least 0")
        if self.annotators or isinstance(self.overlap, str):
            check_annotators(self.annotators, self.overlap)
        if self.budget is not None and self.overlap != POOLED:
            raise InputError("--budget goes with --overlap auto")
        if self.overlap == POOLED and any(map(is_model, self.annotators)):
            raise InputError("--overlap auto asks people in the browser; ask a model with --more")
        choosing = {"words", "per_word", "ambiguous", "known", "plant"}
        self._refuse("--reassign", self.reassign, choosing)
        self._refuse(
            "--more" if self.more else "--items",
            self.is_further,
            {*choosing, "overlap", "reassign"},
        )
        self._refuse("--overlap auto", self.overlap == POOLED, {"known", "plant", "reassign"})

    def _refuse(self, option: str, is_given: object, others: set[str]) -> None:
        if is_given and (other := min(filter(vars(self).get, others), default="")):
            raise InputError(
                f"{option} chooses its own tasks, and takes no --{other.replace('_', '-')}"
            )


def check_annotators(annotators: Sequence[str], overlap: int | str | None) -> None:
    for name in annotators:
        if not re.fullmatch(rf"\w[\w .@'+-]{{0,60}}|{MODEL}\w[\w./:@+-]{{0,120}}", name):
            raise InputError(f"'{name}' cannot name an annotator's file; use letters and digits")
    if len({file_name(name.casefold()) for name in annotators}) < len(annotators):
        raise InputError("two annotators have the same name")
    if overlap not in (None, POOLED, *range(1, len(annotators) + 1)):
        raise InputError(
            f"the overlap is `auto`, or between 1 and the number of annotators, {len(annotators)}"
        )


def check_is_new(folder: Path) -> None:
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise InputError(f"{folder} is there already, and may hold answers; write to a new folder")


def to_plant(
    known: Collection[Item],
    items: Sequence[Item],
    names: Sequence[str],
    overlap: int,
    most: int | None,
    seed: int,
) -> list[Item]:
    """By default a tenth of a load, or twenty, and no more than a fifth of a fully known corpus.

    A word with one sense tests no one, and one that these annotators have answered tests them less.
    """
    own = set(items)
    if most is None:
        most = max(_FEWEST_PLANTED, len(items) * overlap // len(names) // 10)
        if own <= set(known) or own.isdisjoint(known):
            most = min(most, max(1, len(items) // 5))
    found = list(known)
    random.Random(seed).shuffle(found)

    def order(item: Item) -> tuple[bool, int, bool]:
        seen = 0 if item in own else len(item.answers.keys() & names)
        return len(item.senses) < 2, seen, not item.review

    return sorted(found, key=order)[:most]


def hand_over(
    items: Sequence[Item], had: dict[str, set[str]], annotators: Sequence[str], most: int, seed: int
) -> Hands:
    """The first `most` items that can be, each to someone who has not had it. It adds to `had`.

    An item waits while all who could take it have their share, so that the loads are even.
    """
    draw, left, share = random.Random(seed), list(items), min(most, len(items))
    hands: dict[str, list[Item]] = defaultdict(list)
    share //= max(1, len(annotators))
    for load in share, share + 1, most:
        passed_over = []
        for item in left if most else ():
            free = [
                n for n in annotators if len(hands[n]) < load and n.casefold() not in had[item.id]
            ]
            if not (free and most):
                passed_over.append(item)
                continue
            hands[name := min(free, key=lambda n: (len(hands[n]), draw.random()))].append(item)
            had[item.id].add(name.casefold())
            most -= 1
        left = passed_over
    return {name: hands[name] for name in annotators if hands[name]}


def deal(
    items: Sequence[Item], annotators: Sequence[str], overlap: int, planted: set[Item], seed: int
) -> Hands:
    """Equal loads, in the text's order, with pairs met at random. Everyone gets the planted items."""
    draw = random.Random(seed)
    hands: dict[str, list[Item]] = {name: [] for name in annotators}
    for item in items:
        lightest = sorted(hands, key=lambda name: (len(hands[name]), draw.random()))
        for name in lightest if item in planted else lightest[:overlap]:
            hands[name].append(item)
    return {name: hand for name, hand in hands.items() if hand}


def write_tasks(batch: Batch, kind: str) -> None:
    """The folder appears whole, or not at all."""
    folder, target = batch.folder, batch.folder.resolve()
    check_is_new(folder)
    known = {item.id: senses for item, senses in batch.planted.items()}
    with writing(folder), draft_folder(target) as draft:
        (write_pool if ANYONE in batch.hands else TASK_FORMATS[kind])(batch, draft)
        if known:
            (draft / KNOWN_FILE).write_text(key_file(known), "utf-8", newline="")
        if target.exists():
            draft.chmod(target.stat().st_mode)
            target.rmdir()
        draft.rename(target)
