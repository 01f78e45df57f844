"""Sketches, against a filter over all programs and as a user meets them."""

from __future__ import annotations

import json
import random
import re
from typing import Any

from harness import EXAMPLES, CommandTest, Record, lines_of, records_in

Tree = Any  # a word, or a list of trees

DOUBLED_EVENS: Record = {
    "name": "doubled",
    "examples": [
        {"inputs": [[4, 3, 2]], "output": [4, 8]},
        {"inputs": [[7, 10, 1, -6]], "output": [-12, 20]},
        {"inputs": [[9, 8, 0, 5]], "output": [0, 16]},
    ],
}
DOUBLING = "(MAP[*2] (SORT ?))"
CONSTRAINED = """(primitives + - neg) (constants 1)
(constraints (forbid (neg (neg ?a))) (forbid (- ?a ?a)))"""


def parse(text: str) -> Tree:
    stack: list[list[Tree]] = [[]]
    for word in re.findall(r'"[^"]*"|[()]|[^\s()]+', text):
        if word == "(":
            stack.append([])
        else:
            item = stack.pop() if word == ")" else word
            stack[-1].append(item)
    return stack[0][0]


def spell(tree: Tree) -> str:
    return tree if isinstance(tree, str) else f"({' '.join(map(spell, tree))})"


def completes(program: Tree, sketch: Tree) -> bool:
    if isinstance(sketch, str) or isinstance(program, str):
        return sketch in ("?", program)
    if program[0] == "lambda" and sketch[0] != "lambda":
        return False
    return len(program) == len(sketch) and all(map(completes, program, sketch))


def punch(tree: Tree, chance: random.Random, odds: float = 0.02) -> Tree:
    """A sketch that the program completes."""
    if chance.random() < odds:
        return "?"
    if isinstance(tree, str):
        return tree
    if tree[0] == "lambda":
        return [*tree[:2], punch(tree[2], chance, 0.4)]
    return [tree[0] if chance.random() < 0.8 else "?", *(punch(t, chance, 0.4) for t in tree[1:])]


