"""A run that trains a few epochs at a time on another thread, so that a window stays awake."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from time import monotonic

import digits
from digits import Example, Network, Recipe
from lessonkit.models import in_range, put_back
from lessonkit.training.scores import Log

SECONDS = 0.04  # once a turn has lasted this long, it begins no more epochs


class Run:
    """A network and its log. When the recipe's epochs are over, it can go round them again."""

    def __init__(
        self, net: Network, recipe: Recipe, training: Sequence[Example], testing: Sequence[Example]
    ) -> None:
        self.net, self.log = net, Log((), ())
        self.worker = ThreadPoolExecutor(1)
        self.turn: Future[None] | None = None
        self.dropped = self.blown_up = False
        self.seen = 0  # examples, so far in this epoch
        self.change(recipe, training, testing)

    def change(
        self, recipe: Recipe, training: Sequence[Example], testing: Sequence[Example]
    ) -> None:
        """Keep the weights, and start the epochs afresh with this recipe and these examples."""
        self.recipe, self.training = recipe, training
        self.epochs: Iterator[int] | None = None
        self.finished = False
        if training:  # with no test examples, the training ones stand in
            self.log.samples = Log(training, testing or training).samples
            if not self.log.rows:
                self.log.add(self.net)

    def begin(self, most: int) -> None:
        """Begin a turn of at least one epoch."""
        self.epochs = self.epochs or self.each_epoch()
        self.finished = self.blown_up = False
        self.turn = self.worker.submit(self.train, self.epochs, most)

    def train(self, epochs: Iterator[int], most: int) -> None:
        """One turn. An epoch that blows the network up is taken back."""
        until = monotonic() + SECONDS
        for _ in range(most):
            before, self.seen = digits.weights_of(self.net), 0
            number = next(epochs)
            if not in_range(digits.weights_of(self.net)):
                put_back(self.net, before)
                self.epochs, self.blown_up = None, True
                return
            self.log.add(self.net)
            if epochs is self.epochs and number == self.recipe.epochs:
                self.epochs, self.finished = None, True
            if epochs is not self.epochs or monotonic() > until:
                return

    def each_epoch(self) -> Iterator[int]:
        """The loop's epochs, unless nobody wants this run any more."""
        for number, left in digits.steps(self.net, self.training, self.recipe):
            if self.dropped:
                raise CancelledError
            self.seen = len(self.training) - left
            if not left:
                yield number

    def collect(self) -> bool:
        """Has a turn just ended? If it failed, its error is raised here."""
        if not (self.turn and self.turn.done()):
            return False
        turn, self.turn = self.turn, None
        turn.result()
        return True

    def drop(self, wait: bool = False) -> None:
        """Stop at the next batch, for good."""
        self.dropped = True
        self.worker.shutdown(wait)
