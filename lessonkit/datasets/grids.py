"""Pictures that come as grids of numbers, in IDX and CSV files: their scale and their paper."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

import tidy
from lessonkit.datasets.items import Read
from lessonkit.disk.members import Member
from lessonkit.pictures.grids import corners
from lessonkit.text.messages import class_name
from tidy import Picture

MOST_BYTES = 800_000_000  # of one IDX or CSV file, unpacked
MOST_SIDE = 256
USUAL_SCALES = (1, 16, 255)
EMNIST = re.compile(r"emnist-[a-z]+-", re.I)
Greys = Callable[[int], bytes]  # a file's picture at some place, as one run of greys


def spread_over(count: int) -> range:
    """The places of about a hundred pictures, from all over a file."""
    return range(0, count, 1 + count // 100)


def full_scale(tops: Sequence[float]) -> float:
    """The number that stands for full ink, from each picture's largest. A few slips do not count.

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


def reader(
    on_scale: Callable[[float], Greys], full: float, count: int, width: int, file: str
) -> Read:
    """What reads a file's pictures: upright, as a picture file would hold them, and as ink."""
    scaled = on_scale(full)
    stored = on_scale(255) if 16 < full < 255 else None  # greys that never reach white
    table = ink_table([tidy.rows_of(scaled(at), width) for at in spread_over(count)])

    def upright(greys: bytes) -> Picture:  # EMNIST is stored column by column
        rows = tidy.rows_of(greys, width)
        return tidy.columns(rows) if file.lower().startswith("emnist") else rows

    def read(at: int) -> tuple[Picture, Picture]:
        greys = scaled(at)
        return upright(stored(at) if stored else greys), upright(greys.translate(table))

    return read


def characters(file: Member, beside: Sequence[Member]) -> dict[str, str]:
    """The character that each label stands for, if the file is EMNIST's and has its mapping."""
    if not (prefix := EMNIST.match(file.name)):
        return {}
    for member in beside:
        if member.name.lower() == f"{prefix[0].lower()}mapping.txt":
            with member.open() as mapping:
                pairs = re.findall(rb"^(\d\d?) (\d{2,3})\b", mapping.read(10**4), re.M)
            return {str(int(label)): class_name(chr(int(code))) for label, code in pairs}
    return {}
