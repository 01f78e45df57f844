"""scripts/experiment, from a config to its tables and plots. No time is judged."""

from __future__ import annotations

import csv
import fcntl
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import (
    EVENS,
    IMPOSSIBLE,
    PATIENCE,
    ROOT,
    SUNDER,
    CommandTest,
    Record,
    lines_of,
    records_in,
    task,
)

sys.path.insert(0, str(ROOT / "scripts"))
from sunder_experiment.config import read_config
from sunder_experiment.outcomes import Outcome, combine_shares, until
from sunder_experiment.tables import cell, speed_up_rows, speed_up_summary

EXPERIMENT = str(ROOT / "scripts" / "experiment")
CONFIG = """\
[experiment]
tasks = tasks.jsonl
runner = shares  # one at a time
ranks = 1 3
options = --max-cost 18

[searches]
heap = --search heap
"""


class ExperimentCase(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.out = self.folder / "out 100%j"
        self.file("tasks.jsonl", lines_of(EVENS, IMPOSSIBLE | {"name": "=1+$_$"}))
        self.file("config.ini", CONFIG)

    def words(self, *options: object) -> list[str]:
        words = [EXPERIMENT, "config.ini", self.out.name, "--sunder", SUNDER, *options]
        return list(map(str, words))

    def experiment(self, *options: object, code: int = 0) -> str:
        done = self.run_script(self.words(*options), code)
        self.assertNotIn("Traceback", done.stderr)
        return done.stderr

    @contextmanager
    def begin(self, *options: object) -> Iterator[subprocess.Popen[str]]:
        with subprocess.Popen(
            self.words(*options),
            cwd=self.folder,
            encoding="utf-8",
            stderr=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def table(self, name: str) -> list[Record]:
        with (self.out / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def runs(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.out.glob("runs/*/*.jsonl")}

    def assert_plots(self, *names: str) -> None:
        for suffix in "png", "pdf":
            self.assertCountEqual([path.stem for path in self.out.glob(f"*.{suffix}")], names)

    def assert_scaling(self, measured: str, ranks: int) -> None:
        rows = self.table("tasks")
        self.assertEqual({row["measured"] for row in rows}, {measured})
        self.assertEqual([row["status"] for row in rows], ["limit", "solved"] * 2)
        self.assertEqual([row["ranks"] for row in rows], ["1", "1", str(ranks), str(ranks)])
        self.assert_plots("cactus", "speed-up-to-bound", "speed-up-to-solution", "load")


class ExperimentTest(ExperimentCase):
    def test_shares_and_going_on_after_a_crash(self) -> None:
        self.experiment()
        before = self.runs()
        torn = self.out / "runs" / "heap" / "ranks-3-repeat-0-share-1.jsonl"
        kept = before.pop(torn).splitlines(keepends=True)[0]
        torn.write_bytes(kept + b'{"task":"')
        self.assertIn("[1/1] heap, share 1/3", self.experiment())
        self.assertLess(before.items(), self.runs().items())
        self.assertTrue(torn.read_bytes().startswith(kept))

        self.assert_scaling("share by share", 3)
        alone, _, divided, _ = self.table("tasks")
        self.assertEqual((divided["task"], divided["programs"]), ("'=1+$_$", alone["programs"]))
        records = [each for text in self.runs().values() for each in records_in(text.decode())]
        times = {r["options"]["share"]: r["cpu_seconds"] for r in records if r["task"] != "evens"}
        expected = times.pop("0/1") / max(times.values())
        row = self.table("speed-up")[1]
        self.assertEqual((row["until"], row["ranks"]), ("bound", "3"))
        self.assertAlmostEqual(float(row["speed_up"]), expected, places=5)

    def test_mpirun(self) -> None:
        self.file("config.ini", CONFIG.replace("18", "28"))
        self.experiment("--runner", "mpirun", "--ranks", 1, 2)
        self.assert_scaling("mpirun", 2)

    def test_curves(self) -> None:
        lines = "[experiment]\ncommand = enumerate\nrepeats = 2\noptions = --max-programs 100\n"
        self.file("config.ini", lines + "[searches]\nA* = --search astar\nheap = --search heap\n")
        self.experiment()
        rows = self.table("probability")
        ends = [float(row["probability"]) for row in rows if row["programs"] == "100"]
        listing, _ = self.sunder("enumerate", "--max-programs", 100, "--json")
        expected = sum(2 ** -each["cost"] for each in records_in(listing))
        self.assertEqual([round(end - expected, 6) for end in ends], [0] * 4)
        self.assert_plots("probability")

    def test_a_folder_takes_more_runs_but_no_other_experiment(self) -> None:
        self.experiment("--ranks", 1)
        before = self.runs()
        self.file("other.json", lines_of(task("other", ([1], [2]))))
        for options, cause in [
            (["--options", "--max-cost 19"], "search 'heap' was"),
            (["--tasks", "other.json"], "the set of tasks was"),
            (["--runner", "mpirun", "--report"], 'runner was "shares"'),
        ]:
            self.assertIn(cause, self.experiment(*options, code=2))
        with (self.out / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertIn("in use", self.experiment(code=2))
        self.assertEqual(self.runs(), before)
        self.assertIn(
            "[1/1] heap, share 0/1, repeat 1", self.experiment("--ranks=1", "--repeats=2")
        )

    def test_an_interrupted_run_is_not_finished(self) -> None:
        endless = "--options=--timeout 0"
        with self.begin(endless) as process:
            assert process.stderr
            self.assertIn("[1/4]", process.stderr.readline())
            process.send_signal(signal.SIGTERM)
            self.assertEqual(process.wait(PATIENCE), 1)
        self.assertIn("4 unfinished runs", self.experiment(endless, "--report", code=2))

    def test_config_errors_name_place_and_cause(self) -> None:
        for old, new, message in [
            ("1 3", "1 0", "[experiment] ranks: '0' is not a whole number"),
            ("ranks", "rank", "[experiment] rank: unknown key"),
            ("ranks", "nodes", "[experiment] nodes: needs ranks-per-node"),
            ("tasks.jsonl", "none", "none does not exist"),
            ("tasks.jsonl", "tasks.jsonl config.ini", "config.ini:"),
            ("tasks.jsonl", "~no-such-user/tasks.jsonl", "[experiment] tasks: "),
            ("tasks.jsonl", "\x1b[2J", "?[2J does not exist"),
            ("--max-cost 18", "-h", "options: an experiment cannot be given -h"),
            ("--max-cost 18", "--curve", "options: an experiment cannot be given --curve"),
            ("= shares", "shares", "[line 3]"),
            ("--max-cost 18", "--share=0/2", "options: an experiment cannot be given --share"),
            ("--search heap", "--serch heap", "[searches] heap: unknown option '--serch'"),
        ]:
            with self.subTest(new):
                self.file("config.ini", CONFIG.replace(old, new))
                self.assertIn(message, self.experiment(code=2))
                self.assertFalse(self.out.exists())

    def test_configs_as_windows_saves_them(self) -> None:
        windows = self.file("windows.ini", "\ufeff" + CONFIG.replace("\n", "\r\n"))
        config = read_config(windows, {}, [])
        self.assertEqual((config.runner, config.ranks), ("shares", [1, 3]))

    def test_shipped_configs_are_accepted(self) -> None:
        configs = list((ROOT / "configs" / "experiments").glob("*.ini"))
        self.assertTrue(configs)
        for path in configs:
            config = read_config(path, {}, [])
            for search in config.searches:
                self.sunder(config.command, *config.tasks, *search.options, "--max-programs", 1)

    def test_the_deciding_share(self) -> None:
        def combined(*shares: tuple[str, float]) -> tuple[str, str, float]:
            record = combine_shares(
                [
                    {"status": "limit" if "--" in end else end, "message": end}
                    | {"cpu_seconds": seconds, "programs": 1}
                    for end, seconds in shares
                ]
            )
            return record["status"], until(record), record["seconds"]

        self.assertEqual(combined(("exhausted", 5), ("--max-cost", 2)), ("limit", "bound", 5))
        self.assertEqual(combined(("--max-cost", 5), ("--memory", 2)), ("limit", "", 5))
        self.assertEqual(
            combined(("timeout", 1), ("solved", 4), ("solved", 3)), ("solved", "solution", 3)
        )

    def test_speed_up_leaves_out_tasks_that_end_differently(self) -> None:
        runs = [("a", 2, "bound", 12), ("a", 8, "bound", 4), ("b", 2, "", 9), ("b", 8, "bound", 1)]
        outcomes = [
            Outcome("heap", ranks, 0, name, name, "", end, seconds, 0, "", [], [])
            for name, ranks, end, seconds in runs
        ]
        rows = [(r["tasks"], r["speed_up"], r["efficiency"]) for r in speed_up_rows(outcomes)]
        self.assertEqual(rows, [(1, 1, 1), (1, 3, 0.75)])
        (summary,) = speed_up_summary([r | {"measured": ""} for r in speed_up_rows(outcomes)])
        self.assertRegex(summary, r"^heap, \d+ ranks: 3.00 times as fast as")

    def test_names_stay_text(self) -> None:
        for name in ["=A1", "+1", "-1", "@a", "\t=1", "007", "1e5", "(1)", "TRUE", "Mar-1", "'a"]:
            self.assertEqual(cell(name), f"'{name}")
        for name in ["evens", "dc8-001", "maximum", "(SORT var0)", ""]:
            self.assertEqual(cell(name), name)
