"""From the path that a user typed to the reader that understands what is there."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lessonkit.datasets import emnist, folders, idx, pixel_rows
from lessonkit.datasets.piles import TEST, Piles
from lessonkit.datasets.remarks import Remarks
from lessonkit.disk import DATA, members
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal

NOTES = ("readme", "licen", "source", "credit", "citation")
CSV = (".csv", ".tsv")
MAYBE_CSV = (*CSV, ".txt", ".data", ".dat", ".tra", ".tes")  # only when such a file is named


class Source(NamedTuple):
    """A data set as it lies on disk."""

    name: str
    piles: Piles
    notes: Sequence[Member] = ()  # files in which it may say where it came from

    def for_testing(self) -> Source:
        """The set with only its test split, if it has one, so that the rest is never read."""
        return self._replace(piles={TEST: self.piles[TEST]}) if TEST in self.piles else self


def is_note(member: Member) -> bool:
    """Is this a README or a licence?"""
    return member.name.lower().startswith(NOTES) and not folders.is_labelled(member)


def all_opened(paths: Sequence[Path], remarks: Remarks) -> list[Source]:
    """The data sets at some paths, each once. No paths means the bundled digits."""
    different = {path.resolve(): path for path in paths or [DATA]}
    return [opened(path, remarks) for path in different.values()]


def opened(path: Path, remarks: Remarks) -> Source:
    """The data set at a path."""
    found = members.at(path)
    if isinstance(found, list):
        return among(path, found, remarks)
    if idx.set_of(found):
        return Source(str(path), idx.piles(members.beside(path), chosen=found))
    if path.suffix.lower() in MAYBE_CSV:
        beside = members.beside(path) if emnist.PREFIX.match(path.name) else []
        return Source(str(path), pixel_rows.piles([found], beside, remarks))
    raise Refusal(f"{path} is not a data set; name a folder, a .zip, a .csv or an IDX file")


def among(path: Path, found: Sequence[Member], remarks: Remarks) -> Source:
    """The data set that the files of a folder or an archive make up."""
    notes = [member for member in found if is_note(member)]
    files = [member for member in found if not is_note(member)]
    if path.resolve() == DATA:
        return Source("the bundled MNIST digits", idx.piles(files, tidied=True), notes)
    if any(map(idx.set_of, files)):
        return Source(str(path), idx.piles(files), notes)
    sheets = [member for member in files if member.name.lower().endswith(CSV)]
    classes = {member.parts[-2] for member in files if folders.is_labelled(member)}
    if len(classes) > bool(sheets):  # one folder of pictures beside a table is only a preview
        return Source(str(path), folders.piles(files, remarks), notes)
    if sheets:
        return Source(str(path), pixel_rows.piles(sheets, files, remarks), notes)
    raise Refusal(
        f"{path} holds no IDX files, no CSV file and no folders of pictures; "
        "put each class's pictures in a folder of its own, as handwriting.py cut does for pages"
    )


def table_file(path: Path) -> Member:
    """The file at a path, or the one CSV file in a folder or an archive."""
    found = members.at(path)
    if not isinstance(found, list):
        if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
            raise Refusal(f"{path} is a spreadsheet; save it as 'CSV UTF-8'")
        return found
    sheets = [member for member in found if member.name.lower().endswith((*CSV, ".data"))]
    if len(sheets) != 1:
        like = f", like {max(sheets, key=lambda file: file.size).shown}" if sheets else ""
        raise Refusal(f"{path} holds {len(sheets)} CSV files; name one table{like}")
    return sheets[0]
