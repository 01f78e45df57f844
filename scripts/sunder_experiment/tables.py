"""The rows of each table. The plots draw these and nothing else."""

from __future__ import annotations

import csv
import re
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from . import Record, counted
from .outcomes import Outcome, read_outcomes
from .plan import Plan

Item = TypeVar("Item")
Table = list[Record]

# What a spreadsheet would take for a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(
    r"[^\w(]|\(?\d|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d",
    re.IGNORECASE,
)


def grouped(items: Iterable[Item], key: Callable[[Item], Any]) -> dict[Any, list[Item]]:
    groups: dict[Any, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def unit_of(rows: Table) -> str:
    return "share" if rows[0]["measured"] == "share by share" else "rank"


def trial_of(outcome: Outcome) -> Record:
    return {"search": outcome.search, "ranks": outcome.ranks, "repeat": outcome.repeat}


def task_rows(outcomes: list[Outcome]) -> Table:
    return [
        trial_of(each)
        | {
            "task": each.task,
            "status": each.status,
            "until": each.until,
            "seconds": each.seconds,
            "programs": each.programs,
            "program": each.program,
        }
        for each in outcomes
    ]


def load_rows(outcomes: list[Outcome]) -> Table:
    return [
        trial_of(each) | {"task": each.task, "rank": rank, "programs": count, "cpu_seconds": time}
        for each in outcomes
        for rank, (count, time) in enumerate(zip(each.rank_programs, each.rank_cpu_seconds))
    ]


def speed_up_rows(outcomes: list[Outcome]) -> Table:
    """Over the tasks that ended in the same way on every number of ranks."""
    comparable = [
        outcome
        for runs in grouped(outcomes, lambda o: (o.search, o.repeat, o.task, o.identity)).values()
        for outcome in runs
        if len(runs) > 1 and outcome.until and all(run.until == outcome.until for run in runs)
    ]
    rows = []
    for series in grouped(comparable, lambda o: (o.until, o.search, o.repeat)).values():
        by_ranks = grouped(series, lambda outcome: outcome.ranks)
        seconds = {ranks: sum(o.seconds for o in tasks) for ranks, tasks in by_ranks.items()}
        fewest = min(seconds)
        for ranks, tasks in by_ranks.items():
            speed_up = seconds[fewest] / seconds[ranks]
            row = {
                "until": tasks[0].until,
                "tasks": len(tasks),
                "seconds": seconds[ranks],
                "baseline_ranks": fewest,
                "speed_up": speed_up,
                "efficiency": speed_up * fewest / ranks,
            }
            rows.append(trial_of(tasks[0]) | row)
    return rows


def speed_up_summary(rows: Table) -> list[str]:
    """For each search and end, the median speed-up on the most ranks."""
    lines = []
    for (search, until), series in grouped(rows, lambda row: (row["search"], row["until"])).items():
        ranks, repeats = max(grouped(series, lambda row: row["ranks"]).items())
        speed_up = statistics.median(row["speed_up"] for row in repeats)
        units = counted(ranks, unit_of(repeats))
        lines.append(
            f"{search}, {units}: {speed_up:.2f} times as fast as {repeats[0]['baseline_ranks']}, "
            f"to a {until}"
        )
    return lines


def curve_rows(plan: Plan) -> Table:
    return [
        {"search": run.search.label, "repeat": run.repeat}
        | {key: point[key] for key in ("programs", "seconds", "probability")}
        for (run,) in plan.trials()
        for point in plan.records(run)
    ]


def tables_of(plan: Plan) -> dict[str, Table]:
    if plan.config.command == "enumerate":
        return {"probability": curve_rows(plan)}
    outcomes = read_outcomes(plan)
    runner = plan.config.runner
    measured = {"measured": "share by share" if runner == "shares" else runner}
    makers = {"tasks": task_rows, "speed-up": speed_up_rows, "load": load_rows}
    return {name: [measured | row for row in make(outcomes)] for name, make in makers.items()}


def cell(value: object) -> object:
    if isinstance(value, float):
        return float(f"{value:.9g}")
    return f"'{value}" if isinstance(value, str) and NOT_TEXT.match(value) else value


def write_csv(path: Path, rows: Table) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        # Quotes keep a name whole where the spreadsheet also splits at semicolons.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(rows[0])
        writer.writerows(map(cell, row.values()) for row in rows)
