"""A page cut into labelled pictures: FOLDER/writer/class/page-row-place.png.

A mark's label comes from its place on the page. The bundled reader may dispute a label, but it
never gives one. Otherwise the examples would only teach what that reader already knows.
"""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Sequence
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from lessonkit import pages
from lessonkit.disk import files
from lessonkit.disk.drawings import folder_name, folders_in, spelt_as
from lessonkit.models import Model
from lessonkit.pages import LEGIBLE
from lessonkit.pages.reading import Guess, doubt, doubt_of, guess
from lessonkit.pictures import grids
from lessonkit.pictures.grids import INVERT
from lessonkit.text import progress
from lessonkit.text.messages import Refusal, class_name, listed, original
from raster import Buffer, Rect
from tidy import Picture, longer_side

SURE = 0.8  # with this chance, the reader is sure of a mark
NEARLY_ALL = 0.8  # of a page's marks: if this many agree with some labels, those are the labels


class LabelledRow(NamedTuple):
    """A row of a page, counted from 1. If it is left out, it has no labels."""

    number: int
    marks: list[pages.Mark]
    labels: Sequence[str]
    guesses: list[Guess]  # the bundled reader's, if it was asked

    @property
    def text(self) -> str:
        """What the reader takes the row for."""
        return "".join(one.name for one in self.guesses)

    def disputed(self) -> list[int]:
        """The places, from 0, of the marks that the reader takes for another digit."""
        pairs = enumerate(zip(self.guesses, self.labels))
        return [place for place, (one, label) in pairs if one.name != label]

    def says_otherwise(self, down: bool) -> bool:
        """Does it surely say something else? One disputed mark may be the writer's own style."""
        disputed, half = [self.guesses[k] for k in self.disputed()], max(1, len(self.marks) / 2)
        sure = [one.name for one in disputed if one.chance > SURE]
        if down:  # a style is repeated all along such a row, so most of it must be one other digit
            return any(sure.count(name) > half for name in sure)
        return len(sure) > 1 or len(disputed) > half


class Cut(NamedTuple):
    """A page's rows, and a line for each thing that is wrong with them."""

    rows: list[LabelledRow]
    left_out: Sequence[Rect]  # the boxes around any writing that is in no row
    turns: int
    faults: Sequence[str] = ()

    @property
    def guesses(self) -> list[Guess]:
        """All of the reader's guesses."""
        return [one for row in self.rows for one in row.guesses]

    def agreed(self) -> int:
        """How many marks have a label that is not disputed."""
        return sum(len(row.labels) - len(row.disputed()) for row in self.rows)


def cut(page: Picture, classes: Sequence[str], down: bool, reader: Model | None) -> Cut:
    """A page labelled with these classes across each row, or with one for each row down it."""
    ways: list[Cut] = []
    for turns in range(4 if reader else 1):
        with contextlib.suppress(Refusal):  # that way up, it may have no digits at all
            ways.append(way := labelled(page, turns, classes, down, reader))
            if way.agreed() >= NEARLY_ALL * len(way.guesses):
                break
    if not ways:
        raise pages.marks.blank()
    way = max(ways, key=merit) if reader else ways[0]
    if fault := page_fault(way, classes, down):
        return way._replace(rows=[row._replace(labels=[]) for row in way.rows], faults=[fault])
    faults = {row.number: row_fault(row, classes, down) for row in way.rows}
    rows = [row._replace(labels=[]) if faults[row.number] else row for row in way.rows]
    return way._replace(rows=rows, faults=list(filter(None, faults.values())))


