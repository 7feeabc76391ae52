"""`digits.py trace`: one example through a tiny network, as sums for a calculator and a diagram."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import digits
import xor_train
from digits import UNIT, Example, Network
from lessonkit import charts
from lessonkit.charts.canvas import LEFT, Canvas, along
from lessonkit.charts.colors import BLUE, GREY, INK, ORANGE, PAPER, RED, mix
from lessonkit.text.messages import Refusal
from lessonkit.text.terminal import table
from raster import Color

SIZES = [2, 2, 2]
WEIGHTS = [0.5, -0.5, -1, 1.5, 1, -1] + [2, -1, -1, 1.5, 0, 0.5]  # each layer's, then its biases
NAMES = [["x1", "x2"], ["h1", "h2"], ["out0", "out1"]]  # the inputs, and each layer's neurons
TINY = 1e-7


def trace(
    inputs: Sequence[float] = (1, 2),
    label: int = 0,
    squash: str = UNIT.squash,
    rate: float = 0.1,
    shot: Path | None = None,
) -> None:
    """Backpropagation by hand: one example through a 2-2-2 network, forward and then backward."""
    if rate > 100:
        raise Refusal(f"--rate: {rate:g} is too large to follow by hand; give at most 100")
    numbers = traced(inputs, label, squash, rate)
    print(working(numbers, rate))
    if shot:
        charts.write(flow(numbers), shot)


class Trace(NamedTuple):
    """Lists with an entry for each layer go hidden, then output."""

    net: Network
    label: int
    given: list[list[float]]  # what each layer was given
    sums: list[list[float]]
    chances: list[float]
    loss: float
    blames: list[list[float]]
    slopes: Network  # each weight's slope in that weight's place, by backpropagation
    nudged: Network  # the same by nudging
    stepped: Network
    loss_after: float


def traced(inputs: Sequence[float], label: int, squash: str, rate: float) -> Trace:
    """Forward, backward, and one step."""
    batch = [Example(inputs, label)]

    def network(w: Sequence[float]) -> Network:
        return digits.network(SIZES, w, squash)

    def loss(w: Sequence[float]) -> float:
        return digits.score(network(w), batch).loss

    net, stepped = network(WEIGHTS), network(WEIGHTS)
    seen, blamed = digits.forward(net, inputs), digits.backpropagate(net, inputs, label)
    digits.apply(stepped, blamed, rate)
    return Trace(
        net,
        label,
        given=[list(inputs), *seen.said],
        sums=[digits.layer(given, *layer) for given, layer in zip(seen.inputs, net.layers)],
        chances=seen.chances,
        loss=loss(WEIGHTS),
        blames=[blames for _, blames, _ in blamed],
        slopes=network(digits.gradient(net, batch)),
        nudged=network(xor_train.slopes(loss, WEIGHTS, TINY)),
        stepped=stepped,
        loss_after=loss(digits.weights_of(stepped)),
    )


# ---- In words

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
    yield f"  which is also ln(total) minus the sum of {NAMES[-1][right]}:"
    yield f"  loss = ln({short(total)}) - {term(scores[right])} = {short(trace.loss)}"


def backward(trace: Trace) -> Iterator[str]:
    """From the loss to each neuron's blame."""
    yield "\n3. An output's blame: how fast the loss rises as its sum does"
    yield "  Add a tiny amount to an output's sum. Then ln(total) rises by that amount times the"
    yield "  output's chance. So its blame is its chance. The loss also takes away the right"
    yield "  output's sum, so that output's blame is smaller by 1."
    for k, (name, chance, blame) in enumerate(zip(NAMES[-1], trace.chances, trace.blames[1])):
        yield f"  {name}'s blame = {short(chance)} - {int(k == trace.label)} = {short(blame)}"
    yield "\n4. Backward: blame goes back along each weight, then through the activation function"
    for j, (name, h) in enumerate(zip(NAMES[1], trace.given[1])):
        wires = [row[j] for row in trace.net.layers[1][0]]
        (back,) = digits.passed_back(trace.blames[1], [[w] for w in wires], [h], "bare")
        slope, how = digits.SLOPES[trace.net.squash](h), SLOPE_SUMS.get(trace.net.squash)
        yield f"  back to {name} = {products(trace.blames[1], wires)} = {short(back)}"
        worked = f"{how.format(term(h))} = " if how else ""
        yield f"  the activation function's slope at {name} = {worked}{short(slope)}"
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
        yield "  Where the two differ, a nudge crossed a jump or a corner of the function."
    yield f"\n6. One step downhill, at a learning rate of {rate:g}"
    yield table(steps)
    lower = trace.loss_after <= trace.loss
    change = f"the loss was {short(trace.loss)}, and is now {short(trace.loss_after)}"
    yield change if lower else f"{change}: the step overshot, so try a smaller --rate"


