"""A class for each mark of a page, from its place. The reader may doubt one, but never gives it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lessonkit import pages
from lessonkit.models import Model
from lessonkit.pages.reading import answer, read
from lessonkit.pictures.grids import turned
from lessonkit.text.messages import listed
from tidy import Picture

HABITS = 4  # a writer may have this many digits that the reader never gets, such as a flagged 1
TURNED = "the photo may be upside down or sideways"
UNCHECKED = "for another script's digits, add --no-check"


class Row(NamedTuple):
    """A row of a page, counted from 1. If it is left out, it has no classes."""

    number: int
    marks: list[pages.Mark]
    classes: Sequence[str]


class Labelled(NamedTuple):
    """A page's rows, and a line for each thing that was left out."""

    rows: list[Row]
    faults: list[str]


def is_unlike(rows: Sequence[Row], reader: Model | None) -> bool:
    """Does the reader get most of the classes wrong, and more than habits would explain?"""
    if not reader:
        return False
    lead: Counter[str] = Counter()
    for row in rows:
        for mark, name in zip(row.marks, row.classes):
            lead[name] += 1 if answer(mark, reader).name == name else -1
    return sum(votes < 0 for votes in lead.values()) > max(HABITS, len(lead) / 2)


def left_out(found: Sequence[list[pages.Mark]], fault: str) -> Labelled:
    """A page of which no row can be used."""
    return Labelled([Row(k, marks, []) for k, marks in enumerate(found, 1)], [fault])


def counts(found: Sequence[list[pages.Mark]]) -> str:
    """How many marks each row has, for a message."""
    return listed([str(len(marks)) for marks in found])


def across(page: Picture, classes: Sequence[str], reader: Model | None) -> Labelled:
    """Each row holds these classes in turn."""
    found = pages.apart(page, drawings=not pages.are_digits(classes))
    rows = [Row(k, marks, classes) for k, marks in enumerate(found, 1)]
    faults = {
        number: f"row {number} has {len(marks)} marks, not {len(classes)}; left out"
        for number, marks, _ in rows
        if len(marks) != len(classes)
    }
    if not (full := [row for row in rows if row.number not in faults]):
        cause = f"no row has {len(classes)} marks (they have {counts(found)})"
        return left_out(found, f"{cause}; {TURNED}, or need --across or --down")
    unlike = [row.number for row in full if is_unlike([row], reader)]
    if 2 * len(unlike) > len(full):  # then the others agree by luck
        return left_out(
            found, f"its rows do not look like {listed(classes)}; {TURNED}; {UNCHECKED}"
        )
    for number in unlike:
        faults[number] = f"row {number} does not look like {listed(classes)}; left out; {UNCHECKED}"
    rows = [row._replace(classes=[]) if row.number in faults else row for row in rows]
    return Labelled(rows, [faults[number] for number in sorted(faults)])


def down(page: Picture, classes: Sequence[str], reader: Model | None) -> Labelled:
    """Each row holds one class. A habit may spoil a whole row, so only the page can be doubted."""
    found = pages.apart(page, drawings=not pages.are_digits(classes))
    if len(found) != len(classes):
        extra = "crop off any name or date, and " * (len(found) > len(classes))
        return left_out(
            found,
            f"--down names {len(classes)} rows, and the page has {len(found)} (with "
            f"{counts(found)} marks); {extra}give a class for each row, with commas between",
        )
    rows = [Row(k + 1, marks, [classes[k]] * len(marks)) for k, marks in enumerate(found)]
    if is_unlike(rows, reader):
        return left_out(
            found, f"its rows do not look like {listed(classes)}; {TURNED}; {UNCHECKED}"
        )
    return Labelled(rows, [])


def any_way_up(
    label: Callable[[Picture, Sequence[str], Model | None], Labelled],
    page: Picture,
    classes: Sequence[str],
    reader: Model | None,
) -> Labelled:
    """A page labelled `across` or `down`. If no row fits, the reader may find it to be turned."""
    found = label(page, classes, reader)
    if (
        reader
        and not any(row.classes for row in found.rows)
        and (turns := read(page, reader).turns)
    ):
        return label(turned(page, turns), classes, reader)
    return found
