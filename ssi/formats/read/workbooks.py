"""The cells of an .xlsx workbook, as text. calamine reads them."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable
from functools import cache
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
_HIDDEN = re.compile(rb"""<(?:\w+:)?col\s[^>]*hidden=["'](?:1|true)[^>]*>""")
_UNCALCULATED = re.compile(
    rb"""<c\sr="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v\s*/>|<v></v>)?</c>"""
)
"""A formula with no result beside it, as a script writes one."""
_DAMAGED = CalamineError, zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError, OSError


class Page(NamedTuple):
    name: str
    rows: list[Row]
    hidden: set[int]
    """The places of its hidden columns."""
    notes: list[str]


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
    rows = [
        (f"{origin}, row {number}", [c if type(c) is str else _as_text(c) for c in cells])
        for number, cells in enumerate(table, start=1)
        if cells.count("") < len(cells)
    ]
    hidden: set[int] = set()
    for column in _HIDDEN.findall(xml, 0, xml.find(b"sheetData")):
        span = dict(re.findall(rb"""(min|max)=["'](\d{1,9})""", column))
        hidden.update(range(int(span[b"min"]) - 1, min(int(span[b"max"]), MOST_COLUMNS)))
    return Page(name, rows, hidden, _check_formulas(xml, table, origin))


def _check_formulas(xml: bytes, table: list[list[object]], origin: str) -> list[str]:
    """Refuse a formula that has no result. In the last row or a column of its own, give a note."""
    found = [(letters.decode(), int(row)) for letters, row in _UNCALCULATED.findall(xml)]
    has_values = cache(lambda k: sum(any(c != "" for c in cells[k : k + 1]) for cells in table) > 1)
    last = max([len(table), *(row for _, row in found)])
    lost = [(c, row) for c, row in found if row < last and has_values(_number(c) - 1)]
    cells = some([f"{letters}{row}" for letters, row in lost or found])
    said = f"{origin}: no result is stored for the formula in {cells}"
    if lost:
        raise InputError(f"{said}; open the workbook in a spreadsheet program, and save it")
    return [f"{said}, which is read as empty"] * bool(found)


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
    letters, numbers = zip((b"A", b"1"), *_FILLED.findall(xml), strict=True)
    last = max({each.upper() for each in set(letters)}, key=lambda each: (len(each), each))
    columns = _number(last.decode())
    rows = max(map(int, {*numbers, *_ROW_OF_UNNAMED.findall(xml)}))
    if columns > MOST_COLUMNS or rows * columns > _MOST_CELLS:
        raise LimitError(
            f"{origin}: its cells reach to column {last[:9].decode()} and row {rows:,}, over the "
            f"limit of {MOST_COLUMNS:,} columns or {_MOST_CELLS:,} cells; delete any stray ones"
        )
