"""Other ways to train the digit networks, for the benchmark to time beside ours."""

from __future__ import annotations

import importlib.util
import math
import random
import time
from collections.abc import Callable, Sequence
from typing import Any

import conv
import digits
from conv import MAP, PATCH
from digits import Example, Layer, Network, Recipe
from lessonkit.training.scores import TURNS
from squash import SQUASHES
from tidy import SIDE

Job = Callable[[], object]
Learn = Callable[[Network, Sequence[Example], float], None]
Rows = list[list[float]]
Work = list[tuple[Layer, list[float], list[float]]]  # a layer, its inputs and its blames
MOST_EPOCHS = 200  # where scikit-learn itself gives up


def dense_layer(inputs: list[float], rows: Rows, biases: list[float]) -> list[float]:
    """Each neuron's sum, over every input."""
    sums = []
    for row, total in zip(rows, biases):
        for x, w in zip(inputs, row):
            total = total + x * w
        sums.append(total)
    return sums


def dense_back(blames: list[float], rows: Rows, said: list[float], squash: str) -> list[float]:
    """The blame for every neuron that fed a layer."""
    back, slope = [], digits.SLOPES[squash]
    for j, h in enumerate(said):
        total = 0.0
        for row, blame in zip(rows, blames):
            total = total + blame * row[j]
        back.append(total * slope(h))
    return back


def dense_apply(work: Work, rate: float) -> None:
    """Move every weight, even by nothing."""
    for (rows, biases), inputs, blames in work:
        for j, row in enumerate(rows):
            step = rate * blames[j]
            biases[j] -= step
            for i, x in enumerate(inputs):
                row[i] -= step * x


def warm_up() -> None:
    """Give the baselines the same help with PyPy's compiler that the kit gives to ours."""
    ones = [1.0] * TURNS
    dense_layer(ones, [ones], [0.0])
    dense_back(ones, [ones] * TURNS, [1.0], "bare")
    dense_apply([(([ones], [0.0]), ones, [1.0])], 0.0)


def dense_learn(net: Network, batch: Sequence[Example], rate: float) -> None:
    """The baseline: digits.learn with nothing skipped. It ends with the very same weights."""
    hidden, output = net.layers
    f = SQUASHES[net.squash]
    work: Work = []
    for one in batch:
        pixels = [ink / 255 for ink in one.inputs]
        hid = [f(z) for z in dense_layer(pixels, *hidden)]
        blames = digits.chances(dense_layer(hid, *output))
        blames[one.label] -= 1
        back = dense_back(blames, output[0], hid, net.squash)
        work += [(hidden, pixels, back), (output, hid, blames)]
    dense_apply(work, rate / len(batch))


def dense_conv_learn(net: Network, batch: Sequence[Example], rate: float) -> None:
    """The same for filters and an output layer: every weight meets every patch, both ways."""
    filters, output = net.layers
    corners = [top * SIDE + left for top in range(MAP) for left in range(MAP)]
    spots = [down * SIDE + right for down in range(PATCH) for right in range(PATCH)]
    work: Work = []
    for one in batch:
        pixels = [ink / 255 for ink in one.inputs]
        patches = [[pixels[corner + spot] for spot in spots] for corner in corners]
        sums = zip(*(dense_layer(patch, *filters) for patch in patches))
        maps = [[z if z > 0.0 else 0.0 for z in one_filters] for one_filters in sums]
        kept = conv.pool(maps)
        blames = digits.chances(dense_layer(kept, *output))
        blames[one.label] -= 1
        shares = conv.unpool(maps, kept, dense_back(blames, output[0], kept, "relu"))
        work += [(filters, patch, share) for patch, share in zip(patches, shares)]
        work.append((output, kept, blames))
    dense_apply(work, rate / len(batch))


def in_batches(
    learn: Learn,
    net: Network,
    examples: Sequence[Example],
    recipe: Recipe,
) -> Job:
    """An epoch with this way of learning from a batch."""

    def epoch() -> None:
        for at in range(0, len(examples), recipe.batch):
            learn(net, examples[at : at + recipe.batch], net.usual_rate(recipe.batch))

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
                weight.data -= digits.RATES[recipe.squash] / recipe.batch * weight.grad

    return epoch


def arrays(examples: Sequence[Example]) -> tuple[Any, Any]:
    """Pictures and labels as scikit-learn takes them. From here on it keeps to one core."""
    import numpy
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    pixels = numpy.array([list(one.inputs) for one in examples]) / 255
    return pixels, numpy.array([one.label for one in examples])


def scikit_learn_until(
    target: float, training: Sequence[Example], testing: Sequence[Example], seed: int
) -> tuple[float, int, float]:
    """Its seconds, epochs and accuracy, stopped at the first epoch that reaches the target."""
    from sklearn.neural_network import MLPClassifier

    net, taught, asked = MLPClassifier((200,), random_state=seed), arrays(training), arrays(testing)
    seconds, epochs, accuracy = 0.0, 0, 0.0
    while accuracy < target and epochs < MOST_EPOCHS:
        started = time.process_time()
        net.partial_fit(*taught, classes=list(range(10)))
        seconds += time.process_time() - started
        epochs, accuracy = epochs + 1, net.score(*asked)
    return seconds, epochs, accuracy


def with_scikit_learn(examples: Sequence[Example], recipe: Recipe) -> Job:
    """An epoch in scikit-learn, which does its arithmetic in compiled code."""
    from sklearn.neural_network import MLPClassifier

    pixels, labels = arrays(examples)
    net = MLPClassifier(
        [recipe.hidden],
        activation=recipe.squash.replace("sigmoid", "logistic"),
        solver="sgd",
        alpha=0,
        batch_size=recipe.batch,
        learning_rate_init=digits.RATES[recipe.squash],
        momentum=0,
        random_state=recipe.seed,
    )
    return lambda: net.partial_fit(pixels, labels, classes=list(range(10)))
