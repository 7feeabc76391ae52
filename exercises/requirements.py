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
import neuron
import squash
from digits import Layer
from exercises.properties import Code, near

Numbers = list[float]
Draw = Callable[[st.SearchStrategy[Any]], Any]
Example = tuple[list[Layer], Numbers, int]  # a network, some inputs and their label

# Halves come first, so that most failures can be worked out by hand. Sevenths show up rounding.
NUMBERS = st.sampled_from(
    [n / 2 for n in (0, 1, -1, 2, -2, 3, -3, 4, -4)] + [n / 7 for n in (1, -2, 3, -5, 9, -13)]
)
FAR = st.integers(-3000, 3000).map(float)
SIZES = st.integers(1, 3)
RATES = st.sampled_from([1.0, 0.5, 0.1])
NO_RETURN = "A function gives None when it ends without a `return`."


def tried_on(**strategies: st.SearchStrategy[Any]) -> Callable[[Code], Callable[[], Code]]:
    """@given, put off until the property is wanted: it takes its settings as it is applied."""
    return lambda body: lambda: given(**strategies)(body)


def rounded(value: Any) -> Any:
    """Numbers, or lists of them, cut down for showing."""
    if isinstance(value, (list, tuple)):
        return type(value)(map(rounded, value))
    return float(f"{round(value, 12):.10g}") + 0 if isinstance(value, float) else value


def if_rounded(got: Any, want: Any) -> str:
    """A question to add, if a wrong answer is very nearly right."""
    return "\nThat is very close. Did you round a number? Keep every digit." * near(
        got, want, 0.005
    )


def gives(got: Any, want: Any, within: float = 1e-7) -> None:
    """Assert that a function gave what it should."""
    assert got is not None, NO_RETURN
    assert near(got, want, within), f"It should give {rounded(want)}{if_rounded(got, want)}"


def leaves(name: str, got: Any, want: Any) -> None:
    """Assert that a function has changed a list as it should."""
    assert near(got, want, 1e-7), (
        f"It left {name} as {rounded(got)}\nThat should be {rounded(want)}{if_rounded(got, want)}"
    )


def numbers(count: int, each: st.SearchStrategy[float] = NUMBERS) -> st.SearchStrategy[Numbers]:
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
def examples(draw: Draw) -> Example:
    """A strategy for a network, some inputs and their label."""
    inputs, rows, biases = draw(fed_layers())
    output = draw(layers(len(rows), least=2))
    return [(rows, biases), output], inputs, draw(st.integers(0, len(output[0]) - 1))


# ---- The right answers, from the lessons, in the form that the exercises ask for


def lessons(net: Sequence[Layer]) -> digits.Network:
    """A copy of a learner's network, as digits.py keeps one."""
    return digits.Network(copy.deepcopy(list(net)), "sigmoid")


def layer(inputs: Numbers, rows: list[Numbers], biases: Numbers) -> Numbers:
    """Exercise 27."""
    return digits.layer(digits.nonzero(inputs), rows, biases)


def forward(net: Sequence[Layer], inputs: Numbers) -> tuple[Numbers, Numbers]:
    """Exercise 29."""
    seen = digits.forward(lessons(net), inputs)
    return seen.said[0], seen.chances


def backpropagate(net: Sequence[Layer], inputs: Numbers, label: int) -> tuple[Numbers, ...]:
    """Exercise 32."""
    hidden, output = (blames for _, blames, _ in digits.backpropagate(lessons(net), inputs, label))
    return forward(net, inputs)[0], hidden, output


RIGHT: dict[str, Code] = {
    "weighted_sum": neuron.weighted_sum,
    "sigmoid": squash.sigmoid,
    "layer": layer,
    "chances": digits.chances,
    "forward": forward,
    "output_blames": lambda given, label: [c - (k == label) for k, c in enumerate(given)],
    "passed_back": lambda blames, rows, said: digits.passed_back(blames, rows, said, "sigmoid"),
    "backpropagate": backpropagate,
}

