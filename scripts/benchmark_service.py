#!/usr/bin/env python3
"""Measures a warm service: the round trip of an easy task, throughput and memory, and idle load."""

from __future__ import annotations

import argparse
import json
import os
import random
import shlex
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

FUNCTIONS: list[Callable[[list[int]], list[int]]] = [
    sorted,
    lambda items: items[::-1],
    lambda items: [item for item in items if item % 2 == 0],
    lambda items: [item * 2 for item in items],
    lambda items: sorted(item for item in items if item > 0),
]


def easy_tasks(count: int, kinds: int = len(FUNCTIONS)) -> Iterator[bytes]:
    """Distinct tasks of five examples, which take one or two primitives."""
    generator = random.Random(0)
    for number in range(count):
        function = FUNCTIONS[number % kinds]
        inputs = [[generator.randint(-50, 50) for _ in range(8)] for _ in range(5)]
        examples = [{"inputs": [items], "output": function(items)} for items in inputs]
        yield json.dumps({"name": f"easy-{number}", "examples": examples}).encode() + b"\n"


def ranks_under(process: int) -> list[int]:
    """The processes at the leaves of the launcher's tree."""
    lists = Path(f"/proc/{process}/task").glob("*/children")
    children = [int(word) for path in lists for word in path.read_text().split()]
    return [rank for child in children for rank in ranks_under(child)] or [process]


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_megabytes(process: int) -> float:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure_round_trips(path: Path, tasks: list[bytes], pause: float) -> None:
    milliseconds = []
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as replies:
        connection.connect(str(path))
        for task in tasks:
            time.sleep(pause)
            start = time.perf_counter()
            connection.sendall(task)
            reply = replies.readline()
            milliseconds.append(1000 * (time.perf_counter() - start))
            if json.loads(reply)["status"] != "solved":
                raise SystemExit(f"an easy task was not solved: {reply.decode()}")
    median, slow = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    print(f"round trip, {1000 * pause:.0f} ms apart: median {median:.3f} ms, 95% {slow:.3f} ms")


def measure_throughput(submit: list[str], count: int, ranks: list[int]) -> None:
    start, cpu_before = time.perf_counter(), sum(map(cpu_seconds, ranks))
    subprocess.run([*submit, "--json", "--require-solved"], stdout=subprocess.DEVNULL, check=True)
    rate = count / (time.perf_counter() - start)
    cpu = 1000 * (sum(map(cpu_seconds, ranks)) - cpu_before) / count
    memory = ", ".join(f"{resident_megabytes(rank):.1f}" for rank in ranks)
    print(f"{count} tasks: {rate:.0f} a second, {cpu:.3f} ms of CPU each; ranks hold {memory} MB")


def measure_idle(ranks: list[int], seconds: float) -> None:
    before = [cpu_seconds(rank) for rank in ranks]
    time.sleep(seconds)
    loads = [(cpu_seconds(rank) - start) / seconds for rank, start in zip(ranks, before)]
    print("idle, of a core per rank:", ", ".join(f"{load:.1%}" for load in loads))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sunder", default="build/sunder", help="the program to measure")
    parser.add_argument("--launcher", default="mpirun -np 2", help="empty for none")
    parser.add_argument("--tasks", type=int, default=10_000, help="in each batch")
    parser.add_argument("--batches", type=int, default=3)
    parser.add_argument("--idle", type=float, default=5, help="seconds")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    tasks = list(easy_tasks(arguments.tasks))
    with tempfile.TemporaryDirectory() as folder:
        path, batch = Path(folder, "socket"), Path(folder, "tasks.jsonl")
        batch.write_bytes(b"".join(tasks))
        serve = [arguments.sunder, "serve", "--socket", str(path), "--quiet"]
        submit = [arguments.sunder, "submit", "--socket", str(path)]
        launcher = shlex.split(arguments.launcher)
        with subprocess.Popen([*launcher, *serve], stdin=subprocess.DEVNULL) as service:
            try:
                while not path.exists():
                    if service.poll() is not None:
                        raise SystemExit("the service did not start")
                    time.sleep(0.05)
                time.sleep(0.05)
                ranks = ranks_under(service.pid)
                measure_round_trips(path, tasks[:1000], pause=0)
                measure_round_trips(path, tasks[:100], pause=0.02)
                for _ in range(arguments.batches):
                    measure_throughput([*submit, str(batch)], len(tasks), ranks)
                measure_idle(ranks, arguments.idle)
                subprocess.run([*submit, "--shutdown"], check=True)
                service.wait()
            finally:
                service.terminate()


if __name__ == "__main__":
    main()
