"""What consumes digits.epochs: progress, stopping early, the log, Ctrl-C and saving."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import conv
import digits
import tidy
from digits import UNIT, Example, Network, Recipe
from lessonkit.models.weights import filters_of, in_range, parameters, put_back, rounded
from lessonkit.text import progress
from lessonkit.text.messages import Refusal
from lessonkit.training.log import Log, score
from lessonkit.training.stopping import Best, set_aside
from lessonkit.training.warming import warm_up

__all__ = ["Plan", "fit", "jiggle_for", "score", "trained", "untrained"]

MOST_PARAMETERS = 30_000_000
Jiggle = Callable[[bytes, random.Random], bytes]


class Plan(NamedTuple):
    """A recipe, and the two things that the kit can add to it."""

    recipe: Recipe = UNIT
    jiggle: Jiggle | None = None
    stop_early: bool = False


def jiggle_for(net: Network) -> Jiggle:
    """How a network's pictures are jiggled. Filters gain from more than a plain network does."""
    return partial(tidy.jiggle, more=True) if filters_of(net) else tidy.jiggle


def untrained(
    recipe: Recipe, classes: int, inputs: int = digits.PIXELS, filters: int = 0
) -> Network:
    """A network with random weights, unless it would be too large to train."""
    pooled = filters * len(conv.BLOCKS)
    sizes = [inputs, *recipe.sizes(classes, pooled)] if filters else recipe.sizes(classes, inputs)
    if (size := parameters(sizes, filters)) > MOST_PARAMETERS:
        raise Refusal(
            f"that network has {size:,} parameters and the limit is {MOST_PARAMETERS:,}; "
            "give smaller --layers"
        )
    if filters:
        return conv.untrained(recipe, classes, filters)
    return digits.untrained(recipe, classes, inputs)


def fit(net: Network, examples: Sequence[Example], plan: Plan, log: Log | None = None) -> int:
    """Train a network, round it as its file would, and return the epoch that it ends with."""
    recipe = plan.recipe.settled(len(examples))
    examples, held = set_aside(examples, plan.stop_early)
    best, bar = Best(recipe.epochs), progress.Bar("training", recipe.epochs * len(examples))

    def prepare(batch: list[Example], rng: random.Random) -> list[Example]:
        bar.advance(len(batch))
        if plan.jiggle:
            return [Example(plan.jiggle(bytes(one.inputs), rng), one.label) for one in batch]
        return batch

    warm_up()
    try:
        if log:
            log.add(net, score(net, held) if held else None)
        for number in digits.epochs(net, examples, recipe, prepare):
            if not in_range(weights := digits.weights_of(net)):
                raise blown_up(recipe)
            mark = score(net, held) if held else None
            best.consider(number, weights, mark)
            if log:
                log.add(net, mark)
            if best.is_long_past(number):
                break
    finally:  # this happens after Ctrl-C too
        progress.wipe()
        put_back(net, rounded(best.weights or digits.weights_of(net)))
    return best.epoch


def blown_up(recipe: Recipe) -> Refusal:
    """The refusal to go on with weights that have grown past any use."""
    rate, usual = recipe.rate, recipe.usual_rate()
    cure = usual if usual < rate else rate / 4
    return Refusal(f"the network blew up: a rate of {rate:g} is too high; try --rate {cure:g}")


def trained(examples: Sequence[Example], classes: int, recipe: Recipe = UNIT) -> Network:
    """A new network, trained without a word."""
    net = untrained(recipe, classes)
    fit(net, examples, Plan(recipe))
    return net