def labelled(
    page: Picture, turns: int, classes: Sequence[str], down: bool, reader: Model | None
) -> Cut:
    """A page after some quarter turns, with a label for each mark wherever the count is right."""

    def doubts(marks: Sequence[pages.Mark]) -> float:  # a row of the right length is no dirt
        full = len(marks) == len(classes) and not down
        return 0 if full else doubt_of(reader)(marks) if reader else 1

    found, left_out = pages.apart(grids.turned(page, turns), not pages.are_digits(classes), doubts)
    rows = []
    for k, marks in enumerate(progress.watched(found, "reading")):
        fits = len(found if down else marks) == len(classes)
        labels = [] if not fits else [classes[k]] * len(marks) if down else classes
        guesses = [guess(mark, reader) for mark in marks] if reader else []
        rows.append(LabelledRow(k + 1, marks, labels, guesses))
    return Cut(rows, left_out, turns)


def merit(way: Cut) -> tuple[int, int]:
    """The best way up agrees with most labels. Next best has the most sure marks."""
    agreed = way.agreed() if 2 * way.agreed() > len(way.guesses) else 0
    fair = not way.turns or doubt(way.guesses) < LEGIBLE
    return agreed, sum(one.chance > SURE for one in way.guesses) if fair else 0


def row_fault(row: LabelledRow, classes: Sequence[str], down: bool) -> str:
    """Why a row is left out, if it is."""
    if not row.labels:
        return f"row {row.number} has {len(row.marks)} marks, not {len(classes)}; it is left out"
    if row.says_otherwise(down):
        return f"row {row.number} says {row.text}, not {''.join(row.labels)}; it is left out"
    return ""


def page_fault(way: Cut, classes: Sequence[str], down: bool) -> str:
    """Why a whole page is left out, if it is, and what to do about it."""
    counts = listed([str(len(row.marks)) for row in way.rows])
    says = " / ".join(row.text for row in way.rows)
    says = says if len(says) < 120 else says[:120] + "..."
    if labels := sum(len(row.labels) for row in way.rows):
        if 2 * way.agreed() >= labels or labels - way.agreed() == 1:
            return ""
        cause = f"its rows should say {listed(classes)}, but they read as {says}"
        cure = "if they are in another script, add --no-check"
    elif down:
        cause = f"--down names {len(classes)} rows, but the page has {len(way.rows)}"
        cause += f" (with {counts} marks)"
        cure = "crop off any name or date, and give one class for each row, with commas between"
    else:
        cause = f"no row has {len(classes)} marks (they have {counts})"
        cure = "turn the photo if it is sideways, or give the classes with --across or --down"
    if flag := fitting_flag(way):
        cause += "" if labels else f", and they read as {says}"
        cure = f"if that is right, use {flag}"
    return f"{cause}; {cure}"


def fitting_flag(way: Cut) -> str:
    """The flag that gives the labels that the reader sees, if it is sure and the page has order."""
    if not way.guesses or doubt(way.guesses) > LEGIBLE:
        return ""
    texts, enough = [row.text for row in way.rows], NEARLY_ALL * len(way.guesses)
    downs = [mode(text) for text in texts]
    if sum(text.count(digit) for text, digit in zip(texts, downs)) >= enough:
        return "--down " + ",".join(downs)
    full = [text for text in texts if len(text) == mode(map(len, texts))]
    across = [mode(column) for column in zip(*full)]
    if sum(ours == usual for text in full for ours, usual in zip(text, across)) >= enough:
        return "--across " + ",".join(across)
    return ""


def class_names(names: Sequence[str], flag: str) -> list[str]:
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
    grids.paste(picture, margin, margin, grids.mapped(ink, INVERT))
    return picture.png()


def file_of(home: Path, page: str, row: LabelledRow, place: int) -> Path:
    """Where one mark is saved, given its writer's folder and its page's fingerprint."""
    return home / row.labels[place] / f"{page}-row{row.number}-{place + 1}.png"


def save(rows: Sequence[LabelledRow], home: Path, page: str) -> int:
    """Write all of a page's pictures, or none of them. It returns how many there are."""
    new = [
        (file_of(home, page, row, place), png_of(mark.ink))
        for row in rows
        if row.labels
        for place, mark in enumerate(row.marks)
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
