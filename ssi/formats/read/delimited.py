"""Rows of cells in a text file, and the delimiter between them."""

import csv
import io
import sys
from collections.abc import Callable, Iterator

from ssi.formats.read.source import Source
from ssi.support.errors import InputError, LimitError

Row = tuple[str, list[str]]
"""Where it is, and its cells."""

_DELIMITERS = "\t;,|"
_SAMPLE = 200


def delimited_rows(
    source: Source, fits: Callable[[Iterator[Row]], object] | None = None
) -> Iterator[Row]:
    """The delimiter is the one on most lines, of those whose rows `fits` accepts.

    Without `fits` it must be on over half of them. If none will do, cells are apart by spaces.
    """
    lines = io.StringIO(source.text, newline=None).readlines()
    sample = [line for line in lines[:_SAMPLE] if line.strip()]
    counts = {mark: sum(mark in line for line in sample) for mark in _DELIMITERS}
    for mark in sorted(filter(counts.get, counts), key=lambda mark: -counts[mark]):
        if fits(_rows(source, lines, mark, False)) if fits else 2 * counts[mark] > len(sample):
            return _rows(source, lines, mark, strict=mark != "\t")
    return iter(() if fits else [(source.line(k), x.split()) for k, x in enumerate(lines, start=1)])


def _rows(source: Source, lines: list[str], delimiter: str, strict: bool) -> Iterator[Row]:
    # Where a space follows every comma, it is no part of the cells.
    spaced = any(0 < x.count(delimiter) == x.count(f"{delimiter} ") for x in lines[:1])
    reader = csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=spaced)
    start, line = 1, source.line
    try:
        for cells in reader:
            taken = lines[start - 1 : reader.line_num] if delimiter == "\t" else ()
            # In a script's TSV a quotation mark is only text, and a line is always a row.
            if taken and len({x.count("\t") for x in taken if x.strip()}) == 1:
                for number, own in enumerate(taken, start=start):
                    yield line(number), _tab_cells(own.rstrip("\n"))
            else:
                yield line(start), [*map(sys.intern, cells)]  # a long table repeats most cells
            start = reader.line_num + 1
    except csv.Error as error:
        origin, limit = source.line(start), csv.field_size_limit()
        if "field limit" not in str(error):
            raise InputError(f"{origin}: a quotation mark is out of place ({error})") from error
        unclosed = ", or its quotation mark is never closed" if reader.line_num > start else ""
        raise LimitError(
            f"{origin}: a cell is over the limit of {limit:,} characters{unclosed}"
        ) from error


def _tab_cells(line: str) -> list[str]:
    """Spreadsheets quote the cells of a TSV file, and scripts do not."""
    try:
        return next(csv.reader([line], delimiter="\t", strict=True))
    except csv.Error:
        return line.split("\t")
