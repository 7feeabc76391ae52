"""Our properties, for the exercises in which the learner writes the code.

Each is handed the learner's function of the same name as its first argument, and its docstring
is the claim that the verdict names. They are tried in order, so the plainest come first.
"""

from __future__ import annotations

import copy
import math
import random
from collections.abc import Callable, Sequence
from typing import Any

from hypothesis import given
from hypothesis import strategies as st

import digits
import squash
from digits import Layer
from exercises.properties import Code

Numbers = list[float]
Draw = Callable[[st.SearchStrategy[Any]], Any]

HALVES = st.integers(-4, 4).map(lambda n: n / 2)  # so that a failure can be worked out by hand
FAR = st.integers(-3000, 3000).map(float)
SIZES = st.integers(1, 3)
RATES = st.sampled_from([1.0, 0.5, 0.1])


def tried_on(**strategies: st.SearchStrategy[Any]) -> Callable[[Code], Callable[[], Code]]:
    """@given, put off until the property is wanted: it takes its settings as it is applied."""
    return lambda body: lambda: given(**strategies)(body)


def near(got: Any, want: Any, within: float) -> bool:
    """Are these the same numbers, in the same places, but for rounding?"""
    if isinstance(want, (list, tuple)):
        same_shape = isinstance(got, (list, tuple)) and len(got) == len(want)
        return same_shape and all(near(a, b, within) for a, b in zip(got, want))
    return bool(got == want or (isinstance(got, (int, float)) and abs(got - want) <= within))


def rounded(value: Any) -> Any:
    """Numbers, or lists of them, cut down for showing."""
    if isinstance(value, (list, tuple)):
        return type(value)(map(rounded, value))
    return float(f"{value:.10g}") + 0 if isinstance(value, float) else value


def gives(got: Any, want: Any, within: float = 1e-7) -> None:
    """Assert that a function gave what it should."""
    assert got is not None, "A function gives None when it ends without a `return`."
    assert near(got, want, within), f"It should give {rounded(want)}"


def leaves(name: str, got: Any, want: Any) -> None:
    """Assert that a function has changed a list as it should."""
    assert near(got, want, 1e-7), f"It left {name} as {rounded(got)}\nIt should be {rounded(want)}"


def numbers(count: int, each: st.SearchStrategy[float] = HALVES) -> st.SearchStrategy[Numbers]:
    """A strategy for a list of this many numbers."""
    return st.lists(each, min_size=count, max_size=count)


@st.composite
def layers(draw: Draw, inputs: int, least: int = 1) -> Layer:
    """A strategy for a layer that takes this many inputs."""
    neurons = draw(st.integers(least, 3))
    return [draw(numbers(inputs)) for _ in range(neurons)], draw(numbers(neurons))


@st.composite
def fed_layers(draw: Draw) -> tuple[Numbers, list[Numbers], Numbers]:
    """A strategy for some inputs, and the rows and biases of a layer that takes them."""
    inputs = draw(numbers(draw(SIZES)))
    return inputs, *draw(layers(len(inputs)))


@st.composite
def examples(draw: Draw) -> tuple[list[Layer], Numbers, int]:
    """A strategy for a network, some inputs and their label."""
    inputs, rows, biases = draw(fed_layers())
    output = draw(layers(len(rows), least=2))
    return [(rows, biases), output], inputs, draw(st.integers(0, len(output[0]) - 1))


def lessons(net: Sequence[Layer]) -> digits.Network:
    """A copy of a learner's network, as digits.py keeps one."""
    return digits.Network(copy.deepcopy(list(net)), "sigmoid")


def doubled(z: float) -> float:
    """A squash that can be worked out by hand."""
    return 2 * z


def sum_of_squares(w: Numbers) -> float:
    """An error whose slopes are known: each is twice its weight."""
    return sum(x * x for x in w)


def three_times_first(w: Numbers) -> float:
    """Another, which heeds only one weight."""
    return 3 * w[0]