class Sketches(CommandTest):
    def programs(self, *words: object) -> list[tuple[str, float]]:
        output, _ = self.sunder("enumerate", "--json", "--no-prune", *words)
        return sorted((each["program"], each["cost"]) for each in records_in(output))

    def solve(self, task: Record, *words: object, ranks: int = 0) -> Record:
        output, _ = self.sunder("solve", "-", "--json", *words, stdin=lines_of(task), ranks=ranks)
        return records_in(output)[0]

    def test_completions_are_the_programs_that_match_each_once_at_its_cost(self) -> None:
        chance = random.Random(7)
        lambdas = "(primitives map filter + <) (constants 1) (lambdas 1)"
        grammars: list[list[object]] = [
            ["--dsl", "deepcoder", "--max-size", 3, "--weights", "random"],
            ["--dsl", self.file("lambdas.dsl", lambdas), "--max-size", 8],
            ["--dsl", self.file("few.dsl", CONSTRAINED), "--type", "int -> int", "--depth", 3],
            [EXAMPLES / "average.sl", "--max-size", 4],
        ]
        for words in grammars:
            everything = [(parse(text), text, cost) for text, cost in self.programs(*words)]
            for count in [1, 1, 2, 2, 3, 3, 5, 5, 12, 30]:
                sketches = [punch(chance.choice(everything)[0], chance) for _ in range(count)]
                options = [f"--sketch={spell(sketch)}" for sketch in sketches]
                expected = [
                    (text, cost)
                    for tree, text, cost in everything
                    if any(completes(tree, sketch) for sketch in sketches)
                ]
                self.assertEqual(self.programs(*words, *options), expected, options)

    def test_shares_divide_the_completions(self) -> None:
        words = ["--depth", 4, "--sketch", DOUBLING, "--sketch", "(MAP[*2] ?)"]
        whole = [text for text, _ in self.programs(*words)]
        for way in ["count", "probability", "sqrt"]:
            shares = [self.programs(*words, "--split", way, "--share", f"{i}/2") for i in (0, 1)]
            self.assertTrue(all(shares))
            self.assertEqual(sorted(text for share in shares for text, _ in share), whole)

    def test_every_search_completes_a_sketch_whose_names_pick_the_dsl(self) -> None:
        ways = "auto stepwise bucket heap sqrt astar threshold sort-and-add dfs bfs".split()
        guided = [["--model", "deepcoder", "--trust", "1"], ["--no-prune"], ["--no-deduce"]]
        for words in [["--search", way, "--depth", "4"] for way in ways] + guided:
            record = self.solve(DOUBLED_EVENS, "--sketch", DOUBLING, *words)
            self.assertEqual(record["program"], "(MAP[*2] (SORT (FILTER[EVEN] var0)))", words)
            self.assertEqual(record["dsl"], "deepcoder")

    def test_calls_that_can_be_undone_cost_no_candidates(self) -> None:
        lists = [[4, -3, 2, 9, 7], [7, 10, 1, -6, 5, -11], [9, 8, 0, 5, -2, 13]]
        inner = [[x * y for x, y in zip(sorted(v), v[::-1])][::-1] for v in lists]

        def solve(outputs: list[list[int]], sketch: str) -> Record:
            examples = [{"inputs": [v], "output": w} for v, w in zip(lists, outputs)]
            task = {"examples": examples, "dsl": "deepcoder", "sketch": sketch}
            return self.solve(task, "--model", "none")

        alone = solve(inner, "?")
        wrappers = {
            "(REVERSE (MAP[+1] (MAP[*2] ?)))": [[2 * x + 1 for x in v][::-1] for v in inner],
            "(ZIPWITH[-] (ZIPWITH[+] (ZIPWITH[-] var0 ?) (SORT var0)) (MAP[*3] var0))": [
                [x - y + z - 3 * x for x, y, z in zip(v, w, sorted(v))]
                for v, w in zip(lists, inner)
            ],
        }
        for sketch, outputs in wrappers.items():
            wrapped = solve(outputs, sketch)
            self.assertEqual(wrapped["program"], sketch.replace("?", alone["program"]))
            self.assertLess(wrapped["programs"], 1.1 * alone["programs"])

    def test_a_hole_may_be_longer_than_the_list_that_it_is_zipped_with(self) -> None:
        lists = [[4, -3, 2, 9, -7], [7, 10, 1, -6, 5, -11], [9, 8, 0, 5, -2, 13]]
        outputs = [[x + y for x, y in zip(sorted(v), [x for x in v if x > 0])] for v in lists]
        examples = [{"inputs": [v], "output": w} for v, w in zip(lists, outputs)]
        sketch = "(ZIPWITH[+] ? (FILTER[>0] var0))"
        record = self.solve({"examples": examples, "dsl": "deepcoder", "sketch": sketch})
        self.assertEqual(record["program"], sketch.replace("?", "(SORT var0)"))

    def test_the_option_replaces_the_key_and_the_key_is_part_of_the_task(self) -> None:
        task = {**DOUBLED_EVENS, "sketch": ["(REVERSE var0)", "(SORT (MAP[*2] ?))"]}
        own, replaced = self.solve(task), self.solve(task, "--sketch", DOUBLING)
        self.assertTrue(own["program"].startswith("(SORT (MAP[*2] "))
        self.assertTrue(replaced["program"].startswith("(MAP[*2] (SORT "))
        self.assertEqual(replaced["options"]["sketch"], [DOUBLING])
        self.assertNotEqual(own["identity"], self.solve({**task, "sketch": DOUBLING})["identity"])

    def test_a_request_replaces_the_sketches_of_the_service(self) -> None:
        request = {**DOUBLED_EVENS, "options": {"sketch": ["(SORT var0)", "(REVERSE var0)"]}}
        requests = lines_of({**request, "id": 1}, {**DOUBLED_EVENS, "id": 2})
        output, _ = self.sunder("serve", "--sketch", DOUBLING, stdin=requests)
        statuses = {each["id"]: each["status"] for each in records_in(output) if "status" in each}
        self.assertEqual(statuses, {1: "exhausted", 2: "solved"})

    def test_own_literals_and_names_and_redundant_shapes_may_be_written(self) -> None:
        examples = [{"inputs": [[n, 1]], "output": [4321 * n + 5, 4326]} for n in (3, -8, 20)]
        sketch = "(map (lambda (item) (+ (* item 04321) ?)) ?)"
        record = self.solve({"examples": examples, "sketch": sketch})
        self.assertEqual(record["program"], "(map (lambda (x0) (+ (* x0 4321) 5)) var0)")
        output, _ = self.sunder("grammar", "--json", "--sketch", "(SORT (SORT var0))")
        self.assertEqual(json.loads(output)["programs"], "1")

    def test_an_open_sygus_grammar_takes_the_literals(self) -> None:
        path = self.file(
            "open.sl",
            """(synth-fun f ((x Int)) Int ((I Int)) ((I Int (x (Constant Int) (+ I I) (* I I)))))
            (constraint (= (f 2) 1777)) (constraint (= (f 5) 4738)) (check-synth)""",
        )
        output, _ = self.sunder("solve", path, "--sketch", "(+ (* 987 ?) (- 197))")
        self.assertIn("(+ (* 987 x) (- 197))", output)
        self.assertEqual(len(self.programs(path, "--sketch", "(+ (* 987 1) 987)")), 1)
        too_wide = self.refusal("grammar", path, "--sketch", f"(+ ? {2**70})")
        self.assertIn("column 6: no program", too_wide)

    def test_a_large_sketch_costs_no_more_candidates(self) -> None:
        sketch = "(REVERSE " * 400 + DOUBLING + ")" * 400
        for way in ["auto", "heap", "astar"]:
            record = self.solve(DOUBLED_EVENS, "--sketch", sketch, "--search", way)
            self.assertEqual(record["status"], "solved")
            self.assertLess(record["programs"], 20000)

    def test_the_default_bound_leaves_room_for_the_holes(self) -> None:
        sketch = "(REVERSE " * 10 + DOUBLING + ")" * 10
        for way in ["sqrt", "dfs"]:
            record = self.solve(DOUBLED_EVENS, "--sketch", sketch, "--search", way)
            self.assertEqual(record["status"], "solved")

    def test_a_bad_sketch_gets_its_place_and_cause(self) -> None:
        for sketch, message in {
            "(SORT (SUM ?))": "column 7: argument 1 of SORT must be list(int), not int",
            "(SUM ?)": "column 1: the output must be list(int), not int",
            "(SORT ? ?)": "column 9: SORT takes 1 argument, not 2",
            "(SORT (SROT ?))": "column 8: unknown name 'SROT'",
            "(SORT (SORT ?)": "column 1: this '(' is never closed",
            "SORT ?": "column 6: text after the sketch",
            "": "column 1: expected a program with holes",
            "(SORT\n var1)": "line 2, column 2: no program of the DSL deepcoder has 'var1'",
            "(SORT (reverse ?))": "no program of the DSL",
            "(let ((x ?)) x)": "column 1: a sketch cannot hold a let",
            "(SORT (SORT (SORT ?)))": "column 13: the DSL deepcoder, within its bounds",
        }.items():
            self.assertIn(message, self.refusal("grammar", "--depth", 3, "--sketch", sketch))
        self.assertIn(
            "sketch 2, column 1: no program of the task's grammar has 'nope'",
            self.refusal("grammar", EXAMPLES / "average.sl", "--sketch=?", "--sketch=(nope ?)"),
        )
