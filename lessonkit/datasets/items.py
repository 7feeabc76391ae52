"""A labelled picture as every reader gives it, and what a loader gives back in the end."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from digits import Example
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal, listed
from tidy import Picture

TRAIN, TEST, UNSPLIT = "train", "test", ""  # where a set itself may put a picture
BUNDLED = "the bundled MNIST digits"
MOST_CAUSES = 3  # earlier warnings that a refusal repeats
# What reads the picture at some place: it gives the greys that are stored there, and their ink.
Read = Callable[[int], tuple[Picture, Picture]]


class Item:
    """One labelled picture. It is decoded only if a run uses it."""

    # There may be a million items, and these make each one small and quick to make.
    __slots__ = "label name read at is_file writer origin split ink source pixels".split()  # noqa: SIM905

    def __init__(self, label: str, name: str, read: Read, at: int, tidied: bytes = b"") -> None:
        self.label, self.name = label, name
        self.read, self.at = read, at
        self.is_file = False  # a picture file's pen is thickened, and a row of numbers is not
        self.writer = ""
        self.origin, self.split = "", UNSPLIT  # the name of its set, and where that set puts it
        self.ink: Picture = ()  # a file's ink, kept because it is slow to find
        self.source = tidied  # what it is known by, whatever ink is found in it
        self.pixels = tidied  # what a network is given


Parts = dict[str, Callable[[], list[Item]]]  # what a reader finds: how to read each split
Sets = dict[str, list[Item]]  # each set's pictures, under its name


class Found(NamedTuple):
    """What was loaded, and what there is to say about it."""

    training: list[Example]
    testing: list[Example]
    classes: list[str]
    mean_ink: float
    summary: list[str]  # what was used for what
    warnings: list[str]  # what was left out or looks wrong
    writers: dict[str, str]  # for each example's name, if its set has writers
    notes: Sequence[Member] = ()  # READMEs and licences
    unusable: int = 0  # files that are unreadable or blank
    repeats: int = 0  # pictures that are copies of another
    overlap: int = 0  # copies that would have been in both training and testing
    stretched: bool = False  # was the ink of every picture made as wide as it is tall?
    sizes: Mapping[str, tuple[int, int]] = {}  # all of each class's training and test pictures


class Remarks:
    """What a loader has to tell the user, kept until a command prints it.

    Use it in a `with`. A refusal then also says what had been left out before it.
    """

    def __init__(self) -> None:
        self.summary: list[str] = []
        self.warnings: list[str] = []
        self.left_out: dict[str, list[str]] = {}  # names, under words that say what they are

    def leave_out(self, what: str, name: str) -> None:
        """Note something that is not used. All of one kind are named in one warning."""
        self.left_out.setdefault(what, []).append(name)

    def __enter__(self) -> Remarks:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        for what, names in self.left_out.items():
            self.warnings.append(f"left out {what}: {listed(names, 5)}")
        if isinstance(error, Refusal) and self.warnings:
            causes = [f"[{warning}]" for warning in self.warnings[:MOST_CAUSES]]
            if (more := len(self.warnings) - MOST_CAUSES) > 0:
                causes.append(f"[and {more:,} more]")
            raise type(error)(" ".join([str(error), *causes])) from None


def counted(number: int, thing: str) -> str:
    """A number of things.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {thing}{'s' * (number != 1)}"
