"""From the path that a user typed to the reader that understands what is there."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit.datasets import folders, idx, piles, tables
from lessonkit.datasets.piles import Piles
from lessonkit.disk import DATA
from lessonkit.disk.members import Member, in_folder, in_zip, on_disk
from lessonkit.text.messages import Refusal

NOTES = ("readme", "licen", "source", "credit", "citation")


class Source(NamedTuple):
    """A data set as it lies on disk."""

    name: str
    kind: str
    piles: Piles
    notes: list[Member]  # files in which it may say where it came from
    warnings: list[str]


def is_note(member: Member) -> bool:
    """Is this a README or a licence?"""
    return member.parts[-1].lower().startswith(NOTES) and not folders.is_labelled(member)


def opened(path: Path) -> Source:
    """The data set at a path, or the bundled digits."""
    if path == DATA:
        return among(path, in_folder(path))._replace(name="the bundled MNIST digits")
    if not path.exists():
        raise Refusal(f"there is nothing at {path}; name a folder, a zip or a CSV file")
    if path.is_dir():
        return among(path, in_folder(path))
    if path.suffix.lower() == ".zip":
        return among(path, in_zip(path))
    file = on_disk(path, (path.name,))
    if idx.set_of(file):
        beside = [on_disk(p, (p.name,)) for p in sorted(path.parent.iterdir()) if p.is_file()]
        return Source(str(path), piles.GRID, idx.piles(beside, chosen=file), [], [])
    if path.suffix.lower() in (*tables.SUFFIXES, ".txt", ".data", ".tra", ".tes"):
        return Source(str(path), piles.GRID, tables.piles([file]), [], [])
    raise Refusal(f"{path} is not a data set; name a folder, a .zip, a .csv or an IDX file")


def among(path: Path, members: Sequence[Member]) -> Source:
    """The data set that the files of a folder or a zip make up."""
    notes = [member for member in members if is_note(member)]
    members = [member for member in members if not is_note(member)]
    sheets = [member for member in members if member.parts[-1].lower().endswith(tables.SUFFIXES)]
    kind = piles.TIDIED if path.resolve() == DATA else piles.GRID  # never tidy them twice
    if any(map(idx.set_of, members)):
        return Source(str(path), kind, idx.piles(members), notes, [])
    classes = {member.parts[-2] for member in members if folders.is_labelled(member)}
    if len(classes) > bool(sheets):  # one folder of pictures beside a table is only a preview
        warnings: list[str] = []
        return Source(
            str(path), piles.PICTURE_FILE, folders.piles(members, warnings), notes, warnings
        )
    if sheets:
        return Source(str(path), kind, tables.piles(sheets), notes, [])
    raise Refusal(
        f"{path} holds no IDX files, no CSV file and no folders of pictures; "
        "put each class's pictures in a folder of its own"
    )
