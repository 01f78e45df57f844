#!/usr/bin/env python3
"""Times the same training run on several ranks and on one."""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median

PHASES = {"Data": "data_seconds", "Steps": "training_seconds", "All": "seconds"}


def seconds_of(arguments: argparse.Namespace, network: str, ranks: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["mpirun", "-np", str(ranks), str(arguments.sunder), "train", "--json", "--quiet"]
        command += ["--dsl", arguments.dsl, "--networks", network, "--tasks", str(arguments.tasks)]
        command += ["--output", f"{folder}/model.safetensors"]
        command += ["--batch", str(arguments.batch)] if arguments.batch else []
        record = json.loads(subprocess.check_output(command, stdin=subprocess.DEVNULL))
    figures = record | record["networks"][network]
    return {phase: float(figures[key]) for phase, key in PHASES.items()}


def report_training(arguments: argparse.Namespace) -> None:
    print(f"| Network | Phase | 1 rank | {arguments.ranks} ranks | Speed-up |")
    print("|---|---|---|---|---|")
    for network in arguments.networks.split(","):
        # In turn, so that a change in the machine's load falls on both.
        pairs = [
            (seconds_of(arguments, network, 1), seconds_of(arguments, network, arguments.ranks))
            for _ in range(arguments.repeats)
        ]
        for phase in PHASES:
            one, many = (median(run[phase] for run in runs) for runs in zip(*pairs))
            print(f"| `{network}` | {phase} | {one:.2f} s | {many:.2f} s | {one / many:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", type=Path, default=Path("build/sunder"))
    parser.add_argument("--dsl", default="deepcoder")
    parser.add_argument("--networks", default="rules,steps")
    parser.add_argument("--tasks", type=int, default=20000)
    parser.add_argument("--batch", type=int, help="default: each network's own")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    report_training(parser.parse_args())


if __name__ == "__main__":
    main()
