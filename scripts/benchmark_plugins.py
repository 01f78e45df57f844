#!/usr/bin/env python3
"""Times bucket search with a built-in primitive, and with a plug-in's twin in its place."""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path

DEEPCODER = (Path(__file__).resolve().parents[1] / "configs" / "deepcoder.dsl").read_text()
ARITHMETIC = "(primitives + - * min max) (constants 1 2)"

# The DSL, one of its primitives, and that one's twins in tests/plugin/twins.c.
CASES = [
    (DEEPCODER, "REVERSE", ["twin"]),
    (DEEPCODER, "SORT", ["twin"]),
    (DEEPCODER, "ACCESS", ["twin"]),
    (DEEPCODER, "ZIPWITH[*]", ["twin"]),
    (ARITHMETIC, "*", ["twin", "slice"]),
]


def hopeless_task(of_lists: bool) -> str:
    dice = random.Random(0)

    def draw() -> object:
        numbers = [dice.randint(-30, 30) for _ in range(dice.randint(6, 10))]
        return numbers if of_lists else numbers[0]

    examples = [{"inputs": [draw(), draw()], "output": draw()} for _ in range(8)]
    return json.dumps({"examples": examples})


def renamed(dsl: str, old: str, new: str) -> str:
    lines = (
        line.partition(";")[0].replace(")", " )").replace("(", "( ") for line in dsl.splitlines()
    )
    return " ".join(new if word == old else word for line in lines for word in line.split())


def seconds_for(arguments: argparse.Namespace, dsl: str, task: str) -> float:
    """The least processor time that the given number of candidates took."""
    with tempfile.NamedTemporaryFile("w", suffix=".dsl") as file:
        print(dsl, file=file, flush=True)
        command = [arguments.build / "sunder", "solve", "-", "--json", "--no-deduce"]
        command += ["--plugin", arguments.build / "tests" / "plugin" / "twins.so"]
        command += ["--dsl", file.name, "--max-programs", str(arguments.programs)]
        records = [
            json.loads(subprocess.check_output(command, input=task, text=True))
            for _ in range(arguments.repeats)
        ]
    if any(record["programs"] != arguments.programs for record in records):
        raise SystemExit(f"the search ended early: {records[0]}")
    return min(float(record["cpu_seconds"]) for record in records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--programs", type=int, default=10**9, help="candidates in each search")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    print("| Primitive | Built in | Plug-in | Ratio |\n|---|---|---|---|")
    for dsl, name, twins in CASES:
        task = hopeless_task(of_lists=dsl is DEEPCODER)
        own = seconds_for(arguments, dsl, task)
        for twin in twins:
            other = seconds_for(arguments, renamed(dsl, name, f"{twin}.{name}"), task)
            print(f"| `{twin}.{name}` | {own:.2f} s | {other:.2f} s | {other / own:.1f} |")


if __name__ == "__main__":
    main()