def working(trace: Trace, rate: float) -> str:
    """Every step, forward and back."""
    given = " and ".join(f"{name} = {short(x)}" for name, x in zip(NAMES[0], trace.given[0]))
    head = f"{trace.net}; the inputs are {given}, and the right answer is {NAMES[-1][trace.label]}"
    rounding = "numbers are shown to four decimals, so your last digit may differ\n"
    return "\n".join([head, rounding, *forward(trace), *backward(trace), *downhill(trace, rate)])


# ---- As a diagram

XS, YS, RADIUS = (80, 470, 860), (220, 500), 36


def notes(trace: Trace, k: int, j: int) -> list[tuple[str, Color]]:
    """The words beside neuron j of column k. Column 0 is the inputs."""
    if k == 0:
        return [(f"is {short(trace.given[0][j])}", BLUE)]
    bias, z = trace.net.layers[k - 1][1][j], trace.sums[k - 1][j]
    said = f"says {short(trace.given[1][j])}" if k == 1 else f"chance {short(trace.chances[j])}"
    return [
        (f"bias {short(bias)}, sum {short(z)}", BLUE),
        (said, BLUE),
        (f"blame {short(trace.blames[k - 1][j])}", RED),
    ]


def flow(trace: Trace) -> Canvas:
    """Each neuron with its value and its blame, and each wire with its weight and its slope."""
    canvas = Canvas(1200, 720, "Backpropagation: values go right, and blame goes left")
    canvas.arrow((330, 84), (610, 84), BLUE, 5)
    canvas.label((630, 84), "forward: weights and values", BLUE, align=LEFT)
    canvas.arrow((610, 664), (330, 664), RED, 5)
    canvas.label((630, 664), "backward: blames and slopes", RED, align=LEFT)
    for k, ((rows, _), (slopes, _)) in enumerate(zip(trace.net.layers, trace.slopes.layers)):
        wires = [(i, j, (XS[k], YS[i]), (XS[k + 1], YS[j])) for i in (0, 1) for j in (0, 1)]
        for _, _, start, end in wires:
            canvas.stroke(start, end, GREY, 2)
        for i, j, start, end in wires:
            x, y = along(start, end, 0.5 if i == j else 0.28)
            canvas.tag((x, y - 14), f"weight {short(rows[j][i])}", BLUE)
            canvas.tag((x, y + 14), f"slope {short(slopes[j][i])}", RED)
    for k, (x, names) in enumerate(zip(XS, NAMES)):
        for j, (y, name) in enumerate(zip(YS, names)):
            canvas.disc((x, y), RADIUS, mix(PAPER, ORANGE, 0.3 if k else 0), rim=INK)
            canvas.label((x, y), name)
            lines = notes(trace, k, j)
            top = y + RADIUS + 20 if j else y - RADIUS + 4 - 24 * len(lines)
            for row, (words, color) in enumerate(lines):
                canvas.label((x, top + 24 * row), words, color)
    for j, y in enumerate(YS):
        canvas.label((XS[-1] + 56, y), f"wanted {int(j == trace.label)}", align=LEFT)
    canvas.label((1060, 345), f"loss {short(trace.loss)}", size=3)
    canvas.label((1060, 385), f"after a step: {short(trace.loss_after)}", GREY)
    return canvas
