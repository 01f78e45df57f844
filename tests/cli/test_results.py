"""--output and --resume."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from harness import (
    CONTRADICTORY,
    EVENS,
    IMPOSSIBLE,
    MPI_ENVIRONMENT,
    PATIENCE,
    ROOT,
    SUNDER,
    CommandTest,
    Record,
    lines_of,
    records_in,
    task,
)

FORMAT_1 = Path(__file__).parent / "format-1"
SOLVE = ("solve", "suite.jsonl", "--output", "out.jsonl")
RESUME = (*SOLVE, "--resume")


def easy(number: int) -> Record:
    return task(f"easy-{number}", ([number, 3], [3, number]), ([1, 5, 2], [2, 5, 1]))


def nameless(given: Record) -> Record:
    return {key: value for key, value in given.items() if key != "name"}


class ResultsTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.results = self.folder / "out.jsonl"
        self.checkpoint = self.folder / "out.jsonl.checkpoint"

    def suite(self, *tasks: Record) -> None:
        self.file("suite.jsonl", lines_of(*tasks))

    def recorded(self, key: str = "task") -> list[object]:
        return sorted(each[key] for each in records_in(self.results.read_text(encoding="utf-8")))

    def searched(self, *words: object, ranks: int = 0) -> list[str]:
        output, _ = self.sunder(*words, "--json", ranks=ranks)
        return sorted(each["task"] for each in records_in(output))

    def await_checkpoint(self, process: subprocess.Popen[str], nudge: int = 0) -> None:
        """`nudge` is a signal to send meanwhile, once a record shows that it will be caught."""
        deadline = time.monotonic() + PATIENCE
        while not self.checkpoint.exists():
            self.assertIsNone(process.poll())
            self.assertLess(time.monotonic(), deadline)
            if nudge and self.results.exists() and self.results.stat().st_size:
                process.send_signal(nudge)
            time.sleep(0.05)

    def kill_a_search(self, *options: object) -> None:
        self.suite(EVENS, IMPOSSIBLE)
        process = self.start(*RESUME, "--timeout=0", "--checkpoint-every=0.01", *options)
        self.await_checkpoint(process)
        process.kill()
        process.wait()

    def test_the_file_has_what_json_prints_and_is_never_overwritten(self) -> None:
        self.file("suite.jsonl", lines_of(EVENS, CONTRADICTORY) + '{"name": "broken"}\n')
        output, _ = self.sunder(*SOLVE, "--json")
        self.assertEqual(self.recorded("status"), ["contradictory", "error", "solved"])
        self.assertIn("--resume", self.refusal(*SOLVE))
        self.assertEqual(self.searched(*RESUME), [])
        self.sunder(*RESUME, "--require-solved", code=1)
        self.assertEqual(self.results.read_text(encoding="utf-8"), output)

    def test_the_file_may_not_lie_among_the_tasks(self) -> None:
        self.suite(EVENS)
        self.assertIn("folder of tasks", self.refusal("solve", self.folder, *RESUME[2:]))
        self.assertFalse(self.results.exists())
        self.sunder(*SOLVE)
        self.assertIn("is also the --output", self.refusal(*RESUME, "./out.jsonl"))
        with self.results.open("a") as results:
            process = self.start("solve", "suite.jsonl", "out.jsonl", "--json", stdout=results)
        self.assertIn("is also standard output", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(self.recorded(), ["evens"])

    def test_what_is_printed_to_a_closed_stream_stays_out_of_the_file(self) -> None:
        self.suite(EVENS)
        for stream, code in [(1, 2), (2, 0)]:
            process = self.start(*SOLVE, "absent.json", preexec_fn=partial(os.close, stream))
            self.assertEqual(process.wait(PATIENCE), code)
            self.assertIn("evens", self.recorded())
            self.results.unlink()

    def test_only_the_records_of_todays_tasks_must_be_solved(self) -> None:
        self.suite(EVENS, CONTRADICTORY, {"name": "easy-1"})
        self.sunder(*RESUME)
        for left, code in [(CONTRADICTORY, 1), ({"name": "easy-1"}, 1), (easy(1), 0)]:
            self.suite(EVENS, left)
            self.sunder(*RESUME, "--require-solved", code=code)

    def test_resuming_goes_by_content(self) -> None:
        self.suite(easy(1), easy(2), nameless(easy(3)), nameless(easy(4)))
        self.sunder(*RESUME)
        edited = {**easy(5), "name": "easy-1"}
        tasks = [nameless(easy(4)), easy(2), nameless(easy(3)), easy(2), edited, easy(6)]
        self.file("moved.json", json.dumps(tasks, indent=2))
        resume = ["solve", "moved.json", *RESUME[2:]]
        self.assertEqual(self.searched(*resume, ranks=2), ["easy-1", "easy-2", "easy-6"])
        self.assertEqual(self.searched(*resume), [])

    def test_nameless_copies_keep_their_own_records(self) -> None:
        for name in "ab":
            self.file(f"{name}.json", lines_of(nameless(EVENS)))
        self.sunder("solve", "b.json", *RESUME[2:])
        self.sunder("solve", "a.json", "b.json", *RESUME[2:])
        self.assertEqual(self.recorded(), ["a", "b"])

    def test_a_file_cut_anywhere_is_completed(self) -> None:
        self.suite(easy(1), easy(2))
        self.sunder(*SOLVE)
        whole = self.results.read_bytes()
        first = whole.index(b"\n") + 1
        cuts = [0, 1, first - 2, first - 1, first, first + 1, first + 99, len(whole) - 1]
        saved = b"\xef\xbb\xbf" + whole[:first].replace(b"\n", b"\r\n\r\n")
        for left in [*(whole[:cut] for cut in cuts), whole[:first] + bytes(50), saved]:
            with self.subTest(left[-20:]):
                self.results.write_bytes(left)
                self.sunder(*RESUME)
                lines = self.results.read_text(encoding="utf-8-sig").splitlines()
                names = [json.loads(line)["task"] for line in lines if line]
                self.assertEqual(names, ["easy-1", "easy-2"])

    def test_other_files_are_refused_and_left_alone(self) -> None:
        self.suite(EVENS)
        record = self.solve(EVENS)
        for text, complaint in [
            ("my notes", "out.jsonl:1: not a record"),
            (json.dumps(EVENS)[:-1], "out.jsonl:1: not a record"),
            (json.dumps(EVENS), "out.jsonl:1: not a record"),
            (lines_of(record) + '{"task\n' + lines_of(record), "out.jsonl:2: not a record"),
            (lines_of({"format": 2}), "format 2 needs a later Sunder"),
        ]:
            with self.subTest(complaint):
                self.file("out.jsonl", text)
                self.assertIn(complaint, self.refusal(*RESUME))
                self.assertEqual(self.results.read_text(encoding="utf-8"), text)
        self.assertIn("needs --output", self.refusal("solve", "-", "--resume"))
        self.assertIn("not a regular file", self.refusal("solve", "-", "--output", self.folder))
        self.assertIn("No such file", self.refusal("solve", "-", "--output", "absent/out"))

    def test_limits_may_change_but_not_the_search(self) -> None:
        self.suite(EVENS)
        seed = f"--seed={2**64 - 1}"
        self.sunder(*SOLVE, seed)
        self.assertIn("--depth was unset, not 3", self.refusal(*RESUME, seed, "--depth=3"))
        self.assertIn("--seed was", self.refusal(*RESUME, f"--seed={2**64 - 2}"))
        _, notices = self.sunder(*RESUME, seed, "--timeout=5", "--memory=64M")
        self.assertIn("--timeout was 60, not 5", notices)

    def test_a_full_disk_stops_the_run_and_keeps_whole_records(self) -> None:
        self.suite(*map(easy, range(20)))
        process = self.start(
            *SOLVE, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))
        )
        self.assertIn("cannot write to out.jsonl", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual(process.returncode, 2)
        self.assertIn(len(self.recorded()), range(1, 20))
        self.sunder(*RESUME)
        self.assertEqual(self.recorded(), sorted(easy(n)["name"] for n in range(20)))

    def test_signals_checkpoint_and_a_second_run_is_locked_out(self) -> None:
        self.suite(EVENS, IMPOSSIBLE)
        process = self.start(*SOLVE, "--json", "--timeout=0", "--checkpoint-every=0")
        self.await_checkpoint(process, signal.SIGUSR1)
        process.send_signal(signal.SIGSTOP)
        self.assertIn("in use by another run", self.refusal(*RESUME))
        process.send_signal(signal.SIGCONT)
        self.checkpoint.unlink()
        process.terminate()
        _, interrupted = records_in(process.communicate(timeout=PATIENCE)[0])
        self.assertEqual((interrupted["status"], self.recorded()), ("interrupted", ["evens"]))

        resumed = self.record(*RESUME, "--max-programs", interrupted["programs"] + 1000)
        self.assertEqual(resumed["programs"], interrupted["programs"] + 1000)
        self.assertEqual(sum(resumed["rank_programs"]), 1000)
        self.assertFalse(self.checkpoint.exists())

    def test_every_rank_survives_a_request_for_a_checkpoint(self) -> None:
        self.suite(EVENS, IMPOSSIBLE)
        words = [*SOLVE, "--timeout=0", "--checkpoint-every=0", "--one-at-a-time"]
        process = self.start(*words, ranks=2)
        self.addCleanup(process.communicate, timeout=PATIENCE)
        self.addCleanup(process.terminate)
        self.await_checkpoint(process, signal.SIGUSR1)
        self.checkpoint.unlink()
        self.await_checkpoint(process, signal.SIGUSR1)

    def test_a_killed_search_goes_on_with_other_ranks(self) -> None:
        self.kill_a_search()
        self.results.unlink()
        self.assertIn("out.jsonl.checkpoint already exists", self.refusal(*SOLVE))
        self.sunder(*RESUME, "--timeout=0.2", ranks=2)
        records = {each["task"]: each for each in records_in(self.results.read_text())}
        resumed = records["impossible"]
        self.assertGreater(resumed["programs"], sum(resumed["rank_programs"]))

    def test_a_checkpoint_of_an_edited_grammar_is_refused_and_kept(self) -> None:
        language = (ROOT / "configs" / "deepcoder.dsl").read_text(encoding="utf-8")
        language += "(define (rest v) (DROP 1 v))"
        self.file("own.dsl", language)
        self.kill_a_search("--dsl=own.dsl")
        before = self.checkpoint.read_bytes()
        for old, new in [("SORT REVERSE", "REVERSE SORT"), ("DROP 1", "DROP 2")]:
            self.file("own.dsl", language.replace(old, new))
            self.assertIn("another grammar", self.refusal(*RESUME, "--dsl=own.dsl"))
        self.assertEqual(self.checkpoint.read_bytes(), before)

    def test_files_of_format_1_are_resumed(self) -> None:
        """These files must never be made anew: they stand for those that users have."""
        shutil.copytree(FORMAT_1, self.folder, dirs_exist_ok=True)
        options = ["--dsl=lists.dsl", "--search=heap", "--no-prune", "--max-programs=1"]
        resumed = self.record(*RESUME, *options)
        self.assertEqual((resumed["task"], resumed["status"]), ("impossible", "limit"))
        self.assertGreater(resumed["programs"], 1000)
        self.assertEqual(self.recorded(), ["evens", "impossible"])

    def test_a_share_or_another_grammar_from_an_earlier_version_starts_over(self) -> None:
        shutil.copytree(FORMAT_1, self.folder, dirs_exist_ok=True)
        options = ["--dsl=lists.dsl", "--search=heap", "--no-prune", "--max-programs=1"]
        share = ["solve", "suite.jsonl", "--output=share.jsonl", "--resume", "--share=1/300"]
        self.assertEqual(self.record(*share, *options)["programs"], 1)
        self.file("lists.dsl", (FORMAT_1 / "lists.dsl").read_text().replace("SORT ", ""))
        self.assertEqual(self.record(*RESUME, *options)["programs"], 1)

    def test_random_kills_lose_and_double_nothing(self) -> None:
        script = ROOT / "scripts" / "benchmark_kills.py"
        words = ["--sunder", SUNDER, "--launcher=mpirun", "--kills=4", "--tasks=200"]
        report = subprocess.check_output(
            [sys.executable, script, *words, "--ranks", "1", "2"],
            encoding="utf-8",
            env=MPI_ENVIRONMENT,
            timeout=PATIENCE,
        )
        self.assertRegex(report, r"4 random kills .* 0 records lost, 0 doubled")
