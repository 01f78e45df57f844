import json

from harness import EXAMPLES, CommandTest, task

SCORES = EXAMPLES / "dsl" / "scores.dsl"
SEARCHES = ("bucket", "heap", "sqrt", "astar", "threshold", "sort-and-add", "dfs", "bfs")
HIGHER = """
(define (square x) (* x x))
(define (twice f x) (f (f x)))
(define (pad v) (cons 7 v))
(define each map)
(constants (list 1 2))
(depth 4)
"""


class DslTest(CommandTest):
    def test_the_example_solves_on_ranks_that_cannot_read_the_file(self) -> None:
        words = ["solve", EXAMPLES / "dsl" / "jury.json", "--dsl", "/dev/stdin"]
        record = self.record(*words, stdin=SCORES.read_text(), ranks=2)
        self.assertEqual(record["tests_passed"], 2)
        output, _ = self.sunder("run", "--dsl", SCORES, record["program"], "[1, 2, 3, 4, 5]")
        self.assertEqual(json.loads(output), 5 * 4 + 3 * 3 + 2)

    def test_every_search_uses_definitions(self) -> None:
        self.file("own.dsl", HIGHER)
        wanted = task("t", ([2, 3], [16, 81]), ([-1, 5, 0], [1, 625, 0]), dsl="own.dsl")
        for search in SEARCHES:
            with self.subTest(search):
                record = self.solve(wanted, "--search", search)
                self.assertEqual(record["examples_passed"], 2)
                self.assertIn("square", record["program"])

    def test_weights_files_know_definitions(self) -> None:
        self.file("own.dsl", "(define (up x) (+ x 1)) (define (down x) (- x 1)) (depth 2)")
        for name in ("up", "down"):
            self.file("w.json", json.dumps({"weights": {name: 100}}))
            words = ["--dsl=own.dsl", "--type=int -> int", "--weights=w.json", "--max-programs=1"]
            self.assertIn(f"({name} var0)", self.sunder("enumerate", *words)[0])

    def test_the_command_line_overrides_bounds(self) -> None:
        self.file("own.dsl", "(primitives SORT) (depth 9) (max-size 8) (min-variable-depth 2)")
        for options, count in [
            ([], 6),
            (["--depth=4"], 2),
            (["--max-size=20"], 7),
            (["--min-variable-depth=0"], 8),
        ]:
            self.assertEqual(
                int(self.record("grammar", "--dsl=own.dsl", *options)["programs"]), count
            )
        self.assertEqual(
            self.record("enumerate", "--dsl=own.dsl", "--search=dfs", "--quiet")["programs"], 6
        )

    def test_tables_are_filled_by_definitions(self) -> None:
        self.file("own.dsl", '(define (shout s) (str.++ s "!"))')
        self.file("t.csv", "word,loud\nab,ab!\ncde,cde!\nf,\n")
        self.sunder("solve", "t.csv", "--dsl=own.dsl", "--filled=out.csv")
        self.assertIn("f,f!", (self.folder / "out.csv").read_text())

    def test_includes_start_from_their_file_and_are_read_once(self) -> None:
        (self.folder / "lib").mkdir()
        self.file("lib/my base.dsl", "(define (SORT x) (+ x 1))")
        self.file("lib/more.dsl", '(include "my base.dsl")')
        self.file("own.dsl", '(include lib/more.dsl "./lib/my base.dsl")')
        self.assertEqual(self.sunder("run", "--dsl=own.dsl", "(neg (SORT 1))")[0], "-2\n")
        self.file("lib/my base.dsl", "\n(include ../own.dsl)")
        self.assertIn(
            "sunder: lib/my base.dsl:2:10: 'own.dsl' includes itself",
            self.refusal("run", "--dsl=own.dsl", "1"),
        )

    def test_a_lambda_outlives_the_call_that_made_it(self) -> None:
        self.file("own.dsl", "(define (adders n) (cons (lambda (x) (+ x n)) empty))")
        program = "(let ((a (adders 1)) (b (adders 20))) ((car a) ((car b) 300)))"
        self.assertEqual(self.sunder("run", "--dsl=own.dsl", program)[0], "321\n")
