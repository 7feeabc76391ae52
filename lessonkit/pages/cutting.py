"""A page cut into labelled pictures: FOLDER/writer/class/page-row-place.png.

A mark's label comes from its place on the page. The bundled reader may dispute a label, but it
never gives one. Otherwise the examples would only teach what that reader already knows.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from statistics import mode

from lessonkit import pages
from lessonkit.disk import files
from lessonkit.disk.drawings import folder_name, folders_in, spelt_as
from lessonkit.models import Model
from lessonkit.pages import Mark, reading
from lessonkit.pages.reading import LEGIBLE, Reading, doubt
from lessonkit.pictures import grids
from lessonkit.text.messages import Refusal, class_name, listed, original
from raster import Buffer
from tidy import Picture, longer_side

SURE = 0.8  # with this chance, the reader is sure of a mark
NEARLY_ALL = 0.8  # of a page's marks: if this many agree with some labels, those are the labels
MOST_SHOWN = 120  # letters of what a page says


def cut(
    page: Picture, classes: Sequence[str], down: bool, reader: Model | None
) -> tuple[Reading, list[str]]:
    """A page labelled with these classes, and a line for each thing that is wrong with it.

    The classes go across each row, or one to a row down the page. A row that is left out has no
    labels.
    """

    def find(one: Picture) -> Reading:
        found = reading.apart(
            one, reader, not pages.are_digits(classes), 0 if down else len(classes)
        )
        return labelled(found, classes, down)

    ways = reading.ways_up(page, find, lambda way: not reader or agreed(way) >= NEARLY_ALL)
    if agreed(way := max(ways, key=agreed)) <= 0.5:
        way = reading.best_way(ways)
    if fault := page_fault(way, classes, down):
        return way._replace(rows=list(map(unlabelled, way.rows))), [fault]
    faults = [row_fault(row, classes, down) for row in way.rows]
    rows = [unlabelled(row) if fault else row for row, fault in zip(way.rows, faults)]
    lines = [f"row {k} {fault}; it is left out" for k, fault in enumerate(faults, 1) if fault]
    return way._replace(rows=rows), lines


def labelled(way: Reading, classes: Sequence[str], down: bool) -> Reading:
    """A page with a label for each mark, wherever the count is right."""
    rows = list(map(unlabelled, way.rows))
    for k, row in enumerate(rows):
        if len(rows if down else row) == len(classes):
            rows[k] = [one._replace(label=classes[k if down else at]) for at, one in enumerate(row)]
    return way._replace(rows=rows)


def unlabelled(row: Sequence[Mark]) -> list[Mark]:
    """A row without its labels."""
    return [one._replace(label="") for one in row]


def agreed(way: Reading) -> float:
    """The share of a page's marks that have a label which is not disputed."""
    return sum(bool(one.label) and not one.is_disputed for one in way.guesses) / len(way.guesses)


def says(row: Sequence[Mark]) -> str:
    """What the reader takes a row for."""
    return "".join(one.name for one in row)


def row_fault(row: Sequence[Mark], classes: Sequence[str], down: bool) -> str:
    """Why a row is left out, if it is. One disputed mark may be the writer's own style."""
    if not row[0].label:
        return f"has {len(row)} marks, not {len(classes)}"
    disputed, half = [one for one in row if one.is_disputed], max(1, len(row) / 2)
    sure = [one.name for one in disputed if one.chance > SURE]
    if down:  # a style is repeated all along such a row, so most of it must be one other digit
        wrong = any(sure.count(name) > half for name in sure)
    else:
        wrong = len(sure) > 1 or len(disputed) > half
    return f"says {says(row)}, not {''.join(one.label for one in row)}" if wrong else ""


def page_fault(way: Reading, classes: Sequence[str], down: bool) -> str:
    """Why a whole page is left out, if it is, and what to do about it."""
    counts, text = listed([str(len(row)) for row in way.rows]), " / ".join(map(says, way.rows))
    text = text if len(text) < MOST_SHOWN else text[:MOST_SHOWN] + "..."
    if disputes := [one.is_disputed for one in way.guesses if one.label]:
        if sum(disputes) <= max(1, len(disputes) / 2):
            return ""
        cause = f"its rows should say {listed(classes)}, but they read as {text}"
        cure = "if they are in another script, add --no-check"
    elif down:
        cause = f"--down names {len(classes)} rows, but the page has {len(way.rows)}"
        cause += f" (with {counts} marks)"
        cure = "crop off any name or date, and give one class for each row, with commas between"
    else:
        cause = f"no row has {len(classes)} marks (they have {counts})"
        cure = "turn the photo if it is sideways, or give the classes with --across or --down"
    if doubt(way.guesses) < LEGIBLE and (flag := fitting_flag(way)):
        cause += "" if disputes else f", and they read as {text}"
        cure = f"if that is right, use {flag}"
    return f"{cause}; {cure}"


def fitting_flag(way: Reading) -> str:
    """The flag that gives the labels that the reader sees, if the page has such an order."""
    texts = list(map(says, way.rows))
    downs, across = list(map(mode, texts)), list(filter(None, map(mode, zip_longest(*texts))))
    for flag, classes in (("--down", downs), ("--across", across)):
        if agreed(labelled(way, classes, flag == "--down")) >= NEARLY_ALL:
            return f"{flag} {','.join(classes)}"
    return ""


def class_folders(names: Sequence[str], flag: str) -> list[str]:
    """Classes as folders. Windows takes Cat and cat for one folder, so they get one spelling."""
    fit = [folder_name(name, flag) for name in names]
    return [spelt_as(name, fit) for name in fit]


def fingerprint(page: Picture) -> str:
    """A name for a page's pixels, by which it is known again whatever its file is called."""
    return hashlib.sha256(b"".join(page)).hexdigest()[:8]


def cut_before(page: Picture, folder: Path) -> str:
    """Where this page's pictures are, if it was cut before and any of them is left."""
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
    grids.paste(picture, margin, margin, grids.mapped(ink, grids.INVERT))
    return picture.png()


def named(found: Reading, home: Path, page: str) -> dict[Path, Mark]:
    """Each labelled mark, by its file in a writer's folder. `page` is the page's fingerprint."""
    return {
        home / one.label / f"{page}-row{k}-{place}.png": one
        for k, row in enumerate(found.rows, 1)
        for place, one in enumerate(row, 1)
        if one.label
    }


def save(marks: dict[Path, Mark]) -> None:
    """Write all of a page's pictures, or none of them."""
    for path in {path.parent: path for path in marks}.values():
        files.writable(path)
    written: list[Path] = []
    try:
        for path, one in marks.items():
            written.append(files.write_new(path, png_of(one.ink)))
    except BaseException:  # half a page would pass for a page that was cut earlier
        for path in written:
            path.unlink(missing_ok=True)
        raise
