"""guides_test.py GUIDE...: runs each guide's commands in an empty folder, with the PATH that it is given.

A block marked `sh` is all commands. In one marked `console` they follow "$ ". A command must succeed,
unless it ends with "# exits 1". A block marked `python` is run as a script. A guide's blocks share one shell.
"""

import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]


def commands_of(guide):
    for language, block in re.findall(r"^```(sh|console|python)\n(.*?)^```", guide.read_text(), re.S | re.M):
        if language == "python":
            yield f"python3 -c {shlex.quote(block)}"
            continue
        for line in block.splitlines():
            if language == "sh" or line.startswith("$ "):
                command, expects_failure, _ = line.removeprefix("$ ").partition("# exits 1")
                yield f"status=0; {command} || status=$?; test $status = 1" if expects_failure else command


def run(guide):
    commands = list(commands_of(guide))
    assert commands, f"{guide} has no commands"
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        for entry in ("examples", "scripts", "build"):
            (folder / entry).symlink_to(CHECKOUT / entry)
        variables = {"OCL_ICD_VENDORS": "pocl.icd", "XDG_CACHE_HOME": str(folder / "cache")}
        done = subprocess.run(
            ["bash", "-exo", "pipefail", "-c", "\n".join(commands)],
            cwd=folder,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    print(
        done.stdout if done.returncode != 0 else "",
        f"{guide}: {len(commands)} commands, exit {done.returncode}",
    )
    return done.returncode == 0


if __name__ == "__main__":
    sys.exit(0 if all([run(pathlib.Path(guide)) for guide in sys.argv[1:]]) else 1)
