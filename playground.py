"""A network learns to sort points into two classes. It can also learn from a table of your own.

The standard name for this is classification. The line where the network's answer changes is
its decision boundary. The network and its training are those of digits.py, with 2 inputs in
place of 196. So one picture can show all that it has learned, and what each neuron answers.

    python playground.py play
    python playground.py train --shot spiral.png
    python playground.py train --shape circle --layers 3 --squash tanh --shot circle.png
    python playground.py train --layers 8,8,8,8,8,8 --squash sigmoid
    python playground.py train --data leaves.csv --label tree --save leaves.json
    python playground.py predict --model leaves.json 12.5,3.1
    python playground.py predict --model leaves.json --data new.csv
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from statistics import fmean

from digits import Example, Network, Recipe, backpropagate

Point = tuple[float, float]

# ---- Shapes. Each gives a point of class 0 or 1, somewhere between -1 and 1


def polar(reach: float, turns: float) -> Point:
    """The point that lies this far from the middle, this many turns round from the right.

    >>> polar(0.5, turns=0)
    (0.5, 0.0)
    """
    return reach * math.cos(turns * math.tau), reach * math.sin(turns * math.tau)


def spiral(label: int, rng: random.Random) -> Point:
    """Two arms, half a turn apart, that wind round one another."""
    along = rng.uniform(0.1, 1)
    return polar(along, 1.5 * along + label / 2)


def circle(label: int, rng: random.Random) -> Point:
    """A disc inside a ring."""
    return polar(rng.uniform(0.7, 1) if label else rng.uniform(0, 0.45), rng.random())


def xor(label: int, rng: random.Random) -> Point:
    """Four corners. Class 1 is where x or y is above 0, but not both."""
    side = rng.choice([-1, 1])
    x, y = side * rng.uniform(0.1, 1), side * rng.uniform(0.1, 1)
    return (x, -y) if label else (x, y)


def moons(label: int, rng: random.Random) -> Point:
    """Two half circles, each with one end inside the other."""
    x, y = polar(2 / 3, rng.uniform(0, 0.5))
    return (1 / 3 - x, 1 / 6 - y) if label else (x - 1 / 3, y - 1 / 6)


SHAPES: dict[str, Callable[[int, random.Random], Point]] = {
    "spiral": spiral,
    "circle": circle,
    "xor": xor,
    "moons": moons,
}


def points(shape: str, count: int, noise: float, rng: random.Random) -> list[Example]:
    """Examples of each class in turn. Each is moved from its place by about `noise`.

    >>> [one.label for one in points("moons", 4, 0.1, random.Random(1))]
    [0, 1, 0, 1]
    """
    examples = []
    for k in range(count):
        x, y = SHAPES[shape](k % 2, rng)
        examples.append(Example((x + rng.gauss(0, noise), y + rng.gauss(0, noise)), k % 2))
    return examples


# ---- One scale for every column (standardisation), so that large numbers do not count for more

Scale = list[tuple[float, float]]  # each column's mean, and its spread (standard deviation)


def scale_of(training: Sequence[Example]) -> Scale:
    """Measure each column. Only the training examples are used, so that the test stays unseen.

    >>> scale_of([Example([1000, 7], 0), Example([3000, 7], 1)])
    [(2000.0, 1000.0), (7.0, inf)]
    """
    scale = []
    for column in zip(*(one.inputs for one in training)):
        mean = fmean(column)
        spread = math.hypot(*(x - mean for x in column)) / math.sqrt(len(column))
        # A column that never changes teaches nothing. Dividing by infinity makes it all 0.
        scale.append((mean, spread if min(column) < max(column) else math.inf))
    return scale


def scaled(numbers: Sequence[float], scale: Scale) -> list[float]:
    """Take its column's mean from each number, and divide by the column's spread.

    >>> scaled([4000, 9], [(2000.0, 1000.0), (7.0, math.inf)])
    [2.0, 0.0]
    """
    return [(x - mean) / spread for x, (mean, spread) in zip(numbers, scale)]


# ---- The network, and how much blame gets back through it

RATES = {"bare": 0.02, "step": 0.1, "sigmoid": 1.5, "tanh": 0.3, "relu": 0.2}
BATCHES = 3000  # a spiral takes many more steps than the digits do
RECIPE = Recipe(hidden=(16, 16), squash="relu", rate=RATES["relu"], epochs=60)  # for 500 points


def usual_rate(recipe: Recipe) -> float:
    """A learning rate that suits points. A small batch is a rougher guide, so it gets a lower one.

    >>> usual_rate(RECIPE), usual_rate(RECIPE._replace(batch=5))
    (0.2, 0.1)
    """
    return RATES.get(recipe.squash, 0.1) * min(recipe.batch, 10) / 10


def mean_blames(net: Network, examples: Sequence[Example]) -> list[float]:
    """The average size of a neuron's blame in each layer. A layer that gets none cannot learn.

    Blame that shrinks in each layer on its way back is called a vanishing gradient.

    >>> from digits import network
    >>> mean_blames(network([1, 1, 2], [0, 0, 1, -1, 0, 0], "sigmoid"), [Example([1], 0)])
    [0.13447071068499755, 0.2689414213699951]
    """
    totals = [0.0] * len(net.layers)
    for one in examples:
        for _, blames, k in backpropagate(net, one.inputs, one.label):
            totals[k] += fmean(map(abs, blames))
    return [total / len(examples) for total in totals]


if __name__ == "__main__":
    from lessonkit.commands import run

    run("playground")
