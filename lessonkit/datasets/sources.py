"""From the paths that a user typed to the readers that understand what is there."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit.datasets import folders, grids, idx, pixel_rows
from lessonkit.datasets.classes import spellings
from lessonkit.datasets.items import BUNDLED, TEST, TRAIN, UNSPLIT, Item, Parts, Remarks, Sets
from lessonkit.datasets.splits import FEWEST_WRITERS
from lessonkit.disk import DATA, members
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal, class_name

NOTES = ("readme", "licen", "source", "credit", "citation")
CSV = (".csv", ".tsv")
MAYBE_CSV = (*CSV, ".txt", ".data", ".dat", ".tra", ".tes")  # only when such a file is named
WORK = "neurons-by-hand.txt"  # the site's "Save my work" puts this at the top of its zip


class Opened(NamedTuple):
    """A data set that has been listed, but not yet read."""

    path: Path
    parts: Parts
    notes: Sequence[Member] = ()  # files in which it may say where it came from
    above: Sequence[str] = ()  # if it has no writers: the folders above its classes, nearest first
    is_work: bool = False

    def name(self) -> str:
        return BUNDLED if self.path.resolve() == DATA else str(self.path)

    def has_own_split(self) -> bool:
        return TEST in self.parts and len(self.parts) > 1

    def items(self, only: str) -> list[Item]:
        """Its pictures. With its own split, `only` may name the one side to read."""
        found, name = [], self.name()
        for split, read in self.parts.items():
            side = UNSPLIT if not self.has_own_split() else TEST if split == TEST else TRAIN
            if not (side and only) or side == only:
                found += (items := read())
                for item in items:
                    item.origin, item.split = name, side
        return found


def read(paths: Sequence[Path], only: str, remarks: Remarks) -> tuple[Sets, list[Member]]:
    """The pictures at some paths, and the READMEs beside them. No paths means our digits."""
    every = [one for path in paths or [DATA] for one in all_at(path, remarks)]
    different = list({one.path.resolve(): one for one in every}.values())
    sets = {one.name(): one.items(only) for one in different}
    if len(different) > 1:
        sign([one for one in different if not one.has_own_split()], sets)
    return sets, [note for one in different for note in one.notes]


def all_at(path: Path, remarks: Remarks) -> Iterator[Opened]:
    """The data set at a path. A folder that holds zips, and no set of its own, stands for them."""
    found = members.at(path)
    if not isinstance(found, list):
        yield in_file(path, found, remarks)
        return
    unzipped = {member.parts[0] for member in found if member.parts[1:] == (WORK,)}
    loose = [member for member in found if member.parts[0] not in unzipped]
    zips = {m.name for m in loose if len(m.parts) == 1 and m.name.lower().endswith(".zip")}
    has_set = any(folders.is_labelled(member) or idx.set_of(member) for member in loose)
    if has_set or not path.is_dir() or len(zips | unzipped) <= len(sheets_among(loose)):
        yield among(path, found, remarks)
        return
    for name in sorted(zips | unzipped):
        try:
            yield from all_at(path / name, remarks)
        except Refusal as refusal:  # one pupil's broken zip must not stop the whole group
            remarks.warnings.append(f"left out a zip: {refusal}")


def sheets_among(files: Sequence[Member]) -> list[Member]:
    """The CSV files."""
    return [member for member in files if member.name.lower().endswith(CSV)]


def in_file(path: Path, file: Member, remarks: Remarks) -> Opened:
    """The data set that one file holds, or belongs to."""
    if idx.set_of(file):
        return Opened(path, idx.parts(members.beside(path), chosen=file))
    if path.suffix.lower() in MAYBE_CSV:
        beside = members.beside(path) if grids.EMNIST.match(path.name) else []
        return Opened(path, pixel_rows.parts([file], beside, remarks))
    raise Refusal(f"{path} is not a data set; name a folder, a .zip, a .csv or an IDX file")


def among(path: Path, found: Sequence[Member], remarks: Remarks) -> Opened:
    """The data set that the files of a folder or a zip make up."""
    if any(member.parts == (WORK,) for member in found):  # its sets are the folders at its top
        inside = [member._replace(parts=member.parts[1:]) for member in found]
        drawings = list(filter(folders.is_labelled, inside))
        return Opened(path, folders.parts(drawings, remarks)[0] if drawings else {}, is_work=True)
    notes = [m for m in found if m.name.lower().startswith(NOTES) and not folders.is_labelled(m)]
    files = [member for member in found if member not in notes]
    if any(map(idx.set_of, files)):
        return Opened(path, idx.parts(files, tidied=path.resolve() == DATA), notes)
    sheets = sheets_among(files)
    classes = {member.parts[-2] for member in files if folders.is_labelled(member)}
    if len(classes) > bool(sheets):  # one folder of pictures beside a table is only a preview
        parts, above = folders.parts(files, remarks, is_zip=path.is_file())
        return Opened(path, parts, notes, above)
    if sheets:
        return Opened(path, pixel_rows.parts(sheets, files, remarks), notes)
    raise Refusal(
        f"{path} holds no IDX files, no CSV file and no folders of pictures; "
        "put each class's pictures in a folder of its own, as handwriting.py cut does for pages"
    )


def sign(unsplit: Sequence[Opened], sets: Sets) -> None:
    """Give each picture of some joined sets a writer, with one spelling in all the sets.

    A set with no writers is one writer, named after its nearest folder or zip that not all such
    sets have. In a group's zips of work, each zip is one writer, whatever it calls its pages.
    """
    if len(work := [one for one in unsplit if one.is_work]) >= FEWEST_WRITERS:
        for item in (item for one in work for item in sets[one.name()]):
            item.writer = ""
    unsigned = [one for one in unsplit if any(not item.writer for item in sets[one.name()])]
    chains = [[*one.above, *reversed(one.path.resolve().parts)] for one in unsigned]
    for one, chain in zip(unsigned, chains):
        name = next((name for name in chain if any(name not in c for c in chains)), chain[0])
        writer = class_name(re.sub(r"\.(zip|csv|tsv)$", "", name, flags=re.I))
        for item in sets[one.name()]:
            item.writer = item.writer or writer
    signed = [item for items in sets.values() for item in items if item.writer]
    one_name = spellings(Counter(item.writer for item in signed), (), Remarks())
    for item in signed:
        item.writer = one_name[item.writer]
