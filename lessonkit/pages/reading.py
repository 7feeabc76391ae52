"""What a model makes of the marks on a page."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import tidy
from lessonkit import pages
from lessonkit.models import Model
from lessonkit.pages.way_up import turns_needed
from lessonkit.pictures.grids import turned
from lessonkit.text import progress
from lessonkit.text.messages import Refusal
from raster import Rect
from squash import best
from tidy import Picture

NARROW = 0.6  # of the digits' height: a narrower gap is never a space
WIDE = 1.8  # and if most of a row's gaps are wider than this, its digits stand alone


class Guess(NamedTuple):
    """One mark, as the network saw it and as it read it."""

    box: Rect
    inputs: bytes
    chances: list[float]
    name: str

    @property
    def chance(self) -> float:
        """How sure the network is."""
        return max(self.chances)


Answer = Guess


class Reading(NamedTuple):
    """A page's answers, row by row."""

    rows: list[list[Answer]]
    turns: int = 0  # quarter turns that the page was given first. The boxes are on the turned page.

    @property
    def answers(self) -> list[Answer]:
        """All of them, in the order that they are read."""
        return [answer for row in self.rows for answer in row]

    guesses = answers

    @property
    def text(self) -> str:
        """What the page says, such as "20 83 / 17"."""
        return " / ".join(map(spelt, self.rows))

    @property
    def chance(self) -> float:
        """The chance of the least sure answer."""
        return min(answer.chance for answer in self.answers)

    @property
    def doubt(self) -> float:
        """The chance that an answer leaves for other classes, on average."""
        return fmean(1 - answer.chance for answer in self.answers)

    def __str__(self) -> str:
        return f"{self.text} ({self.chance:.0%})"


def spelt(row: Sequence[Answer]) -> str:
    """A row's answers, with a space at each wide gap."""
    height = sum(answer.box.y1 - answer.box.y0 for answer in row) / len(row)
    steps = [(b.box.x0 + b.box.x1 - a.box.x0 - a.box.x1) / 2 for a, b in zip(row, row[1:])]
    gaps = [(b.box.x0 - a.box.x1) / height for a, b in zip(row, row[1:])]
    alone = 2 * sum(gap > WIDE for gap in gaps) > len(gaps)
    usual = sorted(steps)[len(steps) // 3] if steps and not alone else 0
    wide = [gap > NARROW and step > 1.5 * usual for gap, step in zip(gaps, steps)]
    return "".join(" " * gap + answer.name for gap, answer in zip([False, *wide], row))


def answer(mark: pages.Mark, model: Model, tidied: bool = True) -> Answer:
    """What a model takes one mark for."""
    inputs = tidy.inputs(mark.ink, model.mean_ink, tidied)
    chances = model.net.read(inputs)
    return Answer(mark.box, inputs, chances, model.classes[best(chances)])


def answered(marks: Sequence[list[pages.Mark]], model: Model, tidied: bool = True) -> Reading:
    """What a model takes some rows of marks for."""
    rows = progress.watched(marks, "reading")
    return Reading([[answer(mark, model, tidied) for mark in row] for row in rows])


def read(
    page: Picture, model: Model, apart: bool | None = None, tidied: bool = True, ruled: bool = True
) -> Reading:
    """Read each digit apart, or all the writing as one. Unless told, the model's classes decide."""
    digits = pages.are_digits(model.classes)
    if not tidied or not (digits if apart is None else apart):
        return answered([[pages.whole(page, whole_page=not tidied)]], model, tidied)
    found = answered(pages.apart(page, drawings=not digits), model)
    marks, chances = zip(*((one.inputs, one.chance) for one in found.answers))
    if (
        digits
        and not pages.paper.is_drawn(page)
        and (turns := turns_needed(marks, chances, model.net))
    ):
        with contextlib.suppress(Refusal):  # that way up, it may have no digits at all
            again = answered(pages.apart(turned(page, turns)), model)._replace(turns=turns)
            return min(found, again, key=lambda reading: reading.doubt)
    return found
