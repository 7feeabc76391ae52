"""A network of 196 inputs, 32 hidden neurons and 10 outputs learns to read handwritten digits.

For example:

    python digits.py train
    python digits.py train --save mine.json --shot learning.png
    python digits.py train --examples all --hidden 200 --squash relu --epochs 8
    python digits.py train --data my-drawings --jiggle --save shapes.json
    python digits.py test --model mine.json
    python digits.py show 4 --shot one-digit.png
    python digits.py check
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import tidy
import xor_train
from lessonkit import Refusal, chart, cli, datasets, flags, models, progress, reports
from lessonkit.figures import learning, reading
from lessonkit.reports import Score
from lessonkit.training_log import Log
from neuron import Act
from squash import SQUASHES, best
from tidy import Example

PIXELS = tidy.SIDE * tidy.SIDE
EXAMPLES = 2000  # as many as the unit trains on
Inputs = list[tuple[int, float]]  # the place and the value of each input that is not zero
Layer = tuple[list[list[float]], list[float]]  # a row of weights, and a bias, for each neuron
Blamed = list[tuple[Inputs, list[float]]]  # for each layer: its inputs, and each neuron's blame

# ---- The network: forward, backward, and a step downhill

# How steep each squash is at the point where it answered h.
SLOPES: dict[str, Act] = {
    "bare": lambda h: 1.0,
    "step": lambda h: 0.0,
    "sigmoid": lambda h: h * (1 - h),
    "tanh": lambda h: 1 - h * h,
    "relu": lambda h: 1.0 if h > 0 else 0.0,
}


class Network(NamedTuple):
    """A hidden layer, if there is one, then the output layer; and the squash between them."""

    layers: list[Layer]
    squash: str


def network(sizes: Sequence[int], w: Sequence[float], squash: str) -> Network:
    """A network from one flat list of weights, in the order that neuron.Net keeps them."""
    numbers, layers = iter(w), []
    for inputs, neurons in zip(sizes, sizes[1:]):
        rows = [list(islice(numbers, inputs)) for _ in range(neurons)]
        layers.append((rows, list(islice(numbers, neurons))))
    return Network(layers, squash)


def weights_of(net: Network) -> list[float]:
    """A copy of every weight and bias, as one flat list."""
    return [w for rows, biases in net.layers for row in [*rows, biases] for w in row]


def random_weights(sizes: Sequence[int], rng: random.Random) -> list[float]:
    """A start: the more inputs a neuron has, the smaller its weights. Biases are 0."""
    w = []
    for inputs, neurons in zip(sizes, sizes[1:]):
        reach = math.sqrt(3 / inputs)
        w += [rng.uniform(-reach, reach) for _ in range(inputs * neurons)] + [0.0] * neurons
    return w


def layer(inputs: Inputs, rows: list[list[float]], biases: list[float]) -> list[float]:
    """Each neuron's weighted sum. Three pixels in four are blank, and cost nothing here.

    >>> layer([(2, 0.5)], [[9.0, 9.0, 4.0]], [1.0])
    [3.0]
    """
    sums = []
    for row, total in zip(rows, biases):  # each total starts from its neuron's bias
        for i, x in inputs:
            total = total + x * row[i]
        sums.append(total)
    return sums


def chances(scores: Sequence[float]) -> list[float]:
    """Softmax: scores turned into shares of 1, in the same order.

    >>> chances([0.0, 0.0]), chances([0.0, math.inf])
    ([0.5, 0.5], [0.0, 1.0])
    """
    top = max(scores)  # shifting every score changes no share, and exp cannot overflow
    # The top score gets exp(0), written as 1 because infinity minus infinity is not a number.
    raised = [1.0 if score == top else math.exp(score - top) for score in scores]
    total = math.fsum(raised)  # sum() rounds differently in different versions of Python
    return [share / total for share in raised]


def forward(net: Network, pixels: bytes) -> tuple[list[Inputs], list[float], list[float]]:
    """The forward pass: each layer's inputs, what the hidden neurons said, and the chances.

    >>> forward(network([2, 2], [0.0] * 6, "bare"), bytes([0, 255]))
    ([[(1, 1.0)]], [], [0.5, 0.5])
    """
    inked = [(i, ink / 255) for i, ink in enumerate(pixels) if ink]
    inputs, hid = [inked], []
    if len(net.layers) == 2:
        hid = list(map(SQUASHES[net.squash], layer(inked, *net.layers[0])))
        inputs.append([(j, h) for j, h in enumerate(hid) if h])
    return inputs, hid, chances(layer(inputs[-1], *net.layers[-1]))


def read(net: Network, pixels: bytes) -> list[float]:
    """The chance that the network gives to each class."""
    return forward(net, pixels)[2]


def backpropagate(net: Network, pixels: bytes, label: int) -> Blamed:
    """Share out the blame for one answer, from the output layer back.

    A neuron's blame is the slope of the loss for its sum. The slope for one of its
    weights is then its blame times the input on that weight.

    >>> backpropagate(network([2, 2], [0.0] * 6, "bare"), bytes([0, 255]), label=0)
    [([(1, 1.0)], [-0.5, 0.5])]
    """
    inputs, hid, given = forward(net, pixels)
    blames = list(given)  # an output's blame is its chance, less the chance that it should
    blames[label] -= 1  # have had: 1 for the right class, and 0 for the others
    if not hid:
        return [(inputs[0], blames)]
    outputs = list(zip(net.layers[1][0], blames))
    hidden_blames = []
    for j, slope in enumerate(map(SLOPES[net.squash], hid)):
        total = 0.0
        if slope:  # blame flows back along the weights, but not through a flat squash
            for row, blame in outputs:
                total = total + blame * row[j]
        hidden_blames.append(total * slope)
    return [(inputs[0], hidden_blames), (inputs[1], blames)]


def apply(net: Network, blamed: Blamed, rate: float) -> None:
    """Move every weight downhill by the rate times its slope."""
    for (rows, biases), (inputs, blames) in zip(net.layers, blamed):
        for j, blame in enumerate(blames):
            if blame:
                row, move = rows[j], rate * blame
                biases[j] = biases[j] - move
                for i, x in inputs:
                    row[i] = row[i] - move * x  # in Python this is faster than -=


def learn(net: Network, batch: Sequence[Example], rate: float) -> None:
    """One step downhill, along the average of a batch's slopes."""
    judged = [backpropagate(net, one.pixels, one.label) for one in batch]  # before any weight moves
    for blamed in judged:
        apply(net, blamed, rate / len(batch))


