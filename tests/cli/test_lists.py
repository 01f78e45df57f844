import json
import random
import sys
from typing import Any

from harness import ROOT, CommandTest, records_in, task

sys.path.insert(0, str(ROOT / "scripts"))
import list_reference

EVERYDAY = {
    one["name"]: one
    for one in records_in((ROOT / "configs/benchmarks/lists.jsonl").read_text(encoding="utf-8"))
}

# Calls on the integers a and b, the lists v and w, and the list of lists m.
CALLS = {
    "even? odd? to-digits singleton": ["a"],
    "pow gcd interval replicate": ["a b"],
    "first last rest but-last reverse": ["v", "m"],
    "sum product minimum maximum sort unique runs from-digits": ["v"],
    "take drop every remove-at rotate cycle chunks windows": ["a v", "a m"],
    "member? count index-of": ["a v"],
    "++ interleave same?": ["v w"],
    "flatten transpose": ["m"],
    "reject all any take-while drop-while": ["(is-mod a) v", "empty? m"],
    "sort-by": ["(mod a) v", "first m"],
    "flat-map": ["(replicate a) v"],
    "scan": ["- v"],
    "zip-with": ["div v w"],
}
PARAMETERS = "(a b v w m)"


def any_inputs(dice: random.Random) -> list[Any]:
    def number() -> int:
        return dice.choice([-(2**63), 2**63 - 1, 1001, 62, *range(-2, 5), *range(4)])

    def row(length: int) -> list[int]:
        return [number() for _ in range(length)]

    rows = [row(dice.choice([0, 2, 2, 2])) for _ in range(dice.randrange(3))]
    return [number(), number(), row(dice.randrange(6)), row(dice.randrange(4)), rows]


class ListsTest(CommandTest):
    def check_call(self, call: str, inputs: list[Any]) -> None:
        program = f"((lambda {PARAMETERS} {call}) var0 var1 var2 var3 var4)"
        run = self.start("run", program, *map(json.dumps, inputs))
        output, errors = run.communicate()
        expected = list_reference.run(program, inputs)
        if expected is None:
            self.assertIn("undefined", output + errors, (call, inputs))
        else:
            self.assertEqual(json.loads(output), expected, (call, inputs))

    def test_primitives_agree_with_the_reference(self) -> None:
        dice = random.Random(1)
        for names, forms in CALLS.items():
            for call in (f"({name} {form})" for name in names.split() for form in forms):
                for _ in range(12):
                    self.check_call(call, any_inputs(dice))

    def test_everyday_tasks_generalise(self) -> None:
        names = "every-second remove-duplicates add-100 running-maximum rotate-right rotate-by"
        names += " cap-at-50 common-items column-maxima digit-sum count-true"
        for name in names.split():
            with self.subTest(name):
                record = self.solve(EVERYDAY[name])
                self.assertEqual(record["dsl"], "list")
                self.assertTrue(list_reference.fits(record["program"], EVERYDAY[name]["tests"]))

    def test_one_example_gives_its_constant(self) -> None:
        record = self.solve(task("shift", ([3, 1, 4], [740, 738, 741]), dsl=None))
        self.assertEqual(record["program"], "(map (+ 737) var0)")

    def test_two_ranks_and_other_searches(self) -> None:
        one = EVERYDAY["mean"]
        for record in self.solve(one, ranks=2), self.solve(one, "--search", "heap"):
            self.assertTrue(list_reference.fits(record["program"], one["examples"]))