# ---- Functions to hand to the learner's code


def cubed(z: float) -> float:
    """An activation function that bends, and that can be worked out by hand."""
    return z * z * z


def plus_one(z: float) -> float:
    """Another, so that an answer must use the one that it is given."""
    return z + 1


def third_of_first(w: Numbers) -> float:
    """An error that depends on only one weight."""
    return w[0] / 3


def sum_of_squares(w: Numbers) -> float:
    """An error whose slopes are known: each is twice its weight."""
    return sum(x * x for x in w)


def square_of_sum(w: Numbers) -> float:
    """An error in which each slope depends on all the weights."""
    return sum(w) ** 2


# ---- The properties

PAIRS = st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=4)
SCORES = st.lists(NUMBERS, min_size=1, max_size=4)
LABELLED = st.lists(NUMBERS, min_size=2, max_size=4).flatmap(
    lambda scores: st.tuples(st.just(scores), st.integers(0, len(scores) - 1))
)


@tried_on(pairs=PAIRS, bias=NUMBERS)
def sums_up(weighted_sum: Code, pairs: list[tuple[float, float]], bias: float) -> None:
    """The weighted sum is the bias, plus each input times its own weight."""
    inputs, weights = map(list, zip(*pairs))
    gives(weighted_sum(inputs, weights, bias), bias + sum(x * w for x, w in pairs), 1e-9)


@tried_on(pairs=PAIRS, bias=NUMBERS)
def squashes_its_sum(neuron: Code, pairs: list[tuple[float, float]], bias: float) -> None:
    """A neuron first adds up its weighted sum. Then it calls squash once, on that sum."""
    inputs, weights = map(list, zip(*pairs))
    for bend in (cubed, plus_one):
        gives(neuron(inputs, weights, bias, bend), bend(bias + sum(x * w for x, w in pairs)))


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
    gives(layer(inputs, rows, biases), RIGHT["layer"](inputs, rows, biases), within=1e-9)


@tried_on(scores=SCORES)
def shares_out(chances: Code, scores: Numbers) -> None:
    """Each chance is e to the power of its score, divided by the total of all those powers."""
    gives(chances(scores), digits.chances(scores), within=1e-9)


@tried_on(close=SCORES, far=st.sampled_from([1000.0, 2000.0, 3000.0, 800.0]))
def takes_any_score(chances: Code, close: Numbers, far: float) -> None:
    """No score is too high or too low for softmax."""
    high, low = [score + far for score in close], [score - far for score in close]
    for scores in (high, low, low + high, high + low):
        gives(chances(scores), digits.chances(scores), within=1e-9)


@tried_on(example=examples())
def goes_forward(forward: Code, example: Example) -> None:
    """forward gives two lists: the sigmoids of the hidden sums, and the outputs' chances."""
    net, inputs, _ = example
    gives(forward(net, inputs), RIGHT["forward"](net, inputs))


@tried_on(w=SCORES)
def finds_slopes(slopes: Code, w: Numbers) -> None:
    """Each slope is how fast the error changes as that one number grows."""
    gives(slopes(third_of_first, w), [1 / 3] + [0.0] * (len(w) - 1), within=0.0002)
    gives(slopes(sum_of_squares, w), [2 * x for x in w], within=0.005)
    gives(slopes(square_of_sum, w), [2 * sum(w)] * len(w), within=0.01)


@tried_on(labelled=LABELLED)
def measures_loss(loss: Code, labelled: tuple[Numbers, int]) -> None:
    """The loss is minus the log of the chance that the scores give to the label."""
    scores, label = labelled
    gives(loss(scores, label), digits.loss(digits.chances(scores), label), within=1e-6)


@tried_on(labelled=LABELLED)
def blames_outputs(output_blames: Code, labelled: tuple[Numbers, int]) -> None:
    """Each output's blame is the slope of the loss for that output's score."""
    scores, label = labelled
    shares = digits.chances(scores)
    gives(output_blames(shares, label), RIGHT["output_blames"](shares, label))


