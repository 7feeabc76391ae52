"""Pictures of pages: what was read on them, how one is tidied, and what was cut from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import tidy
from lessonkit.charts.canvas import BLUE, GREY, INK, LEFT, RED, Canvas, first_of, width_of
from lessonkit.pictures import greys
from lessonkit.pictures.grids import INVERT
from raster import Rect
from tidy import Picture

if TYPE_CHECKING:
    from lessonkit.pages.cutting import Cut
    from lessonkit.pages.reading import Answer

MOST_PAGES = 24
UNSURE = 0.9  # an answer with less chance than this is drawn in red


def scaled(picture: Picture, zoom: float) -> Picture:
    """A picture made larger or smaller."""
    sides = [max(1, round(side * zoom)) for side in (len(picture), len(picture[0]))]
    picture = greys.shrunk(picture, min(128, max(1, round(1 / zoom))))
    for count in sides:
        picture = tidy.columns([picture[k * len(picture) // count] for k in range(count)])
    return picture


def fitted(picture: Picture, side: int) -> Picture:
    """A picture with its longer side made this long."""
    return scaled(picture, side / tidy.longer_side(picture))


def paste(canvas: Canvas, left: int, top: int, grey: Picture) -> None:
    """Put a grey picture on the canvas, in a frame."""
    greys.paste(canvas, left, top, grey)
    canvas.outline(Rect(left, top, left + len(grey[0]), top + len(grey)), GREY)


def paste_ink(canvas: Canvas, left: int, top: int, ink: Picture, side: int) -> None:
    """Put ink, as dark on white, in the middle of a square."""
    grey = fitted(greys.mapped(ink, INVERT), side)
    paste(canvas, left + (side - len(grey[0])) // 2, top + (side - len(grey)) // 2, grey)


class Panel(NamedTuple):
    """A page made small enough to draw, with what was read on it and where."""

    file: str
    page: Picture
    answers: list[Answer]


def panel(file: str, page: Picture, answers: Sequence[Answer], pages: int) -> Panel:
    """One of some pages. If the writing would be too small to check, it is shown from closer."""
    side = 300 if len(answers) == 1 else 1000 if pages == 1 or len(answers) > 60 else 620
    x0s, y0s, x1s, y1s = zip(*(answer.box for answer in answers))
    height, x, y = y1s[0] - y0s[0], 0, 0
    if len(answers) > 1 and height * side < 36 * tidy.longer_side(page):
        x, y = max(0, min(x0s) - 2 * height), max(0, min(y0s) - 2 * height)
        page = [row[x : max(x1s) + 2 * height] for row in page[y : max(y1s) + 2 * height]]
    zoom = side / tidy.longer_side(page)

    def moved(box: Rect) -> Rect:
        return Rect(*(round(zoom * (edge - at)) for edge, at in zip(box, (x, y, x, y))))

    return Panel(file, scaled(page, zoom), [one._replace(box=moved(one.box)) for one in answers])


def flowed(sizes: Sequence[tuple[int, int]], title: str) -> tuple[Canvas, list[tuple[int, int]]]:
    """A canvas for blocks that are laid out as words are, and the corner of each."""
    corners, x, y, right, bottom = [], 20, 60, width_of(title, 3) + 40, 60
    for width, height in sizes:
        if x > 20 and x + width > 1600:
            x, y = 20, bottom
        corners.append((x, y))
        x += width + 30
        right, bottom = max(right, x - 10), max(bottom, y + height + 20)
    return Canvas(right, bottom, title), corners


def headings(canvas: Canvas, names: Sequence[str], most: int, classes: int) -> list[str]:
    """What is written over each page. Two may have one name, but none has a class's stand-in."""
    each = list(dict.fromkeys(names))
    drawn = dict(zip(each, canvas.names(each, most, taken=classes)))
    return [drawn[name] for name in names]