def gradient(net: Network, batch: Sequence[Example]) -> list[float]:
    """Every slope by backpropagation: what a step uphill adds to a network of zeros."""
    zeros = [([[0.0] * len(row) for row in rows], [0.0] * len(rows)) for rows, _ in net.layers]
    slopes = Network(zeros, net.squash)
    for one in batch:
        apply(slopes, backpropagate(net, one.pixels, one.label), -1 / len(batch))
    return weights_of(slopes)


def score(net: Network, examples: Sequence[Example]) -> Score:
    """Mark a network. The loss is cross-entropy: large when the truth got a small chance."""
    right, loss = 0, 0.0
    for pixels, label, _ in progress.watched(examples, "scoring"):
        given = read(net, pixels)
        right += best(given) == label
        loss -= math.log(max(given[label], 1e-300))  # a chance may round to 0, which has no log
    return Score(right, len(examples), loss / len(examples))


# ---- Training: the choices, the epochs, and when to stop

RATES = {"bare": 0.2, "step": 0.3, "sigmoid": 1.5, "tanh": 0.5, "relu": 0.4}


class Recipe(NamedTuple):
    """Every choice in a training run. `settled` fills in a rate or epochs of 0."""

    hidden: int = 32
    squash: str = "sigmoid"
    rate: float = 0
    batch: int = 10
    epochs: int = 0
    seed: int = 1
    steady: bool = False
    jiggle: bool = False
    stop_early: bool = False

    def sizes(self, classes: int) -> list[int]:
        """How many numbers there are in each row of the network."""
        return [PIXELS, self.hidden, classes] if self.hidden else [PIXELS, classes]

    def usual_rate(self) -> float:
        """A rate at which it trains. A small batch is a rougher guide, so it gets a lower one."""
        return (RATES[self.squash] if self.hidden else 0.5) * min(self.batch, 10) / 10

    def settled(self, examples: int) -> Recipe:
        """With the usual rate, and epochs enough for 300 batches, unless others were chosen."""
        enough = max(10, math.ceil(300 / math.ceil(examples / self.batch)))
        return self._replace(rate=self.rate or self.usual_rate(), epochs=self.epochs or enough)

    def in_epoch(self, number: int) -> Recipe:
        """With that epoch's rate. It falls, so that the last steps are the finest."""
        left = 1 if self.steady else 1 - (number - 1) / self.epochs
        return self._replace(rate=self.rate * left)


