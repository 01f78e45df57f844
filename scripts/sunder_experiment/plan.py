"""The runs of an experiment: their options, their files, and whether they are finished."""

from __future__ import annotations

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from . import ExperimentError, Record, counted, say
from .config import Config, Search


@dataclass(frozen=True)
class Run:
    """One start of Sunder."""

    search: Search
    ranks: int
    repeat: int
    share: int | None

    def __str__(self) -> str:
        part = counted(self.ranks, "rank")
        if self.share is not None:
            part = f"share {self.share}/{self.ranks}"
        return f"{self.search.label}, {part}, repeat {self.repeat}"


def key_of(record: Record) -> tuple[str, str]:
    return record["task"], record.get("identity", "")


def rehearse(config: Config, sunder: Path, search: Search) -> list[Record]:
    """Starts every task for an instant, so that Sunder objects now and not in a queue."""
    command = [sunder, config.command, *config.tasks, *search.options, "--json", "--quiet"]
    done = subprocess.run(
        [*map(str, command), "--timeout", "0.001"],
        capture_output=True,
        check=False,
        cwd=config.home,
        encoding="utf-8",
        errors="replace",
        stdin=subprocess.DEVNULL,
    )
    if done.returncode:
        cause = done.stderr.partition("\n")[0] or f"Sunder ended with code {done.returncode}"
        raise ExperimentError(f"{search.place}: {cause.removeprefix('sunder: ')}")
    records: list[Record] = [json.loads(line) for line in done.stdout.split("\n") if line]
    failed = [record for record in records if record["status"] == "error"]
    for record in failed:
        if "identity" not in record:
            raise ExperimentError(record["message"])
    if failed:
        cause = f"{search.place}: {failed[0]['task']}: {failed[0]['message']}"
        if len(failed) == len(records):
            raise ExperimentError(cause)
        say(f"{cause} ({len(failed)} such tasks count as unsolved)")
    return records


class Plan:
    def __init__(self, config: Config, sunder: Path, folder: Path) -> None:
        self.config, self.sunder, self.folder = config, sunder, folder
        self.rehearsals = {search: rehearse(config, sunder, search) for search in config.searches}
        records = self.rehearsals[config.searches[0]] if config.command == "solve" else []
        self.tasks = sorted(set(map(key_of, records)))

    def parts(self, search: Search, ranks: int, repeat: int) -> list[Run]:
        """The runs that together measure a search on so many ranks."""
        if self.config.runner == "shares":
            return [Run(search, ranks, repeat, share) for share in range(ranks)]
        return [Run(search, ranks, repeat, None)]

    def trials(self) -> list[list[Run]]:
        """Repeat by repeat, so that an experiment that is cut short has a whole picture."""
        return [
            self.parts(search, ranks, repeat)
            for repeat in range(self.config.repeats)
            for search in self.config.searches
            for ranks in self.config.ranks
        ]

    def unfinished(self) -> list[Run]:
        return [run for trial in self.trials() for run in trial if not self.is_finished(run)]

    def file(self, run: Run) -> Path:
        share = "" if run.share is None else f"-share-{run.share}"
        search = quote(run.search.label, safe="").replace(".", "%2E").replace("%", "+")
        name = f"ranks-{run.ranks}-repeat-{run.repeat}{share}.jsonl"
        return self.folder / "runs" / search / name

    def arguments(self, run: Run) -> list[str]:
        """What follows the command. A seed among the user's options overrides ours."""
        words = [*self.config.tasks, "--seed", run.repeat, *run.search.options]
        if self.config.command == "enumerate":
            return [*map(str, words), "--curve", "--json"]
        words += ["--one-at-a-time", "--quiet"]
        if run.share is not None:
            words += ["--share", f"{run.share}/{run.ranks}"]
            # Ranks divide this limit among them, but a share on its own would use all of it.
            if limit := self.rehearsals[run.search][0]["options"]["max-programs"]:
                words += ["--max-programs", -(-limit // run.ranks)]
        return list(map(str, words))

    def records(self, run: Run) -> list[Record]:
        path = self.file(run)
        # What follows the last line feed is empty, or was torn by a crash.
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        try:
            records = [json.loads(line) for line in lines]
        except ValueError:
            raise ExperimentError(f"{path} is damaged; delete it to repeat that run") from None
        return [record for record in records if record.get("status") != "interrupted"]

    def is_finished(self, run: Run) -> bool:
        if self.config.command == "enumerate":
            return self.file(run).exists()
        return set(map(key_of, self.records(run))) >= set(self.tasks)
