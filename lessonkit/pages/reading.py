"""What a model makes of the marks on a page, and which way up the page reads best."""

from __future__ import annotations

import contextlib
import string
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import tidy
from lessonkit import models, pages
from lessonkit.disk import READER
from lessonkit.models import Model
from lessonkit.pages import LEGIBLE, Mark
from lessonkit.pages.paper import is_drawn
from lessonkit.pictures.grids import turned
from lessonkit.text import progress
from lessonkit.text.messages import Refusal
from raster import Rect
from squash import best
from tidy import Picture

# Spaces.
NARROW = 0.6  # of the digits' height: a narrower gap is never a space
WIDE = 1.8  # and if most of a row's gaps are wider than this, its digits stand alone
STRIDE = 1.5  # across a space, the step to the next digit is this many times the usual one

# The way up. Doubt is the chance that a guess leaves for the other classes.
MOST_ASKED = 20  # this many marks are enough to judge which way is up
MENTION = 0.25  # if another way up leaves this much less doubt in all, the user is told
SURER = 2  # to turn the page, it must leave this many times less doubt,
MARGIN = 0.6  # and this much less again, so that one odd digit turns no page
MORE = 1.5  # or it must have this many times more digits, since sideways ones get joined
KINDS = 3  # it also needs this many different digits, since a 6 upside down is a good 9


class Guess(NamedTuple):
    """One mark, as the network saw it and as it read it."""

    box: Rect
    inputs: bytes
    chances: list[float]
    name: str  # of the likeliest class
    sign: str = ""  # a minus sign, a decimal point or a comma that stands before it

    @property
    def chance(self) -> float:
        """How sure the network is."""
        return max(self.chances)

    @property
    def text(self) -> str:
        """How it is printed. The class digit_7 is printed as 7."""
        return self.sign + (pages.digit_of(self.name) or self.name)


class Reading(NamedTuple):
    """A page's guesses, row by row."""

    rows: list[list[Guess]]
    left_out: Sequence[Rect] = ()  # the boxes around any writing that was not read
    turns: int = 0  # quarter turns that the page was given first. The boxes are on the turned page.
    better: Reading | None = None  # another way up that reads better, but not surely enough to turn

    @property
    def guesses(self) -> list[Guess]:
        """All of them, in the order that they are read."""
        return [one for row in self.rows for one in row]

    @property
    def text(self) -> str:
        """What the page says, such as "20 83 / -1.7"."""
        return " / ".join(map(spelt, self.rows))

    @property
    def chance(self) -> float:
        """The chance of the least sure guess."""
        return min(one.chance for one in self.guesses)

    def __str__(self) -> str:
        return f"{self.text} ({self.chance:.0%})"


def spelt(row: Sequence[Guess]) -> str:
    """A row's guesses, with a space at each wide gap. A decimal point has no space before it."""
    height = fmean(one.box.y1 - one.box.y0 for one in row)
    steps = [(b.box.x0 + b.box.x1 - a.box.x0 - a.box.x1) / 2 for a, b in zip(row, row[1:])]
    gaps = [(b.box.x0 - a.box.x1) / height for a, b in zip(row, row[1:])]
    alone = 2 * sum(gap > WIDE for gap in gaps) > len(gaps)
    usual = sorted(steps)[len(steps) // 3] if steps and not alone else 0
    wide = [gap > NARROW and step > STRIDE * usual for gap, step in zip(gaps, steps)]
    text = "".join(" " * gap + one.text for gap, one in zip([False, *wide], row))
    return text.replace(" .", ".").replace(" ,", ",")


def guess(mark: Mark, model: Model, tidied: bool = True) -> Guess:
    """What a model takes one mark for."""
    inputs = model.inputs(mark.ink, tidied)
    chances = model.net.read(inputs)
    return Guess(mark.box, inputs, chances, model.classes[best(chances)], mark.sign)


def guessed(writing: pages.Writing, model: Model) -> Reading:
    """What a model takes all the marks on a page for."""
    rows = progress.watched(writing.rows, "reading")
    return Reading([[guess(mark, model) for mark in row] for row in rows], writing.left_out)


def doubt(guesses: Sequence[Guess]) -> float:
    """The chance that these guesses leave for other classes, on average."""
    return fmean(1 - one.chance for one in guesses)


def doubt_of(model: Model) -> pages.Doubt:
    """A function that gives a model's doubt of some marks."""
    return lambda marks: doubt([guess(mark, model) for mark in marks])


@cache
def bundled() -> Model:
    """The bundled reader, which is loaded only once."""
    return models.load(READER)


def reader_for(classes: Sequence[str]) -> Model | None:
    """The bundled reader, if it knows all of these classes."""
    return bundled() if set(classes) <= set(string.digits) else None


def read(page: Picture, model: Model, apart: bool | None = None, tidied: bool = True) -> Reading:
    """Read each digit apart, or all the writing as one. Unless told, the model's classes decide."""
    digits = pages.are_digits(model.classes)
    if not tidied or not (digits if apart is None else apart):
        return Reading([[guess(pages.whole(page, whole_page=not tidied), model, tidied)]])
    if is_drawn(page) or not digits:
        return guessed(pages.apart(page, not digits, doubt_of(model)), model)
    # A stretched set that calls its classes 0 to 9 is most likely the Devanagari one.
    return right_way_up(page, model, None if model.stretched else reader_for(model.classes))


def right_way_up(page: Picture, model: Model, reader: Model | None) -> Reading:
    """Digits, read the right way up. A model may be weak, so only the bundled reader turns them."""
    judge = reader or model
    same = judge.net.layers == model.net.layers  # then no mark needs to be read twice

    def found(turns: int) -> tuple[Reading, list[Guess]]:
        writing = pages.apart(turned(page, turns), doubt=doubt_of(judge))
        reading = guessed(writing, model)._replace(turns=turns)
        marks = [mark for row in writing.rows for mark in row]
        some = slice(None, None, 1 + (len(marks) - 1) // MOST_ASKED)
        return reading, reading.guesses[some] if same else [guess(m, judge) for m in marks[some]]

    def doubt_after(turns: int) -> float:  # quick, since the marks are not looked for again
        pictures = (turned(tidy.rows_of(one.inputs), turns) for one in asked)
        return sum(1 - max(judge.net.read(b"".join(picture))) for picture in pictures)

    upright, asked = found(0)
    total, tried = doubt(asked) * len(asked), set()
    if total > MENTION:
        quick, likeliest = min((doubt_after(turns), turns) for turns in (1, 2, 3))
        tried = {likeliest} if quick + MENTION < total else set()
    if len(upright.rows) > max(2, *map(len, upright.rows)):  # a tall block may be rows, sideways
        tried |= {1, 3}
    ways = [(upright, asked)]
    for turns in sorted(tried):
        with contextlib.suppress(Refusal):  # that way up, it may have no digits at all
            ways.append(found(turns))
    other, again = min(ways, key=lambda way: doubt(way[1]))
    least, parted = doubt(again) * len(asked), len(other.guesses) > MORE * len(upright.guesses)
    if least + MENTION > total and not parted:
        return upright
    clear = (parted or SURER * least + MARGIN < total) and doubt(again) < LEGIBLE
    varied = len({one.name for one in again}) >= KINDS
    return other if reader and clear and varied else upright._replace(better=other)
