"""Named ranges, which group the launches in a recording."""

import contextlib
import functools
from typing import Any

from ._library import library


class Range(contextlib.ContextDecorator):
    """A range that nobody records."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: Any) -> None:
        pass


class RecordedRange(Range):
    def __init__(self, name: str) -> None:
        self.name = name.replace("\0", "\\0").encode(errors="backslashreplace")

    def __enter__(self) -> None:
        library().oclze_begin_range(self.name)

    def __exit__(self, *exception: Any) -> None:
        library().oclze_end_range()


UNRECORDED = Range()


@functools.lru_cache(maxsize=None)
def is_recording() -> bool:
    return bool(library().oclze_ranges_enabled())


def range(name: str) -> Range:
    """Names what this thread launches in a `with` block or a decorated function, under `oclze run`."""
    return RecordedRange(name) if is_recording() else UNRECORDED
