#!/usr/bin/env python3
"""Measures Sunder. Run it on a quiet machine; each subcommand prints Markdown table rows."""

from __future__ import annotations

import argparse
import itertools
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import list_reference

Record = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
EASY_TASK = ROOT / "configs" / "examples" / "evens.json"
# The grammar on which Fijalkow et al. compare their searches.
PUBLISHED_GRAMMAR = [
    *("--dsl", "deepcoder", "--type", "list(int) -> list(int)"),
    *("--depth", "6", "--weights", "random", "--no-prune"),
]
UNGUIDED = ["--model", "none"]


class Bench:
    """The program under test, and the command line's wishes."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments

    def command(self, *words: object, ranks: int = 1) -> list[str]:
        launcher = [*shlex.split(self.arguments.launcher), "-np", str(ranks)] if ranks > 1 else []
        extra = shlex.split(self.arguments.options)
        return [*launcher, str(self.arguments.sunder), *map(str, words), "--json", *extra]

    def records(self, *words: object, ranks: int = 1, tasks: str = "") -> list[Record]:
        done = subprocess.run(
            self.command(*words, ranks=ranks),
            input=tasks,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        )
        records = [json.loads(line) for line in done.stdout.splitlines()]
        for record in records:
            if record.get("status") in ("error", "interrupted"):
                sys.exit(f"cannot measure this run: {json.dumps(record)}")
        return records

    def tasks(self, name: str) -> list[str]:
        """The lines of a task set, or those that --only or --tasks chooses."""
        text = (self.arguments.data / f"{name}.jsonl").read_text(encoding="utf-8")
        lines = [line + "\n" for line in text.split("\n") if line.strip()]
        if self.arguments.only:
            return [line for line in lines if json.loads(line)["name"] in self.arguments.only]
        return lines[: self.arguments.tasks]

    def solve(self, name: str, tasks: list[str], *options: object, ranks: int = 1) -> list[Record]:
        words = ["solve", "-", "--dsl", dsl_of(name), "--one-at-a-time", "--quiet", *options]
        return self.records(*words, ranks=ranks, tasks="".join(tasks))

    def unsolved(self, name: str, *options: object) -> list[tuple[str, Record]]:
        """The first --sample tasks that one rank does not solve within the limit in `options`."""
        runs = ((task, self.solve(name, [task], *options)[0]) for task in self.tasks(name))
        hard = (run for run in runs if run[1]["status"] in ("timeout", "limit"))
        found = list(itertools.islice(hard, self.arguments.sample))
        if not found:
            sys.exit(f"no task of {name} runs up to that limit")
        return found

    def check(self, name: str, tasks: list[str], records: list[Record]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            results, given = Path(folder, "results.jsonl"), Path(folder, "tasks.jsonl")
            results.write_text(as_lines(records), encoding="utf-8")
            given.write_text("".join(tasks), encoding="utf-8")
            words = [*shlex.split(self.arguments.checker), str(results), str(given), dsl_of(name)]
            subprocess.run(words, stdout=sys.stderr, check=True)

    def keep(self, name: str, records: list[Record]) -> None:
        if folder := self.arguments.keep:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}.records.jsonl").write_text(as_lines(records), encoding="utf-8")

    def report_rate(self, measure: str, key: str, records: list[Record]) -> None:
        """Beside each peer's rate under `key` in the --peers file."""
        rates = [record["programs"] / record["seconds"] for record in records]
        report(f"{measure}, million programs a second", spread([rate / 1e6 for rate in rates]))
        peers = json.loads(self.arguments.peers.read_bytes()) if self.arguments.peers else {}
        for peer, theirs in peers.get(key, {}).items():
            ratio = statistics.median(rates) / theirs
            report(f"{measure}, against {peer} ({theirs:,.0f} a second)", f"{ratio:,.0f} times")


def dsl_of(name: str) -> str:
    return "dreamcoder" if name.startswith("dreamcoder") else "deepcoder"


