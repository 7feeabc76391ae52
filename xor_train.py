"""Gradient descent with nine weights: a network learns XOR from a random start, by nudging.

The list of all nine slopes is the gradient. To find it by nudging is the finite difference method.

For example:

    python xor_train.py
    python xor_train.py --explain --shot xor-learned.png
    python xor_train.py --seed 2
    python xor_train.py --rate 0.5 --rounds 10000
"""

from __future__ import annotations

import random
import sys
from collections.abc import Callable, Iterator, Sequence

from squash import sigmoid


def network(w: Sequence[float], x1: float, x2: float) -> float:
    """Three sigmoid neurons. Each takes three numbers from w: two weights, then its bias.

    >>> network([0.0] * 9, 1, 0)
    0.5
    """
    # The unit adds each bias last. We add it first, so that it rounds as the captain's sum does.
    h1 = sigmoid(w[2] + w[0] * x1 + w[1] * x2)
    h2 = sigmoid(w[5] + w[3] * x1 + w[4] * x2)
    return sigmoid(w[8] + w[6] * h1 + w[7] * h2)


examples = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)]  # x1, x2, and the answer wanted


def error(w: Sequence[float]) -> float:
    """How wrong the network is: each example's miss, squared, then averaged.

    >>> error([0.0] * 9)
    0.25
    """
    total = 0.0
    for x1, x2, want in examples:
        miss = network(w, x1, x2) - want
        total = total + miss * miss
    return total / len(examples)


seed = 11
rate = 2.0  # the learning rate
tiny = 0.0001
rounds = 3000


def random_start(seed: int) -> list[float]:
    """Nine random weights between -1 and 1. The same seed always gives the same nine."""
    rng = random.Random(seed)  # like random.seed(seed), but it disturbs no other program's numbers
    return [rng.uniform(-1, 1) for i in range(9)]


def slopes(
    measure: Callable[[Sequence[float]], float], w: Sequence[float], tiny: float = tiny
) -> list[float]:
    """The unit's first inner loop. It finds each weight's slope by nudging only that weight.

    >>> slopes(lambda w: 3 * w[0] - w[1], [1.0, 1.0], tiny=0.5)
    [3.0, -1.0]
    """
    e = measure(w)
    nudged, found = list(w), []
    for i in range(len(w)):
        nudged[i] = w[i] + tiny
        found.append((measure(nudged) - e) / tiny)
        nudged[i] = w[i]  # the unit subtracts the nudge, but that can leave a rounding error
    return found


def descend(w: list[float], rate: float, rounds: int) -> Iterator[float]:
    """The unit's outer loop. It changes w, and gives the error after each round."""
    for _ in range(rounds):
        found = slopes(error, w)
        for i in range(9):  # the second inner loop: every weight steps downhill
            w[i] = w[i] - rate * found[i]
        yield error(w)  # the unit prints here; yield hands the error out, and then the loop goes on


def train(seed: int, rate: float, rounds: int) -> tuple[list[float], list[float]]:
    """The weights learned from a random start, and the error after each round."""
    w = random_start(seed)
    errors = list(descend(w, rate, rounds))
    return w, errors


def show(w: Sequence[float], errors: Sequence[float]) -> None:
    """Print the error at five points on the way, and then the network's four answers."""
    last = len(errors)
    for rnd in sorted({1, last // 6, last // 3, 2 * last // 3, last} - {0}):
        print(f"round {rnd:4}: error {errors[rnd - 1]:.4f}")
    for x1, x2, want in examples:
        print(x1, x2, "->", round(network(w, x1, x2), 2), "wanted", want)
    if trouble := verdict(w, errors):
        print(trouble)


# ---- Not in the unit: the ways in which a run can fail


def verdict(w: Sequence[float], errors: Sequence[float]) -> str:
    """What went wrong with a run, and what to try. It is empty if the network learned XOR."""
    misses = [abs(network(w, x1, x2) - want) for x1, x2, want in examples]
    if max(misses) < 0.25:  # every answer is clearly on the right side
        return ""
    if max(misses) > 0.95 or errors[-1] > errors[0] + 0.01:  # very wrong, or worse than before
        return "The steps were too large, so they jumped over the bottom. Try a smaller --rate."
    if errors[-1] > 0.2:  # saying 0.5 to everything gives 0.25
        return "The network is still on the flat plain. Try more --rounds, or another --seed."
    if errors[-1] < 0.95 * errors[len(errors) * 9 // 10 - 1]:  # the last tenth still helped
        return "The error is still going down, but it is not small yet. Try more --rounds."
    return "The network has not learned XOR. It is stuck in a shallow valley. Try another --seed."


if __name__ == "__main__":
    if sys.argv[1:] and "__file__" in globals():  # flags were typed; a notebook has no file
        from lessonkit.commands import run

        run("xor_train")
    else:
        show(*train(seed, rate, rounds))
