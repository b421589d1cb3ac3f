"""Measures what oclze costs. docs/reference/performance.md explains each figure."""

from __future__ import annotations

import argparse
import shlex
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from builds import builds, many_builds, second_start
from estimates import estimates
from gates import gates
from growth import growth
from harness import Bench, Command, Peers, print_table, ratios, scratch, spread

MANY = 10_000_000


def compare_launches(bench: Bench, title: str, program: Command, peers: Peers, **more: Command) -> None:
    contenders: dict[str, Command] = {
        "bare": program,
        "floor": [*program, "--mode", "floor"],
        "oclze run": [*bench.recorded(), *program],
        "oclze run --sample auto": [*bench.recorded("--sample", "auto"), *program],
        "library": [*program, "--mode", "library"],
        "library, a native kernel": [*program, "--mode", "library", "--native-kernel"],
        "library, sample auto": [*program, "--mode", "library", "--sample", "auto"],
        "library, off": [*program, "--mode", "library-off"],
        **{name: [*prefix, *program] for name, prefix in peers.items()},
        **more,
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
            bench.on_idle(),
            f"A driver that does nothing, {threads} thread(s)",
            bench.launches("ocl", 1_000_000, "--threads", threads),
            peers,
        )


def pocl(bench: Bench, peers: Peers) -> None:
    compare_launches(bench.on_pocl(), "PoCL", bench.launches("ocl", 20_000), peers)


def kernel_per_launch(bench: Bench, peers: Peers) -> None:
    program = bench.launches("ocl", 500_000, "--kernel-per-launch")
    compare_launches(
        bench.on_idle(), "A kernel for each launch, on the driver that does nothing", program, peers
    )


def gpu_name(bench: Bench) -> str:
    with scratch() as folder:
        found = bench.json([bench.oclze, "devices", "--api", "opencl", "--json"], folder)["devices"]
    if not found or found[0]["type"] != "gpu":
        raise SystemExit("The first OpenCL device is no GPU. OCL_ICD_VENDORS chooses the driver.")
    return f"{found[0]['name']} with driver {found[0]['driver_version']}"


def gpu(bench: Bench, peers: Peers) -> None:
    compare_launches(bench, gpu_name(bench), bench.launches("ocl", 40_000), peers)


def level_zero(bench: Bench, _: Peers) -> None:
    program = bench.launches("ze", 200_000)
    # Any tracer pays for the loader's tracing layer, which is on here without one.
    layered = {"floor, tracing layer on": ["env", "ZE_ENABLE_TRACING_LAYER=1", *program, "--mode", "floor"]}
    compare_launches(bench.on_level_zero_standin(), "The Level Zero stand-in", program, {}, **layered)


def real(bench: Bench, peers: Peers) -> None:
    program: Command = [bench.build / "bench/clblast_job", "plain"]
    prefixes = {
        "bare": [],
        "oclze run": bench.recorded(),
        "oclze run --sample auto": bench.recorded("--sample", "auto"),
        "oclze run --paused": bench.recorded("--paused"),
    }
    with scratch() as folder:
        bench.run(program, folder)  # This fills the driver's cache of builds.
    times = bench.interleave(
        {name: partial(bench.seconds, [*prefix, *program]) for name, prefix in {**prefixes, **peers}.items()}
    )
    print_table(
        f"CLBlast's routines on {gpu_name(bench)}, by wall time",
        ["", "seconds", "x bare"],
        ([name, spread(runs), ratios(runs, times["bare"], 3)] for name, runs in times.items()),
    )


def memory(bench: Bench, _: Peers) -> None:
    def row(driver: Bench, api: str, title: str, *options: object) -> list[str]:
        def peak_mib(count: int, folder: Path) -> float:
            program = bench.launches(api, count, *options)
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
                ("OpenCL", "ocl", bench.on_idle()),
                ("Level Zero", "ze", bench.on_level_zero_standin()),
            )
            for habit, batch in (("waits", 1000), ("never waits", MANY))
        ),
    )


def reports(bench: Bench, _: Peers) -> None:
    commands: dict[str, Command] = {"report": ["report", "r"]}
    commands |= {name: ["export", "r", "-o", name] for name in ("t.json", "t.pftrace", "t.sqlite")}
    rows = []
    for count in (MANY // 10, MANY):
        with scratch() as folder:
            bench.on_idle().run([*bench.recorded(), *bench.launches("ocl", count)], folder)
            for name, arguments in commands.items():
                seconds, mib = bench.seconds_and_mib([bench.oclze, *arguments], folder)
                size = ""
                if (output := folder / name).exists():
                    size = f"{output.stat().st_size / count:.0f}"
                    output.unlink()
                rows.append([name, f"{count:,}", f"{seconds:.2f}", f"{mib:.1f}", size])
    headings = ["", "launches", "seconds", "peak MiB", "bytes a launch"]
    print_table("Reading a recording", headings, sorted(rows))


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
BY_DEFAULT: list[Part] = [idle, kernel_per_launch, pocl, level_zero, memory, growth, reports, devices]
ON_REQUEST: list[Part] = [builds, many_builds, second_start, gpu, real, estimates, gates]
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
        help=f"{', '.join(PARTS)}; by default, all but the last five",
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
