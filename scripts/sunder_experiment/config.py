"""Reads a config, and the command line's changes to it."""

from __future__ import annotations

import configparser
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from . import ExperimentError

KEYS = {
    "command": "solve (default), or enumerate for the curves of cumulative probability",
    "options": "Sunder's options, for every search",
    "repeats": "how often each run is made, with seeds from 0 (default: 1)",
    "tasks": "task files and folders",
    "runner": "mpirun (default), sbatch or shares",
    "ranks": "the numbers of ranks (default: 1)",
    "nodes": "the numbers of nodes, in place of ranks",
    "ranks-per-node": "with nodes",
    "launcher": "what starts the ranks (default: mpirun; in a Slurm job, srun --mpi=pmix)",
    "sbatch": "options for sbatch",
}
ENUMERATE_KEYS = ("command", "options", "repeats")
RESERVED_OPTIONS = "--share --output --resume --require-solved --curve --help -h --version".split()
MOST = 65536


@dataclass(frozen=True)
class Setting:
    place: str
    text: str

    def error(self, cause: str) -> ExperimentError:
        return ExperimentError(f"{self.place}: {cause}")

    def words(self) -> list[str]:
        try:
            return shlex.split(self.text)
        except ValueError as error:
            raise self.error(str(error).lower()) from None

    def choice(self, *choices: str) -> str:
        if self.text and self.text not in choices:
            raise self.error(f"expected one of {', '.join(choices)}, not {self.text!r}")
        return self.text or choices[0]

    def counts(self) -> list[int]:
        words = self.text.replace(", ", " ").split()
        for word in words:
            if not re.fullmatch("[0-9]{1,5}", word) or not 1 <= int(word) <= MOST:
                raise self.error(f"{word!r} is not a whole number from 1 to {MOST}")
        return sorted(set(map(int, words))) or [1]

    def count(self) -> int:
        if len(self.text.split()) > 1:
            raise self.error(f"expected one number, not {self.text!r}")
        return self.counts()[0]

    def options(self) -> list[str]:
        words = self.words()
        for word in words:
            if word.partition("=")[0] in RESERVED_OPTIONS:
                raise self.error(f"an experiment cannot be given {word}")
        return words

    def paths(self, home: Path) -> list[Path]:
        try:
            paths = [(home / Path(word).expanduser()).resolve() for word in self.words()]
        except RuntimeError as error:  # an unknown user, or a loop of links
            raise self.error(str(error)) from None
        for path in paths:
            if not path.exists():
                raise self.error(f"{path} does not exist")
        if not paths:
            raise self.error("name at least one task file or folder")
        return paths


@dataclass(frozen=True)
class Search:
    label: str
    place: str
    options: tuple[str, ...]  # the common ones first


@dataclass(frozen=True)
class Config:
    home: Path  # where Sunder runs, so that the paths in options are relative to the config
    command: str
    searches: list[Search]
    repeats: int
    tasks: list[Path]
    runner: str
    ranks: list[int]
    ranks_per_node: int | None
    launcher: list[str]
    sbatch: list[str]


def read_sections(path: Path) -> dict[str, dict[str, Setting]]:
    parser = configparser.ConfigParser(
        delimiters="=", interpolation=None, inline_comment_prefixes="#", default_section=""
    )
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    try:
        parser.read_string(path.read_text(encoding="utf-8-sig"), str(path))
    except UnicodeDecodeError:
        raise ExperimentError(f"{path}: save it as UTF-8") from None
    except configparser.Error as error:
        raise ExperimentError(" ".join(str(error).split())) from None
    sections: dict[str, dict[str, Setting]] = {"experiment": {}, "searches": {}}
    for name in parser.sections():
        if name not in sections:
            raise ExperimentError(f"{path}: [{name}]: expected [experiment] or [searches]")
        for key, text in parser[name].items():
            sections[name][key] = Setting(f"{path}: [{name}] {key}", text.strip())
    return sections


def read_searches(path: Path, lines: dict[str, Setting], common: list[str]) -> list[Search]:
    if not lines:
        raise ExperimentError(f"{path}: [searches]: add a line such as 'heap = --search heap'")
    return [Search(label, line.place, (*common, *line.options())) for label, line in lines.items()]


def check_keys(given: dict[str, Setting], command: str) -> None:
    for key, setting in given.items():
        if key not in KEYS:
            raise setting.error(f"unknown key; the keys are {', '.join(KEYS)}")
        if command == "enumerate" and key not in ENUMERATE_KEYS:
            raise setting.error("not for enumerate, which runs on one core and has no tasks")
    if "nodes" in given and "ranks" in given:
        raise given["nodes"].error("give ranks or nodes, not both")
    for key, other in ("nodes", "ranks-per-node"), ("ranks-per-node", "nodes"):
        if key in given and other not in given:
            raise given[key].error(f"needs {other}")


def read_config(path: Path, changes: dict[str, str], tasks: list[str]) -> Config:
    """`changes` and `tasks` come from the command line, and replace what the file says."""
    sections = read_sections(path)
    given, home = sections["experiment"], path.resolve().parent
    if "ranks" in changes:
        given = {key: given[key] for key in given if key not in ("nodes", "ranks-per-node")}
    if "nodes" in changes:
        given.pop("ranks", None)
    given |= {key: Setting(f"--{key}", text) for key, text in changes.items()}
    if tasks:
        given["tasks"] = Setting("--tasks", shlex.join(str(Path.cwd() / each) for each in tasks))

    def setting(key: str) -> Setting:
        return given.get(key, Setting(f"{path}: [experiment] {key}", ""))

    command = setting("command").choice("solve", "enumerate")
    check_keys(given, command)
    per_node = setting("ranks-per-node").count() if "nodes" in given else None
    counts = setting("nodes" if per_node else "ranks").counts()
    return Config(
        home=home,
        command=command,
        searches=read_searches(path, sections["searches"], setting("options").options()),
        repeats=setting("repeats").count(),
        tasks=setting("tasks").paths(home) if command == "solve" else [],
        runner=setting("runner").choice("mpirun", "sbatch", "shares"),
        ranks=[count * (per_node or 1) for count in counts],
        ranks_per_node=per_node,
        launcher=setting("launcher").words(),
        sbatch=setting("sbatch").words(),
    )
