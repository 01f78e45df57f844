"""From a config to the tables and plots of a paper. scripts/experiment starts it."""

import sys
from typing import Any

Record = dict[str, Any]


class ExperimentError(Exception):
    """What the user can put right. The message names the place and the cause."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def say(message: str) -> None:
    print(f"experiment: {message}", file=sys.stderr, flush=True)
