"""For `examine.py bias`: which classes and writers a network reads worse than others."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lessonkit.charts.canvas import GREY, INK, RED, RIGHT, Canvas
from lessonkit.text.messages import listed
from lessonkit.text.terminal import table
from lessonkit.training.scores import Answer
from raster import Rect

DOUBT = 0.05  # how often a table may show a real gap when there is none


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
    """How likely this many mistakes are, if mistakes fall by chance: Fisher's exact test.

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
    """Each group beside the same group of the usual pictures, or else beside all the others."""
    whole, found = tally(answer for group in groups.values() for answer in group), []
    for name, group in groups.items():
        own = tally(group)
        if usual:
            other = tally(usual.get(name, []))
        else:
            other = Tally(whole.wrong - own.wrong, whole.out_of - own.out_of)
        # Among many groups, one is often unlucky. So with more groups, a gap must be larger.
        found.append(Gap(name, group, own, other, luck(own, other) < DOUBT / len(groups)))
    return found


# ---- In words


def commonest(answers: Iterable[Answer], classes: Sequence[str]) -> str:
    """The mistake that was made most often."""
    pairs = Counter((a.example.label, a.said) for a in answers if a.is_wrong)
    return "".join(f"{classes[t]} read as {classes[s]} ({n})" for (t, s), n in pairs.most_common(1))


def overall(given: Sequence[Answer], usual: Sequence[Answer], classes: Sequence[str]) -> str:
    """All the pictures together, beside all of MNIST's if the network reads digits."""
    own, other = tally(given), tally(usual)
    lines = ["", f"It reads {own} of these {own.out_of:,} pictures right."]
    if usual:
        lines.append(f"It reads {other} of {other.out_of:,} MNIST test digits right.")
        lines += ["The gap is too large to be chance."] * (luck(own, other) < DOUBT)
    return "\n".join(lines)


def gap_table(kind: str, has_mnist: bool, found: Sequence[Gap], classes: Sequence[str]) -> str:
    """A row for each class or writer, and which of the gaps are real."""
    beside = "on MNIST" if has_mnist else "the others"
    head = [kind, "pictures", "right", beside, "commonest mistake (times)", ""]
    rows = [
        [
            name,
            f"{own.out_of:,}",
            own,
            other,
            commonest(answers, classes),
            "<- much worse" * is_real,
        ]
        for name, answers, own, other, is_real in found
    ]
    verdict = "Any gap in this table could be chance. With more pictures, smaller gaps would show."
    if real := [gap.name for gap in found if gap.is_real]:
        what = "the writing of" if kind == "writer" else "the digit" if has_mnist else "the class"
        if kind == "class" and len(real) > 1:
            what = "the digits" if has_mnist else "the classes"
        than = "here than in MNIST" if has_mnist else "than the others"
        verdict = (
            f"It reads {what} {listed(real)} much worse {than}. The gap is too large to be chance."
        )
    return f"\n{table([head, *rows])}\n{verdict}"


# ---- As a picture

MOST_CLASSES, CELL, WIDE, LEFT_EDGE = 12, 7, 112, 120


def mean_picture(answers: Sequence[Answer]) -> list[int]:
    """The pictures laid over one another, and made as dark as one of them."""
    totals = [sum(pixel) for pixel in zip(*(answer.example.inputs for answer in answers))]
    darkest = max(totals) or 1
    return [255 * total // darkest for total in totals]


def means(found: Sequence[Gap], usual: Mapping[str, Sequence[Answer]] | None) -> Canvas:
    """A column for each class, or for the worst read of many, with real gaps framed in red."""
    worst = sorted(found, key=lambda gap: -gap.own.wrong / gap.own.out_of)[:MOST_CLASSES]
    shown = [gap for gap in found if gap in worst]
    title = "The average picture of each class"
    canvas = Canvas(max(760, LEFT_EDGE + WIDE * len(shown) + 20), 460 if usual else 310, title)
    for top, row in zip((110, 260), ("yours", "MNIST") if usual else ("yours",)):
        canvas.label((LEFT_EDGE - 20, top + 7 * CELL), row, align=RIGHT)
        canvas.label((LEFT_EDGE - 20, top + 14 * CELL + 20), "right", GREY, align=RIGHT)
    for k, (name, gap) in enumerate(zip(canvas.names([gap.name for gap in shown], 8), shown)):
        left, color = LEFT_EDGE + WIDE * k, RED if gap.is_real else INK
        canvas.label((left + 7 * CELL, 88), name, color)
        canvas.digit(left, 110, mean_picture(gap.answers), CELL)
        canvas.label((left + 7 * CELL, 130 + 14 * CELL), str(gap.own), color)
        if gap.is_real:
            canvas.outline(Rect(left, 110, left + 14 * CELL, 110 + 14 * CELL), RED, 4)
        if usual and gap.name in usual:
            canvas.digit(left, 260, mean_picture(usual[gap.name]), CELL)
            canvas.label((left + 7 * CELL, 280 + 14 * CELL), str(gap.other))
    key = [("read much worse: the gap is too large to be chance", RED)]
    canvas.legend((canvas.width / 2, canvas.height - 30), key * any(gap.is_real for gap in shown))
    return canvas
