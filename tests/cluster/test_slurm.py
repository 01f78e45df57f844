"""Run inside with-slurm. To save time, a test queues all its jobs before it waits for one."""

import time

from cluster import TEMPLATES, WRONG_LAUNCHER, SlurmTest
from harness import IMPOSSIBLE, SUNDER, lines_of, records_in

LAUNCHERS = {"srun": "srun --mpi=pmix", "mpirun": "mpirun"}
MEGABYTE = 1 << 20

# The first run of a job never ends. The second has time for no more than it finds in a checkpoint.
ENDS_WHEN_RESTARTED = f"""#!/bin/sh
exec '{SUNDER}' "$@" ${{SLURM_RESTART_COUNT:+--max-programs=1}}
"""


class JobTest(SlurmTest):
    def test_only_the_first_node_needs_the_tasks(self) -> None:
        self.call("srun", "--nodelist=n1", "cp", "suite.jsonl", "/run/local")
        words = ["/run/local/suite.jsonl", "--one-at-a-time", "--timeout=2"]
        jobs = {
            name: self.submit("--nodes=3 --ntasks=4", name, *words, SUNDER_LAUNCHER=launcher)
            for name, launcher in LAUNCHERS.items()
        }
        for name, job in jobs.items():
            self.finish(job)
            self.assertEqual(self.results(name, "timeout")["impossible"]["ranks"], 4)

    def test_the_search_stays_within_the_allocation(self) -> None:
        task = self.file("task.json", lines_of(IMPOSSIBLE))
        words = [task, "--search=heap", "--no-prune", "--weights=random"]
        jobs = {
            name: self.submit(f"--ntasks=2 --nodes=1 {memory}", name, *words)
            for name, memory in {"node": "--mem=128M", "cpu": "--mem-per-cpu=64M"}.items()
        }
        for name, job in jobs.items():
            self.finish(job)
            (record,) = records_in((self.folder / name).read_text())
            self.assertIn("memory", record["message"])
            self.assertLess(record["peak_memory"], 64 * MEGABYTE)

    def test_the_wrong_launcher_is_refused(self) -> None:
        job = self.submit("--nodes=2", "results", "suite.jsonl", SUNDER_LAUNCHER="srun --mpi=none")
        self.finish(job, "FAILED")
        self.assertIn(WRONG_LAUNCHER, self.logs())
        self.assertFalse((self.folder / "results").exists())


class ArrayTest(SlurmTest):
    def submit_array(self, *words: object, code: int = 0, **variables: str) -> str:
        return self.call(TEMPLATES / "submit-array", *words, code=code, **variables)

    def test_the_merged_shares_cover_the_grammar(self) -> None:
        bounds = ["--dsl=deepcoder", "--depth=3", "--no-prune"]
        words = ["--mem=200M", "3", "my results", "suite.jsonl", "--search=heap", *bounds]
        _, merge = self.submit_array(*words).split()
        self.finish(merge)
        record = self.results("my results", "exhausted")["impossible"]
        self.assertEqual(record["programs"], int(self.record("grammar", *bounds)["programs"]))
        self.assertEqual(record["options"]["memory"], 100 * MEGABYTE)
        self.assertIn("my results exists", self.submit_array(*words, code=2))

    def test_failed_shares_are_not_merged(self) -> None:
        _, merge = self.submit_array(2, "results", "absent.json").split()
        self.finish(merge, "CANCELLED")
        self.assertFalse((self.folder / "results").exists())


class RequeueTest(SlurmTest):
    def setUp(self) -> None:
        super().setUp()
        self.program = self.file("sunder", ENDS_WHEN_RESTARTED)
        self.program.chmod(0o755)

    def submit_endless(self, options: str, results: str, launcher: str = "") -> str:
        words = ["suite.jsonl", "--one-at-a-time", "--timeout=0"]
        return self.submit(
            options, results, *words, SUNDER=str(self.program), SUNDER_LAUNCHER=launcher
        )

    def has_reached_the_last_task(self, results: str) -> bool:
        path = self.folder / results
        return path.exists() and path.read_text().count("\n") == 2

    def assert_resumed(self, jobs: dict[str, str]) -> None:
        for job in jobs.values():
            self.wait_until(lambda one: self.field(one, "State") == "PENDING", job)
        # Slurm holds a requeued job for two minutes, but must for no more than a second: slurmd
        # refuses a credential from the second in which it revoked the last.
        time.sleep(1)
        for job in jobs.values():
            self.call("scontrol", "update", f"job={job}", "StartTime=now")
        for results, job in jobs.items():
            self.finish(job)
            self.assertGreater(self.results(results, "limit")["impossible"]["programs"], 1)

    def test_a_warned_job_requeues_itself_and_goes_on(self) -> None:
        jobs = {
            name: self.submit_endless("--nodes=2", name, how) for name, how in LAUNCHERS.items()
        }
        for results, job in jobs.items():
            self.wait_until(self.has_reached_the_last_task, results)
            self.call("scancel", "--batch", "--signal=USR1", job)
        self.assert_resumed(jobs)

    def test_a_preempted_job_goes_on(self) -> None:
        jobs = {
            name: self.submit_endless("--nodes=2", name, how) for name, how in LAUNCHERS.items()
        }
        for results, job in jobs.items():
            self.wait_until(self.has_reached_the_last_task, results)
            self.call("scontrol", "requeue", job)
        self.assert_resumed(jobs)

    def test_a_share_requeues_only_itself(self) -> None:
        array = self.submit_endless("--array=0-1", "results")
        for share in (0, 1):
            self.wait_until((self.folder / f"results.share-{share}").exists)
        self.call("scancel", "--batch", "--signal=USR1", f"{array}_1")
        self.wait_until(lambda: self.field(f"{array}_1", "State") == "PENDING")
        self.assertEqual(self.field(f"{array}_0", "State"), "RUNNING")
