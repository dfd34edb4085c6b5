"""Every error that SSI raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class SsiError(Exception):
    """The base of them all. Its message is written for the user."""


class InputError(SsiError):
    """A file, a name or a setting is wrong. The message says where and why."""


class LimitError(InputError):
    """The input is past a stated limit."""


class GraphError(SsiError):
    """The database cannot be reached, refuses, or holds no whole lexicon."""


class ResourceError(SsiError):
    """Something that SSI needs cannot be fetched, started or written."""


class StaleError(SsiError):
    """A decision was made on a view of an item that has changed since."""


@contextmanager
def at(origin: object) -> Iterator[None]:
    """Within it, the message about any bad input starts by saying where that is."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{origin}: {error}") from error


@contextmanager
def malformed(origin: object, what: str) -> Iterator[None]:
    """Within it, a field that is missing or of the wrong kind is bad input. `what` says so."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"{origin}: {what} (the field {error} is missing)") from error
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{origin}: {what} ({error})") from error


@contextmanager
def writing(path: object) -> Iterator[None]:
    """Within it, a failure of the disk becomes a message that names the path."""
    try:
        yield
    except OSError as error:
        raise ResourceError(f"cannot write {path}: {error.strerror}") from error
