"""An annotator's answers as they come, from the browser or a language model: a line each, added to."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ssi.support.errors import InputError, ResourceError

FORMAT = 1
MARK = "ssi_answers"
ENDING = ".answers.jsonl"


def answer_file(batch: Path, annotator: str) -> Path:
    """A model's name may hold a colon or a slash, which no file's can."""
    return batch / (re.sub(r"[^\w .@'+-]", "-", annotator) + ENDING)


def is_answer_file(head: str) -> bool:
    """By the start of its text."""
    return head.startswith("{") and f'"{MARK}":' in head.partition("\n")[0]


def append(path: Path, lines: Iterable[Mapping[str, Any]]) -> None:
    """They are on disk when it returns. What a killed process left of a last line is taken off first."""
    text = "".join(json.dumps({MARK: FORMAT, **line}, ensure_ascii=False) + "\n" for line in lines)
    try:
        with path.open("a+b") as file:
            if file.tell() and (file.seek(-1, os.SEEK_END), file.read())[1] != b"\n":
                file.seek(0)
                whole, _, last = file.read().rpartition(b"\n")
                if _is_whole(last.decode(errors="replace")):
                    text = f"\n{text}"
                else:
                    file.truncate(len(whole) + bool(whole))
            file.write(text.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise ResourceError(f"cannot write {path}: {error.strerror}") from error


def lines_in(data: bytes, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with its origin."""
    *lines, last = re.split(r"\r\n?|\n", data.decode("utf-8-sig", "replace"))
    for number, line in enumerate(lines + [last] * _is_whole(last), start=1):
        origin = f"{path}, line {number}"
        try:
            if line.strip() and (found := json.loads(line))[MARK] > FORMAT:
                raise InputError(
                    f"{origin}: a newer SSI wrote this (format {found[MARK]}); upgrade"
                )
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(
                f"{origin}: not as SSI wrote it; restore the line, or delete it"
            ) from error
        if line.strip():
            yield origin, found


def _is_whole(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(line), dict)
    return False
