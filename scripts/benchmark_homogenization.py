#!/usr/bin/env python3
"""Trains small predictors on raw and on homogenized tasks, and tests them on narrow inputs."""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

SEEDS = [1, 2, 3]
TEST_SEED = 1000

# Options of `generate`. The last shows how much the breadth of the default inputs is worth.
TRAINING = {
    "Raw": "--homogenize none",
    "Homogenized inputs": "--homogenize list-length,value-range",
    "Homogenized programs": "--homogenize size,depth",
    "Narrow (3..7 items, 0..9)": "--homogenize none --lengths 3..7 --values 0..9",
}
# The lengths of the lists, and their values.
TESTS = [("1..3", "0..5"), ("2..4", "-250..250"), ("6..9", "-9..9"), ("15..20", "0..9")]
TESTS += [("15..20", "-250..250")]


def sunder(arguments: argparse.Namespace, *words: object) -> str:
    command = [arguments.build / "sunder", *map(str, words), "--dsl", arguments.dsl, "--quiet"]
    return subprocess.check_output(command, text=True)


def generate(arguments: argparse.Namespace, path: Path, options: str) -> Path:
    path.write_text(sunder(arguments, "generate", *options.split()), encoding="utf-8")
    return path


def percent_solved(arguments: argparse.Namespace, tasks: Path, model: object) -> float:
    search = ["--search", "heap", "--no-prune", "--max-programs", arguments.programs]
    records = sunder(arguments, "solve", tasks, "--json", "--model", model, *search).splitlines()
    statuses = [json.loads(line)["status"] for line in records]
    return 100 * statuses.count("solved") / len(statuses)


def train(arguments: argparse.Namespace, folder: Path, options: str, seed: int) -> Path:
    options += f" --count {arguments.tasks} --seed {seed}"
    tasks = generate(arguments, folder / "training.jsonl", options)
    model = folder / "model.safetensors"
    model.unlink(missing_ok=True)
    sunder(arguments, "train", tasks, "--networks", "rules", "--seed", seed, "--output", model)
    return model


def print_row(name: str, runs: list[list[float]]) -> None:
    """Each run has a figure for each test."""
    columns = zip(*([*run, statistics.mean(run)] for run in runs))
    cells = [
        f"{statistics.mean(column):.1f}"
        + (f" ± {statistics.stdev(column):.1f}" if runs[1:] else "")
        for column in columns
    ]
    print("|", " | ".join([name, *cells]), "|", flush=True)


def compare(arguments: argparse.Namespace, folder: Path) -> None:
    common = f"--homogenize none --size 4..8 --count {arguments.tests} --seed {TEST_SEED}"
    tests = [
        generate(
            arguments, folder / f"{i}.jsonl", f"{common} --lengths {lengths} --values {values}"
        )
        for i, (lengths, values) in enumerate(TESTS)
    ]
    headings = ["Training tasks", *(f"{n} items, {values}" for n, values in TESTS), "Mean"]
    print("|", " | ".join(headings), "|\n" + "|---" * len(headings) + "|")
    print_row("No model", [[percent_solved(arguments, test, "none") for test in tests]])
    for name, options in TRAINING.items():
        models = (train(arguments, folder, options, seed) for seed in SEEDS)
        print_row(name, [[percent_solved(arguments, t, model) for t in tests] for model in models])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--dsl", default="deepcoder", help="a language for lists of integers")
    parser.add_argument("--tasks", type=int, default=20000, help="to train each model on")
    parser.add_argument("--tests", type=int, default=400, help="tasks in each test")
    parser.add_argument("--programs", type=int, default=3000, help="candidates for each task")
    with tempfile.TemporaryDirectory() as folder:
        compare(parser.parse_args(), Path(folder))


if __name__ == "__main__":
    main()
