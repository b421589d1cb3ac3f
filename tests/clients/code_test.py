"""Checks what `inspect` and `assemble` make of real libraries' kernels, and of SYCL's files.

The environment is that of clients_test.py. It also gives SYCL_PREFIX.
"""

import json
import os
import pathlib
import re
import shlex
import struct
import tempfile
import unittest

from clients_test import LIBRARY_CLIENT, OCLZE, SYCL_CLIENT, ClientTest

IS_NEW_DRIVER = "NEW_DRIVER_LOADER" in os.environ


class CodeTest(ClientTest):
    def oclze(self, *arguments, status=0):
        outcome = self.run_command([OCLZE, *map(str, arguments)], {})
        self.assertEqual(outcome.returncode, status, outcome.stderr)
        return outcome

    def kernels(self, *arguments):
        return json.loads(self.oclze("inspect", *arguments, "--json").stdout)["kernels"]


class LibraryKernels(CodeTest):
    """Our figures of real libraries' kernels, against the compiler's listings."""

    def record(self, name, gpu):
        """Gives the dump's folder of builds, its kernels, and the code and text of each listing."""
        recording, listings = (pathlib.Path(tempfile.mkdtemp(dir=self.folder)) for _ in range(2))
        command = shlex.split(os.environ.get("NEW_DRIVER_LOADER", "")) + LIBRARY_CLIENT + [name]
        variables = {"IGC_ShaderDumpEnable": "1", "IGC_DumpToCustomDir": str(listings)}
        traced = self.run_command(
            [OCLZE, "run", "-o", recording, "--dump", "--simulate", gpu, "--", *command], variables
        )
        self.assertEqual(traced.returncode, 0, traced.stderr)
        kernels = self.kernels(recording, "--lines", "--asm")
        self.assertTrue(any("gemm" in kernel["name"] and kernel["calls"] for kernel in kernels))
        listed = [
            (code.read_bytes(), code.with_suffix(".asm").read_text()) for code in listings.glob("*.dat")
        ]
        return recording / "dump/builds", kernels, listed

    def check_spills(self, builds, kernel, listed):
        # The compiler also lists the tries that it gave up, so the right one is found by its code.
        isa = (builds / kernel["build"] / (kernel["symbol"] + ".isa")).read_bytes()
        end = isa[kernel["code_bytes"] // 2 : kernel["code_bytes"]]
        heading = f"//.kernel {kernel['symbol']}\n"
        listing = next(text for code, text in listed if end in code and heading in text)
        self.assertEqual(kernel["spill_bytes"], sum(map(int, re.findall(r"//\.spill size (\d+)", listing))))
        self.assertTrue(kernel["lines_of_same_code"])
        for key, comment in (("spills", "space spill:| spill to"), ("fills", "space fill:| fill from")):
            self.assertEqual(sum(line[key] for line in kernel["lines"]), len(re.findall(comment, listing)))

    def check_round_trip(self, builds, kernel):
        binary, text, rebuilt = (
            builds / kernel["build"] / "program.bin",
            self.folder / "k.asm",
            self.folder / "k",
        )
        text.write_text(kernel["asm"])
        self.oclze("assemble", binary, "--kernel", kernel["symbol"], text, "-o", rebuilt)
        self.assertEqual(code_of(kernel["symbol"], rebuilt), code_of(kernel["symbol"], binary))

    def test_each_gpu(self):
        cases = [("clblast_gemm", "tgllp"), ("clblast_gemm", "dg2")]
        if IS_NEW_DRIVER:
            # On the older GPUs, Debian 12's oneDNN aborts on this driver's binaries, also without oclze.
            cases += [("clblast_gemm", "bmg"), ("onednn", "bmg")]
        else:
            cases += [("onednn", "tgllp"), ("onednn", "dg2")]
        for name, gpu in cases:
            builds, kernels, listed = self.record(name, gpu)
            for kernel in kernels:
                with self.subTest(name=name, gpu=gpu, kernel=kernel["name"]):
                    if kernel["symbol"] == "default_kernel":
                        # oneDNN assembles this probe itself, with no scratch memory.
                        self.assertEqual(kernel["spill_bytes"], 0)
                    else:
                        self.check_spills(builds, kernel, listed)
                        self.check_round_trip(builds, kernel)
            spills = sum(line["spills"] for kernel in kernels for line in kernel["lines"] or [])
            print(f"{name} on {gpu}: {len(kernels)} kernels, with {spills} spills")


def code_of(symbol, path):
    """Cuts a kernel's code out of a binary of either format, without oclze."""
    binary = path.read_bytes()
    (table,), (count, names) = struct.unpack_from("<Q", binary, 40), struct.unpack_from("<HH", binary, 60)
    sections = [struct.unpack_from("<I20xQQ", binary, table + 64 * i) for i in range(count)]
    for name, offset, size in sections:
        if binary.startswith(f".text.{symbol}\0".encode(), sections[names][1] + name):
            return binary[offset : offset + size]
    start = binary.index(symbol.encode() + b"\0", binary.index(b"CTNI"))
    name_size, _, code_size = struct.unpack_from("<3I", binary, start - 28)
    return binary[start + name_size :][:code_size]


class SyclFiles(CodeTest):
    """The files that the SYCL compiler makes of sycl_kernels.cpp, which has the kernels Bump and Halve."""

    @classmethod
    def setUpClass(cls):
        cls.prefix = pathlib.Path(os.environ["SYCL_PREFIX"])
        os.environ["PATH"] += f":{cls.prefix}/bin"

    def link(self, *options, source=None):
        output = self.folder / "linked"
        command = [
            "icpx",
            "--gcc-toolchain=/usr",
            "--sysroot=/",
            "-fsycl",
            source or self.prefix / "sycl_images.o",
        ]
        linked = self.run_command([*command, *options, "-o", output], {})
        self.assertEqual(linked.returncode, 0, linked.stderr)
        return output

    def found(self, *arguments):
        return sorted(
            f"{k['name']} {k['target']} {bool(k['instructions'])}" for k in self.kernels(*arguments)
        )

    def test_an_executable_for_several_targets(self):
        backend = ["-Xsycl-target-backend=spir64_gen", "-device tgllp,acm-g10"]
        program = self.link("-fsycl-targets=spir64_gen,spir64", *backend)
        each = ["dg2 True", "spirv False", "tgllp True"]
        self.assertEqual(
            self.found(program), [f"{name} {rest}" for name in ("main::Bump", "main::Halve") for rest in each]
        )
        self.assertEqual(
            self.found(program, "--target", "pvc", "--kernel", "main::Bump"), ["main::Bump pvc True"]
        )
        # Code that was compiled ahead of time has no options.
        ready = self.kernels(program, "--target", "tgllp")
        self.assertEqual([kernel["options"] for kernel in ready], [None, None])
        self.assertIn(
            "the nearest are main::Halve", self.oclze("inspect", program, "--kernel", "Half", status=1).stderr
        )

    def test_a_compressed_library_with_its_own_options(self):
        options = ["--offload-compress", "-fsycl-device-code-split=per_kernel", "-shared"]
        library = self.link(*options, "-Xs", "-cl-intel-256-GRF-per-thread")
        self.assertEqual([kernel["grf"] for kernel in self.kernels(library, "--target", "dg2")], [256, 256])
        self.assertIn(
            "0 changed, 2 unchanged", self.oclze("diff", library, library, "--target", "dg2").stdout
        )

        whole = library.read_bytes()
        library.write_bytes(whole[: len(whole) // 2])
        self.assertIn("cut short", self.oclze("inspect", library, status=1).stderr)
        frame = whole.index(b"\x28\xb5\x2f\xfd")
        library.write_bytes(whole[: frame + 7] + b"\xff" * 20 + whole[frame + 27 :])
        damaged = self.oclze("inspect", library, status=1)
        self.assertRegex(damaged.stderr, "image 1: .* damaged")
        self.assertEqual(len(re.findall("Bump|Halve", damaged.stdout)), 1)

    def test_an_object_file_and_a_static_library(self):
        archive = self.folder / "lib.a"
        self.assertEqual(
            self.run_command(["ar", "rc", archive, self.prefix / "sycl_images.o"], {}).returncode, 0
        )
        for path in (self.prefix / "sycl_images.o", archive):
            self.assertEqual(
                self.found(path, "--target", "dg2"), ["main::Bump dg2 True", "main::Halve dg2 True"]
            )

    def test_lines_of_an_executable(self):
        source = pathlib.Path(__file__).resolve().parents[2] / "examples/sycl_kernels.cpp"
        # Compiler 22.43 reads only the older form of debug information.
        program = self.link(
            "-g", "-O2", "-Xspirv-translator", "-spirv-debug-info-version=ocl-100", source=source
        )
        (halve,) = self.kernels(program, "--target", "dg2", "--kernel", "*Halve", "--lines")
        line = 1 + next(i for i, text in enumerate(source.read_text().split("\n")) if "/= 2" in text)
        self.assertIn((str(source), line), [(each["file"], each["line"]) for each in halve["lines"]])

    def test_a_kernel_has_the_code_that_the_runtime_builds(self):
        recording = self.folder / "r"
        command = shlex.split(os.environ.get("NEW_DRIVER_LOADER", "")) + [SYCL_CLIENT]
        run = [OCLZE, "run", "-o", recording, "--dump", "--simulate", "tgllp", "--", *command]
        self.assertEqual(self.run_command(run, {"ONEAPI_DEVICE_SELECTOR": "opencl:gpu"}).returncode, 0)
        launched = [k for k in self.kernels(recording, "--mix") if k["calls"] and k["name"] != "Specialised"]
        self.assertGreater(len(launched), 0)
        for built in launched:
            (alone,) = self.kernels(SYCL_CLIENT, "--target", "tgllp", "--kernel", built["symbol"], "--mix")
            self.assertEqual(alone["static_mix"], built["static_mix"], built["name"])


if __name__ == "__main__":
    unittest.main()
