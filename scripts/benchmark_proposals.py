#!/usr/bin/env python3
"""Measures the guides that proposals give, on a folder of X.sl and X.proposals.json files.

Prints Markdown tables, and plots tasks solved against candidates and against time.
"""

from __future__ import annotations

import argparse
import json
import shlex
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
PROPOSALS = ["--proposals-beside"]
WHOLE, UNIFORM, FREQUENCIES, NARCISSUS = "Proposals alone", "Uniform", "Frequencies", "Narcissus"
GUIDES = {
    UNIFORM: [],
    FREQUENCIES: [*PROPOSALS, "--guide", "frequencies"],
    NARCISSUS: PROPOSALS,
    **{
        f"Narcissus without {signal}": [*PROPOSALS, "--without", signal]
        for signal in ("prefix", "fragments", "exploration", "repair")
    },
}


@dataclass
class Run:
    """One way of searching, on all the tasks."""

    label: str
    records: list[Record]

    def solved(self) -> list[Record]:
        return [record for record in self.records if record["status"] == "solved"]

    def mean(self, tasks: list[str], cap: int) -> float:
        """Of the candidates to a solution."""
        counts = {record["task"]: max(record["programs"], 1) for record in self.solved()}
        return statistics.geometric_mean(counts.get(task, cap) for task in tasks)


def measure(arguments: argparse.Namespace, label: str, options: list[str]) -> Run:
    """Records that are kept from a run with the same options are used again."""
    kept = arguments.keep / ("_".join(word.strip("-") for word in options) + ".jsonl")
    if not kept.exists():
        tasks = sorted(arguments.folder.glob("*.sl"))
        command = [arguments.sunder, "solve", *tasks, "--json", *options]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if not done.stdout:
            raise SystemExit(done.stderr)
        kept.write_text(done.stdout, encoding="utf-8")
    records = [json.loads(line) for line in kept.read_bytes().splitlines()]
    for record in records:
        if record["status"] == "error":
            raise SystemExit(f"{kept}: {record['message']}")
    if arguments.checker:
        check = [*shlex.split(arguments.checker), kept, arguments.folder]
        subprocess.run(check, stdout=subprocess.DEVNULL, check=True)
    return Run(label, records)


def measure_guides(arguments: argparse.Namespace, limits: list[str]) -> list[Run]:
    def run(label: str) -> Run:
        more = [] if label == UNIFORM else shlex.split(arguments.options)
        return measure(arguments, label, [*limits, *GUIDES[label], *more])

    with ThreadPoolExecutor(arguments.jobs) as pool:
        return list(pool.map(run, GUIDES))


def print_table(heads: list[str], rows: list[list[str]]) -> None:
    for row in [heads, ["---"] * len(heads), *rows]:
        print(f"| {' | '.join(row)} |")
    print()


def report_candidates(runs: list[Run], sets: list[list[str]], cap: int) -> None:
    """`sets` are all the tasks that count, then each half of them."""

    def gains(run: Run, baseline: Run) -> str:
        ratios = [baseline.mean(tasks, cap) / run.mean(tasks, cap) for tasks in sets if tasks]
        return " / ".join(f"{ratio:.3g}" for ratio in ratios)

    rows = [
        [
            run.label,
            str(sum(record["task"] in sets[0] for record in run.solved())),
            f"{run.mean(sets[0], cap):,.0f}",
            *(gains(run, baseline) for baseline in runs[:2]),
        ]
        for run in runs
    ]
    heads = ["Without deduction", f"Solved of {len(sets[0])}", "Candidates"]
    print_table([*heads, "Against uniform", "Against frequencies"], rows)


def report_time(runs: list[Run], timeout: float) -> None:
    rows = []
    for run in runs:
        seconds = [record["seconds"] for record in run.solved()]
        mean = f"{1000 * statistics.geometric_mean(seconds):,.1f} ms" if seconds else ""
        rows.append([run.label, str(len(seconds)), mean])
    print_table(["With deduction", f"Solved in {timeout:g} s", "Mean time of those"], rows)


def plot(path: Path, panels: dict[str, list[Run]], outright: int) -> None:
    # Only the plot needs matplotlib.
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
    from sunder_experiment.plots import GREY, PALETTE, STYLE

    matplotlib.rcParams.update(STYLE)
    figure = Figure(figsize=(10, 7.5))
    grid = figure.subplots(len(panels), 2, sharey=True)
    for row, (title, runs) in zip(grid, panels.items()):
        for axes, key, name in zip(row, ("programs", "seconds"), ("Candidates", "Seconds")):
            end = max(record[key] for run in runs for record in run.records)
            for run, colour in zip(runs, PALETTE):
                xs = sorted(record[key] or 1 for record in run.solved())
                ys = [0, *range(1, len(xs) + 1), len(xs)]
                style = "-" if run.label in (UNIFORM, FREQUENCIES, NARCISSUS) else "--"
                xs = [min(xs, default=end), *xs, end]
                axes.step(xs, ys, style, where="post", color=colour, label=run.label)
            axes.axhline(outright, color=GREY, linestyle=":", label=WHOLE)
            axes.set(xscale="log", xlabel=name, title=title)
            axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        row[0].set_ylabel(f"Tasks solved, of {len(runs[0].records)}")
    grid[0][0].legend(loc="upper left", fontsize="small")
    figure.savefig(path)


def benchmark(arguments: argparse.Namespace) -> None:
    whole = measure(arguments, WHOLE, [*PROPOSALS, "--guide", "none", "--max-programs", "10000"])
    outright = {r["task"] for r in whole.solved() if r.get("found_by") == "proposal"}
    tasks = [record["task"] for record in whole.records]
    print(f"A proposal solves {len(outright)} of {len(tasks)} tasks outright.\n")

    plain = measure_guides(arguments, ["--no-deduce", "--max-programs", str(arguments.cap)])
    sets = [[t for t in part if t not in outright] for part in (tasks, tasks[::2], tasks[1::2])]
    if sets[0]:
        print("Ratios are for all the other tasks / the odd-numbered / the even-numbered.\n")
        report_candidates(plain, sets, arguments.cap)

    deducing = measure_guides(arguments, ["--timeout", f"{arguments.timeout:g}"])
    report_time(deducing, arguments.timeout)
    if arguments.plot:
        plot(arguments.plot, {"Deduction off": plain, "Deduction on": deducing}, len(outright))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--sunder", type=Path, default=ROOT / "build" / "sunder", help="the program")
    add("--cap", type=int, default=10**9, help="candidates for each task, without deduction")
    add("--options", default="", help="more options for the guides, such as '--trust 1'")
    add("--jobs", type=int, default=2, help="runs at a time")
    add("--timeout", type=float, default=5, help="seconds for each task, with deduction")
    add("--checker", help="a command, given RECORDS FOLDER, that fails on a wrong answer")
    add("--keep", type=Path, help="a folder for the records; runs found there are not repeated")
    add("--plot", type=Path, help="the picture to write; needs matplotlib")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        arguments.keep = arguments.keep or Path(scratch)
        arguments.keep.mkdir(parents=True, exist_ok=True)
        benchmark(arguments)


if __name__ == "__main__":
    main()
