"""The scores after each epoch, and the line that is printed for each."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import NamedTuple

import digits
from digits import Example, Network, Score
from lessonkit.datasets import sample
from lessonkit.text import progress
from lessonkit.training.warming import warm_up

FEWEST_SCORED, MOST_SCORED = 250, 1000  # pictures of each kind, after each epoch


class Row(NamedTuple):
    """The scores after one epoch."""

    train: Score
    test: Score
    held: Score | None


def score(net: Network, examples: Sequence[Example]) -> Score:
    """Mark a network, with a bar if that is slow."""
    warm_up()
    return digits.score(net, progress.watched(examples, "scoring"))


class Log:
    """Scores a sample of the training and the test examples. Row 0 is from before any training."""

    def __init__(
        self,
        training: Sequence[Example],
        testing: Sequence[Example],
        fewest: int = FEWEST_SCORED,
        printed: Container[int] = (),
        most: int = MOST_SCORED,
    ) -> None:
        most = min(max(fewest, len(training)), most)  # scoring must not outweigh training
        self.samples = sample(training, most), sample(testing, most)
        self.rows: list[Row] = []
        self.printed = printed  # the epochs that get a line

    def epochs(self) -> int:
        """How many whole epochs have been done."""
        return max(0, len(self.rows) - 1)

    def add(self, net: Network, held: Score | None = None) -> None:
        """Note the start of training, or the end of an epoch."""
        row = Row(score(net, self.samples[0]), score(net, self.samples[1]), held)
        self.rows.append(row)
        if self.epochs() in self.printed:
            progress.wipe()
            print(
                f"epoch {self.epochs():3}: loss {row.train.loss:.4f}, "
                f"training {row.train.accuracy:6.1%}, test {row.test.accuracy:6.1%}"
                + (f", set aside {held.accuracy:7.2%}" if held else "")
            )
