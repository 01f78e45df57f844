#!/usr/bin/env python3
"""Kills a suite at random moments, resumes it, and counts the records lost or doubled."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import random
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

Task = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
TIMEOUT = 0.3  # of the hard tasks: long enough for a checkpoint
HARD_EVERY = 100
TWIN_EVERY = 20


def make_task(number: int, chance: random.Random) -> Task:
    """Sorting, or now and then a mapping that no program fits."""
    inputs = [chance.sample(range(-99, 100), 6) for _ in range(3)]
    hard = number % HARD_EVERY == HARD_EVERY // 2
    examples = [
        {"inputs": [items], "output": chance.sample(range(999), 7) if hard else sorted(items)}
        for items in inputs
    ]
    return {"name": f"task-{number}", "dsl": "deepcoder", "examples": examples}


def kill(process: subprocess.Popen[bytes]) -> None:
    """A launcher's ranks are in process groups of their own, so each is killed by its id."""
    with contextlib.suppress(OSError):
        for rank in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
            os.kill(int(rank), signal.SIGKILL)
    process.kill()
    process.wait()


class Trial:
    """One suite, run until it is complete."""

    def __init__(self, arguments: argparse.Namespace, folder: Path, chance: random.Random) -> None:
        self.arguments = arguments
        self.folder = folder
        self.chance = chance
        tasks = [make_task(number, chance) for number in range(arguments.tasks)]
        self.tasks = tasks + tasks[::TWIN_EVERY]
        self.results = folder / "results.jsonl"
        self.results.touch()
        self.seen: set[bytes] = set()

    def start(self) -> subprocess.Popen[bytes]:
        """With the tasks in a new order, on a new number of ranks."""
        self.chance.shuffle(self.tasks)
        suite = self.folder / "suite.jsonl"
        suite.write_text("".join(json.dumps(task) + "\n" for task in self.tasks))
        ranks = self.chance.choice(self.arguments.ranks)
        launcher = [*shlex.split(self.arguments.launcher), "-np", ranks] if ranks > 1 else []
        words = [*launcher, self.arguments.sunder, "solve", suite, "--timeout", TIMEOUT, "--quiet"]
        words += ["--output", self.results, "--resume", "--checkpoint-every", 0.01]
        # A killed launcher cannot clean up after itself.
        scratch = dict.fromkeys(
            ("TMPDIR", "OMPI_MCA_btl_vader_backing_directory"), str(self.folder)
        )
        return subprocess.Popen(
            list(map(str, words)), stdout=subprocess.DEVNULL, env={**os.environ, **scratch}
        )

    def await_moment(self, process: subprocess.Popen[bytes]) -> None:
        """Either just after a record, amid the easy tasks, or at any time from the start on."""
        if self.chance.random() < 0.5:
            time.sleep(self.chance.uniform(0, 2 * TIMEOUT))
            return
        size = self.results.stat().st_size
        while process.poll() is None and self.results.stat().st_size == size:
            time.sleep(0.001)
        time.sleep(self.chance.uniform(0, 0.005))

    def run(self, kills: int) -> int:
        """Returns how many of the kills came before the suite was complete."""
        for done in range(kills + 1):
            process = self.start()
            if done < kills:
                self.await_moment(process)
                if process.poll() is None:
                    kill(process)
                    self.seen.update(self.results.read_bytes().split(b"\n")[:-1])
                    continue
            if process.wait() != 0:
                sys.exit(f"a run failed with exit code {process.returncode}")
            break
        return done

    def tally(self) -> Counter[str]:
        """A record that was there after a kill and is gone counts as lost, even if made again."""
        lines = self.results.read_bytes().splitlines()
        expected = Counter(task["name"] for task in self.tasks)
        recorded = Counter(json.loads(line)["task"] for line in lines)
        return Counter(
            tasks=len(self.tasks),
            lost=sum((expected - recorded).values()) + len(self.seen - set(lines)),
            doubled=sum((recorded - expected).values()),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", type=Path, default=ROOT / "build" / "sunder")
    parser.add_argument("--launcher", default="mpirun --oversubscribe")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--tasks", type=int, default=2000, help="in a suite")
    parser.add_argument("--ranks", type=int, nargs="+", default=[1, 2, 3], help="to choose from")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    chance = random.Random(arguments.seed)
    total: Counter[str] = Counter()
    while total["kills"] < arguments.kills:
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(arguments, Path(folder), chance)
            total["kills"] += trial.run(arguments.kills - total["kills"])
            total.update(trial.tally())
    print(
        f"| {total['kills']} random kills and resumes, over {total['tasks']} tasks "
        f"| {total['lost']} records lost, {total['doubled']} doubled |"
    )
    sys.exit(total["lost"] + total["doubled"] > 0)


if __name__ == "__main__":
    main()
