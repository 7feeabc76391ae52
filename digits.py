"""A network of 196 inputs, 32 hidden neurons and 10 outputs learns to read handwritten digits.

Other books call it a multilayer perceptron. It learns by backpropagation and by stochastic
gradient descent. Stochastic means that the batches are chosen at random. The same code runs any
number of layers, on any list of numbers. Below, my-drawings and our-class are your own folders.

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
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from neuron import Act
from squash import SQUASHES, best

# ---- The network

PIXELS = 14 * 14
Layer = tuple[list[list[float]], list[float]]  # a row of weights, and a bias, for each neuron
# A good learning rate for each activation function, found by trying. "bare" means none.
RATES = {"bare": 0.2, "step": 0.3, "sigmoid": 1.5, "tanh": 0.5, "relu": 0.4}


@dataclass
class Network:
    """Layers of neurons. The last is the output layer, and the others are hidden layers."""

    layers: list[Layer]
    squash: str  # the name of the hidden neurons' activation function
    classes: Sequence[str] = ()  # a name for each output. It learns them from its examples

    def __repr__(self) -> str:
        squash = f" {self.squash}" if len(self.layers) > 1 else ""
        shape = "-".join(map(str, self.sizes()))
        return f"a {shape}{squash} network, {len(weights_of(self)):,} parameters"

    def sizes(self) -> list[int]:
        """How many inputs it takes, then how many neurons each layer has."""
        return [len(self.layers[0][0][0])] + [len(rows) for rows, _ in self.layers]

    def read(self, numbers: Sequence[float]) -> list[float]:
        """The chance that it gives to each class."""
        return self.forward(numbers).chances

    # Training calls the next three methods. The network in conv.py has its own versions of them.
    def forward(self, numbers: Sequence[float]) -> Pass:
        """The forward pass. The function `forward`, below, does the work and explains it."""
        return forward(self, numbers)

    def backward(self, seen: Pass, label: int) -> Blamed:
        """The backward pass. The function `backward`, below, does the work and explains it."""
        return backward(self, seen, label)

    def usual_rate(self, batch: int) -> float:
        """A learning rate that suits it. A small batch's slopes are less sure, so it gets less."""
        rate = RATES.get(self.squash, 0.2) if len(self.layers) > 1 else 0.5
        return rate * min(batch, 10) / 10


# ---- Forward: from a picture to a chance for each digit

Inputs = list[tuple[int, float]]  # the place and the value of each input
GREYS = [ink / 255 for ink in range(256)]  # each amount of ink, from 0 to 1


def layer(inputs: Inputs, rows: list[list[float]], biases: list[float]) -> list[float]:
    """The captain's weighted sum from neuron.py, once for each neuron of a layer.

    Each input comes with its place i, so that it can find its own weight in the row.

    >>> layer([(0, 1), (1, 1), (2, 0)], [[3, 2, -4]], [-4])  # the captain's first Saturday
    [1]
    """
    sums = []
    for row, total in zip(rows, biases):  # each total starts from its neuron's bias
        for i, x in inputs:
            total = total + x * row[i]
        sums.append(total)
    return sums


def nonzero(numbers: Sequence[float]) -> Inputs:
    """The inputs for `layer`. An input of 0 adds nothing to a sum, so it is left out.

    That saves much work, because three pixels in four are blank. A picture comes as bytes,
    in which 255 stands for 1.

    >>> nonzero([0, -2.5, 0]), nonzero(bytes([0, 0, 255]))
    ([(1, -2.5)], [(2, 1.0)])
    """
    if isinstance(numbers, (bytes, bytearray)):
        return [(i, GREYS[ink]) for i, ink in enumerate(numbers) if ink]
    return [(i, x) for i, x in enumerate(numbers) if x]


def chances(scores: Sequence[float]) -> list[float]:
    """Softmax turns scores into chances that add up to 1. The top score gets the top chance.

    >>> chances([0.0, 0.0]), chances([0.0, math.inf])
    ([0.5, 0.5], [0.0, 1.0])
    """
    top = max(scores)  # taking this from each score changes no chance, and keeps exp small
    # The top score gets exp(0), written as 1 because infinity minus infinity is not a number.
    raised = [1.0 if score == top else math.exp(score - top) for score in scores]
    total = math.fsum(raised)  # sum() rounds differently in different versions of Python
    return [share / total for share in raised]


