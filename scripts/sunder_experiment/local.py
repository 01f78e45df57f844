"""Makes runs here, one after another: under mpirun, or as single shares."""

from __future__ import annotations

import subprocess
from typing import IO

from . import ExperimentError, say
from .plan import Plan, Run


def execute(plan: Plan, run: Run, command: list[str], output: IO[bytes] | int) -> None:
    with subprocess.Popen(
        command, cwd=plan.config.home, stdin=subprocess.DEVNULL, stdout=output
    ) as process:
        try:
            process.wait()
        except KeyboardInterrupt:
            # Ctrl-C has reached the child too, and a second signal makes mpirun kill its ranks
            # before they can write a checkpoint.
            process.wait()
            raise
        except SystemExit:
            process.terminate()
            raise
    if process.returncode:
        raise ExperimentError(f"{run}: {command[0]} ended with code {process.returncode}")


def launcher_of(plan: Plan, run: Run) -> list[str]:
    config = plan.config
    if run.share is not None:
        return []
    placement = ["-N", str(config.ranks_per_node)] if config.ranks_per_node else []
    return [*(config.launcher or ["mpirun"]), "-np", str(run.ranks), *placement]


def solve(plan: Plan, run: Run) -> None:
    command = [str(plan.sunder), "solve", "--resume", "--output", str(plan.file(run))]
    command = [*launcher_of(plan, run), *command, *plan.arguments(run)]
    execute(plan, run, command, subprocess.DEVNULL)
    if not plan.is_finished(run):
        raise ExperimentError(f"{run}: stopped early; the same command goes on")


def trace_curve(plan: Plan, run: Run) -> None:
    draft = plan.file(run).with_suffix(".unfinished")
    with draft.open("wb") as output:
        execute(plan, run, [str(plan.sunder), "enumerate", *plan.arguments(run)], output)
    draft.replace(plan.file(run))


def make_runs(plan: Plan, runs: list[Run]) -> None:
    make = solve if plan.config.command == "solve" else trace_curve
    for number, run in enumerate(runs, 1):
        say(f"[{number}/{len(runs)}] {run}")
        plan.file(run).parent.mkdir(parents=True, exist_ok=True)
        make(plan, run)
