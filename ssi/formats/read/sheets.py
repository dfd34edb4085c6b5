"""The rows under a table's header, from CSV, TSV or a workbook."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ssi.formats.own_sheets import SENSES_SHEET
from ssi.formats.read.delimited import Row, delimited_rows
from ssi.formats.read.headings import ABOUT_AN_ANSWER, column_of, missing_column, plain
from ssi.formats.read.json_cells import as_cell
from ssi.formats.read.source import Source
from ssi.formats.read.workbooks import MOST_COLUMNS, Page, check_calculated, workbook_pages
from ssi.support.errors import InputError, LimitError

_TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_HEADER_WITHIN = 30

IsHeader = Callable[[list[str]], bool]


class Sheet(NamedTuple):
    name: str
    header: Row
    rows: list[Row]
    hidden: Collection[int] = ()
    """The places of a workbook's hidden columns."""
    uncalculated: Collection[int] = ()
    """As in `Page`."""


class Sheets(NamedTuple):
    found: list[Sheet]
    notes: list[str]


def annotation_sheets(source: Source) -> Sheets:
    """The tables of answers in a file. One that is named as a table must have some."""
    sheets = sheets_in(source, partial(_names_columns, source.options.columns))
    if not sheets.found and (is_workbook(source) or source.path.suffix.lower() in _TABLE_SUFFIXES):
        widest = sheets_in(source, lambda cells: sum(map(bool, cells)) > 1).found
        what = "found no header row with columns such as item, text, lemma, annotator and sense"
        raise missing_column(str(source.path), what, "text", widest[0].header[1] if widest else [])
    return sheets


def _names_columns(mapped: Mapping[str, str], cells: list[str]) -> bool:
    named = {column_of(cell, mapped) for cell in cells} - {None, *ABOUT_AN_ANSWER}
    is_wide = named in ({"item"}, {"text"}) and sum(map(bool, cells)) > 2
    return len(named) > 1 or is_wide or {"hitid", "workerid"} <= set(map(str.casefold, cells))


def is_workbook(source: Source) -> bool:
    if source.data.startswith(_OLD_OFFICE):
        raise InputError(f"{source.path}: an old or locked workbook; save it as .xlsx or CSV")
    return source.data.startswith(_ZIP)


def sheets_in(source: Source, is_header: IsHeader) -> Sheets:
    """Each table whose header `is_header` accepts. A lone one is named after its file."""
    if is_workbook(source):
        pages, notes = _pages(source)
    else:
        pages, notes = [Page("", delimited_rows(source, partial(_header, is_header=is_header)))], []
    tables = {page.name: _sheet(page, is_header) for page in pages}
    found = [sheet for sheet in tables.values() if sheet]
    if found and (skipped := [name for name, sheet in tables.items() if not sheet]):
        notes.append(f"{source.path}: no table in sheet {', '.join(skipped)}")
    if len(found) == 1 and not source.options.names(found[0].name):
        found = [found[0]._replace(name=source.annotator)]
    return Sheets(found, notes)


def named_rows(
    path: Path, encoding: str | None, aliases: Mapping[str, str], required: int, least: int = 1
) -> Iterator[tuple[dict[str, str], str]]:
    """Each row by column, and its origin. `aliases` has the headings that each column may have.

    The first `required` columns must be there, and `least` rows.
    """

    def places(cells: list[str]) -> dict[str, int]:
        headings = list(map(plain, cells))
        found = {c: [h for h in names.split() if h in headings] for c, names in aliases.items()}
        return {column: headings.index(own[0]) for column, own in found.items() if own}

    needed = list(aliases)[:required]
    sheets = sheets_in(Source.of(path, encoding), lambda cells: {*needed} <= {*places(cells)}).found
    if not any(len(sheet.rows) >= least for sheet in sheets):
        raise InputError(
            f"{path}: expected rows under a header with the columns {', '.join(needed)}"
        )
    for sheet in sheets:
        columns, width = places(sheet.header[1]), len(sheet.header[1])
        for origin, cells in sheet.rows:
            if any(map(str.strip, cells[width:])):
                raise InputError(f"{origin}: more cells than the header has; quote the text")
            cells = cells + [""] * width
            row = {column: cells[place].strip() for column, place in columns.items()}
            check_calculated(row.values(), origin)
            yield row, origin


def _pages(source: Source) -> tuple[list[Page], list[str]]:
    """Those of a workbook that are to be read, and a note on each hidden one."""
    notes = []

    def is_wanted(name: str, is_visible: bool) -> bool:
        if name != SENSES_SHEET and not (is_visible or source.options.names(name)):
            notes.append(f"{source.path}: the hidden sheet {name} is not read")
            return False
        return name != SENSES_SHEET

    return [page for page in workbook_pages(source, is_wanted) if page.rows], notes


def sheet_of(name: str, objects: Sequence[tuple[str, Mapping[str, object]]]) -> Sheet:
    """Objects, each with its origin, as the rows of a table."""
    headings = list(dict.fromkeys(heading for _, fields in objects for heading in fields))
    _check_width(objects[0][0], headings)
    rows = [(origin, [as_cell(fields.get(h)) for h in headings]) for origin, fields in objects]
    return Sheet(name, (objects[0][0], headings), rows)


def _check_width(origin: str, cells: list[str]) -> None:
    if len(cells) > MOST_COLUMNS:
        raise LimitError(f"{origin}: over the limit of {MOST_COLUMNS:,} columns")


def _header(rows: Iterable[Row], is_header: IsHeader) -> Row | None:
    for origin, cells in islice(rows, _HEADER_WITHIN):
        if is_header(headings := [cell.strip() for cell in cells]):
            _check_width(origin, headings)
            return origin, headings
    return None


def _sheet(page: Page, is_header: IsHeader) -> Sheet | None:
    filled = (row for row in page.rows if "".join(row[1]).strip())
    if not (header := _header(filled, is_header)):
        return None
    headings = header[1]  # tables that were pasted together have them again
    rows = [r for r in filled if headings[0] not in r[1][0] or [*map(str.strip, r[1])] != headings]
    return Sheet(page.name, header, rows, page.hidden, page.uncalculated)