def readings(panels: Sequence[Panel], classes: Sequence[str], pages: int) -> Canvas:
    """Each page with its marks boxed and answered. Beside a lone mark is what the network saw."""
    some = first_of(len(panels), pages)
    lone = [len(one.answers) == 1 for one in panels]
    sizes = [
        (max(len(one.page[0]), 300) + 160 * alone, max(len(one.page), 170) + 30)
        for one, alone in zip(panels, lone)
    ]
    canvas, corners = flowed(sizes, "What the network read" + some)
    names = dict(zip(classes, canvas.names(classes, 8)))
    files = headings(canvas, [one.file for one in panels], 24, len(classes))
    for (_, page, answers), file, alone, (x, y) in zip(panels, files, lone, corners):
        canvas.label((x, y + 8), file, GREY, align=LEFT)
        paste(canvas, x, y + 30, page)
        for answer in answers:
            x0, y0, x1, y1 = answer.box
            box = Rect(x + x0 - 1, y + y0 + 29, x + x1 + 1, y + y1 + 31)
            color = RED if answer.chance < UNSURE else BLUE
            canvas.outline(box, color, 2)
            if alone:
                canvas.digit(x + len(page[0]) + 16, y + 30, answer.inputs, 10)
                words = f"{names[answer.name]} ({answer.chance:.0%})"
                canvas.label((x + len(page[0]) + 86, y + 190), words, color)
            else:
                canvas.tag(((box.x0 + box.x1) / 2, box.y0 - 13), names[answer.name], color)
    return canvas


def tidying(page: Picture, box: Rect, ink: Picture, untidied: bytes) -> Canvas:
    """A page, each step that tidies its ink, and what it would be without them."""
    heavier = tidy.crop(tidy.thicken(ink, tidy.LEAST_INK))
    middle = len(heavier[0]) / 2, len(heavier) / 2
    small = tidy.view(heavier, *middle, tidy.longer_side(heavier) / tidy.BOX)
    canvas = Canvas(1260, 600, "Tidy: crop, scale, centre")
    steps = [
        "the page",
        "1. crop to the ink",
        "2. widen a thin pen",
        "3. scale to 10",
        "4. centre the ink",
    ]
    for k, words in enumerate(steps):
        canvas.label((128 + 250 * k, 80), words)
        if k:
            canvas.arrow((250 * k - 16, 198), (250 * k + 22, 198), INK)
    zoom, shown = 196 / tidy.longer_side(page), fitted(page, 196)
    x, y = 128 - len(shown[0]) // 2, 198 - len(shown) // 2
    paste(canvas, x, y, shown)
    canvas.outline(Rect(*(at + round(zoom * e) for at, e in zip((x, y, x, y), box))), BLUE, 2)
    paste_ink(canvas, 280, 100, ink, 196)
    paste_ink(canvas, 530, 100, heavier, 196)
    for left, pixels in ((780, small), (1030, tidy.tidy(heavier))):
        canvas.digit(left, 100, pixels, 14)
        canvas.stroke((left + 98, 100), (left + 98, 295), BLUE, 1, dash=4)
        canvas.stroke((left, 198), (left + 195, 198), BLUE, 1, dash=4)
        if any(pixels):
            rows = tidy.rows_of(pixels)
            centre = left + 14 * tidy.balance(tidy.columns(rows)), 100 + 14 * tidy.balance(rows)
            canvas.disc(centre, 5, RED)
    canvas.legend((1000, 325), [("centre of ink", RED), ("middle", BLUE)])
    canvas.arrow((128, 306), (128, 360), GREY)
    canvas.digit(30, 370, untidied, 14)
    canvas.label((246, 468), "not tidied: the whole page made small", GREY, align=LEFT)
    return canvas


def labels(cuts: Sequence[Cut]) -> Canvas:
    """Every mark that was cut, over the class that it was given."""
    tile, pitch, most = 36, 48, 14  # a long row goes on in the next line
    lines = [
        [(row, at) for row in cut.rows for at in range(0, len(row.marks), most)] for cut in cuts
    ]
    widest = [min(most, max(len(row.marks) for row in cut.rows)) for cut in cuts]
    sizes = [(max(400, 90 + pitch * n), 30 + 66 * len(own)) for n, own in zip(widest, lines)]
    canvas, corners = flowed(sizes, "Check the labels")
    classes = sorted({name for cut in cuts for row in cut.rows for name in row.classes})
    names = dict(zip(classes, canvas.names(classes, 4)))
    writers = headings(canvas, [cut.home.name for cut in cuts], 30, len(classes))
    for writer, own, (x, y) in zip(writers, lines, corners):
        canvas.label((x, y + 8), writer, align=LEFT)
        for k, (row, at) in enumerate(own):
            top = y + 30 + 66 * k
            canvas.label((x, top + 18), f"row {row.number}", GREY, align=LEFT)
            for place, mark in enumerate(row.marks[at : at + most]):
                paste_ink(canvas, x + 90 + pitch * place, top, mark.ink, tile)
                if row.classes:
                    name = names[row.classes[at + place]]
                    canvas.label((x + 108 + pitch * place, top + 48), name, BLUE)
            if not row.classes:
                canvas.label((x + 90, top + 48), "left out", RED, align=LEFT)
    return canvas
