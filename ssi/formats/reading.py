"""Any files in, one corpus out. A file's format is told from its content."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from ssi.corpus import Answer, Corpus
from ssi.errors import InputError
from ssi.formats.builder import Builder, Source
from ssi.formats.jsonl import read_jsonl
from ssi.formats.keys import read_keys
from ssi.formats.raganato import read_raganato
from ssi.formats.semcor import collection, is_collection, read_semcor
from ssi.formats.sheets import Sheet, column_of, text_sheet, workbook_sheets
from ssi.formats.tables import read_table
from ssi.text import read_bytes, some

_TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
_ENDINGS = re.compile(
    r"(\.(key|keys|txt|ans|csv|tsv|xlsx|xml|xmi|json|jsonl|sgml))+$", re.IGNORECASE
)


def read(*paths: str | Path, layer: str | None = None, feature: str | None = None) -> Corpus:
    """The corpus and answers in these files, in any order and any formats."""
    if not paths:
        raise InputError("no files are given")
    builder = Builder()
    answers_only: list[tuple[Source, list[Sheet]]] = []
    for source in _sources(map(Path, paths)):
        if reader := _structured_reader(source):
            reader(source, builder)
            builder.end_file(source.path)
        elif any(map(_has_text, sheets := _sheets(source, builder))):
            _read_sheets(source, sheets, builder, has_corpus=False)
        else:
            answers_only.append((source, sheets))
    has_corpus = bool(builder.corpus.sentences)
    for source, sheets in answers_only:
        if sheets:
            _read_sheets(source, sheets, builder, has_corpus)
        else:
            read_keys(source, builder, standalone=not has_corpus)
            builder.end_file(source.path)
    if not any(builder.corpus.items()):
        raise InputError(f"{', '.join(map(str, paths))}: no items")
    return builder.corpus


def read_labels(path: str | Path) -> dict[str, Answer]:
    """One answer an item: a gold standard, one annotator's answers, or a result's decisions."""
    found = read(path)
    if found.decided:
        labels = found.decided
    elif len(found.answers) > 1:
        raise InputError(f"{path}: expected one set of answers, not {some(sorted(found.answers))}")
    else:
        labels = next(iter(found.answers.values()), {})
    return {item: answer for item, answer in labels.items() if answer.names}


def _structured_reader(source: Source) -> Callable[[Source, Builder], None] | None:
    start = "" if source.data.startswith(b"PK\3\4") else source.text.lstrip()[:1]
    if start == "<" and "<contextfile" in source.text[:2_000].lower():
        return read_semcor
    return {"<": read_raganato, "{": read_jsonl}.get(start)


def _sheets(source: Source, builder: Builder) -> list[Sheet]:
    if source.data.startswith(b"PK\3\4"):
        sheets = workbook_sheets(source, builder.corpus.notes)
    else:
        sheets = [sheet] if (sheet := text_sheet(source)) else []
    if not sheets and (source.path.suffix.lower() in _TABLE_SUFFIXES or source.data[:2] == b"PK"):
        raise InputError(
            f"{source.path}: found no header row with columns such as item, text, lemma, pos, "
            "annotator and sense"
        )
    return sheets


def _has_text(sheet: Sheet) -> bool:
    return any(column_of(heading) in ("text", "sentence") for heading in sheet.header[1])


def _read_sheets(source: Source, sheets: list[Sheet], builder: Builder, has_corpus: bool) -> None:
    for sheet in sorted(sheets, key=_has_text, reverse=True):
        read_table(sheet, builder, has_corpus or any(map(_has_text, sheets)))
        builder.end_file(source.path)


def _sources(paths: Iterable[Path]) -> Iterable[Source]:
    """Each file's annotator is its name, or where names repeat, its folder and name."""
    listed = list(paths)
    if twice := [path for path, n in Counter(path.resolve() for path in listed).items() if n > 1]:
        raise InputError(f"{twice[0]} is given twice")
    names = Counter(_ENDINGS.sub("", path.name).casefold() for path in listed)
    for path in listed:
        name = _ENDINGS.sub("", path.name)
        annotator = name if names[name.casefold()] == 1 else str(path)
        if is_collection(path):
            yield from collection(path, annotator)
        elif (data := read_bytes(path)).strip():
            yield Source(path, data, annotator)
        else:
            raise InputError(f"{path}: the file is empty")