@dataclass
class Pass:
    """The numbers that one forward pass worked out. The backward pass needs them."""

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
    """The error for digits: 0 if the label's chance is 1, and large if that chance is small.

    >>> loss([1.0, 0.0], 0), round(loss([0.5, 0.5], 0), 2)
    (0.0, 0.69)
    """
    return abs(math.log(max(given[label], 1e-300)))  # a chance may round to 0, which has no log


# ---- Backward: whose fault was it?
#
# A neuron's blame is the slope of the loss for that neuron's sum. The slope for one of its
# weights is then its blame times the input on that weight.

Blamed = list[tuple[Inputs, list[float], int]]  # each layer's inputs, blames and number

# The slope of each activation function, worked out from its answer h.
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
    """Pass the blame back by one layer, to the neurons that said these things.

    Each neuron adds up the later layer's blames, each times the weight between them. It then
    multiplies that total by the slope of its activation function.

    >>> passed_back([0.5, -1.0], [[4.0], [1.0]], said=[0.5], squash="sigmoid")
    [0.25]
    """
    later = [(row, blame) for row, blame in zip(rows, blames) if blame]
    earlier = []
    for j, slope in enumerate(map(SLOPES[squash], said)):
        total = 0.0
        if slope:  # no blame gets through where the activation function is flat
            for row, blame in later:
                total = total + blame * row[j]
        earlier.append(total * slope)
    return earlier


def backward(net: Network, seen: Pass, label: int) -> Blamed:
    """The backward pass: share out the blame for one answer, starting at the output layer."""
    # An output's blame is its chance minus the right chance: 1 for the label, and 0 for the others.
    blames = list(seen.chances)
    blames[label] -= 1
    blamed: Blamed = []
    for k in reversed(range(len(net.layers))):
        blamed.insert(0, (seen.inputs[k], blames, k))
        if k > 0:
            blames = passed_back(blames, net.layers[k][0], seen.said[k - 1], net.squash)
    return blamed


def backpropagate(net: Network, numbers: Sequence[float], label: int) -> Blamed:
    """Backpropagation: one pass forward and one pass backward give every neuron's blame.

    >>> backpropagate(network([2, 2], [0.0] * 6, "bare"), [0, 1.0], label=0)
    [([(1, 1.0)], [-0.5, 0.5], 0)]
    """
    return net.backward(net.forward(numbers), label)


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


# ---- Training: epochs and batches


class Example(NamedTuple):
    """A picture or a list of numbers, with the right answer."""

    inputs: Sequence[Any]
    label: int  # the number of its class
    name: str = ""  # where it came from
    class_name: str = ""  # like "7" or "cat"


class Recipe(NamedTuple):
    """Every choice in a training run."""

    hidden: int | Sequence[int] = 32  # the size of the hidden layer, or of each of several
    squash: str = "sigmoid"
    rate: float | None = None  # None means the network's usual rate
    batch: int = 10
    epochs: int = 10
    seed: int = 1
    steady: bool = False  # True keeps the rate as it is. False makes it fall after each epoch


UNIT = Recipe()  # the unit's own network


def steps(net: Network, examples: Iterable[Example], recipe: Recipe) -> Iterator[tuple[int, int]]:
    """The training loop. After each batch it pauses, so that its caller can look, or stop.

    `yield` makes the pause. It gives the epoch's number, and how many examples are left in it.
    """
    rng = random.Random(recipe.seed)
    pile = matched(net, examples)  # a list of the examples, with their labels checked
    net.classes = class_names(pile, net.sizes()[-1]) or net.classes
    first_rate = net.usual_rate(recipe.batch) if recipe.rate is None else recipe.rate
    for done in range(recipe.epochs):
        rate = first_rate if recipe.steady else first_rate * (1 - done / recipe.epochs)
        rng.shuffle(pile)
        for at in range(0, len(pile), recipe.batch):
            batch = pile[at : at + recipe.batch]
            blamed: Blamed = []
            for one in batch:
                seen = net.forward(one.inputs)
                blamed += net.backward(seen, one.label)
            apply(net, blamed, rate / len(batch))  # one step, along the average of the slopes
            yield done + 1, len(pile) - at - len(batch)


def epochs(net: Network, examples: Iterable[Example], recipe: Recipe) -> Iterator[int]:
    """The same loop, but it pauses only at the end of each epoch."""
    return (number for number, left in steps(net, examples, recipe) if left == 0)


def train(net: Network, examples: Iterable[Example], recipe: Recipe = UNIT) -> int:
    """Run the loop to its end, and return the number of epochs."""
    return len(list(epochs(net, examples, recipe)))


