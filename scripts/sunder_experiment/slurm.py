"""Makes each run a Slurm job, and waits for them. The jobs outlive this process."""

from __future__ import annotations

import os
import subprocess
import time
from pathlib import Path

from . import ExperimentError, counted, say
from .manifest import digest
from .plan import Plan, Run

JOB = Path(__file__).resolve().parents[1] / "slurm" / "job.sbatch"
LONGEST_PAUSE = 60  # seconds; the controller serves a whole cluster


def ask(plan: Plan, *command: str) -> str:
    environment = os.environ | {
        "SUNDER": str(plan.sunder),
        "SUNDER_LAUNCHER": " ".join(plan.config.launcher),
    }
    done = subprocess.run(
        command, capture_output=True, check=False, cwd=plan.config.home, env=environment, text=True
    )
    if done.returncode:
        raise ExperimentError(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def job_name(plan: Plan, run: Run) -> str:
    """The queue is then its own record of what was submitted, which no crash can lose."""
    return f"sunder-{digest(bytes(plan.file(run)))}"


def log_of(plan: Plan, run: Run) -> Path:
    return plan.file(run).with_suffix(".log")


def queued(plan: Plan, runs: list[Run]) -> list[Run]:
    names = set(ask(plan, "squeue", "--me", "--all", "--noheader", "--format=%j").split("\n"))
    return [run for run in runs if job_name(plan, run) in names]


def submit(plan: Plan, run: Run) -> None:
    plan.file(run).parent.mkdir(parents=True, exist_ok=True)
    options = [
        *plan.config.sbatch,
        "--parsable",
        f"--job-name={job_name(plan, run)}",
        f"--output={str(log_of(plan, run)).replace('%', '%%')}",
        f"--ntasks={run.ranks}",
    ]
    if per_node := plan.config.ranks_per_node:
        options += [f"--nodes={run.ranks // per_node}", f"--ntasks-per-node={per_node}"]
    job = ask(plan, "sbatch", *options, str(JOB), str(plan.file(run)), *plan.arguments(run))
    say(f"job {job.strip()}: {run}")


def make_runs(plan: Plan, runs: list[Run]) -> None:
    already = set(queued(plan, runs))
    for run in runs:
        if run not in already:
            submit(plan, run)
    say(f"waiting for {counted(len(runs), 'job')}; stopping this command leaves them queued")
    start = time.monotonic()
    while queued(plan, runs):
        time.sleep(min(0.5 + (time.monotonic() - start) / 10, LONGEST_PAUSE))
    if failed := [run for run in runs if not plan.is_finished(run)]:
        raise ExperimentError(
            f"{counted(len(failed), 'job')} ended early; see {log_of(plan, failed[0])}. "
            "The same command submits them again"
        )
