"""The code that learners' tests are run on: two right versions of each function, and its bugs.

Reading this spoils the course. Each bug's name finishes the sentence "a version that...".
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import digits
import gate
import neuron
import raster
import squash
import tidy
import xor_train
from neuron import Act, Net, Row, step
from squash import bare, relu, sigmoid
from tidy import Picture

Numbers = Sequence[float]
Pixels = list[tuple[int, int]]


class Specimens(NamedTuple):
    """The versions of one function."""

    right: Sequence[Callable[..., Any]]
    bugs: dict[str, Callable[..., Any]]


def dot(inputs: Numbers, weights: Numbers) -> float:
    """The products added up, with no bias."""
    return sum(x * w for x, w in zip(inputs, weights))


def sigmoid_from_tanh(z: float) -> float:
    """The sigmoid, written another way."""
    return (1 + math.tanh(z / 2)) / 2


def tanh_from_exp(z: float) -> float:
    """Tanh, written another way."""
    return math.copysign(2 / (1 + math.exp(-2 * abs(z))) - 1, z)


def raised(scores: Numbers, base: float = math.e) -> list[float]:
    """The first half of softmax."""
    return [base ** (score - max(scores)) if score < max(scores) else 1.0 for score in scores]


def shares(amounts: Numbers) -> list[float]:
    """The second half of softmax."""
    return [amount / sum(amounts) for amount in amounts]


def count_answers(gain: float, steps: int = 200, decimals: int = 400) -> int:
    """The chapter's count of tanh's answers, written another way."""
    answers = [round(math.tanh(gain * (-1 + 2 * i / 200)), decimals) for i in range(steps + 1)]
    return 1 + sum(a != b for a, b in zip(answers, answers[1:]))


def probed(below: Row, above: Row) -> Row:
    """The collapse found by experiment: run the two rows on zeros, then on each lone 1."""
    n = len(below[0]) // len(below[1])
    cases = [[int(i == on) for i in range(n)] for on in range(-1, n)]
    biases, *answers = (neuron.layer(neuron.layer(case, *below), *above) for case in cases)
    return [answer[k] - bias for k, bias in enumerate(biases) for answer in answers], biases


def transposed(weights: Numbers, neurons: int) -> list[float]:
    """A row's weights as they would be read if they were stored input by input."""
    return [w for j in range(neurons) for w in weights[j::neurons]]


def boxed(picture: Picture, least: int = 1, trim: tuple[int, int] = (0, 0)) -> Picture:
    """A crop written another way, which may miss faint ink or lose a first row or last column."""
    inked = [(x, y) for y, row in enumerate(picture) for x, v in enumerate(row) if v >= least]
    xs, ys = zip(*inked) if inked else ((0,), (0,))
    return [
        row[min(xs) : max(xs) + 1 - trim[1]] for row in picture[min(ys) + trim[0] : max(ys) + 1]
    ]


def unclipped(x0: int, y0: int, x1: int, y1: int) -> Pixels:
    """Our line, in order from its first end."""
    box = raster.Rect(min(x0, x1), min(y0, y1), max(x0, x1) + 1, max(y0, y1) + 1)
    pixels = raster.line_pixels(x0, y0, x1, y1, box)
    return pixels if pixels[0] == (x0, y0) else pixels[::-1]


def stepped(
    x0: int, y0: int, x1: int, y1: int, whole: Callable[[float], int] = round, steep: bool = True
) -> Pixels:
    """A line written another way: equal steps from end to end, each put on a whole pixel."""
    steps = max(abs(x1 - x0), abs(y1 - y0) if steep or x0 == x1 else 0)
    n = max(steps, 1)
    return [
        (whole(x0 + (x1 - x0) * k / n), whole(y0 + (y1 - y0) * k / n)) for k in range(steps + 1)
    ]


def nudged(error: Callable[[Numbers], float], w: Numbers, over: float = 2e-4) -> list[float]:
    """Slopes written another way, from a nudge to each side."""
    found = []
    for i in range(len(w)):
        up, down = ([*w[:i], w[i] + side, *w[i + 1 :]] for side in (1e-4, -1e-4))
        found.append((error(up) - error(down)) / over)
    return found


def never_put_back(error: Callable[[Numbers], float], w: Numbers) -> list[float]:
    """Slopes from nudges that pile up."""
    piled = ([x + 1e-4 * (k <= i) for k, x in enumerate(w)] for i in range(len(w)))
    return [(error(moved) - error(w)) / 1e-4 for moved in piled]


