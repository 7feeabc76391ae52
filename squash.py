"""The chapter, mode by mode: four functions that could go between two rows, and how to choose.

The standard name for a squash is an activation function.

For example:

    python squash.py hand
    python squash.py curve --shot sigmoid.png
    python squash.py curve --sums -0.3,1.7,40
    python squash.py plot --shot four.png
    python squash.py bearing --gain 0.5
    python squash.py gate --hidden 1
    python squash.py gate --output 1,-1,-1 --squash tanh
    python squash.py pick --scores -1.42,-0.35,-2.10,-0.88,-0.61,0.40
    python squash.py cost --sizes 24,12,6 --shot pass.png

The chapter's own spelling works too: python squash.py -mode bearing -gain 0.5
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from gate import gate, hidden_row, off_minus, off_zero
from neuron import Act, Net, step, weight_count
from raster import Buffer, Rect, text_width

# ---- The five squashes. Step is the one that neuron.py already has


def bare(z: float) -> float:
    """The sum, unchanged. This is also called the identity function."""
    return z


def sigmoid(z: float) -> float:
    """An S-shaped curve from 0 to 1.

    >>> sigmoid(-1000), sigmoid(0), sigmoid(1000)
    (0.0, 0.5, 1.0)
    """
    try:
        return 1 / (1 + math.exp(-z))
    except OverflowError:  # Go's exp gives infinity here, and 1 / infinity is 0
        return 0.0


def tanh(z: float) -> float:
    """An S-shaped curve from -1 to 1, which is 0 at a sum of 0.

    >>> tanh(-1000), tanh(0), tanh(1000)
    (-1.0, 0.0, 1.0)
    """
    return math.tanh(z)


def relu(z: float) -> float:
    """The rectifier. It is never below 0, and it has no upper limit.

    >>> relu(-1000.0), relu(1000.0)
    (0.0, 1000.0)
    """
    return 0.0 if z < 0 else z


# In the loops below, `name` is the chapter's s.Name, and s(x) is its s.F(x).
SQUASHES: dict[str, Act] = {
    "bare": bare,
    "step": step,
    "sigmoid": sigmoid,
    "tanh": tanh,
    "relu": relu,
}
FOUR = {name: s for name, s in SQUASHES.items() if s is not bare}


# ---- The seven modes, in the chapter's order


def head(first: str) -> None:
    """Print the names over a table of the four candidates."""
    print(f"  {first:>9}", end="")  # end="" stays on the same line, as Go's Printf does
    for name in FOUR:
        print(f" {name:>11}", end="")
    print()


def hand() -> None:
    """One hidden neuron on two ticks, and how much of the difference each squash passes on."""
    w = [1.5, -1.0]
    bias = -0.20
    ticks = [[0.80, -0.50], [-0.40, 0.60]]

    print(f"squash: one hidden neuron, weights {w[0]:.2f} and {w[1]:.2f}, bias {bias:.2f}")
    print(f"  {'sense a':>8} {'sense b':>8} {'sum':>9}", end="")
    for name in FOUR:
        print(f" {name:>11}", end="")
    print()

    got: list[list[float]] = [[], []]
    sums = [0.0, 0.0]  # the chapter's `sum`, which is the name of a function in Python
    for t, inputs in enumerate(ticks):  # inputs is the chapter's `in`
        sums[t] = inputs[0] * w[0] + inputs[1] * w[1] + bias
        print(f"  {inputs[0]:8.2f} {inputs[1]:8.2f} {sums[t]:9.4f}", end="")
        for s in FOUR.values():
            v = s(sums[t])
            got[t].append(v)
            print(f" {v:11.6f}", end="")
        print()

    print(f"\n  the two sums differ by {sums[0] - sums[1]:.4f}; what each one passes upward:")
    for i, name in enumerate(FOUR):
        print(f"  {name:>9} {got[0][i] - got[1][i]:11.6f}")


def answers(x: float, squashes: dict[str, Act] = FOUR) -> str:
    """Each candidate's answer for one sum, in columns. The chapter's curve has this loop twice."""
    return "".join(" " + fixed(s(x), 11, 6) for s in squashes.values())


SUMS = (-4, -2, -1, -0.5, -0.1, 0, 0.1, 0.5, 1, 2, 4)


def curve(sums: Sequence[float] = SUMS) -> None:
    """Each candidate's answers near zero, far from zero, and at both infinities."""
    print("squash: one number in, one number out")
    head("sum")
    for x in sums:
        print(f"  {fixed(x, 9, 2)}{answers(x)}")
    print()
    head("far out")
    for x in (-20, 20):
        print(f"  {x:9.2f}{answers(x)}")
    print("  the floor and the ceiling each one is walled in by:")
    for name, s in FOUR.items():
        lo, hi = s(-math.inf), s(math.inf)
        print(f"  {name:>9} {fixed(lo, 11, 4)} {fixed(hi, 11, 4)}")


