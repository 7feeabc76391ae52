"""xor_train.py's flags and picture, and what its neurons became."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import xor_train
from gate import CASES, WANT
from lessonkit import charts
from lessonkit.charts import learning
from lessonkit.commands import flags
from lessonkit.commands.flags import Modes
from lessonkit.text import progress
from neuron import neuron

# A neuron's four answers, for inputs 00, 01, 10 and 11, tell which gate it is.
GATE_NAMES = {answers: name for name, answers in WANT.items()} | {
    (0, 0, 0, 0): "always off",
    (1, 1, 1, 1): "always on",
    (1, 0, 0, 0): "NOR",
    (0, 0, 1, 1): "x1",
    (0, 1, 0, 1): "x2",
    (1, 1, 0, 0): "NOT x1",
    (1, 0, 1, 0): "NOT x2",
    (0, 0, 1, 0): "x1 AND NOT x2",
    (0, 1, 0, 0): "x2 AND NOT x1",
    (1, 0, 1, 1): "x1 OR NOT x2",
    (1, 1, 0, 1): "x2 OR NOT x1",
}


def nearest_gate(weights: Sequence[float], bias: float) -> str:
    """The gate that a sigmoid neuron acts as, if any answer above 0.5 counts as 1.

    >>> nearest_gate([5, 5], -2)
    'OR'
    """
    a, b, c, d = (int(neuron(case, weights, bias)) for case in CASES)
    return GATE_NAMES[a, b, c, d]


def describe(w: Sequence[float]) -> None:
    """Print each neuron's weights, and the gate that it has become."""
    print()
    for name, at in (("h1", 0), ("h2", 3), ("output", 6)):
        weights, bias = w[at : at + 2], w[at + 2]
        became = nearest_gate(weights, bias)
        if name == "output":
            became = became.replace("x", "h")  # its inputs are the hidden neurons
        print(f"{name:>6}: weights {weights[0]:6.2f} {weights[1]:6.2f}, bias {bias:6.2f}: {became}")


def run(
    seed: int = xor_train.seed,
    rate: float = xor_train.rate,
    rounds: int = xor_train.rounds,
    explain: bool = False,
    shot: Path | None = None,
) -> None:
    """Learn XOR, and print the error along the way."""
    w = xor_train.random_start(seed)
    walk = zip(progress.watched(range(rounds), "training"), xor_train.descend(w, rate, rounds))
    errors = [error for _, error in walk]
    xor_train.show(w, errors)
    if explain:
        describe(w)
    if shot:
        learned = partial(xor_train.network, w)
        charts.write(learning.plain(errors, learned, xor_train.examples, seed), shot)


FLAGS = {
    "seed": flags.SEED,
    "rate": flags.positive("the learning rate"),
    "rounds": flags.count("how many steps downhill to take", 1, 1_000_000),
    "explain": flags.switch("print the weights, and the logic gate that each neuron became"),
    "shot": flags.SHOT,
}
MODES: Modes = {"run": run}
BARE = "run"
