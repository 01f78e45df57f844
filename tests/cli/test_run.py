import json
from typing import Any

from harness import CommandTest


class RunTest(CommandTest):
    def value(self, *words: object) -> Any:
        return json.loads(self.sunder("run", *words)[0])

    def test_prints_json(self) -> None:
        self.assertEqual(self.value("(TAKE var0 (SORT var1))", 2, "[5, -1, 3]"), [-1, 3])
        self.assertEqual(self.value("(map (lambda (x) (gt? x 1)) var0)", "[1,2]"), [False, True])
        self.assertEqual(self.value("var0", "[[], []]"), [[], []])
        self.assertEqual(self.value("empty"), [])

    def test_negative_numbers_are_inputs(self) -> None:
        self.assertEqual(self.value("(+ var0 var1)", -3, "--dsl", "dreamcoder", -4), -7)
        self.assertEqual(self.value("--", "var0", -3), -3)

    def test_integers_keep_every_digit(self) -> None:
        self.assertEqual(self.value("(+ var0 1)", 2**63 - 2), 2**63 - 1)

    def test_undefined_programs(self) -> None:
        for words in (["(HEAD var0)", "[]"], ["(+ var0 1)", str(2**63 - 1)], ["(mod 0 1)"]):
            output, errors = self.sunder("run", *words, code=1)
            self.assertEqual(output, "")
            self.assertIn("undefined", errors)

    def test_step_limit(self) -> None:
        self.assertEqual(self.value("(length (range 50))"), 50)
        _, errors = self.sunder("run", "(length (range 50))", "--max-steps", 10, code=1)
        self.assertIn("more than 10 steps", errors)

    def test_bad_programs_and_inputs(self) -> None:
        for words, complaint in [
            (["(SORT var0", "[1]"], "program:1:"),
            (["(SROT var0)", "[1]"], "SROT"),
            (["(SORT var0)", "3"], "list(int)"),
            (["(SORT var1)", "[1]"], "var1"),
            (["SORT", "[1]"], "function"),
            (["(map + var0)", "[1]"], "function"),
            (["var0", "1", "[1,"], "input var1"),
            (["var0", "1.5"], "input var0"),
            (["var0", str(2**63)], "input var0"),
            (["var0", *["1"] * 17], "at most 16"),
            (["(SORT var0)", "[1]", "--dsl", "nothing"], "unknown DSL 'nothing'"),
        ]:
            with self.subTest(words):
                self.assertIn(complaint, self.refusal("run", *words))