PANEL = 65  # odd, so that the axes have a middle row and a middle column to lie on
HALF = PANEL // 2
GAP, LAB = 4, 8  # pixels between panels, and pixels for the name under each
PER_X, PER_Y = 8, 25  # pixels for each unit of sum, and for each unit of answer
GROUND, RULE, INK, TAG = 0x181A29, 0x323847, 0xF0BE35, 0x8A979E
STRIP = 0x0B0C14  # the chapter does not give this colour or its font, so the last hash differs


def col(x: float) -> int:
    """The column of a panel that a sum falls in."""
    return HALF + rounded(x * PER_X)  # Python's round() would send 12.5 down to 12


def row(y: float) -> int:
    """The row of a panel that an answer falls in."""
    return HALF - rounded(y * PER_Y)


def panel(b: Buffer, ox: int, oy: int, s: Act) -> tuple[int, int]:
    """Draw one curve with its corner at (ox, oy). Count the columns that fit, and the others."""
    b.set_clip(Rect(ox, oy, ox + PANEL, oy + PANEL))
    b.fill_rect(Rect(ox, oy, ox + PANEL, oy + PANEL), GROUND)
    b.line(ox, oy + row(0), ox + PANEL - 1, oy + row(0), RULE)
    b.line(ox + col(0), oy, ox + col(0), oy + PANEL - 1, RULE)

    inside, off = 0, 0
    px, py = 0, 0  # the point before this one
    for c in range(PANEL):
        x = (c - HALF) / PER_X
        r = row(s(x))
        if 0 <= r < PANEL:
            inside += 1
        else:
            off += 1
        if c > 0:
            b.line(ox + px, oy + py, ox + c, oy + r, INK)
        px, py = c, r
    b.set_clip(b.bounds)
    return inside, off


