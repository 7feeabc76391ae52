"""A page cut into labelled pictures: FOLDER/writer/class/page-row-place.png."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit.datasets.classes import original
from lessonkit.disk import files
from lessonkit.disk.drawings import folder_name, folders_in, spelt_as
from lessonkit.pages.labels import Row
from lessonkit.pictures import greys
from lessonkit.pictures.grids import INVERT
from lessonkit.text.messages import Refusal, class_name
from raster import Buffer
from tidy import Picture, longer_side


class Cut(NamedTuple):
    """A page, ready to be saved."""

    home: Path  # its writer's folder
    fingerprint: str
    rows: list[Row]


def class_names(names: Sequence[str], flag: str) -> list[str]:
    """Classes as folders. Windows takes Cat and cat for one folder, so they get one spelling."""
    fit = [folder_name(name, flag) for name in names]
    return [spelt_as(name, fit) for name in fit]


def fingerprint(page: Picture) -> str:
    """A name for a page's pixels, by which it is known again whatever its file is called."""
    return hashlib.sha256(b"".join(page)).hexdigest()[:8]


def cut_before(page: Picture, folder: Path) -> str:
    """Where a page's pictures are, if any is left. Those that are not were deleted on purpose."""
    pattern = f"{fingerprint(page)}-*.png"
    found = next(folder.rglob(pattern), None)
    return f"every {pattern} in {found.parent.parent}" if found else ""


def home(path: Path, folder: Path, others: Sequence[Path]) -> Path:
    """The folder of a page's writer. `anna (2)` is by anna, but a second `anna` may be anyone's."""
    name, there = folder_name(path.stem, "rename the page after its writer"), folders_in(folder)
    names = {class_name(one).casefold() for one in (*there, *(other.stem for other in others))}
    writer = original(name.casefold(), names)
    known = next((one for one in there if original(one.casefold(), names) == writer), name)
    own = there.get(known, folder / name)
    if known.casefold() == name.casefold() and any(own.glob("*/*-row*.png")):
        raise Refusal(
            f"{own} holds another page of this name; rename this one after its writer, "
            f"or to '{name} (2){path.suffix}' if one person wrote both"
        )
    return own


def png_of(ink: Picture) -> bytes:
    """Ink as a new file, black on white, with a margin. Nothing else of the photo is in it."""
    margin = longer_side(ink) // 2
    picture = Buffer(len(ink[0]) + 2 * margin, len(ink) + 2 * margin, 0xFFFFFF)
    greys.paste(picture, margin, margin, greys.mapped(ink, INVERT))
    return picture.png()


def save(page: Cut) -> int:
    """Write all of a page's pictures, or none. How many are there?"""
    new = [
        (page.home / name / f"{page.fingerprint}-row{row.number}-{place}.png", png_of(mark.ink))
        for row in page.rows
        for place, (mark, name) in enumerate(zip(row.marks, row.classes), 1)
    ]
    for path in {path.parent: path for path, _ in new}.values():
        files.writable(path)
    written: list[Path] = []
    try:
        for path, content in new:
            written.append(files.write_new(path, content))
    except BaseException:  # half a page would pass for a page that was cut earlier
        for path in written:
            path.unlink(missing_ok=True)
        raise
    return len(new)
