"""Our properties for automatic differentiation, written as those in requirements.py are.

The numbers are the learner's own: they come from the file of exercise 35.
"""

from __future__ import annotations

import importlib
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import hypothesis
from hypothesis import strategies as st

import squash
from digits import Layer
from exercises import requirements
from exercises.properties import Code, near
from exercises.requirements import NO_RETURN, NUMBERS, RATES, Draw, Numbers, rounded, tried_on

PLAIN: dict[str, Code] = {
    "add": operator.add,
    "multiply": operator.mul,
    "exp": math.exp,
    "log": math.log,
    "sigmoid": squash.sigmoid,
}
NAMES = "abcdefghi"
NUDGE = 1e-6

Step = tuple[str, list[int]]  # a function, and the places of the earlier numbers that it is given
Expression = tuple[Numbers, list[Step]]  # the numbers to start from, and the steps


def own(file: str) -> Any:
    """One of the learner's earlier files."""
    return importlib.import_module(file)


def number(value: float) -> Any:
    """One of the learner's Numbers."""
    return own("ex35_own_number").Number(value)


def values(expression: Expression, nudged: int = 0, by: float = 0.0) -> Numbers:
    """Every value in an expression, from plain floats. One of them may be nudged on the way."""
    starts, steps = expression
    found = [x + by * (k == nudged) for k, x in enumerate(starts)]
    for name, places in steps:
        found.append(PLAIN[name](*(found[k] for k in places)) + by * (len(found) == nudged))
    return found


def nudged_slope(expression: Expression, place: int) -> float:
    """The slope of an expression's result for one of its numbers, from a nudge to each side."""
    up, down = (values(expression, place, by)[-1] for by in (NUDGE, -NUDGE))
    return (up - down) / (2 * NUDGE)


def is_slope(got: Any, want: float) -> bool:
    """Is this the slope that nudging found, as nearly as nudging can tell?"""
    return near(got, want, 1e-5 * (1 + abs(want)))


def check_number(made: Any, Number: type) -> None:
    """Assert that a function gave a Number that holds a plain number."""
    assert made is not None, NO_RETURN
    assert isinstance(made, Number), "It should give a Number, and not a plain number."
    assert isinstance(vars(made)["value"], (int, float)), (
        "The value of a Number must be a plain number. Work it out from a.value, and not from a."
    )


# ---- 35: one step


def check_function(
    name: str, function: Code, Number: type, starts: Numbers, places: list[int]
) -> None:
    """Assert that one function gives the right value, and remembers the right slopes."""
    expression, given = (starts, [(name, places)]), [Number(x) for x in starts]
    made = function(*(given[k] for k in places))
    check_number(made, Number)
    assert [one.value for one in given] == starts and not any(one.slope for one in given), (
        "It changed a Number that it was given. Leave that one as it is, and make a new Number."
    )
    want = values(expression)[-1]
    assert near(made.value, want, 1e-9), f"Its value should be {rounded(want)}"
    pairs = made.made_from
    form = f"Its made_from is {pairs!r}.\nIt should be a list of pairs, each (Number, local slope)."
    assert isinstance(pairs, (list, tuple)) and pairs, form
    assert all(isinstance(pair, (list, tuple)) and len(pair) == 2 for pair in pairs), form
    assert all(any(part is one for one in given) for part, _ in pairs), (
        f"{form}\nPut the Number that you were given first in each pair: a, and not a.value."
    )
    assert all(isinstance(slope, (int, float)) for _, slope in pairs), (
        f"{form}\nA local slope is a plain number. Use .value to get one out of a Number."
    )
    for k, one in enumerate(given):
        got, want = sum(slope for part, slope in pairs if part is one), nudged_slope(expression, k)
        both = " Here a and b are the same Number, so both slopes count." * (places == [0, 0])
        assert is_slope(got, want), (
            f"Its made_from is {pairs!r}.\n"
            f"The local slope for {NAMES[k]} should be {round(want, 4)}.{both}"
        )


