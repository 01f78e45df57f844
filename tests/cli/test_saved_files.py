"""Files as people save them give the same result, or a message that names the cause."""

import re
from collections.abc import Callable

from harness import CommandTest

JSON = """{"examples": [{"inputs": ["Zoë Li"], "output": "Zoë"},
 {"inputs": ["Al Bo"], "output": "Al"}]}
"""
CSV = 'name,first\n"Zoë Li",Zoë\nAl Bo,Al\nRenée Fox,\n'
SYGUS = """; Prénom
(synth-fun f ((s String)) String ((S String (s "é" (str.++ S S)))))
(constraint (= (f "caf") "café"))
(check-synth)
"""
DSL = '; Résumé\n(primitives SORT REVERSE)\n(constants "é")\n'
WEIGHTS = '{"weights": {"\\"é\\"": 2,\n "SORT": 3}}\n'

GRAMMAR = ("grammar", "--type", "list(int) -> list(int)", "--dsl")
FILES = {
    "t.json": (JSON, ("solve",)),
    "t.jsonl": (JSON.replace(",\n", ",") * 2, ("solve", "--one-at-a-time")),
    "t.csv": (CSV, ("solve", "--quiet")),
    "t.sl": (SYGUS, ("solve",)),
    "t.dsl": (DSL, GRAMMAR),
    "weights.json": (WEIGHTS, (*GRAMMAR, "plain.dsl", "--weights")),
}
HARMLESS: dict[str, Callable[[str], str]] = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no last line break": str.rstrip,
}


class SavedFilesTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.file("plain.dsl", DSL)

    def outcome(self, name: str, content: bytes, code: int) -> tuple[str, str]:
        (self.folder / name).write_bytes(content)
        return self.sunder(*FILES[name][1], name, code=code)

    def result(self, name: str, text: str) -> list[str]:
        output, _ = self.outcome(name, text.encode(), 0)
        return re.sub(r"solved \(.*|\ufeff", "", output).split()

    def test_harmless_differences_change_nothing(self) -> None:
        for name, (text, _) in FILES.items():
            expected = self.result(name, text)
            for difference, change in HARMLESS.items():
                with self.subTest(name=name, difference=difference):
                    self.assertEqual(self.result(name, change(text)), expected)

    def test_other_encodings_are_refused_by_name(self) -> None:
        for name, (text, _) in FILES.items():
            for encoding in ("utf-16", "utf-16-le", "cp1252"):
                with self.subTest(name=name, encoding=encoding):
                    _, errors = self.outcome(name, text.encode(encoding), 2)
                    self.assertRegex(errors, name + r":\d+:\d+: not UTF-8.*save the file as UTF-8")

    def test_what_was_pasted_along_is_named(self) -> None:
        for name, text, cause in (
            ("t.json", "```json\n", "code fences are not JSON"),
            ("t.json", CSV, "a table's name ends in .csv"),
            ("t.json", JSON.replace(" Li", "\0"), "holds a NUL byte"),
            ("t.sl", "My task\n" + SYGUS, "a comment starts with ';'"),
            ("t.sl", SYGUS.replace('"caf"', "“caf”"), "3:19: this is a curly quote"),
            ("t.sl", SYGUS + "\ufeff", "5:1: this is a byte-order mark"),
            ("t.dsl", DSL.replace("SORT", "SORT\u200b"), "2:17: this is a zero-width space"),
            ("weights.json", "```json\n" + WEIGHTS, "remove the code fence"),
            ("weights.json", "{\ufeff}", "this is a byte-order mark"),
            ("weights.json", "", "it is empty"),
        ):
            with self.subTest(cause):
                self.assertIn(cause, self.outcome(name, text.encode(), 2)[1])
