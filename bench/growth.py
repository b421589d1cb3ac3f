"""Measures whether a launch costs more in a program that has more of something."""

from __future__ import annotations

import statistics
from functools import partial
from pathlib import Path
from typing import Any

from harness import Bench, Command, Peers, print_table, ratios, scratch, spread

MILLION = 1_000_000


def measure(bench: Bench, tool: str, scenario: str, size: int, count: int, folder: Path) -> dict[str, Any]:
    program: Command = [bench.build / "bench/ocl_growth", scenario, size, count]
    commands = {"bare": program, "oclze run": [*bench.recorded(), *program], "library": [*program, "library"]}
    return {**bench.json(commands[tool], folder), "disk": disk_bytes(folder)}


def disk_bytes(folder: Path) -> int:
    return sum(file.stat().st_blocks * 512 for file in folder.rglob("*.oclze"))


def queues(bench: Bench) -> None:
    def row(driver: Bench, title: str, tool: str, scenario: str, size: int, count: int) -> list[str]:
        runs = driver.interleave(
            {
                "one": partial(measure, driver, tool, scenario, 1, count),
                "many": partial(measure, driver, tool, scenario, size, count),
                "bare": partial(measure, driver, "bare", scenario, size, count),
                "bare, one": partial(measure, driver, "bare", scenario, 1, count),
            }
        )
        one, many, bare, bare_one = ([run["cpu_s"] for run in each] for each in runs.values())
        compared = [ratios(many, one), ratios(bare, bare_one), ratios(many, bare)]
        return [title, tool, f"{statistics.median(many):.2f}", *compared]

    cases = [
        (bench.on_idle(), "2,000 idle queues", "idle-queues", 2000, MILLION),
        (bench.on_pocl(), "80,000 released queues, on PoCL", "released-queues", 80_000, 80_000),
    ]
    print_table(
        "Many queues",
        ["", "", "CPU s", "x one queue", "the same, bare", "x bare"],
        (
            row(driver, title, tool, scenario, size, count)
            for driver, title, scenario, size, count in cases
            for tool in ("oclze run", "library")
        ),
    )


def sizes(bench: Bench) -> None:
    def row(title: str, scenario: str, size: int, count: int) -> list[str]:
        runs = bench.interleave(
            {
                tool: partial(measure, bench, tool, scenario, size, count)
                for tool in ("bare", "oclze run", "library")
            }
        )

        def added_kib(tool: str) -> str:
            pairs = zip(runs[tool], runs["bare"])
            return spread(((ours["peak_kib"] - bare["peak_kib"]) / size for ours, bare in pairs), 1)

        disk = [run["disk"] for run in runs["oclze run"]]
        return [
            title,
            spread((each / count for each in disk), 1),
            spread((each / size / 1024 for each in disk), 1),
            added_kib("oclze run"),
            added_kib("library"),
        ]

    print_table(
        "Disk and added memory",
        ["", "bytes a launch", "KiB of disk each", "KiB of memory each", "the same, library"],
        [
            row("500 kernels with names of 1,000 characters", "names", 500, MILLION),
            row("2,000 threads of 100 launches", "threads", 2000, 200_000),
            row("200 processes of 100 launches", "processes", 200, 20_000),
        ],
    )


def tenfold(bench: Bench) -> None:
    def row(tool: str, scenario: str, size: int | None) -> list[str]:
        few, many = bench.interleave(
            {
                str(n): partial(measure, bench, tool, scenario, size or n, n)
                for n in (MILLION // 5, 2 * MILLION)
            }
        ).values()
        return [
            f"{scenario}, {size or 'one a launch'}",
            tool,
            ratios([run["cpu_s"] for run in many], [run["cpu_s"] for run in few], 1),
            spread(((more["peak_kib"] - less["peak_kib"]) / 1024 for more, less in zip(many, few)), 1),
        ]

    cases = [
        ("idle-queues", 2000),
        ("released-queues", None),
        ("names", 500),
        ("shapes", None),
        ("threads", 8),
    ]
    print_table(
        "From 200,000 launches to ten times as many",
        ["", "", "x CPU time", "more memory, MiB"],
        (row(tool, *case) for case in cases for tool in ("oclze run", "library")),
    )


def readers(bench: Bench) -> None:
    commands: list[Command] = [
        ["report", "r"],
        ["report", "r", "--by-shape"],
        ["inspect", "r"],
        ["diff", "r", "r"],
    ]
    rows = []
    with scratch() as folder:
        bench.run(
            [*bench.recorded("--dump"), bench.build / "bench/ocl_growth", "shapes", MILLION, MILLION], folder
        )
        for command in commands:
            seconds, mib = zip(*(bench.seconds_and_mib([bench.oclze, *command], folder) for _ in range(3)))
            rows.append([" ".join(map(str, command)), spread(seconds), spread(mib, 1)])
    print_table("Reading a million distinct shapes", ["", "seconds", "peak MiB"], rows)


def growth(bench: Bench, _: Peers) -> None:
    queues(bench)
    for part in (sizes, tenfold, readers):
        part(bench.on_idle())
