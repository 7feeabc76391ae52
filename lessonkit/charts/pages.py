"""Pictures of pages: what was read on them, how one is tidied, and what was cut from them."""

from __future__ import annotations

from collections.abc import Sequence

import tidy
from lessonkit.charts.canvas import LEFT, Canvas, first_of, width_of
from lessonkit.charts.colors import BLUE, GREY, INK, PURPLE, RED
from lessonkit.pages import digit_of
from lessonkit.pages.reading import Reading
from lessonkit.pictures import grids
from raster import Rect
from tidy import Picture

MOST_PAGES = 24
UNSURE = 0.9  # a guess with less chance than this is drawn in red
TILE, PITCH = 36, 48  # pixels: the side of a mark, and the step to the next one
WIDEST = 1600  # pixels: what does not fit goes on in the next line


def fitted(picture: Picture, side: int) -> Picture:
    """A picture with its longer side made this long."""
    zoom = side / tidy.longer_side(picture)
    sides = [max(1, round(length * zoom)) for length in (len(picture), len(picture[0]))]
    picture = grids.shrunk(picture, min(grids.LARGEST_CELL, max(1, round(1 / zoom))))
    for count in sides:
        picture = tidy.columns([picture[k * len(picture) // count] for k in range(count)])
    return picture


def paste(canvas: Canvas, left: int, top: int, grey: Picture) -> None:
    """Put a grey picture on the canvas, in a frame."""
    grids.paste(canvas, left, top, grey)
    canvas.outline(Rect(left, top, left + len(grey[0]), top + len(grey)), GREY)


def paste_ink(canvas: Canvas, left: int, top: int, ink: Picture, side: int) -> None:
    """Put ink, as dark on white, in the middle of a square."""
    grey = fitted(grids.mapped(ink, grids.INVERT), side)
    paste(canvas, left + (side - len(grey[0])) // 2, top + (side - len(grey)) // 2, grey)


def frame(canvas: Canvas, left: int, top: int, box: Rect, zoom: float, color: int) -> Rect:
    """Draw a box on a page that was pasted at this zoom. It returns where the box is drawn."""
    drawn = Rect(*(at + round(zoom * edge) for at, edge in zip((left, top, left, top), box)))
    canvas.outline(drawn, color, 2)
    return drawn


Panel = tuple[str, Picture, float, Reading]  # a file's name, its page, that page's zoom, its marks


def panel(file: str, page: Picture, reading: Reading, pages: int) -> Panel:
    """One of some pages, made small enough to draw."""
    count = len(reading.guesses) + len(reading.left_out)
    side = 300 if count == 1 else 1200 if pages == 1 else 760
    return file, fitted(page, side), side / tidy.longer_side(page), reading


def flowed(*groups: Sequence[tuple[int, int]], title: str) -> tuple[Canvas, list[tuple[int, int]]]:
    """A canvas for blocks of these sizes, and the corner of each. A group starts a new line."""
    corners, right, bottom = [], width_of(title, 3) + 40, 60
    for sizes in groups:
        x, y = 20, bottom
        for width, height in sizes:
            if x > 20 and x + width > WIDEST:
                x, y = 20, bottom
            corners.append((x, y))
            x += width + 30
            right, bottom = max(right, x - 10), max(bottom, y + height + 20)
    return Canvas(right, bottom, title), corners


def short(canvas: Canvas, names: Sequence[str], most: int, taken: int = 0) -> dict[str, str]:
    """Each name as it can be drawn. The first few stand-ins may be taken by other names."""
    each = list(dict.fromkeys(names))
    return dict(zip(each, canvas.names([digit_of(name) or name for name in each], most, taken)))


def readings(panels: Sequence[Panel], classes: Sequence[str], pages: int) -> Canvas:
    """Each page, with a box around each mark and what it was read as."""
    sizes = [(max(len(page[0]), 300), len(page) + 40) for _, page, _, _ in panels]
    canvas, corners = flowed(sizes, title="What the network read" + first_of(len(panels), pages))
    names = short(canvas, classes, 8)
    files = short(canvas, [file for file, *_ in panels], 24, len(classes))
    for (file, page, zoom, reading), (x, y) in zip(panels, corners):
        canvas.label((x, y + 8), files[file], GREY, align=LEFT)
        paste(canvas, x, top := y + 30, page)
        for box in reading.left_out:
            frame(canvas, x, top, box, zoom, PURPLE)
        if reading.left_out:
            canvas.label((x, top + len(page) + 14), "purple: left out", PURPLE, align=LEFT)
        for one in reading.guesses:
            color = RED if one.chance < UNSURE else BLUE
            x0, y0, x1, _ = frame(canvas, x, top, one.box, zoom, color)
            canvas.tag(((x0 + x1) / 2, y0 - 14), one.sign + names[one.name], color)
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
    frame(canvas, x, y, box, zoom, BLUE)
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


def labels(cuts: Sequence[tuple[str, Reading]]) -> Canvas:
    """Every row of each writer's page, with its labels. Disputed marks are also shown first."""
    groups = [[(writer, k, row) for k, row in enumerate(page.rows, 1)] for writer, page in cuts]
    rows = [row for group in groups for row in group]
    disputed = [(writer, k, [one]) for writer, k, row in rows for one in row if one.is_disputed]
    sizes = [[(max(360, PITCH * len(row)), 80) for *_, row in one] for one in [disputed, *groups]]
    canvas, corners = flowed(*sizes, title="Check the labels")
    names = short(canvas, sorted(one.label for _, _, row in rows for one in row if one.label), 4)
    writers = short(canvas, [writer for writer, _ in cuts], 12, len(names))
    for (writer, k, row), (x, y) in zip(disputed + rows, corners):
        words, color = ("", GREY) if row[0].label else (": left out", RED)
        canvas.label((x, y + 8), f"{writers[writer]}, row {k}{words}", color, align=LEFT)
        for place, one in enumerate(row):
            left, top = x + PITCH * place, y + 24
            paste_ink(canvas, left, top, one.ink, TILE)
            canvas.label((left + TILE // 2, top + 50), names.get(one.label, ""), BLUE)
            if one.is_disputed:
                canvas.outline(Rect(left - 1, top - 1, left + TILE + 1, top + TILE + 1), RED, 3)
    for (_, _, (one,)), (x, y) in zip(disputed, corners):
        canvas.label((x + PITCH, y + 42), f"or is it {one.name}?", RED, align=LEFT)
    return canvas
