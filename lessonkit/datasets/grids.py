"""Pictures that come as grids of numbers, in IDX and CSV files: their scale and their paper."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import tidy
from lessonkit.pictures.grids import corners
from tidy import Picture

MOST_SIDE = 256
USUAL_SCALES = (1, 16, 255)


def spread_over(count: int) -> range:
    """The places of about a hundred pictures, from all over a file."""
    return range(0, count, 1 + count // 100)


def full_scale(tops: Sequence[float]) -> float:
    """What full ink is written as, from each picture's largest pixel. A few slips do not count.

    >>> full_scale([0.9, 0.97, 0.98, 55]), full_scale([19, 20, 20])
    (1, 20)
    """
    slips = max(min(5, len(tops) // 3), len(tops) // 100)
    top = sorted(tops)[-1 - slips] or max(tops) or 1
    return next((full for full in USUAL_SCALES if 0.85 * full <= top <= 1.05 * full), top)


def grey(value: float, full: float) -> int:
    """A pixel brought to the scale of 0 to 255."""
    return round(255 * min(value, full) / full)


def ink_table(sample: Sequence[Picture]) -> bytes:
    """For a set's greys, the ink that each stands for. The pictures' corners show its paper."""
    spots = sorted(b"".join(map(corners, sample)))
    greys = set(b"".join(row for picture in sample for row in picture))
    low, paper, high = (spots[len(spots) * k // 20] for k in (1, 10, 19))
    dark_ink = paper - min(greys) > max(greys) - paper
    grain = min(paper - low, high - paper) if 0 < paper < 255 else 0
    start, end = (paper - 2 * grain, min(greys)) if dark_ink else (paper + 2 * grain, max(greys))
    if abs(end - paper) <= 4 * grain or paper == 0:  # there is no even paper to take away
        start, end = 0, 255
    return bytes(min(max(round(255 * (g - start) / (end - start)), 0), 255) for g in range(256))


def tidier(
    greys: Callable[[int], bytes], count: int, width: int, file: str
) -> Callable[[int], bytes]:
    """What makes a file's pictures into inputs: upright, with 0 for paper, and tidied."""
    table = ink_table([tidy.rows_of(greys(at), width) for at in spread_over(count)])
    is_emnist = file.lower().startswith("emnist")  # it is stored column by column

    def inputs(at: int) -> bytes:
        rows = tidy.rows_of(greys(at).translate(table), width)
        return tidy.tidy(tidy.columns(rows) if is_emnist else rows)

    return inputs
