"""Stage 7: put the digits in rows, in the order that they are read."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.pages.blobs import Blob
from lessonkit.pages.marks import is_doubtful, stands_out, usual_height
from lessonkit.pages.sheet import Sheet

LEVEL = 0.3  # of the shorter one's height: how far neighbours in a row overlap, at the least
ALIKE = 1.5  # digits by one hand differ by less than this many times in height
FLAT = 3  # few digits or drawings are this many times as wide as they are tall


def in_rows(digits: Sequence[Blob]) -> list[list[Blob]]:
    """From left to right, each digit joins the row whose end is most level with it."""
    rows: list[list[Blob]] = []
    for digit in sorted(digits, key=lambda blob: blob.box.x0):
        levels = [
            max(-digit.gaps(end)[1] / min(digit.height, end.height) for end in row[-2:])
            for row in rows
        ]
        if max(levels, default=0) >= LEVEL:
            rows[levels.index(max(levels))].append(digit)
        else:
            rows.append([digit])
    for row in rows:
        row.sort(key=lambda blob: blob.box.x0 + blob.box.x1)
    return sorted(rows, key=lambda row: row[0].box.y0 + row[0].box.y1)


def written(digits: Sequence[Blob], sheet: Sheet) -> list[list[Blob]]:
    """The rows. What lies at the edge or off the paper must be like the other digits to stay."""
    inner = [blob for blob in digits if sheet.drawn or not blob.is_border(sheet.ink)]
    sure = [blob for blob in inner if not is_doubtful(blob, sheet)] or inner
    clear = [b for b in sure if b.width < FLAT * b.height and stands_out(b, sheet)]
    if not sheet.drawn and (2 * len(clear) < len(sure) or not clear):  # this is grain or dirt
        return []
    height = usual_height(sure)

    trusted = {blob.box for blob in sure}

    def belongs(blob: Blob) -> bool:
        if blob.box in trusted:
            return True
        alike = height / ALIKE < blob.height < height * ALIKE
        if blob.at_frame(sheet.ink) or sheet.is_aside(blob.box):  # then it must end a number
            beside = any(b.gaps(blob)[0] < height and b.gaps(blob)[1] < -height / 2 for b in sure)
            return alike and beside and not blob.is_plain()
        slab = blob.area() > height**2 / 5 and blob.is_plain()
        return alike and stands_out(blob, sheet) and not slab

    return in_rows(list(filter(belongs, digits)))
