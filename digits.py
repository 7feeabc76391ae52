"""A network of 196 inputs, 32 hidden neurons and 10 outputs learns to read handwritten digits.

The same code runs any number of layers, on any list of numbers. For example:

    python digits.py train
    python digits.py train --save mine.json --shot learning.png
    python digits.py train --layers 40,20 --squash relu
    python digits.py train --data my-drawings --jiggle --save shapes.json
    python digits.py train --model bundled --data our-class --save ours.json
    python digits.py play
    python digits.py test --model mine.json
    python digits.py show 4 --shot one-digit.png
    python digits.py check
    python digits.py trace --shot blame.png
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from neuron import Act
from squash import SQUASHES, best

Inputs = list[tuple[int, float]]  # the place and the value of each input that is not zero
Layer = tuple[list[list[float]], list[float]]  # a row of weights, and a bias, for each neuron
Blamed = list[tuple[Inputs, list[float], int]]  # a layer's inputs, its blames, and its place

# ---- Forward: from a picture to a chance for each digit

GREYS = [ink / 255 for ink in range(256)]  # each amount of ink, from 0 to 1


def nonzero(numbers: Sequence[float]) -> Inputs:
    """The inputs that can change a sum. A picture comes as bytes, in which 255 stands for 1.

    >>> nonzero([0, -2.5, 0]), nonzero(bytes([0, 0, 255]))
    ([(1, -2.5)], [(2, 1.0)])
    """
    if isinstance(numbers, (bytes, bytearray)):
        return [(i, GREYS[ink]) for i, ink in enumerate(numbers) if ink]
    return [(i, x) for i, x in enumerate(numbers) if x]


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


@dataclass
class Pass:
    """All that one forward pass worked out."""

    inputs: list[Inputs]  # what each layer was given
    said: list[list[float]]  # what each hidden layer answered
    chances: list[float]


def forward(net: Network, numbers: Sequence[float]) -> Pass:
    """The forward pass: each layer's answers are the next layer's inputs.

    >>> forward(network([1, 1, 2], [2.0, 1.0, 0.0, 0.0, 0.0, 0.0], "relu"), [3])
    Pass(inputs=[[(0, 3)], [(0, 7.0)]], said=[[7.0]], chances=[0.5, 0.5])
    """
    if len(numbers) != len(net.layers[0][0][0]):  # the first neuron has a weight for each
        raise ValueError(f"this network takes {net.sizes()[0]} inputs, not {len(numbers)}")
    inputs, said = [nonzero(numbers)], []
    for rows, biases in net.layers[:-1]:
        said.append(list(map(SQUASHES[net.squash], layer(inputs[-1], rows, biases))))
        inputs.append(nonzero(said[-1]))
    return Pass(inputs, said, chances(layer(inputs[-1], *net.layers[-1])))


def loss(given: Sequence[float], label: int) -> float:
    """The error for digits: 0 if the truth got every chance, and large if it got a small one.

    >>> loss([1.0, 0.0], 0), round(loss([0.5, 0.5], 0), 2)
    (0.0, 0.69)
    """
    return abs(math.log(max(given[label], 1e-300)))  # a chance may round to 0, which has no log


# ---- Backward: whose fault was it?

# How steep each squash is at the point where it answered h.
SLOPES: dict[str, Act] = {
    "bare": lambda h: 1.0,
    "step": lambda h: 0.0,
    "sigmoid": lambda h: h * (1.0 - h),
    "tanh": lambda h: 1.0 - h * h,
    "relu": lambda h: 1.0 if h > 0 else 0.0,
}


def passed_back(
    blames: list[float], rows: list[list[float]], said: list[float], squash: str
) -> list[float]:
    """The blame for each neuron that fed a layer: back along its weights, then its squash.

    >>> passed_back([0.5, -1.0], [[4.0], [1.0]], said=[0.5], squash="sigmoid")
    [0.25]
    """
    above = [(row, blame) for row, blame in zip(rows, blames) if blame]
    below = []
    for j, slope in enumerate(map(SLOPES[squash], said)):
        total = 0.0
        if slope:  # no blame gets through a flat squash
            for row, blame in above:
                total = total + blame * row[j]
        below.append(total * slope)
    return below


def backpropagate(net: Network, numbers: Sequence[float], label: int, known: float = 1) -> Blamed:
    """Share out the blame for one answer, from the output layer back.

    A neuron's blame is the slope of the loss for its sum. The slope for one of its
    weights is then its blame times the input on that weight.

    >>> backpropagate(network([2, 2], [0.0] * 6, "bare"), [0, 1.0], label=0)
    [([(1, 1.0)], [-0.5, 0.5], 0)]
    """
    seen = forward(net, numbers)
    if seen.chances[label] > known:  # it knows this one already, so there is little to learn
        return []
    blames = list(seen.chances)  # an output's blame is its chance, less the chance that it
    blames[label] -= 1  # should have had: 1 for the right class, and 0 for the others
    blamed: Blamed = []
    for k in reversed(range(len(net.layers))):
        blamed.insert(0, (seen.inputs[k], blames, k))
        if k > 0:
            blames = passed_back(blames, net.layers[k][0], seen.said[k - 1], net.squash)
    return blamed


def apply(net: Network, blamed: Blamed, rate: float) -> None:
    """Move every weight downhill by the rate times its slope."""
    for inputs, blames, k in blamed:
        rows, biases = net.layers[k]
        for j, blame in enumerate(blames):
            if blame:
                row, move = rows[j], -rate * blame  # downhill is against the slope
                biases[j] = move + biases[j]
                for i, x in inputs:
                    row[i] = x * move + row[i]  # in Python this is faster than +=


# ---- A network, and its random start


@dataclass
class Network:
    """Any number of hidden layers, then the output layer; and the squash between them."""

    layers: list[Layer]
    squash: str

    def __post_init__(self) -> None:
        if self.squash not in SLOPES:
            raise NotImplementedError(f"{self.squash} has no slope yet; add it to digits.SLOPES")

    def __repr__(self) -> str:
        squash = f" {self.squash}" if len(self.layers) > 1 else ""
        shape = "-".join(map(str, self.sizes()))
        return f"a {shape}{squash} network, {len(weights_of(self)):,} parameters"

    def sizes(self) -> list[int]:
        """How many inputs it takes, then how many neurons each layer has."""
        return [len(self.layers[0][0][0])] + [len(rows) for rows, _ in self.layers]

    # Training asks a network only these two things, so conv.py can answer them in its own way.
    def read(self, numbers: Sequence[float]) -> list[float]:
        """The chance that it gives to each class."""
        return forward(self, numbers).chances

    def blame(self, numbers: Sequence[float], label: int, known: float) -> Blamed:
        """Each of its neurons' share of the blame for one answer."""
        return backpropagate(self, numbers, label, known)


