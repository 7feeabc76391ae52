"""Gradient descent with one weight: what one plate costs, learned from four momo-shop bills.

The error here is the mean squared error, or loss. Its slope is also called its derivative.

For example:

    python momo.py
    python momo.py --rate 0.12 --steps 20 --shot bowl.png
    python momo.py --rate 0.2 --steps 50
    python momo.py --bills 1:160,2:300 --start 0
    python momo.py play
"""

from __future__ import annotations

import sys
from collections.abc import Sequence

Pairs = Sequence[tuple[float, float]]

bills: Pairs = [(1, 160), (2, 300), (3, 470), (4, 610)]  # plates eaten, and rupees paid


def error(w: float, bills: Pairs = bills) -> float:
    """How wrong a price of w is: each bill's miss, squared, then averaged.

    >>> error(150)
    150.0
    """
    total = 0.0
    for plates, paid in bills:
        miss = w * plates - paid
        total = total + miss * miss
    return total / len(bills)


def slope(w: float, bills: Pairs = bills) -> float:
    """How much the error changes for each rupee added to w. A tiny nudge to w shows it.

    >>> round(slope(100))
    -805
    """
    tiny = 0.001
    return (error(w + tiny, bills) - error(w, bills)) / tiny


w: float = 100  # the first guess
rate = 0.05  # the learning rate
steps = 6


def descend(w: float, rate: float, steps: int, bills: Pairs = bills) -> Pairs:
    """Walk downhill from w. Returns each step's slope and the w that it led to."""
    path = []
    for _ in range(steps):
        s = slope(w, bills)
        w = w - rate * s
        path.append((s, w))  # the unit prints here; we keep the step, so that we can draw it too
    return path


def show(path: Pairs, bills: Pairs = bills) -> None:
    """Print a walk, with one line for each step."""
    for step, (s, w) in enumerate(path, 1):
        print(f"step {step}: slope {s:8.1f}, w = {w:6.2f}, error {error(w, bills):8.1f}")


# ---- Not in the unit: what algebra says about the bowl. Gradient descent uses none of it


def best_price(bills: Pairs = bills) -> float:
    """The w at the very bottom of the bowl.

    >>> round(best_price(), 2)
    153.67
    """
    return sum(n * paid for n, paid in bills) / sum(n * n for n, _ in bills)


def rate_limit(bills: Pairs = bills) -> float:
    """The learning rate at which each step crosses the bowl, and lands just as high as before.

    >>> rate_limit() == 2 / 15
    True
    """
    return len(bills) / sum(n * n for n, _ in bills)


if __name__ == "__main__":
    if sys.argv[1:] and "__file__" in globals():  # flags were typed; a notebook has no file
        from lessonkit.commands import run

        run("momo")
    else:
        show(descend(w, rate, steps))
