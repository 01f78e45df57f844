#!/usr/bin/env python3
"""Runs Sunder and cvc4 on a folder of SyGuS files, and prints a Markdown table.

Alone, each solver gets one process a task. Several ranks are started once for the whole folder.
An answer counts only if cvc4, as an SMT solver, finds that it meets every constraint.
"""

from __future__ import annotations

import argparse
import json
import re
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

Term = Any  # an atom, or a list of terms
Record = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
PEER_FORMAT = 1
TOKEN = re.compile(r';[^\n]*|"(?:[^"]|"")*"|\|[^|]*\||[()]|[^\s()";]+')
NEW_NAMES = {"str.to.int": "str.to_int", "int.to.str": "str.from_int"}
SHORT_ENDINGS = ("", "_short", "-short", "_small")


@dataclass
class Run:
    """One solver on all the tasks."""

    label: str
    programs: dict[str, str]  # of the tasks that it solved
    cpu_seconds: float


@dataclass
class Attempt:
    program: str | None
    cpu_seconds: float


def parse(text: str) -> list[Term]:
    stack: list[list[Term]] = [[]]
    for token in TOKEN.findall(text):
        if token == "(":
            stack.append([])
        elif token == ")":
            finished = stack.pop()
            stack[-1].append(finished)
        elif not token.startswith(";"):
            stack[-1].append(token)
    return stack[0]


def show(term: Term) -> str:
    """In SMT-LIB 2.6, whichever version it was written in."""
    if isinstance(term, list):
        indexed = ["_", *term] if term[:1] == ["BitVec"] else term
        return f"({' '.join(map(show, indexed))})"
    return f"(- {term[1:]})" if re.fullmatch(r"-\d+", term) else NEW_NAMES.get(term, term)


def size(term: Term, bound: dict[str, int]) -> int:
    """Nodes, with every let expanded. A negative number is one."""
    if isinstance(term, str):
        return bound.get(term, 1)
    if term[0] == "let":
        return size(term[2], bound | {pair[0]: size(pair[-1], bound) for pair in term[1]})
    if term[0] == "_" or re.fullmatch(r"\(- \d+\)", show(term)):
        return 1
    return 1 + sum(size(argument, bound) for argument in term[1:])


class Task:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.commands = parse(path.read_text(encoding="utf-8-sig"))
        (self.goal,) = self.all("synth-fun")

    def all(self, name: str) -> list[Term]:
        return [command for command in self.commands if command[0] == name]

    def accuracy(self, program: str, cvc4: str) -> float:
        """The part of the constraints that hold."""
        constraints = [command[1] for command in self.all("constraint")]
        definition = ["define-fun", *self.goal[1:4], *parse(program)]
        script = [["set-logic", "ALL"], *self.all("define-fun"), definition]
        script += [["simplify", constraint] for constraint in constraints]
        answers = subprocess.run(
            [cvc4, "--lang=smt2.6", "--strings-exp"],
            input="\n".join(map(show, script)),
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        )
        return answers.stdout.splitlines().count("true") / len(constraints)

    def is_solved_by(self, program: str, cvc4: str) -> bool:
        """Only constraints without variables can be checked."""
        variables = {command[1] for command in self.all("declare-var")}
        if variables.intersection(TOKEN.findall(show(self.all("constraint")))):
            return False
        return self.accuracy(program, cvc4) == 1


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], timeout: float | None = None) -> tuple[str, float]:
    """Its output, and the processor time of it and all that it starts."""
    before = children_cpu()
    try:
        output = subprocess.run(
            command, capture_output=True, stdin=subprocess.DEVNULL, timeout=timeout, check=False
        ).stdout
    except subprocess.TimeoutExpired:
        output = b""
    return output.decode(), children_cpu() - before


def attempt_with_cvc4(task: Task, arguments: argparse.Namespace) -> Attempt:
    language = "sygus1" if len(task.goal) == 5 else "sygus2"
    command = [arguments.cvc4, f"--lang={language}", str(task.path)]
    output, seconds = timed(command, arguments.timeout)
    answers = [term for term in parse(output) if term[:1] == ["define-fun"]]
    program = show(answers[0][4]) if answers else None
    solved = program is not None and task.is_solved_by(program, arguments.cvc4)
    return Attempt(program if solved else None, seconds)


def run_cvc4(tasks: dict[str, Task], arguments: argparse.Namespace) -> Run:
    path = arguments.peer_results
    kept = json.loads(path.read_bytes()) if path and path.exists() else {"format": PEER_FORMAT}
    if kept.get("format") != PEER_FORMAT:
        sys.exit(f"{path} does not hold results of format {PEER_FORMAT}")
    attempts = {}
    for name, task in tasks.items():
        key = f"{task.path.resolve().parent.name}/{name}, {arguments.timeout:g} s"
        if key not in kept:
            kept[key] = asdict(attempt_with_cvc4(task, arguments))
        attempts[name] = Attempt(**kept[key])
    if path:
        path.write_text(json.dumps(kept, indent=1) + "\n", encoding="utf-8")
    programs = {name: each.program for name, each in attempts.items() if each.program}
    return Run("cvc4", programs, sum(each.cpu_seconds for each in attempts.values()))


