"""Right code, in which specimens.py plants its bugs. The last hint prints these functions.

Their arguments have the names that the exercises give them, so a test may use keywords.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from gate import CASES
from neuron import Net, Row
from tidy import Picture

Numbers = Sequence[float]


def step(z: float) -> int:
    return 1 if z > 0 else 0


def relu(z: float) -> float:
    return max(0.0, z)


def sigmoid(z: float) -> float:
    try:
        return 1 / (1 + math.pow(math.e, -z))
    except OverflowError:
        return 0.0


def tanh(z: float) -> float:
    return math.tanh(z)


def weighted_sum(inputs: Numbers, weights: Numbers, bias: float) -> float:
    return sum(x * w for x, w in zip(inputs, weights)) + bias


def best(scores: Numbers) -> int:
    return max(range(len(scores)), key=lambda i: scores[i])


def there_and_back(w: float) -> float:
    return w + 0.0001 - 0.0001


def chances(scores: Numbers) -> list[float]:
    gaps = [max(scores) - score if score < max(scores) else 0.0 for score in scores]
    raised = [math.e**-gap for gap in gaps]
    return [share / sum(raised) for share in raised]


def count(gain: float) -> int:
    answers = [math.tanh(gain * (-1 + 2 * i / 200)) for i in range(201)]
    return len(set(answers))


def layer(inputs: Numbers, weights: Numbers, biases: Numbers) -> list[float]:
    n = len(inputs)
    rows = [weights[j * n : (j + 1) * n] for j in range(len(biases))]
    return [weighted_sum(inputs, row, bias) for row, bias in zip(rows, biases)]


def collapse(below: Row, above: Row) -> Row:
    (low, low_biases), (high, high_biases) = below, above
    inputs, hidden, outputs = len(low) // len(low_biases), len(low_biases), len(high_biases)
    columns = [low[i::inputs] for i in range(inputs)]
    rows = [high[k * hidden : (k + 1) * hidden] for k in range(outputs)]
    weights = [weighted_sum(column, row, 0) for row in rows for column in columns]
    return weights, [weighted_sum(low_biases, row, b) for row, b in zip(rows, high_biases)]


def crop(picture: Picture) -> Picture:
    rows = list(picture)
    inked = [(x, y) for y, row in enumerate(rows) for x, ink in enumerate(row) if ink]
    xs, ys = zip(*inked or [(0, 0)])
    return [row[min(xs) : max(xs) + 1] for row in rows[min(ys) : max(ys) + 1]]


def line(x0: int, y0: int, x1: int, y1: int) -> list[tuple[int, int]]:
    dx, dy = x1 - x0, y1 - y0
    steps = max(abs(dx), abs(dy))
    spots = [(x0 + dx * k / (steps or 1), y0 + dy * k / (steps or 1)) for k in range(steps + 1)]
    return [(round(x), round(y)) for x, y in spots]


def slopes(error: Callable[[Numbers], float], w: Numbers) -> list[float]:
    here, found = list(w), []
    for i in range(len(w)):
        nudged = [x + 0.0001 if k == i else x for k, x in enumerate(here)]
        found.append((error(nudged) - error(here)) / 0.0001)
    return found


def backprop(w: Numbers, x1: float, x2: float, want: float) -> list[float]:
    h1, h2 = sigmoid(w[2] + x1 * w[0] + x2 * w[1]), sigmoid(w[5] + x1 * w[3] + x2 * w[4])
    out = sigmoid(w[8] + h1 * w[6] + h2 * w[7])
    blame, found = 2 * (out - want) * out * (1 - out), []
    for h, weight in [(h1, w[6]), (h2, w[7])]:
        own = blame * weight * h * (1 - h)
        found += [own * x1, own * x2, own]
    return found + [blame * h1, blame * h2, blame]


def neuron(inputs: Numbers, weights: Numbers, bias: float) -> int:
    total = bias
    for x, w in zip(inputs, weights):
        total = total + x * w
    return step(total)


def outputs(w: Numbers) -> list[float]:
    return [Net(2, 2, 1, w).forward(case)[1][0] for case in CASES]
