"""Runs the program that $SUNDER names, as a user would."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

Record = dict[str, Any]

SUNDER = str(Path(os.environ["SUNDER"]).resolve())
ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "configs" / "examples"
PATIENCE = 120  # seconds before a hang becomes a failure

ENVIRONMENT = {**os.environ, "TERM": "xterm"}
MPI_ENVIRONMENT = {
    **ENVIRONMENT,
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": "core:oversubscribe",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    # Open MPI leaks from modules that it has unloaded, which no suppression can name.
    "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0",
}


def task(name: str, *examples: tuple[Any, Any], **keys: Any) -> Record:
    """A task of one input."""
    pairs = [{"inputs": [given], "output": output} for given, output in examples]
    return {"name": name, "dsl": "deepcoder", "examples": pairs, **keys}


EVENS = task("evens", ([2, 3, 4], [2, 4]), ([7, -6, 1, 10], [-6, 10]), ([9, 0, 8], [0, 8]))
CONTRADICTORY = task("contradictory", ([1], [1]), ([2], [2]), ([1], [3]))
# No deepcoder program makes an item out of nothing, while `var0` fits the first example.
IMPOSSIBLE = task(
    "impossible",
    ([3, -1, 4, 12, -5, 9], [3, -1, 4, 12, -5, 9]),
    ([2, 7, -8, 1], [41, -977, 5, 613, 20]),
    ([6, 0, -3, 11, 5], [89, 2, -701, 33, 58, 1]),
)


def lines_of(*tasks: Record) -> str:
    return "".join(json.dumps(each) + "\n" for each in tasks)


def records_in(text: str) -> list[Record]:
    return [json.loads(line) for line in text.splitlines()]


def command(*words: object, ranks: int = 0) -> list[str]:
    launcher = ["mpirun", "-np", str(ranks)] if ranks else []
    return [*launcher, SUNDER, *map(str, words)]


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def start(self, *words: object, ranks: int = 0, **streams: Any) -> subprocess.Popen[str]:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            command(*words, ranks=ranks),
            cwd=self.folder,
            env=MPI_ENVIRONMENT if ranks else ENVIRONMENT,
            encoding="utf-8",
            **(pipes | streams),
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def sunder(
        self, *words: object, stdin: str = "", ranks: int = 0, code: int = 0
    ) -> tuple[str, str]:
        """Standard output and standard error, once the exit code has been checked."""
        process = self.start(*words, ranks=ranks)
        output, errors = process.communicate(stdin, timeout=PATIENCE)
        self.assertEqual(process.returncode, code, errors)
        return output, errors

    def run_script(self, words: list[str], code: int) -> subprocess.CompletedProcess[str]:
        """One of scripts/, once its exit code has been checked."""
        done = subprocess.run(
            words,
            capture_output=True,
            check=False,
            cwd=self.folder,
            encoding="utf-8",
            env=MPI_ENVIRONMENT,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def refusal(self, *words: object, stdin: str = "") -> str:
        output, errors = self.sunder(*words, stdin=stdin, code=2)
        self.assertEqual(output, "")
        return errors

    def record(self, *words: object, stdin: str = "", ranks: int = 0) -> Record:
        (record,) = records_in(self.sunder(*words, "--json", stdin=stdin, ranks=ranks)[0])
        return record

    def solve(self, one: Record, *options: object, ranks: int = 0) -> Record:
        return self.record("solve", self.file("task.json", lines_of(one)), *options, ranks=ranks)

    def assert_fits(self, program: str, examples: list[Record]) -> None:
        for example in examples:
            output, _ = self.sunder("run", program, *map(json.dumps, example["inputs"]))
            self.assertEqual(json.loads(output), example["output"], program)
