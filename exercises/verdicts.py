"""The five things that the course can say about an exercise."""

from typing import NamedTuple

NOT_STARTED = "not started"
CRASHED = "your test crashed"
REJECTS = "it rejects right code"
MISSED = "it missed a bug"
DONE = "done"


class Verdict(NamedTuple):
    """One of the five, and the particulars."""

    kind: str
    detail: str = ""
