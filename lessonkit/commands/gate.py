"""gate.py's flags and pictures, and its rows of neurons written out as algebra."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from types import FunctionType

import gate as lesson
from gate import CASES, WANT, collapse, off_zero, truth_table
from lessonkit import charts
from lessonkit.charts import networks
from lessonkit.commands import flags, play
from lessonkit.commands.flags import Modes
from lessonkit.text.messages import Refusal
from neuron import Act, Net, Row, layer, neuron, weight_count
from raster import Buffer


def square(name: str, weights: Sequence[float], bias: float) -> Buffer:
    """The picture of one neuron's line across the four cases, beside its truth table."""
    return networks.one_line(name, weights, bias, truth_table(name, weights, bias))


def neurons_of_xor() -> list[tuple[Sequence[float], float]]:
    """The weights and bias of each neuron that xor_network uses, so that an edit is drawn too."""
    used = []

    def noting(inputs: Sequence[float], weights: Sequence[float], bias: float, *act: Act) -> float:
        used.append((weights, bias))
        return neuron(inputs, weights, bias, *act)

    # This is a copy of the lesson's function, in which the name `neuron` means `noting`.
    FunctionType(lesson.xor_network.__code__, {**vars(lesson), "neuron": noting})(0, 0)
    return used


def table(shot: Path | None = None) -> None:
    """AND, OR and NAND as single neurons, then the XOR network's forward pass."""
    lesson.table()
    if shot:
        h1, h2, *_, output = neurons_of_xor()
        wiring = {"OR": h1, "NAND": h2, "AND": output}
        charts.write(networks.two_lines(wiring, lesson.xor_network, CASES), shot)


def attempt(
    gate: str = "AND", weights: Sequence[float] = (1, 1), bias: float = 0, shot: Path | None = None
) -> None:
    """Try one neuron with your own weights, and see whether it acts as the gate."""
    if len(weights) != 2:
        raise Refusal(f"--weights: a gate has two inputs, so give 2 weights, not {len(weights)}")
    lesson.attempt(gate, weights, bias)
    if shot:
        charts.write(square(gate, weights, bias), shot)


def equation(weights: Sequence[float], bias: float, names: Sequence[str]) -> str:
    """A neuron's sum as algebra.

    >>> equation([-20, -20], 39.5, "xy"), equation([2, -3], -1, "xy")
    ('-20(x+y) + 39.5', '2*x - 3*y - 1')
    """
    if len(weights) > 1 and len(set(weights)) == 1:
        terms = [f"{weights[0]:g}({'+'.join(names)})"]
    else:
        terms = [f"{w:g}*{name}" for w, name in zip(weights, names)]
    return " + ".join([*terms, f"{bias:g}"]).replace("+ -", "- ")


def names(letter: str, count: int) -> list[str]:
    """What a row's values are called.

    >>> names("x", 2), names("h", 2), names("out", 1)
    (['x', 'y'], ['h1', 'h2'], ['out'])
    """
    if letter == "x" and count <= 3:
        return list("xyz"[:count])
    return [letter] if count == 1 else [f"{letter}{k + 1}" for k in range(count)]


def equations(row: Row, reads: str, makes: str) -> str:
    """One equation for each neuron of a row. The two letters name its inputs and its answers."""
    weights, biases = row
    n = len(weights) // len(biases)
    return "\n".join(
        f"  {name} = {equation(weights[j * n : (j + 1) * n], biases[j], names(reads, n))}"
        for j, name in enumerate(names(makes, len(biases)))
    )


def spaced(values: Sequence[float]) -> str:
    """Numbers with spaces between them."""
    return " ".join(f"{value:g}" for value in values)


def show_collapse(
    sizes: Sequence[int] = (2, 2, 1), weights: Sequence[float] = tuple(off_zero(10))
) -> None:
    """Turn a net with no squash into the one row that gives the same answers."""
    inputs, hidden, outputs = sizes
    if len(weights) != (needed := weight_count(*sizes)):
        raise Refusal(
            f"a {inputs}-{hidden}-{outputs} net needs {needed} --weights, not {len(weights)}; "
            "give the hidden weights, the hidden biases, the output weights and the output biases"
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
    "gate": flags.choice("the gate that the neuron should act as", WANT),
    "weights": flags.numbers("the weights, with commas between them"),
    "bias": flags.number("the neuron's bias"),
    "sizes": flags.counts("inputs, hidden neurons and outputs", 3, most=100),
    "shot": flags.SHOT,
}
MODES: Modes = {"table": table, "try": attempt, "play": play.gate, "collapse": show_collapse}
BARE = "table"