def plot() -> Buffer:
    """The four curves as a picture, with a hash (a fingerprint) of each panel."""
    b = Buffer(GAP + len(FOUR) * (PANEL + GAP), GAP + PANEL + 2 + LAB + GAP, STRIP)
    wide, tall = HALF / PER_X, HALF / PER_Y
    print(f"squash: four panels of {PANEL} by {PANEL}, {b.width} by {b.height} altogether")
    print(f"  each panel runs {-wide:.2f} to {wide:.2f} across at {PER_X} pixels a unit,")
    print(f"  and {-tall:.2f} to {tall:.2f} down at {PER_Y} pixels a unit")
    print(f"  {'':9} {'plotted':>8} {'off top':>8}  its own panel")
    for i, (name, s) in enumerate(FOUR.items()):
        ox = GAP + i * (PANEL + GAP)
        inside, off = panel(b, ox, GAP, s)
        b.text(ox + (PANEL - text_width(name.upper())) // 2, GAP + PANEL + 3, name.upper(), TAG)
        own = b.crop(Rect(ox, GAP, ox + PANEL, GAP + PANEL))
        print(f"  {name:>9} {inside:8} {off:8}  {own.hash()[:16]}")
    print(f"  the strip {b.hash()}")
    return b


STEPS = 200  # how many small steps lie between hard left and hard right


def bearing(gain: float = 4.0, steps: int = STEPS) -> None:
    """One neuron reads where a plant is. How many different turns can it ask for?"""
    print(f"squash: one neuron, weight {gain:.1f}, bias 0, reading a bearing from -1 to 1")
    head("bearing")
    for i in range(-4, 5):
        b = i / 4
        print(f"  {b:9.2f}", end="")
        for s in FOUR.values():
            print(f" {s(gain * b + 0):11.6f}", end="")  # adding the bias turns -0.0 into 0.0
        print()
    print(f"\n  different answers across {steps + 1} bearings evenly spaced from -1 to 1:")
    for name, s in FOUR.items():
        print(f"  {name:>9} {different_answers(s, gain, steps):6}")


def different_answers(s: Act, gain: float, steps: int = STEPS) -> int:
    """The last loop of the chapter's bearing. It has a name here, because an exercise uses it.

    >>> different_answers(step, 4.0), different_answers(relu, 4.0)
    (2, 101)
    """
    seen = set()  # a set keeps each answer only once
    for i in range(steps + 1):
        seen.add(s(gain * (-1 + 2 * i / steps)))
    return len(seen)


def gates(hidden: float = 10, output: Sequence[float] | None = None, squash: str = "") -> None:
    """Is exactly one of two inputs on? The same nine weights are tried with every squash."""
    shared = hidden_row(hidden)
    print(f"squash: is exactly one of the two on? a 2-2-1 net, {weight_count(2, 2, 1)} weights")
    print(f"  hidden weights {listed(shared[:4])}, hidden biases {listed(shared[4:])}")

    def priced(how: str, w: list[float], names: Iterable[str]) -> None:
        print(f"  output row {how}: weights {listed(w[6:8])}, bias {listed(w[8:])}")
        for name in names:
            gate(name, SQUASHES[name], w)

    if output:
        priced("priced by you", shared + list(output), [squash] if squash else SQUASHES)
        return
    idle_at_zero = ["bare", "step", "sigmoid", "relu"]
    priced("priced for an off state of 0", off_zero(hidden), [squash] if squash else idle_at_zero)
    if not squash:
        print("  the same row under tanh, whose off state is -1 instead of 0")
        gate("tanh", tanh, off_zero(hidden))
        priced("re-priced for an off state of -1", off_minus(hidden), ["tanh"])


ACTIONS = ["rest", "walk", "sprint", "turn left", "turn right", "bite"]


def best(scores: Sequence[float]) -> int:  # scores is the chapter's s
    """The place of the highest score. If two are equal, the earlier one wins.

    >>> best([0.2, 0.9, 0.9])
    1
    """
    at = 0
    for i, v in enumerate(scores):
        if v > scores[at]:
            at = i
    return at


def pick(scores: Sequence[float] = (-1.42, -0.35, -2.10, -0.88, -0.61, -3.05)) -> None:
    """Six output scores through each squash. This shows why the output row has no squash."""
    print("squash: six scores off a bare output row, and the action each squash picks")
    print(f"  {'action':11}", end="")
    for name in SQUASHES:
        print(f" {name:>11}", end="")
    print()
    cols = []
    for j, s in enumerate(SQUASHES.values()):
        cols.append([0.0] * len(scores))
        for i, v in enumerate(scores):
            cols[j][i] = s(v)
    for i, name in enumerate(ACTIONS):
        print(f"  {name:11}", end="")
        for j in range(len(SQUASHES)):
            print(f" {fixed(cols[j][i], 11, 6)}", end="")
        print()
    print(f"  {'it does':11}", end="")
    for j in range(len(SQUASHES)):
        print(f" {ACTIONS[best(cols[j])]:>11}", end="")
    print()


CONTROLLER = (24, 12, 6)  # the chapter's network: inputs, hidden neurons and outputs


def counted(f: Act, calls: list[float]) -> Act:
    """The same function, except that it notes each call in a list."""

    def noting(z: float) -> float:
        calls.append(z)  # the chapter counts with a pointer, n; Python has no pointers
        return f(z)

    return noting


def cost(creatures: int = 3000, sizes: Sequence[int] | None = None) -> None:
    """The work in one forward pass, and the largest answer that one hidden neuron can give."""
    calls: list[float] = []
    inputs, hidden, outputs = sizes or CONTROLLER  # the chapter's n.In, n.Hid and n.Out
    size = weight_count(inputs, hidden, outputs)  # the chapter's mind.Weights
    n = Net(inputs, hidden, outputs, [0.0] * size, squash=counted(tanh, calls))
    hid, out = n.buffers()
    n.forward([0.0] * n.inputs, hid, out)

    muls = n.inputs * n.hidden + n.hidden * n.outputs
    adds = muls + n.hidden + n.outputs  # the chapter's sums start from 0, and then add the bias
    print(f"squash: one pass of a {n.inputs}-{n.hidden}-{n.outputs} net, and {creatures} of them")
    print(f"  {'weights':22} {size:10} {size * creatures:14}")
    print(f"  {'multiplies':22} {muls:10} {muls * creatures:14}")
    print(f"  {'additions':22} {adds:10} {adds * creatures:14}")
    print(f"  {'squash calls':22} {len(calls):10} {len(calls) * creatures:14}")
    print(f"  one squash call for every {muls / len(calls):.1f} multiplies")
    if sizes:  # the listing has no sizes to choose, and does not print this line
        one_row = weight_count(n.inputs, n.outputs)
        change = f"adds {size - one_row}" if size >= one_row else f"saves {one_row - size}"
        print(f"  a single row would have {one_row} weights, so the hidden row {change}")

    worst = float(n.inputs) + 1
    print(f"\n  every input at 1 and every weight at 1 puts {worst:.1f} into one hidden neuron:")
    for name, s in FOUR.items():
        print(f"  {name:>9} {s(worst):11.4f}")


# ---- Not in the chapter: Go has these three built in


def fixed(value: float, width: int, decimals: int) -> str:
    """A number as Go prints it. Only infinity is spelt differently in Python.

    >>> fixed(math.inf, 6, 2), fixed(0.5, 6, 2)
    ('  +Inf', '  0.50')
    """
    text = f"{value:+}".title() if math.isinf(value) else f"{value:.{decimals}f}"
    return text.rjust(width)


def listed(values: Iterable[float]) -> str:
    """A list as Go prints it, with no commas and no .0 on whole numbers.

    >>> listed([10.0, -0.5])
    '[10 -0.5]'
    """
    return "[" + " ".join(repr(value).removesuffix(".0") for value in values) + "]"


def rounded(value: float) -> int:
    """The nearest whole number. A half goes away from zero; Python sends it to the even number.

    >>> rounded(12.5), round(12.5), rounded(-0.5)
    (13, 12, -1)
    """
    fraction, whole = math.modf(value)
    return int(whole) + int(2 * fraction)


if __name__ == "__main__":
    from lessonkit.commands import run

    run("squash")
