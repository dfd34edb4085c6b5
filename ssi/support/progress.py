"""How long work tells its caller what it is doing. The library itself never prints."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def track(self, steps: Iterable[T], title: str, total: int) -> Iterator[T]: ...

    def note(self, message: str) -> None: ...


class Silent:
    def track(self, steps: Iterable[T], title: str, total: int) -> Iterator[T]:
        return iter(steps)

    def note(self, message: str) -> None:
        pass


class Notes(Silent):
    """It keeps what it is told in a list, to be shown later."""

    def __init__(self, notes: list[str]) -> None:
        self.notes = notes

    def note(self, message: str) -> None:
        self.notes.append(message)
