"""The tree keeps to docs/architecture.md, and the manual points only at what exists."""

import re
import unittest
from collections import defaultdict
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def usable_folders() -> dict[str, set[str]]:
    """A row can name only those above it, so the table holds no cycle."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page.partition("| Folder | Job | May use |")[2].partition("\n\n")[0]
    usable: dict[str, set[str]] = {}
    for folder, names in re.findall(r"^\| `(.+?)` \|.*\|(.*)\|$", table, re.M):
        usable[folder] = {folder}.union(*(usable[name] for name in re.findall("`(.+?)`", names)))
    return usable


def includes() -> Iterator[tuple[Path, Path]]:
    """Each source file with each header of the tree that it includes, both from the root."""
    for top in ("include", "src", "mpi"):
        for source in (ROOT / top).rglob("*.[ch]"):
            for name in re.findall(r'^#include ["<](.+)[">]', source.read_text("utf-8"), re.M):
                for base in (ROOT / "include", ROOT / "src", ROOT, source.parent):
                    if (base / name).is_file():
                        yield source.relative_to(ROOT), (base / name).resolve().relative_to(ROOT)
                        break


def folder_of(file: Path) -> str:
    return "/".join(file.parent.parts[:2])


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class StructureTest(unittest.TestCase):
    def test_folders_use_only_what_they_may(self) -> None:
        usable = usable_folders()
        pairs = list(includes())
        self.assertEqual({folder_of(source) for source, _ in pairs}, set(usable))
        for source, header in pairs:
            self.assertIn(folder_of(header), usable[folder_of(source)], f"{source} uses {header}")

    def test_subfolders_point_one_way(self) -> None:
        uses: dict[Path, set[Path]] = defaultdict(set)
        for source, header in includes():
            if len(source.parts) > 3 and len(header.parts) > 3 and source.parent != header.parent:
                uses[source.parent].add(header.parent)
        self.assertTrue(list(TopologicalSorter(uses).static_order()))

    def test_no_two_headers_give_a_type_the_same_name(self) -> None:
        homes: dict[str, Path] = {}
        for header in sorted({header for _, header in includes()}):
            text = (ROOT / header).read_text("utf-8")
            for name in re.findall(r"^(?:\}|typedef SUNDER_VECTOR.*) (sunder_\w+);", text, re.M):
                self.assertEqual(homes.setdefault(name, header), header, name)
        self.assertIn("sunder_grammar", homes)

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
                target = page.parent / name if name else page
                with self.subTest(f"{page.name}: {name}#{anchor}"):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_named_files_and_symbols_exist(self) -> None:
        code = [*ROOT.glob("include/*/*.h"), *ROOT.glob("src/**/*.[ch]"), *ROOT.glob("mpi/*.[ch]")]
        words = {word for file in code for word in re.findall(r"\w+", file.read_text("utf-8"))}
        for page in PAGES:
            text = prose(page)
            for path in re.findall(r"`((?:src|mpi|tests|scripts|configs)/[\w./-]*)", text):
                self.assertTrue((ROOT / path).exists(), f"{page.name} names {path}")
            for symbol in re.findall(r"`(sunder_\w+)`", text):
                self.assertTrue(symbol in words, f"{page.name} names {symbol}")