def check(records: list[Record], tasks: dict[str, Task], checker: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.jsonl")
        results.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
        for task in tasks.values():
            shutil.copy(task.path, folder)
        subprocess.run([*shlex.split(checker), str(results), folder], stdout=sys.stderr, check=True)


def run_sunder(tasks: dict[str, Task], ranks: int, arguments: argparse.Namespace) -> Run:
    launcher = [*shlex.split(arguments.launcher), "-np", str(ranks)] if ranks > 1 else []
    command = [*launcher, str(arguments.sunder), "solve", "--json", "--one-at-a-time"]
    command += ["--timeout", str(arguments.timeout), *shlex.split(arguments.options)]
    paths = [str(task.path) for task in tasks.values()]
    runs = [timed(command + batch) for batch in ([paths] if launcher else [[p] for p in paths])]
    records = [json.loads(line) for output, _ in runs for line in output.split("\n") if line]
    if len(records) != len(tasks):
        sys.exit(f"{shlex.join(command)} gave {len(records)} records for {len(tasks)} tasks")
    if arguments.checker:
        check(records, tasks, arguments.checker)
    programs = {each["task"]: each["program"] for each in records if each["status"] == "solved"}
    for name, program in programs.items():
        if not tasks[name].is_solved_by(program, arguments.cvc4):
            sys.exit(f"cvc4 rejects the answer to {name}: {program}")
    label = f"Sunder, {ranks} rank{'s' * (ranks > 1)}"
    return Run(label, programs, sum(seconds for _, seconds in runs))


def median_sizes(run: Run, peer: Run) -> str:
    both = run.programs.keys() & peer.programs.keys()
    if not both:
        return "none"
    ours, theirs = (
        statistics.median(size(parse(each.programs[name])[0], {}) for name in both)
        for each in (run, peer)
    )
    return f"{ours:g} against {theirs:g}, on {len(both)}"


def long_accuracy(run: Run, peer: Run, tasks: dict[str, Task], cvc4: str) -> str:
    """Of the answers to each family's short files on its long one. No answer scores 0."""
    scores = {
        short: task.accuracy(run.programs[short], cvc4) if short in run.programs else 0
        for name, task in tasks.items()
        if name.endswith("-long")
        for short in (name.removesuffix("-long") + ending for ending in SHORT_ENDINGS)
        if short in tasks
    }
    if not scores:
        return "no families"
    shared = [score for name, score in scores.items() if name in peer.programs] or [0]
    return (
        f"{statistics.mean(scores.values()):.1%} over {len(scores)} short files; "
        f"{statistics.mean(shared):.1%} over those that cvc4 solves"
    )


def compare(arguments: argparse.Namespace) -> None:
    paths = sorted(arguments.folder.glob("*.sl"))
    chosen = [path for path in paths if not arguments.only or path.stem in arguments.only]
    tasks = {path.stem: Task(path) for path in chosen[: arguments.tasks]}
    if not tasks:
        sys.exit(f"{arguments.folder} has no such .sl files")
    runs = [run_sunder(tasks, ranks, arguments) for ranks in arguments.ranks]
    peer = run_cvc4(tasks, arguments)
    print(
        f"| `{arguments.folder.name}`, {arguments.timeout:g} s each | Solved of {len(tasks)} "
        "| CPU in all | Median size where both solve | Accuracy on `-long` |\n|---|---|---|---|---|"
    )
    for run in (*runs, peer):
        sizes = "" if run is peer else median_sizes(run, peer)
        accuracy = long_accuracy(run, peer, tasks, arguments.cvc4)
        cells = [run.label, str(len(run.programs)), f"{run.cpu_seconds:.2f} s", sizes, accuracy]
        print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="holds the .sl files")
    add("--timeout", type=float, default=3, help="seconds per task (default: 3)")
    add("--ranks", type=int, nargs="+", default=[1, 2], help="one run for each (default: 1 2)")
    add("--tasks", type=int, help="use only the first so many tasks")
    add("--only", nargs="+", help="use only the tasks with these names")
    add("--checker", help="a command, given RECORDS FOLDER, that fails on a wrong answer")
    add("--peer-results", type=Path, help="a file that keeps cvc4's results for later runs")
    add("--cvc4", default="cvc4", help="the peer")
    add("--sunder", type=Path, default=ROOT / "build" / "sunder", help="the program")
    add("--launcher", default="mpirun", help="the command that starts ranks, less its -np")
    add("--options", default="", help="more for Sunder, as in --options=--no-deduce")
    try:
        compare(parser.parse_args())
    except (OSError, json.JSONDecodeError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