def as_lines(records: list[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def spread(values: list[float]) -> str:
    middle, low, high = statistics.median(values), min(values), max(values)
    return f"{middle:.4g} (median of {len(values)}; {low:.4g} to {high:.4g})"


def report(measure: str, result: str) -> None:
    print(f"| {measure} | {result} |", flush=True)


def generate(bench: Bench, method: str) -> list[Record]:
    words = ["enumerate", *PUBLISHED_GRAMMAR, "--quiet", "--search", method]
    limit = bench.arguments.programs
    seeds = range(bench.arguments.seeds)
    records = [bench.records(*words, "--max-programs", limit, "--seed", seed)[0] for seed in seeds]
    bench.report_rate(f"`{method}`, first {limit:,}", method, records)
    return records


def heap(bench: Bench) -> None:
    """Speed and memory of heap search on random depth-6 grammars."""
    sizes = [record["peak_memory"] / record["programs"] for record in generate(bench, "heap")]
    report("`heap`, peak bytes a program", spread(sizes))


def sqrt(bench: Bench) -> None:
    """Speed of square-root sampling on random depth-6 grammars."""
    generate(bench, "sqrt")


def bucket(bench: Bench) -> None:
    """Candidates that one core checks over a whole unsolved task, without a model."""
    runs = bench.unsolved(bench.arguments.set, *UNGUIDED, "--timeout", bench.arguments.timeout)
    bench.report_rate("`bucket`, one core", "bucket", [record for _, record in runs])


def solve_set(bench: Bench, name: str) -> None:
    arguments, tasks = bench.arguments, bench.tasks(name)
    records = bench.solve(name, tasks, "--timeout", arguments.timeout, ranks=arguments.ranks)
    bench.keep(name, records)
    if arguments.checker:
        bench.check(name, tasks, records)
    solved = sum(record["status"] == "solved" for record in records)
    seconds = sum(record["seconds"] for record in records)
    report(
        f"`{name}`, {arguments.ranks} ranks, {arguments.timeout:g} s each",
        f"{solved} of {len(tasks)} ({solved / len(tasks):.1%}) in {seconds:.1f} s",
    )


def solve_sets(bench: Bench) -> None:
    """Tasks solved in time, with all ranks on each in turn."""
    for name in bench.arguments.sets:
        solve_set(bench, name)


def guidance(bench: Bench) -> None:
    """Candidates to a solution by the model alone, where uniform weights take over 10^5."""
    arguments = bench.arguments
    options = ["--search", arguments.search, "--max-programs", arguments.programs, "--no-deduce"]
    for name in arguments.sets:
        tasks = bench.tasks(name)
        plain = bench.solve(name, tasks, *options, *UNGUIDED)
        guided = bench.solve(name, tasks, *options, "--trust", 1)
        solved = [sum(each["status"] == "solved" for each in run) for run in (guided, plain)]
        report(f"`{name}`, solved by the model and uniformly", "{} and {}".format(*solved))
        hard = [pair for pair in zip(guided, plain) if pair[1]["programs"] > 10**5]
        few, many = (statistics.median(each["programs"] for each in run) for run in zip(*hard))
        report(
            f"`{name}`, median candidates on {len(hard)} tasks, the unsolved at the limit",
            f"{few:,.0f} and {many:,.0f}: {many / few:.1f} times fewer",
        )


def hold_out(task: Record, learn: int | None) -> Record:
    examples = task["examples"]
    return task | {"examples": examples[:learn], "tests": examples[learn:]} if learn else task


def lists(bench: Bench) -> None:
    """Tasks solved in the default DSL, and right on their tests, by a separate interpreter."""
    arguments = bench.arguments
    tasks = [hold_out(json.loads(line), arguments.learn) for line in bench.tasks(arguments.set)]
    words = ["solve", "-", "--one-at-a-time", "--quiet", "--timeout", arguments.timeout]
    records = bench.records(*words, ranks=arguments.ranks, tasks=as_lines(tasks))
    bench.keep(arguments.set, records)
    programs = {each["task"]: each["program"] for each in records if each["status"] == "solved"}
    solved = [(programs[task["name"]], task) for task in tasks if task["name"] in programs]
    for program, task in solved:
        if not list_reference.fits(program, task["examples"]):
            sys.exit(f"{program} does not fit {task['name']}")
    learning = f" from {arguments.learn} examples" if arguments.learn else ""
    measure = f"`{arguments.set}`{learning}, {arguments.ranks} ranks, {arguments.timeout:g} s each"
    seconds = sum(record["seconds"] for record in records)
    report(f"{measure}, solved", f"{len(solved)} of {len(tasks)} in {seconds:.1f} s")
    if all(task.get("tests") for task in tasks):
        right = sum(list_reference.fits(program, task["tests"]) for program, task in solved)
        report(f"{measure}, pass all tests", f"{right} of {len(tasks)} ({right / len(tasks):.1%})")


def balance(bench: Bench) -> None:
    """Mean over largest share by count, at each cost that `split` measures."""
    for shares, way in itertools.product(bench.arguments.shares, ("count", "probability")):
        words = ["split", *PUBLISHED_GRAMMAR, "--quiet", "--shares", shares, "--split", way]
        records = [bench.records(*words, "--seed", i)[0] for i in range(bench.arguments.seeds)]
        evenness = [level["balance"] for record in records for level in record["by_count"]]
        report(f"{shares} shares by {way}, mean over largest count", spread(evenness))
        report(f"{shares} shares by {way}, seconds", spread([each["seconds"] for each in records]))


def ranks_speed_up(bench: Bench) -> None:
    """Wall time of one rank over that of several, to a fixed cost."""
    name, ranks = bench.arguments.set, bench.arguments.ranks
    limit = [*UNGUIDED, "--max-cost", bench.arguments.max_cost]
    for task, alone in bench.unsolved(name, *limit):
        (together,) = bench.solve(name, [task], *limit, ranks=ranks)
        report(
            f"`{alone['task']}` to {bench.arguments.max_cost:g} bits, {ranks} ranks",
            speed_up(alone["seconds"], [together], "seconds"),
        )


def shares_speed_up(bench: Bench) -> None:
    """Processor time of one rank over that of the slowest share, each share run by itself."""
    arguments = bench.arguments
    options = ["--max-cost", arguments.max_cost, "--search", arguments.search]
    options += [*UNGUIDED, "--memory", arguments.memory]
    for task, alone in bench.unsolved(arguments.set, *options):
        for way, count in itertools.product(arguments.split, arguments.shares):
            divided = [*options, "--split", way, "--share"]
            shares = [
                bench.solve(arguments.set, [task], *divided, f"{index}/{count}")[0]
                for index in range(count)
            ]
            report(
                f"`{alone['task']}`, `{arguments.search}`, {count} shares by {way}",
                speed_up(alone["cpu_seconds"], shares, "cpu_seconds"),
            )


def speed_up(alone: float, parts: list[Record], clock: str) -> str:
    if any(part["status"] == "solved" for part in parts):
        return "not comparable: solved before the limit"
    slowest = max(part[clock] for part in parts)
    return f"{alone / slowest:.2f} times ({alone:.3f} s over {slowest:.3f} s)"


def startup(bench: Bench) -> None:
    """An easy task without a launcher, from the start of the process to its end."""
    command = bench.command("solve", EASY_TASK, "--require-solved")
    times = []
    for _ in range(bench.arguments.repeats):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times.append(1000 * (time.perf_counter() - start))
    report("An easy task, whole process, ms", spread(times))


def stop(bench: Bench) -> None:
    """From the moment that rank 0 knows of a solution until every rank is idle."""
    name, ranks = bench.arguments.set, bench.arguments.ranks
    records = bench.solve(
        name, bench.tasks(name), "--timeout", bench.arguments.timeout, ranks=ranks
    )
    # A task that rank 0 solved alone had no one to stop.
    shared = [each for each in records if each["status"] == "solved" and each["ranks"] == ranks]
    if not shared:
        sys.exit(f"no task of {name} was solved by all {ranks} ranks together")
    delays = [1000 * each["stop_seconds"] for each in shared]
    report(f"From a solution to {ranks} idle ranks, ms", spread(delays))


def constraints(bench: Bench) -> None:
    """Constrained arithmetic, against listing every program and checking it."""
    size = bench.arguments.size
    grammar = ("--dsl", "arithmetic", "--type", "int -> int", "--max-size", size)
    (pruned,) = bench.records("enumerate", *grammar, "--quiet")
    plain = bench.arguments.sunder.parent / "tests" / "constraint" / "enumerate-then-filter"
    start = time.perf_counter()
    count = int(subprocess.check_output([plain, str(size)]))
    seconds = time.perf_counter() - start
    if count != pruned["programs"]:
        sys.exit(f"{pruned['programs']} programs were listed, but {count} pass the filter")
    report(f"Seconds for {count} programs", f"{pruned['seconds']:.2f} against {seconds:.2f}")
    report("Speed-up", f"{seconds / pruned['seconds']:.1f}")


def identities(bench: Bench) -> None:
    """Bucket search up to a cost, with and without the DSL's identities."""
    name = bench.arguments.set
    options = (*UNGUIDED, "--max-cost", bench.arguments.max_cost, "--no-deduce")
    text = (ROOT / "configs" / f"{dsl_of(name)}.dsl").read_text(encoding="utf-8")
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".dsl") as plain:
        plain.write(text[: text.index("(redundant")])
        plain.flush()
        for task, quick in bench.unsolved(name, *options):
            (slow,) = bench.solve(name, [task], *options, "--dsl", plain.name)
            for key in ("programs", "cpu_seconds"):
                report(f"{quick['task']}, {key}", f"{quick[key]} against {slow[key]}")


OPTIONS: dict[str, dict[str, Any]] = {
    "data": {"type": Path, "help": "the folder that holds SET.jsonl"},
    "--set": {"default": "deepcoder-8", "help": "the task set"},
    "--sets": {"nargs": "+", "help": "the task sets"},
    "--tasks": {"type": int, "help": "use only the first so many tasks of a set"},
    "--only": {"nargs": "+", "help": "use only the tasks with these names"},
    "--learn": {"type": int, "help": "examples to search on; the others become tests"},
    "--sample": {"type": int, "default": 3, "help": "unsolved tasks to measure"},
    "--timeout": {"type": float, "default": 5, "help": "seconds per task"},
    "--max-cost": {"type": float, "required": True, "help": "bits to search up to"},
    "--ranks": {"type": int, "default": 2, "help": "ranks to start"},
    "--programs": {"type": int, "default": 10**7, "help": "programs to generate"},
    "--size": {"type": int, "default": 9, "help": "the largest program"},
    "--seeds": {"type": int, "default": 3, "help": "random grammars to measure"},
    "--repeats": {"type": int, "default": 100, "help": "runs to time"},
    "--shares": {"type": int, "nargs": "+", "default": [8, 64], "help": "numbers of shares"},
    "--split": {"nargs": "+", "default": ["auto"], "help": "ways to divide the work"},
    "--search": {"default": "bucket", "choices": ["bucket", "heap", "sqrt"], "help": "the search"},
    "--memory": {"default": "1G", "help": "for each share"},
    "--checker": {"help": "a command, given RECORDS TASKS DSL, that fails on a wrong answer"},
    "--keep": {"type": Path, "help": "a folder for the records"},
    "--peers": {
        "type": Path,
        "help": 'programs a second, as {"heap": {"NAME": 20000}, "sqrt": {...}, "bucket": {...}}',
    },
    "--sunder": {"type": Path, "default": ROOT / "build" / "sunder", "help": "the program"},
    "--launcher": {"default": "mpirun", "help": "the command that starts ranks, less its -np"},
    "--options": {"default": "", "help": "more for every run, as in --options=--no-prune"},
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    subparsers = parser.add_subparsers(required=True, metavar="MEASURE")

    def add(name: str, measure: Callable[[Bench], None], options: str, **defaults: Any) -> None:
        subparser = subparsers.add_parser(
            name,
            help=measure.__doc__,
            description=measure.__doc__,
            formatter_class=argparse.ArgumentDefaultsHelpFormatter,
        )
        for option in [*options.split(), "--sunder", "--launcher", "--options"]:
            subparser.add_argument(option, **OPTIONS[option])
        subparser.set_defaults(measure=measure, **defaults)

    solving = "data --sets --tasks --only --timeout --ranks --checker --keep"
    to_a_cost = "data --set --tasks --only --sample --max-cost"
    add("heap", heap, "--programs --seeds --peers")
    add("sqrt", sqrt, "--programs --seeds --peers")
    add("bucket", bucket, "data --set --tasks --only --sample --timeout --peers")
    add("deepcoder", solve_sets, solving, sets=["deepcoder-5", "deepcoder-8"])
    add("dreamcoder", solve_sets, solving, sets=["dreamcoder-137"])
    guiding = "data --sets --tasks --only --search --programs"
    add("guidance", guidance, guiding, sets=["deepcoder-5", "dreamcoder-137"], programs=10**9)
    add("constraints", constraints, "--size")
    add("identities", identities, to_a_cost)
    learning = "data --set --tasks --only --learn --timeout --ranks --keep"
    add("lists", lists, learning, set="dreamcoder-217")
    add("balance", balance, "--shares --seeds", shares=[64, 1024])
    add("ranks", ranks_speed_up, f"{to_a_cost} --ranks")
    add("shares", shares_speed_up, f"{to_a_cost} --shares --split --search --memory")
    add("startup", startup, "--repeats")
    add("stop", stop, "data --set --tasks --only --timeout --ranks", set="deepcoder-5")
    return parser


def main() -> None:
    arguments = make_parser().parse_args()
    try:
        arguments.measure(Bench(arguments))
    except (OSError, json.JSONDecodeError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
