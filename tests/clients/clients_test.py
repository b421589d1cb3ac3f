"""Runs clients of real libraries alone and under `oclze run --dump`, and compares the two.

The environment gives OCLZE and SYCL_CLIENT, and where they apply INTEL_CPU_PREFIX and NEW_DRIVER_LOADER.
"""

import collections
import json
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile
import unittest

OCLZE = os.environ["OCLZE"]
SYCL_CLIENT = os.environ["SYCL_CLIENT"]
LIBRARY_CLIENT = [sys.executable, str(pathlib.Path(__file__).with_name("library_clients.py"))]


class ClientTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)

    def run_command(self, command, variables):
        # Each run starts with empty caches, so that it builds its programs.
        cache = tempfile.mkdtemp(dir=self.folder)
        environment = os.environ | {"XDG_CACHE_HOME": cache, "HOME": cache} | variables
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=900)

    def compare(self, command, variables, gpu=None, alone_only=None):
        """Gives the client's output, and our count of launches for each kernel."""
        recording = tempfile.mkdtemp(dir=self.folder)
        simulated = [OCLZE, "simulate", gpu, "--"] if gpu else []
        alone = self.run_command(simulated + command, variables | (alone_only or {}))
        options = ["-q", "--dump", "-o", recording] + (["--simulate", gpu] if gpu else [])
        traced = self.run_command([OCLZE, "run", *options, "--", *command], variables)
        self.assertEqual(alone.returncode, 0, alone.stderr)
        self.assertEqual((traced.returncode, traced.stdout, traced.stderr), (0, alone.stdout, alone.stderr))

        report = json.loads(self.run_command([OCLZE, "report", recording, "--json"], {}).stdout)
        self.assertEqual((report["crashed"], report["dropped"], report["unfinished"]), (False, 0, []))
        self.assertEqual([note for note in report["notes"] if not (gpu and "unavailable" in note)], [])
        for kernel in report["kernels"]:
            self.assertEqual(kernel["timed"], 0 if gpu else kernel["calls"], kernel["name"])
            self.assertNotEqual(kernel["builds"], [], kernel["name"])
            for build in kernel["builds"]:
                self.assertTrue(pathlib.Path(recording, "dump/builds", build, "program.bin").exists())
        self.output = alone.stdout
        self.ranges = report["ranges"]
        self.variants = {kernel["name"]: kernel["variants"] for kernel in report["kernels"]}
        return alone.stdout, {kernel["name"]: kernel["calls"] for kernel in report["kernels"]}

    def replay_all(self, command, variables, gpu=None):
        """Captures each variant's first launch, and gives the verdicts of their replays."""
        recording = tempfile.mkdtemp(dir=self.folder)
        options = ["-q", "--capture", "*", "-o", recording] + (["--simulate", gpu] if gpu else [])
        captured = self.run_command([OCLZE, "run", *options, "--", *command], variables)
        self.assertEqual((captured.returncode, captured.stdout), (0, self.output), captured.stderr)
        replayed = self.run_command([OCLZE, "replay", recording, "--json"], variables)
        self.assertEqual(replayed.returncode, 0, replayed.stdout + replayed.stderr)
        launches = json.loads(replayed.stdout)["launches"]
        self.assertEqual(len(launches), sum(map(len, self.variants.values())))
        return {launch["verdict"] for launch in launches}

    def check_sycl(self, command, variables, gpu=None):
        output, counts = self.compare(command, variables, gpu)
        own = {name: int(count) for name, count in re.findall(r"launched (\w+) (\d+)", output)}
        self.assertGreater(len(own), 0)
        self.assertEqual(counts, own)
        constants = sorted(
            (each["label"].split("=")[-1], each["calls"]) for each in self.variants["Specialised"]
        )
        self.assertEqual(constants, [("10", 4), ("100", 4)])
        return output


class Libraries(ClientTest):
    def check_on_pocl(self, name, **variables):
        """These libraries do not count their launches, so PoCL's own log of the run alone does."""
        log = self.folder / "events.log"
        tracing = {"POCL_TRACING": "text", "POCL_TRACING_OPT": str(log)}
        variables["OCL_ICD_VENDORS"] = "pocl.icd"
        _, counts = self.compare(LIBRARY_CLIENT + [name], variables, alone_only=tracing)
        logged = collections.Counter(re.findall(r"ndrange_kernel \W*complete.*name=(\w+)", log.read_text()))
        self.assertGreater(len(logged), 0)
        self.assertEqual(counts, dict(logged))
        self.assertEqual(self.replay_all(LIBRARY_CLIENT + [name], variables), {"identical"})

    def test_pyopencl(self):
        self.check_on_pocl("pyopencl")

    def test_opencv(self):
        self.check_on_pocl("opencv", OPENCV_OPENCL_DEVICE=":CPU:")
        operations = [re.findall(r"-DOP_\w+", variant["label"]) for variant in self.variants["KF"]]
        self.assertEqual(sorted(operations), [["-DOP_ABSDIFF"], ["-DOP_ADD"]])

    def test_clblast(self):
        self.check_on_pocl("clblast")

    def test_onednn(self):
        output, counts = self.compare(LIBRARY_CLIENT + ["onednn"], {}, gpu="tgllp")
        # oneDNN launches a kernel of its own once, to see whether the driver takes binaries.
        self.assertEqual(counts, {"gen9_gemm_nocopy_f32": int(output.split()[-1]), "default_kernel": 1})
        ranges = [(each["name"], each["count"], each["launches"]) for each in self.ranges]
        self.assertEqual(ranges, [("matmul", 7, 7)])


class SyclOnSimulatedGpu(ClientTest):
    def test_level_zero(self):
        variables = {"ONEAPI_DEVICE_SELECTOR": "level_zero:gpu"}
        self.check_sycl([SYCL_CLIENT], variables, "tgllp")
        self.assertEqual(self.replay_all([SYCL_CLIENT], variables, "tgllp"), {"not_checked"})

    def test_opencl(self):
        self.check_sycl([SYCL_CLIENT, "profiling"], {"ONEAPI_DEVICE_SELECTOR": "opencl:gpu"}, "tgllp")


class SyclOnIntelCpu(ClientTest):
    def test_opencl(self):
        vendors = os.environ["INTEL_CPU_PREFIX"] + "/etc/OpenCL/vendors"
        variables = {"ONEAPI_DEVICE_SELECTOR": "opencl:cpu", "OCL_ICD_VENDORS": vendors}
        self.assertIn("sum 460\n", self.check_sycl([SYCL_CLIENT, "profiling"], variables))
        variables["LD_LIBRARY_PATH"] = self.newer_runtime()
        self.assertEqual(self.replay_all([SYCL_CLIENT, "profiling"], variables), {"identical"})

    def newer_runtime(self):
        """Intel's CPU runtime needs a newer C++ library than the system's, which the command has."""
        for name in ("libstdc++.so.6", "libgcc_s.so.1"):
            (self.folder / name).symlink_to(pathlib.Path(os.environ["INTEL_CPU_PREFIX"], "lib", name))
        return str(self.folder)


class SyclOnNewDriver(ClientTest):
    """Alone, the v2 adapter cannot run on a simulated GPU, so there the first adapter gives the output."""

    def test_each_adapter(self):
        command = shlex.split(os.environ["NEW_DRIVER_LOADER"]) + [SYCL_CLIENT, "graph"]
        for gpu in ("dg2", "bmg", "lnl"):
            with self.subTest(gpu):
                self.check_sycl(command, {"ONEAPI_DEVICE_SELECTOR": "level_zero:gpu"}, gpu)


if __name__ == "__main__":
    unittest.main()
