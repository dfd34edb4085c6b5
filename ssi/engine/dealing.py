"""Dealing a corpus out to annotators, with some items of known answer among the rest."""

import random
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from ssi.corpus.item import Item
from ssi.formats.write.keys import key_file
from ssi.formats.write.tasks import TASK_FORMATS, Batch, Hands
from ssi.support.drafts import draft_folder
from ssi.support.errors import InputError, writing
from ssi.support.wording import file_name
from ssi.targets.judgements import MODEL

KNOWN_FILE = ".known.key.txt"
"""Beside the tasks. It is hidden so that `tasks/*` does not make it an annotator."""
_FEWEST_PLANTED = 20


def check_annotators(annotators: Sequence[str], overlap: int | None) -> None:
    for name in annotators:
        if not re.fullmatch(rf"\w[\w .@'+-]{{0,60}}|{MODEL}\w[\w./:@+-]{{0,120}}", name):
            raise InputError(f"'{name}' cannot name an annotator's file; use letters and digits")
    if len({file_name(name.casefold()) for name in annotators}) < len(annotators):
        raise InputError("two annotators have the same name")
    if overlap is not None and not 1 <= overlap <= len(annotators):
        raise InputError(
            f"the overlap is between 1 and the number of annotators, {len(annotators)}"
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


def hand_over(had: Mapping[Item, Collection[str]], annotators: Sequence[str], seed: int) -> Hands:
    """Each item to one annotator who has not had it, in loads as equal as that allows."""
    draw = random.Random(seed)
    hands: dict[str, list[Item]] = {name: [] for name in annotators}
    for item, others in had.items():
        if free := [name for name in annotators if name not in others]:
            hands[min(free, key=lambda name: (len(hands[name]), draw.random()))].append(item)
    return hands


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
    return hands


def write_tasks(batch: Batch, kind: str) -> None:
    """The folder appears whole, or not at all."""
    folder, target = batch.folder, batch.folder.resolve()
    check_is_new(folder)
    known = {item.id: senses for item, senses in batch.planted.items()}
    with writing(folder), draft_folder(target) as draft:
        TASK_FORMATS[kind](batch, draft)
        if known:
            (draft / KNOWN_FILE).write_text(key_file(known), "utf-8", newline="")
        if target.exists():
            draft.chmod(target.stat().st_mode)
            target.rmdir()
        draft.rename(target)
