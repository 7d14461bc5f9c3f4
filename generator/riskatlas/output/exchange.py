"""Exchanges two folders in one step. Linux and macOS can, but the standard library does not offer it."""

import ctypes
import errno
import os
import sys
from pathlib import Path

_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def exchange(first: Path, second: Path) -> None:
    """Raises OSError, with nothing changed, where the system or the file system cannot."""
    library = None if sys.platform == "win32" else ctypes.CDLL(None, use_errno=True)
    if renameat2 := getattr(library, "renameat2", None):
        failed = renameat2(_AT_FDCWD, os.fsencode(first), _AT_FDCWD, os.fsencode(second), _EXCHANGE)
    elif renamex_np := getattr(library, "renamex_np", None):
        failed = renamex_np(os.fsencode(first), os.fsencode(second), _EXCHANGE)
    else:
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))
    if failed:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
