import json
import os

from harness import (
    CONTRADICTORY,
    EVENS,
    EXAMPLES,
    IMPOSSIBLE,
    CommandTest,
    lines_of,
    records_in,
    task,
)


class SolveTest(CommandTest):
    def test_shipped_examples(self) -> None:
        output, _ = self.sunder("solve", EXAMPLES, "--json", "--require-solved")
        programs = {record["task"]: record["program"] for record in records_in(output)}
        for path in EXAMPLES.glob("*.json"):
            given = json.loads(path.read_text(encoding="utf-8"))
            self.assert_fits(programs.pop(given["name"]), given["examples"] + given["tests"])
        others = [*EXAMPLES.glob("*.csv"), *EXAMPLES.glob("*.sl")]
        self.assertEqual(set(programs), {path.stem for path in others})

    def test_every_search_solves(self) -> None:
        for method in ("bucket", "heap", "sqrt"):
            for pruning in ([], ["--no-prune"]):
                record = self.solve(EVENS, "--search", method, *pruning)
                self.assert_fits(record["program"], EVENS["examples"])

    def test_record(self) -> None:
        tests = [{"inputs": [[5, 6]], "output": [6]}, {"inputs": [[1]], "output": [1]}]
        record = self.solve(EVENS | {"tests": tests}, "--seed", 7)
        expected = {
            "task": "evens",
            "status": "solved",
            "program": "(FILTER[EVEN] var0)",
            "solutions": ["(FILTER[EVEN] var0)"],
            "solution_costs": [record["cost"]],
            "tests": 2,
            "tests_passed": 1,
            "ranks": 1,
            "rank": 0,
            "seed": 7,
            "dsl": "deepcoder",
            "format": 1,
            "version": self.sunder("--version")[0].split()[1],
        }
        self.assertEqual({key: record[key] for key in expected}, expected)
        for key in ("cost", "seconds", "cpu_seconds", "programs", "peak_memory"):
            self.assertGreater(record[key], 0, key)
        self.assertEqual(record["options"]["search"], "auto")

    def test_identity_follows_content_not_layout(self) -> None:
        identity = self.solve(EVENS)["identity"]
        spread = json.dumps(EVENS, indent=3, sort_keys=True)
        self.assertEqual(self.record("solve", "-", stdin=spread)["identity"], identity)
        shorter = EVENS | {"examples": EVENS["examples"][1:]}
        self.assertNotEqual(self.solve(shorter)["identity"], identity)

    def test_several_solutions(self) -> None:
        record = self.solve(EVENS, "--solutions", 4, "--no-prune", "--search", "heap")
        self.assertEqual(len(set(record["solutions"])), 4)
        self.assertEqual(record["solution_costs"], sorted(record["solution_costs"]))
        for program in record["solutions"]:
            self.assert_fits(program, EVENS["examples"])

    def test_unsolved_tasks_keep_their_best_program(self) -> None:
        for options, status in [
            (["--depth", "2"], "exhausted"),
            (["--timeout", "0.2"], "timeout"),
            (["--max-programs", "1000"], "limit"),
        ]:
            record = self.solve(IMPOSSIBLE, *options)
            self.assertEqual(record["status"], status)
            self.assertNotIn("program", record)
            self.assertEqual(record["partial"]["examples_passed"], 1)
            self.assert_fits(record["partial"]["program"], IMPOSSIBLE["examples"][:1])

    def test_contradiction(self) -> None:
        record = self.solve(CONTRADICTORY)
        self.assertEqual((record["status"], record["programs"]), ("contradictory", 0))

    def test_default_timeout_yields_to_limits_that_end_the_search(self) -> None:
        for options, timeout in [
            ([], 60),
            (["--timeout", "0"], 0),
            (["--max-cost", "30"], 0),
            (["--max-programs", "1000"], 0),
            (["--max-programs", "1000", "--timeout", "7"], 7),
            (["--max-cost", "30", "--search", "sqrt"], 60),
        ]:
            self.assertEqual(self.solve(CONTRADICTORY, *options)["options"]["timeout"], timeout)

    def test_require_solved(self) -> None:
        both = lines_of(EVENS, CONTRADICTORY)
        self.sunder("solve", "-", stdin=both, code=0)
        self.sunder("solve", "-", "--require-solved", stdin=both, code=1)
        self.sunder("solve", "-", "--require-solved", stdin=lines_of(EVENS) + "{}\n", code=1)

    def test_readable_output(self) -> None:
        tasks = lines_of(EVENS, IMPOSSIBLE)
        output, errors = self.sunder("solve", "-", "--depth", 2, stdin=tasks)
        self.assertRegex(output, r"^evens: solved .*\n  \(FILTER\[EVEN\] var0\)")
        self.assertRegex(
            output, r"impossible: exhausted .*left to try\n.*fits only 1 of 3 examples"
        )
        self.assertIn("solved 1 of 2 tasks", errors)
        self.assertEqual(self.sunder("solve", "-", "--depth", 2, "--quiet", stdin=tasks)[1], "")

    def test_a_bad_task_spares_the_others(self) -> None:
        mixed = task("mixed", ([1], [1]), (True, [2]))
        path = self.file("tasks.jsonl", lines_of(EVENS, mixed) + "{oops\n" + lines_of(EVENS))
        output, errors = self.sunder("solve", path, "absent.json", "--json")
        records = records_in(output)
        statuses = [record["status"] for record in records]
        self.assertEqual(statuses, ["solved", "error", "error", "solved", "error"])
        self.assertEqual(records[1]["task"], "mixed")
        for index, place in [(1, "tasks.jsonl:2"), (2, "tasks.jsonl:3"), (4, "absent.json")]:
            self.assertIn(place, records[index]["message"])
            self.assertIn(place, errors)

    def test_nothing_to_read(self) -> None:
        self.assertIn("absent.json", self.refusal("solve", "absent.json"))
        self.assertIn("no task", self.refusal("solve", self.folder))
        for text in ("", "[]", "{", "42"):
            self.assertIn("no task", self.refusal("solve", "-", stdin=text))

    def test_records_are_utf8_whatever_the_file_is_called(self) -> None:
        path = self.file(os.fsdecode(b"caf\xe9.json"), json.dumps({"examples": EVENS["examples"]}))
        self.assertRegex(self.record("solve", path)["task"], "^caf.$")
