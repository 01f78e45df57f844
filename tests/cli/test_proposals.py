"""Proposals as a user meets them: where they come from, and what they may and may not change."""

from __future__ import annotations

import json
from pathlib import Path

from harness import EVENS, IMPOSSIBLE, CommandTest, Record, lines_of, records_in

RIGHT = "(FILTER[EVEN] var0)"
LONGER = "(REVERSE (FILTER[EVEN] (REVERSE var0)))"
SYGUS = """(synth-fun f ((s String)) String ((S String) (I Int))
  ((S String (s "-" "." " " (str.++ S S) (str.replace S S S) (str.at S I)))
   (I Int (0 1 2 (+ I I) (str.len S)))))
(constraint (= (f "ab-c d") "b.ab.c.d"))
(constraint (= (f "xyz w-v") "y.xyz.w.v"))
(check-synth)
"""
NEAR = '```\n(str.++ (str.at s 0) "." (str.replace (str.replace s "-" ".") " " "."))\n```'
EXACT = NEAR.replace("s 0", "s 1")
# Its answer takes five replacements, and only the last example shows the need for one of them.
SCRUB = f"""(synth-fun f ((s String)) String ((S String))
  ((S String (s "" "a" "b" "c" "d" "e" (str.++ S S) (str.replace S S S)))))
{"".join(f'(constraint (= (f "a{n}bc{n}d{n}") "{n}{n}{n}"))' for n in range(100, 112))}
(constraint (= (f "a1abcd2{"3" * 300}") "12{"3" * 300}"))
(check-synth)
"""
PLAIN = ("--no-deduce", "--max-programs", 300_000)


