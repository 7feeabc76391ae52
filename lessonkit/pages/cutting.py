"""A page cut into labelled pictures: FOLDER/writer/class/page-row-place.png."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit import pages
from lessonkit.disk import files
from lessonkit.disk.drawings import folder_name, spelt_as
from lessonkit.pictures import greys
from lessonkit.pictures.grids import INVERT
from lessonkit.text.messages import Refusal, listed
from raster import Buffer
from tidy import Picture, longer_side


class Row(NamedTuple):
    """A row of a page, counted from 1. If it is left out, it has no classes."""

    number: int
    marks: list[pages.Mark]
    classes: Sequence[str]


class Cut(NamedTuple):
    """A page, ready to be saved."""

    writer: str
    fingerprint: str  # of the page's pixels, so that it is known again under any name
    rows: list[Row]


def class_names(names: Sequence[str], flag: str) -> list[str]:
    """Classes as folders. Windows takes Cat and cat for one folder, so they get one spelling."""
    fit = [folder_name(name, flag) for name in names]
    return [spelt_as(name, fit) for name in fit]


def cut(page: Picture, name: str, across: Sequence[str], down: Sequence[str]) -> Cut:
    """A page's rows, with a class for each place in a row, or else for each whole row."""
    writer = folder_name(name, "rename the page after its writer")
    found = pages.apart(page, drawings=not pages.are_digits(down or across))
    if down and len(found) != len(down):
        raise Refusal(
            f"--down names {len(down)} rows, and the page has {len(found)} (with "
            f"{listed([str(len(row)) for row in found])} marks); name each row, or crop the page"
        )
    rows = [
        Row(k + 1, row, [down[k]] * len(row) if down else across if len(row) == len(across) else [])
        for k, row in enumerate(found)
    ]
    return Cut(writer, hashlib.sha256(b"".join(page)).hexdigest()[:8], rows)


def png_of(ink: Picture) -> bytes:
    """Ink as a new file, black on white, with a margin. Nothing else of the photo is in it."""
    margin = longer_side(ink) // 2
    picture = Buffer(len(ink[0]) + 2 * margin, len(ink) + 2 * margin, 0xFFFFFF)
    greys.paste(picture, margin, margin, greys.mapped(ink, INVERT))
    return picture.png()


def save(page: Cut, folder: Path) -> tuple[int, int]:
    """Write the rows that no earlier cut has. How many pictures are new, and how many are not?"""
    earlier = {path.name.rpartition("-")[0] for path in folder.rglob(f"{page.fingerprint}-*.png")}
    new, old = [], 0
    for row in page.rows:
        if (stem := f"{page.fingerprint}-row{row.number}") in earlier:
            old += len(row.classes)
            continue
        for place, (mark, name) in enumerate(zip(row.marks, row.classes), 1):
            new.append((folder / page.writer / name / f"{stem}-{place}.png", png_of(mark.ink)))
    for path in {path.parent: path for path, _ in new}.values():
        files.writable(path)
    written: list[Path] = []
    try:
        for path, content in new:
            written.append(files.write_new(path, content))
    except BaseException:  # half a row would pass for a row that was cut earlier
        for path in written:
            path.unlink(missing_ok=True)
        raise
    return len(new), old
