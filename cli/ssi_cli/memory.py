"""How the program manages its memory. A corpus is millions of objects, and few become garbage."""

import ctypes
import gc
import platform

_WHILE_READING, _AFTERWARDS = 500_000, 20_000
"""New objects between two collections."""
_M_ARENA_MAX = -8


def start_reading() -> None:
    gc.set_threshold(_WHILE_READING)
    if platform.libc_ver()[0] == "glibc":
        # One heap, so that threads can use what reading has freed.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def keep_what_was_read() -> None:
    """No later collection looks at it, so those can be frequent and still quick."""
    if gc.get_threshold()[0] == _WHILE_READING:
        gc.freeze()
        gc.set_threshold(_AFTERWARDS, 3, 3)
