"""The chapter, mode by mode: four functions that could go between two rows, and how to choose.

    python squash.py hand
    python squash.py curve --shot sigmoid.png
    python squash.py curve --sums -0.3,1.7,40
    python squash.py plot --shot four.png
    python squash.py bearing --gain 0.5
    python squash.py gate --hidden 1
    python squash.py gate --output 1,-1,-1 --squash tanh
    python squash.py pick --scores -1.42,-0.35,-2.10,-0.88,-0.61,0.40
    python squash.py cost --sizes 24,12,6 --shot pass.png

The page's own spelling works too: python squash.py -mode bearing -gain 0.5
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from gate import gate, hidden_row, off_minus, off_zero
from neuron import Act, Net, step, weight_count, weighted_sum
from raster import Buffer, Rect, text_width

# ---- The five squashes. Step is the one that neuron.py already has


def bare(z: float) -> float:
    """The sum as it came: no bend at all."""
    return z


def sigmoid(z: float) -> float:
    """An S from 0 to 1.

    >>> sigmoid(-1000), sigmoid(0), sigmoid(1000)
    (0.0, 0.5, 1.0)
    """
    try:
        return 1 / (1 + math.exp(-z))
    except OverflowError:  # Go's exp gives infinity here, and 1 / infinity is 0
        return 0.0


def tanh(z: float) -> float:
    """An S from -1 to 1, through zero.

    >>> tanh(-1000), tanh(0), tanh(1000)
    (-1.0, 0.0, 1.0)
    """
    return math.tanh(z)


def relu(z: float) -> float:
    """The rectifier: a floor at 0, and no ceiling.

    >>> relu(-1000.0), relu(1000.0)
    (0.0, 1000.0)
    """
    return 0.0 if z < 0 else z


SQUASHES: dict[str, Act] = {
    "bare": bare,
    "step": step,
    "sigmoid": sigmoid,
    "tanh": tanh,
    "relu": relu,
}
FOUR = {name: f for name, f in SQUASHES.items() if f is not bare}


# ---- The seven modes, in the chapter's order


def columns(words: Iterable[str]) -> str:
    """Words set out as the columns of a table."""
    return "".join(f" {word:>11}" for word in words)


def answers(z: float, squashes: dict[str, Act] = FOUR) -> str:
    """What each candidate makes of one sum, as columns."""
    return columns(fixed(f(z), 11, 6) for f in squashes.values())


def head(first: str) -> None:
    """Print the names over a table of the four candidates."""
    print(f"  {first:>9}{columns(FOUR)}")


def hand() -> None:
    """One hidden neuron on two ticks, and how much of the difference each squash passes on."""
    w, bias = [1.5, -1.0], -0.20
    ticks = [(0.80, -0.50), (-0.40, 0.60)]
    print(f"squash: one hidden neuron, weights {w[0]:.2f} and {w[1]:.2f}, bias {bias:.2f}")
    print(f"  {'sense a':>8} {'sense b':>8} {'sum':>9}{columns(FOUR)}")
    sums = [weighted_sum(senses, w, bias) for senses in ticks]
    for (a, b), z in zip(ticks, sums):
        print(f"  {a:8.2f} {b:8.2f} {z:9.4f}{answers(z)}")
    print(f"\n  the two sums differ by {sums[0] - sums[1]:.4f}; what each one passes upward:")
    for name, f in FOUR.items():
        print(f"  {name:>9} {f(sums[0]) - f(sums[1]):11.6f}")


SUMS = (-4, -2, -1, -0.5, -0.1, 0, 0.1, 0.5, 1, 2, 4)


def curve(sums: Sequence[float] = SUMS) -> None:
    """Each candidate near zero, far out, and at both infinities."""
    print("squash: one number in, one number out")
    head("sum")
    for x in sums:
        print(f"  {fixed(x, 9, 2)}{answers(x)}")
    print()
    head("far out")
    for x in (-20, 20):
        print(f"  {x:9.2f}{answers(x)}")
    print("  the floor and the ceiling each one is walled in by:")
    for name, f in FOUR.items():
        lo, hi = f(-math.inf), f(math.inf)
        print(f"  {name:>9} {fixed(lo, 11, 4)} {fixed(hi, 11, 4)}")


PANEL = 65  # odd, so that the axes have a middle row and a middle column to lie on
HALF = PANEL // 2
GAP, LAB = 4, 8  # pixels between panels, and pixels for the name under each
PER_X, PER_Y = 8, 25  # pixels for each unit of sum, and for each unit of answer
GROUND, RULE, INK, TAG = 0x181A29, 0x323847, 0xF0BE35, 0x8A979E
STRIP = 0x0B0C14  # the page gives no colour for the strip and no font, so our strip's hash differs


def col(x: float) -> int:
    """The column of a panel that a sum falls in."""
    return HALF + rounded(x * PER_X)  # Python's round() would send 12.5 down to 12


def row(y: float) -> int:
    """The row of a panel that an answer falls in."""
    return HALF - rounded(y * PER_Y)


def panel(b: Buffer, ox: int, oy: int, f: Act) -> tuple[int, int]:
    """Draw one curve with its corner at (ox, oy). Returns its columns inside and off the top."""
    frame = Rect(ox, oy, ox + PANEL, oy + PANEL)
    b.set_clip(frame)
    b.fill_rect(frame, GROUND)
    b.line(ox, oy + row(0), ox + PANEL - 1, oy + row(0), RULE)
    b.line(ox + col(0), oy, ox + col(0), oy + PANEL - 1, RULE)
    rows = [row(f((c - HALF) / PER_X)) for c in range(PANEL)]
    for c in range(1, PANEL):
        b.line(ox + c - 1, oy + rows[c - 1], ox + c, oy + rows[c], INK)
    b.set_clip(b.bounds)
    inside = sum(0 <= r < PANEL for r in rows)
    return inside, PANEL - inside


def plot() -> Buffer:
    """The four curves as a picture, with a fingerprint of each panel."""
    b = Buffer(GAP + len(FOUR) * (PANEL + GAP), GAP + PANEL + 2 + LAB + GAP, STRIP)
    wide, tall = HALF / PER_X, HALF / PER_Y
    print(f"squash: four panels of {PANEL} by {PANEL}, {b.width} by {b.height} altogether")
    print(f"  each panel runs {-wide:.2f} to {wide:.2f} across at {PER_X} pixels a unit,")
    print(f"  and {-tall:.2f} to {tall:.2f} down at {PER_Y} pixels a unit")
    print(f"  {'':9} {'plotted':>8} {'off top':>8}  its own panel")
    for i, (name, f) in enumerate(FOUR.items()):
        ox = GAP + i * (PANEL + GAP)
        inside, off = panel(b, ox, GAP, f)
        b.text(ox + (PANEL - text_width(name.upper())) // 2, GAP + PANEL + 3, name.upper(), TAG)
        own = b.crop(Rect(ox, GAP, ox + PANEL, GAP + PANEL))
        print(f"  {name:>9} {inside:8} {off:8}  {own.hash()[:16]}")
    print(f"  the strip {b.hash()}")
    return b


STEPS = 200  # from hard left to hard right


def different_answers(f: Act, gain: float) -> int:
    """How many different things a neuron says as its one input goes from -1 to 1.

    >>> different_answers(step, 4.0), different_answers(relu, 4.0)
    (2, 101)
    """
    return len({f(gain * (-1 + 2 * i / STEPS)) for i in range(STEPS + 1)})


def bearing(gain: float = 4.0) -> None:
    """One neuron that reads where a plant is: how many sizes of turn can it ask for?"""
    print(f"squash: one neuron, weight {gain:.1f}, bias 0, reading a bearing from -1 to 1")
    head("bearing")
    for i in range(-4, 5):
        print(f"  {i / 4:9.2f}{answers(weighted_sum([i / 4], [gain], 0))}")
    print(f"\n  different answers across {STEPS + 1} bearings evenly spaced from -1 to 1:")
    for name, f in FOUR.items():
        print(f"  {name:>9} {different_answers(f, gain):6}")


def gates(hidden: float = 10, output: Sequence[float] | None = None, squash: str = "") -> None:
    """Is exactly one of two inputs on? Nine weights, tried under every squash."""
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


def best(scores: Sequence[float]) -> int:
    """The place of the highest score. A tie goes to the earliest.

    >>> best([0.2, 0.9, 0.9])
    1
    """
    at = 0
    for i, score in enumerate(scores):
        if score > scores[at]:
            at = i
    return at


def pick(scores: Sequence[float] = (-1.42, -0.35, -2.10, -0.88, -0.61, -3.05)) -> None:
    """Six output scores under each squash: why the output row is left bare."""
    print("squash: six scores off a bare output row, and the action each squash picks")
    print(f"  {'action':11}{columns(SQUASHES)}")
    for action, score in zip(ACTIONS, scores):
        print(f"  {action:11}{answers(score, SQUASHES)}")
    picked = [ACTIONS[best([f(score) for score in scores])] for f in SQUASHES.values()]
    print(f"  {'it does':11}{columns(picked)}")


CONTROLLER = (24, 12, 6)  # the chapter's network: inputs, hidden neurons and outputs


def counted(f: Act, calls: list[float]) -> Act:
    """The same function, except that it notes each call in a list."""

    def noting(z: float) -> float:
        calls.append(z)  # Go counts through a pointer; a list does that job in Python
        return f(z)

    return noting


def cost(creatures: int = 3000, sizes: Sequence[int] | None = None) -> None:
    """The work in one forward pass, and the most that one hidden neuron can hand up."""
    inputs, hidden, outputs = sizes or CONTROLLER
    calls: list[float] = []
    size = weight_count(inputs, hidden, outputs)
    Net(inputs, hidden, outputs, [0.0] * size, counted(tanh, calls)).forward([0.0] * inputs)

    muls = inputs * hidden + hidden * outputs
    adds = muls + hidden + outputs  # the page's count: its sums start from 0, ours from the bias
    print(f"squash: one pass of a {inputs}-{hidden}-{outputs} net, and {creatures} of them")
    work = {"weights": size, "multiplies": muls, "additions": adds, "squash calls": len(calls)}
    for name, count in work.items():
        print(f"  {name:22} {count:10} {count * creatures:14}")
    print(f"  one squash call for every {muls / len(calls):.1f} multiplies")
    if sizes:
        one_row = inputs * outputs + outputs
        change = f"adds {size - one_row}" if size >= one_row else f"saves {one_row - size}"
        print(f"  a single row would have {one_row} weights, so the hidden row {change}")

    worst = weighted_sum([1] * inputs, [1] * inputs, 1)
    print(f"\n  every input at 1 and every weight at 1 puts {worst:.1f} into one hidden neuron:")
    for name, f in FOUR.items():
        print(f"  {name:>9} {f(worst):11.4f}")


# ---- Not on the page: Go has these three built in


def fixed(value: float, width: int, decimals: int) -> str:
    """Go's %9.4f: like Python's, except for how infinity is spelt.

    >>> fixed(math.inf, 6, 2), fixed(0.5, 6, 2)
    ('  +Inf', '  0.50')
    """
    text = f"{value:+}".title() if math.isinf(value) else f"{value:.{decimals}f}"
    return text.rjust(width)


def listed(values: Iterable[float]) -> str:
    """Go's way with a list: no commas, and no .0 on whole numbers.

    >>> listed([10.0, -0.5])
    '[10 -0.5]'
    """
    return "[" + " ".join(repr(value).removesuffix(".0") for value in values) + "]"


def rounded(value: float) -> int:
    """The nearest whole number, halves going away from zero. Python's go to the even side.

    >>> rounded(12.5), round(12.5), rounded(-0.5)
    (13, 12, -1)
    """
    fraction, whole = math.modf(value)
    return int(whole) + int(2 * fraction)


if __name__ == "__main__":
    from lessonkit.commands import run

    run("squash")
