"""A phone that is held flat over a page cannot tell which way is up. A reader of digits can."""

from __future__ import annotations

from collections.abc import Sequence

from digits import Network
from lessonkit.pictures.grids import turned
from squash import best
from tidy import rows_of

MOST_ASKED = 20  # marks
KINDS = 3  # a page must have this many different digits, since a 6 upside down is a good 9
SURER = 2  # another way up must leave this many times less doubt,
MARGIN = 0.6  # and this much less again, so that one odd digit turns no page


def turns_needed(marks: Sequence[bytes], chances: Sequence[float], net: Network) -> int:
    """The quarter turns after which some tidied marks are far more like digits, or 0."""
    every = 1 + (len(marks) - 1) // MOST_ASKED
    least, needed = (sum(1 - chance for chance in chances[::every]) - MARGIN) / SURER, 0
    for turns in (1, 2, 3) if least > 0 else ():
        given = [net.read(b"".join(turned(rows_of(mark), turns))) for mark in marks[::every]]
        doubt = sum(1 - max(shares) for shares in given)
        if doubt < least and len(set(map(best, given))) >= KINDS:
            least, needed = doubt, turns
    return needed