PAIRS = st.lists(st.tuples(HALVES, HALVES), min_size=1, max_size=4)
SCORES = st.lists(HALVES, min_size=1, max_size=4)
LABELLED = st.lists(HALVES, min_size=2, max_size=4).flatmap(
    lambda scores: st.tuples(st.just(scores), st.integers(0, len(scores) - 1))
)


@tried_on(pairs=PAIRS, bias=HALVES)
def sums_up(weighted_sum: Code, pairs: list[tuple[float, float]], bias: float) -> None:
    """The weighted sum is the bias, plus each input times its own weight."""
    inputs, weights = map(list, zip(*pairs))
    gives(weighted_sum(inputs, weights, bias), bias + sum(x * w for x, w in pairs))


@tried_on(pairs=PAIRS, bias=HALVES)
def squashes_its_sum(neuron: Code, pairs: list[tuple[float, float]], bias: float) -> None:
    """A neuron puts its weighted sum through the squash that it is handed: here, 2 * z."""
    inputs, weights = map(list, zip(*pairs))
    gives(neuron(inputs, weights, bias, doubled), 2 * (bias + sum(x * w for x, w in pairs)))


@tried_on(z=st.integers(-30, 30).map(float) | st.floats(-30, 30))
def is_the_curve(sigmoid: Code, z: float) -> None:
    """sigmoid(z) is 1 / (1 + e to the power -z)."""
    gives(sigmoid(z), squash.sigmoid(z), within=1e-9)


@tried_on(z=FAR | st.floats(allow_nan=False))
def survives(sigmoid: Code, z: float) -> None:
    """The sigmoid has an answer for every sum, however far from zero."""
    gives(sigmoid(z), squash.sigmoid(z), within=1e-9)


@tried_on(fed=fed_layers())
def sums_each_row(layer: Code, fed: tuple[Numbers, list[Numbers], Numbers]) -> None:
    """A layer gives a list of weighted sums: one for each row, with that row's own bias."""
    inputs, rows, biases = fed
    gives(layer(inputs, rows, biases), digits.layer(digits.nonzero(inputs), rows, biases))


@tried_on(scores=SCORES)
def shares_out(chances: Code, scores: Numbers) -> None:
    """Each chance is e to the power of its score, as a share of the total of those powers."""
    gives(chances(scores), digits.chances(scores), within=1e-9)


@tried_on(close=SCORES, far=st.integers(1, 3).map(lambda n: 1000.0 * n))
def takes_any_score(chances: Code, close: Numbers, far: float) -> None:
    """No score is too high or too low for softmax."""
    high, low = [score + far for score in close], [score - far for score in close]
    for scores in (high, low, low + high, high + low):
        gives(chances(scores), digits.chances(scores), within=1e-9)


@tried_on(example=examples())
def goes_forward(forward: Code, example: tuple[list[Layer], Numbers, int]) -> None:
    """forward gives two lists: the sigmoids of the hidden sums, and the outputs' chances."""
    net, inputs, _ = example
    seen = digits.forward(lessons(net), inputs)
    gives(forward(net, inputs), (seen.said[0], seen.chances))


@tried_on(w=SCORES)
def finds_slopes(slopes: Code, w: Numbers) -> None:
    """Each slope is how fast the error changes as that one number grows."""
    gives(slopes(three_times_first, w), [3.0] + [0.0] * (len(w) - 1), within=0.005)
    gives(slopes(sum_of_squares, w), [2 * x for x in w], within=0.005)


@tried_on(labelled=LABELLED)
def measures_loss(loss: Code, labelled: tuple[Numbers, int]) -> None:
    """The loss is minus the log of the chance that the scores give to the label."""
    scores, label = labelled
    gives(loss(scores, label), digits.loss(digits.chances(scores), label))


@tried_on(labelled=LABELLED)
def blames_outputs(output_blames: Code, labelled: tuple[Numbers, int]) -> None:
    """Each output's blame is the slope of the loss for that output's score."""
    scores, label = labelled
    shares = digits.chances(scores)
    gives(output_blames(shares, label), [c - (k == label) for k, c in enumerate(shares)])


