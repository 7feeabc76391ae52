"""squash.py's flags and pictures."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path

import squash
from lessonkit import charts
from lessonkit.charts import networks
from lessonkit.commands import flags
from lessonkit.commands.flags import Modes
from squash import ACTIONS, SQUASHES


def curve(sums: Sequence[float] = squash.SUMS, shot: Path | None = None) -> None:
    """Each candidate's answers near zero, far from it, and at infinity. It can draw the sigmoid."""
    squash.curve(sums)
    if shot:
        charts.write(networks.sigmoid_chart(sums), shot)


def plot(shot: Path = Path("squash-four.png")) -> None:
    """The four curves as a picture, with a hash (a fingerprint) of each panel."""
    big = squash.plot().enlarged(3)
    charts.save(big, shot)
    print(f"  wrote {shot.as_posix()} at 3 times, {big.width} by {big.height}")


def cost(
    creatures: int = 3000, sizes: Sequence[int] | None = None, shot: Path | None = None
) -> None:
    """The work in one forward pass, and the largest answer that one hidden neuron can give."""
    squash.cost(creatures, sizes)
    if shot:
        charts.write(networks.one_pass(*sizes or squash.CONTROLLER), shot)


FLAGS = {
    "sums": flags.numbers("the sums to try; inf and -inf are allowed", largest=math.inf),
    "gain": flags.number("the neuron's one weight"),
    "steps": flags.count("how many small steps lie between the bearings -1 and 1", 1, 100_000),
    "hidden": flags.number("the gain, which is the size of each hidden weight"),
    "output": flags.numbers("your own output row: two weights and a bias", 3),
    "squash": flags.choice("try only this squash", SQUASHES),
    "scores": flags.numbers("one score for each of the six actions", len(ACTIONS), math.inf),
    "creatures": flags.count("how many networks run on each tick", 1, 10**12),
    "sizes": flags.counts("inputs, hidden neurons and outputs, in place of 24,12,6", 3, 2000),
    "shot": flags.SHOT,
}
MODES: Modes = {
    "hand": squash.hand,
    "curve": curve,
    "plot": plot,
    "bearing": squash.bearing,
    "gate": squash.gates,
    "pick": squash.pick,
    "cost": cost,
}
