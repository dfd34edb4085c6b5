"""A result, written in the format that its file name asks for."""

import csv
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from string import ascii_uppercase

from ssi.adjudication import Result
from ssi.errors import InputError, LimitError
from ssi.formats.folder import NOT_IN_XML, key_file, write_folder
from ssi.formats.jsonl import result_lines
from ssi.formats.provenance import provenance
from ssi.formats.records import record
from ssi.text import whole_file

_COLUMNS = [
    *("item", "document", "sentence", "text", "start", "end", "word", "lemma", "pos"),
    *("sense", "status", "confidence", "gloss", "answers", "why", "flag"),
    *("reviewer", "when", "note", "signature"),
]
_PROSE = {"text", "sense", "gloss", "answers", "why", "note"}
_ROWS_IN_A_SHEET = 1_048_576


def write(result: Result, path: str | Path) -> None:
    """It appears whole, or not at all. A name with no ending is a folder for publication."""
    if is_folder(path := Path(path)):
        keys = {decision.item.id: decision.senses for decision in result}
        write_folder(path, result.panel.contexts, {"gold.key.txt": keys}, provenance(result))
        return
    writer = _writer_for(path)
    with whole_file(path) as draft:
        writer(result, draft)


def is_folder(path: Path) -> bool:
    return not path.suffix or path.is_dir()


def _writer_for(path: Path) -> Callable[[Result, Path], None]:
    try:
        return _WRITERS[path.suffix.lower()]
    except KeyError:
        raise InputError(
            f"{path}: the name must end in {', '.join(_WRITERS)}, or in nothing for a folder"
        ) from None


def has_chains(path: Path) -> bool:
    return not is_folder(path) and _writer_for(path) is not _write_keys


def _write_keys(result: Result, path: Path) -> None:
    path.write_text(key_file({d.item.id: d.senses for d in result}), "utf-8", newline="")


def _write_jsonl(result: Result, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(result_lines(result))


def _rows(result: Result) -> Iterator[list[object]]:
    yield list(_COLUMNS)
    signature = json.dumps(result.signature)
    for decision in result:
        item = decision.item
        chains = (c.chains for c in decision.candidates if c.sense == decision.sense)
        cells = record(decision) | {
            "sense": " ".join(sense.key for sense in decision.senses),
            "gloss": " | ".join(sense.gloss for sense in decision.senses),
            "answers": "; ".join(
                f"{name}: {' '.join(s.key for s in ballot)}"
                for name, ballot in item.answers.items()
            ),
            "why": decision.reason or "; ".join(chain.in_words() for chain in next(chains, ())),
            "flag": decision.flag and decision.flag.sense.key,
            "reviewer": item.review and item.review.who,
            "when": item.review and item.review.when,
            "note": item.review and item.review.note,
            "signature": signature,
        }
        yield [cells[column] for column in _COLUMNS]


def _write_csv(result: Result, path: Path) -> None:
    def inert(cell: object) -> object:
        """A spreadsheet would run text that starts like a formula."""
        risky = isinstance(cell, str) and (
            cell.lstrip()[:1] in (*"=+-@",) or cell[:1] in (*"\t\r",)
        )
        return f"'{cell}" if risky else cell

    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([inert(cell) for cell in row] for row in _rows(result))


def _write_xlsx(result: Result, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(result) >= _ROWS_IN_A_SHEET:
        raise LimitError(f"a sheet holds under {_ROWS_IN_A_SHEET:,} items; write .csv or .jsonl")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("decisions")
    sheet.freeze_panes = "B2"
    for letter, column in zip(ascii_uppercase, _COLUMNS, strict=False):
        sheet.column_dimensions[letter].width = 45 if column in _PROSE else 14

    def inert(value: object) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, NOT_IN_XML.sub(" ", value))
        cell.data_type = "s"  # text, even if it starts like a formula
        return cell

    for row in _rows(result):
        sheet.append([inert(value) for value in row])
    book.save(path)


_WRITERS = {
    ".jsonl": _write_jsonl,
    ".txt": _write_keys,
    ".key": _write_keys,
    ".csv": _write_csv,
    ".xlsx": _write_xlsx,
}
