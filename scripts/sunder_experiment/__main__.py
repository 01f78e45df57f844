"""Runs what is left of an experiment, and writes its tables and plots. See docs/experiments.md."""

from __future__ import annotations

import argparse
import importlib.util
import os
import signal
import sys
from pathlib import Path

from . import ExperimentError, counted, local, manifest, say, slurm
from .config import KEYS, read_config
from .plan import Plan
from .tables import speed_up_summary, tables_of, write_csv

BUILT = Path(__file__).resolve().parents[2] / "build" / "sunder"


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("experiment", description=__doc__, allow_abbrev=False)
    parser.add_argument("config", type=Path, help="such as configs/experiments/cactus.ini")
    parser.add_argument("folder", type=Path, help="for the records, tables and plots")
    parser.add_argument(
        "--sunder",
        type=Path,
        default=os.environ.get("SUNDER", BUILT),
        help="the program (default: $SUNDER, or build/sunder)",
    )
    parser.add_argument("--report", action="store_true", help="run nothing; plot what is finished")
    keys = parser.add_argument_group("in place of the config's keys")
    for key, meaning in KEYS.items():
        keys.add_argument(f"--{key}", dest=key, nargs="+", metavar="WORD", help=meaning)
    return parser


def make_plan(arguments: argparse.Namespace) -> Plan:
    given = {key: words for key, words in vars(arguments).items() if key in KEYS and words}
    tasks = given.pop("tasks", [])
    config = read_config(arguments.config, {key: " ".join(given[key]) for key in given}, tasks)
    if not arguments.sunder.is_file():
        raise ExperimentError(f"{arguments.sunder} is missing; run scripts/setup, or give --sunder")
    return Plan(config, arguments.sunder.resolve(), arguments.folder.resolve())


def report(plan: Plan, folder_as_given: Path) -> None:
    tables = tables_of(plan)
    if not any(tables.values()):
        raise ExperimentError(f"{plan.folder} holds no finished run")
    for line in speed_up_summary(tables.get("speed-up", [])):
        say(line)
    for name, rows in tables.items():
        path = plan.folder / f"{name}.csv"
        path.unlink(missing_ok=True)
        if rows:
            write_csv(path, rows)
            print(folder_as_given / path.name)
    if tables.get("speed-up") == [] and len(plan.config.ranks) > 1:
        say("no speed-up: no task was solved, or searched to a bound, on every number of ranks")
    if not importlib.util.find_spec("matplotlib"):
        raise ExperimentError(
            "plots need matplotlib (on Debian, python3-matplotlib); "
            "install it, and the same command draws them"
        )
    from .plots import write_plots

    for path in write_plots(plan.folder, tables):
        print(folder_as_given / path.name)


def conduct(arguments: argparse.Namespace) -> None:
    plan = make_plan(arguments)
    if arguments.report:
        manifest.check(plan, any_build=True)
        if runs := plan.unfinished():
            say(f"leaving out {counted(len(runs), 'unfinished run')}")
        report(plan, arguments.folder)
        return
    with manifest.claim(plan):
        if runs := plan.unfinished():
            make_runs = slurm.make_runs if plan.config.runner == "sbatch" else local.make_runs
            make_runs(plan, runs)
        report(plan, arguments.folder)


def main() -> int:
    arguments = make_parser().parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        conduct(arguments)
    except (KeyboardInterrupt, SystemExit):
        say("interrupted; the same command goes on")
        return 1
    except ExperimentError as error:
        say(str(error))
        return 2
    except OSError as error:
        say(f"{error.filename or arguments.folder}: {error.strerror}")
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
