"""What the tests inside with-slurm and with-hosts share."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Callable

from harness import (
    CONTRADICTORY,
    EVENS,
    IMPOSSIBLE,
    PATIENCE,
    ROOT,
    SUNDER,
    CommandTest,
    Record,
    lines_of,
    records_in,
)

TEMPLATES = ROOT / "scripts" / "slurm"
SUITE = lines_of(EVENS, CONTRADICTORY, IMPOSSIBLE)
WRONG_LAUNCHER = "started 2 copies, but each is rank 0 of 1"
JOB_ENDS = {"COMPLETED", "FAILED", "CANCELLED", "TIMEOUT"}


class ClusterTest(CommandTest):
    def call(self, *words: object, code: int = 0, **variables: str) -> str:
        """All that the command prints, once its exit code has been checked."""
        done = subprocess.run(
            list(map(str, words)),
            check=False,
            cwd=self.folder,
            encoding="utf-8",
            env={**os.environ, "SUNDER": SUNDER, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, code, done.stdout)
        return done.stdout

    def logs(self) -> str:
        return "".join(f"\n{log.name}:\n{log.read_text()}" for log in self.folder.glob("*.out"))

    def wait_until(self, condition: Callable[..., object], *arguments: object) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition(*arguments):
            self.assertLess(time.monotonic(), deadline, self.logs())
            time.sleep(0.1)

    def results(self, name: str, last_status: str) -> dict[str, Record]:
        """The records of SUITE by task, once it is checked that each has one, and the right one."""
        records = records_in((self.folder / name).read_text())
        self.assertCountEqual(
            [(each["task"], each["status"]) for each in records],
            [("evens", "solved"), ("contradictory", "contradictory"), ("impossible", last_status)],
        )
        by_task = {each["task"]: each for each in records}
        self.assert_fits(by_task["evens"]["program"], EVENS["examples"])
        return by_task


class SlurmTest(ClusterTest):
    def setUp(self) -> None:
        super().setUp()
        self.file("suite.jsonl", SUITE)

    def tearDown(self) -> None:
        self.call("scancel", "--me")
        self.wait_until(lambda: not self.call("squeue", "--noheader"))

    def submit(self, options: str, *words: object, **variables: str) -> str:
        """Queues job.sbatch, and returns the job's ID."""
        sbatch = ["sbatch", "--parsable", *options.split(), TEMPLATES / "job.sbatch"]
        return self.call(*sbatch, *words, code=0, **variables).strip()

    def field(self, job: str, name: str) -> str:
        return self.call("squeue", "-h", "--states=all", "--job", job, "--Format", name).strip()

    def finish(self, job: str, state: str = "COMPLETED") -> None:
        self.wait_until(lambda: self.field(job, "State") in JOB_ENDS)
        self.assertEqual(self.field(job, "State"), state, self.logs())
