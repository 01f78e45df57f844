#!/usr/bin/env python3
"""Measures how far unsolvable tasks overshoot --timeout and --memory, and prints a table."""

from __future__ import annotations

import argparse
import json
import random
import re
import shlex
import shutil
import string
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MEBIBYTE = 1 << 20
LATE_SECONDS = 0.05
EXCESS = 0.1

Value = Callable[[random.Random], object]


def numbers(length: int, bound: int = 100) -> Value:
    return lambda generator: [generator.randint(-bound, bound) for _ in range(length)]


def text(length: int) -> Value:
    return lambda generator: "".join(generator.choices(string.ascii_letters + "é .,12", k=length))


def noise(dsl: str, value: Value, count: int = 5, **keys: object) -> str:
    """A task whose outputs have nothing to do with its inputs."""
    generator = random.Random(0)
    examples = [{"inputs": [value(generator)], "output": value(generator)} for _ in range(count)]
    return json.dumps({"dsl": dsl, "examples": examples, **keys})


def bit_vectors() -> str:
    generator = random.Random(0)
    sort = "(_ BitVec 64)"
    rules = "x #x0000000000000001 (bvnot S) (bvadd S S) (bvxor S S) (bvand S S) (bvlshr S S)"
    lines = ["(set-logic BV)", f"(synth-fun f ((x {sort})) {sort} ((S {sort}))"]
    lines.append(f"((S {sort} ({rules} (ite (= S S) S S)))))")
    for _ in range(100):
        given, wanted = (f"#x{generator.getrandbits(64):016x}" for _ in range(2))
        lines.append(f"(constraint (= (f {given}) {wanted}))")
    return "\n".join([*lines, "(check-synth)"])


def sygus_strings(count: int) -> str:
    generator = random.Random(0)
    lines = ["(set-logic SLIA)", "(synth-fun f ((x String)) String)"]
    for _ in range(count):
        lines.append(f'(constraint (= (f "{text(20)(generator)}") "{text(20)(generator)}"))')
    return "\n".join([*lines, "(check-synth)"])


def table(rows: int) -> str:
    generator = random.Random(0)
    lines = (
        f'"{text(12)(generator)}a","{text(8)(generator) if row < 5 else ""}"' for row in range(rows)
    )
    return "\n".join(["given,wanted", *lines])


def proposals(count: int, depth: int) -> str:
    generator = random.Random(0)

    def number(levels: int) -> str:
        if levels == 0:
            return generator.choice(["x", "1", "2"])
        return f"({generator.choice('+-*')} {number(levels - 1)} {number(levels - 1)})"

    texts = [f"(map (lambda (x) {number(depth)}) (sort var0))" for _ in range(count)]
    return noise("list", numbers(10), proposals=texts)


def suite() -> str:
    """A long file of easy tasks, whose last one fills the memory."""
    easy = {"examples": [{"inputs": [1], "output": 1}], "remark": "." * 100_000}
    return "\n".join([*[json.dumps(easy)] * 1000, noise("deepcoder", numbers(10))])


TASKS: dict[str, Callable[[], str]] = {
    "deepcoder": lambda: noise("deepcoder", numbers(10)),
    "list": lambda: noise("list", numbers(10)),
    "dreamcoder": lambda: noise("dreamcoder", numbers(10)),
    "strings": lambda: noise("strings", text(20), 30),
    "bit-vectors": bit_vectors,
    "1,000 proposals": lambda: proposals(1000, 3),
    "100 MB suite": suite,
    "10,000 examples": lambda: noise("deepcoder", numbers(10), 10_000),
    "10,000 strings": lambda: noise("strings", text(20), 10_000),
    "5,000 items": lambda: noise("deepcoder", numbers(5000, 10**12)),
    "50,000 items": lambda: noise("list", numbers(50_000), 3),
    "10,000 characters": lambda: noise("strings", text(10_000)),
    "100,000 characters": lambda: noise("strings", text(100_000), 3),
}
# These are too large for 64 MiB, and each is tried with more as well.
LARGE_TASKS: dict[str, Callable[[], str]] = {
    "10,000 proposals": lambda: proposals(10_000, 5),
    "1,000,000 numbers": lambda: noise("deepcoder", numbers(100_000)),
    "4,000,000 numbers": lambda: noise("deepcoder", numbers(400_000)),
    "100,000 examples": lambda: noise("deepcoder", numbers(5), 100_000),
    "5,000,000 characters": lambda: noise("strings", text(500_000)),
    "100,000 constraints": lambda: sygus_strings(100_000),
    "500,000 rows": lambda: table(500_000),
}
# Each (contains ...) multiplies the rules.
CONSTRAINED = """(include list)
(constraints (contains sort) (contains reverse) (contains map) (contains filter))"""


