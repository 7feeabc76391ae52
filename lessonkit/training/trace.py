"""One example through a tiny network, with every number that digits.py works out on the way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import digits
import xor_train
from digits import Example, Network

SIZES = [2, 2, 2]
WEIGHTS = [0.5, -0.5, -1, 1.5, 1, -1] + [2, -1, -1, 1.5, 0, 0.5]  # each layer's, then its biases
NAMES = [["x1", "x2"], ["h1", "h2"], ["out0", "out1"]]  # the inputs, and each layer's neurons
TINY = 1e-7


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
