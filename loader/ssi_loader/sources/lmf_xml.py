"""The XML files of a wordnet, unpacked, and under the very header that the `wn` library demands."""

import bz2
import gzip
import lzma
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from ssi.support.errors import LimitError
from ssi.support.files import MAX_BYTES

_PACKINGS = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, b"BZh": bz2.open}
_HEAD, _CHUNK = 16_384, 1 << 20
_ROOT = re.compile(rb"<LexicalResource[\s>]")
_HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-{}.dtd">
"""


def unpacked(path: Path, copy: Path) -> Iterator[Path]:
    """Each wordnet in a file, a folder or a tar archive, written in its turn to `copy`."""
    for stream in _streams(path):
        head = stream.read(_HEAD)
        if not (root := _ROOT.search(head)):
            continue
        prolog = head[: root.start()]
        # `wn` parses every version alike, but for the namespace of Dublin Core.
        version = "1.0" if re.search(rb"LMF-(relaxed-)?1\.0", prolog) else "1.4"
        declared = re.search(rb"""encoding=["']([\w-]+)""", prolog)
        encoding = declared[1].decode() if declared else "utf-8"
        with copy.open("wb") as file:
            file.write(_HEADER.format(version).encode())
            chunk = head[root.start() :]
            while chunk:
                if file.tell() > MAX_BYTES:
                    raise LimitError(f"{path}: unpacks to over {MAX_BYTES // 10**6:,} MB")
                is_utf8 = encoding.lower() in ("utf-8", "utf8")
                file.write(
                    chunk
                    if is_utf8
                    else (chunk + stream.readline(_CHUNK)).decode(encoding).encode()
                )
                chunk = stream.read(_CHUNK)
        yield copy


def _streams(path: Path) -> Iterator[IO[bytes]]:
    if path.is_dir():
        for file in sorted(path.rglob("*.xml*")):
            yield from _streams(file) if file.is_file() else ()
    elif tarfile.is_tarfile(path):
        with tarfile.open(path) as archive:
            for member in archive:
                if member.size > MAX_BYTES:
                    raise LimitError(f"{path}: unpacks to over {MAX_BYTES // 10**6:,} MB")
                if member.isfile() and member.name.endswith(".xml"):
                    yield cast(IO[bytes], archive.extractfile(member))
    else:
        with path.open("rb") as plain:
            start = plain.peek(8)
            opener = next((o for mark, o in _PACKINGS.items() if start.startswith(mark)), None)
            yield cast(IO[bytes], opener(plain)) if opener else plain  # type: ignore[operator]