@tried_on(a=NUMBERS, b=NUMBERS)
def adds(add: Code, Number: type, a: float, b: float) -> None:
    """add gives the sum, and remembers a and b, each with its local slope."""
    check_function("add", add, Number, [a, b], [0, 1])
    check_function("add", add, Number, [a], [0, 0])


@tried_on(a=NUMBERS, b=NUMBERS)
def multiplies(multiply: Code, Number: type, a: float, b: float) -> None:
    """multiply gives the product, and remembers a and b, each with its local slope."""
    check_function("multiply", multiply, Number, [a, b], [0, 1])
    check_function("multiply", multiply, Number, [a], [0, 0])


@tried_on(a=NUMBERS)
def raises_e(exp: Code, Number: type, a: float) -> None:
    """exp gives e to the power of a, and remembers a with its local slope."""
    check_function("exp", exp, Number, [a], [0])


@tried_on(a=NUMBERS.map(lambda x: abs(x) or 1.0))
def takes_log(log: Code, Number: type, a: float) -> None:
    """log gives the natural log of a, and remembers a with its local slope."""
    check_function("log", log, Number, [a], [0])


@tried_on(a=NUMBERS | requirements.FAR)
def squashes(sigmoid: Code, Number: type, a: float) -> None:
    """sigmoid gives the sigmoid of any a, and remembers a with its local slope."""
    check_function("sigmoid", sigmoid, Number, [a], [0])


# ---- 36: a whole expression


@st.composite
def expressions(draw: Draw) -> Expression:
    """A strategy for a few steps of arithmetic, in which a number is often used twice."""
    starts: Numbers = draw(st.lists(NUMBERS, min_size=1, max_size=3))
    steps: list[Step] = []
    for name in draw(st.lists(st.sampled_from(["add", "multiply", *PLAIN]), max_size=6)):
        known = values((starts, steps))
        recent = st.sampled_from(range(len(known))[:-4:-1])
        places = [draw(recent) for _ in range(2 if name in ("add", "multiply") else 1)]
        given = [known[k] for k in places]
        # Nudging is a fair judge only where the numbers stay ordinary.
        ordinary = (name != "log" or given[0] > 0.1) and abs(PLAIN[name](*given)) < 30
        steps.append((name, places) if ordinary else ("sigmoid", places[:1]))
    return starts, steps


def built(expression: Expression) -> tuple[list[Any], str]:
    """An expression made of the learner's Numbers, and the lines of Python that would make it."""
    starts, steps = expression
    made, lines = [number(x) for x in starts], [f"Number({x})" for x in starts]
    for name, places in steps:
        made.append(getattr(own("ex35_own_number"), name)(*(made[k] for k in places)))
        lines.append(f"{name}({', '.join(NAMES[k] for k in places)})")
    code = "".join(f"    {name} = {line}\n" for name, line in zip(NAMES, lines))
    return made, f"The result was {NAMES[len(made) - 1]}, which was made like this:\n{code}"


@tried_on(expression=expressions())
@hypothesis.example(expression=([0.5, 0.5], [("add", [0, 1])]))  # two Numbers with one value
def puts_in_order(in_order: Code, expression: Expression) -> None:
    """in_order lists each Number in the graph once, after the Numbers that it was made from."""
    made, code = built(expression)
    names = {id(one): name for one, name in zip(made, NAMES)}
    for _ in range(2):  # nothing may be left over from one call to the next
        listed = in_order(made[-1])
        assert listed is not None, NO_RETURN
        assert isinstance(listed, (list, tuple)), "It should give a list."
        assert all(id(one) in names for one in listed), (
            f"{code}The list should hold only these Numbers. Does it hold values, or pairs?\n"
            "Or is something left in it from an earlier call? Begin each call with a new list."
        )
        order = [names[id(one)] for one in listed]
        said = f"{code}It gave [{', '.join(order)}]"
        assert names[id(made[-1])] in order, f"{said}, which leaves out the result."
        needed = {id(part) for one in listed for part, _ in one.made_from} | {id(made[-1])}
        for at, (name, one) in enumerate(zip(order, listed)):
            assert order.count(name) == 1, f"{said}, which has {name} more than once."
            assert id(one) in needed, f"{said}, but the result was not made from {name}."
            for part in (names[id(part)] for part, _ in one.made_from):
                assert part in order[:at], f"{said}, but {part} must be in it before {name}."


