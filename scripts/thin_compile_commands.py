"""Prints a compilation database in which only files with an #if have more than one entry.

clang-tidy checks a file once for each entry, and the kernels have nine.
"""

import json
import re
import sys
from pathlib import Path


def main() -> None:
    kept = {}
    for entry in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")):
        source = Path(entry["directory"], entry["file"])
        varies = re.search(rb"^#if", source.read_bytes(), re.MULTILINE)
        kept[entry["output"] if varies else entry["file"]] = entry
    json.dump(list(kept.values()), sys.stdout)


if __name__ == "__main__":
    main()
