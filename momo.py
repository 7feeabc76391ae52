"""Gradient descent with one weight: what one plate costs, learned from four momo-shop bills.

For example:

    python momo.py
    python momo.py --rate 0.12 --steps 20 --shot bowl.png
    python momo.py --rate 0.2 --steps 50
    python momo.py --bills 1:160,2:300 --start 0
    python momo.py play
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

from lessonkit import Refusal, chart, cli, flags, windows
from lessonkit.figures import descent
from raster import Buffer

Bills = Sequence[tuple[float, float]]  # plates eaten, and rupees paid
BILLS: Bills = ((1, 160), (2, 300), (3, 470), (4, 610))
TINY = 0.001


def error(w: float, bills: Bills = BILLS) -> float:
    """How wrong a price of w is: each bill's miss, squared, then averaged.

    >>> error(150)
    150.0
    """
    total = 0.0
    for plates, paid in bills:
        miss = w * plates - paid
        total = total + miss * miss
    return total / len(bills)


def slope(w: float, bills: Bills = BILLS) -> float:
    """The change in the error for each rupee added to w, felt with a tiny nudge.

    >>> round(slope(100))
    -805
    """
    return (error(w + TINY, bills) - error(w, bills)) / TINY


def descend(w: float, rate: float, steps: int, bills: Bills = BILLS) -> list[tuple[float, float]]:
    """Walk downhill from w. Returns each step's slope and the w that it led to."""
    path = []
    for _ in range(steps):
        s = slope(w, bills)
        w = w - rate * s
        if not math.isfinite(error(w, bills)):  # too large for a float
            break
        path.append((s, w))
        if s == 0 and w + TINY == w:  # w is so large that a nudge no longer changes it
            break
    return path


# The walk knows nothing of what follows. Algebra gives these, and we use them to judge it.
def best_price(bills: Bills = BILLS) -> float:
    """The w at the very bottom of the bowl.

    >>> round(best_price(), 2)
    153.67
    """
    return math.fsum(n * paid for n, paid in bills) / math.fsum(n * n for n, _ in bills)


def rate_limit(bills: Bills = BILLS) -> float:
    """The rate at which a step lands as far past the bottom as it began before it.

    >>> rate_limit() == 2 / 15
    True
    """
    return len(bills) / math.fsum(n * n for n, _ in bills)


def at_bottom(w: float, bills: Bills) -> bool:
    """Is w within half a percent of the best price?"""
    return math.isclose(w, best_price(bills), rel_tol=0.005, abs_tol=10 * TINY)


def verdict(path: list[tuple[float, float]], rate: float, bills: Bills) -> list[str]:
    """What went wrong with a walk and what to try: nothing, if it found the bottom."""
    limit, said = rate_limit(bills), []
    settled = bool(path) and at_bottom(path[-1][1], bills)
    stuck = bool(path) and path[-1][0] == 0 and not settled
    if math.isclose(rate, limit, rel_tol=1e-4):
        said.append(f"It bounces from side to side for ever. Try a rate below {limit:.4g}.")
    elif rate > limit:
        said.append(f"It runs away, overshooting more each step. Try a rate below {limit:.4g}.")
    elif stuck:
        said.append(f"It cannot move. Try a first guess nearer to {best_price(bills):.3g}.")
    elif not settled:
        said.append(
            f"It has not reached the bottom, at {best_price(bills):.2f}. "
            f"Try more steps, or a rate nearer to {limit / 2:.2g}."
        )
    if stuck:
        said.append("That slope of 0 is not the bottom: the nudge was lost to rounding.")
    return said


def bowl(rate: float, start: float, steps: int, bills: Bills = BILLS) -> Buffer:
    """The picture of the error at every price, with each step of a walk on it."""
    path = descend(start, rate, steps, bills)
    guesses = [start] + [w for _, w in path]
    said = verdict(path, rate, bills) if steps else []
    return descent.bowl(lambda w: error(w, bills), guesses, best_price(bills), rate, said)


def run(
    rate: float = 0.05,
    start: float = 100,
    steps: int = 6,
    bills: Bills = BILLS,
    shot: Path | None = None,
) -> None:
    """Learn the price, and print every step."""
    if any(plates < TINY for plates, _ in bills):
        raise Refusal("--bills: every bill needs some plates; write plates:rupees, like 2:300")
    path = descend(start, rate, steps, bills)
    for step, (s, w) in enumerate(path, 1):
        print(f"step {step}: slope {s:8.1f}, w = {w:6.2f}, error {error(w, bills):8.1f}")
    for line in verdict(path, rate, bills):
        print(line)
    if shot:
        chart.write(bowl(rate, start, steps, bills), shot)


def play() -> None:
    """Choose a rate and a first guess with sliders, then go downhill a step at a time."""
    windows.play(
        "Downhill with momos",
        bowl,
        [
            windows.Slider("learning rate", 0.005, 0.2, step=0.005, start=0.05),
            windows.Slider("first guess", 0, 300, step=5, start=100),
            windows.Counter("Step"),
        ],
        instead=f"{cli.command('momo')} --rate 0.12 --start 100 --steps 6 --shot bowl.png",
    )


FLAGS = {
    "rate": flags.positive("the learning rate"),
    "start": flags.number("the first guess at the price"),
    "steps": flags.count("how many steps to take", 1, 100_000),
    "bills": flags.pairs("your own bills as plates:rupees", "1:160,2:300"),
    "shot": flags.SHOT,
}
MODES: cli.Modes = {"run": run, "play": play}

if __name__ == "__main__":
    cli.run(__doc__, FLAGS, MODES, bare="run")
