"""From a config to the tables and plots of a paper. scripts/experiment starts it."""

import re
import sys
from typing import Any

Record = dict[str, Any]


class ExperimentError(Exception):
    """What the user can put right. The message names the place and the cause."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def say(message: str) -> None:
    inert = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", message)
    print(f"experiment: {inert}", file=sys.stderr, flush=True)
