from __future__ import annotations

import json
import os
import random
import shutil
import time
from pathlib import Path

from harness import ROOT, SUNDER, CommandTest, Record, lines_of, records_in, task

BUILD = Path(SUNDER).parent
ROBOT_FILE = BUILD / "examples" / "robot" / "robot.so"
TWINS_FILE = BUILD / "tests" / "plugin" / "twins.so"
ROBOT = ("--plugin", ROBOT_FILE)
TWINS = ("--plugin", TWINS_FILE)
TUTORIAL = ROOT / "examples" / "robot"


def world(rows: str) -> Record:
    return {"world": rows.split()}


def robot_task(*examples: tuple[str, str]) -> Record:
    return task("walk", *((world(a), world(b)) for a, b in examples), dsl=None)


WALK = robot_task((">...", "..>."), (">...#.", "..>.#."), (">......", ".....>."), (">.", ">."))
# No program takes a wall away.
HOPELESS = robot_task((">..#", ">..."))


class RobotTest(CommandTest):
    def run_robot(self, program: str, rows: str) -> object:
        return json.loads(self.sunder("run", *ROBOT, program, json.dumps(world(rows)))[0])

    def test_run(self) -> None:
        harvest = "(while front-clear? (then move (when marker? pick)) var0)"
        self.assertEqual(self.run_robot(harvest, ">.2.1#1"), world(".1.>.#1"))
        lambdas = "(map (lambda (w) (put (move w))) (cons var0 (cons (turn-right var0) empty)))"
        self.assertEqual(self.run_robot(lambdas, ">.. .."), [world(".>1 .."), world(".. v1.")])

    def test_a_crash_and_an_endless_loop_are_undefined(self) -> None:
        start = json.dumps(world(">.#"))
        self.assertIn("undefined", self.sunder("run", *ROBOT, "(move var0)", start, code=1)[1])
        spin = "(while no-marker? turn-left var0)"
        _, errors = self.sunder("run", *ROBOT, spin, start, "--max-steps", 1000, code=1)
        self.assertIn("more than 1000 steps", errors)

    def test_the_tutorial_tasks_are_solved_on_two_ranks(self) -> None:
        words = ("solve", TUTORIAL / "tasks", *ROBOT, "--dsl", TUTORIAL / "robot.dsl", "--json")
        records = records_in(self.sunder(*words, "--require-solved", ranks=2)[0])
        self.assertEqual(len(records), 4)
        for record in records:
            given = json.loads((TUTORIAL / "tasks" / f"{record['task']}.json").read_text())
            for example in given["examples"] + given["tests"]:
                output = self.run_robot(record["program"], " ".join(example["inputs"][0]["world"]))
                self.assertEqual(output, example["output"], record["program"])

    def test_every_search(self) -> None:
        for search in "bucket heap sqrt astar threshold sort-and-add dfs bfs".split():
            with self.subTest(search):
                record = self.solve(WALK, *ROBOT, "--search", search, "--depth", 2)
                self.assertEqual(record["program"], "(while front-clear? move var0)")

    def test_enumerate(self) -> None:
        bounds = ("--type", "world -> bool", "--max-size", 3, "--no-prune")
        self.assertIn("(marker? (move var0))", self.sunder("enumerate", *ROBOT, *bounds)[0])
        self.assertIn("left-clear?", self.sunder("grammar", *ROBOT, *bounds)[0])

    def test_inverses_reach_further_than_enumeration(self) -> None:
        far = robot_task((">..... ..... .....", "1.2.. ..... ..v3.."))
        dsl = self.file("actions.dsl", "(primitives move turn-left turn-right pick put)")
        words = (*ROBOT, "--dsl", dsl, "--max-programs", 3000)
        self.assertNotEqual(self.solve(far, *words, "--no-deduce")["status"], "solved")
        self.assertEqual(self.solve(far, *words)["status"], "solved")

    def test_bad_values_are_located(self) -> None:
        for value, cause in (
            (world(">.. ."), "not a valid world: its rows must"),
            (world(".."), "one robot"),
            ({"world": 3}, "expected a list"),
            ({"grid": []}, 'no --plugin adds the type "grid"'),
        ):
            path = self.file("bad.json", lines_of(task("bad", (value, 1))))
            self.assertRegex(self.refusal("solve", path, *ROBOT), rf"bad.json:1:\d+: .*{cause}")

    def test_resume_needs_the_same_plugins_wherever_they_lie(self) -> None:
        path = self.file("task.json", lines_of(HOPELESS))
        words = ("solve", path, "--output", "out.jsonl", "--resume", "--checkpoint-every", 0.01)
        first = self.start(*words, *ROBOT)
        checkpoint = self.folder / "out.jsonl.checkpoint"
        while not (checkpoint.exists() and "position" in checkpoint.read_text()):
            self.assertIsNone(first.poll())
            time.sleep(0.01)
        first.terminate()
        first.communicate()
        self.file("other.so", "").write_bytes(ROBOT_FILE.read_bytes() + b"\0")
        self.assertIn("--plugin was", self.refusal(*words, "--plugin", "other.so"))
        shutil.copy(ROBOT_FILE, self.folder / "copy.so")
        record = self.record(*words, "--plugin", "copy.so", "--max-programs", 1)
        self.assertEqual(list(record["options"]["plugin"]), ["robot"])
        self.assertGreater(record["programs"], 1)

    def test_requests_use_plugins_but_cannot_name_them(self) -> None:
        naming = {**WALK, "id": 2, "options": {"plugin": str(TWINS_FILE)}}
        text = lines_of({**WALK, "id": 1, "dsl": "robot"}, naming)
        replies = {r["id"]: r for r in records_in(self.sunder("serve", *ROBOT, stdin=text)[0])}
        self.assertEqual(replies[1]["status"], "solved")
        self.assertIn("--plugin cannot be set", replies[2]["message"])

    def test_submit(self) -> None:
        service = self.start("serve", *ROBOT, "--socket", "socket")
        assert service.stderr
        self.assertIn("listening", service.stderr.readline())
        path = self.file("task.json", lines_of(WALK))
        record = self.record("submit", path, *ROBOT, "--socket", "socket")
        self.assertEqual(record["status"], "solved")


