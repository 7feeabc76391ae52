"""A page of digits: which of its marks are writing, what they say, and which way is up."""

from __future__ import annotations

import contextlib
import string
from collections.abc import Callable, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

from lessonkit import models, pages
from lessonkit.disk import READER
from lessonkit.models import Model
from lessonkit.pages import Mark, marks, paper, rows, ruling
from lessonkit.pages.blobs import Blob
from lessonkit.pictures.grids import turned
from lessonkit.text import progress
from lessonkit.text.messages import Refusal
from raster import Rect
from tidy import Picture

# Spaces.
NARROW = 0.6  # of the digits' height: a narrower gap is never a space
WIDE = 1.8  # and if most of a row's gaps are wider than this, its digits stand alone
STRIDE = 1.5  # across a space, the step to the next digit is this many times the usual one

# Smaller and paler writing. Doubt is the chance that a reader leaves for the other classes.
LEGIBLE = 0.12  # digits leave less doubt than this, and letters or dirt leave more
BACK = 0.35  # of the main pen's ink: paler writing may be print that shows from the back
MIRROR = 5  # it is not, if its mirror image leaves this many times more doubt
CRUMB = 0.3  # of the writing's height: a shorter mark that stands alone is dirt

# The way up.
UPRIGHT = 0.05  # a page that leaves less doubt is not tried other ways up
CLEAR = 0.99  # a digit that is read with this chance is a clear one
MENTION, TURN = 2, 3  # with this many more clear digits, another way up is mentioned, or taken
KINDS = 3  # to be taken it needs this many different digits, since a 6 upside down is a good 9


class Reading(NamedTuple):
    """A page's marks, row by row."""

    rows: list[list[Mark]]
    left_out: Sequence[Rect] = ()  # the boxes around any writing that is in no row
    turns: int = 0  # quarter turns that the page was given first. The boxes are on the turned page.
    better: Reading | None = None  # another way up that reads better, but not surely enough to turn

    @property
    def guesses(self) -> list[Mark]:
        """All the marks, in the order that they are read."""
        return [one for row in self.rows for one in row]

    @property
    def text(self) -> str:
        """What the page says, such as "20 83 / -1.7"."""
        return " / ".join(map(spelt, self.rows))

    @property
    def chance(self) -> float:
        """The chance of the least sure mark."""
        return min(one.chance for one in self.guesses)

    def read_by(self, model: Model) -> Reading:
        """The same page, with what a model takes each mark for."""
        each = progress.watched(self.rows, "reading")
        return self._replace(rows=[[one.read_by(model) for one in row] for row in each])

    def __str__(self) -> str:
        return f"{self.text} ({self.chance:.0%})"


