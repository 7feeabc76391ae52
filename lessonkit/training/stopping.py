"""Stopping early: some examples are set aside, and the epoch that does best on them is kept."""

from __future__ import annotations

from collections.abc import Sequence

from digits import Example, Score
from lessonkit.text.messages import Refusal


def set_aside(
    examples: Sequence[Example], stop_early: bool
) -> tuple[Sequence[Example], Sequence[Example]]:
    """The examples to train on, and those that stopping early watches: a tenth, up to 5,000."""
    if stop_early and len(examples) < 10:
        raise Refusal("--stop-early sets a tenth of the examples aside; give it 10 or more")
    count = min(len(examples) // 10, 5000) if stop_early else 0
    return examples[count:], examples[:count]  # the first ones are even across the classes


class Best:
    """The best epoch so far. With nothing set aside, that is always the latest."""

    def __init__(self, epochs: int) -> None:
        self.patience = max(3, epochs // 3)
        self.epoch = 0
        self.mark: Score | None = None
        self.weights: list[float] = []  # none, if the network's own are the best

    def consider(self, epoch: int, weights: list[float], mark: Score | None) -> None:
        """Take this epoch if it got more right than the best, or as many with a lower loss."""
        if mark is None:
            self.epoch = epoch
        elif self.mark is None or (mark.right, -mark.loss) > (self.mark.right, -self.mark.loss):
            self.epoch, self.mark, self.weights = epoch, mark, weights

    def is_long_past(self, epoch: int) -> bool:
        """Has accuracy stopped rising?"""
        return epoch - self.epoch >= self.patience
