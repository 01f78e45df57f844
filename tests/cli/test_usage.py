import re
from pathlib import Path

from harness import EXAMPLES, PATIENCE, ROOT, CommandTest

COMMANDS = [
    "solve",
    "run",
    "grammar",
    "enumerate",
    "split",
    "redundancies",
    "generate",
    "merge",
    "serve",
    "submit",
    "train",
    "propose",
]


class UsageTest(CommandTest):
    def test_version(self) -> None:
        self.assertRegex(self.sunder("--version")[0], r"^sunder \d+\.\d+\.\d+\n$")

    def test_help_lists_the_commands(self) -> None:
        self.assertEqual(re.findall(r"^  (\w+) ", self.sunder("--help")[0], re.M), COMMANDS)

    def test_help_lists_only_the_options_of_its_command(self) -> None:
        self.assertIn("--solutions", self.sunder("solve", "-h")[0])
        self.assertNotIn("--solutions", self.sunder("grammar", "--help")[0])

    def test_the_manual_has_exactly_the_options_that_exist(self) -> None:
        helps = "".join(self.sunder(name, "--help")[0] for name in COMMANDS)
        manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
        self.assertEqual(
            set(re.findall(r"^\| `(--[a-z-]+)", manual, re.M)),
            set(re.findall(r"^  (--[a-z-]+)", helps, re.M)),
        )

    def test_malformed_command_lines(self) -> None:
        for words, complaint in [
            ([], "name a command"),
            (["--json", "solve"], "name a command"),
            (["slove"], "unknown command 'slove'"),
            (["solve"], "needs TASKS"),
            (["run"], "needs PROGRAM"),
            (["serve", "extra"], "'extra'"),
            (["grammar", "--frobnicate"], "unknown option '--frobnicate'"),
            (["grammar", "--dep", "3"], "unknown option '--dep'"),
            (["grammar", "-d"], "unknown option '-d'"),
            (["grammar", "--timeout", "1"], "grammar does not take --timeout"),
            (["redundancies", "--json"], "redundancies does not take --json"),
            (["grammar", "--depth"], "--depth needs a value"),
            (["grammar", "--dsl="], "--dsl needs a value"),
            (["grammar", "--json=yes"], "--json takes no value"),
            (["grammar", "--type", "list(int"], "--type:1:"),
            (["enumerate", "--split", "levels"], "is for bucket search"),
            (["split", "--split", "sqrt"], "need a bound"),
            (["solve", str(EXAMPLES), "--json", "--dsl", "nowhere"], "nowhere"),
            (["solve", str(EXAMPLES), "--json", "--weights", "nowhere"], "nowhere"),
        ]:
            with self.subTest(words):
                self.assertIn(complaint, self.refusal(*words))

    def test_bad_values(self) -> None:
        for option, values in {
            "--timeout": ["nan", "inf", "-1", "1e400", "5s", " 5", "0x10", ""],
            "--depth": ["0", "-1", "+1", "2.5", "3x", "4294967297"],
            "--seed": ["-1", "18446744073709551616"],
            "--max-programs": ["0", "9223372036854775808"],
            "--max-cost": ["nan", "-0.5", "1e30"],
            "--cost-unit": ["0", "1e-300"],
            "--memory": ["-1G", "G", "1X", "1MM", "17179869184G"],
            "--share": ["2/2", "0/0", "1", "1/", "-1/2", "0/2/3", "0/4294967297"],
            "--search": ["hea", "HEAP"],
        }.items():
            for value in values:
                with self.subTest(f"{option} {value}"):
                    self.assertIn(f"{option} takes", self.refusal("solve", "-", option, value))

    def test_values_reach_the_record_exactly(self) -> None:
        words = ["--seed=18446744073709551615", "--memory", "64MiB", "--share", "1/3", "--no-prune"]
        record = self.record("enumerate", "--quiet", "--max-cost", "7.5", *words)
        self.assertEqual(record["seed"], 2**64 - 1)
        expected = {"memory": 64 << 20, "share": "1/3", "no-prune": True, "max-cost": 7.5}
        self.assertEqual({key: record["options"][key] for key in expected}, expected)
        self.assertIsNone(record["options"]["depth"])

    def test_a_full_disk_is_an_error(self) -> None:
        for words in (["solve", str(EXAMPLES / "evens.json")], ["enumerate"], ["grammar"]):
            with self.subTest(words), Path("/dev/full").open("w") as full:
                process = self.start(*words, stdout=full)
                self.assertIn("No space left", process.communicate(timeout=PATIENCE)[1])
                self.assertEqual(process.returncode, 2)
