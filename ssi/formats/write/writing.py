"""A result, written in the format that its file name asks for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from ssi.corpus.result import Result
from ssi.formats.write.conll_u import write_conllu
from ssi.formats.write.folder import REVIEWS, write_folder
from ssi.formats.write.jsonl import write_jsonl
from ssi.formats.write.keys import write_keys
from ssi.formats.write.provenance import answers_table, provenance, reviews_table
from ssi.formats.write.replacing import Aside, replace_file
from ssi.formats.write.tables import View, write_csv, write_xlsx
from ssi.lexicon.senses import NO_TARGET
from ssi.support.errors import InputError

_WRITERS: dict[str, Callable[[Result, Path], None]] = {
    ".jsonl": write_jsonl,
    ".txt": write_keys,
    ".key": write_keys,
    ".conllu": write_conllu,
}
TABLES: dict[str, Callable[[Result, Path, View], None]] = {".csv": write_csv, ".xlsx": write_xlsx}


def write_file(result: Result, path: Path, view: View) -> Aside | None:
    """It appears whole, or not at all. Only a table has views. It gives what `replace_file` does."""
    suffix, items = _suffix(path), result.panel.items()

    def write(draft: Path) -> None:
        if suffix in TABLES:
            TABLES[suffix](result, draft, view)
        else:
            _WRITERS[suffix](result, draft)

    shown = () if view.blind else items if view.items is None else view.items
    events = [event.id for item in shown for event in item.history]
    return replace_file(path, write, events)


def publish(result: Result, path: Path, others: Mapping[str, str]) -> Aside | None:
    """A folder with the corpus, its keys, answers and reviews, a note of provenance and `others`.

    A word that was found to be no target is in the text, and is no instance.
    """
    targets = {d.item.id: d.answer for d in result if d.senses != (NO_TARGET,)}
    words = {d.item.id: d.as_decided for d in result if d.item.id in targets}
    contexts = [
        replace(c, items=[words[i.id] for i in c.items if i.id in words])
        for c in result.panel.contexts
    ]
    tables = {REVIEWS: reviews_table(result), "answers.csv": answers_table(result)}
    return write_folder(
        path,
        contexts,
        {"gold.key.txt": targets},
        provenance(result),
        {name: text for name, text in (tables | dict(others)).items() if text},
        result.panel.inventory.edition.language,
    )


def is_folder(path: Path) -> bool:
    return not path.suffix or path.is_dir()


def streams(path: Path) -> bool:
    """Whether its format needs each decision only once, and in the order of the corpus."""
    return not is_folder(path) and _WRITERS.get(_suffix(path)) in (write_jsonl, write_keys)


def has_chains(path: Path) -> bool:
    return not is_folder(path) and _WRITERS.get(_suffix(path)) not in (write_keys, write_conllu)


def _suffix(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in (known := [*_WRITERS, *TABLES]):
        raise InputError(
            f"{path}: the name must end in {', '.join(known)}, or in nothing for a folder"
        )
    return suffix