def epoch(net: Network, examples: Iterable[Example], recipe: Recipe, rng: random.Random) -> None:
    """Run the loop for one epoch only, in an order that rng chooses."""
    train(net, examples, recipe._replace(epochs=1, seed=rng.getrandbits(32)))


def learn(net: Network, batch: Sequence[Example], rate: float) -> None:
    """Run the loop for one batch only."""
    train(net, batch, Recipe(rate=rate, batch=len(batch), epochs=1))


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
    """Score a network: how many it gets right, and its average loss."""
    pile, right, total = matched(net, examples), 0, 0.0
    for one in pile:
        given = net.read(one.inputs)
        right += best(given) == one.label
        total += loss(given, one.label)
    return Score(right, len(pile), total / len(pile))


# ---- The names of the classes


def class_names(examples: Sequence[Example], outputs: int) -> list[str]:
    """The name of each label in turn, or nothing if the examples do not name them all."""
    named = sorted({(one.label, one.class_name) for one in examples if one.class_name})
    is_whole = [label for label, _ in named] == list(range(outputs))
    return [name for _, name in named] if is_whole else []


def matched(net: Network, examples: Iterable[Example]) -> list[Example]:
    """Give each example the number of the output that has its class's name.

    In a set of only 3s, 5s and 8s, a 3 has the label 0. A network of ten digits needs the label 3.

    >>> matched(Network([], "bare", classes="0123456789"), [Example([], 0, class_name="3")])
    [Example(inputs=[], label=3, name='', class_name='3')]
    """
    pile, outputs = list(examples), {name: k for k, name in enumerate(net.classes)}
    names = {one.class_name for one in pile if one.class_name}
    if not outputs or (names.isdisjoint(outputs) and len(names) in (0, len(outputs))):
        return pile  # there are no names to go by, or the classes have all been given new names
    if unknown := names.difference(outputs):
        raise ValueError(f"the network has no class {min(unknown)!r}; see its .classes")
    return [one._replace(label=outputs.get(one.class_name, one.label)) for one in pile]


# ---- Making a network, and taking its numbers out


def untrained(recipe: Recipe, classes: int, inputs: int = PIXELS) -> Network:
    """A network with random weights.

    >>> untrained(UNIT, classes=10)
    a 196-32-10 sigmoid network, 6,634 parameters
    """
    sizes = [inputs, *hidden_sizes(recipe), classes]
    return network(sizes, random_weights(sizes, random.Random(recipe.seed)), recipe.squash)


def hidden_sizes(recipe: Recipe) -> list[int]:
    """How many neurons each hidden layer has. A size of 0 means no layer."""
    sizes = [recipe.hidden] if isinstance(recipe.hidden, int) else recipe.hidden
    return [size for size in sizes if size]


def random_weights(sizes: Sequence[int], rng: random.Random) -> list[float]:
    """Weights to start from. The more inputs a neuron has, the smaller they are. Biases are 0."""
    w = []
    for inputs, neurons in zip(sizes, sizes[1:]):
        reach = math.sqrt(3 / inputs)
        w += [rng.uniform(-reach, reach) for _ in range(inputs * neurons)] + [0.0] * neurons
    return w


def network(sizes: Sequence[int], w: Iterable[float], squash: str) -> Network:
    """A network from one flat list of weights, in the order that neuron.Net keeps them."""
    if squash not in SLOPES:
        raise NotImplementedError(f"{squash} has no slope yet; add it to digits.SLOPES")
    numbers, layers = iter(w), []
    for inputs, neurons in zip(sizes, sizes[1:]):
        rows = [list(islice(numbers, inputs)) for _ in range(neurons)]
        layers.append((rows, list(islice(numbers, neurons))))
    return Network(layers, squash)


def weights_of(net: Network) -> list[float]:
    """A copy of every weight and bias, as one flat list."""
    return [w for rows, biases in net.layers for row in [*rows, biases] for w in row]


def gradient(net: Network, batch: Sequence[Example]) -> list[float]:
    """Every slope, by backpropagation. A step at a rate of 1 takes its slope from each weight."""
    stepped = deepcopy(net)
    for one in batch:
        apply(stepped, backpropagate(net, one.inputs, one.label), 1 / len(batch))
    return [before - after for before, after in zip(weights_of(net), weights_of(stepped))]


if __name__ == "__main__":
    from lessonkit.commands import run

    run("digits")
