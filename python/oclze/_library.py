"""Finds the C library and the command that were installed with this package."""

import ctypes
import functools
import os
import subprocess
from pathlib import Path
from typing import Union

PACKAGE = Path(__file__).resolve().parent
StrPath = Union[str, "os.PathLike[str]"]


class Error(Exception):
    """A failure that oclze has explained."""


@functools.lru_cache(maxsize=None)
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(str(PACKAGE / "liboclze_c.so"))
    loaded.oclze_error_message.restype = ctypes.c_char_p
    return loaded


def check(status: int) -> None:
    if status != 0:
        raise Error(library().oclze_error_message().decode(errors="replace"))


def run_command(*arguments: StrPath) -> str:
    """Gives what the command prints. It lies in the bin/ of the archive or the environment."""
    command = next(
        (path for path in (each / "bin/oclze" for each in PACKAGE.parents) if path.is_file()), None
    )
    if command is None:
        raise Error(f"there is no bin/oclze in any folder above {PACKAGE}")
    done = subprocess.run([command, *arguments], capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        raise Error(done.stderr.strip())
    return done.stdout
