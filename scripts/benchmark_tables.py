#!/usr/bin/env python3
"""Times the filling in of a large table, with few, half and nearly all of its rows given."""

from __future__ import annotations

import argparse
import random
import resource
import shlex
import string
import subprocess
import tempfile
import time
from pathlib import Path


def rows_of(count: int) -> list[tuple[str, str]]:
    """The start of each line, and the cell that ends it."""
    generator = random.Random(0)
    rows = []
    for number in range(count):
        first, last = (
            "".join(generator.choices(string.ascii_lowercase, k=generator.randint(2, 10)))
            for _ in range(2)
        )
        rows.append((f"{number:06},{first.title()}.{last.title()}@example.org,", f"{first} {last}"))
    return rows


def table_of(rows: list[tuple[str, str]], given: int) -> str:
    lines = (start + (name if i < given else "") for i, (start, name) in enumerate(rows))
    return "badge,email,name\n" + "\n".join(lines) + "\n"


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], rows: list[tuple[str, str]], given: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "names.csv")
        path.write_text(table_of(rows, given), encoding="utf-8")
        start, cpu_before = time.perf_counter(), cpu_of_children()
        run = subprocess.run([*command, "solve", str(path)], capture_output=True, check=True)
        seconds, cpu = time.perf_counter() - start, cpu_of_children() - cpu_before
    if run.stdout.decode() != table_of(rows, len(rows)):
        raise SystemExit(f"the table was not filled in rightly:\n{run.stderr.decode()}")
    print(f"{given:>7} of {len(rows)} rows given: {seconds:.2f} s, {cpu:.2f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", default="build/sunder", help="with its launcher, if any")
    parser.add_argument("--rows", type=int, default=100_000)
    arguments = parser.parse_args()
    rows = rows_of(arguments.rows)
    for given in (3, len(rows) // 2, len(rows) - 10):
        measure(shlex.split(arguments.sunder), rows, given)


if __name__ == "__main__":
    main()
