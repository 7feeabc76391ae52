"""The words and tables that digits.py prints about a network."""

from __future__ import annotations

from collections.abc import Sequence

import digits
from conv import ConvNetwork
from digits import Example, Network, Pass, Recipe, Score
from lessonkit.text import terminal
from squash import best


def shape(net: Network) -> str:
    """A network's sizes, as the texts write them."""
    return "-".join(map(str, net.sizes()))


def layer_names(net: Network) -> list[str]:
    """What to call each layer.

    >>> layer_names(digits.untrained(digits.Recipe([4, 3]), 2))
    ['hidden 1', 'hidden 2', 'output']
    """
    if isinstance(net, ConvNetwork):
        return ["filter", *layer_names(net.rest())]
    hidden = [f"hidden {k}" for k in range(1, len(net.layers))]
    return (["hidden"] if len(hidden) == 1 else hidden) + ["output"]


def rate(recipe: Recipe) -> str:
    """A recipe's learning rate, and whether it stays so."""
    return f"rate {recipe.rate:g}" + ("" if recipe.steady else " and falling")


def first_line(net: Network, recipe: Recipe) -> str:
    """The line that a training run begins with."""
    return f"{net}; batches of {recipe.batch}, {rate(recipe)}"


def last_line(score: Score) -> str:
    """The line that ends `train` and `test`."""
    return f"test accuracy {score.accuracy:.2%} ({score.right} of {score.out_of})"


def journey(
    example: Example, classes: Sequence[str], net: Network, seen: Pass, filters: Sequence[str] = ()
) -> str:
    """One picture, what any filters and then each layer made of it, and the parameters."""
    pixels, label, chances = bytes(example.inputs), example.label, seen.chances
    answer = best(chances)
    lines = [
        f"\n{example.name} is labelled {classes[label]}; "
        f"{len(pixels) - pixels.count(0)} of its {len(pixels)} pixels have ink",
        terminal.reading(pixels, classes, chances, most=14),
        *filters,
    ]
    names = layer_names(net)[-len(seen.inputs) :]
    said = {f"the {len(hid)} {name} neurons": hid for name, hid in zip(names, seen.said)}
    said["the outputs, before softmax,"] = digits.layer(seen.inputs[-1], *net.layers[-1])
    for who, values in said.items():
        lines.append(f"{who} said:")
        for at in range(0, len(values), 16):
            lines.append(" " + "".join(f" {value:5.2f}" for value in values[at : at + 16]))
    verdict, loss = "right" if answer == label else "wrong", digits.loss(chances, label)
    lines += [
        f"the answer is {classes[answer]} ({chances[answer]:.0%}), which is {verdict}",
        f"the label's chance is {chances[label]:.3g}, and the loss is minus its log: {loss:.3g}",
        "",
    ]
    for name, (rows, _) in zip(layer_names(net), net.layers):
        neurons, inputs = len(rows), len(rows[0])
        lines.append(
            f"{name} layer: {inputs} x {neurons} = {inputs * neurons:,} weights, "
            f"and {neurons} biases"
        )
    return "\n".join([*lines, f"in all: {len(digits.weights_of(net)):,} parameters"])


def agreement(
    net: Network,
    examples: int,
    exact: Sequence[float],
    nudged: Sequence[float],
    passes: int,
    seconds: Sequence[float],
) -> str:
    """Two gradients side by side, and what each cost."""
    lines = [
        f"a {shape(net)} network with random weights, and a batch of {examples}",
        f"{'the steepest slopes':32} {'backpropagation':>16} {'nudging':>12}",
    ]
    start = 0
    for kind, (rows, _) in zip(layer_names(net), net.layers):
        neurons, inputs = len(rows), len(rows[0])
        for part, each, shown in (("weight", inputs, 3), ("bias", 1, 1)):
            places = range(start, start + each * neurons)
            for at in sorted(places, key=lambda at: -abs(exact[at]))[:shown]:
                neuron, which = divmod(at - start, each)
                name = f"{kind} neuron {neuron}, {part}" + (f" {which}" if part == "weight" else "")
                lines.append(f"  {name:30} {exact[at]:16.8f} {nudged[at]:12.8f}")
            start = places.stop
    gap = max(abs(a - b) for a, b in zip(exact, nudged))
    fast, slow = seconds
    if gap < 1e-4:
        verdict = "they agree"
    elif net.squash in ("bare", "sigmoid", "tanh"):
        verdict = "they do not agree: check digits.SLOPES and digits.backpropagate"
    else:
        verdict = "a nudge crossed a jump or a corner in the squash"
    lines += [
        f"largest gap in {len(exact):,} slopes: {gap:.1e}, so {verdict}",
        f"backpropagation: 1 pass forward and 1 back, {1000 * fast:.1f} ms",
        f"nudging: {passes:,} passes forward, {1000 * slow:,.0f} ms, "
        f"{slow / fast:,.0f} times as long",
    ]
    return "\n".join(lines)