def network(sizes: Sequence[int], w: Iterable[float], squash: str) -> Network:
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


# ---- Batches and epochs

PIXELS = 14 * 14
RATES = {"bare": 0.2, "step": 0.3, "sigmoid": 1.5, "tanh": 0.5, "relu": 0.4}
KNOWN = 0.95  # with skip_known, an example whose label gets more than this is passed over


class Example(NamedTuple):
    """A picture or a list of numbers, the number of its class, and where it came from."""

    inputs: Sequence[Any]
    label: int
    name: str = ""


Prepare = Callable[[list[Example], random.Random], list[Example]]  # may vary a batch before use


class Recipe(NamedTuple):
    """Every choice in a training run. `settled` fills in a rate or epochs of 0."""

    hidden: int | Sequence[int] = 32  # the size of the hidden layer, or of each of several
    squash: str = "sigmoid"
    rate: float = 0
    batch: int = 10
    epochs: int = 0
    seed: int = 1
    steady: bool = False
    skip_known: bool = False

    def sizes(self, classes: int, inputs: int = PIXELS) -> list[int]:
        """How many numbers there are in each row of the network."""
        hidden = [self.hidden] if isinstance(self.hidden, int) else self.hidden
        return [inputs] + [size for size in hidden if size] + [classes]

    def usual_rate(self) -> float:
        """A rate at which it trains. A small batch is a rougher guide, so it gets a lower one."""
        return (RATES.get(self.squash, 0.2) if self.hidden else 0.5) * min(self.batch, 10) / 10

    def settled(self, examples: int, batches: int = 300) -> Recipe:
        """With the usual rate, and epochs enough for these batches, unless others were chosen."""
        enough = max(10, math.ceil(batches / math.ceil(examples / self.batch)))
        return self._replace(rate=self.rate or self.usual_rate(), epochs=self.epochs or enough)


