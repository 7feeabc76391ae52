"""What every loader returns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from digits import Example
from lessonkit.disk.members import Member


class Examples(list[Example]):
    """A list of examples that knows what their labels stand for. So does a slice of it."""

    def __init__(self, examples: Iterable[Example], classes: Sequence[str]) -> None:
        super().__init__(examples)
        self.classes = list(classes)

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        return Examples(found, self.classes) if isinstance(at, slice) else found


class Found(NamedTuple):
    """What was loaded, and what there is to say about it."""

    training: list[Example]
    testing: list[Example]
    classes: list[str]
    mean_ink: float
    summary: list[str]  # what was taken for what
    warnings: list[str]  # what was left out or looks wrong
    writers: dict[str, str]  # for each example's name, if its set has writers
    notes: Sequence[Member] = ()  # READMEs and licences
    unusable: int = 0  # unreadable or blank files
    repeats: int = 0  # pictures that repeat another
    overlap: int = 0  # those of them that would have been in both training and testing
    columns: Sequence[str] = ()  # what each input is, for a table of numbers
