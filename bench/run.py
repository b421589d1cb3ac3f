"""Measures what oclze costs. docs/performance.md explains each figure."""

from __future__ import annotations

import argparse
import shlex
import statistics
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from builds import builds
from gates import gates
from harness import Bench, Command, print_table, ratios, scratch, spread

Peers = Mapping[str, Command]
SAMPLE = 64
MANY = 10_000_000


def on_idle(bench: Bench) -> Bench:
    return bench.on(OCL_ICD_VENDORS=bench.build / "tests/standin/libidle_driver.so")


def on_level_zero_standin(bench: Bench) -> Bench:
    return bench.on(ZE_ENABLE_ALT_DRIVERS=bench.build / "tests/standin/libze_standin.so")


def launches(bench: Bench, api: str, count: int, *options: object) -> Command:
    return [bench.build / f"bench/{api}_launches", "--launches", count, *options]


def compare_launches(bench: Bench, title: str, program: Command, peers: Peers) -> None:
    contenders: dict[str, Command] = {
        "bare": program,
        "floor": [*program, "--mode", "floor"],
        f"floor, sample {SAMPLE}": [*program, "--mode", "floor", "--sample", SAMPLE],
        "oclze run": [*bench.recorded(), *program],
        f"oclze run --sample {SAMPLE}": [*bench.recorded("--sample", SAMPLE), *program],
        "library": [*program, "--mode", "library"],
        f"library, sample {SAMPLE}": [*program, "--mode", "library", "--sample", SAMPLE],
        "library, off": [*program, "--mode", "library-off"],
        **{name: [*prefix, *program] for name, prefix in peers.items()},
    }
    results = bench.interleave({name: partial(bench.json, command) for name, command in contenders.items()})
    ns = {name: [run["ns"] for run in runs] for name, runs in results.items()}
    bases = ["bare", "floor", "oclze run"]
    print_table(
        title,
        ["", "ns a launch", "ns over bare", *(f"x {base}" for base in bases)],
        (
            [
                name,
                f"{statistics.median(times):.0f}",
                spread((ours - bare for ours, bare in zip(times, ns["bare"])), 0),
                *(ratios(times, ns[base], 3) for base in bases),
            ]
            for name, times in ns.items()
        ),
    )


def idle(bench: Bench, peers: Peers) -> None:
    for threads in (1, 2):
        compare_launches(
            on_idle(bench),
            f"A driver that does nothing, {threads} thread(s)",
            launches(bench, "ocl", 1_000_000, "--threads", threads),
            peers,
        )


def pocl(bench: Bench, peers: Peers) -> None:
    compare_launches(bench.on(OCL_ICD_VENDORS="pocl.icd"), "PoCL", launches(bench, "ocl", 20_000), peers)


def gpu(bench: Bench, peers: Peers) -> None:
    with scratch() as folder:
        found = bench.json([bench.oclze, "devices", "--api", "opencl", "--json"], folder)["devices"]
    if not found or found[0]["type"] != "gpu":
        raise SystemExit("The first OpenCL device is no GPU. OCL_ICD_VENDORS chooses the driver.")
    compare_launches(bench, found[0]["name"], launches(bench, "ocl", 30_000), peers)


def level_zero(bench: Bench, _: Peers) -> None:
    compare_launches(
        on_level_zero_standin(bench), "The Level Zero stand-in", launches(bench, "ze", 100_000), {}
    )


def estimates(bench: Bench, _: Peers) -> None:
    """On the first OpenCL device: the totals of sampled runs against those of full ones."""

    def kernels(sample: int, folder: Path) -> dict[str, Any]:
        program = launches(bench, "ocl", 100_000, "--mixed")
        bench.run([*bench.recorded("--sample", sample), *program], folder)
        rows = bench.json([bench.oclze, "report", "r", "--json"], folder)["kernels"]
        return {row["name"]: row for row in rows}

    runs = bench.interleave({"full": partial(kernels, 1), "sampled": partial(kernels, SAMPLE)})

    def row(title: str, names: list[str]) -> list[str]:
        full, sampled = (
            [sum(run[name]["total_ns"] for name in names) for run in runs[kind]]
            for kind in ("full", "sampled")
        )
        errors = [100 * (ours / exact - 1) for ours, exact in zip(sampled, full)]
        margins = [
            100 * sum(run[name]["margin_ns"] ** 2 for name in names) ** 0.5 / total
            for run, total in zip(runs["sampled"], sampled)
        ]
        return [
            title,
            f"{statistics.median(full) / 1e6:.0f}",
            spread(errors, 1),
            f"{max(errors, key=abs):.1f}",
            f"{statistics.median(margins):.1f}",
        ]

    names = list(runs["full"][0])
    print_table(
        f"Totals of a mixed workload, with --sample {SAMPLE}",
        ["", "full, ms", "error, %", "worst, %", "stated margin, %"],
        [*(row(name, [name]) for name in names), row("all", names)],
    )