@tried_on(fed=fed_layers(), said=numbers(3, st.sampled_from([0.5, 0.25, 0.75])))
def passes_back(
    passed_back: Code, fed: tuple[Numbers, list[Numbers], Numbers], said: Numbers
) -> None:
    """A hidden neuron gets each output's blame times the weight between them, times its slope."""
    inputs, rows, blames = fed
    said = said[: len(inputs)]
    gives(passed_back(blames, rows, said), digits.passed_back(blames, rows, said, "sigmoid"))


@tried_on(example=examples())
def shares_blame(backpropagate: Code, example: tuple[list[Layer], Numbers, int]) -> None:
    """backpropagate gives what the hidden layer said, the hidden blames, and the output blames."""
    net, inputs, label = example
    hidden, output = (blames for _, blames, _ in digits.backpropagate(lessons(net), inputs, label))
    said = digits.forward(lessons(net), inputs).said[0]
    gives(backpropagate(net, inputs, label), (said, hidden, output))


@tried_on(fed=fed_layers(), blames=numbers(3), rate=RATES)
def moves_a_layer(
    apply: Code, fed: tuple[Numbers, list[Numbers], Numbers], blames: Numbers, rate: float
) -> None:
    """A weight falls by rate * its neuron's blame * its input, and a bias by rate * blame."""
    inputs, rows, biases = fed
    blames, want = blames[: len(rows)], lessons([(rows, biases)])
    digits.apply(want, [(digits.nonzero(inputs), blames, 0)], rate)
    apply(rows, biases, inputs, blames, rate)
    leaves("rows", rows, want.layers[0][0])
    leaves("biases", biases, want.layers[0][1])


@tried_on(example=examples(), rate=RATES)
def steps_downhill(learn: Code, example: tuple[list[Layer], Numbers, int], rate: float) -> None:
    """Both layers move downhill, each by its own inputs and its own blames."""
    net, inputs, label = example
    digits.learn(want := lessons(net), [digits.Example(inputs, label)], rate)
    learn(net, inputs, label, rate)
    leaves("the output layer", net[1], want.layers[1])
    leaves("the hidden layer", net[0], want.layers[0])


def is_layer(layer: Any, inputs: int, neurons: int) -> bool:
    """Is this a row of weights and a bias for each of so many neurons?"""
    return near(layer, ([[0.0] * inputs] * neurons, [0.0] * neurons), within=math.inf)


@tried_on(inputs=st.integers(1, 4), neurons=st.integers(1, 4))
def starts_at_random(random_layer: Code, inputs: int, neurons: int) -> None:
    """A new layer has a row of small random weights, and a bias, for each neuron."""
    random.seed(inputs + neurons)
    made = random_layer(inputs, neurons)
    assert is_layer(made, inputs, neurons), (
        f"It should give (rows, biases): {neurons} of each, and each row {inputs} long."
    )
    assert len(set(map(tuple, made[0]))) == neurons, "Neurons that start alike stay alike."
    assert inputs < 4 or len(set(made[0][0])) > 1, "Each weight needs a random number of its own."
    assert all(abs(w) <= 1 for row in made[0] for w in row), "Keep each weight from -1 to 1."


def check_network(net: Any) -> None:
    """Training gives a network, [hidden, output], that takes 196 inputs and has 10 outputs."""
    assert net is not None, "A function gives None when it ends without a `return`."
    assert isinstance(net, (list, tuple)) and len(net) == 2, "It should give a list of two layers."
    hidden = len(net[0][0])
    assert is_layer(net[0], 196, hidden), "Each hidden neuron needs 196 weights and a bias."
    assert is_layer(net[1], hidden, 10), f"There should be 10 outputs, each with {hidden} weights."


REQUIREMENTS: dict[str, list[Callable[[], Code]]] = {
    "own_neuron": [sums_up, squashes_its_sum],
    "own_sigmoid": [is_the_curve, survives],
    "own_layer": [sums_each_row],
    "own_softmax": [shares_out, takes_any_score],
    "forward": [goes_forward],
    "own_slopes": [finds_slopes, measures_loss],
    "output_blame": [blames_outputs],
    "hidden_blame": [passes_back, shares_blame],
    "downhill": [moves_a_layer, steps_downhill],
    "train": [starts_at_random],
}
