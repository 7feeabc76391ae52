"""Logic gates with weights chosen by hand: what one neuron can do, and why XOR needs three.

One neuron can only split its cases with a straight line. Such cases are linearly separable.
The unit's part begins at `xor_network`, and its widget and table begin at `truth_table`.
The chapter's part begins at `hidden_row`, and its algebra is in `collapse`.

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
from collections.abc import Sequence

from neuron import Act, Net, Row, layer, neuron, weighted_sum

# ---- The unit's listing


def xor_network(x1: float, x2: float) -> float:
    """XOR from three neurons: at least one input is on, and not both are.

    >>> xor_network(0, 1), xor_network(1, 1)
    (1, 0)
    """
    h1 = neuron([x1, x2], [1, 1], -0.5)  # OR
    h2 = neuron([x1, x2], [-1, -1], 1.5)  # NAND
    return neuron([h1, h2], [1, 1], -1.5)  # AND


def listing() -> None:
    """Print the network's answer for every pair of inputs."""
    for x1 in [0, 1]:
        for x2 in [0, 1]:
            print(x1, x2, "->", xor_network(x1, x2))


# ---- The chapter's listing: the same question, asked of a 2-2-1 Net

CASES = [(0, 0), (0, 1), (1, 0), (1, 1)]
WANT = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "XOR": (0, 1, 1, 0)}


def hidden_row(g: float) -> list[float]:
    """The weights and biases of two neurons, 'at least one' and 'both'. The gain g scales them."""
    return [g, g, g, g, -g / 2, -1.5 * g]


def off_zero(g: float) -> list[float]:
    """All nine weights, for hidden neurons that answer 0 when they are off."""
    return hidden_row(g) + [1, -3, -0.5]


def off_minus(g: float) -> list[float]:
    """All nine weights, for hidden neurons that answer -1 when they are off."""
    return hidden_row(g) + [1, -1, -1]


def gate(name: str, s: Act, w: Sequence[float]) -> int:  # name is the chapter's s.Name
    """Print what the net does in the four cases, and return how many it gets right."""
    n = Net(2, 2, 1, w, squash=s)
    hid, out = n.buffers()
    print(f"  {name:8} {'in x':>9} {'in y':>9} {'hidden 1':>9} {'hidden 2':>9} {'out':>9}   says")
    right = 0
    for i, c in enumerate(CASES):
        inputs = [c[0], c[1]]  # the chapter's `in`
        n.forward(inputs, hid, out)
        yes, said, mark = out[0] > 0, "no", "wrong"
        if yes:
            said = "yes"
        if yes == WANT["XOR"][i]:  # the chapter's want[i]
            right += 1
            mark = "right"
        print(f"  {'':8} {c[0]:9.2f} {c[1]:9.2f} {hid[0]:9.4f} {hid[1]:9.4f}", end="")
        print(f" {out[0]:9.4f}   {said:3} {mark}")
    print(f"  {'':8} {right} of 4\n")
    return right


# ---- Not in either listing: the chapter's algebra, and the unit's widget and table


def collapse(below: Row, above: Row) -> Row:
    """The one row that gives the same answers as two rows with no squash between them.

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
    # When every input is 0, the hidden sums are the biases. So the output is then the new bias.
    return weights, layer(low_biases, high_weights, high_biases)


# Each of these gates is one neuron, with two weights and a bias.
WIRING = {"AND": ([1, 1], -1.5), "OR": ([1, 1], -0.5), "NAND": ([-1, -1], 1.5)}
Corner = tuple[tuple[int, int], float, float, int]


def truth_table(name: str, weights: Sequence[float], bias: float) -> list[Corner]:
    """For each of the four cases: the inputs, the neuron's sum, its answer, the gate's answer."""
    return [
        (case, weighted_sum(case, weights, bias), neuron(case, weights, bias), want)
        for case, want in zip(CASES, WANT[name])
    ]


def attempt(gate: str = "AND", weights: Sequence[float] = (1, 1), bias: float = 0) -> None:
    """Try one neuron with your own weights, and see whether it acts as the gate."""
    print(f"{gate}, from weights {weights[0]:g} and {weights[1]:g}, bias {bias:g}")
    print("  x1 x2      sum  says  wanted")
    right = 0
    for (x1, x2), total, says, want in truth_table(gate, weights, bias):
        right += says == want
        print(f"  {x1:2} {x2:2} {total:8.3g} {says:5} {want:7}{'' if says == want else '  wrong'}")
    print(f"  {right} of 4")


def table() -> None:
    """AND, OR and NAND as single neurons, then the XOR network's forward pass."""
    for name, (weights, bias) in WIRING.items():
        attempt(name, weights, bias)
        print()
    print("XOR, as AND of two hidden neurons\n  x1 x2  h1 (OR)  h2 (NAND)  output")
    for x1, x2 in CASES:  # xor_network does not return h1 and h2, so these neurons are WIRING's
        h1 = neuron([x1, x2], *WIRING["OR"])
        h2 = neuron([x1, x2], *WIRING["NAND"])
        output = neuron([h1, h2], *WIRING["AND"])
        print(f"  {x1:2} {x2:2} {h1:8} {h2:10} {output:7}")
    print()
    listing()


if __name__ == "__main__":
    if sys.argv[1:] and "__file__" in globals():  # flags were typed; a notebook has no file
        from lessonkit.commands import run

        run("gate")
    else:
        table()
