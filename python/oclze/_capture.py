"""The buffers of a captured launch."""

import json
import mmap
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Dict, Iterator, List, Optional

from ._library import Error, StrPath

NEWEST_VERSION = 1
DTYPES = {
    **{"char": "i1", "short": "i2", "int": "i4", "long": "i8"},
    **{"uchar": "u1", "ushort": "u2", "uint": "u4", "ulong": "u8"},
    **{"half": "f2", "float": "f4", "double": "f8"},
}


@dataclass(frozen=True)
class Stretch:
    """Is a part of one of the capture's files."""

    path: Path
    offset: int
    size: int

    def view(self) -> memoryview:
        """Maps the part. The map holds a file descriptor for as long as the view is in use."""
        if self.size == 0:
            return memoryview(b"")
        try:
            with self.path.open("rb") as file:
                whole = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as cause:
            raise Error(f"cannot map {self.path}: {cause}") from cause
        return memoryview(whole)[self.offset : self.offset + self.size]


@dataclass(frozen=True)
class Buffer:
    """The memory behind one argument. `numpy.frombuffer(buffer.after, buffer.dtype)` makes an array of it."""

    index: int
    """The argument's position."""
    name: Optional[str]
    dtype: str
    """The declared type, or a vector's element. It is "u1" for any other, an unknown one, or an image."""
    _before: Optional[Stretch] = field(repr=False)
    _after: Optional[Stretch] = field(repr=False)

    @property
    def before(self) -> Optional[memoryview]:
        """Is read-only, and None where the capture could not hold it. So is `after`."""
        return self._before.view() if self._before else None

    @property
    def after(self) -> Optional[memoryview]:
        return self._after.view() if self._after else None


class Capture:
    """A folder that `oclze run --capture` wrote. Its buffers are mapped, and not read."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path).resolve()
        try:
            self.manifest: Dict[str, Any] = json.loads((self.path / "manifest.json").read_bytes())
            if self.manifest["version"] > NEWEST_VERSION:
                raise Error(f"{self.path} is from a later release of oclze")
            self.kernel: str = self.manifest["kernel"]
            self.buffers: List[Buffer] = [
                self._buffer(index, argument)
                for index, argument in enumerate(self.manifest["arguments"])
                if argument["kind"] == "memory"
            ]
        except PermissionError as cause:
            raise Error(f"cannot read {cause.filename}: {cause.strerror}") from cause
        except (OSError, ValueError, LookupError, TypeError) as cause:
            raise Error(f"{self.path} is no capture, or is damaged: {cause!r}") from cause

    def __iter__(self) -> Iterator[Buffer]:
        return iter(self.buffers)

    def __getitem__(self, argument: "int | str") -> Buffer:
        """Gives the buffer of the argument that has this name or position."""
        for buffer in self.buffers:
            if argument == (buffer.name if isinstance(argument, str) else buffer.index):
                return buffer
        known = ", ".join(repr(buffer.name or buffer.index) for buffer in self.buffers)
        raise KeyError(f"{self.kernel} has no buffer {argument!r}; the capture knows these: {known}")

    def _buffer(self, index: int, argument: Dict[str, Any]) -> Buffer:
        memory = self.manifest["memory"][argument["memory"]]
        before, after = (
            Stretch(self._checked_path(described), argument["offset"], argument["size"])
            if described
            else None
            for described in (memory["before"], memory["after"])
        )
        declared = (argument["type"] or "").replace("unsigned ", "u")
        dtype = DTYPES.get(re.sub(r"\d*\s*\*$", "", declared), "u1")
        return Buffer(index, argument["name"], dtype, before, after)

    def _checked_path(self, described: Dict[str, Any]) -> Path:
        path: Path = (self.path / described["file"]).resolve()
        if self.path not in path.parents or path.stat().st_size != described["size"]:
            raise ValueError(f"{described['file']} lies outside it, or has the wrong size")
        return path
