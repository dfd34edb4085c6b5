"""A titled table of figures, which the terminal, the HTML report and Markdown all show alike."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def figure(value: float | None, digits: int = 1) -> str:
    return "–" if value is None else f"{value:.{digits}f}"
