"""Models as a user meets them: the shipped ones, a file, and one that is wrong."""

from __future__ import annotations

import json
from pathlib import Path

from harness import EVENS, EXAMPLES, IMPOSSIBLE, ROOT, CommandTest, Record, records_in

MODELS = ROOT / "configs" / "models"
ALONE = ("--search", "heap", "--no-prune")


class GuidanceTest(CommandTest):
    def generate(self, dsl: str, *options: object) -> Path:
        tasks, _ = self.sunder("generate", "--dsl", dsl, "--seed", 12345, *options)
        return self.file("tasks.jsonl", tasks)

    def solve_all(self, tasks: Path, *options: object, ranks: int = 0) -> list[Record]:
        return records_in(self.sunder("solve", tasks, "--json", *options, ranks=ranks)[0])

    def test_each_shipped_model_suits_its_dsl_and_needs_fewer_candidates(self) -> None:
        for dsl in ("deepcoder", "dreamcoder", "list", "strings"):
            with self.subTest(dsl):
                self.assertLess((MODELS / f"{dsl}.safetensors").stat().st_size, 5e6)
                tasks = self.generate(dsl, "--count", 12, "--shape", "tree", "--size", "3..5")
                options = ("--dsl", dsl, *ALONE, "--max-programs", 20000, "--model")
                guided, plain = (
                    sum(each["programs"] for each in self.solve_all(tasks, *options, model))
                    for model in (dsl, "none")
                )
                self.assertLess(guided, plain)

    def test_a_file_guides_every_rank_as_the_shipped_model_does(self) -> None:
        drawdown = json.loads((EXAMPLES / "drawdown.json").read_text(encoding="utf-8"))
        file = MODELS / "deepcoder.safetensors"
        shipped, from_file = (
            self.solve(drawdown, *ALONE, "--model", m) for m in ("deepcoder", file)
        )
        self.assertEqual(from_file["programs"], shipped["programs"])
        options = ("--search", "stepwise", "--model", file, "--max-programs", 20_000_000)
        spread = self.solve(IMPOSSIBLE, *options, ranks=2)
        self.assertEqual((spread["status"], spread["ranks"]), ("limit", 2))

    def test_guidance_keeps_the_bounds_and_the_verdict(self) -> None:
        for search in ("auto", "bucket", "heap", "stepwise"):
            with self.subTest(search):
                options = ("--search", search, "--model", "deepcoder", "--max-size", 3)
                self.assertEqual(self.solve(IMPOSSIBLE, *options)["status"], "exhausted")
                self.assert_fits(self.solve(EVENS, *options)["program"], EVENS["examples"])

    def test_scouts_keep_within_max_programs(self) -> None:
        for search in ("auto", "heap", "sqrt", "stepwise"):
            with self.subTest(search):
                options = ("--search", search, "--model", "deepcoder", "--max-programs", 5000)
                self.assertEqual(self.solve(IMPOSSIBLE, *options)["programs"], 5000)

    def test_an_untrained_model_loses_no_answer(self) -> None:
        tasks = self.generate("deepcoder", "--count", 10, "--shape", "tree", "--size", "3..5")
        self.sunder("train", "--dsl", "deepcoder", "--tasks", 64, "--epochs", 1, "--output", "m")
        records = self.solve_all(tasks, "--model", "m")
        self.assertEqual(
            {(each["status"], each["dsl"]) for each in records}, {("solved", "deepcoder")}
        )

    def test_a_damaged_or_mismatched_model_is_refused(self) -> None:
        whole = (MODELS / "list.safetensors").read_bytes()
        flipped = whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:]
        for content in (b"", b"not a model", whole[:-1], flipped):
            (self.folder / "bad").write_bytes(content)
            self.assertIn("bad: ", self.refusal("solve", EXAMPLES / "evens.json", "--model", "bad"))
        record = self.solve(EVENS, "--model", MODELS / "list.safetensors")
        self.assertIn("was trained for the DSL list", record["message"])

    def test_stepwise_names_what_it_lacks(self) -> None:
        for options in (("--model", "none"), ("--dsl", "list")):
            record = self.solve(EVENS, "--search", "stepwise", *options)
            self.assertIn("needs a model with a step-wise network", record["message"])
        self.assertIn("only for solving", self.refusal("enumerate", "--search", "stepwise"))
