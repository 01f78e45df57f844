#!/usr/bin/env python3
"""Measures how time and memory grow with the DSL and with the suite, through every interface."""

from __future__ import annotations

import argparse
import ctypes
import json
import os
import random
import resource
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmark_service import easy_tasks

# What follows `(define (NAME`, where A and B stand for numbers that differ in each definition.
DEFINITIONS = {
    "plain": [
        "x) (+ (* x A) B))",
        "x y) (- (* x A) (max y B)))",
        "v) (map (+ A) (take B v)))",
        "v) (+ B (sum (map (* A) v))))",
        "n v) (cons (+ n A) (rotate B v)))",
    ],
    "polymorphic": [
        "v) (rotate A (drop B v)))",
        "v w) (++ (rotate A v) (take B w)))",
        "x v) (rotate A (cons x (take B v))))",
        "v) (index B (rotate A v)))",
        "v) (+ A (* B (length v))))",
    ],
    "higher-order": [
        "f v) (map f (rotate A (drop B v))))",
        "p v) (rotate A (filter p (drop B v))))",
        "x) (is-mod (+ B 2) (+ x A)))",
        "x y) (- (* x A) (max y B)))",
        "f v w) (zip-with f (rotate A v) (drop B w)))",
    ],
}
BUILT_IN = ["sort", "reverse", "+"]
SUITE_DSL = "deepcoder"  # the quickest to search, so that all else shows
TASKS_FOR_A_DSL = 100
MOST_FOR_REDUNDANCIES = 200  # its output grows with the square of the DSL


class Cost(NamedTuple):
    seconds: float  # of processor time, over all processes
    kilobytes: int  # of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.kilobytes / 1024:.0f} MB"


Rows = Iterator[tuple[str, Cost]]


