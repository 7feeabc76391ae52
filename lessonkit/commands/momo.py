"""momo.py's flags, advice, picture and widget."""

from __future__ import annotations

import math
from pathlib import Path

import momo
from lessonkit import charts, widgets
from lessonkit.charts import learning
from lessonkit.commands import flags
from lessonkit.commands.flags import Modes
from lessonkit.text.messages import Refusal
from lessonkit.widgets.sliders import Downhill
from momo import Pairs, best_price, error, rate_limit
from raster import Buffer

FEWEST_PLATES = 0.001


def walk(start: float, rate: float, steps: int, bills: Pairs) -> Pairs:
    """The lesson's walk, up to where floats can no longer follow it."""
    path = momo.descend(start, rate, steps, bills)
    for at, (s, w) in enumerate(path):
        if not math.isfinite(error(w, bills)):  # too large for a float
            return path[:at]
        if s == 0 and not at_bottom(w, bills):  # so large that a nudge no longer shows
            return path[: at + 1]
    return path


def at_bottom(w: float, bills: Pairs) -> bool:
    """Is w within half a percent of the best price?"""
    return math.isclose(w, best_price(bills), rel_tol=0.005, abs_tol=0.01)


def verdict(path: Pairs, rate: float, bills: Pairs) -> list[str]:
    """What went wrong with a walk and what to try: nothing, if it found the bottom."""
    limit, said = rate_limit(bills), []
    settled = bool(path) and at_bottom(path[-1][1], bills)
    stuck = bool(path) and path[-1][0] == 0 and not settled
    lower = f"Try a learning rate below {limit:.4g}."
    if math.isclose(rate, limit, rel_tol=1e-4):
        said.append(f"It bounces from side to side for ever. {lower}")
    elif rate > limit:
        said.append(f"It runs away: each step jumps too far. {lower}")
    elif stuck:
        said.append(f"It cannot move. Try a first guess nearer to {best_price(bills):.3g}.")
    elif not settled:
        said.append(f"It has not reached the bottom, at {best_price(bills):.2f}.")
        said[0] += f" Try more steps, or a learning rate near {limit / 2:.2g}."
    if stuck:
        said.append("That slope of 0 is not the bottom: the nudge was lost to rounding.")
    return said


def walked(rate: float, start: float, steps: int, bills: Pairs = momo.bills) -> learning.Walk:
    """A walk, with all that is needed to draw it."""
    path = walk(start, rate, steps, bills)
    said = verdict(path, rate, bills) if steps else []
    return learning.Walk(bills, [start, *(w for _, w in path)], said[0] if said else "")


def bowl(rate: float, start: float, steps: int, bills: Pairs = momo.bills) -> Buffer:
    """The picture of the error at every price, with each step of a walk on it."""
    return learning.bowl(walked(rate, start, steps, bills), rate)


def run(
    rate: float = momo.rate,
    start: float = momo.w,
    steps: int = momo.steps,
    bills: Pairs = momo.bills,
    shot: Path | None = None,
) -> None:
    """Learn the price, and print every step."""
    if any(plates < FEWEST_PLATES for plates, _ in bills):
        raise Refusal("--bills: every bill needs some plates; write plates:rupees, like 2:300")
    path = walk(start, rate, steps, bills)
    momo.show(path, bills)
    for line in verdict(path, rate, bills):
        print(line)
    if shot:
        charts.write(bowl(rate, start, steps, bills), shot)


def play() -> None:
    """Choose a learning rate and a first guess with sliders, then go downhill a step at a time."""
    widgets.show(Downhill(walked))


FLAGS = {
    "rate": flags.positive("the learning rate"),
    "start": flags.number("the first guess at the price"),
    "steps": flags.count("how many steps to take", 1, 100_000),
    "bills": flags.pairs("your own bills as plates:rupees", "1:160,2:300"),
    "shot": flags.SHOT,
}
MODES: Modes = {"run": run, "play": play}
BARE = "run"