def memory(bench: Bench, _: Peers) -> None:
    def row(driver: Bench, api: str, title: str, *options: object) -> list[str]:
        def peak_mib(count: int, folder: Path) -> float:
            program = launches(bench, api, count, *options)
            return float(driver.json([*bench.recorded(), *program], folder)["peak_kib"]) / 1024

        with scratch() as first, scratch() as second:
            one, many = peak_mib(1, first), peak_mib(MANY, second)
            size = sum(file.stat().st_size for file in (second / "r").iterdir())
        return [title, f"{one:.1f}", f"{many:.1f}", f"{many - one:.1f}", f"{size / MANY:.1f}"]

    print_table(
        "Peak memory of the traced program, and the size of its recording",
        ["", "1 launch, MiB", "10 million, MiB", "growth, MiB", "bytes a launch"],
        (
            row(driver, api, f"{name}, {habit}", "--batch", batch)
            for name, api, driver in (
                ("OpenCL", "ocl", on_idle(bench)),
                ("Level Zero", "ze", on_level_zero_standin(bench)),
            )
            for habit, batch in (("waits", 1000), ("never waits", MANY))
        ),
    )


def reports(bench: Bench, _: Peers) -> None:
    commands: dict[str, Command] = {"report": ["report", "r"], "export": ["export", "r", "-o", "/dev/null"]}
    rows = []
    for count in (MANY // 10, MANY):
        with scratch() as folder:
            on_idle(bench).run([*bench.recorded(), *launches(bench, "ocl", count)], folder)
            for name, arguments in commands.items():
                measured = ["time", "-f", "%M", "-o", "kib", bench.oclze, *arguments]
                seconds = statistics.median(bench.seconds(measured, folder) for _ in range(3))
                mib = int((folder / "kib").read_text()) / 1024
                rows.append([name, f"{count:,}", f"{seconds:.2f}", f"{mib:.1f}"])
    print_table("Reading a recording", ["", "launches", "seconds", "peak MiB"], sorted(rows))


def devices(bench: Bench, _: Peers) -> None:
    """With the drivers that the environment selects."""

    def seconds(command: Command, folder: Path) -> float:
        return statistics.median(bench.seconds(command, folder) for _ in range(5))

    times = bench.interleave(
        {
            "clinfo -l": partial(seconds, ["clinfo", "-l"]),
            "oclze devices --api opencl": partial(seconds, [bench.oclze, "devices", "--api", "opencl"]),
        }
    )
    print_table(
        "Listing devices",
        ["", "ms", "x clinfo"],
        (
            [name, f"{1000 * statistics.median(runs):.1f}", ratios(runs, times["clinfo -l"])]
            for name, runs in times.items()
        ),
    )


Part = Callable[[Bench, Peers], None]
BY_DEFAULT: list[Part] = [idle, pocl, level_zero, memory, reports, devices]
ON_REQUEST: list[Part] = [builds, gpu, estimates, gates]
PARTS = {part.__name__.replace("_", "-"): part for part in BY_DEFAULT + ON_REQUEST}


def part(name: str) -> Part:
    if name not in PARTS:
        raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(PARTS)}")
    return PARTS[name]


def peer(text: str) -> tuple[str, Command]:
    name, _, prefix = text.partition("=")
    if not name or not prefix.strip():
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=PREFIX")
    return name, shlex.split(prefix)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        type=part,
        metavar="PART",
        help=f"{', '.join(PARTS)}; by default, all but the last four",
    )
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[1] / "build/bench")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument(
        "--peer",
        type=peer,
        action="append",
        default=[],
        metavar="NAME=PREFIX",
        help="another OpenCL tool, as the words to put before a program",
    )
    arguments = parser.parse_args()
    if arguments.rounds < 2:
        parser.error("a spread takes at least 2 rounds")
    print("A figure with a range is the median over the rounds, and its quartiles.")
    for measure in arguments.parts or BY_DEFAULT:
        measure(Bench(arguments.build.resolve(), arguments.rounds), dict(arguments.peer))


if __name__ == "__main__":
    main()
