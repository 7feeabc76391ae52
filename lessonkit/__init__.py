"""What a reader of the lessons need not read: command line, charts, windows and files."""

import sys
from collections.abc import Sequence
from pathlib import Path

from lessonkit import progress

DATA = Path(__file__).resolve().parent / "data"
Picture = Sequence[bytes]  # rows of grey levels, top row first
Labelled = tuple[bytes, int, str]  # a tidied picture, the number of its class, and its name
Answered = tuple[Labelled, int, float]  # and the class that a network said, with its chance


class Refusal(Exception):
    """Input that cannot be used. The message is one line: the cause, then the cure."""


def warn(message: str) -> None:
    """Tell the user something that is not a result, even when results go to a file."""
    progress.wipe()
    print(message, file=sys.stderr)


def listed(names: Sequence[str], most: int = 10) -> str:
    """Names for a message, cut short when there are many.

    >>> listed(["a", "b", "c"], most=2)
    'a, b and 1 more'
    """
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
