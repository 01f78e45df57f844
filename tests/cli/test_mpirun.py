import json

from harness import (
    CONTRADICTORY,
    EVENS,
    EXAMPLES,
    IMPOSSIBLE,
    CommandTest,
    lines_of,
    records_in,
)

RANKS = (1, 2, 3, 8)


class MpirunTest(CommandTest):
    def test_one_right_record_per_task(self) -> None:
        tasks = [json.loads(path.read_bytes()) for path in sorted(EXAMPLES.glob("*.json"))]
        for ranks in RANKS:
            words = ["solve", "-", "--json", "--one-at-a-time"]
            output, _ = self.sunder(*words, stdin=lines_of(*tasks, CONTRADICTORY), ranks=ranks)
            *solved, last = records_in(output)
            self.assertEqual([each["task"] for each in solved], [each["name"] for each in tasks])
            self.assertEqual(last["status"], "contradictory")
            for record, given in zip(solved, tasks):
                self.assert_fits(record["program"], given["examples"])

    def test_a_slow_pipe_holds_up_no_earlier_task(self) -> None:
        first = self.file("first.json", lines_of(IMPOSSIBLE))
        process = self.start("solve", first, "-", "--json", "--timeout=0.05", ranks=2)
        self.assertEqual(json.loads(process.stdout.readline())["status"], "timeout")
        output, _ = process.communicate(lines_of(CONTRADICTORY))
        self.assertEqual(json.loads(output)["status"], "contradictory")

    def test_the_cheapest_solutions_do_not_depend_on_the_ranks(self) -> None:
        for method in ("bucket", "heap"):
            options = ["--search", method, "--solutions", "5", "--no-prune", "--weights", "random"]
            alone = self.solve(EVENS, *options)["solution_costs"]
            for ranks in RANKS[1:]:
                self.assertEqual(self.solve(EVENS, *options, ranks=ranks)["solution_costs"], alone)

    def test_the_ranks_divide_the_grammar_among_them(self) -> None:
        bounds = ["--dsl=deepcoder", "--depth=4", "--max-size=5", "--no-prune", "--weights=random"]
        programs = int(self.record("grammar", *bounds)["programs"])
        for ranks in RANKS:
            record = self.solve(IMPOSSIBLE, *bounds, "--search", "heap", ranks=ranks)
            self.assertEqual(record["status"], "exhausted")
            # Ranks that join a task repeat the programs tied at the cost that it had reached.
            repeats = programs // 100 if ranks > 1 else 0
            self.assertIn(record["programs"], range(programs, programs + repeats + 1))

    def test_all_ranks_work_until_the_timeout(self) -> None:
        record = self.solve(IMPOSSIBLE, "--timeout", 1, "--one-at-a-time", ranks=3)
        self.assertEqual((record["status"], record["ranks"]), ("timeout", 3))
        self.assertEqual([each > 0 for each in record["rank_cpu_seconds"]], [True] * 3)
        self.assertEqual(sum(record["rank_programs"]), record["programs"])

    def test_only_rank_zero_speaks(self) -> None:
        for words in (
            ["--version"],
            ["run", "(SORT var0)", "[2, 1]"],
            ["grammar", "--depth", "2"],
            ["enumerate", "--search", "sqrt", "--max-programs", "5"],
        ):
            self.assertEqual(self.sunder(*words, ranks=3), self.sunder(*words))
        self.assertEqual(self.record("split", "--shares", 4, ranks=3)["shares"], 4)

    def test_errors_appear_once(self) -> None:
        for words in (["--absent"], ["absent.json"], ["-", "--dsl", "absent"]):
            _, errors = self.sunder("solve", *words, ranks=3, code=2)
            complaints = [line for line in errors.splitlines() if "absent" in line]
            self.assertEqual(len(complaints), 1, errors)
