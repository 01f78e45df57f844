"""Past a limit of docs/limits.md comes a refusal, also under a low ulimit."""

from __future__ import annotations

import json
import os
import random
import resource
import unittest
from pathlib import Path
from typing import Any

from harness import EVENS, IMPOSSIBLE, PATIENCE, SUNDER, CommandTest, lines_of, records_in, task

KIBIBYTE = 1 << 10
MEBIBYTE = 1 << 20
SMALL_STACK = {resource.RLIMIT_STACK: 128 * KIBIBYTE}
SYGUS = "(set-logic LIA)\n(synth-fun f ((x Int)) Int)\n(constraint (= (f 1) {}))\n(check-synth)"
POLYMORPHIC = "(define (first a b c d e f g h) a)"  # an instance for each type of each argument

# AddressSanitizer reserves terabytes, and does not support a switch of stacks.
SANITIZED = b"__asan_init" in Path(SUNDER).read_bytes()
SCARCITY = {} if SANITIZED else {**SMALL_STACK, resource.RLIMIT_AS: 400 * MEBIBYTE}
needs_plain_build = unittest.skipIf(SANITIZED, "sanitized")


def series(pattern: str, count: int) -> str:
    return " ".join(pattern.format(number) for number in range(count))


def nested(opening: str, core: str, closing: str, depth: int) -> str:
    return opening * depth + core + closing * depth


