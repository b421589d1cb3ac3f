"""Builds the wheel with CMake, for pip. It needs no package from an index, so it also works offline.

As a script, it packs the build folder that it is given, and leaves the wheel there.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path
from typing import Dict, Optional

CHECKOUT = Path(__file__).resolve().parents[2]
PROJECT = re.search(
    r'project\(oclze VERSION (\S+).*?"(.*?)"', (CHECKOUT / "CMakeLists.txt").read_text(), re.S
)
assert PROJECT is not None
VERSION, SUMMARY = PROJECT.groups()
NAME = f"oclze-{VERSION}"
TAG = "py3-none-" + re.sub("[-.]", "_", sysconfig.get_platform())


def cmake(*arguments: object) -> None:
    subprocess.run(["cmake", *map(str, arguments)], cwd=CHECKOUT, check=True)


def place_in_wheel(installed: Path) -> str:
    """pip puts `scripts` in the environment's bin/, and `data` at its root. `--target` drops a lib/."""
    first, *rest = installed.parts
    if first == "python":
        return "/".join(rest)
    place = {"bin": "scripts", "lib": "data/libexec"}.get(first, f"data/{first}")
    return "/".join([f"{NAME}.data", place, *rest])


def pack(build: Path, wheel_directory: Path) -> str:
    wheel = wheel_directory / f"{NAME}-{TAG}.whl"
    records = [f"{NAME}.dist-info/RECORD,,\n"]
    with tempfile.TemporaryDirectory() as prefix, zipfile.ZipFile(wheel, "w") as archive:

        def add(name: str, contents: bytes, mode: int = 0o100644) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
            digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
            records.append(f"{name},sha256={digest},{len(contents)}\n")

        for component in ("command", "python"):
            cmake("--install", build, "--prefix", prefix, "--component", component, "--strip")
        for path in sorted(filter(Path.is_file, Path(prefix).rglob("*"))):
            add(place_in_wheel(path.relative_to(prefix)), path.read_bytes(), path.stat().st_mode)
        metadata = f"Metadata-Version: 2.1\nName: oclze\nVersion: {VERSION}\nSummary: {SUMMARY}\n"
        add(f"{NAME}.dist-info/METADATA", f"{metadata}License: MIT\nRequires-Python: >=3.8\n".encode())
        add(f"{NAME}.dist-info/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode())
        add(f"{NAME}.dist-info/RECORD", "".join(records).encode())
    return wheel.name


def build_wheel(
    wheel_directory: str,
    config_settings: Optional[Dict[str, str]] = None,
    metadata_directory: Optional[str] = None,
) -> str:
    with tempfile.TemporaryDirectory() as build:
        cmake("--preset", "release", "-B", build, "-DOCLZE_BUILD_EXAMPLES=OFF", "-DCMAKE_INSTALL_LIBDIR=lib")
        cmake("--build", build, "--parallel", len(os.sched_getaffinity(0)))
        return pack(Path(build), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: Optional[Dict[str, str]] = None) -> str:
    name = f"{NAME}.tar.gz"
    output = Path(sdist_directory).resolve() / name
    subprocess.run(["git", "archive", f"--prefix={NAME}/", "-o", output, "HEAD"], cwd=CHECKOUT, check=True)
    return name


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    print(folder / pack(folder, folder))
