"""Which classes and writers a network reads worse than others, and whether luck explains it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lessonkit.training.answers import Answer

DOUBT = 0.05  # how often a comparison may point at some gap when there is none


class Tally(NamedTuple):
    """How many answers were wrong, of how many."""

    wrong: int
    out_of: int

    def __str__(self) -> str:
        return f"{1 - self.wrong / self.out_of:.1%}" if self.out_of else "-"


class Gap(NamedTuple):
    """A class or a writer, beside what it is compared with."""

    name: str
    answers: Sequence[Answer]
    own: Tally
    other: Tally
    is_real: bool


def tally(answers: Iterable[Answer]) -> Tally:
    """Count the wrong ones."""
    wrong = [answer.is_wrong for answer in answers]
    return Tally(sum(wrong), len(wrong))


def luck(own: Tally, other: Tally) -> float:
    """The chance of this many mistakes or more, if all were dealt at random: Fisher's exact test.

    >>> round(luck(Tally(2, 2), Tally(0, 2)), 4), round(luck(Tally(0, 9), Tally(5, 9)), 4)
    (0.1667, 1.0)
    """

    def ways(n: int, k: int) -> float:  # the log of n choose k
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    wrong = own.wrong + other.wrong
    every_way = ways(own.out_of + other.out_of, wrong)
    return math.fsum(
        math.exp(ways(own.out_of, k) + ways(other.out_of, wrong - k) - every_way)
        for k in range(own.wrong, min(wrong, own.out_of) + 1)
    )


def gaps(
    groups: Mapping[str, Sequence[Answer]], usual: Mapping[str, Sequence[Answer]] | None = None
) -> list[Gap]:
    """Each group against its usual counterpart or, if there is none, against all the others."""
    whole, found = tally(answer for group in groups.values() for answer in group), []
    for name, group in groups.items():
        own = tally(group)
        if usual:
            other = tally(usual.get(name, []))
        else:
            other = Tally(whole.wrong - own.wrong, whole.out_of - own.out_of)
        # The more groups are looked at, the more often one is unlucky, so the less luck is allowed.
        found.append(Gap(name, group, own, other, luck(own, other) < DOUBT / len(groups)))
    return found
