"""Ranks that stall or die under a real mpirun."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import time
from pathlib import Path

from harness import (
    IMPOSSIBLE,
    MPI_ENVIRONMENT,
    PATIENCE,
    CommandTest,
    Record,
    command,
    lines_of,
)

# Lasts long enough to be divided.
FINITE = ["--search", "heap", "--no-prune", "--max-size", "5", "--timeout", "0"]
SILENT = "rank 1 does not answer"


def launcher_can_recover() -> bool:
    version = subprocess.run(["mpirun", "--version"], capture_output=True, text=True, check=False)
    return "(Open MPI) 4." in version.stdout


def is_running(pid: int) -> bool:
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    except (FileNotFoundError, ProcessLookupError):
        return False


class FaultTest(CommandTest):
    def launch(self, *options: str, launcher: tuple[str, ...] = ()) -> None:
        """Returns when both ranks are up and idle, and rank 0 is waiting for its task."""
        os.mkfifo(self.folder / "tasks")
        mpirun, *words = command(
            "solve", "tasks", "--json", "--stall-timeout", 1, *options, ranks=2
        )
        note_pid = 'echo $$ >"pid${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"; exec "$@"'
        self.job = subprocess.Popen(
            [mpirun, *launcher, *words[:2], "sh", "-c", note_pid, "sh", *words[2:]],
            cwd=self.folder,
            env=MPI_ENVIRONMENT,
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.addCleanup(self.job.__exit__, None, None, None)
        self.addCleanup(self.job.terminate)
        self.tasks = (self.folder / "tasks").open("w", encoding="utf-8")

    def submit(self, task: Record) -> None:
        with self.tasks:
            self.tasks.write(lines_of(task))

    def pid(self, rank: int) -> int:
        return int((self.folder / f"pid{rank}").read_text(encoding="utf-8"))

    def finish(self) -> tuple[Record, str]:
        output, errors = self.job.communicate(timeout=PATIENCE)
        deadline = time.monotonic() + PATIENCE
        while is_running(self.pid(1)):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        self.assertEqual(self.job.returncode, 0, errors)
        return json.loads(output), errors

    def assert_searches_all_without_rank_one(self, fault: signal.Signals) -> None:
        os.kill(self.pid(1), fault)
        self.submit(IMPOSSIBLE)
        record, errors = self.finish()
        self.assertIn(SILENT, errors)
        self.assertEqual((record["status"], record["ranks"]), ("exhausted", 2))
        self.assertGreaterEqual(record["programs"], self.solve(IMPOSSIBLE, *FINITE)["programs"])

    def test_a_stalled_rank_loses_its_share_and_the_job_ends(self) -> None:
        self.launch(*FINITE)
        self.assert_searches_all_without_rank_one(signal.SIGSTOP)

    def test_a_dead_rank_is_survived_where_the_launcher_allows(self) -> None:
        if not launcher_can_recover():
            self.skipTest("needs Open MPI 4")
        self.launch(*FINITE, launcher=("--enable-recovery",))
        self.assert_searches_all_without_rank_one(signal.SIGKILL)

    def test_a_rank_that_wakes_is_taken_back(self) -> None:
        self.launch("--timeout", "0", "--memory", "64M")
        os.kill(self.pid(1), signal.SIGSTOP)
        self.submit(IMPOSSIBLE)
        assert self.job.stderr
        self.assertIn(SILENT, self.job.stderr.readline())
        os.kill(self.pid(1), signal.SIGCONT)
        self.assertIn("rank 1 answers again", self.job.stderr.readline())
        os.kill(self.pid(0), signal.SIGINT)
        self.assertEqual(self.finish()[0]["status"], "interrupted")
