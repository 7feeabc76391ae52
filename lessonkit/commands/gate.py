"""gate.py's flags and pictures."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import gate as lesson
from gate import CASES, WANT, collapse, off_zero, truth_table
from lessonkit import charts
from lessonkit.charts import squares
from lessonkit.commands import flags, play
from lessonkit.commands.flags import Modes
from lessonkit.text.algebra import equations, spaced
from lessonkit.text.messages import Refusal
from neuron import Net, layer, weight_count
from raster import Buffer


def square(name: str, weights: Sequence[float], bias: float) -> Buffer:
    """The picture of one neuron's line across the four cases, beside its truth table."""
    return squares.one_line(name, weights, bias, truth_table(name, weights, bias))


def table(shot: Path | None = None) -> None:
    """AND, OR and NAND as single neurons, then the XOR network's forward pass."""
    lesson.table()
    if shot:
        h1, h2, *_, output = ((weights, bias) for weights, bias, _ in lesson.notes(0, 0))
        wiring = {"OR": h1, "NAND": h2, "AND": output}
        charts.write(squares.two_lines(wiring, lesson.xor_network, CASES), shot)


def attempt(
    gate: str = "AND", weights: Sequence[float] = (1, 1), bias: float = 0, shot: Path | None = None
) -> None:
    """One neuron with your weights, marked against a gate."""
    if len(weights) != 2:
        raise Refusal(f"--weights: a gate has two inputs, so give 2 weights, not {len(weights)}")
    lesson.attempt(gate, weights, bias)
    if shot:
        charts.write(square(gate, weights, bias), shot)


def show_collapse(
    sizes: Sequence[int] = (2, 2, 1), weights: Sequence[float] = tuple(off_zero(10))
) -> None:
    """A net with nothing between its rows, reduced to the one row that it equals."""
    inputs, hidden, outputs = sizes
    if len(weights) != (needed := weight_count(*sizes)):
        raise Refusal(
            f"a {inputs}-{hidden}-{outputs} net needs {needed} --weights, not {len(weights)}: "
            "hidden weights, hidden biases, output weights, output biases"
        )
    net = Net(inputs, hidden, outputs, weights)
    below, above = net.rows()
    single = collapse(below, above)
    print(f"a bare {inputs}-{hidden}-{outputs} net:")
    print(equations(below, "x", "h"))
    print(equations(above, "h", "out"))
    print("put the hidden sums into the output, and one row is left:")
    print(equations(single, "x", "out"))
    print("both, run on the same inputs:")
    for case in CASES if inputs == 2 else [[0] * inputs, [1] * inputs, range(2, inputs + 2)]:
        two, one = net.forward(case)[1], layer(case, *single)
        print(f"  {spaced(case)} -> two rows {spaced(two)}, one row {spaced(one)}")


FLAGS = {
    "gate": flags.choice("the gate to aim for", WANT),
    "weights": flags.numbers("the weights"),
    "bias": flags.number("the neuron's bias"),
    "sizes": flags.counts("inputs, hidden neurons and outputs", 3, most=100),
    "shot": flags.SHOT,
}
MODES: Modes = {"table": table, "try": attempt, "play": play.gate, "collapse": show_collapse}
BARE = "table"
