"""A store of what has been computed. It is bounded, safe to delete, and no failure of it is fatal."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ssi.support.wording import digest

FORMAT = 2
MAX_BYTES = 2_000_000_000
"""For the whole folder. One file grows to half of this at most."""
_PAGE_BYTES = 16_384
"""A page of the usual size would hold only two vectors, and waste a quarter of its room."""
_VALUES_AT_A_TIME = 2_000
# One JSON text each way: between rows, a thread would wait for the interpreter's lock.
_GET = """SELECT json_group_array(store.key), json_group_array(json(store.value))
    FROM json_each(?) AS asked CROSS JOIN store ON store.key = asked.value"""
_PUT = "INSERT OR IGNORE INTO store SELECT key, json_quote(value) FROM json_each(?)"
_GET_BYTES = """SELECT json_group_array(store.key), CAST(group_concat(store.value, '') AS BLOB)
    FROM json_each(?) AS asked CROSS JOIN store ON store.key = asked.value"""
_PUT_BYTES = """INSERT OR IGNORE INTO store
    SELECT value, substr(?2, key * ?3 + 1, ?3) FROM json_each(?1)"""


class Store:
    """JSON values or bytes, by 63-bit key. `scope` names all that they depend on."""

    def __init__(self, folder: Path | None, *scope: object) -> None:
        self.path = folder and folder / f"ssi-{digest((FORMAT, scope), 32)}.sqlite"
        self._writing = threading.Lock()
        if self.path:
            with suppress(OSError):
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch()  # which marks it as recently used
                _evict(self.path)

    def get(self, keys: Collection[int]) -> dict[int, Any]:
        found = self._run(_GET, list(keys)) if keys else None
        return dict(zip(*map(json.loads, found), strict=True)) if found else {}

    def put(self, values: Mapping[int, Any]) -> None:
        if values:
            with self._writing:
                self._run(_PUT, dict(sorted(values.items())), writes=True)

    def get_bytes(self, keys: Collection[int]) -> tuple[list[int], bytes]:
        """In a store whose values are bytes of one size: the keys that it has, and those joined."""
        found = self._run(_GET_BYTES, list(keys)) if keys else None
        return (json.loads(found[0]), found[1] or b"") if found else ([], b"")

    def put_bytes(self, values: Mapping[int, memoryview]) -> None:
        """A part at a time, since SQLite holds several copies of what it is writing."""
        keys = sorted(values)
        for start in range(0, len(keys), _VALUES_AT_A_TIME):
            part = keys[start : start + _VALUES_AT_A_TIME]
            joined = b"".join(values[key] for key in part)
            with self._writing:
                self._run(_PUT_BYTES, part, joined, len(joined) // len(part), writes=True)

    def _run(self, query: str, as_json: object, *more: object, writes: bool = False) -> Any:
        if not self.path:
            return None
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                if writes:
                    db.executescript(
                        f"""PRAGMA page_size = {_PAGE_BYTES};
                        PRAGMA max_page_count = {MAX_BYTES // 2 // _PAGE_BYTES};
                        PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000;
                        CREATE TABLE IF NOT EXISTS store (key INTEGER PRIMARY KEY, value TEXT)"""
                    )
                return db.execute(query, [json.dumps(as_json), *more]).fetchone()
        except sqlite3.OperationalError:
            pass  # new, full, busy or read-only: the values are computed as if there were no store
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self.path.unlink()  # damaged
        return None


def text_key(text: str) -> int:
    """A key for the store: 63 bits of the text's SHA-256."""
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8]) >> 1


def _evict(kept: Path) -> None:
    """Drop the least recently used files, leaving room for this one to grow to its full size."""
    others = [(path, path.stat()) for path in kept.parent.glob("ssi-*.sqlite") if path != kept]
    room = MAX_BYTES // 2
    for path, stat in sorted(others, key=lambda other: -other[1].st_mtime):
        room -= stat.st_size
        if room < 0:
            path.unlink()
