from __future__ import annotations

import json
import signal
import struct
import time
from pathlib import Path
from unittest import mock

from harness import ENVIRONMENT, EVENS, PATIENCE, SUNDER, CommandTest, Record, lines_of

SUMS = "(primitives + - * min max) (constants 1 2)"
RULES = ("--networks", "rules")
TINY = ("--tasks", 40, "--steps", 3, "--batch", 8)
ROBOT = Path(SUNDER).parent / "examples" / "robot" / "robot.so"


def tensors_in(model: Path) -> dict[str, bytes]:
    """By the definition of the safetensors format."""
    content = model.read_bytes()
    (size,) = struct.unpack("<Q", content[:8])
    header, data = json.loads(content[8 : 8 + size]), content[8 + size :]
    del header["__metadata__"]
    return {name: data[slice(*item["data_offsets"])] for name, item in header.items()}


class TrainTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.words = ("train", "--dsl", self.file("sums.dsl", SUMS), "--output")

    def train(self, name: str, *options: object, ranks: int = 0, stdin: str = "") -> Record:
        return self.record(*self.words, name, *options, ranks=ranks, stdin=stdin)

    def content(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def generated(self, count: int) -> str:
        return self.sunder("generate", "--dsl", "sums.dsl", "--count", count)[0]

    def test_training_lowers_the_loss_on_held_out_tasks(self) -> None:
        options = (*RULES, "--tasks", 1000, "--batch", 32)
        before = self.train("before", *options, "--steps", 1, "--rate", 1e-9)["networks"]["rules"]
        after = self.train("after", *options, "--epochs", 2)["networks"]["rules"]
        self.assertEqual((after["lessons"], after["steps"]), (950, 60))
        self.assertLess(after["validation_loss"], 0.95 * before["validation_loss"])

    def test_the_seed_settles_the_model(self) -> None:
        for name, seed in ("first", 1), ("again", 1), ("other", 2):
            self.train(name, *TINY, "--seed", seed)
        self.assertEqual(self.content("first"), self.content("again"))
        self.assertNotEqual(tensors_in(self.folder / "first"), tensors_in(self.folder / "other"))

    def test_options_change_the_generated_tasks(self) -> None:
        choices = [(), ("--shape", "line"), ("--size", 3), ("--examples", 2), ("--values", "0..3")]
        models = set()
        for number, options in enumerate(choices):
            self.train(str(number), *RULES, *TINY, *options)
            models.add(tuple(tensors_in(self.folder / str(number)).values()))
        self.assertEqual(len(models), len(choices))

    def test_files_are_dealt_to_the_ranks(self) -> None:
        self.file("tasks.jsonl", self.generated(13))
        record = self.train("model", "tasks.jsonl", *RULES, "--steps", 2, ranks=2)
        self.assertEqual((record["ranks"], record["networks"]["rules"]["lessons"]), (2, 13))

    def test_a_resumed_run_gives_the_same_bytes(self) -> None:
        options = ("--tasks", 60, "--steps", 150, "--batch", 4)
        self.train("whole", *options)
        process = self.start(*self.words, "broken", *options)
        assert process.stderr
        self.assertTrue(any("steps: step " in line for line in process.stderr))
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 0)
        self.train("broken", *options, "--resume")
        self.assertEqual(self.content("broken"), self.content("whole"))
        self.assertFalse((self.folder / "broken.checkpoint").exists())

    def test_a_checkpoint_is_only_for_its_own_run(self) -> None:
        tasks = self.generated(9)
        self.file("tasks.jsonl", tasks)
        options = ("tasks.jsonl", *RULES, "--steps", 10**9, "--batch", 2)
        process = self.start(*self.words, "model", *options, "--json")
        assert process.stderr
        self.assertIn("parameters", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        self.assertEqual(json.loads(process.communicate()[0])["status"], "interrupted")

        saved = self.content("model.checkpoint")
        again = (*self.words, "model", *options)
        self.assertIn("add --resume", self.refusal(*again))
        self.assertIn("seed 0", self.refusal(*again, "--resume", "--seed", 1))
        self.file("tasks.jsonl", tasks * 2)
        self.assertIn("other tasks", self.refusal(*again, "--resume"))
        self.assertEqual(self.content("model.checkpoint"), saved)
        (self.folder / "model.checkpoint").write_bytes(saved[:-1] + bytes([saved[-1] ^ 1]))
        self.assertIn("model.checkpoint: the file is damaged", self.refusal(*again, "--resume"))

    def test_a_killed_run_has_its_periodic_or_requested_checkpoint(self) -> None:
        for name, every in ("periodic", 0.001), ("requested", 0):
            words = (*self.words, name, *RULES, "--tasks", 9, "--steps", 10**9, "--resume")
            process = self.start(*words, "--checkpoint-every", every)
            assert process.stderr
            process.stderr.readline()
            if not every:
                process.send_signal(signal.SIGUSR1)
            deadline = time.monotonic() + PATIENCE
            while not (self.folder / f"{name}.checkpoint").exists():
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.005)
            self.assertIsNone(process.poll())
            process.kill()

            process = self.start(*words)
            assert process.stderr
            self.assertTrue(any("going on after step" in line for line in process.stderr))
            process.kill()

    def test_without_openblas_it_says_so(self) -> None:
        self.file("libopenblas.so.0", "not a library")
        with mock.patch.dict(ENVIRONMENT, LD_LIBRARY_PATH=str(self.folder)):
            self.assertIn("need OpenBLAS", self.refusal(*self.words, "model"))

    def test_a_model_is_never_replaced(self) -> None:
        self.train("model", *RULES, *TINY)
        model = self.content("model")
        self.assertIn("exists already", self.refusal(*self.words, "model", *RULES, *TINY))
        self.assertIn("comes from a run", self.refusal(*self.words, "model", *RULES, "--resume"))
        self.assertEqual(self.train("model", *RULES, *TINY, "--resume")["status"], "trained")
        self.assertEqual(self.content("model"), model)

    def test_a_base_gives_the_other_networks(self) -> None:
        self.train("both", *TINY)
        self.train("rules", *TINY, *RULES)
        self.train("joined", *TINY, "--networks", "steps", "--base", "rules")
        self.assertEqual(tensors_in(self.folder / "joined"), tensors_in(self.folder / "both"))
        with_base = (*self.words, "new", *RULES, "--base")
        self.assertIn("has none of those", self.refusal(*with_base, "rules"))
        self.assertIn("not trained for", self.refusal(*with_base, "both", "--dsl", "deepcoder"))

    def test_both_networks_learn_from_standard_input(self) -> None:
        record = self.train("model", "-", "--steps", 1, stdin=self.generated(10))
        self.assertEqual(list(record["networks"]), ["rules", "steps"])
        self.assertIsNone(record["networks"]["rules"]["validation_loss"])

    def test_a_dsl_from_a_plugin_on_two_ranks(self) -> None:
        options = ("--plugin", ROBOT, "--dsl", "robot", "--type", "world -> world", *TINY)
        self.assertEqual(self.train("model", *options, ranks=2)["networks"]["rules"]["tasks"], 40)

    def test_a_dsl_too_small_for_lines_still_gets_a_model(self) -> None:
        small = ("--dsl", self.file("small.dsl", SUMS + " (max-size 5)"), *TINY)
        both = (*self.words, "model", *small, "--networks", "rules,steps")
        self.assertIn("steps: ", self.refusal(*both))
        self.assertEqual(list(self.folder.glob("model*")), [])
        self.assertEqual(list(self.train("model", *small)["networks"]), ["rules"])

    def test_both_networks_learn_from_trees(self) -> None:
        networks = self.train("model", *TINY, "--shape", "tree")["networks"]
        self.assertEqual([networks[name]["tasks"] for name in ("rules", "steps")], [40, 40])

    def test_a_network_without_lessons_costs_no_training(self) -> None:
        identity = {"examples": [{"inputs": [1], "output": 1}], "solution": "var0"}
        options = (self.file("identity.jsonl", lines_of(identity)), "--steps", 1)
        both = (*self.words, "model", *options, "--networks", "rules,steps")
        self.assertIn("'steps' can learn from none", self.refusal(*both))
        self.assertEqual(list(self.folder.glob("model*")), [])
        self.assertEqual(list(self.train("model", *options, ranks=2)["networks"]), ["rules"])
        self.assertEqual(self.train("model", *options, "--resume", ranks=2)["status"], "trained")
        notices = self.sunder(*self.words, "generated", *TINY, "--shape", "tree", "--size", 1)[1]
        self.assertIn("steps is left out", notices)

    def test_refusals_leave_no_file(self) -> None:
        self.file("unsolved.jsonl", lines_of(EVENS))
        self.file("wrong.jsonl", lines_of({**EVENS, "solution": "var0"}))
        for words, complaint in [
            (["--networks", "rule"], "not 'rule'"),
            (["--networks", "steps", "--dsl", "list"], "does not suit"),
            (["--epochs", 1, "--steps", 1], "do not go together"),
            (["--tasks", 5, "unsolved.jsonl"], "--tasks is for generated tasks"),
            (["--output", "nowhere/model"], "cannot write to nowhere/model"),
            (["--base", "sums.dsl"], "sums.dsl: not a safetensors file"),
            (["--tasks", 10**9, "--memory", "32M"], "use fewer tasks"),
            (["unsolved.jsonl"], "evens: "),
            (["wrong.jsonl"], "evens: "),
            (["missing.jsonl"], "missing.jsonl"),
        ]:
            with self.subTest(words):
                self.assertIn(complaint, self.refusal(*self.words, "model", *words))
                self.assertEqual(list(self.folder.glob("model*")), [])
        self.assertIn("needs --dsl", self.refusal("train"))
