"""Keeps the results of different experiments out of one folder."""

from __future__ import annotations

import fcntl
import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from . import ExperimentError, Record
from .plan import Plan

FORMAT = 1
NAME = "manifest.json"
BUILD = "the build of Sunder"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def conditions_of(plan: Plan) -> Record:
    """All that a run depends on. More ranks, repeats or searches leave the earlier runs valid."""
    config = plan.config
    conditions = {
        "command": config.command,
        "the set of tasks": digest(json.dumps(plan.tasks).encode()),
        "runner": config.runner,
        "ranks-per-node": config.ranks_per_node,
        "launcher": config.launcher,
        BUILD: digest(plan.sunder.read_bytes()),
    }
    for search in config.searches:
        conditions[f"search {search.label!r}"] = list(search.options)
        for word in search.options:
            name = word.partition("=")[2] if word.startswith("--") else word
            with suppress(OSError):  # most words name no file
                conditions[f"the file {name}"] = digest((config.home / name).read_bytes())
    return conditions


def read_conditions(folder: Path) -> Record:
    path = folder / NAME
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] != FORMAT:
            raise ExperimentError(f"{path} has format {stored['format']}; expected {FORMAT}")
        return dict(stored["conditions"])
    except (ValueError, KeyError, TypeError):
        raise ExperimentError(f"{path} is not the manifest of an experiment") from None


def check(plan: Plan, *, any_build: bool) -> Record:
    """Returns the folder's conditions, together with those that the plan adds."""
    stored, wanted = read_conditions(plan.folder), conditions_of(plan)
    for name, value in wanted.items():
        if stored.get(name, value) != value and not (any_build and name == BUILD):
            raise ExperimentError(
                f"{plan.folder} holds results of another experiment: {name} was "
                f"{json.dumps(stored[name])} and is now {json.dumps(value)}; choose another folder"
            )
    return wanted | stored


@contextmanager
def claim(plan: Plan) -> Iterator[None]:
    """Holds the folder for this plan, and for this process alone."""
    folder = plan.folder
    folder.mkdir(parents=True, exist_ok=True)
    names = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
    if names and NAME not in names:
        raise ExperimentError(f"{folder} holds other files; choose a new or empty folder")
    with (folder / ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ExperimentError(f"{folder} is in use by an experiment that is running") from None
        is_new = not (folder / NAME).exists()
        conditions = conditions_of(plan) if is_new else check(plan, any_build=False)
        draft = folder / f".{NAME}"
        draft.write_text(json.dumps({"format": FORMAT, "conditions": conditions}, indent=2) + "\n")
        draft.replace(folder / NAME)
        yield
