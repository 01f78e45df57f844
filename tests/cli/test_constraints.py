"""Constraints in DSL files, and `sunder redundancies`."""

import json
import math
import random
import unittest
from pathlib import Path

from harness import CommandTest, Record, task
from plain_checker import LANGUAGE, Tree, parse, random_constraint, satisfies, show, subtrees

TABLES = Path(__file__).parents[1] / "constraint"
INTEGERS = ("--type", "int -> int")


def level(record: Record, weights: dict[str, int]) -> int:
    """Of an answer that is a chain of primitives on an input of weight 1."""
    total = sum(weights.values()) + 1
    chain = subtrees(parse(record["program"]))[:-1]
    return sum(max(1, round(math.log2(total / weights[link[0]]))) for link in chain)


class ConstraintsTest(CommandTest):
    def count(self, dsl: object, size: int, *options: object) -> int:
        words = ("--dsl", dsl, "--max-size", size, "--quiet", *options)
        return int(self.record("enumerate", *words)["programs"])

    def listed(self, dsl: object, *options: object) -> list[Tree]:
        output, _ = self.sunder("enumerate", "--dsl", dsl, *INTEGERS, *options)
        return [parse(line.split("\t")[1]) for line in output.splitlines()]

    def constrained(self, *constraints: Tree) -> Path:
        return self.file("own.dsl", f"{LANGUAGE} (constraints {' '.join(map(show, constraints))})")

    def test_arithmetic_has_the_published_counts(self) -> None:
        counts = [self.count("arithmetic", size, *INTEGERS) for size in (3, 5, 7, 9)]
        self.assertEqual(counts, [201, 7798, 383688, 21192628])
        self.assertEqual(self.count("arithmetic", 7, *INTEGERS, "--no-prune"), 2000867)

    def test_robots_and_lists_have_the_published_counts(self) -> None:
        robots = [1, 7, 33, 133, 469, 1457, 4025, 9997, 22605, 47129, 91665, 168021]
        lists = [1, 1, 6, 6, 31, 56, 206, 556, 1656, 5381, 16006, 53631, 166881]
        for name, kind, counts in (
            ("robots.dsl", "int -> int", robots),
            ("lists.dsl", "int -> int -> list(int)", lists),
        ):
            words = ("grammar", "--dsl", TABLES / name, "--type", kind, "--no-prune", "--max-size")
            found = [int(self.record(*words, n + 1)["programs"]) for n in range(len(counts))]
            self.assertEqual(found, counts)

    def test_grammar_calls_a_bound_a_bound(self) -> None:
        words = ("grammar", "--dsl", "arithmetic", *INTEGERS, "--max-size", 3)
        self.assertIn("programs at most: ", self.sunder(*words)[0])
        self.assertNotIn("programs", self.record(*words))

    def test_random_constraints_agree_with_the_plain_checker(self) -> None:
        everything = self.listed(self.file("plain.dsl", LANGUAGE), "--max-size", 6)
        for seed in range(40):
            dice = random.Random(seed)
            constraints = [random_constraint(dice) for _ in range(dice.randint(1, 3))]
            wanted = sorted(t for t in everything if all(satisfies(t, c) for c in constraints))
            dsl = self.constrained(*constraints)
            search = ("bucket", "astar", "dfs")[seed % 3]
            with self.subTest(constraints=list(map(show, constraints))):
                bounded = (dsl, "--max-size", 6)
                self.assertEqual(sorted(self.listed(*bounded, "--search", search)), wanted)
                shares = [self.listed(*bounded, "--share", f"{i}/2") for i in range(2)]
                self.assertEqual(sorted(shares[0] + shares[1]), wanted)
                if wanted:
                    drawn = self.listed(*bounded, "--search", "sqrt", "--max-programs", 20)
                    self.assertLessEqual(set(drawn), set(wanted))
                # Without a bound, heap search's streams depend on themselves.
                endless = (dsl, "--max-cost", 13.3)
                self.assertEqual(
                    sorted(self.listed(*endless)),
                    sorted(self.listed(*endless, "--search", "astar")),
                )

    def test_equivalence_keeps_the_only_program_that_is_allowed(self) -> None:
        double = task("double", (3, 6), (5, 10), (-2, -4))
        for text in (
            "(contains next) (contains -)",
            "(contains-subtree (- ?a ?a))",
            "(forbid (twice ?a)) (forbid (+ ?a ?a))",
            "(contains 0) (contains +) (ordered (+ ?a ?b) ?b ?a)",
        ):
            constraints = parse(f"(all {text})")[1:]
            for ranks in (0, 2):
                record = self.solve(double, "--dsl", self.constrained(*constraints), ranks=ranks)
                self.assertEqual(record["status"], "solved")
                for constraint in constraints:
                    self.assertTrue(satisfies(parse(record["program"]), constraint), text)

    def test_a_users_constraints_overrule_redundancies(self) -> None:
        twice = "(SORT (SORT (REVERSE var0)))"
        dsl = self.file("own.dsl", f"(include deepcoder) (constraints (contains-subtree {twice}))")
        sort = task("sort", ([3, 1, 2], [1, 2, 3]), ([5, 9, 4, 7], [4, 5, 7, 9]))
        for search in ("bucket", "heap"):
            self.assertEqual(self.solve(sort, "--dsl", dsl, "--search", search)["program"], twice)

    def test_identities_save_candidates_and_lose_no_cheapest_answer(self) -> None:
        names = "SORT REVERSE FILTER[>0] FILTER[EVEN] MAP[+1] MAP[*-1] MAP[*2] MAP[*4] SCAN1L[max]"
        plain = self.file("plain.dsl", f"(primitives {names})")
        found, _ = self.sunder("redundancies", "--dsl", plain)
        quick = self.file("quick.dsl", f"(primitives {names})\n{found}")
        inputs = ([3, -8, 5, 2, -1, 6], [7, 4, -3, 10, 1], [-6, 9, 2, -5, 12, 0])
        dice = random.Random(1)
        saved = 0
        for seed in range(12):
            program = "var0"
            for name in dice.choices(names.split(), k=6):
                program = f"({name} {program})"
            outputs = [json.loads(self.sunder("run", program, each)[0]) for each in inputs]
            one = task("t", *zip(inputs, outputs, strict=True), type="list(int) -> list(int)")
            shares = {name: dice.choice([1, 1, 4]) if seed % 2 else 1 for name in names.split()}
            weights = self.file("weights.json", json.dumps({"weights": shares}))
            options = ("--no-deduce", "--memory", "32M", "--weights", weights)
            slow, fast = (self.solve(one, "--dsl", dsl, *options) for dsl in (plain, quick))
            self.assertEqual(fast["status"], "solved", program)
            self.assertEqual(level(fast, shares), level(slow, shares), program)
            saved += slow["programs"] - fast["programs"]
        self.assertGreater(saved, 0)

    def test_redundancies_mind_overflow(self) -> None:
        dsl = self.file("own.dsl", "(primitives + - SORT REVERSE MAP[*2] FILTER[>0])")
        found, _ = self.sunder("redundancies", "--dsl", dsl)
        self.assertIn("(same (SORT (REVERSE ?a)) (SORT ?a))", found)
        self.assertIn("(ordered (+ ?a ?b) ?a ?b)", found)
        self.assertNotIn("(ordered (-", found)
        # Doubling first may overflow on an item that the filter drops.
        self.assertNotIn("(same (MAP[*2] (FILTER[>0] ?a))", found)

    def test_redundancies_mind_long_and_equal_lists(self) -> None:
        dsl = self.file("own.dsl", "(primitives take same? sort) (constants 10 100)")
        found, _ = self.sunder("redundancies", "--dsl", dsl)
        self.assertIn("(same (sort (sort ?a)) (sort ?a))", found)
        self.assertNotIn("(same (take", found)
        self.assertNotIn("(same (same?", found)

    def test_mining_does_not_bring_back_an_omitted_constant(self) -> None:
        language = "(primitives +) (constants 50 100) (mine (int 4)) (max-size 5)"
        add = task("add", (1, 101), (7, 107), (20, 120))
        whole = self.solve(add, "--dsl", self.file("whole.dsl", language))
        self.assertIn("100", whole["program"])
        less = self.solve(add, "--dsl", self.file("less.dsl", f"{language} (omit 100)"))
        self.assertNotIn("100", less["program"])

    def test_mistakes_are_named(self) -> None:
        for text, message in (
            ("(forbid (times ?a 0))", "2:23: 'times' is not in this DSL"),
            ("(forbid (next ?a ?b))", "takes 1 argument, not 2"),
            ("(forbid ?a)", "matches every program"),
            ("(ordered (+ ?a ?b) ?a ?c)", "'?c' names nothing"),
            ("(forbid-sequence + - (ignore +))", "cannot ignore"),
            ("(same (+ ?a 0) ?a)", "belongs in (redundant"),
            ("(unique)", "expected (unique NAME)"),
        ):
            dsl = self.file("bad.dsl", f"{LANGUAGE}\n(constraints {text})")
            self.assertIn(message, self.refusal("grammar", "--dsl", dsl, *INTEGERS))


if __name__ == "__main__":
    unittest.main()
