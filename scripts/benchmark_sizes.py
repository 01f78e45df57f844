#!/usr/bin/env python3
"""Times the same tasks on ever more examples and ever larger values. Prints a Markdown table."""

from __future__ import annotations

import argparse
import csv
import json
import random
import re
import string
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Size:
    examples: int = 10
    items: int = 10
    magnitude: int = 100
    characters: int = 30
    alphabet: str = string.ascii_lowercase


def draw_list(generator: random.Random, size: Size) -> list[int]:
    length = generator.randint(size.items - size.items // 5, size.items)
    return [generator.randint(-size.magnitude, size.magnitude) for _ in range(length)]


def draw_text(generator: random.Random, size: Size) -> str:
    """Three or more words."""
    text = generator.choices(size.alphabet, k=size.characters)
    for place in range(2, size.characters - 2, min(size.characters // 3 + 1, 8)):
        text[place + generator.randrange(2)] = " "
    return "".join(text)


@dataclass(frozen=True)
class Task:
    dsl: str  # or "sygus", or "table"
    draw: Callable[[random.Random, Size], Any]
    function: Callable[[Any], Any]


def drawdown(items: list[int]) -> int:
    return max(peak - item for peak, item in zip(accumulate(items, max), items))


def blend(items: list[int]) -> list[int]:
    odds = [item for item in reversed(items) if item % 2]
    return [a - b for a, b in zip(sorted(3 * item for item in items), accumulate(odds))]


def swap_ends(text: str) -> str:
    return f"{text.split()[-1].upper()}, {text.split()[0]}"


TASKS = {
    "scale": Task("list", draw_list, lambda v: sorted(3 * x + 1 for x in v)),
    "unique": Task("list", draw_list, lambda v: sorted({abs(x) for x in v}, reverse=True)),
    "above": Task("list", draw_list, lambda v: [2 * x for x in v if x > v[0]]),
    "drawdown": Task("deepcoder", draw_list, drawdown),
    "chain": Task(
        "deepcoder", draw_list, lambda v: list(accumulate(sorted(3 * x for x in v if x > 0)[::-1]))
    ),
    "blend": Task("deepcoder", draw_list, blend),
    "reverse": Task("dreamcoder", draw_list, lambda v: v[::-1]),
    "double": Task("dreamcoder", draw_list, lambda v: [2 * x for x in v if x > 3]),
    "ends": Task("strings", draw_text, swap_ends),
    "slug": Task("strings", draw_text, lambda s: s.upper().replace(" ", "-") + ".txt"),
    "tail": Task("sygus", draw_text, lambda s: s[s.index(" ") + 1 :] + "," + s[0]),
    "cells": Task("table", draw_text, swap_ends),
}

SYGUS_HEAD = """(set-logic SLIA)
(synth-fun f ((s String)) String ((S String) (I Int))
  ((S String (s " " "," (str.++ S S) (str.replace S S S) (str.at S I) (str.substr S I I)))
   (I Int (0 1 (+ I I) (- I I) (str.len S) (str.indexof S S I)))))
"""


def quote(text: str) -> str:
    return '"' + "".join(c if c.isascii() else f"\\u{{{ord(c):x}}}" for c in text) + '"'


def write(task: Task, size: Size, folder: Path) -> Path:
    generator = random.Random(0)
    inputs = [task.draw(generator, size) for _ in range(size.examples)]
    pairs = [(value, task.function(value)) for value in inputs]
    path = folder / {"sygus": "task.sl", "table": "task.csv"}.get(task.dsl, "task.json")
    with path.open("w", encoding="utf-8", newline="") as file:
        if task.dsl == "sygus":
            facts = (f"(constraint (= (f {quote(i)}) {quote(o)}))\n" for i, o in pairs)
            file.writelines([SYGUS_HEAD, *facts, "(check-synth)\n"])
        elif task.dsl == "table":
            csv.writer(file).writerows([("in", "out"), *pairs, (task.draw(generator, size), "")])
        else:
            examples = [{"inputs": [i], "output": o} for i, o in pairs]
            json.dump({"dsl": task.dsl, "examples": examples}, file, ensure_ascii=False)
    return path


def sizes(field: str, *values: int, alphabet: str = string.ascii_lowercase) -> list[Size]:
    changes: list[dict[str, Any]] = [{field: value} for value in values]
    return [Size(alphabet=alphabet, **change) for change in changes]


SERIES = {
    "examples": sizes("examples", 1, 10, 100, 1000),
    "items": sizes("items", 5, 50, 500, 5000),
    "magnitude": sizes("magnitude", 10**3, 10**6, 10**9, 10**12),
    "characters": sizes("characters", 10, 100, 1000, 10_000),
    "Greek characters": sizes("characters", 10, 100, 1000, 10_000, alphabet="βδζθλξπφ"),
}
LISTS = ("examples", "items", "magnitude")
TEXTS = ("examples", "characters", "Greek characters")
WORD = "[-a-z0-9]+"
KERNELS = ("portable", "avx2", "avx512")
PROPOSALS = ["(SCAN1L[+] (SORT (MAP[*3] (FILTER[>0] var0))))"]


@dataclass(frozen=True)
class Row:
    task: str
    series: tuple[str, ...]  # what grows
    options: tuple[str, ...] = ()
    interface: str = "solve"  # or "mpirun", or "serve"


ROWS = [
    *(Row(name, LISTS if task.draw is draw_list else TEXTS) for name, task in TASKS.items()),
    *(Row("drawdown", ("items",), ("--kernels", build)) for build in KERNELS),
    Row("drawdown", LISTS, ("--search", "heap")),
    Row("chain", LISTS, ("--search", "stepwise")),
    Row("chain", LISTS, ("--sketch", "(SCAN1L[+] (REVERSE ?))")),
    Row("chain", LISTS, ("--proposals", "proposals.json")),
    *(
        Row(name, series, interface=interface)
        for interface in ("mpirun", "serve")
        for name, series in (("chain", ("examples", "items")), ("ends", ("Greek characters",)))
    ),
]


def measure(sunder: Path, row: Row, timeout: str, path: Path) -> str:
    launcher = ["mpirun", "-np", "2"] if row.interface == "mpirun" else []
    serves = row.interface == "serve"
    command = ["serve"] if serves else ["solve", "--json", path.name]
    run = subprocess.run(
        [*launcher, str(sunder), *command, "--timeout", timeout, *row.options],
        input=path.read_bytes() + b"\n" if serves else b"",
        cwd=path.parent,
        capture_output=True,
        check=False,
    )
    if not run.stdout:
        return "refused"
    record = json.loads(run.stdout)
    if record["status"] != "solved":
        return str(record["status"])
    return f"{record['cpu_seconds'] * 1000:.0f} ms, {record['peak_memory'] / 2**20:.0f} MB"


def describe(row: Row) -> str:
    """Leaves out a value that is a program or a file."""
    words = [] if row.interface == "solve" else [row.interface]
    words += (word for word in row.options if re.fullmatch(WORD, word))
    return f"{row.task} ({TASKS[row.task].dsl})" + (f", `{' '.join(words)}`" if words else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", type=Path, default="build/sunder")
    parser.add_argument("--timeout", default="2")
    parser.add_argument("--only", default="", help="a pattern that the row's label must hold")
    arguments = parser.parse_args()
    sunder = arguments.sunder.resolve()
    print("| Task | What grows | Smallest | 2nd | 3rd | Largest |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "proposals.json").write_text(json.dumps(PROPOSALS), encoding="utf-8")
        for row in ROWS:
            for growing in row.series:
                label = f"{describe(row)} | {growing}"
                if not re.search(arguments.only, label):
                    continue
                paths = (write(TASKS[row.task], size, Path(folder)) for size in SERIES[growing])
                cells = (measure(sunder, row, arguments.timeout, path) for path in paths)
                print(f"| {label} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