def spelt(row: Sequence[Mark]) -> str:
    """A row's digits, with a space at each wide gap. A decimal point has no space before it."""
    height = fmean(one.box.y1 - one.box.y0 for one in row)
    steps = [(b.box.x0 + b.box.x1 - a.box.x0 - a.box.x1) / 2 for a, b in zip(row, row[1:])]
    gaps = [(b.box.x0 - a.box.x1) / height for a, b in zip(row, row[1:])]
    alone = 2 * sum(gap > WIDE for gap in gaps) > len(gaps)
    usual = sorted(steps)[len(steps) // 3] if steps and not alone else 0
    wide = [gap > NARROW and step > STRIDE * usual for gap, step in zip(gaps, steps)]
    names = [one.sign + (pages.digit_of(one.name) or one.name) for one in row]
    text = "".join(" " * gap + name for gap, name in zip([False, *wide], names))
    return text.replace(" .", ".").replace(" ,", ",")


def doubt(some: Sequence[Mark]) -> float:
    """The chance that the reader of these marks leaves for other classes, on average."""
    return fmean(1 - one.chance for one in some)


@cache
def bundled() -> Model:
    """The bundled reader, which is loaded only once."""
    return models.load(READER)


def reader_for(classes: Sequence[str]) -> Model | None:
    """The bundled reader, if it knows all of these classes."""
    return bundled() if set(classes) <= set(string.digits) else None


def apart(
    page: Picture, model: Model | None = None, drawings: bool = False, length: int = 0
) -> Reading:
    """Each digit or drawing on a page, read by the model if there is one. A blank page is refused.

    The writing that stands out the most is found first. What is found without it is smaller or
    paler. That is kept where it makes a number that is legible, or a row of the expected length.
    """
    scan = ruling.unboxed(ruling.unruled(paper.evened(page), as_one=False))
    main, others, signs = rows.pen_by_pen(scan, drawings)
    pen, height = max(marks.strength(blob, scan) for blob in main), marks.usual_height(main)

    def mark(blob: Blob) -> Mark:
        return pages.lifted(blob, scan)._replace(sign=signs.get(blob.box, ""))

    def is_pale(blob: Blob) -> bool:
        return marks.strength(blob, scan) < BACK * pen

    def is_legible(number: Sequence[Blob]) -> bool:
        if len(number) == length or not model:
            return len(number) == length
        some = [mark(blob).read_by(model) for blob in number]
        if doubt(some) < LEGIBLE and all(map(is_pale, number)):
            mirrored = [one._replace(ink=[line[::-1] for line in one.ink]) for one in some]
            return MIRROR * doubt(some) <= doubt([one.read_by(model) for one in mirrored])
        return doubt(some) < LEGIBLE

    def is_digit(blob: Blob) -> bool:  # a mark that stands alone is most often dirt
        dirt = blob.is_solid() or marks.is_doubtful(blob, scan) or blob.height < CRUMB * height
        return not dirt and (not model or mark(blob).read_by(model).chance > CLEAR)

    numbers = rows.numbers(others, scan)
    kept, strongest = [blob for number in filter(is_legible, numbers) for blob in number], main
    if len(kept) > len(main):  # then what stood out the most may be a thing that lies on the page
        usual = marks.usual_height(kept)
        fitting = [row for row in rows.in_rows(main) if row[1:] or rows.is_alike(row[0], usual)]
        main = [blob for row in filter(is_legible, fitting) for blob in row]
    boxes = {blob.box for blob in main + kept}
    in_numbers = {blob.box for number in numbers for blob in number}
    rest = [blob for blob in strongest + others if blob.box not in boxes]
    left_out = [mark(blob).box for blob in rest if blob.box in in_numbers or is_digit(blob)]
    found = Reading([list(map(mark, row)) for row in rows.in_rows(main + kept)], left_out)
    return found.read_by(model) if model else found


def ways_up(
    page: Picture, find: Callable[[Picture], Reading], will_do: Callable[[Reading], bool]
) -> list[Reading]:
    """What is found on a page as it lies, and after each quarter turn, until one way will do."""
    ways = [find(page)]
    for turns in (1, 2, 3):
        if not will_do(ways[-1]):
            with contextlib.suppress(Refusal):  # that way up, it may have no digits at all
                ways.append(find(turned(page, turns))._replace(turns=turns))
    return ways


def clear_digits(way: Reading) -> int:
    """How many digits are clear. A 1 does not count, since a rule on its side is a clear 1."""
    return sum(one.chance > CLEAR and pages.digit_of(one.name) != "1" for one in way.guesses)


def seems_upright(way: Reading) -> bool:
    """Is it the page as it lies, and either one mark or easy to read and not mostly 1s?"""
    ones = fmean(pages.digit_of(one.name) == "1" for one in way.guesses)
    return not way.turns and (not way.guesses[1:] or (doubt(way.guesses) < UPRIGHT and ones <= 0.5))


def best_way(ways: Sequence[Reading], may_turn: bool = True) -> Reading:
    """The first of these ways up, unless another has far more clear digits."""
    upright, other = ways[0], max(ways, key=clear_digits)
    more = clear_digits(other) - clear_digits(upright)
    if more < MENTION or doubt(other.guesses) > LEGIBLE:
        return upright
    varied = len({one.name for one in other.guesses}) >= KINDS
    return other if may_turn and varied and more >= TURN else upright._replace(better=other)


def read(page: Picture, model: Model, each: bool | None = None, tidied: bool = True) -> Reading:
    """Read each mark apart, or all the writing as one. Unless told, the model's classes decide."""
    digits = pages.are_digits(model.classes)
    if not tidied or not (digits if each is None else each):
        return Reading([[pages.whole(page, whole_page=not tidied).read_by(model, tidied)]])
    if paper.is_drawn(page) or not digits:
        return apart(page, model, drawings=not digits)
    # A model may be weak, so only the bundled reader turns a page. A stretched set that calls its
    # classes 0 to 9 is most likely the Devanagari one, which that reader does not know.
    reader = None if model.stretched else reader_for(model.classes)
    judge = reader or model
    way = best_way(ways_up(page, lambda one: apart(one, judge), seems_upright), bool(reader))
    if judge.net.layers == model.net.layers and judge.classes == model.classes:
        return way
    return way.read_by(model)._replace(better=way.better and way.better.read_by(model))
