"""SyGuS files, through every command."""

import json
import re
import shutil
import subprocess
import sys
import unittest

from harness import (
    EXAMPLES,
    MPI_ENVIRONMENT,
    PATIENCE,
    ROOT,
    SUNDER,
    CommandTest,
    lines_of,
    records_in,
)

AVERAGE = EXAMPLES / "average.sl"
MAILBOX = EXAMPLES / "mailbox.sl"
SEARCHES = ("bucket", "heap", "sqrt", "astar", "threshold", "sort-and-add", "dfs", "bfs")


def on_integers(rules: str, *examples: tuple[int, int]) -> str:
    """In version 1."""
    constraints = "".join(f"(constraint (= (f {x}) {y}))\n" for x, y in examples)
    return f"(synth-fun f ((n Int)) Int ((Start Int ({rules}))))\n{constraints}(check-synth)\n"


SQUARE = on_integers("n -1 (* Start Start) (+ Start Start)", (3, 8), (-5, 24), (10, 99))
SQUARES = {"(+ -1 (* n n))", "(+ (* n n) -1)"}


class SygusTest(CommandTest):
    def test_every_search_solves(self) -> None:
        for search in SEARCHES:
            record = self.record("solve", "-", "--search", search, "--depth", 3, stdin=SQUARE)
            self.assertIn(record["program"], SQUARES, search)

    def test_ranks_and_shares(self) -> None:
        path = self.file("square.sl", SQUARE)
        for split in ("levels", "count", "probability"):
            words = ["solve", path, "--max-size", 5, "--split", split]
            self.assertIn(self.record(*words, ranks=2)["program"], SQUARES)
            shares = [self.record(*words, "--share", f"{i}/3") for i in range(3)]
            found = {share["program"] for share in shares if share["status"] == "solved"}
            self.assertTrue(found and found <= SQUARES, shares)

    def test_files_as_editors_save_them(self) -> None:
        self.file("plain.sl", SQUARE)
        self.file("windows.SL", "\ufeff; (\r\n" + SQUARE.replace("\n", "\r\n\r\n"))
        plain, windows = records_in(self.sunder("solve", ".", "--json")[0])
        self.assertEqual((plain["task"], windows["task"]), ("plain", "windows"))
        self.assertEqual(plain["identity"], windows["identity"])

    def test_a_bad_file_stops_no_other(self) -> None:
        self.file("a.sl", SQUARE.replace("(= (f 3) 8)", "(> (f 3) 8)"))
        self.file("b.sl", SQUARE)
        bad, good = records_in(self.sunder("solve", ".", "--json")[0])
        self.assertIn("a.sl:2:13: only examples", bad["message"])
        self.assertEqual(good["status"], "solved")

    def test_only_a_closed_grammar_is_exhausted(self) -> None:
        for rules, status in (("n 1", "exhausted"), ("n (Constant Int)", "limit")):
            text = on_integers(rules, (1, 5), (2, 9))
            self.assertEqual(self.record("solve", "-", stdin=text)["status"], status)

    def test_bounds(self) -> None:
        path = self.file("square.sl", SQUARE)
        for bounds, count in [
            (["--depth", 2], 2 + 2 * 2**2),
            (["--depth", 3], 2 + 2 * 10**2),
            (["--depth", 2, "--min-variable-depth", 1], 1 + 2 * 2**2),
            (["--max-size", 5], 2 + 8 + 2 * 2 * 2 * 8),
        ]:
            self.assertEqual(self.record("grammar", path, *bounds)["programs"], str(count))
        self.assertEqual(self.record("solve", path, "--max-size", 4)["status"], "exhausted")
        listing, _ = self.sunder("enumerate", path, "--max-size", 3)
        costs = [float(line.split("\t")[0]) for line in listing.splitlines()]
        self.assertEqual(costs, [2] * 2 + [6] * 8)
        self.assertGreater(self.record("split", path)["by_count"][0]["balance"], 0.9)

    def test_options_that_do_not_apply(self) -> None:
        for option, value in (("--dsl", "deepcoder"), ("--weights", "random")):
            self.assertIn(option, self.record("solve", AVERAGE, option, value)["message"])
        self.assertIn("--type", self.refusal("grammar", AVERAGE, "--type", "int"))
        self.assertIn("one SyGuS file", self.refusal("grammar", AVERAGE, MAILBOX))
        self.assertIn("one SyGuS file", self.refusal("split", EXAMPLES / "evens.json"))

    def test_resuming_notices_a_changed_grammar(self) -> None:
        words = ["solve", "square.sl", "--output", "out.jsonl", "--resume", "--json"]
        changed = SQUARE.replace("n -1", "n -1 0")
        for text, solved in ((SQUARE, 1), (SQUARE, 0), (changed, 1)):
            self.file("square.sl", text)
            self.assertEqual(len(records_in(self.sunder(*words)[0])), solved)

    def test_the_service(self) -> None:
        text = lines_of({"sygus": SQUARE}, {"sygus": "\n(assume x)"}, {"sygus": "", "tests": []})
        output, _ = self.sunder("serve", stdin=text)
        replies = {reply["task"]: reply for reply in records_in(output)}
        self.assertIn(replies["line-1"]["program"], SQUARES)
        self.assertIn("sygus:2:1: the command assume", replies["line-2"]["message"])
        self.assertIn('"tests"', replies["line-3"]["message"])

        service = self.start("serve", "--socket", "socket")
        assert service.stderr
        self.assertTrue(any("listening" in line for line in service.stderr))
        submitted = self.record("submit", "--socket", "socket", MAILBOX)
        solved = self.record("solve", MAILBOX)
        for key in ("task", "identity", "status", "program"):
            self.assertEqual(submitted[key], solved[key])

    @unittest.skipUnless(shutil.which("cvc5"), "cvc5 is missing")
    def test_cvc5_accepts_the_definitions(self) -> None:
        without_grammar = self.file(
            "title.sl",
            "(set-logic SLIA)\n(synth-fun title ((|the name| String)) String)\n"
            '(constraint (= (title "Ada") "\\u{2116} ""Ada"))\n'
            '(constraint (= (title "Bo") "\\u{2116} ""Bo"))\n(check-synth)\n',
        )
        for path in (AVERAGE, MAILBOX, without_grammar):
            text = path.read_text(encoding="utf-8")
            constraints = re.findall(r"^\(constraint (.*)\)$", text, re.MULTILINE)
            script = [
                "(set-logic ALL)",
                *re.findall(r"^\(define-fun .*", text, re.MULTILINE),
                self.sunder("solve", path)[0].splitlines()[1],
                f"(assert (not (and {' '.join(constraints)})))(check-sat)",
            ]
            words = ["cvc5", "--lang=smt2"]
            verdict = subprocess.check_output(words, input="\n".join(script), encoding="utf-8")
            self.assertEqual(verdict, "unsat\n", script)

    @unittest.skipUnless(shutil.which("cvc4"), "cvc4 is missing")
    def test_the_benchmark_reports(self) -> None:
        self.file("square.sl", "(set-logic ALL)" + SQUARE)
        self.file("square-long.sl", "(set-logic ALL)" + on_integers("n", (2, 3), (4, 1)))
        words = [str(ROOT / "scripts" / "benchmark_sygus.py"), ".", "--sunder", SUNDER]
        words += ["--timeout", "2", "--peer-results", "peer.json", "--checker", "true"]
        table = subprocess.check_output(
            [sys.executable, *words],
            cwd=self.folder,
            env=MPI_ENVIRONMENT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        self.assertRegex(table, r"Sunder, 2 ranks \| 1 \|.* 50\.0% over 1 short")
        self.assertEqual(len(json.loads((self.folder / "peer.json").read_bytes())), 3)
