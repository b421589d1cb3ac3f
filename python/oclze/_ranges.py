"""Named ranges, which group the launches in a recording."""

import contextlib
import functools
import inspect
from typing import Any, Callable, TypeVar

from ._library import library

Function = TypeVar("Function", bound=Callable[..., Any])
RUNS_LATER = (inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction)


class Range(contextlib.ContextDecorator):
    """A range that nobody records."""

    def __call__(self, function: Function) -> Function:
        if any(test(function) for test in RUNS_LATER):
            raise TypeError("a generator or coroutine runs after its call: use `with oclze.range` inside it")
        return super().__call__(function)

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
    if not isinstance(name, str):
        raise TypeError(f"a range's name must be a str, as in oclze.range('step'), not {type(name).__name__}")
    return RecordedRange(name) if is_recording() else UNRECORDED
