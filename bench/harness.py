"""Runs contenders in turns, and compares them within each round."""

from __future__ import annotations

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

Command = Sequence[object]
Peers = Mapping[str, Command]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Bench:
    build: Path
    rounds: int
    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def oclze(self) -> Path:
        return self.build / "oclze"

    def on(self, **environment: object) -> Bench:
        return replace(self, environment={name: str(value) for name, value in environment.items()})

    def on_idle(self) -> Bench:
        return self.on(OCL_ICD_VENDORS=self.build / "tests/standin/libidle_driver.so")

    def on_pocl(self) -> Bench:
        return self.on(OCL_ICD_VENDORS="pocl.icd")

    def on_level_zero_standin(self) -> Bench:
        return self.on(ZE_ENABLE_ALT_DRIVERS=self.build / "tests/standin/libze_standin.so")

    def launches(self, api: str, count: int, *options: object) -> Command:
        return [self.build / f"bench/{api}_launches", "--launches", count, *options]

    def recorded(self, *options: object) -> Command:
        """A prefix that records to the folder "r"."""
        return [self.oclze, "run", "-q", "-o", "r", *options, "--"]

    def run(self, command: Command, folder: Path) -> str:
        words = [str(word) for word in command]
        done = subprocess.run(
            words,
            cwd=folder,
            env={**os.environ, **self.environment},
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if done.returncode != 0:
            sys.exit(f"{' '.join(words)} ended with status {done.returncode}:\n{done.stderr}")
        return done.stdout

    def json(self, command: Command, folder: Path) -> Any:
        return json.loads(self.run(command, folder))

    def seconds(self, command: Command, folder: Path) -> float:
        start = time.perf_counter()
        self.run(command, folder)
        return time.perf_counter() - start

    def seconds_and_mib(self, command: Command, folder: Path) -> tuple[float, float]:
        """Gives the wall time and the peak memory."""
        seconds = self.seconds(["time", "-f", "%M", "-o", "kib", *command], folder)
        return seconds, int((folder / "kib").read_text()) / 1024

    def interleave(self, contenders: Mapping[str, Callable[[Path], Result]]) -> dict[str, list[Result]]:
        """Each round runs every contender once, in a new order and a new folder."""
        results: dict[str, list[Result]] = {name: [] for name in contenders}
        order = random.Random(1)
        for _ in range(self.rounds):
            for name in order.sample(list(contenders), len(contenders)):
                with scratch() as folder:
                    results[name].append(contenders[name](folder))
        return results


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="oclze-bench-") as name:
        yield Path(name)


def spread(values: Iterable[float], digits: int = 2) -> str:
    """The median, and the quartiles."""
    low, median, high = statistics.quantiles(values, n=4, method="inclusive")
    return f"{median:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def ratios(times: Sequence[float], base: Sequence[float], digits: int = 2) -> str:
    return spread((ours / theirs for ours, theirs in zip(times, base)), digits)


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [headings, *rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    print(f"\n{title}")
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip(), flush=True)
