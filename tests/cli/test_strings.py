import json

from harness import ROOT, CommandTest, lines_of, records_in, task

EVERYDAY = {
    one["name"]: one
    for one in records_in((ROOT / "configs/benchmarks/strings.jsonl").read_text(encoding="utf-8"))
}


class StringsTest(CommandTest):
    def test_everyday_tasks_generalise(self) -> None:
        for name in ["tidy-name", "make-login", "date-to-iso", "slug", "next-invoice", "tags"]:
            with self.subTest(name):
                record = self.solve(EVERYDAY[name])
                self.assertEqual(record["dsl"], "strings")
                self.assert_fits(record["program"], EVERYDAY[name]["tests"])

    def test_two_ranks(self) -> None:
        one = EVERYDAY["windows-path"]
        self.assert_fits(self.solve(one, ranks=2)["program"], one["examples"])

    def test_one_example_is_not_learnt_by_heart(self) -> None:
        program = self.solve(task("initials", ("ada king lovelace", "AKL"), dsl=None))["program"]
        self.assert_fits(program, [{"inputs": ["émile zola"], "output": "ÉZ"}])

    def test_each_task_has_its_own_constants(self) -> None:
        tasks = [
            task(mark, (f"a b{mark}c d", "c d"), (f"e{mark}f", "f"), dsl="strings")
            for mark in '"😀\\'
        ]
        output, _ = self.sunder("solve", "-", "--json", "--search", "heap", stdin=lines_of(*tasks))
        programs = {record["task"]: record["program"] for record in records_in(output)}
        for one in tasks:
            self.assert_fits(programs[one["name"]], one["examples"])

    def test_run_takes_and_prints_json_strings(self) -> None:
        output, _ = self.sunder("run", '(split (upper var0) ",")', json.dumps('é\n,"😀'))
        self.assertEqual(json.loads(output), ["É\n", '"😀'])
        self.assertIn("a string is written", self.refusal("run", "(upper var0)", "hello"))
        self.assertIn("must be string, not int", self.refusal("run", "(upper var0)", "7"))
        self.assertIn("bitvector(4)", self.refusal("run", "(if true #x0 #x00)"))
