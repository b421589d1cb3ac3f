"""Tests the Python package that is on the path, with the `oclze` that is on the PATH."""

import dataclasses
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest
from unittest import mock

import numpy
import oclze
import pandas

EXAMPLES = pathlib.Path(__file__).resolve().parents[2] / "examples"
LIST_DEVICES = (
    "import dataclasses, json, oclze; print(json.dumps([dataclasses.asdict(d) for d in oclze.devices()]))"
)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = pathlib.Path(scratch.name)
        os.environ.update(OCL_ICD_VENDORS="pocl.icd", XDG_CACHE_HOME=scratch.name)
        cls.record("-my run", EXAMPLES / "steps.py")
        cls.recording = oclze.Recording(cls.folder / "-my run")

    @classmethod
    def record(cls, name, *arguments, launches=(2,)):
        captures = [f"--capture=shift@{number}" for number in launches]
        output_of("oclze", "run", "-q", "-o", cls.folder / name, *captures, "--", sys.executable, *arguments)

    def test_devices_are_those_of_the_command(self):
        for prefix in ([], ["oclze", "simulate", "dg2", "--"]):
            ours = json.loads(output_of(*prefix, sys.executable, "-c", LIST_DEVICES))
            listed = json.loads(output_of(*prefix, "oclze", "devices", "--json"))["devices"]
            self.assertEqual(len(ours), 2 if prefix else 1)
            for device, expected in zip(ours, listed, strict=True):
                # PoCL derives its memory's sizes from what is free.
                for key in device.keys() - {"fp16", "fp64", "global_memory_bytes", "max_allocation_bytes"}:
                    self.assertEqual(device[key], expected[key], key)
                self.assertEqual(bool(device["fp64"]), bool(expected["fp64_flags"]))
        self.assertTrue(dataclasses.is_dataclass(oclze.devices()[0]))

    def test_ranges_group_the_launches(self):
        ranges = {row["name"]: (row["count"], row["launches"]) for row in self.recording.ranges}
        self.assertEqual(ranges, {"prepare": (1, 1), "step": (10, 10)})

    def test_a_range_ends_with_its_block_whatever_its_name(self):
        code = """import oclze
@oclze.range("caf\\xe9 \\0 \\udcff")
def fail(): raise KeyError
for _ in range(2):
    try: fail()
    except KeyError: pass
with oclze.range("after"): pass"""
        self.record("names", "-c", code)
        rows = oclze.Recording(self.folder / "names").query("SELECT * FROM ranges ORDER BY start_ns")
        self.assertEqual([row["name"] for row in rows], 2 * ["caf\xe9 \\0 \\udcff"] + ["after"])
        self.assertLessEqual(rows[1]["end_ns"], rows[2]["start_ns"])

    def test_an_unrecorded_range_makes_nothing(self):
        self.assertIs(oclze.range("a"), oclze.range("b"))
        with self.assertRaises(KeyError), oclze.range("a"):
            raise KeyError

    def test_recursion_counts_its_time_once(self):
        code = """import oclze, time
@oclze.range("deep")
def descend(levels):
    time.sleep(0.01)
    if levels: descend(levels - 1)
descend(3)"""
        self.record("deep", "-c", code)
        recording = oclze.Recording(self.folder / "deep")
        (outermost,) = recording.query("SELECT max(end_ns - start_ns) AS ns FROM ranges")
        self.assertEqual([(row["count"], row["host_ns"]) for row in recording.ranges], [(4, outermost["ns"])])

    def test_a_range_that_would_cover_nothing_is_refused_even_unrecorded(self):
        async def coroutine():
            pass

        for function in (coroutine, lambda: (yield)):
            self.assertRaisesRegex(TypeError, "inside it", oclze.range("a"), function)
        for name in (3, b"a", coroutine):
            self.assertRaisesRegex(TypeError, "must be a str", oclze.range, name)

    def test_captures_come_in_order_and_hold_no_file_open(self):
        name = os.fsdecode(b"caf\xe9")
        self.record(name, EXAMPLES / "steps.py", launches=(10, 2, 1))
        open_files = os.listdir("/proc/self/fd")
        captures = oclze.Recording(self.folder / name).captures
        firsts = [numpy.frombuffer(buffer.after, numpy.float32)[0] for each in captures for buffer in each]
        self.assertEqual(firsts, [1, 2, 10])
        self.assertEqual(os.listdir("/proc/self/fd"), open_files)

    def test_two_runs_are_never_mixed(self):
        self.record("again", "-c", "")
        recording = oclze.Recording(self.folder / "again")
        shutil.rmtree(self.folder / "again")
        self.record("again", "-c", "")
        self.assertRaisesRegex(oclze.Error, "no longer holds", lambda: recording.launches)

    def test_tables_go_into_pandas(self):
        launches = pandas.DataFrame(self.recording.launches)
        kernels = pandas.DataFrame(self.recording.kernels).set_index("name")
        self.assertEqual(launches.groupby("name").duration_ns.sum().to_dict(), kernels.total_ns.to_dict())
        self.assertEqual(launches.range_name.value_counts().to_dict(), {"step": 10, "prepare": 1})
        self.assertEqual(pandas.DataFrame(self.recording.transfers).bytes.sum(), 2 * 4 << 20)
        self.assertEqual([row["name"] for row in self.recording.variants], list(kernels.index))

    def test_a_captures_buffers_go_into_numpy(self):
        (capture,) = self.recording.captures
        self.assertEqual(list(numpy.frombuffer(capture[0].after, numpy.float32)[:4]), [2, 3, 6, 11])
        with self.assertRaisesRegex(KeyError, "knows these: 0"):
            capture["v"]

    def test_a_build_that_asks_for_them_gives_names_and_types(self):
        with mock.patch.dict(os.environ, PYOPENCL_BUILD_OPTIONS="-cl-kernel-arg-info"):
            self.record("named", EXAMPLES / "steps.py")
        (capture,) = oclze.Recording(self.folder / "named").captures
        buffer = capture["v"]
        self.assertIs(buffer, capture[0])
        self.assertEqual(list(numpy.frombuffer(buffer.before, buffer.dtype)[:4]), [1, 2, 5, 10])
        self.assertEqual(list(numpy.frombuffer(buffer.after, buffer.dtype)[:4]), [2, 3, 6, 11])

    def test_what_cannot_be_read_is_an_error_with_the_cause(self):
        with self.assertRaisesRegex(oclze.Error, "recording"):
            oclze.Recording(EXAMPLES)
        with self.assertRaisesRegex(oclze.Error, "is no capture"):
            oclze.Capture(EXAMPLES)
        with self.assertRaisesRegex(oclze.Error, "no such column"):
            self.recording.query("SELECT nothing_like_it")


if __name__ == "__main__":
    unittest.main()
