"""The cells of an .xlsx workbook, as text. calamine reads them."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from ssi.formats.read.delimited import Row
from ssi.formats.read.json_cells import as_cell
from ssi.formats.read.source import Source
from ssi.support.errors import InputError, LimitError
from ssi.support.files import MAX_BYTES
from ssi.support.wording import some

MOST_COLUMNS = 2_000
_MOST_CELLS = 30_000_000
"""From A1 to the last row and column that hold anything. calamine makes room for them all."""

_FILLED = re.compile(rb"""<(?:\w+:)?c\s(?:[^>]*?\s)??r=["']([A-Za-z]+)(\d+)[^>]*+(?<!/)>""")
_ROW_OF_UNNAMED = re.compile(rb"""row\s(?:[^>]*?\s)??r=["'](\d+)[^>]*>\s*<[\w:]*c(?![^>]*\sr=)""")
_FAR_OUT = re.compile(rb"""r=["'](?:[A-Za-z]{3}|[A-Za-z]{0,2}\d{5})""")
"""A cell past column ZZ or row 9,999. A sheet that has none is within the limits."""
_HIDDEN = re.compile(rb"""<(?:\w+:)?col\s[^>]*hidden=["'](?:1|true)[^>]*>""")
_UNCALCULATED = re.compile(
    rb"""<c\sr="([A-Z]+)([1-9]\d*)"(?![^>]*t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v\s*/>|<v></v>)?</c>"""
)
"""A formula with no result beside it, as a script writes one."""
_NO_RESULT = "=NO_RESULT_IN_"
"""What such a cell is read as, before its name. Only a table's reader knows whether it matters."""
_DAMAGED = CalamineError, zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError, OSError


class Page(NamedTuple):
    name: str
    rows: Iterable[Row]
    hidden: Collection[int] = ()
    """The places of its hidden columns."""
    uncalculated: Collection[int] = ()
    """The places of the columns that have a formula with no result."""


def workbook_pages(source: Source, is_wanted: Callable[[str, bool], bool]) -> list[Page]:
    """`is_wanted` is asked with each sheet's name, and whether it is visible."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise LimitError(f"{source.path}: unpacks to over {MAX_BYTES // 10**6:,} MB")
            members = _members(archive)
            book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
            return [
                _page(book, sheet.name, archive.read(members[sheet.name]), source)
                for sheet in book.sheets_metadata
                if is_wanted(sheet.name, sheet.visible == SheetVisibleEnum.Visible)
            ]
    except _DAMAGED as error:
        raise InputError(f"{source.path}: not a readable .xlsx workbook ({error})") from error


def _page(book: CalamineWorkbook, name: str, xml: bytes, source: Source) -> Page:
    origin = f"{source.path}, sheet {name}"
    _check_size(xml, origin)
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    table: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        # A cell that is merged over several rows, such as their sentence, belongs to each.
        for above, cells in pairwise(table[top : bottom + 1]):
            if column >= len(cells) or cells[column] != "":
                break
            cells[column] = above[column]
    uncalculated = set()
    for letters, row in _UNCALCULATED.findall(xml) if b"><f" in xml else ():
        table += ([] for _ in range(len(table), int(row)))
        cells, column = table[int(row) - 1], _number(letters.decode())
        cells += [""] * (column - len(cells))
        cells[column - 1] = _NO_RESULT + (letters + row).decode()
        uncalculated.add(column - 1)
    rows = [
        (f"{origin}, row {number}", [c if type(c) is str else _as_text(c) for c in cells])
        for number, cells in enumerate(table, start=1)
        if cells.count("") < len(cells)
    ]
    hidden: set[int] = set()
    for column in _HIDDEN.findall(xml, 0, xml.find(b"sheetData")):
        span = dict(re.findall(rb"""(min|max)=["'](\d{1,9})""", column))
        hidden.update(range(int(span[b"min"]) - 1, min(int(span[b"max"]), MOST_COLUMNS)))
    return Page(name, rows, hidden, uncalculated)


def is_uncalculated(cell: str) -> bool:
    return cell.startswith(_NO_RESULT)


def check_calculated(cells: Iterable[str], origin: str) -> None:
    """Refuse cells that are to be read, if any holds a formula with no result."""
    if names := [cell.removeprefix(_NO_RESULT) for cell in cells if is_uncalculated(cell)]:
        raise InputError(
            f"{origin}: no result is stored for the formula in {some(names)}; open the workbook "
            "in a spreadsheet program, and save it"
        )


def _number(column: str) -> int:
    """`A` is 1."""
    return sum((ord(letter) - ord("A") + 1) * 26**k for k, letter in enumerate(column[:9][::-1]))


def _as_text(value: object) -> str:
    return value.value if isinstance(value, CellError) else as_cell(value)


def _members(archive: zipfile.ZipFile) -> dict[str, str]:
    """By each sheet's name, its file in the archive."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.get("name", ""): posixpath.normpath(files[id_]).lstrip("/")
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for attribute, id_ in sheet.items()
        if attribute.endswith("}id")
    }


def _check_size(xml: bytes, origin: str) -> None:
    if not _FAR_OUT.search(xml):
        return
    letters, numbers = zip((b"A", b"1"), *_FILLED.findall(xml), strict=True)
    last = max({each.upper() for each in set(letters)}, key=lambda each: (len(each), each))
    columns = _number(last.decode())
    rows = max(map(int, {*numbers, *_ROW_OF_UNNAMED.findall(xml)}))
    if columns > MOST_COLUMNS or rows * columns > _MOST_CELLS:
        raise LimitError(
            f"{origin}: its cells reach to column {last[:9].decode()} and row {rows:,}, over the "
            f"limit of {MOST_COLUMNS:,} columns or {_MOST_CELLS:,} cells; delete any stray ones"
        )