@dataclass(frozen=True)
class Case:
    task: str
    options: str = ""
    ranks: int = 1
    mebibytes: int = 64

    def __str__(self) -> str:
        options = f" `{self.options}`" if self.options else ""
        return f"{self.task}{options} | {self.mebibytes} MiB | {self.ranks}"


SEARCHES = (
    "bucket",
    "heap",
    "sqrt",
    "stepwise",
    "astar",
    "threshold",
    "sort-and-add",
    "dfs",
    "bfs",
)
CASES = [
    *(Case(task) for task in TASKS),
    *(Case("deepcoder", f"--search {search}") for search in SEARCHES),
    *(Case(task, "--search heap") for task in ("50,000 items", "100,000 characters")),
    *(Case(task, mebibytes=mebibytes) for task in LARGE_TASKS for mebibytes in (64, 1024)),
    *(
        Case("1,000,000 numbers", options, mebibytes=1024)
        for options in ("--search heap", "--model deepcoder")
    ),
    Case("100,000 characters", "--model strings --trust 1"),
    Case("10,000 proposals", "--trust 1", mebibytes=1024),
    *(Case("list", "--dsl constrained.dsl", mebibytes=mebibytes) for mebibytes in (64, 1024)),
    Case("list", "--search heap --depth 9 --sketch '(map ? (filter ? ?))'", mebibytes=1024),
    Case("list", "--sketch '(map ? (filter ? ?))'"),
    Case("list", "--search heap --max-size 14"),
    Case("list", "--search heap --max-size 18", mebibytes=256),
    *(Case("list", f"--search heap --max-size {size}", mebibytes=1024) for size in (22, 40)),
    Case("list", "--search heap --max-size 18 --share 1/64", mebibytes=1024),
    Case("deepcoder", "--search heap --share 1/65536", mebibytes=1024),
    Case("list", "--search sqrt --depth 6 --weights random"),
    Case("deepcoder", "--search heap --share 1/1024"),
    *(Case(task, mebibytes=8192) for task in ("deepcoder", "list", "strings", "bit-vectors")),
    Case("deepcoder", "--search heap", mebibytes=8192),
    *(Case(task, ranks=2) for task in ("deepcoder", "strings", "10,000 examples")),
    *(Case("deepcoder", f"--search {search}", ranks=2) for search in ("heap", "sqrt")),
]


def timed(command: list[str], folder: str) -> tuple[str, float]:
    start = time.perf_counter()
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if not run.stdout:
        raise SystemExit(f"{shlex.join(command)} ended with {run.returncode}:\n{run.stderr}")
    return run.stdout, seconds


def cell(figure: str, within: bool) -> str:
    return figure if within else f"**{figure}**"


def lateness(seconds: float) -> str:
    return cell(f"{1000 * seconds:+.0f} ms", seconds <= LATE_SECONDS)


def row(case: Case, records: list[dict[str, Any]], wall: float, timeout: float) -> str:
    """The last record is the one that meets the limits."""
    part = max(record.get("peak_memory", 0) for record in records) / (case.mebibytes * MEBIBYTE)
    late = lateness(records[-1].get("seconds", 0) - timeout)
    process_late = lateness(wall - timeout) if len(records) == 1 else ""
    cells = [str(case), records[-1]["status"], late, process_late]
    return f"| {' | '.join(cells)} | {cell(f'{part:.0%}', part <= 1 + EXCESS)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", default="build/sunder")
    parser.add_argument("--timeout", type=float, default=1.0)
    parser.add_argument("--only", default="", help="a regular expression for the start of a row")
    arguments = parser.parse_args()
    program = Path(shutil.which(arguments.sunder) or arguments.sunder).resolve()
    print("| Task | `--memory` | Ranks | Status | Record late | Process late | Peak memory |")
    print("|---|--:|--:|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "constrained.dsl").write_text(CONSTRAINED, encoding="utf-8")
        for case in (case for case in CASES if re.search(arguments.only, str(case))):
            path = Path(folder, case.task + (".csv" if case.task.endswith("rows") else ""))
            if not path.exists():
                path.write_text((TASKS | LARGE_TASKS)[case.task](), encoding="utf-8")
            launcher = ["mpirun", "-np", str(case.ranks)] if case.ranks > 1 else []
            sunder = [*launcher, str(program)]
            # What MPI takes to start and end is not Sunder's to limit.
            launch = timed([*sunder, "--version"], folder)[1] if launcher else 0
            limits = ["--timeout", str(arguments.timeout), "--memory", f"{case.mebibytes}M"]
            options = [*limits, *shlex.split(case.options), "--json"]
            output, wall = timed([*sunder, "solve", str(path), *options], folder)
            records = [json.loads(line) for line in output.splitlines()]
            print(row(case, records, wall - launch, arguments.timeout), flush=True)


if __name__ == "__main__":
    main()
