"""Other ways to train the digit network for an epoch, for the benchmark to time beside ours."""

from __future__ import annotations

import importlib.util
import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import digits
from digits import Example, Network, Recipe
from squash import SQUASHES

Job = Callable[[], object]


def dense_layer(inputs: list[float], rows: list[list[float]], biases: list[float]) -> list[float]:
    """Each neuron's sum, over every input."""
    sums = []
    for row, total in zip(rows, biases):
        for x, w in zip(inputs, row):
            total = total + x * w
        sums.append(total)
    return sums


def dense_learn(net: Network, batch: Sequence[Example], rate: float) -> None:
    """The baseline: digits.learn with nothing skipped. It ends with the very same weights."""
    hidden, output = net.layers
    f, slope = SQUASHES[net.squash], digits.SLOPES[net.squash]
    work = []
    for one in batch:
        pixels = [ink / 255 for ink in one.inputs]
        hid = [f(z) for z in dense_layer(pixels, *hidden)]
        blames = digits.chances(dense_layer(hid, *output))
        blames[one.label] -= 1
        back = []
        for j, h in enumerate(hid):
            total = 0.0
            for row, blame in zip(output[0], blames):
                total = total + blame * row[j]
            back.append(total * slope(h))
        work += [(hidden, pixels, back), (output, hid, blames)]
    for (rows, biases), inputs, blames in work:
        for j, row in enumerate(rows):
            step = rate / len(batch) * blames[j]
            biases[j] -= step
            for i, x in enumerate(inputs):
                row[i] -= step * x


def in_batches(
    learn: Callable[[Network, Sequence[Example], float], None],
    examples: Sequence[Example],
    recipe: Recipe,
) -> Job:
    """An epoch from random weights, with this way of learning from a batch."""
    net = digits.untrained(recipe, 10)

    def epoch() -> None:
        for at in range(0, len(examples), recipe.batch):
            learn(net, examples[at : at + recipe.batch], recipe.usual_rate())

    return epoch


def installed(name: str) -> bool:
    """Is a peer here to be timed?"""
    return importlib.util.find_spec(name) is not None


def with_micrograd(examples: Sequence[Example], recipe: Recipe) -> Job:
    """An epoch in micrograd, whose one squash is ReLU. It has no exp, so softmax is done for it."""
    from micrograd.nn import MLP

    random.seed(recipe.seed)
    net: Any = MLP(digits.PIXELS, [recipe.hidden, 10])
    for weight in net.parameters():
        weight.data *= math.sqrt(3 / digits.PIXELS)

    def epoch() -> None:
        for at in range(0, len(examples), recipe.batch):
            net.zero_grad()
            for one in examples[at : at + recipe.batch]:
                scores = net([ink / 255 for ink in one.inputs])
                blames = digits.chances([score.data for score in scores])
                blames[one.label] -= 1
                total: Any = sum(score * blame for score, blame in zip(scores, blames))
                total.backward()
            for weight in net.parameters():
                weight.data -= recipe.usual_rate() / recipe.batch * weight.grad

    return epoch


def with_scikit_learn(examples: Sequence[Example], recipe: Recipe) -> Job:
    """An epoch in scikit-learn, which does its arithmetic in compiled code."""
    import numpy
    from sklearn.neural_network import MLPClassifier

    pixels = numpy.array([list(one.inputs) for one in examples]) / 255
    labels = numpy.array([one.label for one in examples])
    net = MLPClassifier(
        [recipe.hidden],
        activation=recipe.squash.replace("sigmoid", "logistic"),
        solver="sgd",
        alpha=0,
        batch_size=recipe.batch,
        learning_rate_init=recipe.usual_rate(),
        momentum=0,
        random_state=recipe.seed,
    )
    return lambda: net.partial_fit(pixels, labels, classes=list(range(10)))
