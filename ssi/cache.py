"""A store of what has been computed. It is bounded, safe to delete, and no failure of it is fatal."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Collection, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

FORMAT = 1
MAX_BYTES = 2_000_000_000
"""For the whole folder. One file grows to half of this at most."""
_PAGE_BYTES = 4096


class Store:
    """Values by 63-bit key. They hold for one `scope`, which must name all that they depend on."""

    def __init__(self, folder: Path | None, *scope: object) -> None:
        name = hashlib.sha256(repr((FORMAT, scope)).encode()).hexdigest()[:32]
        self.path = folder and folder / f"ssi-{name}.sqlite"
        self._writing = threading.Lock()
        if self.path:
            with suppress(OSError):
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch()  # which marks it as recently used
                _evict(self.path)

    def get(self, keys: Collection[int]) -> dict[int, Any]:
        query = "SELECT key, value FROM store WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._run(query, [(json.dumps(list(keys)),)])) if keys else {}

    def put(self, values: Mapping[int, Any]) -> None:
        if values:
            with self._writing:
                self._run("INSERT OR IGNORE INTO store VALUES (?, ?)", sorted(values.items()), True)

    def _run(self, query: str, rows: list[tuple[Any, ...]], writes: bool = False) -> Iterable[Any]:
        if not self.path:
            return []
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                if not writes:
                    return db.execute(query, rows[0]).fetchall()
                db.executescript(
                    f"""PRAGMA max_page_count = {MAX_BYTES // 2 // _PAGE_BYTES};
                    PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000;
                    CREATE TABLE IF NOT EXISTS store (key INTEGER PRIMARY KEY, value)"""
                )
                db.executemany(query, rows)
        except sqlite3.OperationalError:
            pass  # new, full, busy or read-only: the values are computed as if there were no store
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self.path.unlink()  # damaged
        return []


def text_key(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8]) >> 1


def _evict(kept: Path) -> None:
    """Drop the least recently used files, leaving room for this one to grow to its full size."""
    others = [(path, path.stat()) for path in kept.parent.glob("ssi-*.sqlite") if path != kept]
    room = MAX_BYTES // 2
    for path, stat in sorted(others, key=lambda other: -other[1].st_mtime):
        room -= stat.st_size
        if room < 0:
            path.unlink()
