"""Past a limit of docs/limits.md comes a refusal, also under a low ulimit."""

from __future__ import annotations

import json
import os
import resource
import unittest
from pathlib import Path
from typing import Any

from harness import EVENS, IMPOSSIBLE, PATIENCE, SUNDER, CommandTest, lines_of, records_in, task

KIBIBYTE = 1 << 10
MEBIBYTE = 1 << 20
SMALL_STACK = {resource.RLIMIT_STACK: 128 * KIBIBYTE}
SYGUS = "(set-logic LIA)\n(synth-fun f ((x Int)) Int)\n(constraint (= (f 1) {}))\n(check-synth)"

# AddressSanitizer reserves terabytes, and does not support a switch of stacks.
needs_plain_build = unittest.skipIf(b"__asan_init" in Path(SUNDER).read_bytes(), "sanitized")


def nested(opening: str, core: str, closing: str, depth: int) -> str:
    return opening * depth + core + closing * depth


def task_text(given: str) -> str:
    return f'{{"examples": [{{"inputs": [{given}], "output": 1}}]}}'


class Limits(CommandTest):
    def under(self, limits: dict[int, int], *words: object, code: int) -> str:
        """All that it prints."""

        def lower_limits() -> None:
            for kind, limit in limits.items():
                resource.setrlimit(kind, (limit, limit))

        process = self.start(*words, preexec_fn=lower_limits)
        text = "".join(process.communicate("", timeout=PATIENCE))
        self.assertEqual(process.returncode, code, text)
        return text

    def test_a_file_past_a_limit_is_refused_on_a_small_stack(self) -> None:
        example = '{"inputs":[1],"output":1}'
        for name, text, complaint in [
            ("deep.json", task_text(nested("[", "1", "]", 17)), "16"),
            ("deeper.json", task_text(nested("[", "1", "]", 990)), "16"),
            ("deepest.json", task_text(nested("[", "1", "]", 10**5)), "nests too deeply"),
            ("wide.json", task_text(",".join(["1"] * 17)), "16"),
            ("many.json", f'{{"examples": [{",".join([example] * 100_001)}]}}', "100000"),
            ("long.json", task_text(f'"{"a" * 64 * MEBIBYTE}"'), "64 MiB"),
            ("large.json", task_text(str(2**63)), "64"),
            ("deep.sl", SYGUS.format(nested("(- ", "1", ")", 10**5)), "limit of 1000"),
            ("long.sl", SYGUS.format(" " * 16 * MEBIBYTE + "1"), "16 MiB"),
            ("wide.csv", ("a," * 20_000 + "b\n") * 3, "16384"),
        ]:
            with self.subTest(name):
                self.assertIn(
                    complaint, self.under(SMALL_STACK, "solve", self.file(name, text), code=2)
                )

    def test_a_file_past_its_size_is_refused_unread(self) -> None:
        for name, size in ("tasks.jsonl", 1024), ("table.csv", 256):
            with self.subTest(name):
                path = self.file(name, "")
                os.truncate(path, size * MEBIBYTE + 1)
                self.assertIn(f"limit of {size} MiB", self.refusal("solve", path))

    @needs_plain_build
    def test_the_deepest_program_runs_on_a_small_stack(self) -> None:
        deepest = nested("(+ 1 ", "var0", ")", 1000)
        self.assertEqual(self.under(SMALL_STACK, "run", deepest, 0, code=0), "1000\n")
        self.assertIn(
            "limit of 1000", self.under(SMALL_STACK, "run", f"(+ 1 {deepest})", 0, code=2)
        )

    def test_a_grammar_past_the_limit_is_refused(self) -> None:
        self.assertIn("2000000 rules", self.refusal("grammar", "--dsl=list", "--max-size=100"))

    def error(self, one: dict[str, Any], *options: object) -> str:
        output, _ = self.sunder("solve", "-", "--json", *options, stdin=lines_of(one))
        (record,) = records_in(output)
        self.assertEqual(record["status"], "error")
        return str(record["message"])

    def test_a_grammar_must_fit_the_time_and_the_memory(self) -> None:
        options = ("--dsl=list", "--search=heap", "--max-size=15")
        for limit in "--timeout=0.1", "--memory=32M":
            self.assertIn("--timeout and --memory leave room", self.error(EVENS, *options, limit))
        self.assertEqual(self.solve(EVENS, *options)["status"], "solved")

    def test_a_memory_that_cannot_hold_is_refused(self) -> None:
        self.assertIn("at least 32M", self.refusal("solve", "-", "--memory=31M"))
        long = task("long", ([1] * 200_000, [1] * 200_000))
        self.assertIn("leaves 24", self.refusal("solve", "-", "--memory=32M", stdin=lines_of(long)))
        long = task("long", ("a" * 400_000, "a" * 400_000))
        needed = self.error(long, "--memory=32M").split(" of ")[1].split()[0]
        self.assertEqual(self.solve(long, "--memory", needed)["status"], "solved")

    @needs_plain_build
    def test_a_search_keeps_within_the_address_space(self) -> None:
        path = self.file("task.json", json.dumps(IMPOSSIBLE))
        for mebibytes in 48, 100, 200, 450:
            with self.subTest(mebibytes):
                limits = {resource.RLIMIT_AS: mebibytes * MEBIBYTE}
                text = self.under(limits, "solve", path, "--max-programs=30000000", code=0)
                self.assertIn("reached --max-programs", text)

    @needs_plain_build
    def test_what_outgrows_the_address_space_says_so(self) -> None:
        long = self.file("long.json", task_text(str([1] * 10**6)))
        evens = self.file("evens.json", json.dumps(EVENS))
        for words, code in [
            (("solve", long), 2),
            (("grammar", "--dsl=list", "--max-size=100"), 2),
            (("solve", evens, "--model=deepcoder", "--require-solved"), 1),
        ]:
            with self.subTest(words):
                text = self.under({resource.RLIMIT_AS: 48 * MEBIBYTE}, *words, code=code)
                self.assertIn("raise ulimit -v", text)
