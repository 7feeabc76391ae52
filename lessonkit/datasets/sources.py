"""From the paths that a user typed to the readers that understand what is there."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit.datasets import folders, grids, idx, pixel_rows
from lessonkit.datasets.items import BUNDLED, TEST, TRAIN, UNSPLIT, Item, Parts, Remarks, Sets, flat
from lessonkit.datasets.splits import FEWEST_WRITERS
from lessonkit.disk import DATA, members
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal, class_name, folded, listed, original

NOTES = ("readme", "licen", "source", "credit", "citation")
CSV = (".csv", ".tsv")
MAYBE_CSV = (*CSV, ".txt", ".data", ".dat", ".tra", ".tes")  # only when such a file is named
WORK = "neurons-by-hand.txt"  # the site's "Save my work" puts this at the top of its zip


class Opened(NamedTuple):
    """A data set that has been listed, but not yet read."""

    path: Path
    parts: Parts
    above: Sequence[str] = ()  # if it has no writers: the folders above its classes, nearest first
    is_work: bool = False

    def items(self, name: str, only: str) -> list[Item]:
        """Its pictures. With its own split, `only` may name the one side to read."""
        found, is_split = [], TEST in self.parts and len(self.parts) > 1
        for split, read in self.parts.items():
            side = UNSPLIT if not is_split else TEST if split == TEST else TRAIN
            if not (side and only) or side == only:
                found += (items := read())
                for item in items:
                    item.origin, item.split = name, side
        return found


def read(paths: Sequence[Path], only: str, remarks: Remarks) -> Sets:
    """The pictures at some paths. No paths means our digits."""
    at = {one.path.resolve(): one for path in paths or [DATA] for one in all_at(path, remarks)}
    opened = {BUNDLED if place == DATA else str(one.path): one for place, one in at.items()}
    sets = {name: one.items(name, only) for name, one in opened.items()}
    if len(sets) > 1:
        sign(opened, sets, remarks)
    return sets


def is_note(member: Member) -> bool:
    """Is this a file in which a set may say where it came from?"""
    return member.name.lower().startswith(NOTES) and not folders.is_labelled(member)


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
    tables = sum(member.name.lower().endswith(CSV) for member in loose)
    if has_set or not path.is_dir() or len(zips | unzipped) <= tables:
        yield among(path, found, remarks)
        return
    for name in sorted(zips | unzipped):
        try:
            yield from all_at(path / name, remarks)
        except Refusal as refusal:  # one pupil's broken zip must not stop the whole group
            remarks.warnings.append(f"left out a zip: {refusal}")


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
        parts = folders.parts(path, drawings, remarks)[0] if drawings else {}
        return Opened(path, parts, is_work=True)
    files = [member for member in found if not is_note(member)]
    if any(map(idx.set_of, files)):
        return Opened(path, idx.parts(files, tidied=path.resolve() == DATA))
    tables = [member for member in files if member.name.lower().endswith(CSV)]
    classes = {member.parts[-2] for member in files if folders.is_labelled(member)}
    if len(classes) > bool(tables):  # one folder of pictures beside a table is only a preview
        return Opened(path, *folders.parts(path, files, remarks))
    if tables:
        return Opened(path, pixel_rows.parts(tables, files, remarks))
    raise Refusal(
        f"{path} holds no IDX files, no CSV file and no folders of pictures; "
        "put each class's pictures in a folder of its own, as handwriting.py cut does for pages"
    )


def sign(opened: dict[str, Opened], sets: Sets, remarks: Remarks) -> None:
    """Give a writer to each picture of the joined sets that have no split of their own.

    A set with no writers is one writer, named after its nearest folder or zip that not all such
    sets have. In a group's zips of work, each zip is one writer, whatever it calls its pages.
    """
    is_group = sum(one.is_work for one in opened.values()) >= FEWEST_WRITERS
    unsigned = {
        name: [i for i in sets[name] if (is_group and one.is_work) or not (i.writer or i.split)]
        for name, one in opened.items()
    }
    chains = {
        name: [*one.above, *reversed(one.path.resolve().parts)]
        for name, one in opened.items()
        if unsigned[name]
    }
    for name, chain in chains.items():
        own = next((n for n in chain if any(n not in c for c in chains.values())), chain[0])
        writer = class_name(re.sub(r"\.(zip|csv|tsv)$", "", own, flags=re.I))
        for item in unsigned[name]:
            item.writer = writer
    spelt: dict[str, str] = {}  # Ann in one set is ann in another
    for item in (item for item in flat(sets) if item.writer):
        item.writer = spelt.setdefault(folded(item.writer), item.writer)
    if twins := [name for key, name in spelt.items() if original(name, spelt) != key]:
        remarks.warnings.append(
            f"these are named like copies: {listed(twins, 3)}. Each counts as another writer, "
            "unless it shares a picture with another set. If one pupil made two, use only one"
        )
