"""A trace written out as sums that a calculator can check."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import digits
from lessonkit.text.terminal import table
from lessonkit.training.trace import NAMES, Trace

SLOPE_SUMS = {"sigmoid": "{0} * (1 - {0})", "tanh": "1 - {0} * {0}"}  # digits.SLOPES, on paper


def short(value: float) -> str:
    """A number to four decimals, without the zeros at its end.

    >>> short(0.62246), short(-1.0), short(-1e-9)
    ('0.6225', '-1', '0')
    """
    return f"{round(value, 4) + 0:.4f}".rstrip("0").rstrip(".")


def term(value: float) -> str:
    """The same inside a sum, where a negative number needs brackets."""
    return f"({short(value)})" if short(value).startswith("-") else short(value)


def products(firsts: Iterable[float], seconds: Iterable[float]) -> str:
    """Pairs multiplied and added."""
    return " + ".join(f"{term(a)} * {term(b)}" for a, b in zip(firsts, seconds))


def forward(trace: Trace) -> Iterator[str]:
    """From the inputs to the loss."""
    yield "1. Forward: each sum is a bias, plus each input times its weight"
    for k, (rows, biases) in enumerate(trace.net.layers):
        for j, (name, z) in enumerate(zip(NAMES[k + 1], trace.sums[k])):
            added = f"{term(biases[j])} + {products(trace.given[k], rows[j])}"
            yield f"  {name}'s sum = {added} = {short(z)}"
            if k == 0:
                yield f"  {name} says {trace.net.squash}({short(z)}) = {short(trace.given[1][j])}"
    scores, right = trace.sums[-1], trace.label
    total = math.fsum(map(math.exp, scores))
    yield "\n2. Softmax, and the loss"
    yield f"  total = {' + '.join(f'exp({short(z)})' for z in scores)} = {short(total)}"
    for name, z, chance in zip(NAMES[-1], scores, trace.chances):
        yield f"  {name}'s chance = exp({short(z)}) / {short(total)} = {short(chance)}"
    yield f"  loss = -ln({short(trace.chances[right])}) = {short(trace.loss)}"
    yield f"  which is also ln(total) less {NAMES[-1][right]}'s sum:"
    yield f"  loss = ln({short(total)}) - {term(scores[right])} = {short(trace.loss)}"


def backward(trace: Trace) -> Iterator[str]:
    """From the loss to each neuron's blame."""
    yield "\n3. An output's blame: how fast the loss rises as its sum does"
    yield "  Nudge a sum, and ln(total) rises by the nudge times that output's share of the total,"
    yield "  which is its chance. The right output's sum is also taken away, so it gets 1 less."
    for k, (name, chance, blame) in enumerate(zip(NAMES[-1], trace.chances, trace.blames[1])):
        yield f"  {name}'s blame = {short(chance)} - {int(k == trace.label)} = {short(blame)}"
    yield "\n4. Backward: blame goes back along each weight, then through the squash's slope"
    for j, (name, h) in enumerate(zip(NAMES[1], trace.given[1])):
        wires = [row[j] for row in trace.net.layers[1][0]]
        (back,) = digits.passed_back(trace.blames[1], [[w] for w in wires], [h], "bare")
        slope, how = digits.SLOPES[trace.net.squash](h), SLOPE_SUMS.get(trace.net.squash)
        yield f"  back to {name} = {products(trace.blames[1], wires)} = {short(back)}"
        worked = f"{how.format(term(h))} = " if how else ""
        yield f"  the squash's slope at {name} = {worked}{short(slope)}"
        yield f"  {name}'s blame = {term(back)} * {term(slope)} = {short(trace.blames[0][j])}"


def downhill(trace: Trace, rate: float) -> Iterator[str]:
    """From the blames to each weight's slope, and its step."""
    slopes = [["weight", "blame * input", "by nudging"]]
    steps = [["weight", "old - rate * slope"]]
    nets = trace.net, trace.slopes, trace.nudged, trace.stepped
    for k, layers in enumerate(zip(*(net.layers for net in nets))):
        for j, (name, blame) in enumerate(zip(NAMES[k + 1], trace.blames[k])):
            wires = [*(f"{source} to {name}" for source in NAMES[k]), f"{name}'s bias"]
            numbers = zip(*([*rows[j], biases[j]] for rows, biases in layers))
            for wire, x, (old, slope, nudged, new) in zip(wires, [*trace.given[k], 1], numbers):
                worked = f"{term(blame)} * {term(x)} = {slope + 0:7.4f}"
                slopes.append([wire, worked, f"{nudged:.4f}"])
                steps.append([wire, f"{term(old)} - {rate:g} * {term(slope)} = {new:7.4f}"])
    yield "\n5. A weight's slope is its neuron's blame times its input. A bias's input is 1"
    yield table(slopes)
    if math.dist(digits.weights_of(trace.slopes), digits.weights_of(trace.nudged)) > 1e-3:
        yield "  Where the two differ, a nudge crossed a jump or a corner in the squash."
    yield f"\n6. One step downhill, at a rate of {rate:g}"
    yield table(steps)
    lower = trace.loss_after <= trace.loss
    change = f"the loss was {short(trace.loss)}, and is now {short(trace.loss_after)}"
    yield change if lower else f"{change}: the step overshot, so try a smaller --rate"


def working(trace: Trace, rate: float) -> str:
    """Every step, forward and back."""
    given = " and ".join(f"{name} = {short(x)}" for name, x in zip(NAMES[0], trace.given[0]))
    head = f"{trace.net}; the inputs are {given}, and {NAMES[-1][trace.label]} is right"
    rounding = "numbers are shown to four decimals, so your last digit may differ\n"
    return "\n".join([head, rounding, *forward(trace), *backward(trace), *downhill(trace, rate)])
