"""An Excel workbook for a person to fill in: a row a word, with a dropdown of its senses."""

import io
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

from ssi.corpus.item import Item
from ssi.formats.own_sheets import GUIDELINES_SHEET, SENSES_SHEET, choices
from ssi.formats.write.folder import NOT_IN_XML
from ssi.lexicon.senses import Sense
from ssi.support.errors import LimitError

_MOST_ROWS, _MOST_IN_A_CELL = 1_048_575, 32_767
_WIDTHS = {
    "text": 56,
    "sense": 48,
    "note": 24,
    "candidates": 56,
    "why": 40,
    "gloss": 40,
    "guidelines": 110,
}
_TO_FILL_IN = {"sense", "note", "reviewer"}
_WRAPPED = {"text", "sense", "note", "candidates", "why"}


def write_workbook(
    path: Path,
    title: str,
    columns: Sequence[str],
    rows: Iterable[tuple[Item, Mapping[str, Any]]],
    guidelines: str = "",
) -> None:
    """No cell is a formula. A last column, `list`, says which dropdown a row has."""
    import xlsxwriter

    content = io.BytesIO()
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    sheet, hidden = book.add_worksheet(title), book.add_worksheet(SENSES_SHEET)
    marked = book.add_format({"bold": True, "underline": True, "font_color": "#a82419"})
    styles = [book.add_format(_style(column)) for column in columns]
    sheet.write_row(0, 0, [*columns, "list"], book.add_format({"bold": True, "bottom": 1}))
    for k, column in enumerate(columns):
        sheet.set_column(k, k, _WIDTHS.get(column, 12))
    lists: dict[tuple[str, tuple[Sense, ...]], int] = {}
    row = 0
    for row, (item, cells) in enumerate(rows, start=1):
        if row > _MOST_ROWS:
            raise LimitError(f"a sheet holds {_MOST_ROWS:,} items; write .csv or .jsonl")
        for k, column in enumerate(columns):
            value = cells.get(column)
            if value is None or value == "":
                if column in _TO_FILL_IN:
                    sheet.write_blank(row, k, None, styles[k])
            elif not isinstance(value, str):
                sheet.write_number(row, k, value, styles[k])
            elif len(value) > _MOST_IN_A_CELL:
                raise LimitError(
                    f"item {item.id}: too much for a cell under '{column}'; write .jsonl"
                )
            elif column == "text" and len(parts := _marked(item, marked)) > 2:
                sheet.write_rich_string(row, k, *parts, styles[k])
            else:
                sheet.write_string(row, k, _clean(value), styles[k])
        sheet.set_row(row, _height(cells))
        senses = *item.senses, *(sense for sense in item.chosen if sense not in item.senses.shares)
        sheet.write_number(row, len(columns), lists.setdefault((item.pos, senses), len(lists) + 1))
    for (_, senses), number in lists.items():
        entries = choices(senses)
        hidden.write_number(number - 1, 0, len(entries))
        for k, entry in enumerate(entries, start=1):
            hidden.write_string(number - 1, k, _clean(entry))
    # Sorting moves cells but not their validation, so one rule looks up each row's own list.
    own, lookup = f"${xlsxwriter.utility.xl_col_to_name(len(columns))}2", f"'{SENSES_SHEET}'"
    source = f"=OFFSET({lookup}!$A$1,{own}-1,1,1,INDEX({lookup}!$A:$A,{own}))"
    rule = {"validate": "list", "source": source, "show_error": False}
    sheet.data_validation(1, columns.index("sense"), max(row, 1), columns.index("sense"), rule)
    sheet.autofilter(0, 0, row, len(columns))
    sheet.freeze_panes(1, 2)
    hidden.hide()
    if guidelines.strip():
        page = book.add_worksheet(GUIDELINES_SHEET)
        page.set_column(
            0, 0, _WIDTHS["guidelines"], book.add_format({"text_wrap": True, "valign": "top"})
        )
        for number, line in enumerate(guidelines.strip().splitlines()):
            page.write_string(number, 0, _clean(line))
            page.set_row(number, min(409, 15 * (1 + _width(line) // _WIDTHS["guidelines"])))
    book.close()
    path.write_bytes(content.getvalue())


def _style(column: str) -> dict[str, Any]:
    style: dict[str, Any] = {"valign": "top", "text_wrap": column in _WRAPPED}
    if column in _TO_FILL_IN:  # as text, or a note that starts with a dash would be a formula
        style |= {"bg_color": "#fff8dc", "num_format": "@", "border": 1, "border_color": "#d9dee5"}
    return style | ({"num_format": "0.00"} if column == "confidence" else {})


def _marked(item: Item, mark: object) -> list[object]:
    text, token = _clean(item.sentence.text), item.token
    # In a cell with two fonts, XlsxWriter would escape what looks like `_x000D_` twice.
    if "_x" in text or not (word := text[token.start : token.end]):
        return []
    return [part for part in (text[: token.start], mark, word, text[token.end :]) if part]


def _height(cells: Mapping[str, Any]) -> int:
    """In points. Excel does not fit the rows of a file that it did not write."""
    lines = (
        sum(ceil(_width(line) / _WIDTHS[column]) for line in (cells.get(column) or "").split("\n"))
        for column in _WRAPPED
    )
    return min(409, 15 * max(2, *lines) + 3)


def _width(line: str) -> int:
    """In a column's units. A Chinese letter takes two."""
    return len(line) + (0 if line.isascii() else sum(east_asian_width(c) in "WF" for c in line))


def _clean(text: str) -> str:
    return text if text.isprintable() else NOT_IN_XML.sub(" ", text).replace("\r", " ")
