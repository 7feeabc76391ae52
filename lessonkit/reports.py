"""The words and tables that digits.py prints about a network."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from lessonkit import Labelled, Refusal, terminal

Layers = Sequence[tuple[Sequence[Sequence[float]], Sequence[float]]]


class Score(NamedTuple):
    """How a network did on some pictures."""

    right: int
    out_of: int
    loss: float

    @property
    def accuracy(self) -> float:
        """The share that it got right."""
        return self.right / self.out_of

    def beats(self, other: Score) -> bool:
        """Did it get more right, or as many with a lower loss?"""
        return (self.right, -self.loss) > (other.right, -other.loss)


def shape(sizes: Sequence[int]) -> str:
    """A network's sizes, as the texts write them."""
    return "-".join(map(str, sizes))


def last_line(score: Score) -> str:
    """The line that ends `train` and `test`."""
    return f"test accuracy {score.accuracy:.2%} ({score.right} of {score.out_of})"


def journey(
    example: Labelled,
    classes: Sequence[str],
    hid: Sequence[float],
    scores: Sequence[float],
    chances: Sequence[float],
    layers: Layers,
) -> str:
    """One picture, what each layer made of it, and where the parameters are."""
    pixels, label, name = example
    answer = terminal.likeliest(chances, 1)[0]
    lines = [
        f"\n{name} is labelled {classes[label]}; "
        f"{len(pixels) - pixels.count(0)} of its {len(pixels)} pixels have ink",
        terminal.reading(pixels, classes, chances, most=14),
    ]
    said = {f"the {len(hid)} hidden neurons said": hid, "the outputs, before softmax, said": scores}
    for who, values in said.items():
        lines += [f"{who}:"] if values else []
        for at in range(0, len(values), 16):
            lines.append(" " + "".join(f" {value:5.2f}" for value in values[at : at + 16]))
    verdict, loss = (
        "right" if answer == label else "wrong",
        abs(math.log(max(chances[label], 1e-300))),
    )
    lines += [
        f"the answer is {classes[answer]} ({chances[answer]:.0%}), which is {verdict}",
        f"the label's chance is {chances[label]:.3g}, and the loss is minus its log: {loss:.3g}",
        "",
    ]
    total = 0
    for kind, (rows, _) in zip(["hidden", "output"][-len(layers) :], layers):
        neurons, inputs = len(rows), len(rows[0])
        total += (inputs + 1) * neurons
        lines.append(
            f"{kind} layer: {inputs} x {neurons} = {inputs * neurons:,} weights, "
            f"and {neurons} biases"
        )
    return "\n".join([*lines, f"in all: {total:,} parameters"])


def agreement(
    sizes: Sequence[int],
    examples: int,
    exact: Sequence[float],
    nudged: Sequence[float],
    passes: int,
    seconds: Sequence[float],
) -> str:
    """Two gradients side by side, and what each cost."""
    lines = [
        f"a {shape(sizes)} network with random weights, and a batch of {examples}",
        f"{'the steepest slopes':32} {'backpropagation':>16} {'nudging':>12}",
    ]
    start = 0
    for kind, inputs, neurons in zip(["hidden", "output"][1 - len(sizes) :], sizes, sizes[1:]):
        for part, each, shown in (("weight", inputs, 3), ("bias", 1, 1)):
            places = range(start, start + each * neurons)
            for at in sorted(places, key=lambda at: -abs(exact[at]))[:shown]:
                neuron, which = divmod(at - start, each)
                name = f"{kind} neuron {neuron}, {part}" + (f" {which}" if part == "weight" else "")
                lines.append(f"  {name:30} {exact[at]:16.8f} {nudged[at]:12.8f}")
            start = places.stop
    gap = max(abs(a - b) for a, b in zip(exact, nudged))
    fast, slow = seconds
    verdict = "they agree" if gap < 1e-4 else "a nudge crossed a jump or a corner in the squash"
    return "\n".join(
        [
            *lines,
            f"largest gap in {len(exact):,} slopes: {gap:.1e}, so {verdict}",
            f"backpropagation: 1 pass forward and 1 back, {1000 * fast:.1f} ms",
            f"nudging: {passes:,} passes forward, {1000 * slow:,.0f} ms, "
            f"{slow / fast:,.0f} times as long",
        ]
    )


def blown_up(rate: float, usual: float) -> Refusal:
    """The refusal to go on with weights that have grown past any use."""
    cure = usual if usual < rate else rate / 4
    return Refusal(f"the network blew up: a rate of {rate:g} is too high; try --rate {cure:g}")