class ProposalsTest(CommandTest):
    def proposals(self, *texts: str, name: str = "ideas.json") -> Path:
        return self.file(name, json.dumps(texts))

    def solve_sygus(self, *options: object, ranks: int = 0) -> Record:
        return self.record("solve", self.file("f.sl", SYGUS), *options, ranks=ranks)

    def test_the_cheapest_whole_proposal_that_fits_is_the_answer(self) -> None:
        texts = ["var0", LONGER, f"Try `{RIGHT}`.", RIGHT, "(SORT ?)"]
        record = self.solve({**EVENS, "proposals": texts})
        found = [record[key] for key in ("program", "found_by", "programs", "proposals")]
        self.assertEqual(found, [RIGHT, "proposal", 3, 5])

    def test_a_proposal_keeps_within_the_limits(self) -> None:
        longer = {**EVENS, "proposals": ["var0", LONGER]}
        self.assertEqual(self.solve(longer)["program"], LONGER)
        for limit in (("--max-size", 3), ("--depth", 2), ("--max-cost", 15), ("--solutions", 1)):
            with self.subTest(limit):
                record = self.solve(longer, "--guide", "none", *limit)
                self.assertEqual((record["program"], record["found_by"]), (RIGHT, "search"))
        record = self.solve(longer, "--max-programs", 1)
        self.assertEqual((record["status"], record["programs"]), ("limit", 1))

    def test_a_proposal_keeps_to_the_constraints(self) -> None:
        dsl = self.file(
            "few.dsl", "(include deepcoder) (constraints (forbid (ZIPWITH[max] ?x ?x)))"
        )
        sort = {"examples": [{"inputs": [[3, 1, 2, 0]], "output": [0, 1, 2, 3]}]}
        for search in ("bucket", "heap"):
            options = ("--dsl", dsl, "--search", search)
            record = self.solve(
                {**sort, "proposals": ["(SORT (ZIPWITH[max] var0 var0))"]}, *options
            )
            self.assertEqual(record["program"], "(SORT var0)")

    def test_a_near_miss_guides_the_search(self) -> None:
        options = ("--proposals", self.proposals(NEAR, NEAR, "no idea"), *PLAIN)
        self.assertEqual(self.solve_sygus(*options, "--guide", "none")["status"], "limit")
        for more, ranks in (((), 0), (("--trust", 1), 0), (("--search", "heap"), 2)):
            with self.subTest(more):
                self.assertEqual(
                    self.solve_sygus(*options, *more, ranks=ranks)["found_by"], "search"
                )

    def test_repair_goes_further_than_a_weighed_grammar(self) -> None:
        ideas = self.proposals('(str.replace s "a" "")')
        words = ("solve", self.file("f.sl", SCRUB), "--proposals", ideas, *PLAIN, "--trust", 0.99)
        self.assertEqual(self.record(*words, "--without", "repair")["status"], "limit")
        first, again = self.record(*words), self.record(*words)
        self.assertEqual(first["status"], "solved")
        self.assertEqual(
            [first[k] for k in ("program", "programs")], [again["program"], again["programs"]]
        )
        self.assertEqual(self.record(*words, ranks=2)["status"], "solved")
        for limit in (("--max-size", 15), ("--max-cost", 45)):
            with self.subTest(limit):
                self.assertEqual(self.record(*words, *limit)["status"], "limit")

    def test_repair_takes_no_easy_task_from_the_grammar_that_keeps_nearer(self) -> None:
        def example(items: list[int]) -> Record:
            return {"inputs": [items], "output": [4 * x for x in items[::-1] if x > 0]}

        task = {
            "dsl": "deepcoder",
            "examples": [example(v) for v in ([15], [32, 35, 47], [17, 11, 36, 17, 54], [49])],
            "tests": [example([3, -1, 2])],
            "proposals": [
                "(MAP[*2] (REVERSE (SCAN1L[max] (MAP[*2] (FILTER[>0] var0)))))",
                "(MAP[*2] (MAP[-1] (REVERSE (MAP[+1] (FILTER[>0] var0)))))",
                "(MAP[-1] (REVERSE (MAP[*2] (FILTER[>0] var0))))",
            ],
        }
        for seed in range(4):
            self.assertEqual(self.solve(task, "--seed", seed)["tests_passed"], 1)

    def test_useless_proposals_lose_no_program(self) -> None:
        useless = {**IMPOSSIBLE, "proposals": ["(SORT (frob var0))", ""]}
        for options in ((), ("--trust", 1), ("--guide", "frequencies"), ("--without", "prefix")):
            with self.subTest(options):
                record = self.solve(useless, "--max-size", 3, *options)
                self.assertEqual(record["status"], "exhausted")

    def test_a_pattern_that_also_matches_the_proposals(self) -> None:
        self.file("evens.json", lines_of(EVENS))
        self.file("evens.proposals.json", '["var0", "(FILTER[EVEN] var0)"]')
        record = self.record("solve", "evens.json", "evens.proposals.json", "--proposals-beside")
        self.assertEqual(record["found_by"], "proposal")
        self.assertIn("a task is an object", self.refusal("solve", "evens.proposals.json"))

    def test_each_task_takes_the_file_beside_it_and_resume_notices_a_change(self) -> None:
        self.file("evens.json", lines_of(EVENS))
        self.file("f.sl", SYGUS)
        self.proposals(EXACT, name="f.proposals.json")
        words = (
            "solve",
            "evens.json",
            "f.sl",
            "--proposals-beside",
            "--json",
            "--output",
            "out",
            "--resume",
        )
        found = {each["task"]: each.get("found_by") for each in records_in(self.sunder(*words)[0])}
        self.assertEqual(found, {"evens": None, "f": "proposal"})
        self.proposals(LONGER, name="evens.proposals.json")
        self.assertEqual([each["program"] for each in records_in(self.sunder(*words)[0])], [LONGER])

    def test_the_service_takes_their_text_and_no_file(self) -> None:
        path = self.proposals(EXACT)
        requests = lines_of(
            {"id": 0, "sygus": SYGUS, "proposals": [EXACT], "options": {"without": "prefix"}},
            {"id": 1, **EVENS, "proposals": str(path)},
            {"id": 2, **EVENS, "options": {"proposals": str(path)}},
        )
        replies = {each["id"]: each for each in records_in(self.sunder("serve", stdin=requests)[0])}
        self.assertEqual([replies[i]["status"] for i in range(3)], ["solved", "error", "error"])

        service = self.start("serve", "--socket", "socket")
        assert service.stderr
        service.stderr.readline()
        options = ("--proposals", path)
        sent = self.record("submit", self.file("f.sl", SYGUS), "--socket", "socket", *options)
        self.assertEqual(sent["found_by"], "proposal")
        self.assertEqual(sent["identity"], self.solve_sygus(*options)["identity"])

    def test_enumerate_lists_the_weighed_grammar(self) -> None:
        words = ("enumerate", "--dsl", "deepcoder", "--max-programs", 30)
        self.assertNotIn(LONGER, self.sunder(*words)[0])
        self.assertIn(LONGER, self.sunder(*words, "--proposals", self.proposals(LONGER))[0])

    def test_a_bad_file_is_refused_with_its_place(self) -> None:
        task = self.file("evens.json", lines_of(EVENS))
        for text, message in (
            ('["a",\n 1]', "bad:2:2: proposal 2 must be a string, not a number"),
            ("{}", "bad:1:1: proposals are a list of strings, not an object"),
            ("", "bad:1:1: not valid JSON"),
            (json.dumps([""] * 10001), "more than the limit of 10000"),
            (json.dumps(["x" * 300_000]), "longer than the limit of 256 KiB"),
        ):
            self.assertIn(
                message, self.refusal("solve", task, "--proposals", self.file("bad", text))
            )
        self.assertIn("not 'depth'", self.refusal("solve", task, "--without", "prefix,depth"))