def backprop(w: Numbers, x1: float, x2: float, want: float, bug: str = "") -> list[float]:
    """The nine slopes of one squared miss of xor_train's network."""
    h1, h2 = (neuron.neuron([x1, x2], w[at : at + 2], w[at + 2], sigmoid) for at in (0, 3))
    out = neuron.neuron([h1, h2], w[6:8], w[8], sigmoid)
    blame = 2 * (out - want) * (1 if bug == "output" else out * (1 - out))
    slopes = []
    for h, weight in zip((h1, h2), (w[7], w[6]) if bug == "crossed" else (w[6], w[7])):
        own = blame * weight * (1 if bug == "hidden" else h * (1 - h))
        slopes += [own * x1, own * x2, 0 if bug == "biases" else own]
    return [*slopes, blame * h1, blame * h2, blame]


def running(inputs: Numbers, weights: Numbers, bias: float, each: Act) -> int:
    """A neuron that does something to its total after every input."""
    for x, w in zip(inputs, weights):
        bias = each(bias + x * w)
    return step(bias)


def outputs(w: Numbers, act: Act = bare) -> list[float]:
    """A 2-2-1 net's output sum for each of the four cases."""
    return [Net(2, 2, 1, w, act).forward(case)[1][0] for case in gate.CASES]


SIGMOIDS = [sigmoid, sigmoid_from_tanh]
TANHS = [squash.tanh, tanh_from_exp]
SOFTMAXES = [digits.chances, lambda scores: shares(raised(scores))]