UNIT = Recipe()  # the unit's own network


def untrained(recipe: Recipe, classes: int) -> Network:
    """A network with random weights."""
    sizes = recipe.sizes(classes)
    return network(sizes, random_weights(sizes, random.Random(recipe.seed)), recipe.squash)


def epoch(
    net: Network, examples: list[Example], recipe: Recipe, rng: random.Random, bar: progress.Bar
) -> None:
    """One pass through every example, in a new order, a batch at a time."""
    rng.shuffle(examples)
    for at in range(0, len(examples), recipe.batch):
        batch = examples[at : at + recipe.batch]
        if recipe.jiggle:
            batch = [Example(tidy.jiggle(one.pixels, rng), one.label) for one in batch]
        learn(net, batch, recipe.rate)
        bar.advance(len(batch))


def set_aside(examples: list[Example], recipe: Recipe) -> tuple[list[Example], list[Example]]:
    """The examples to train on, and those that stopping early watches: a tenth, up to 5,000."""
    if not recipe.stop_early:
        return list(examples), []
    if len(examples) < 10:
        raise Refusal("--stop-early sets a tenth of the examples aside; give it 10 or more")
    count = min(len(examples) // 10, 5000)
    return examples[count:], examples[:count]  # the first ones are even across the classes


def train(net: Network, examples: list[Example], recipe: Recipe, log: Log | None = None) -> int:
    """Train a network, and return the epoch whose weights it ends with."""
    recipe, rng = recipe.settled(len(examples)), random.Random(recipe.seed)
    examples, held = set_aside(examples, recipe)
    best_epoch, best_mark, best_layers = 0, None, net.layers
    bar = progress.Bar("training", recipe.epochs * len(examples))
    try:
        for number in range(1, recipe.epochs + 1):
            epoch(net, examples, recipe.in_epoch(number), rng, bar)
            if not models.in_range(weights_of(net)):
                raise reports.blown_up(recipe.rate, recipe.usual_rate())
            mark = score(net, held) if held else None
            if log:
                log.add(partial(score, net), mark)
            if not mark:
                best_epoch = number  # with nothing set aside, the latest counts as the best
            elif not best_mark or mark.beats(best_mark):
                best_epoch, best_mark, best_layers = number, mark, deepcopy(net.layers)
            elif number - best_epoch >= max(3, recipe.epochs // 3):  # it has stopped rising
                break
    finally:  # this happens after Ctrl-C too
        progress.wipe()
        net.layers[:] = map(rounded, best_layers)
    return best_epoch


def rounded(layer: Layer) -> Layer:
    """A layer with four decimals to each number, as a saved file keeps it."""
    rows, biases = layer
    return [[round(w, 4) for w in row] for row in rows], [round(b, 4) for b in biases]


def trained(examples: list[Example], classes: int, recipe: Recipe = UNIT) -> Network:
    """A new network, trained without a word."""
    net = untrained(recipe, classes)
    train(net, examples, recipe)
    return net


# ---- The commands


def load(path: Path | None) -> tuple[Network, models.Model]:
    """A saved network, or the bundled reader, with all that its file says about it."""
    model = models.load(path, PIXELS, SQUASHES)
    return network(model.sizes, model.weights, model.squash), model


def subject(
    model: Path | None, data: Path | None, classes: Sequence[str]
) -> tuple[Network, datasets.Lot, float]:
    """A saved network, or the unit's, trained now; its test pictures; and its mean ink."""
    if model:
        net, saved = load(model)
        return net, datasets.for_testing(data, classes, saved.classes), saved.mean_ink
    split = datasets.for_training(data, classes, EXAMPLES)
    training, mean_ink = tidy.training_examples(split.train)
    print("no --model was given, so this is a new network, trained in the usual way")
    return trained(training, len(split.classes)), split.test, mean_ink


def train_command(
    recipe: Recipe = UNIT,
    examples: int = EXAMPLES,
    data: Path | None = None,
    classes: Sequence[str] = (),
    save: Path | None = None,
    shot: Path | None = None,
) -> None:
    """Train a network from random weights, and score it on pictures that it never saw."""
    training, testing, names, mean_ink = tidy.load(data, classes, examples)
    recipe = recipe.settled(len(training))
    net, sizes = untrained(recipe, len(names)), recipe.sizes(len(names))
    settings = {"examples": len(training), **recipe._asdict()}
    log = Log(set_aside(training, recipe)[0], testing)
    with log.running(sizes, settings, recipe.usual_rate()):
        log.kept = train(net, training, recipe, log)
    model = models.Model(sizes, recipe.squash, names, mean_ink, settings, weights_of(net))
    log.keep(model, data, save)
    if shot and log.rows:
        chart.write(learning.curves(log.rows, len(training)), shot)
    print(reports.last_line(score(net, testing)))
    if log.interrupted:
        raise KeyboardInterrupt


def test_command(
    model: Path | None = None, data: Path | None = None, classes: Sequence[str] = ()
) -> None:
    """Score a saved network, or the bundled reader."""
    net, saved = load(model)
    testing = tidy.examples(datasets.for_testing(data, classes, saved.classes), saved.mean_ink)
    print(reports.last_line(score(net, testing)))


def show(
    number: int = 4,
    model: Path | None = None,
    data: Path | None = None,
    classes: Sequence[str] = (),
    shot: Path | None = None,
) -> None:
    """Follow one test picture through the network, and count the parameters on the way."""
    net, lot, mean_ink = subject(model, data, classes)
    (one,) = tidy.examples(lot.only(number), mean_ink)
    inputs, hid, given = forward(net, one.pixels)
    scores = layer(inputs[-1], *net.layers[-1])
    print(reports.journey(one, lot.classes, hid, scores, given, net.layers))
    if shot:
        chart.write(reading.journey(one.pixels, lot.classes, hid, given, net.layers), shot)


def check(hidden: int = 32, squash: str = "sigmoid", batch: int = 3, seed: int = 1) -> None:
    """Find every slope twice, by backpropagation and by nudging, and compare the two."""
    some, _ = tidy.training_examples(datasets.for_training(None, (), batch, quiet=True).train)
    recipe = Recipe(hidden, squash, seed=seed)
    net, sizes = untrained(recipe, 10), recipe.sizes(10)

    def loss(w: Sequence[float]) -> float:
        passes.advance()
        return score(network(sizes, w, squash), some).loss

    clock = progress.Stopwatch()
    with clock:
        exact = gradient(net, some)
    with clock, progress.Bar("nudging", len(exact) + 1) as passes:
        nudged = xor_train.slopes(loss, weights_of(net), tiny=1e-6)
    print(reports.agreement(sizes, len(some), exact, nudged, passes.done, clock.seconds))


FLAGS = {
    **flags.DATA_AND_MODEL,
    "hidden": flags.count("hidden neurons; 0 for no hidden layer", 0, 5000),
    "squash": flags.choice("the hidden neurons' activation function", SQUASHES),
    "rate": flags.positive("the learning rate at the start; each squash has its own default"),
    "batch": flags.count("examples for each step", 1, 10_000),
    "epochs": flags.count("passes over the examples; 10, or more if there are few", 1, 10_000),
    "steady": flags.switch("keep the rate as it is, and do not let it fall each epoch"),
    "jiggle": flags.switch("turn, stretch and shift each picture a little, every epoch"),
    "stop-early": flags.switch("set some examples aside, and keep the epoch best on them"),
    "save": flags.Flag(models.destination, "keep the network in this file", "FILE.json", "?"),
    "number": flags.bare(flags.count("which test picture, from 0", 0, 10**9), "?"),
}
MODES: cli.Modes = {"train": train_command, "test": test_command, "show": show, "check": check}

if __name__ == "__main__":
    cli.run(__doc__, FLAGS, MODES)
