"""Checks that each module's USES names every module whose headers or functions it uses."""

import re
import subprocess
import sys
from pathlib import Path


def symbols(archive, *selection):
    listing = subprocess.run(
        ["nm", "--portability", "--demangle", *selection, archive],
        check=True,
        capture_output=True,
        text=True,
    ).stdout
    return re.findall(r"^(.*oclze::.*) [BDRTU](?: [0-9a-f ]*)?$", listing, re.MULTILINE)


def included_folders(source):
    text = "".join(path.read_text() for path in Path(source).rglob("*.[ch]pp"))
    return set(re.findall(r'^#include "(.+)/[^/]+"', text, re.MULTILINE))


modules = [line.split("\t") for line in Path(sys.argv[1]).read_text().splitlines()]
folders = [folder for folder, *_ in modules]
owners = {
    symbol: folder for folder, _, archive, _ in modules for symbol in symbols(archive, "--defined-only")
}
assert owners["oclze::version()"] == "base"

faults = []
for folder, source, archive, uses in modules:
    needs = {
        owners[symbol]: f"calls {symbol}"
        for symbol in symbols(archive, "--undefined-only")
        if symbol in owners
    }
    for included in included_folders(source):
        owner = next(name for name in folders if Path(included).is_relative_to(name))
        needs[owner] = f"includes from {included}/"
    for owner in sorted(needs.keys() - {folder, *uses.split()}):
        faults.append(f"{folder} {needs[owner]}, but its USES lacks {owner}")
sys.exit("\n".join(faults) or None)
