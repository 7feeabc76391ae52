"""Drives the loop of digits.py a batch at a time. It adds jiggling, skipping and stopping."""

from __future__ import annotations

import math
import random
from bisect import bisect_left
from collections.abc import Callable, Container, Sequence
from functools import cache
from typing import NamedTuple

import conv
import digits
import tidy
from digits import UNIT, Blamed, Example, Network, Pass, Recipe
from lessonkit.models import filters_of, in_range, parameters, put_back, rounded
from lessonkit.text import progress
from lessonkit.text.messages import Refusal
from lessonkit.training.scores import Log, score, warm_up

MOST_PARAMETERS = 2_000_000  # a much larger network can use up a school computer's memory
KNOWN = 0.95  # with skip_known, nothing is learned from an example whose label gets more than this
SURE = [1 - 10**-nines for nines in range(2, 10)]  # above each of these, it rests one more epoch
Jiggle = Callable[[bytes, random.Random], bytes]


class Plan(NamedTuple):
    """A recipe, and what the kit can add to it."""

    recipe: Recipe = UNIT
    jiggle: Jiggle | None = None
    stop_early: bool = False
    skip_known: bool = False
    usual_rate: float | None = None  # for a job that wants another rate than the network's own

    def rates(self, net: Network) -> tuple[float, float]:
        """The learning rate that the run starts with, and the usual one."""
        usual = self.usual_rate or net.usual_rate(self.recipe.batch)
        return self.recipe.rate or usual, usual


def enough_epochs(examples: int, batch: int, batches: int = 30 * UNIT.epochs) -> int:
    """10 epochs, or more if few examples would not make this many batches in 10.

    >>> enough_epochs(2000, batch=10), enough_epochs(100, batch=10)
    (10, 30)
    """
    return max(UNIT.epochs, math.ceil(batches / math.ceil(examples / batch)))


def jiggle_for(net: Network) -> Jiggle:
    """How a network's pictures are jiggled. Filters gain from more than a plain network does."""
    return tidy.distort if filters_of(net) else tidy.jiggle


def untrained(
    recipe: Recipe, classes: int, inputs: int = digits.PIXELS, filters: int = 0
) -> Network:
    """A network with random weights, unless it would be too large to train."""
    pooled = [filters * len(conv.BLOCKS)] if filters else []
    size = parameters([inputs, *pooled, *digits.hidden_sizes(recipe), classes], filters)
    if size > MOST_PARAMETERS:
        raise Refusal(
            f"that network has {size:,} parameters and the limit is {MOST_PARAMETERS:,}; "
            "give smaller --layers"
        )
    if filters:
        return conv.untrained(recipe, classes, filters)
    return digits.untrained(recipe, classes, inputs)