class LoadingTest(CommandTest):
    def test_files_that_are_not_plugins(self) -> None:
        self.file("cut.so", "").write_bytes(ROBOT_FILE.read_bytes()[:5000])
        os.mkfifo(self.folder / "pipe")
        for path, cause in (
            ("absent.so", "No such file"),
            ("libm.so.6", "No such file"),
            (TUTORIAL / "robot.c", "not a shared object"),
            (".", "not a shared object"),
            ("pipe", "not a shared object"),
            ("cut.so", "cut short"),
            (TWINS_FILE.with_name("faulty-version.so"), "version 2, and this Sunder loads"),
            (TWINS_FILE.with_name("faulty-entry.so"), "does not export sunder_plugin_entry"),
            (TWINS_FILE.with_name("faulty-symbol.so"), "never_written"),
        ):
            errors = self.refusal("run", "1", "--plugin", path)
            self.assertIn(f"{path}: ", errors)
            self.assertIn(cause, errors)

    def test_several_and_one_twice(self) -> None:
        words = ("run", *ROBOT, *TWINS, *ROBOT, "(if (marker? var0) (twin.* 6 7) 0)")
        self.assertEqual(self.sunder(*words, json.dumps(world(">1")))[0], "42\n")

    def test_a_rank_that_differs_is_named(self) -> None:
        solve = ("solve", self.file("task.json", lines_of(WALK)))
        for other, cause in (
            (("--plugin", "absent.so"), "absent.so: No such file"),
            (TWINS, "not those of rank 0"),
        ):
            words = (*solve, *ROBOT, ":", "-np", 1, SUNDER, *solve, *other)
            self.assertRegex(self.sunder(*words, ranks=1, code=2)[1], f"rank 1 on .*{cause}")


class TwinTest(CommandTest):
    """However lanes run a primitive, the search must find the same."""

    def outcome(self, dsl: str, one: Record, *options: object) -> object:
        words = (*TWINS, "--dsl", self.file("my.dsl", dsl), "--no-deduce", "--max-size", 7)
        record = self.solve(one, *words, *options)
        return record["status"], record["programs"] if record["status"] != "solved" else None

    def test_lists(self) -> None:
        names = "{0}REVERSE {0}SORT {0}ACCESS {0}ZIPWITH[*] MAP[**2] TAKE LENGTH SUM"
        dice = random.Random(0)
        for size in (3, 200, 70000):  # products outgrow each tier in turn
            lists = [[dice.randint(-size, size) for _ in range(n)] for n in (5, 0, 3, 7)]
            squares = [(v, sorted(x * x * y for x, y in zip(v, v[::-1]))) for v in lists]
            lost = task("lost", *((v, [-977] * len(v)) for v in lists))
            for one, status in ((task("found", *squares), "solved"), (lost, "exhausted")):
                expected = self.outcome(f"(primitives {names.format('')})", one)
                self.assertIn(status, str(expected))
                for build in ("auto", "portable"):
                    dsl = f"(primitives {names.format('twin.')})"
                    self.assertEqual(self.outcome(dsl, one, "--kernels", build), expected)

    def test_numbers_by_slices_and_one_by_one(self) -> None:
        numbers = (3, -190, 50000, 2**21 - 1)
        cubes = task("cubes", *((x, x**3 - 1) for x in numbers))
        for one in (cubes, task("lost", *((x, x % 97) for x in numbers))):
            for more in ("", "if gt?"):  # which need boxed lanes
                dsl = f"(primitives {{}} - {more}) (constants 1)"
                expected = self.outcome(dsl.format("*"), one)
                for name in ("twin.*", "slice.*"):
                    self.assertEqual(self.outcome(dsl.format(name), one), expected)

    def test_longer_lists_are_not_lost(self) -> None:
        longer = task("longer", *((v, [len(v), *v][::-1]) for v in ([5, 7], [1], [9, 2, 4])))
        defined = "(define (grow v) (twin.cons (LENGTH v) v))"
        for dsl in ("(primitives twin.cons LENGTH REVERSE)", f"(primitives REVERSE) {defined}"):
            self.assertEqual(self.outcome(dsl, longer), ("solved", None))

    def test_a_longer_list_on_the_way_alone_and_by_shares(self) -> None:
        lists = ([5, 7, -3], [1, 8], [9, 2, 4, 30], [6, -6, 11, 0, 2])
        sums = task("sums", *((v, sum(x * x for x in [len(v), *v])) for v in lists))
        lost = task("lost", *((v, 977) for v in lists))
        dsl = self.file("my.dsl", "(primitives twin.cons twin.SORT LENGTH MAP[**2] SUM)")
        words = (*TWINS, "--dsl", dsl, "--no-deduce", "--max-size", 7)
        for ranks in (0, 3):
            self.assertIn("twin.cons", self.solve(sums, *words, ranks=ranks)["program"])
            self.assertEqual(self.solve(lost, *words, ranks=ranks)["status"], "exhausted")
