"""Logic gates wired by hand: what one neuron can do, and why XOR needs a row with a bend.

For example:

    python gate.py
    python gate.py table --shot xor.png
    python gate.py try --gate XOR --weights 1,1 --bias -0.5 --shot square.png
    python gate.py play
    python gate.py collapse
    python gate.py collapse --sizes 1,2,1 --weights 2,3,1,0,5,-1,4
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from lessonkit import Refusal, chart, cli, flags, windows
from lessonkit.algebra import equations, spaced
from lessonkit.figures import squares
from neuron import Act, Net, Row, layer, neuron, weight_count, weighted_sum
from raster import Buffer

CASES = [(0, 0), (0, 1), (1, 0), (1, 1)]
WANT = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "XOR": (0, 1, 1, 0)}

# The unit: three gates of one neuron each, as two weights and a bias.
WIRING = {"AND": ([1, 1], -1.5), "OR": ([1, 1], -0.5), "NAND": ([-1, -1], 1.5)}


def xor_network(x1: float, x2: float) -> float:
    """XOR from three neurons: at least one input is on, and not both are.

    >>> [xor_network(x1, x2) for x1, x2 in CASES]
    [0, 1, 1, 0]
    """
    h1 = neuron([x1, x2], *WIRING["OR"])
    h2 = neuron([x1, x2], *WIRING["NAND"])
    return neuron([h1, h2], *WIRING["AND"])


# The chapter: the same question asked of a 2-2-1 Net.
def hidden_row(g: float) -> list[float]:
    """Weights and biases for two neurons, 'at least one' and 'both', driven with gain g."""
    return [g, g, g, g, -g / 2, -1.5 * g]


def off_zero(g: float) -> list[float]:
    """All nine weights, with the output row priced for hidden neurons that idle at 0."""
    return hidden_row(g) + [1, -3, -0.5]


def off_minus(g: float) -> list[float]:
    """All nine weights, with the output row priced for hidden neurons that idle at -1."""
    return hidden_row(g) + [1, -1, -1]


def gate(name: str, act: Act, w: Sequence[float]) -> int:
    """Print the net's pass over the four cases, and return how many it gets right."""
    net = Net(2, 2, 1, w, act)
    print(f"  {name:8} {'in x':>9} {'in y':>9} {'hidden 1':>9} {'hidden 2':>9} {'out':>9}   says")
    right = 0
    for (x, y), want in zip(CASES, WANT["XOR"]):
        hid, out = net.forward([x, y])
        yes = out[0] > 0
        right += yes == want
        print(
            f"  {'':8} {x:9.2f} {y:9.2f} {hid[0]:9.4f} {hid[1]:9.4f} {out[0]:9.4f}"
            f"   {'yes' if yes else 'no':3} {'right' if yes == want else 'wrong'}"
        )
    print(f"  {'':8} {right} of 4\n")
    return right


def collapse(below: Row, above: Row) -> Row:
    """The one row that answers just as two rows do when nothing bends between them.

    >>> collapse(*Net(2, 2, 1, off_zero(10)).rows())
    ([-20, -20], [39.5])
    """
    (low_weights, low_biases), (high_weights, high_biases) = below, above
    hidden = len(low_biases)
    inputs = len(low_weights) // hidden
    weights = []
    for k in range(len(high_biases)):
        into_output = high_weights[k * hidden : (k + 1) * hidden]
        for i in range(inputs):  # input i reaches output k once through each hidden neuron
            weights.append(weighted_sum(low_weights[i::inputs], into_output, 0))
    # With every input at 0 the hidden row hands up its biases, so what comes out is the new bias.
    return weights, layer(low_biases, high_weights, high_biases)


def truth_table(name: str, weights: Sequence[float], bias: float) -> list[squares.Corner]:
    """For each of the four cases: the inputs, the neuron's sum, its answer, the gate's answer."""
    return [
        (case, weighted_sum(case, weights, bias), neuron(case, weights, bias), want)
        for case, want in zip(CASES, WANT[name])
    ]


def square(name: str, weights: Sequence[float], bias: float) -> Buffer:
    """The picture of one neuron's line across the four cases, beside its truth table."""
    return squares.one_line(name, weights, bias, truth_table(name, weights, bias))


def table(shot: Path | None = None) -> None:
    """AND, OR and NAND as single neurons, then the XOR network's forward pass."""
    for name, (weights, bias) in WIRING.items():
        attempt(name, weights, bias)
        print()
    print("XOR, as AND of two hidden neurons\n  x1 x2  h1 (OR)  h2 (NAND)  output")
    for x1, x2 in CASES:
        h1, h2 = (neuron([x1, x2], *WIRING[name]) for name in ("OR", "NAND"))
        print(f"  {x1:2} {x2:2} {h1:8} {h2:10} {xor_network(x1, x2):7}")
    print()
    for x1, x2 in CASES:
        print(x1, x2, "->", xor_network(x1, x2))
    if shot:
        chart.write(squares.two_lines(WIRING, xor_network, CASES), shot)


def attempt(
    gate: str = "AND", weights: Sequence[float] = (1, 1), bias: float = 0, shot: Path | None = None
) -> None:
    """One neuron with your weights, marked against a gate."""
    if len(weights) != 2:
        raise Refusal(f"--weights: a gate has two inputs, so give 2 weights, not {len(weights)}")
    print(f"{gate}, from weights {weights[0]:g} and {weights[1]:g}, bias {bias:g}")
    print("  x1 x2      sum  says  wanted")
    right = 0
    for (x1, x2), total, says, want in truth_table(gate, weights, bias):
        right += says == want
        print(f"  {x1:2} {x2:2} {total:8.3g} {says:5} {want:7}{'' if says == want else '  wrong'}")
    print(f"  {right} of 4")
    if shot:
        chart.write(square(gate, weights, bias), shot)


def play() -> None:
    """Move sliders until the neuron is the gate that you chose."""
    windows.play(
        "One neuron as a gate",
        lambda name, w1, w2, bias: square(name, [w1, w2], bias),
        [
            windows.Choice("gate", list(WANT)),
            windows.Slider("weight 1", -3, 3, step=0.25, start=1),  # floats hold quarters exactly
            windows.Slider("weight 2", -3, 3, step=0.25, start=1),
            windows.Slider("bias", -3, 3, step=0.25, start=-0.5),
        ],
        instead=f"{cli.command('gate')} try --gate OR --weights 1,1 --bias -0.5 --shot gate.png",
    )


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
MODES: cli.Modes = {"table": table, "try": attempt, "play": play, "collapse": show_collapse}

if __name__ == "__main__":
    cli.run(__doc__, FLAGS, MODES, bare="table")
