"""Asking a network about examples: its answers, its score, and a log of its scores by epoch."""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import conv
import digits
from digits import Example, Network, Score
from lessonkit.datasets import sample
from lessonkit.text import progress
from squash import best

FEWEST_SCORED, MOST_SCORED = 250, 1000  # examples of each kind, after each epoch
AT_A_TIME = 25  # examples that are scored between two looks at the clock
TURNS = 1500  # PyPy compiles a loop on about its thousandth turn


@cache
def warm_up() -> None:
    """Run each innermost loop of the lessons for a long time without a break.

    PyPy compiles the path that it sees a loop take on one turn. If that turn happens to be the
    last, as one in ten is for a filter's patch, the loop is three times slower ever after.
    """
    if sys.implementation.name == "pypy":
        ones = [1.0] * TURNS
        inputs = digits.nonzero(ones)
        digits.layer(inputs, [ones], [0.0])
        conv.slide([inputs] + [[]] * (conv.MAP * conv.MAP - 1), ones, 0.0)
        digits.passed_back(ones, [ones] * TURNS, [1.0], "bare")
        digits.apply(digits.Network([([ones], [0.0])], "bare"), [(inputs, [1.0], 0)], 0.0)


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
    warm_up()
    given = []
    for one in progress.watched(examples, "reading"):
        chances = net.read(one.inputs)
        given.append(Answer(one, best(chances), max(chances)))
    return given


def score(net: Network, examples: Sequence[Example]) -> Score:
    """Score a network, with a bar if that is slow."""
    warm_up()
    watched = progress.watched(handfuls(examples), "scoring")
    return total([digits.score(net, some) for some in watched])


def handfuls(examples: Sequence[Example]) -> list[Sequence[Example]]:
    """Examples a few at a time, so that whoever scores them can pause in between."""
    return [examples[at : at + AT_A_TIME] for at in range(0, len(examples), AT_A_TIME)]


def total(parts: Sequence[Score]) -> Score:
    """Several scores as one."""
    count = sum(part.out_of for part in parts)
    loss = math.fsum(part.loss * part.out_of for part in parts) / count
    return Score(sum(part.right for part in parts), count, loss)


def learned_nothing(net: Network, last: Score) -> bool:
    """Is its loss hardly below that of guessing?"""
    return last.loss > 0.9 * math.log(net.sizes()[-1])


class Scores(NamedTuple):
    """The scores after one epoch."""

    train: Score
    test: Score
    held: Score | None  # on the examples that were set aside, if any were


class Log:
    """Scores a sample of the training and the test examples. Row 0 is from before any training."""

    def __init__(
        self,
        training: Sequence[Example],
        testing: Sequence[Example],
        fewest: int = FEWEST_SCORED,
        most: int = MOST_SCORED,
    ) -> None:
        most = min(max(fewest, len(training)), most)  # scoring must not outweigh training
        self.samples = sample(training, most), sample(testing, most)
        self.rows: list[Scores] = []

    def epochs(self) -> int:
        """How many whole epochs have been done."""
        return max(0, len(self.rows) - 1)

    def add(self, net: Network, held: Score | None = None) -> None:
        """Note the start of training, or the end of an epoch."""
        self.rows.append(Scores(score(net, self.samples[0]), score(net, self.samples[1]), held))

    def last_line(self) -> str:
        """The latest scores, as they are printed."""
        train, test, held = self.rows[-1]
        return (
            f"epoch {self.epochs():3}: loss {train.loss:.4f}, "
            f"training {train.accuracy:6.1%}, test {test.accuracy:6.1%}"
            + (f", set aside {held.accuracy:7.2%}" if held else "")
        )
