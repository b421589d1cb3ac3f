"""The tables of a recording, as the command reports and exports them."""

import contextlib
import functools
import json
import sqlite3
import tempfile
from pathlib import Path
from typing import Any, Dict, List, Optional

from ._capture import Capture
from ._library import Error, StrPath, run_command

Row = Dict[str, Any]


class Recording:
    """A folder that `oclze run` wrote. Each table is a list of plain rows, for `pandas.DataFrame`."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path).resolve()
        self._run = self._run_in_folder()
        self.report: Dict[str, Any] = json.loads(run_command("report", self.path, "--json"))
        """All of `oclze report --json`. Its `notes` say why anything is missing."""

    @property
    def kernels(self) -> List[Row]:
        """Has a row for each kernel's name."""
        return [plain(row) for row in self.report["kernels"]]

    @property
    def variants(self) -> List[Row]:
        """Has a row for each kernel's name, program and device."""
        kernels = self.report["kernels"]
        return [{"name": kernel["name"], **plain(row)} for kernel in kernels for row in kernel["variants"]]

    @property
    def transfers(self) -> List[Row]:
        return self._table("transfers")

    @property
    def builds(self) -> List[Row]:
        return self._table("builds")

    @property
    def ranges(self) -> List[Row]:
        return self._table("ranges")

    @property
    def errors(self) -> List[Row]:
        return self._table("errors")

    @property
    def findings(self) -> List[Row]:
        return self._table("findings")

    @functools.cached_property
    def launches(self) -> List[Row]:
        """Has a row for each launch."""
        return self.query("SELECT * FROM launches ORDER BY process, queued_ns")

    @property
    def captures(self) -> List[Capture]:
        """Is sorted by the kernel's name, and then by the launch's number."""
        self._check_same_run()
        return [Capture(self.path / "captures" / Path(row["folder"]).name) for row in self.report["captures"]]

    def query(self, sql: str, *parameters: object) -> List[Row]:
        """Runs SQL on the database that `oclze export` makes of the recording."""
        self._check_same_run()
        with tempfile.TemporaryDirectory() as folder:
            run_command("export", self.path, "-o", Path(folder, "run.sqlite"))
            with contextlib.closing(sqlite3.connect(Path(folder, "run.sqlite"))) as database:
                database.row_factory = sqlite3.Row
                try:
                    return [dict(row) for row in database.execute(sql, parameters)]
                except sqlite3.Error as cause:
                    raise Error(f"the query failed: {cause}") from cause

    def _run_in_folder(self) -> Optional[bytes]:
        with contextlib.suppress(OSError):
            return (self.path / "session").read_bytes()
        return None

    def _check_same_run(self) -> None:
        if self._run_in_folder() != self._run:
            raise Error(f"{self.path} no longer holds the run that was opened; make a new Recording")

    def _table(self, key: str) -> List[Row]:
        return [plain(row) for row in self.report[key]]


def plain(row: Row) -> Row:
    """Leaves out the lists and objects, which `report` still has."""
    return {key: value for key, value in row.items() if not isinstance(value, (list, dict))}