def check_slopes(expression: Expression, made: Sequence[Any], code: str) -> None:
    """Assert that every Number has the slope that nudging finds, from the result back."""
    for k in reversed(range(len(made))):
        want = nudged_slope(expression, k)
        assert is_slope(made[k].slope, want), (
            f"{code}It left {NAMES[k]}.slope as {rounded(made[k].slope)!r}, "
            f"but nudging {NAMES[k]} gives a slope of {round(want, 4)}."
        )


@tried_on(expression=expressions())
@hypothesis.example(expression=([3.0], [("multiply", [0, 0]), ("multiply", [1, 0])]))
def agrees_with_nudging(backward: Code, expression: Expression) -> None:
    """backward gives each Number the slope that nudging finds, even if it is used twice."""
    made, code = built(expression)
    backward(made[-1])
    check_slopes(expression, made, code)


@tried_on(expression=expressions())
def starts_afresh(backward: Code, expression: Expression) -> None:
    """A second call of backward gives the same slopes, because it first sets them all to 0."""
    made, code = built(expression)
    backward(made[-1])
    backward(made[-1])
    check_slopes(expression, made, code)


# ---- 37: a network


def each(change: Code, net: Sequence[Layer]) -> list[Layer]:
    """A copy of a network, with every weight and bias put through a function."""
    return [
        ([[change(w) for w in row] for row in rows], [change(bias) for bias in biases])
        for rows, biases in net
    ]


def plain(net: Sequence[Layer]) -> list[Layer]:
    """The values in a network of Numbers."""

    def value(weight: Any) -> float:
        assert isinstance(getattr(weight, "value", None), (int, float)), (
            "Each weight must stay a Number with a plain value. Change only its .value."
        )
        return float(weight.value)

    return each(value, net)


@tried_on(example=requirements.examples())
def measures_loss(loss: Code, example: requirements.Example) -> None:
    """loss gives a Number, whose value is minus the log of the chance given to the label."""
    net, inputs, label = example
    made = loss(each(number, net), inputs, label)
    check_number(made, type(number(0)))
    want = -math.log(requirements.forward(net, inputs)[1][label])
    assert near(made.value, want, 1e-7), f"Its value should be {rounded(want)}"


@tried_on(example=requirements.examples())
def agrees_with_backpropagation(loss: Code, example: requirements.Example) -> None:
    """After backward on the loss, every slope is the one that your own backpropagate finds."""
    net, inputs, label = example
    own("ex36_backward").backward(loss(numbers := each(number, net), inputs, label))
    said, hidden, output = own("ex32_hidden_blame").backpropagate(net, inputs, label)
    found = each(lambda weight: weight.slope, numbers)
    for k, name, blames, given in [(1, "output", output, said), (0, "hidden", hidden, inputs)]:
        want = [[blame * x for x in given] for blame in blames], list(blames)
        assert near(found[k], want, 1e-7), (
            f"The slopes of the {name} layer are {rounded(found[k])}\n"
            f"Your backpropagate gives {rounded(want)}\n"
            "Does loss use .value? A plain number does not remember how it was made."
        )


@tried_on(example=requirements.examples(), rate=RATES)
def steps_downhill(learn: Code, example: requirements.Example, rate: float) -> None:
    """learn takes the learning rate times its slope away from each weight and each bias."""
    net, inputs, label = example
    learn(numbers := each(number, net), inputs, label, rate)
    requirements.check_step(plain(numbers), example, rate)


PROPERTIES: dict[str, list[Callable[[], Code]]] = {
    "own_number": [adds, multiplies, raises_e, takes_log, squashes],
    "backward": [puts_in_order, agrees_with_nudging, starts_afresh],
    "autograd": [measures_loss, agrees_with_backpropagation, steps_downhill],
}