UNIT = Recipe()  # the unit's own network


def untrained(recipe: Recipe, classes: int, inputs: int = PIXELS) -> Network:
    """A network with random weights.

    >>> untrained(UNIT, classes=10)
    a 196-32-10 sigmoid network, 6,634 parameters
    """
    sizes = recipe.sizes(classes, inputs)
    return network(sizes, random_weights(sizes, random.Random(recipe.seed)), recipe.squash)


def learn(net: Network, batch: Sequence[Example], rate: float, known: float = 1) -> None:
    """One step downhill, along the average of a batch's slopes."""
    judged = [net.blame(one.inputs, one.label, known) for one in batch]  # before any weight moves
    for blamed in judged:
        apply(net, blamed, rate / len(batch))


def epoch(
    net: Network,
    examples: list[Example],
    recipe: Recipe,
    rng: random.Random,
    prepare: Prepare | None = None,
) -> None:
    """One pass through every example, in a new order, a batch at a time."""
    rng.shuffle(examples)
    for at in range(0, len(examples), recipe.batch):
        batch = examples[at : at + recipe.batch]
        if prepare:
            batch = prepare(batch, rng)
        learn(net, batch, recipe.rate, KNOWN if recipe.skip_known else 1)


def epochs(
    net: Network, examples: Sequence[Example], recipe: Recipe, prepare: Prepare | None = None
) -> Iterator[int]:
    """The training loop. It yields after each epoch, so that its caller can look, or stop."""
    recipe, rng, pile = recipe.settled(len(examples)), random.Random(recipe.seed), list(examples)
    for done in range(recipe.epochs):
        left = 1 if recipe.steady else 1 - done / recipe.epochs  # the last steps are the finest
        epoch(net, pile, recipe._replace(rate=recipe.rate * left), rng, prepare)
        yield done + 1


def train(net: Network, examples: Sequence[Example], recipe: Recipe = UNIT) -> int:
    """Run every epoch, and return how many there were."""
    return len(list(epochs(net, examples, recipe)))


# ---- How good is it?


class Score(NamedTuple):
    """How a network did on some examples."""

    right: int
    out_of: int
    loss: float

    @property
    def accuracy(self) -> float:
        """The share that it got right."""
        return self.right / self.out_of


def score(net: Network, examples: Iterable[Example]) -> Score:
    """Mark a network: how many it gets right, and its average loss."""
    right, count, total = 0, 0, 0.0
    for numbers, label, _ in examples:
        given = net.read(numbers)
        right += best(given) == label
        count += 1
        total += loss(given, label)
    return Score(right, count, total / count)


def gradient(net: Network, batch: Sequence[Example]) -> list[float]:
    """Every slope by backpropagation: how far a step at a rate of 1 moves each weight down."""
    stepped = deepcopy(net)
    learn(stepped, batch, 1)
    return [before - after for before, after in zip(weights_of(net), weights_of(stepped))]


if __name__ == "__main__":
    from lessonkit.commands import run

    run("digits")