def set_aside(
    examples: Sequence[Example], stop_early: bool
) -> tuple[Sequence[Example], Sequence[Example]]:
    """The examples to train on, and those that stopping early watches: a tenth, up to 5,000."""
    if stop_early and len(examples) < 10:
        raise Refusal("--stop-early sets a tenth of the examples aside; give it 10 or more")
    count = min(len(examples) // 10, 5000) if stop_early else 0
    return examples[count:], examples[:count]  # the first ones are even across the classes


class Coached(Network):
    """A network as the loop meets it: the same weights, with the plan's jiggling and skipping."""

    def __init__(self, net: Network, plan: Plan) -> None:
        self.net, self.plan, self.rng = net, plan, random.Random(f"jiggle {plan.recipe.seed}")
        super().__init__(net.layers, net.squash, net.classes)
        self.rests: dict[bytes, int] = {}  # for how many more epochs each picture is left out
        self.labels: dict[bytes, int] = {}
        outputs = range(net.sizes()[-1])  # a resting picture gets a sure answer, for its own label
        self.sure = cache(lambda label: Pass([], [], [float(k == label) for k in outputs]))
        self.picture = b""  # the latest one, unless it was jiggled and so will never come again

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name == "layers":  # a pupil's loop may put in new lists
            setattr(self.net, name, value)

    def read(self, numbers: Sequence[float]) -> list[float]:
        """The true answer, for a loop that a pupil has made to score the network."""
        return self.net.read(numbers)

    def forward(self, numbers: Sequence[float]) -> Pass:
        """The forward pass on a jiggled picture, or no new pass for one that is resting."""
        if isinstance(numbers, bytes) and self.plan.jiggle:
            numbers = self.plan.jiggle(numbers, self.rng)
        elif isinstance(numbers, bytes) and self.plan.skip_known:
            if self.rests.get(numbers):
                self.rests[numbers] -= 1
                return self.sure(self.labels[numbers])
            self.picture = numbers
        return self.net.forward(numbers)

    def backward(self, seen: Pass, label: int) -> Blamed:
        """The backward pass, unless there is little to learn from it."""
        if not seen.inputs:  # it is resting
            return []
        if not (self.plan.skip_known and (chance := seen.chances[label]) > KNOWN):
            return self.net.backward(seen, label)
        if self.picture:
            self.rests[self.picture], self.labels[self.picture] = bisect_left(SURE, chance), label
        return []


class Run:
    """One training run, which goes on only when `step` is called."""

    def __init__(
        self, net: Network, examples: Sequence[Example], plan: Plan, log: Log | None = None
    ) -> None:
        self.net, self.plan, self.log = net, plan, log
        self.examples, self.held = set_aside(examples, plan.stop_early)
        recipe = plan.recipe._replace(rate=plan.rates(net)[0])
        self.steps = digits.steps(Coached(net, plan), self.examples, recipe)
        self.epochs = self.seen = 0  # whole epochs so far, and examples since the last of them
        self.finished = False
        self.best_epoch, self.best_weights = 0, digits.weights_of(net)
        warm_up()
        self.best_mark = score(net, self.held) if self.held else None
        if log and not log.rows:
            log.add(net, self.best_mark)

    def step(self) -> bool:
        """Learn from one batch. Was it the last one of its epoch?"""
        number, left = next(self.steps, (0, 0))  # there is no epoch 0, so that means the end
        cut_short = self.seen > 0 and number != self.epochs + 1  # a pupil's loop may do that
        self.seen, self.finished = len(self.examples) - left if left else 0, not number
        if ended := cut_short or (number > 0 and not left):
            self.end_epoch()
            if self.epochs == self.plan.recipe.epochs and not self.finished:
                self.step()  # this runs the loop's last lines
        return ended

    def end_epoch(self) -> None:
        """Score an epoch, and keep it if it is the best. With nothing set aside, it always is."""
        if not in_range(weights := digits.weights_of(self.net)):
            self.finished = True
            put_back(self.net, self.best_weights)
            rate, usual = self.plan.rates(self.net)
            cure = f"try --rate {usual if usual < rate else rate / 4:g}"
            raise Refusal(f"the network blew up: a learning rate of {rate:g} is too high; {cure}")
        mark, best = score(self.net, self.held) if self.held else None, self.best_mark
        self.epochs = number = self.epochs + 1
        if not (mark and best) or (mark.right, -mark.loss) > (best.right, -best.loss):
            self.best_epoch, self.best_weights, self.best_mark = number, weights, mark
        if number - self.best_epoch >= max(3, self.plan.recipe.epochs // 3):
            self.finished = True  # it has stopped getting better
        if self.log:
            self.log.add(self.net, mark)


def fit(
    net: Network,
    examples: Sequence[Example],
    plan: Plan,
    log: Log | None = None,
    printed: Container[int] = (),
) -> int:
    """Train a network, round it as its file would, and return the epoch that it ends with.

    The log's line is printed for each epoch in `printed`.
    """
    run = Run(net, examples, plan, log)
    batches = plan.recipe.epochs * math.ceil(len(run.examples) / plan.recipe.batch)
    try:
        with progress.Bar("training", batches) as bar:
            while not run.finished:
                if run.step() and log and run.epochs in printed:
                    progress.wipe()
                    print(log.last_line())
                bar.advance()
    finally:  # this happens after Ctrl-C too
        put_back(net, rounded(run.best_weights if run.best_mark else digits.weights_of(net)))
    return run.best_epoch


def trained(
    examples: Sequence[Example], classes: int, recipe: Recipe = UNIT, epochs: int | None = None
) -> Network:
    """A new network, trained without a word. It gets enough epochs, unless they are given."""
    net, epochs = untrained(recipe, classes), epochs or enough_epochs(len(examples), recipe.batch)
    fit(net, examples, Plan(recipe._replace(epochs=epochs)))
    return net
