"""Prints 'N passed, N failed' for the cases in a Meson test log, and fails if any did."""

import json
import re
import sys
from pathlib import Path

# One line per case, from CMocka or from `unittest --verbose`.
PASSED = re.compile(r"^\[ +OK \] | \.\.\. ok$", re.MULTILINE)
FAILED = re.compile(r"^\[  FAILED  \] (\w+)$|^(?:FAIL|ERROR): (\w+)", re.MULTILINE)


def main() -> int:
    passed = failed = 0
    for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
        program = json.loads(line)
        output = program.get("stdout", "") + "\n" + program.get("stderr", "")
        # A program that names no cases, or dies outside one, counts as one case.
        if program["result"] == "OK":
            passed += max(len(PASSED.findall(output)), 1)
        elif program["result"] != "SKIP":
            passed += len(PASSED.findall(output))
            failed += max(len(set(FAILED.findall(output))), 1)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
