"""What a network said about each of some examples."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from digits import Example, Network
from lessonkit.text import progress
from squash import best


class Answer(NamedTuple):
    """What a network said about one example, and the chance that it gave."""

    example: Example
    said: int
    chance: float

    @property
    def is_wrong(self) -> bool:
        """Does it differ from the example's label?"""
        return self.said != self.example.label


def answers(net: Network, examples: Sequence[Example]) -> list[Answer]:
    """The network's answer for each example."""
    given = []
    for one in progress.watched(examples, "reading"):
        chances = net.read(one.inputs)
        given.append(Answer(one, best(chances), max(chances)))
    return given
