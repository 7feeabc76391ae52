"""Which classes and writers a network reads worse than others, and whether luck explains it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lessonkit.text.findings import table
from lessonkit.text.messages import listed
from lessonkit.training.answers import Answer

DOUBT = 0.05  # how often a table may point at some gap when there is none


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
    wrong = [answer.said != answer.example.label for answer in answers]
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
        other = (
            tally(usual.get(name, []))
            if usual
            else Tally(whole.wrong - own.wrong, whole.out_of - own.out_of)
        )
        # The more groups are looked at, the more often one is unlucky, so the less luck is allowed.
        found.append(Gap(name, group, own, other, luck(own, other) < DOUBT / len(groups)))
    return found


def commonest(answers: Iterable[Answer], classes: Sequence[str]) -> str:
    """The mistake that was made most often."""
    pairs = Counter((a.example.label, a.said) for a in answers if a.said != a.example.label)
    return "".join(f"{classes[t]} read as {classes[s]}: {n}" for (t, s), n in pairs.most_common(1))


def overall(given: Sequence[Answer], usual: Sequence[Answer], classes: Sequence[str]) -> str:
    """All the pictures together, beside all of MNIST's if the network reads digits."""
    own, other = tally(given), tally(usual)
    said = f"\nit reads {own} of these {own.out_of:,} pictures right"
    if usual:
        said += f", and {other} of {other.out_of:,} MNIST test digits"
        said += ": worse than luck can explain" if luck(own, other) < DOUBT else ""
    return said + (f"\nthe commonest mistake is {commonest(given, classes)}" if own.wrong else "")


def gap_table(kind: str, against: str, found: Sequence[Gap], classes: Sequence[str]) -> str:
    """A row for each class or writer, and which of the gaps are real."""
    head = [kind, "pictures", "right", against, "commonest mistake", ""]
    rows = [
        [name, f"{own.out_of:,}", own, other, commonest(answers, classes), "<- not luck" * is_real]
        for name, answers, own, other, is_real in found
    ]
    real = [gap.name for gap in found if gap.is_real]
    verdict = f"Read worse than luck can explain: {listed(real)}."
    if not real:
        verdict = "No gap here is too large to be luck. More pictures can show smaller gaps."
    return f"\n{table([head, *rows])}\n{verdict}"
