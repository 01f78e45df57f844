"""What became of each task on so many ranks, whether they ran together or share by share."""

from __future__ import annotations

from dataclasses import dataclass
from operator import itemgetter

from . import Record
from .plan import Plan, Run, key_of


@dataclass(frozen=True)
class Outcome:
    search: str
    ranks: int
    repeat: int
    task: str
    identity: str
    status: str
    until: str  # "solution", "bound", or "" if the clock, the memory or an error ended it
    seconds: float
    programs: int
    program: str
    rank_programs: list[int]
    rank_cpu_seconds: list[float]


def until(record: Record) -> str:
    if record["status"] == "solved":
        return "solution"
    at_bound = record.get("message", "").endswith(("--max-cost", "--max-programs"))
    return "bound" if record["status"] == "exhausted" or at_bound else ""


def combine_shares(shares: list[Record]) -> Record:
    """The record of as many ranks, had they each a core and no need to talk."""
    times = [share["cpu_seconds"] for share in shares]
    if solved := [share for share in shares if share["status"] == "solved"]:
        decisive = min(solved, key=itemgetter("cpu_seconds"))
        seconds = decisive["cpu_seconds"]
    else:
        # One share that was cut short, or not exhausted, decides for all.
        decisive = max(shares, key=lambda each: (not until(each), each["status"] != "exhausted"))
        seconds = max(times)
    programs = [share["programs"] for share in shares]
    totals = {"seconds": seconds, "programs": sum(programs)}
    return decisive | totals | {"rank_programs": programs, "rank_cpu_seconds": times}


def outcome_of(run: Run, record: Record) -> Outcome:
    return Outcome(
        search=run.search.label,
        ranks=run.ranks,
        repeat=run.repeat,
        task=record["task"],
        identity=record["identity"],
        status=record["status"],
        until=until(record),
        seconds=record["seconds"],
        programs=record["programs"],
        program=record.get("program", ""),
        rank_programs=record["rank_programs"],
        rank_cpu_seconds=record["rank_cpu_seconds"],
    )


def read_outcomes(plan: Plan) -> list[Outcome]:
    """Leaves out a trial until all of its runs are finished."""
    outcomes = []
    for trial in plan.trials():
        if not all(map(plan.is_finished, trial)):
            continue
        parts = [{key_of(record): record for record in plan.records(run)} for run in trial]
        for task in plan.tasks:
            records = [part[task] for part in parts]
            record = records[0] if trial[0].share is None else combine_shares(records)
            outcomes.append(outcome_of(trial[0], record))
    return outcomes