@tried_on(fed=fed_layers(), said=numbers(3, st.sampled_from([0.5, 0.25, 0.75, 1 / 7])))
def passes_back(
    passed_back: Code, fed: tuple[Numbers, list[Numbers], Numbers], said: Numbers
) -> None:
    """A hidden blame is the sum of (output blame * the weight between them), times h * (1 - h)."""
    inputs, rows, blames = fed
    said = said[: len(inputs)]
    gives(passed_back(blames, rows, said), RIGHT["passed_back"](blames, rows, said))


@tried_on(example=examples())
def shares_blame(backpropagate: Code, example: Example) -> None:
    """backpropagate gives what the hidden layer said, the hidden blames, and the output blames."""
    net, inputs, label = example
    gives(backpropagate(net, inputs, label), RIGHT["backpropagate"](net, inputs, label))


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


def check_step(got: Sequence[Layer], example: Example, rate: float) -> None:
    """Assert that this is the example's network after one step downhill."""
    net, inputs, label = example
    digits.learn(want := lessons(net), [digits.Example(inputs, label)], rate)
    leaves("the output layer", got[1], want.layers[1])
    leaves("the hidden layer", got[0], want.layers[0])


@tried_on(example=examples(), rate=RATES)
def steps_downhill(learn: Code, example: Example, rate: float) -> None:
    """learn finds all the blames first. Then each layer moves, by its own inputs and blames."""
    net, inputs, label = copy.deepcopy(example)
    learn(net, inputs, label, rate)
    check_step(net, example, rate)


def is_layer(layer: Any, inputs: int, neurons: int) -> bool:
    """Is this a row of weights and a bias for each of so many neurons?"""
    return near(layer, ([[0.0] * inputs] * neurons, [0.0] * neurons), within=math.inf)


@tried_on(inputs=st.integers(1, 4), neurons=st.integers(1, 4))
def has_its_shape(random_layer: Code, inputs: int, neurons: int) -> None:
    """A new layer has a row of weights, and a bias, for each neuron."""
    random.seed(inputs + neurons)
    made = random_layer(inputs, neurons)
    assert made is not None, NO_RETURN
    assert is_layer(made, inputs, neurons), (
        f"It should give (rows, biases). The number of rows, and of biases, should be {neurons}.\n"
        f"The length of each row should be {inputs}."
    )


@tried_on(inputs=st.just(16), neurons=st.just(2))
def starts_unlike(random_layer: Code, inputs: int, neurons: int) -> None:
    """Every weight in a new layer gets a random number of its own."""
    random.seed(0)
    rows = random_layer(inputs, neurons)[0]
    assert rows[0] != rows[1], "These neurons start alike, so they would always stay alike."
    assert len(set(rows[0])) > 1, "All the weights in a row are the same."


def check_network(net: Any) -> None:
    """Assert that training gave a network that takes 196 inputs and has 10 outputs."""
    assert net is not None, f"train gave None. {NO_RETURN}"
    form = "train should give a list of two layers: [hidden layer, output layer]."
    assert isinstance(net, (list, tuple)) and len(net) == 2, form
    assert all(isinstance(one, (list, tuple)) and len(one) == 2 for one in net), form
    hidden = len(net[0][0])
    assert is_layer(net[0], 196, hidden), "Each hidden neuron needs 196 weights and a bias."
    assert is_layer(net[1], hidden, 10), f"There should be 10 outputs, each with {hidden} weights."


PROPERTIES: dict[str, list[Callable[[], Code]]] = {
    "own_neuron": [sums_up, squashes_its_sum],
    "own_sigmoid": [is_the_curve, survives],
    "own_layer": [sums_each_row],
    "own_softmax": [shares_out, takes_any_score],
    "forward": [goes_forward],
    "own_slopes": [finds_slopes, measures_loss],
    "output_blame": [blames_outputs],
    "hidden_blame": [passes_back, shares_blame],
    "downhill": [moves_a_layer, steps_downhill],
    "train": [has_its_shape, starts_unlike],
}
