"""Gradient descent with nine weights: a network learns XOR from a random start, by nudging.

For example:

    python xor_train.py
    python xor_train.py --explain --shot xor-learned.png
    python xor_train.py --seed 2
    python xor_train.py --rate 0.5 --rounds 10000
"""

from __future__ import annotations

import random
import sys
from collections.abc import Callable, Sequence

from squash import sigmoid


def network(w: Sequence[float], x1: float, x2: float) -> float:
    """Three sigmoid neurons. Each takes three numbers from w: two weights, then its bias.

    >>> network([0.0] * 9, 1, 0)
    0.5
    """
    # The page adds each bias last. Starting from it rounds just as the captain's neuron does.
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
rate = 2.0
tiny = 0.0001
rounds = 3000


def slopes(
    measure: Callable[[Sequence[float]], float], w: Sequence[float], tiny: float = tiny
) -> list[float]:
    """The page's first inner loop: each weight's slope, found by nudging that one alone.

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


def train(
    seed: int, rate: float, rounds: int, after_round: Callable[[], None] = lambda: None
) -> tuple[list[float], list[float]]:
    """The weights learned from a random start, and the error after each round."""
    rng = random.Random(seed)  # the same numbers as random.seed(seed), but ours alone
    w = [rng.uniform(-1, 1) for _ in range(9)]
    errors = []
    for _ in range(rounds):
        found = slopes(error, w)
        for i in range(9):  # the second inner loop: every weight steps downhill
            w[i] = w[i] - rate * found[i]
        errors.append(error(w))  # the page prints here; we keep it, so that it can be drawn too
        after_round()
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


# ---- Not on the page: telling the ways in which a run can fail


def verdict(w: Sequence[float], errors: Sequence[float]) -> str:
    """What went wrong with a run and what to try: nothing, if it learned XOR."""
    misses = [abs(network(w, x1, x2) - want) for x1, x2, want in examples]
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


if __name__ == "__main__":
    if sys.argv[1:]:  # the kit deals with flags
        from lessonkit.commands import run

        run("xor_train")
    else:
        show(*train(seed, rate, rounds))
