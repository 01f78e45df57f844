from __future__ import annotations

import json
from pathlib import Path

from harness import ROOT, SUNDER, CommandTest, Record, lines_of, records_in

ROBOT = ("--plugin", Path(SUNDER).parent / "examples" / "robot" / "robot.so")
ROBOT_DSL = ROOT / "examples" / "robot" / "robot.dsl"


class GenerateTest(CommandTest):
    def generate(self, *options: object) -> list[Record]:
        return records_in(self.sunder("generate", *options)[0])

    def test_solve_solves_what_is_generated(self) -> None:
        for dsl in ["arithmetic", "deepcoder", "dreamcoder", "list", "strings", ROBOT_DSL]:
            with self.subTest(dsl):
                tasks = self.generate(*ROBOT, "--dsl", dsl, "--size", "2..4", "--count", 20)
                output, _ = self.sunder("solve", "-", *ROBOT, "--json", stdin=lines_of(*tasks))
                self.assertEqual([each["status"] for each in records_in(output)], ["solved"] * 20)

    def test_solutions_with_a_plugin_fit(self) -> None:
        for task in self.generate(*ROBOT, "--dsl", ROBOT_DSL, "--count", 10):
            for example in task["examples"]:
                inputs = map(json.dumps, example["inputs"])
                output, _ = self.sunder("run", *ROBOT, task["solution"], *inputs)
                self.assertEqual(json.loads(output), example["output"])

    def test_the_seed_decides_the_tasks(self) -> None:
        first, again, other = (self.generate("--dsl", "strings", "--seed", s) for s in (1, 1, 2))
        self.assertEqual(len(first), 100)
        self.assertEqual(first, again)
        self.assertNotEqual(first[0]["examples"], other[0]["examples"])

    def test_narrow_inputs(self) -> None:
        options = (
            "--dsl deepcoder --shape line --size 6 --examples 4 --lengths 7..9 --values -3..20"
        )
        for task in self.generate(*options.split(), "--type", "int -> list(int) -> list(int)"):
            self.assertEqual(task["solution"].count("(let "), 5)
            self.assertEqual(len(task["examples"]), 4)
            for example in task["examples"]:
                number, items = example["inputs"]
                self.assertIn(len(items), range(7, 10))
                self.assertLessEqual({number, *items}, set(range(-3, 21)))

    def test_a_dsl_with_few_good_tasks_gives_all_that_are_asked_for(self) -> None:
        dsl = self.file("digits.dsl", "(primitives to-digits from-digits print parse reverse)")
        tasks = self.generate("--dsl", dsl, "--shape", "line", "--size", "4..12", "--count", 20)
        self.assertEqual(len(tasks), 20)

    def test_histograms_go_to_standard_error(self) -> None:
        words = ("generate", "--dsl", "deepcoder", "--homogenize", "depth,list-length")
        errors = self.sunder(*words)[1]
        self.assertRegex(errors, r"(?m)^depth +\d+ drawn, 100 kept \(homogenized\)$")
        self.assertRegex(errors, r"(?m)^size +\d+ drawn, 100 kept$")
        self.assertNotIn("string-length", errors)
        self.assertEqual(self.sunder(*words, "--quiet")[1], "")

    def test_refusals(self) -> None:
        for options, complaint in [
            ("", "name the language"),
            ("--dsl nowhere", "nowhere"),
            ("--dsl list --shape line", "take functions"),
            ("--dsl list --size 0", "within 1..32"),
            ("--dsl list --size 5..3", "within 1..32"),
            ("--dsl list --size 3..", "such as 2..8"),
            ("--dsl list --examples 1", "within 2..32"),
            ("--dsl list --values 99999999999999999999", "such as 2..8"),
            ("--dsl list --homogenize size,", "not ''"),
            ("--dsl list --homogenize none,size", "not both"),
            ("--dsl list --homogenize colour", "not 'colour'"),
            ("--type int", "from 1 to 8 inputs"),
            ("--type (int->int)->int", "is made of"),
            ("--type list(t0)->int", "is made of"),
            ("--type list(list(list(list(int))))->int", "3 deep"),
            ("--dsl deepcoder --type string->int", "no good task of type string -> int"),
            ("--dsl deepcoder --shape line --type list(int)->bool", "no good task"),
            ("--dsl deepcoder --lengths 0", "no good task"),
        ]:
            with self.subTest(options):
                self.assertIn(complaint, self.refusal("generate", *options.split()))
        constants = self.file("constants.dsl", "(constants 1 2)")
        self.assertIn("no primitive", self.refusal("generate", "--dsl", constants))
