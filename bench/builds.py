"""Measures builds with and without the program cache, and on several threads."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import Bench, Command, print_table, ratios, scratch, spread

ROOT = Path(__file__).resolve().parents[1]
HEAVY = ROOT / "bench/heavy.cl"
GPU = "tgllp"
ALONE = "the driver's cache warm"


@dataclass(frozen=True)
class Driver:
    name: str
    # What goes before `env`, the variables that follow it, and the benchmark's own arguments.
    prefix: Command
    variables: list[str]
    arguments: Command
    slow_fill: bool = False


def build_ms(
    bench: Bench,
    driver: Driver,
    own: Path,
    ours: Path | None = None,
    expected: str | None = None,
    slow_fill: bool = False,
) -> float:
    """`own` is the folder of the driver's cache. `expected` is the counter that must be 1."""
    own.mkdir(exist_ok=True)
    folders = ["POCL_CACHE_DIR", "NEO_CACHE_DIR", "cl_cache_dir", "l0_cache_dir", "XDG_CACHE_HOME"]
    for name in ("cl_cache", "l0_cache", "l0_c_cache"):  # Older Intel drivers look for these.
        (own / name).mkdir(exist_ok=True)
    result = bench.json(
        [
            *driver.prefix,
            "env",
            *driver.variables,
            *(f"{name}={own}" for name in folders),
            f"OCLZE_CACHE={ours is not None}",
            f"OCLZE_CACHE_DIR={ours}",
            f"OCLZE_CACHE_SLOW_FILL={slow_fill}",
            bench.build / "bench/builds",
            *driver.arguments,
        ],
        own,
    )
    if expected and result[expected] != 1:
        raise SystemExit(f"{driver.name}: the cache's '{expected}' should be 1 in {result}")
    return float(result["ms"])


def compare(bench: Bench, driver: Driver) -> None:
    with scratch() as warm:
        build_ms(bench, driver, warm / "alone")
        build_ms(bench, driver, warm / "own", warm / "ours", "stored", slow_fill=True)
        contenders: dict[str, Callable[[Path], float]] = {
            "cold": lambda new: build_ms(bench, driver, new),
            ALONE: lambda _: build_ms(bench, driver, warm / "alone"),
            "cold, ours on": lambda new: build_ms(
                bench, driver, new, new / "ours", None if driver.slow_fill else "stored"
            ),
            "ours warm": lambda _: build_ms(bench, driver, warm / "own", warm / "ours", "hits"),
        }
        if driver.slow_fill:
            contenders["cold, slow fill"] = lambda new: build_ms(
                bench, driver, new, new / "ours", "stored", slow_fill=True
            )
        times = bench.interleave(contenders)
    print_table(
        f"A build in a new process: {driver.name}",
        ["", "ms", "x cold", "x faster than the driver's cache"],
        (
            [name, spread(runs, 1), ratios(runs, times["cold"]), ratios(times[ALONE], runs)]
            for name, runs in times.items()
        ),
    )


def intel_cpu(source: Path, folder: Path) -> list[Driver]:
    prefix = ROOT / "build/intel-cpu"
    if not prefix.exists():
        print("\nNo figures for Intel's CPU runtime: see scripts/setup-intel-cpu.")
        return []
    # It needs conda's C++ library, but the loader must stay the system's.
    for name in ("libstdc++.so.6", "libgcc_s.so.1"):
        os.symlink(prefix / "lib" / name, folder / name)
    variables = [f"LD_LIBRARY_PATH={folder}", f"OCL_ICD_VENDORS={prefix}/etc/OpenCL/vendors"]
    return [Driver("Intel's CPU runtime", [], variables, ["ocl", source])]


def builds(bench: Bench, _: object, source: Path = HEAVY) -> None:
    with scratch() as folder:
        bench.run(
            [
                "ocloc",
                "compile",
                "-q",
                "-file",
                source,
                "-device",
                GPU,
                "-spv_only",
                "-output",
                "module",
                "-output_no_suffix",
            ],
            folder,
        )
        simulate = [bench.oclze, "simulate", GPU, "--"]
        own_cache = ["NEO_CACHE_PERSISTENT=1"]
        for driver in [
            *intel_cpu(source, folder),
            Driver(f"simulated {GPU}, OpenCL", simulate, own_cache, ["ocl", source]),
            Driver(f"simulated {GPU}, Level Zero", simulate, own_cache, ["ze", folder / "module.spv"]),
            Driver("PoCL", [], ["OCL_ICD_VENDORS=pocl.icd"], ["ocl", source], slow_fill=True),
        ]:
            compare(bench, driver)


def many_builds(bench: Bench, _: object) -> None:
    """Builds eight programs on one thread and on all, with every cache off."""
    source = ROOT / "bench/heavy.cl"
    rows = []
    with scratch() as folder:
        simulated = Driver(f"simulated {GPU}", [bench.oclze, "simulate", GPU, "--"], [], [])
        pocl = Driver("PoCL", [], ["OCL_ICD_VENDORS=pocl.icd", "POCL_KERNEL_CACHE=0"], [])
        for driver in [*intel_cpu(source, folder), simulated, pocl]:
            lookups: list[float] = []

            def on_threads(count: int) -> Callable[[Path], float]:
                def build(new: Path) -> float:
                    program: Command = [bench.build / "bench/builds", "many", source, str(count)]
                    result = bench.json([*driver.prefix, "env", *driver.variables, *program], new)
                    lookups.append(1000 * result["lookup_ms"])
                    return float(result["ms"])

                return build

            times = bench.interleave({"one": on_threads(1), "all": on_threads(0)})
            speed_up = ratios(times["one"], times["all"])
            rows.append([driver.name, spread(times["one"], 0), speed_up, spread(lookups, 1)])
    print_table("Eight builds", ["", "ms on one thread", "x faster on all", "a lookup, us"], rows)


def second_start(bench: Bench, _: object) -> None:
    """Times all of a process that makes one small CLBlast GEMM, alone and under `oclze run --cache`."""
    with scratch() as folder:
        for driver in intel_cpu(HEAVY, folder):
            setting: Command = ["env", *driver.variables, f"OCLZE_CACHE_DIR={folder}/cache"]
            program: Command = [bench.build / "bench/clblast_job", "start"]
            cached: Command = [*setting, *bench.recorded("--cache"), *program]
            first = bench.seconds(cached, folder)
            alone: Command = [*setting, *program]
            times = bench.interleave(
                {"alone": partial(bench.seconds, alone), "cached": partial(bench.seconds, cached)}
            )
            figures = [spread(times[name], 2) for name in times]
            row = [driver.name, f"{first:.2f}", *figures, ratios(times["alone"], times["cached"])]
            print_table("CLBlast's start", ["", "s to fill", "s alone", "s cached", "x faster"], [row])


def main() -> None:
    parser = argparse.ArgumentParser(description="The builds part of run.py, for any source.")
    parser.add_argument("source", type=Path, help="OpenCL C that needs no build options")
    parser.add_argument("--build", type=Path, default=ROOT / "build/bench")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    if arguments.rounds < 2:
        parser.error("a spread takes at least 2 rounds")
    builds(Bench(arguments.build.resolve(), arguments.rounds), None, arguments.source.resolve())


if __name__ == "__main__":
    main()
