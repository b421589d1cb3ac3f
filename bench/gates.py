"""Counts how often the gates of `oclze diff` trip on unchanged runs, and pass planted slowdowns."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from harness import Bench, Command, Peers, print_table, scratch

# Each slowdown of clblast_job.cpp, with the part that it slows. None stands for the whole run.
SLOWDOWNS = {
    "all": "sgemm",
    "some": "sgemm",
    "rare": "dgemm",
    "mix": "gemv",
    "local": "axpy",
    "more": None,
    "renamed": None,
}


def record(bench: Bench, folder: Path, name: str, slowdown: str = "") -> dict[str, int]:
    """Gives each part's time by the program's own events."""
    job: Command = [bench.build / "bench/clblast_job", slowdown]
    own_times: dict[str, int] = bench.json([bench.oclze, "run", "-q", "-o", name, "--", *job], folder)
    return own_times


def tripped(bench: Bench, folder: Path, old: str, new: str) -> list[str]:
    command = [str(bench.oclze), "diff", old, new, "--json", "--fail-on", "time:5", "--fail-on", "total:5"]
    causes: list[str] = json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)["tripped"]
    return causes


def gates(bench: Bench, _: Peers) -> None:
    """Each round has, for each slowdown, two unchanged runs and a slowed one."""
    false_alarms: list[list[str]] = []
    growth: dict[str, list[float]] = {name: [] for name in SLOWDOWNS}
    caught = dict.fromkeys(SLOWDOWNS, 0)
    for _round in range(bench.rounds):
        for slowdown, part in SLOWDOWNS.items():
            with scratch() as folder:
                record(bench, folder, "first")
                before, after = record(bench, folder, "second"), record(bench, folder, "slowed", slowdown)
                false_alarms.append(tripped(bench, folder, "first", "second"))
                # A slowdown of one kernel must trip the gate on time, and the others that on the total.
                causes = tripped(bench, folder, "second", "slowed")
                caught[slowdown] += any(("slower" if part else "total") in cause for cause in causes)
            ratio = after[part] / before[part] if part else sum(after.values()) / sum(before.values())
            growth[slowdown].append(100 * (ratio - 1))
    print_table(
        "Planted slowdowns, with --fail-on time:5 --fail-on total:5",
        ["", "by the program's own events, %", "caught"],
        (
            [name, f"{min(own):.0f} to {max(own):.0f}", f"{caught[name]} of {len(own)}"]
            for name, own in growth.items()
        ),
    )
    print(f"\nUnchanged pairs that tripped a gate: {sum(map(bool, false_alarms))} of {len(false_alarms)}")
    for causes in filter(None, false_alarms):
        print("  " + "; ".join(causes))
