"""A labelled picture as every reader gives it, and what a loader gives back in the end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from operator import iadd
from typing import NamedTuple

from digits import Example
from lessonkit.text.messages import Refusal, listed
from tidy import Picture

TRAIN, TEST, UNSPLIT = "train", "test", ""  # where a set itself may put a picture
BUNDLED = "the bundled MNIST digits"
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
        self.ink: Picture = ()  # kept until it is thickened, because it is slow to find
        self.source = tidied  # what it is known by, whatever ink is found in it
        self.pixels = tidied  # what a network is given


Parts = dict[str, Callable[[], list[Item]]]  # what a reader finds: how to read each split
Sets = dict[str, list[Item]]  # each set's pictures, under its name


def flat(sets: Sets) -> list[Item]:
    """All the pictures of some sets."""
    return reduce(iadd, sets.values(), [])


class Found(NamedTuple):
    """What was loaded, and what there is to say about it."""

    training: list[Example]
    testing: list[Example]
    classes: list[str]
    mean_ink: float
    summary: list[str]  # what was used for what
    warnings: list[str]  # what was left out or looks wrong
    writers: dict[str, str]  # for each example's name, if its set has writers
    stretched: bool  # was the ink of every picture made as wide as it is tall?
    sizes: Counter[str]  # how many pictures each class has, whatever a run takes of them
    left_out: Counter[str]  # how many things of each kind were not used


class Remarks:
    """What a loader has to tell the user, kept until a command prints it.

    Use it in a `with`. A refusal then also gives the warnings that came before it.
    """

    def __init__(self) -> None:
        self.summary: list[str] = []
        self.warnings: list[str] = []
        self.left_out: Counter[str] = Counter()
        self.named: dict[str, list[str]] = {}

    def leave_out(self, kind: str, names: Sequence[str]) -> None:
        """Count some things that are not used. All of one kind are named in one warning."""
        if names:
            self.left_out[kind] += len(names)
            self.named.setdefault(kind, []).extend(names)

    def __enter__(self) -> Remarks:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        for what, names in self.named.items():
            self.warnings.append(f"left out {counted(len(names), what)}: {listed(names, 5)}")
        if isinstance(error, Refusal) and self.warnings:
            raise type(error)(f"{error} {listed([f'[{w}]' for w in self.warnings], 3)}") from None


def counted(number: int, thing: str) -> str:
    """A number of things. The plural's s goes at the end, or where the words have "(s)".

    >>> counted(1, "row"), counted(1200, "row(s) of totals")
    ('1 row', '1,200 rows of totals')
    """
    noun, _, rest = thing.partition("(s)")
    return f"{number:,} {noun}{'s' * (number != 1)}{rest}"
