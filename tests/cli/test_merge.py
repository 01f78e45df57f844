import itertools

from harness import EVENS, IMPOSSIBLE, CommandTest, Record, lines_of, records_in

SMALL = ["--dsl=deepcoder", "--depth=3", "--no-prune", "--weights=random"]


class MergeTest(CommandTest):
    def shares(self, one: Record, count: int, *options: object) -> list[Record]:
        return [self.solve(one, f"--share={i}/{count}", *options) for i in range(count)]

    def files(self, *records: Record) -> list[object]:
        return [self.file(f"{i}.jsonl", lines_of(each)) for i, each in enumerate(records)]

    def merge(self, *records: Record) -> Record:
        return self.record("merge", *self.files(*records))

    def test_all_shares_make_up_the_whole_grammar(self) -> None:
        whole = self.solve(IMPOSSIBLE, *SMALL, "--search=heap")
        merged = self.merge(*reversed(self.shares(IMPOSSIBLE, 3, *SMALL, "--search=heap")))
        for key in ("status", "programs", "identity"):
            self.assertEqual(merged[key], whole[key])
        self.assertEqual(merged["partial"]["program"], whole["partial"]["program"])
        self.assertEqual((merged["status"], merged["shares"]), ("exhausted", 3))
        self.assertIsNone(merged["options"]["share"])

    def test_the_cheapest_solutions_win(self) -> None:
        for method, count in itertools.product(("heap", "bucket"), (1, 4)):
            options = ["--no-prune", "--weights=random", "--max-cost=25", "--search", method]
            options += [f"--solutions={count}", f"--seed={2**64 - 1}"]
            whole = self.solve(EVENS, *options)
            merged = self.merge(*self.shares(EVENS, 3, *options))
            for key in ("cost", "solution_costs", "seed"):
                self.assertEqual(merged[key], whole[key])
            self.assertEqual(merged["program"], merged["solutions"][0])

    def test_missing_shares_are_named(self) -> None:
        shares = self.shares(IMPOSSIBLE, 6, *SMALL)
        output, errors = self.sunder("merge", *self.files(shares[1], shares[5], shares[1]))
        (merged,) = records_in(output)
        self.assertEqual(merged["status"], "interrupted")
        self.assertEqual(merged["missing_shares"], [0, 2, 3, 4])
        self.assertEqual(merged["programs"], shares[1]["programs"] + shares[5]["programs"])
        self.assertIn("impossible: shares 0, 2-4 of 6 are missing", errors)

    def test_one_unfinished_share_keeps_a_task_from_being_exhausted(self) -> None:
        first, second = self.shares(IMPOSSIBLE, 2, *SMALL)
        for status in ("limit", "timeout", "interrupted", "error"):
            self.assertEqual(self.merge(first, {**second, "status": status})["status"], status)
        resumed = lines_of(first, {**second, "status": "interrupted"}, second)
        self.assertEqual(self.record("merge", "-", stdin=resumed)["status"], "exhausted")

    def test_a_task_given_twice_stays_twice(self) -> None:
        first, second = self.shares(IMPOSSIBLE, 2, *SMALL)
        torn = self.file("torn.jsonl", lines_of(first, second, second, first) + '{"task":"imp')
        _, errors = self.sunder("merge", torn, "--output=all.jsonl", "--require-solved", code=1)
        merged = records_in((self.folder / "all.jsonl").read_text(encoding="utf-8"))
        self.assertEqual([each["status"] for each in merged], ["exhausted"] * 2)
        self.assertIn("cut short", errors)
        self.assertIn("already exists", self.refusal("merge", torn, "--output=all.jsonl"))

    def test_shares_that_do_not_go_together_are_refused(self) -> None:
        first, second = self.shares(IMPOSSIBLE, 2, *SMALL)
        for other, complaint in [
            (self.solve(IMPOSSIBLE, *SMALL, "--share=1/3"), "number of shares was 2, not 3"),
            (self.solve(IMPOSSIBLE, *SMALL, "--share=1/2", "--seed=1"), "--seed was 0, not 1"),
            ({**second, "version": "0.0.0"}, "different versions"),
            ({**second, "format": 2}, "later Sunder"),
            ({**second, "options": {"share": "2/2"}}, "I/K"),
            ({**second, "status": "solved"}, "needs a program"),
            (EVENS, "1.jsonl:1: not a record"),
        ]:
            with self.subTest(complaint):
                self.assertIn(complaint, self.refusal("merge", *self.files(first, other)))
        self.assertIn("no record", self.refusal("merge", "-"))
        self.assertIn("absent.jsonl", self.refusal("merge", "absent.jsonl"))

    def test_a_record_that_outgrows_the_limit_when_escaped_is_refused(self) -> None:
        line = '{"task":"%s","status":"limit","options":{},"format":1}\n' % ("\1" * (11 << 20))
        _, errors = self.sunder("merge", self.file("large.jsonl", line), code=2)
        self.assertIn("large.jsonl:1: the record is too large", errors)
