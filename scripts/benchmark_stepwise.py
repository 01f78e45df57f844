#!/usr/bin/env python3
"""Counts the generated tasks that the step-wise search solves, with and without its parts."""

from __future__ import annotations

import argparse
import json
import subprocess
from pathlib import Path

STEPWISE = ["--search", "stepwise"]
VARIANTS = {
    "Beam": STEPWISE,
    "Beam, `--no-drop`": [*STEPWISE, "--no-drop"],
    "`--depth-first`": [*STEPWISE, "--depth-first"],
}
# Far from the seed that the shipped model learned from.
SEEDS = [1001, 1002, 1003]


def generate(arguments: argparse.Namespace, seed: int) -> str:
    command = [arguments.build / "sunder", "generate", "--dsl", "deepcoder", "--shape", "line"]
    command += ["--size", arguments.size, "--count", str(arguments.tasks), "--seed", str(seed)]
    return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)


def count_solved(arguments: argparse.Namespace, tasks: str, options: list[str]) -> int:
    command = [arguments.build / "sunder", "solve", "-", "--json", *options]
    command += ["--timeout", str(arguments.timeout)]
    lines = subprocess.check_output(command, input=tasks, text=True).splitlines()
    records = [json.loads(line) for line in lines]
    for record in records:
        if record["status"] == "error":
            raise SystemExit(record["message"])
    return sum(record["status"] == "solved" for record in records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--model", default="deepcoder")
    parser.add_argument("--size", default="8..12", help="statements in a task's program")
    parser.add_argument("--tasks", type=int, default=100, help="for each seed")
    parser.add_argument("--timeout", type=float, default=0.2, help="seconds for each task")
    arguments = parser.parse_args()
    searches = {name: [*options, "--model", arguments.model] for name, options in VARIANTS.items()}
    searches["`bucket`, `--model none`"] = ["--model", "none"]
    suites = [generate(arguments, seed) for seed in SEEDS]
    print("| Search | " + " | ".join(f"Seed {seed}" for seed in SEEDS) + " | Solved |")
    print("|---" * (len(SEEDS) + 2) + "|")
    for name, options in searches.items():
        counts = [count_solved(arguments, tasks, options) for tasks in suites]
        part = sum(counts) / (arguments.tasks * len(SEEDS))
        print(f"| {name} | {' | '.join(map(str, counts))} | {part:.0%} |", flush=True)


if __name__ == "__main__":
    main()