def doublings(count: int) -> str:
    """SyGuS macros, each twice the size of the one before."""
    return "(define-fun g0 ((x Int)) Int x)" + "".join(
        f"(define-fun g{n + 1} ((x Int)) Int (+ (g{n} x) (g{n} x)))" for n in range(count)
    )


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

    def assert_refused(self, complaint: str, *words: object) -> None:
        with self.subTest(complaint, words=str(words)[:100]):
            self.assertIn(complaint, self.under(SCARCITY, *words, code=2))

    def assert_task_refused(self, name: str, text: str, complaint: str, *options: object) -> None:
        """With so much --memory that it comes to the limit itself."""
        self.assert_refused(complaint, "solve", self.file(name, text), "--memory=8G", *options)

    def test_a_task_past_a_limit_is_refused(self) -> None:
        examples = ",".join(['{"inputs":[1],"output":1}'] * 100_001)
        for text, complaint in [
            (task_text(nested("[", "1", "]", 17)), "limit of 16"),
            (task_text(nested("[", "1", "]", 990)), "limit of 16"),
            (task_text(nested("[", "1", "]", 10**5)), "nests too deeply"),
            (task_text(",".join(["1"] * 17)), "limit of 16"),
            (f'{{"examples": [{examples}]}}', "examples are more than the limit of 100000"),
            (f'{task_text("1")[:-1]}, "tests": [{examples}]}}', "tests are more than the limit"),
            (task_text(f'"{"a" * 64 * MEBIBYTE}"'), "64 MiB"),
            (task_text(str(2**63)), "64 bits"),
            (json.dumps({**EVENS, "proposals": ["1"] * 10_001}), "limit of 10000"),
            (json.dumps({**EVENS, "proposals": ["1" * (256 * KIBIBYTE + 1)]}), "256 KiB"),
        ]:
            self.assert_task_refused("task.json", text, complaint)

    def test_sygus_past_a_limit_is_refused(self) -> None:
        def with_grammar(grammar: str) -> str:
            return SYGUS.format(1).replace(") Int)", f") Int ({grammar}))")

        for text, complaint in [
            (SYGUS.format(nested("(- ", "1", ")", 10**5)), "limit of 1000"),
            (SYGUS.format(" " * 16 * MEBIBYTE + "1"), "16 MiB"),
            (SYGUS.format("1))(constraint (= (f 1) " * 100_000 + "1"), "limit of 100000"),
            (SYGUS.format(1).replace("(x Int)", series("(x{} Int)", 17)), "limit of 16"),
            (SYGUS.format(1).replace("(x Int)", "(x (_ BitVec 65))"), "64 bits"),
            (f"(define-fun g ({series('(x{} Int)', 9)}) Int 1)", "limit of 8"),
            (with_grammar(f"(S Int (x (+ {'S ' * 9})))"), "limit of 8"),
            (doublings(12), "limit of 2000 nodes"),
            (with_grammar(series("(S{} Int (x))", 2001)), "2000 non-terminals"),
            (with_grammar(f"(S Int ({series('{}', 100_001)}))"), "100000 rules"),
            (with_grammar("(S Int ((! x :weight 101)))"), "up to 100"),
        ]:
            self.assert_task_refused("task.sl", text, complaint)

    def test_a_table_past_a_limit_is_refused(self) -> None:
        columns = series("c{}", 18).replace(" ", ",")
        for text, complaint in [
            (("a," * 20_000 + "b\n") * 3, "16384 columns"),
            ("a,b\n" * (MEBIBYTE + 1), "1048576 rows"),
            (f"{columns}\n{'a,' * 17}b\n{'c,' * 17}\n", "16"),
        ]:
            self.assert_task_refused("table.csv", text, complaint)

    def test_a_dsl_past_a_limit_is_refused(self) -> None:
        for number in range(65):
            self.file(f"{number}.dsl", f"(constants {number})")
        definitions = "(define (g0 x) (+ x 1))" + "".join(
            f"(define (g{n + 1} x) (g{n} (g{n} x)))" for n in range(12)
        )
        for text, complaint in [
            (f"(constants {series('{}', 1001)})", "1000 primitives and constants"),
            (series('(include "{}.dsl")', 65), "64 included"),
            (f"(define (g {series('x{}', 9)}) 1)", "8"),
            (definitions, "limit of 5000"),
            (f"(primitives +) (constraints {'(unique +)' * 1001})", "1000 constraints"),
            (f"(include list) (constraints (forbid {nested('(+ 1 ', '1', ')', 32)}))", "64 nodes"),
            (f"(primitives +) (constraints (forbid {series('(+ ?a{}', 17)} ?b{')' * 17}))", "16"),
        ]:
            self.assert_refused(complaint, "grammar", "--dsl", self.file("large.dsl", text))

    def test_a_program_or_a_grammar_past_a_limit_is_refused(self) -> None:
        self.assert_refused(
            "1000 names", "run", nested(f"(lambda ({series('x{}', 8)}) ", "1", ")", 126), 0
        )
        self.assert_refused("2000000 rules", "grammar", "--dsl=list", "--max-size=100")
        self.assert_refused("16", "grammar", "--dsl=list", "--type-size=17")
        self.assert_refused("20000 digits", "grammar", "--dsl=deepcoder", "--depth=30")

    def test_a_file_past_its_size_is_refused_unread(self) -> None:
        evens = self.file("evens.json", json.dumps(EVENS))
        for name, size, words in [
            ("tasks.jsonl", 1024, ()),
            ("table.csv", 256, ()),
            ("large.dsl", 1, (evens, "--dsl")),
            ("weights.json", 16, (evens, "--weights")),
            ("proposals.json", 64, (evens, "--proposals")),
            ("model.safetensors", 256, (evens, "--model")),
        ]:
            path = self.file(name, "")
            os.truncate(path, size * MEBIBYTE + 1)
            self.assert_refused(f"limit of {size} MiB", "solve", *words, path)

    def test_what_cannot_be_read_within_the_limits_is_refused(self) -> None:
        evens = self.file("evens.json", json.dumps(EVENS))
        table = self.file("long.csv", "a,b\n" * 400_000)
        sygus = self.file("long.sl", SYGUS.format(f"(+ {'1 ' * 500_000})"))
        numbers = self.file("long.json", task_text(str([1] * 400_000)))
        calls = series("(constraint (= (f {0}) (g8 {0})))", 10_000)
        macros = self.file(
            "macros.sl", doublings(8) + SYGUS.format(1).replace("(check", calls + "(check")
        )
        for path in table, sygus, numbers, macros:
            self.assert_refused("--memory leaves 24", "solve", path, "--memory=32M")
            self.assert_refused("longer than --timeout", "solve", path, "--timeout=0.01")
        for option in "--proposals", "--weights":
            self.assert_refused("--memory leaves", "solve", evens, option, numbers, "--memory=32M")
        output, _ = self.sunder("serve", "--memory=32M", stdin=numbers.read_text())
        self.assertIn("--memory leaves 8", output)

    @needs_plain_build
    def test_a_long_suite_is_not_held_and_reading_counts_in_the_peak(self) -> None:
        easy = task("easy", (1, 1))
        suite = lines_of({**easy, "remark": [1] * 180_000}, *[{**easy, "remark": "." * 10**6}] * 40)
        output, _ = self.sunder("solve", "-", "--json", "--memory=32M", stdin=suite)
        peaks = [record["peak_memory"] / MEBIBYTE for record in records_in(output)]
        self.assertEqual(len(peaks), 41)
        self.assertGreater(peaks[0], 14)
        self.assertLess(max(peaks), 32)

    @needs_plain_build
    def test_the_deepest_program_runs_on_a_small_stack(self) -> None:
        deepest = nested("(+ 1 ", "var0", ")", 1000)
        self.assertEqual(self.under(SMALL_STACK, "run", deepest, 0, code=0), "1000\n")
        self.assertIn(
            "limit of 1000", self.under(SMALL_STACK, "run", f"(+ 1 {deepest})", 0, code=2)
        )

    @needs_plain_build
    def test_values_many_times_the_size_of_long_lists_keep_within_the_memory(self) -> None:
        numbers = random.Random(0)
        lists = [numbers.choices(range(100), k=3000) for _ in range(16)]
        noise = task("noise", *zip(lists[:8], lists[8:]))
        record = self.solve(noise, "--dsl=dreamcoder", "--memory=64M", "--max-programs=150000")
        self.assertEqual(record["status"], "limit")
        self.assertLess(record["peak_memory"], 64 * MEBIBYTE)

    def error(self, one: dict[str, Any], *options: object) -> str:
        output, _ = self.sunder("solve", "-", "--json", *options, stdin=lines_of(one))
        (record,) = records_in(output)
        self.assertEqual(record["status"], "error")
        return str(record["message"])

    def test_a_grammar_must_fit_the_memory(self) -> None:
        options = ("--dsl=list", "--search=heap", "--max-size=15")
        self.assertIn("--memory leaves room", self.error(EVENS, *options, "--memory=32M"))
        self.assertEqual(self.solve(EVENS, *options)["status"], "solved")

    @needs_plain_build
    def test_a_grammar_must_fit_the_address_space(self) -> None:
        path = self.file("evens.json", json.dumps(EVENS))
        options = ("--dsl", str(self.file("any.dsl", POLYMORPHIC)), "--type-size=16")
        limits = {resource.RLIMIT_AS: 64 * MEBIBYTE}
        self.assertIn("--memory leaves room", self.under(limits, "solve", path, *options, code=0))

    def test_nothing_is_prepared_once_the_time_is_over(self) -> None:
        proposed = {**IMPOSSIBLE, "proposals": ["(sort var0)"]}
        constrained = self.file("sorted.dsl", "(include list) (constraints (contains sort))")
        polymorphic = self.file("any.dsl", POLYMORPHIC)
        for one, options in [
            (IMPOSSIBLE, ("--dsl=list", "--max-size=100")),
            (IMPOSSIBLE, ("--dsl", constrained)),
            (IMPOSSIBLE, ("--dsl=list", "--sketch=(sort ?)")),
            (IMPOSSIBLE, ("--dsl", polymorphic, "--type-size=16")),
            (proposed, ("--dsl=list", "--trust=1")),
        ]:
            with self.subTest(options):
                record = self.solve(one, *options, "--timeout=1e-9")
                self.assertEqual((record["status"], record["programs"]), ("timeout", 0))
                self.assertIn("would outlast --timeout", record["message"])

    def test_a_memory_that_cannot_hold_is_refused(self) -> None:
        self.assertIn("at least 32M", self.refusal("solve", "-", "--memory=31M"))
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
