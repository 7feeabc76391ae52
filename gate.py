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

import sys
from collections.abc import Callable, Sequence

from neuron import Act, Net, Row, layer, neuron, weighted_sum

# ---- The unit's listing. `neuron` is a parameter here so that `notes`, below, can listen in


def xor_network(x1: float, x2: float, neuron: Callable[..., float] = neuron) -> float:
    """XOR from three neurons: at least one input is on, and not both are.

    >>> xor_network(0, 1), xor_network(1, 1)
    (1, 0)
    """
    h1 = neuron([x1, x2], [1, 1], -0.5)  # OR
    h2 = neuron([x1, x2], [-1, -1], 1.5)  # NAND
    return neuron([h1, h2], [1, 1], -1.5)  # AND


def listing() -> None:
    """Print its answer for every pair of inputs."""
    for x1 in [0, 1]:
        for x2 in [0, 1]:
            print(x1, x2, "->", xor_network(x1, x2))


# ---- The chapter's listing: the same question, asked of a 2-2-1 Net

CASES = [(0, 0), (0, 1), (1, 0), (1, 1)]
WANT = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "XOR": (0, 1, 1, 0)}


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


# ---- Not in either listing: the chapter's algebra, and the unit's widget and table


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


# Three gates of one neuron each, as two weights and a bias.
WIRING = {"AND": ([1, 1], -1.5), "OR": ([1, 1], -0.5), "NAND": ([-1, -1], 1.5)}
Corner = tuple[tuple[int, int], float, float, int]


def truth_table(name: str, weights: Sequence[float], bias: float) -> list[Corner]:
    """For each of the four cases: the inputs, the neuron's sum, its answer, the gate's answer."""
    return [
        (case, weighted_sum(case, weights, bias), neuron(case, weights, bias), want)
        for case, want in zip(CASES, WANT[name])
    ]


def attempt(gate: str = "AND", weights: Sequence[float] = (1, 1), bias: float = 0) -> None:
    """One neuron with your weights, marked against a gate."""
    print(f"{gate}, from weights {weights[0]:g} and {weights[1]:g}, bias {bias:g}")
    print("  x1 x2      sum  says  wanted")
    right = 0
    for (x1, x2), total, says, want in truth_table(gate, weights, bias):
        right += says == want
        print(f"  {x1:2} {x2:2} {total:8.3g} {says:5} {want:7}{'' if says == want else '  wrong'}")
    print(f"  {right} of 4")


def notes(x1: float, x2: float) -> list[tuple[list[float], float, float]]:
    """The weights, the bias and the answer of each neuron that xor_network uses."""
    taken = []

    def noting(inputs: list[float], weights: list[float], bias: float) -> float:
        answer = neuron(inputs, weights, bias)
        taken.append((weights, bias, answer))
        return answer

    xor_network(x1, x2, noting)
    return taken


def table() -> None:
    """AND, OR and NAND as single neurons, then the XOR network's forward pass."""
    for name, (weights, bias) in WIRING.items():
        attempt(name, weights, bias)
        print()
    print("XOR, as AND of two hidden neurons\n  x1 x2  h1 (OR)  h2 (NAND)  output")
    for x1, x2 in CASES:
        h1, h2, *_, output = (answer for _, _, answer in notes(x1, x2))
        print(f"  {x1:2} {x2:2} {h1:8} {h2:10} {output:7}")
    print()
    listing()


if __name__ == "__main__":
    if sys.argv[1:]:  # the kit deals with flags
        from lessonkit.commands import run

        run("gate")
    else:
        table()
