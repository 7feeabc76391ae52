"""The things that the course can say about an exercise."""

from typing import NamedTuple

NOT_STARTED = "not started"
SLIP = "there is a slip in the file"
ENDLESS = "it does not finish"
CRASHED = "your test crashed"
REJECTS = "it rejects right code"
MISSED = "it missed a bug"
PASTED = "the counterexample was typed in"
WRONG = "not right yet"
DONE = "done"


class Verdict(NamedTuple):
    """One of those, the particulars, and what only the last hint may give away."""

    kind: str
    detail: str = ""
    spoiler: str = ""
    waits_for: str = ""  # an earlier exercise that this one uses, and that is not done


def saying(kind: str, *lines: str) -> Verdict:
    """A verdict whose particulars are these lines, less any that are empty."""
    return Verdict(kind, "\n".join(filter(None, lines)))
