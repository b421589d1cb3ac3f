"""Compares the totals of sampled runs with true ones, on the first OpenCL device."""

from __future__ import annotations

import json
import statistics
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from harness import Bench, Peers, print_table, spread


@dataclass
class Run:
    rows: dict[str, Any]
    # Each kernel's total by the program's own events, if it asked for any.
    own: dict[str, int]


def record(bench: Bench, sample: str, mode: str, folder: Path) -> Run:
    program = bench.launches("ocl", 40_000, "--mixed", "--mode", mode)
    bench.run([*bench.recorded("--sample", sample), *program], folder)
    rows = bench.json([bench.oclze, "report", "r", "--json"], folder)["kernels"]
    own = json.loads((folder / "own.json").read_text()) if mode == "floor" else {}
    return Run({row["name"]: row for row in rows}, own)


def compare(title: str, sampled: list[Run], truths: list[dict[str, int]]) -> None:
    def row(name: str) -> list[str]:
        rows = [run.rows[name] for run in sampled]
        errors = [100 * (ours["total_ns"] / truth[name] - 1) for ours, truth in zip(rows, truths)]
        inside = [
            abs(ours["total_ns"] - truth[name]) <= (ours["margin_ns"] or 0)
            for ours, truth in zip(rows, truths)
        ]
        return [
            name,
            f"{statistics.median(ours['mean_ns'] for ours in rows) / 1000:.1f}",
            f"{statistics.median(100 * ours['timed'] / ours['calls'] for ours in rows):.1f}",
            spread(errors, 1),
            f"{statistics.median(100 * (ours['margin_ns'] or 0) / ours['total_ns'] for ours in rows):.1f}",
            f"{sum(inside)} of {len(inside)}",
        ]

    headings = ["", "mean, us", "timed, %", "error, %", "margin, %", "inside the margin"]
    estimated = [name for name in sorted(truths[0]) if all(run.rows[name]["estimated"] for run in sampled)]
    print_table(title, headings, map(row, estimated))
    print("Timed in full:", ", ".join(sorted(set(truths[0]) - set(estimated))) or "none")


def estimates(bench: Bench, _: Peers) -> None:
    samples = ("auto", "64")
    contenders = {
        f"{n} {mode}": partial(record, bench, n, mode) for n in samples for mode in ("bare", "floor")
    }
    runs = bench.interleave({"full": partial(record, bench, "1", "bare"), **contenders})
    full = [{name: row["total_ns"] for name, row in run.rows.items()} for run in runs["full"]]
    for sample in samples:
        witnessed = runs[f"{sample} floor"]
        compare(f"--sample {sample}, against the run's own events", witnessed, [run.own for run in witnessed])
        compare(f"--sample {sample}, against another run that times all", runs[f"{sample} bare"], full)
