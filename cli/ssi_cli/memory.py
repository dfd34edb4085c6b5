"""How the program manages its memory. A corpus is millions of objects, and few become garbage."""

import ctypes
import gc
import platform

_WHILE_READING, _AFTERWARDS = 2_000_000, 20_000
"""New objects between two collections."""
_GLIBC = {
    -8: 1,  # M_ARENA_MAX: one heap, so that threads can use what reading has freed
    -3: 8_000_000,  # M_MMAP_THRESHOLD: an array of so many bytes is given back once it is freed
    -1: 64_000_000,  # M_TRIM_THRESHOLD: the heap keeps so much room, for it will soon be needed
}


def start_reading() -> None:
    gc.set_threshold(_WHILE_READING)
    if platform.libc_ver()[0] == "glibc":
        for option, value in _GLIBC.items():
            ctypes.CDLL(None).mallopt(option, value)


def keep_what_was_read() -> None:
    """No later collection looks at it, so those can be frequent and still quick."""
    if gc.get_threshold()[0] == _WHILE_READING:
        gc.freeze()
        gc.set_threshold(_AFTERWARDS, 3, 3)
