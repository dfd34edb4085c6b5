"""Where a file or a folder is prepared before it takes its place. A killed run's drafts are cleared."""

import os
import re
import secrets
import shutil
import socket
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

_MACHINE = f"{zlib.crc32(socket.gethostname().encode()):08x}"
_NAME = re.compile(r"\.ssi-([0-9a-f]{8})-(\d{1,10})-[0-9a-f]{8}\.part")
_ABANDONED = 7 * 24 * 3600
"""Seconds, after which a draft is cleared even if another machine made it."""


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """A free name in the target's folder. Whatever has that name afterwards is removed."""
    for left in target.parent.glob(".ssi-*.part"):
        with suppress(OSError):
            if (found := _NAME.fullmatch(left.name)) and _is_abandoned(left, *found.groups()):
                _remove(left)
    draft = target.with_name(f".ssi-{_MACHINE}-{os.getpid()}-{secrets.token_hex(4)}.part")
    try:
        yield draft
    finally:
        _remove(draft)


@contextmanager
def draft_folder(target: Path) -> Iterator[Path]:
    """A new folder to fill, which no one else can read until it is moved into its place."""
    with draft_beside(target) as private:
        private.mkdir(0o700)
        (private / "new").mkdir()
        yield private / "new"


def _is_abandoned(draft: Path, machine: str, process: str) -> bool:
    is_dead = machine == _MACHINE and not psutil.pid_exists(int(process))
    return is_dead or time.time() - draft.lstat().st_mtime > _ABANDONED


def _remove(draft: Path) -> None:
    if draft.is_dir() and not draft.is_symlink():
        shutil.rmtree(draft, ignore_errors=True)
    elif draft.exists():
        draft.unlink(missing_ok=True)
