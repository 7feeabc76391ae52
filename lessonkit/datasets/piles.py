"""What every reader of data sets gives: labelled pictures that are decoded on demand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lessonkit.pictures.grids import corners
from tidy import Picture, columns

# How far a picture has come: ready for a network, a grid of ink, or ink found in a picture file.
TIDIED, GRID, PICTURE_FILE = "tidied", "grid", "picture file"

MOST_BYTES = 1_000_000_000  # of one IDX or CSV file, unpacked
MOST_SIDE = 1024  # of a picture in an IDX or CSV file


class Pile(NamedTuple):
    """Labelled pictures, none of which has been decoded yet."""

    labels: Sequence[str]
    picture: Callable[[int], Picture]
    name: Callable[[int], str]


# A set's piles by role: "train", "test", or "" if it does not say. Each is read when called.
Piles = dict[str, Callable[[], Pile]]


def full_scale(top: float) -> int:
    """What full ink is written as, in a file whose largest pixel is this."""
    return next((full for full in (1, 16) if top <= 1.05 * full), 255)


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
    return bytes(
        min(max(round(255 * (grey - start) / (end - start)), 0), 255) for grey in range(256)
    )


def grid_pile(
    labels: Sequence[str], square: Callable[[int], Picture], name: Callable[[int], str], file: str
) -> Pile:
    """Pictures from an IDX or CSV file, upright, and with 0 for paper whatever the file used."""
    table = ink_table([square(at) for at in range(0, len(labels), 1 + len(labels) // 100)])
    is_emnist = file.lower().startswith("emnist")  # it is stored column by column

    def picture(at: int) -> Picture:
        rows = [row.translate(table) for row in square(at)]
        return columns(rows) if is_emnist else rows

    return Pile(labels, picture, name)
