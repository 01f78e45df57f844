import csv
import io
import os

from harness import EXAMPLES, PATIENCE, CommandTest, records_in

ROWS = [
    ["id", "person", "surname"],
    ["007", "Ada Lovelace", "Lovelace"],
    ["1e3", "Alan Turing", "Turing"],
    ["0.50", "Grace Hopper", ""],
    ["a;b,c", "Émile Borel", ""],
]
SURNAMES = ["surname", "Lovelace", "Turing", "Hopper", "Borel"]
GIVEN = "person,surname\nAda Lovelace,Lovelace\nAlan Turing,Turing\nGrace Hopper,\n"
FILLED = GIVEN.replace("Hopper,", "Hopper,Hopper")
# Two programs fit, which differ only on a name of three words.
FIRST_OR_LAST = '(primitives after after-last) (constants " ") (leaf-arguments after after-last)'


def saved(rows: list[list[str]], delimiter: str, line_end: str, quote_all: bool) -> str:
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting).writerows(rows)
    return text.getvalue()


class TablesTest(CommandTest):
    def fill(self, text: str, *options: object, ranks: int = 0) -> tuple[str, str]:
        """Standard output with its line ends as they are, and standard error."""
        given, filled = self.folder / "table.csv", self.folder / "output"
        given.write_bytes(text.encode())
        with filled.open("wb") as output:
            process = self.start("solve", given.name, *options, stdout=output, ranks=ranks)
            errors = process.communicate(timeout=PATIENCE)[1]
        self.assertEqual(process.returncode, 0, errors)
        self.assertEqual(given.read_bytes(), text.encode())
        return filled.read_bytes().decode(), errors

    def assert_fills(self, template: str, *options: object) -> None:
        """What stands in «» is absent before, and there afterwards."""
        parts = template.replace("»", "«").split("«")
        self.assertEqual(self.fill("".join(parts[::2]), *options)[0], "".join(parts))

    def test_shipped_example(self) -> None:
        output, errors = self.sunder("solve", EXAMPLES / "names.csv")
        for _, email, name in list(csv.reader(io.StringIO(output)))[1:]:
            self.assertEqual(name, email.partition("@")[0].replace(".", " ").lower())
        self.assertIn("filled 3 of 3", errors)

    def test_comes_back_as_it_was_saved(self) -> None:
        filled = [[*row[:2], surname] for row, surname in zip(ROWS, SURNAMES)]
        for delimiter in ",;\t":
            for mark, line_end, quote_all in [("", "\n", False), ("\ufeff", "\r\n", True)]:
                with self.subTest(delimiter=delimiter, quote_all=quote_all):
                    output, _ = self.fill(mark + saved(ROWS, delimiter, line_end, quote_all))
                    self.assertEqual(output, mark + saved(filled, delimiter, line_end, quote_all))

    def test_layouts(self) -> None:
        examples = "Ada Lovelace,Lovelace\nAlan Turing,Turing\n"
        for template in [
            f"person,surname\n{examples}Grace Hopper«,Hopper»",
            f"person,surname\r{examples}\n,\n  \nGrace Hopper,«Hopper»\r\n\n",
            f"Staff list\n\nperson,surname\n{examples}Grace Hopper,«Hopper»\n",
            f"Staff,\nExported,2024-05-01\n,\nperson,surname\n{examples}Grace Hopper,«Hopper»\n",
            f"person,surname\n{examples}person,surname,\nGrace Hopper,«Hopper»\n",
            f"person\n{examples}Grace Hopper«,Hopper»\n",
            "sep=|\nsurname|person\n«Hopper»|Grace Hopper\nKing|Ada King\nTuring|Alan Turing\n",
            f"person,surname\n{examples}Grace\xa0Hopper\xa0,«Hopper»\nA Rene\u0301,«René»",
            "a-1@x.org,«a-1»\nbo-22@y.org,bo-22\ncy-3@z.org,cy-3\n",
            'id,copy\n5" nail,5" nail\n007,«007»\n"a,\n""b""",«"a,\n""b"""»\n',
            "name;first\nKing, Ada;Ada\nTuring, Alan;Alan\nHopper, Grace;«Grace»\n",
        ]:
            with self.subTest(template):
                self.assert_fills(template)

    def test_options_name_the_parts(self) -> None:
        self.assertIn(
            "--no-header", self.fill("Cy Wu,\nA King,King\nBo Li,Li\nC Ng,", "--quiet")[1]
        )
        self.assert_fills("Grace Hopper,«Hopper»\nA King,King\nBo Li,Li\n", "--no-header")
        self.assert_fills("a,b\nname,last\nA King,King\nBo Li,Li\nC Wu,«Wu»\n", "--header", 2)
        two = "name,first,last\nAda King,Ada,King\nBo Li,Bo,Li\nCy Wu,,«Wu»\nDi Ng,,«Ng»\n"
        self.assert_fills(two, "--column", "LAST")
        self.assert_fills("a,b,c\nx,x,x\ny,z,«z»\n", "--column", 3, "--from", "b")

    def test_arithmetic(self) -> None:
        self.assert_fills("a,b,sum\n1,20,21\n15,7,22\n300,48,348\n-90,4,«-86»\n")

    def test_no_cell_becomes_a_formula(self) -> None:
        rows = ["=1+1,«'=1+1»", "@x,«'@x»", "+1 5,«'+1 5»", "-2+3,«'-2+3»", "-2.5,«-2.5»"]
        rows += ['a;=1,«"a;=1"»', '"=""x""",«"\'=""x"""»', "=2,'=2"]
        self.assert_fills("text,copy\nab,ab\nc,c\n" + "\n".join(rows))

    def test_doubtful_rows_are_named(self) -> None:
        text = GIVEN + '"two\nlines x",x\nPlato,\nJohn von Neumann,\n'
        words = ["--dsl", self.file("own.dsl", FIRST_OR_LAST)]
        output, errors = self.fill(text, *words, "--quiet")
        self.assertIn("\nPlato,\n", output)
        self.assertIn("line 7 left empty", errors)
        self.assertIn("check line 8,", errors)
        table = self.record("solve", "table.csv", *words)["table"]
        self.assertEqual((table["filled"], table["empty_lines"]), (2, [7]))
        self.assertEqual([rival["lines"] for rival in table["rivals"]], [[8]])

    def test_unsolved_tables_are_explained_by_line(self) -> None:
        output, errors = self.fill(GIVEN + "\nAda Lovelace,Byron\n")
        self.assertEqual(output, "")
        self.assertIn("lines 2 and 6 have the same inputs", errors)
        words = ["--dsl", self.file("own.dsl", FIRST_OR_LAST), "--depth", 2]
        self.assertIn("fits all but line 5", self.fill(GIVEN + "Bo Li,Lee\n", *words)[1])

    def test_refusals(self) -> None:
        wide = ",".join("x" * 18)
        for text, complaint in [
            (b"", "no table"),
            (b"a,b\n", "no rows below"),
            (b"a,b\nx,\n", 'column "b" is empty'),
            (b"a\nx\n", "a column to read"),
            (b'a,b\nx,y\n"z,\nw,\n', ":3: cell 1 opens a quote"),
            (b'a,b\nx,"y"z\nw,\n', ":2: cell 2 goes on"),
            (b"a,b\nx,y\nz,\nu,v,w\n", ":4: the row has 3 cells"),
            (b"a,b,c\nx,y,z\nw,,\n", "--column"),
            (f"{wide},y\n{wide},x\n{wide},\n".encode(), "--from"),
            (b"," * 20000, "at most"),
            ("a,b\né,É\n".encode("latin-1"), ":2:1: not UTF-8"),
            (GIVEN.encode("utf-16"), "not UTF-8"),
            (GIVEN.encode("utf-8-sig") * 2, ":5: cell 1 starts with a byte-order mark"),
            (GIVEN.encode() + b"\x1a", ":5: cell 1 starts with Ctrl-Z"),
        ]:
            with self.subTest(text[:40]):
                (self.folder / "bad.csv").write_bytes(text)
                self.assertIn(complaint, self.refusal("solve", "bad.csv"))
        given = self.file("good.csv", GIVEN)
        self.assertIn('only "person", "surname"', self.refusal("solve", given, "--column", "x"))

    def test_no_file_is_replaced(self) -> None:
        given = self.file("table.csv", GIVEN)
        (self.folder / "soft.csv").symlink_to(given)
        os.link(given, self.folder / "hard.csv")
        for path in ("table.csv", "soft.csv", "hard.csv", "."):
            self.assertIn("exists already", self.refusal("solve", given, "--filled", path))
        self.assertIn("also the --output", self.refusal("solve", given, "--output", "soft.csv"))
        with given.open("a") as appended:
            self.assertEqual(self.start("solve", given, stdout=appended).wait(PATIENCE), 2)
        self.assertEqual(given.read_text(), GIVEN)

    def test_destinations(self) -> None:
        (self.folder / "in").mkdir()
        (self.folder / "out").mkdir()
        given = self.file("in/one.csv", GIVEN)
        self.file("in/two.TSV", GIVEN.replace(",", "\t"))
        self.assertEqual(self.record("solve", given, "--filled", "new")["table"]["file"], "new")
        self.assertEqual((self.folder / "new").read_text(), FILLED)
        self.assertEqual(self.sunder("solve", "in")[0].count("--filled writes"), 2)
        self.assertIn("must name a folder", self.refusal("solve", "in", "--filled", "other"))
        words = ["solve", "in", "--filled", "out", "--output", "records", "--resume", "--json"]
        self.assertEqual(len(records_in(self.sunder(*words)[0])), 2)
        self.assertEqual(self.sunder(*words)[0], "")
        self.assertEqual((self.folder / "out/two.TSV").read_text(), FILLED.replace(",", "\t"))

    def test_under_mpirun(self) -> None:
        text = GIVEN.replace("\n", "\r\n", 1)
        self.assertEqual(self.fill(text, ranks=2)[0], FILLED.replace("\n", "\r\n", 1))
