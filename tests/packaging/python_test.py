"""Tests the Python package that is on the path, with the `oclze` that is on the PATH."""

import dataclasses
import json
import os
import pathlib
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
    def record(cls, name, *arguments):
        output_of(
            "oclze",
            "run",
            "-q",
            "-o",
            cls.folder / name,
            "--capture",
            "shift@2",
            "--",
            sys.executable,
            *arguments
        )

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


if __name__ == "__main__":
    unittest.main()
