"""The scripts run and report; no figure is judged."""

import json
import sys

from harness import IMPOSSIBLE, ROOT, SUNDER, CommandTest, lines_of


class ScriptsTest(CommandTest):
    def script(self, name: str, *words: object, code: int = 0) -> str:
        script = [sys.executable, str(ROOT / "scripts" / name)]
        return self.run_script([*script, *map(str, words)], code).stdout

    def benchmark(self, words: str, code: int = 0) -> str:
        self.file("deepcoder-8.jsonl", lines_of(IMPOSSIBLE))
        return self.script("benchmark.py", *words.split(), "--sunder", SUNDER, code=code)

    def test_the_training_benchmark_reports(self) -> None:
        words = ["--sunder", SUNDER, "--networks", "rules", "--tasks", 20, "--repeats", 1]
        self.assertIn("| `rules` | All |", self.script("benchmark_training.py", *words))

    def test_the_proposals_benchmark_reports(self) -> None:
        grammar = "(synth-fun f ((x Int)) Int ((Start Int (x 1 (+ Start Start)))))"
        for name, output in [("right", 6), ("close", 7)]:
            self.file(f"{name}.sl", f"{grammar} (constraint (= (f 5) {output})) (check-synth)")
            self.file(f"{name}.proposals.json", json.dumps(["(+ x 1)"]))
        report = self.script("benchmark_proposals.py", ".", "--sunder", SUNDER)
        self.assertIn("solves 1 of 2 tasks outright", report)
        self.assertIn("| Narcissus without repair | 1 |", report)

    def test_benchmarks_report(self) -> None:
        self.file("peers.json", json.dumps({"heap": {"slow": 10}}))
        for words, expected in [
            ("heap --programs 1000 --seeds 1 --peers peers.json", "against slow"),
            ("sqrt --programs 1000 --seeds 1", "programs a second"),
            ("bucket . --timeout 0.05", "programs a second"),
            ("deepcoder . --sets deepcoder-8 --timeout 0.05 --checker true", "0 of 1"),
            ("balance --shares 2 --seeds 1", "2 shares by probability"),
            ("ranks . --max-cost 15", "times"),
            ("shares . --max-cost 15 --shares 2 --split levels count", "2 shares by count"),
            ("startup --repeats 2", "median of 2"),
        ]:
            with self.subTest(words):
                self.assertIn(expected, self.benchmark(words))

    def test_a_failed_check_gives_no_figure(self) -> None:
        words = "deepcoder . --sets deepcoder-8 --timeout 0.05 --ranks 1 --checker false"
        self.assertEqual(self.benchmark(words, code=1), "")

    def test_counting_tests(self) -> None:
        programs = [
            {"result": "OK", "stdout": "[       OK ] one\n[       OK ] two\n"},
            {"result": "FAIL", "stdout": "[  FAILED  ] three\n", "stderr": "[  FAILED  ] three\n"},
            {"result": "FAIL", "stdout": "", "stderr": "test_a (A) ... ok\nFAIL: test_b (A)\n"},
            {"result": "TIMEOUT", "stdout": ""},
        ]
        log = self.file("log.json", lines_of(*programs))
        self.assertEqual(self.script("count_tests.py", log, code=1), "3 passed, 3 failed\n")