def dsl_text(kind: str, size: int) -> str:
    lines = [f"(primitives {' '.join(BUILT_IN)}) (constants 0 1 2)"]
    if kind == "higher-order":
        lines.append("(lambdas 1) (type-size 1)")
    for number in range(size - len(BUILT_IN)):
        serial, shape = divmod(number, len(DEFINITIONS[kind]))
        rest = DEFINITIONS[kind][shape].replace("A", str(2 + serial // 4))
        lines.append(f"(define (f{number} {rest.replace('B', str(serial % 4))}")
    return "\n".join(lines)


def hopeless_task() -> str:
    dice = random.Random(0)
    lists = [[dice.randint(-999, 999) for _ in range(8)] for _ in range(10)]
    examples = [{"inputs": [a], "output": b} for a, b in zip(lists[:5], lists[5:])]
    return json.dumps({"examples": examples})


def solve_by_library(library: Path, tasks: Path, dsl: Path | str) -> Cost:
    sunder = ctypes.CDLL(str(library))
    sunder.sunder_solver_new.restype = sunder.sunder_solver_solve.restype = ctypes.c_void_p
    error = ctypes.create_string_buffer(4096)
    start = time.process_time()
    solver = ctypes.c_void_p(sunder.sunder_solver_new())
    if not sunder.sunder_solver_load_dsl(solver, os.fsencode(dsl), error) & 1:
        raise SystemExit(f"the library did not load {dsl}")
    with tasks.open("rb") as lines:
        for line in lines:
            sunder.sunder_solver_set_task(solver, line, error)
            outcome = ctypes.c_void_p(sunder.sunder_solver_solve(solver, None, None, error))
            if not outcome or not sunder.sunder_outcome_count(outcome):
                raise SystemExit(f"the library did not solve {line.decode()}")
            sunder.sunder_outcome_free(outcome)
    return Cost(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def write_tasks(path: Path, count: int, kinds: int) -> None:
    with path.open("wb") as file:
        file.writelines(easy_tasks(count, kinds))


class Bench:
    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.build: Path = arguments.build
        self.launcher = shlex.split(arguments.launcher)
        self.folder = folder

    def start(self, *words: object, ranks: bool = False) -> subprocess.Popen[bytes]:
        command = [*(self.launcher if ranks else []), self.build / "sunder", *words]
        nothing = subprocess.DEVNULL
        return subprocess.Popen(
            list(map(str, command)), stdin=nothing, stdout=nothing, stderr=nothing
        )

    @staticmethod
    def finish(process: subprocess.Popen[bytes]) -> Cost:
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"failed: {process.args!r}")
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)

    def run(self, *words: object, ranks: bool = False) -> Cost:
        return self.finish(self.start(*words, ranks=ranks))

    def serve(self, tasks: Path, options: list[object]) -> Cost:
        socket = self.folder / "socket"
        service = self.start("serve", "--socket", socket, *options, ranks=True)
        try:
            while not socket.exists():
                if service.poll() is not None:
                    raise SystemExit("the service did not start")
                time.sleep(0.02)
            time.sleep(0.02)
            client = self.run("submit", "--socket", socket, tasks, "--json", "--require-solved")
            self.run("submit", "--socket", socket, "--shutdown")
            ranks = self.finish(service)
            return Cost(client.seconds + ranks.seconds, max(client.kilobytes, ranks.kilobytes))
        finally:
            service.terminate()

    def interfaces(self, tasks: Path, dsl: Path | str) -> Rows:
        options: list[object] = ["--dsl", dsl]
        solve = ["solve", tasks, "--json", "--require-solved", *options]
        yield "`solve`", self.run(*solve)
        yield "`solve`, 2 ranks", self.run(*solve, ranks=True)
        yield "`serve`, 2 ranks, and `submit`", self.serve(tasks, options)
        library = self.build / "src" / "api" / "libsunder.so"
        with ProcessPoolExecutor(1) as host:
            yield "The library", host.submit(solve_by_library, library, tasks, dsl).result()

    def dsl_rows(self, kind: str, size: int) -> Rows:
        dsl, tasks, hopeless = (self.folder / name for name in ("a.dsl", "a.jsonl", "b.json"))
        dsl.write_text(dsl_text(kind, size))
        hopeless.write_text(hopeless_task())
        write_tasks(tasks, TASKS_FOR_A_DSL, kinds=2)
        yield from self.interfaces(tasks, dsl)
        model = self.folder / f"{kind}-{size}.safetensors"
        commands: dict[str, list[object]] = {
            "`solve`, 10^6 candidates": ["solve", hopeless, "--max-programs", 10**6],
            "`grammar`, depth 6": ["grammar", "--depth", 6],
            "`enumerate`, 10^5 programs": ["enumerate", "--max-programs", 10**5],
            "`split`, 64 shares": ["split", "--shares", 64],
            "`generate`, 100 tasks": ["generate", "--count", 100],
            "`train`, 100 tasks": ["train", "--tasks", 100, "--epochs", 1, "--output", model],
        }
        if size <= MOST_FOR_REDUNDANCIES:
            commands["`redundancies`"] = ["redundancies"]
        for label, words in commands.items():
            yield label, self.run(*words, "--dsl", dsl)

    def suite_rows(self, size: int) -> Rows:
        tasks, records = self.folder / "a.jsonl", self.folder / f"records-{size}.jsonl"
        write_tasks(tasks, size, kinds=5)
        yield from self.interfaces(tasks, SUITE_DSL)
        solve = ["solve", tasks, "--dsl", SUITE_DSL, "--output", records]
        yield "`solve --output`", self.run(*solve)
        yield "`--resume`, all done", self.run(*solve, "--resume")
        yield "`merge`", self.run("merge", records, "--json")


def print_table(title: str, unit: str, sizes: list[int], rows: Callable[[int], Rows]) -> None:
    columns = [dict(rows(size)) for size in sizes]
    print(f"| {title} |", *(f"{size:,} {unit} |" for size in sizes))
    print("|---" * (1 + len(sizes)) + "|")
    for label in columns[0]:
        print(f"| {label} |", *(f"{column.get(label, 'not run')} |" for column in columns))
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--launcher", default="mpirun -np 2")
    parser.add_argument("--kinds", nargs="*", choices=DEFINITIONS, default=list(DEFINITIONS))
    parser.add_argument("--primitives", nargs="+", type=int, default=[10, 50, 500])
    parser.add_argument("--tasks", nargs="*", type=int, default=[10, 1000, 10_000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments, Path(folder))
        for kind in arguments.kinds:
            rows = partial(bench.dsl_rows, kind)
            print_table(f"A {kind} DSL", "primitives", arguments.primitives, rows)
        if arguments.tasks:
            print_table("A suite", "tasks", arguments.tasks, bench.suite_rows)


if __name__ == "__main__":
    main()
