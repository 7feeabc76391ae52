"""Pictures of pages: what was read on them, how one is tidied, and what was cut from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import tidy
from lessonkit.charts.canvas import BLUE, GREY, INK, LEFT, PURPLE, RED, Canvas, first_of, width_of
from lessonkit.pages import are_digits, digit_of
from lessonkit.pictures import grids
from lessonkit.pictures.grids import INVERT
from raster import Rect
from tidy import Picture

if TYPE_CHECKING:
    from lessonkit.pages.cutting import Cut, LabelledRow
    from lessonkit.pages.reading import Guess, Reading

MOST_PAGES = 24
UNSURE = 0.9  # a guess with less chance than this is drawn in red
TILE, PITCH = 36, 48  # pixels: the side of a mark, and the step to the next one
MOST_ACROSS = 14  # marks; a longer row goes on in the next line


def scaled(picture: Picture, zoom: float) -> Picture:
    """A picture made larger or smaller."""
    sides = [max(1, round(side * zoom)) for side in (len(picture), len(picture[0]))]
    picture = grids.shrunk(picture, min(grids.LARGEST_CELL, max(1, round(1 / zoom))))
    for count in sides:
        picture = tidy.columns([picture[k * len(picture) // count] for k in range(count)])
    return picture


def fitted(picture: Picture, side: int) -> Picture:
    """A picture with its longer side made this long."""
    return scaled(picture, side / tidy.longer_side(picture))


def paste(canvas: Canvas, left: int, top: int, grey: Picture) -> None:
    """Put a grey picture on the canvas, in a frame."""
    grids.paste(canvas, left, top, grey)
    canvas.outline(Rect(left, top, left + len(grey[0]), top + len(grey)), GREY)


def paste_ink(canvas: Canvas, left: int, top: int, ink: Picture, side: int) -> None:
    """Put ink, as dark on white, in the middle of a square."""
    grey = fitted(grids.mapped(ink, INVERT), side)
    paste(canvas, left + (side - len(grey[0])) // 2, top + (side - len(grey)) // 2, grey)


class Panel(NamedTuple):
    """A page made small enough to draw, with what was read on it and what was left out."""

    file: str
    page: Picture
    guesses: list[Guess]
    left_out: list[Rect]


def panel(file: str, page: Picture, reading: Reading, pages: int) -> Panel:
    """One of some pages. If the writing would be too small to check, it is shown from closer."""
    boxes = [one.box for one in reading.guesses] + list(reading.left_out)
    side = 300 if len(boxes) == 1 else 1000 if pages == 1 or len(boxes) > 60 else 620
    x0s, y0s, x1s, y1s = zip(*boxes)
    height, x, y = y1s[0] - y0s[0], 0, 0
    if len(boxes) > 1 and height * side < TILE * tidy.longer_side(page):
        x, y = max(0, min(x0s) - 2 * height), max(0, min(y0s) - 2 * height)
        page = [row[x : max(x1s) + 2 * height] for row in page[y : max(y1s) + 2 * height]]
    zoom = side / tidy.longer_side(page)

    def moved(box: Rect) -> Rect:
        return Rect(*(round(zoom * (edge - at)) for edge, at in zip(box, (x, y, x, y))))

    guesses = [one._replace(box=moved(one.box)) for one in reading.guesses]
    return Panel(file, scaled(page, zoom), guesses, list(map(moved, reading.left_out)))


def flowed(*groups: Sequence[tuple[int, int]], title: str) -> tuple[Canvas, list[tuple[int, int]]]:
    """A canvas for blocks of these sizes, and the corner of each. A group starts a new line."""
    corners, right, bottom = [], width_of(title, 3) + 40, 60
    for sizes in groups:
        x, y = 20, bottom
        for width, height in sizes:
            if x > 20 and x + width > 1600:
                x, y = 20, bottom
            corners.append((x, y))
            x += width + 30
            right, bottom = max(right, x - 10), max(bottom, y + height + 20)
    return Canvas(right, bottom, title), corners


def headings(canvas: Canvas, names: Sequence[str], most: int, classes: int) -> dict[str, str]:
    """What is written over each page. None of them gets the same stand-in as a class."""
    each = list(dict.fromkeys(names))
    return dict(zip(each, canvas.names(each, most, taken=classes)))


def readings(panels: Sequence[Panel], classes: Sequence[str], pages: int) -> Canvas:
    """Each page with its marks boxed and read. Beside a lone mark is what the network saw."""
    lone = [len(one.guesses) == 1 for one in panels]
    sizes = [
        (max(len(one.page[0]), 300) + 160 * alone, max(len(one.page), 170) + 30)
        for one, alone in zip(panels, lone)
    ]
    canvas, corners = flowed(sizes, title="What the network read" + first_of(len(panels), pages))
    shown = [digit_of(name) for name in classes] if are_digits(classes) else list(classes)
    names = dict(zip(classes, canvas.names(shown, 8)))
    files = headings(canvas, [one.file for one in panels], 24, len(classes))
    for (file, page, guesses, left_out), alone, (x, y) in zip(panels, lone, corners):
        canvas.label((x, y + 8), files[file], GREY, align=LEFT)
        paste(canvas, x, top := y + 30, page)
        for x0, y0, x1, y1 in left_out:
            canvas.outline(Rect(x + x0 - 1, top + y0 - 1, x + x1 + 1, top + y1 + 1), PURPLE, 2)
        if left_out:
            words = f"purple: {len(left_out)} left out"
            canvas.tag((x + len(page[0]) / 2, top + len(page) + 4), words, PURPLE)
        for one in guesses:
            x0, y0, x1, y1 = one.box
            color, name = RED if one.chance < UNSURE else BLUE, one.sign + names[one.name]
            canvas.outline(Rect(x + x0 - 1, top + y0 - 1, x + x1 + 1, top + y1 + 1), color, 2)
            if alone:
                canvas.digit(x + len(page[0]) + 16, top, one.inputs, 10)
                canvas.label((x + len(page[0]) + 86, y + 190), f"{name} ({one.chance:.0%})", color)
            else:
                canvas.tag((x + (x0 + x1) / 2, top + y0 - 14), name, color)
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
    canvas.label((246, 468), "without tidying, the whole page is made small", GREY, align=LEFT)
    return canvas


def labels(cuts: Sequence[tuple[str, Cut]]) -> Canvas:
    """Every mark of each writer's page, over its label. Disputed marks are also shown first."""
    rows = [(writer, row) for writer, cut in cuts for row in cut.rows]
    disputed = [(writer, row, place) for writer, row in rows for place in row.disputed()]
    lines = [
        [(row, at) for row in cut.rows for at in range(0, len(row.marks), MOST_ACROSS)]
        for _, cut in cuts
    ]
    widest = [min(MOST_ACROSS, max(len(row.marks) for row in cut.rows)) for _, cut in cuts]
    sizes = [(max(400, 90 + PITCH * n), 30 + 66 * len(own)) for n, own in zip(widest, lines)]
    canvas, corners = flowed([(290, 56)] * len(disputed), sizes, title="Check the labels")
    classes = sorted({name for _, row in rows for name in row.labels})
    names = dict(zip(classes, canvas.names(classes, 4)))
    writers = headings(canvas, [writer for writer, _ in cuts], 12, len(classes))
    for (writer, row, place), (x, y) in zip(disputed, corners):
        draw_mark(canvas, x, y, row, place)
        words = f"{row.labels[place]}, or is it {row.text[place]}?"
        canvas.label((x + 52, y + 8), words, RED, align=LEFT)
        canvas.label((x + 52, y + 30), f"{writers[writer]}, row {row.number}", GREY, align=LEFT)
    for (writer, _), own, (x, y) in zip(cuts, lines, corners[len(disputed) :]):
        canvas.label((x, y + 8), writers[writer], align=LEFT)
        for k, (row, at) in enumerate(own):
            top = y + 30 + 66 * k
            canvas.label((x, top + 18), f"row {row.number}", GREY, align=LEFT)
            for place in range(at, min(at + MOST_ACROSS, len(row.marks))):
                draw_mark(canvas, left := x + 90 + PITCH * (place - at), top, row, place)
                if row.labels:
                    canvas.label((left + TILE // 2, top + 50), names[row.labels[place]], BLUE)
            if not row.labels:
                canvas.label((x + 90, top + 50), "left out", RED, align=LEFT)
    return canvas


def draw_mark(canvas: Canvas, left: int, top: int, row: LabelledRow, place: int) -> None:
    """One mark of a row. It has a red frame if its label is disputed."""
    paste_ink(canvas, left, top, row.marks[place].ink, TILE)
    if place in row.disputed():
        canvas.outline(Rect(left - 1, top - 1, left + TILE + 1, top + TILE + 1), RED, 3)
