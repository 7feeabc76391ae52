"""Gradient descent with nine weights: a network learns XOR from a random start, by nudging.

For example:

    python xor_train.py
    python xor_train.py --explain --shot xor-learned.png
    python xor_train.py --seed 2
    python xor_train.py --rate 0.5 --rounds 10000
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from pathlib import Path

from gate import CASES, WANT
from lessonkit import chart, cli, flags, progress
from lessonkit.figures import descent
from neuron import neuron
from squash import sigmoid

EXAMPLES = [(x1, x2, want) for (x1, x2), want in zip(CASES, WANT["XOR"])]
TINY = 0.0001


def network(w: Sequence[float], x1: float, x2: float) -> float:
    """Three sigmoid neurons. Each takes three numbers from w: two weights, then its bias.

    >>> network([0.0] * 9, 1, 0)
    0.5
    """
    h1 = neuron((x1, x2), w[0:2], w[2], sigmoid)
    h2 = neuron((x1, x2), w[3:5], w[5], sigmoid)
    return neuron((h1, h2), w[6:8], w[8], sigmoid)


def error(w: Sequence[float]) -> float:
    """How wrong the network is: each example's miss, squared, then averaged.

    >>> error([0.0] * 9)
    0.25
    """
    total = 0.0
    for x1, x2, want in EXAMPLES:
        miss = network(w, x1, x2) - want
        total = total + miss * miss
    return total / len(EXAMPLES)


def slopes(
    measure: Callable[[Sequence[float]], float], w: Sequence[float], tiny: float = TINY
) -> list[float]:
    """The gradient of any measure of error: each weight's slope, found by nudging it alone.

    >>> slopes(lambda w: 3 * w[0] - w[1], [1.0, 1.0], tiny=0.5)
    [3.0, -1.0]
    """
    e = measure(w)
    nudged, found = list(w), []
    for i in range(len(w)):
        nudged[i] = w[i] + tiny
        found.append((measure(nudged) - e) / tiny)
        nudged[i] = w[i]  # the page subtracts the nudge, which may not give back the same float
    return found


def train(seed: int, rate: float, rounds: int) -> tuple[list[float], list[float]]:
    """The weights learned from a random start, and the error after each round."""
    rng = random.Random(seed)  # the same numbers as random.seed(seed), but ours alone
    w = [rng.uniform(-1, 1) for _ in range(9)]
    errors = []
    for _ in progress.watched(range(rounds), "training"):
        w = [weight - rate * slope for weight, slope in zip(w, slopes(error, w))]
        errors.append(error(w))
    return w, errors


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
    """The gate that a sigmoid neuron is, if an answer above a half counts as 1.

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


def verdict(w: Sequence[float], errors: Sequence[float]) -> str:
    """What went wrong with a run and what to try: nothing, if it learned XOR."""
    misses = [abs(network(w, x1, x2) - want) for x1, x2, want in EXAMPLES]
    if max(misses) < 0.25:  # every answer is clearly on the right side
        return ""
    if max(misses) > 0.95 or errors[-1] > errors[0] + 0.01:  # sure and wrong, or worse off
        return "It overshot: the steps were too large to go downhill. Try a smaller --rate."
    if errors[-1] > 0.2:  # saying 0.5 to everything gives 0.25
        return "It is still on the flat plain. Try more --rounds, another --rate or another --seed."
    if errors[-1] < 0.95 * errors[len(errors) * 9 // 10 - 1]:  # the last tenth still helped
        return "It is on its way down, but not there yet. Try more --rounds."
    return (
        "It stalled in a dip that is not the lowest, and has not learned XOR. Try another --seed."
    )


def run(
    seed: int = 11,
    rate: float = 2.0,
    rounds: int = 3000,
    explain: bool = False,
    shot: Path | None = None,
) -> None:
    """Learn XOR, and print the error along the way."""
    w, errors = train(seed, rate, rounds)
    for rnd in sorted({1, rounds // 6, rounds // 3, 2 * rounds // 3, rounds} - {0}):
        print(f"round {rnd:4}: error {errors[rnd - 1]:.4f}")
    for x1, x2, want in EXAMPLES:
        print(x1, x2, "->", round(network(w, x1, x2), 2), "wanted", want)
    if trouble := verdict(w, errors):
        print(trouble)
    if explain:
        describe(w)
    if shot:
        chart.write(descent.plain(errors, lambda x1, x2: network(w, x1, x2), EXAMPLES, seed), shot)


FLAGS = {
    "seed": flags.SEED,
    "rate": flags.positive("the learning rate"),
    "rounds": flags.count("how many steps downhill to take", 1, 1_000_000),
    "explain": flags.switch("print the weights, and what each neuron became"),
    "shot": flags.SHOT,
}
MODES: cli.Modes = {"run": run}

if __name__ == "__main__":
    cli.run(__doc__, FLAGS, MODES, bare="run")