SPECIMENS = {
    "step": Specimens(
        [step, lambda z: 1 - int(z <= 0)],
        {
            "answers -1 in place of 0": lambda z: 1 if z > 0 else -1,
            "is upside down": lambda z: 1 - step(z),
            "waits for a sum above 1": lambda z: step(z - 1),
            "fires at zero": lambda z: int(z >= 0),
        },
    ),
    "relu": Specimens(
        [relu, lambda z: max(0.0, z)],
        {
            "folds negative sums upward": abs,
            "keeps the wrong half": lambda z: min(0.0, z),
            "leaks a little below zero": lambda z: z if z > 0 else 0.01 * z,
            "has a ceiling at 6": lambda z: min(relu(z), 6.0),
        },
    ),
    "sigmoid": Specimens(
        SIGMOIDS,
        {
            "runs from -1 to 1": math.tanh,
            "is off centre": lambda z: sigmoid(z - 1),
            "is mirrored": lambda z: sigmoid(-z),
            "always says one half": lambda z: 0.5,
            "overflows far below zero": lambda z: 1 / (1 + math.exp(-z)),
        },
    ),
    "tanh": Specimens(
        TANHS,
        {
            "is not slid down": lambda z: 2 * sigmoid(2 * z),
            "is half as steep": lambda z: 2 * sigmoid(z) - 1,
            "is straight between its floor and its ceiling": lambda z: max(-1.0, min(1.0, z)),
            "has lost its sign": lambda z: abs(math.tanh(z)),
        },
    ),
    "weighted_sum": Specimens(
        [neuron.weighted_sum, lambda xs, ws, bias: dot(xs, ws) + bias],
        {
            "drops the bias": lambda xs, ws, bias: dot(xs, ws),
            "adds the bias once for each input": lambda xs, ws, bias: dot(xs, ws) + len(xs) * bias,
            "skips the last input": lambda xs, ws, bias: dot(xs[:-1], ws) + bias,
            "reads the weights backwards": lambda xs, ws, bias: dot(xs, ws[::-1]) + bias,
        },
    ),
    "best": Specimens(
        [squash.best, lambda s: s.index(max(s))],
        {
            "picks the lowest score": lambda s: s.index(min(s)),
            "picks the score furthest from zero": lambda s: s.index(max(s, key=abs)),
            "overlooks scores below zero": lambda s: squash.best([relu(x) for x in s]),
            "gives a tie to the latest": lambda s: len(s) - 1 - squash.best(s[::-1]),
        },
    ),
    "never_one": Specimens(
        SIGMOIDS,
        {
            "reaches 1 as early as a sum of 10": lambda z: 1.0 if z >= 10 else sigmoid(z),
            "reaches 0 as early as a sum of -10": lambda z: 0.0 if z <= -10 else sigmoid(z),
            "climbs past 1 far out": lambda z: sigmoid(z) + relu(z - 50),
        },
    ),
    "no_ties": Specimens(
        TANHS,
        {
            "is flat beyond 1": lambda z: math.tanh(max(-1.0, min(1.0, z))),
            "keeps only one decimal": lambda z: round(math.tanh(z), 1),
            "falls back to 0 beyond a sum of 50": lambda z: math.tanh(z) if z < 50 else 0.0,
        },
    ),
    "nudge_back": Specimens(
        [lambda w: w + 1e-4 - 1e-4, lambda w: w],
        {
            "never takes the nudge away": lambda w: w + 1e-4,
            "takes it away twice": lambda w: w + 1e-4 - 2e-4,
            "rounds the weight to six decimals": lambda w: round(w, 6),
        },
    ),
    "softmax": Specimens(
        SOFTMAXES,
        {
            "never divides by the total": raised,
            "gives the lowest score the most": lambda s: digits.chances([-x for x in s]),
            "shares everything equally": lambda s: shares([1.0] * len(s)),
            "raises 2 in place of e": lambda s: shares(raised(s, 2)),
            "overflows on large scores": lambda s: shares([math.exp(x) for x in s]),
        },
    ),
    "adds_to_one": Specimens(
        SOFTMAXES,
        {
            "loses the last chance": lambda s: digits.chances(s)[:-1],
            "rounds each chance to four decimals": lambda s: [
                round(c, 4) for c in digits.chances(s)
            ],
            "keeps back a millionth": lambda s: [c * (1 - 1e-6) for c in digits.chances(s)],
        },
    ),
    "bearings": Specimens(
        [partial(squash.different_answers, squash.tanh), count_answers],
        {
            "leaves out the last bearing": partial(count_answers, steps=199),
            "compares only two decimals": partial(count_answers, decimals=2),
            "ignores the gain": lambda gain: count_answers(4),
        },
    ),
    "layer": Specimens(
        [
            neuron.layer,
            lambda xs, ws, bs: [dot(xs, ws[j * len(xs) :]) + b for j, b in enumerate(bs)],
        ],
        {
            "gives every neuron the first one's weights": lambda xs, ws, bs: [
                dot(xs, ws) + b for b in bs
            ],
            "gives every neuron the first bias": lambda xs, ws, bs: neuron.layer(
                xs, ws, bs[:1] * len(bs)
            ),
            "reads the weights input by input": lambda xs, ws, bs: neuron.layer(
                xs, transposed(ws, len(bs)), bs
            ),
            "rectifies its sums": lambda xs, ws, bs: [relu(z) for z in neuron.layer(xs, ws, bs)],
        },
    ),
    "collapse": Specimens(
        [gate.collapse, probed],
        {
            "drops the hidden biases": lambda low, high: (probed(low, high)[0], high[1]),
            "drops the output biases": lambda low, high: probed(low, (high[0], [0] * len(high[1]))),
            "reads the hidden weights input by input": lambda low, high: probed(
                (transposed(low[0], len(low[1])), low[1]), high
            ),
            "reads the output weights input by input": lambda low, high: probed(
                low, (transposed(high[0], len(high[1])), high[1])
            ),
        },
    ),
    "crop": Specimens(
        [tidy.crop, boxed],
        {
            "is off by one at the right": partial(boxed, trim=(0, 1)),
            "is off by one at the top": partial(boxed, trim=(1, 0)),
            "cuts off faint ink": partial(boxed, least=32),
            "does not crop at all": list,
            "also removes blank rows in the middle": lambda p: [r for r in boxed(p) if any(r)],
        },
    ),
    "line": Specimens(
        [unclipped, stepped],
        {
            "stops one pixel short": lambda *ends: unclipped(*ends)[:-1],
            "leaves gaps when the line is steep": partial(stepped, steep=False),
            "always starts from the left": lambda *ends: sorted(unclipped(*ends)),
            "rounds down, and not to the nearest pixel": partial(stepped, whole=math.floor),
        },
    ),
    "slopes": Specimens(
        [xor_train.slopes, nudged],
        {
            "has every sign the wrong way round": partial(nudged, over=-2e-4),
            "does not divide by the nudge": partial(nudged, over=2),
            "never puts a nudged weight back": never_put_back,
            "finds every slope at zero, wherever w is": lambda error, w: nudged(
                error, [0.0] * len(w)
            ),
        },
    ),
    "backprop": Specimens(
        [
            backprop,
            lambda w, x1, x2, want: nudged(lambda v: (xor_train.network(v, x1, x2) - want) ** 2, w),
        ],
        {
            "leaves out the output sigmoid's slope": partial(backprop, bug="output"),
            "leaves out the hidden sigmoids' slope": partial(backprop, bug="hidden"),
            "never blames the hidden biases": partial(backprop, bug="biases"),
            "sends blame back along the wrong weight": partial(backprop, bug="crossed"),
        },
    ),
    "any_order": Specimens(
        [neuron.neuron, lambda xs, ws, bias: int(dot(xs, ws) > -bias)],
        {
            "ignores the last input": lambda xs, ws, bias: step(dot(xs[:-1], ws) + bias),
            "counts the first input twice": lambda xs, ws, b: step(
                dot(xs, ws) + dot(xs[:1], ws) + b
            ),
            "never lets its total go below zero": partial(running, each=relu),
        },
    ),
    "bare_xor": Specimens(
        [
            outputs,
            lambda w: [neuron.layer(c, *probed(*Net(2, 2, 1, w).rows()))[0] for c in gate.CASES],
        ],
        {
            "hides a step between its rows": partial(outputs, act=step),
            "hides a rectifier between its rows": partial(outputs, act=relu),
            "turns your Fractions into floats": lambda w: outputs([float(x) for x in w]),
        },
    ),
}
