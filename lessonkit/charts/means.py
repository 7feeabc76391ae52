"""Each class's mean picture, above the mean of the digits that the network is used to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from lessonkit.charts.canvas import GREY, INK, RED, RIGHT, Canvas
from lessonkit.training.answers import Answer
from lessonkit.training.gaps import Gap
from raster import Rect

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
    title = "These pictures, and MNIST's" if usual else "Each class's mean picture"
    canvas = Canvas(max(760, LEFT_EDGE + WIDE * len(shown) + 20), 460 if usual else 310, title)
    for top, row in zip((110, 260), ("these", "MNIST") if usual else ("these",)):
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
    key = [("read worse than luck can explain", RED)]
    canvas.legend((canvas.width / 2, canvas.height - 30), key * any(gap.is_real for gap in shown))
    return canvas
