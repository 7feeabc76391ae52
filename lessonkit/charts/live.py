"""The picture of a digit network that is still training."""

from __future__ import annotations

from collections.abc import Sequence

from digits import Network
from lessonkit.charts.canvas import BLUE, LEFT, RED, RIGHT, Canvas
from lessonkit.charts.learning import draw_curves
from lessonkit.training.scores import Scores
from raster import Rect


def so_far(net: Network, rows: Sequence[Scores]) -> Canvas:
    """The two accuracy lines from epoch 0, under where they have got to."""
    canvas = Canvas(670, 590)
    canvas.label((335, 26), f"{net}"[:60])
    canvas.label((40, 72), f"epoch {len(rows) - 1:,}", size=3, align=LEFT)
    canvas.label((455, 72), f"training {rows[-1].train.accuracy:.1%}", BLUE, size=3, align=RIGHT)
    canvas.label((645, 72), f"test {rows[-1].test.accuracy:.1%}", RED, size=3, align=RIGHT)
    draw_curves(canvas, Rect(70, 140, 640, 495), rows)
    return canvas
