"""The code that learners' tests are run on: two right versions of each function, and its bugs.

Reading this spoils the course. A bug is one change to a function in listings.py, and its name
finishes the sentence "a version that...".
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import digits
import gate
import neuron
import raster
import squash
import tidy
import xor_train
from exercises import listings
from exercises.listings import Numbers

Code = Callable[..., Any]

CASES = "a case analysis.\nIt gives the answer for each kind of input"
INVARIANT = "an invariant.\nIt says what is true of every answer"
RELATION = "a metamorphic relation.\nIt changes the input, and says how the answer must change"
MODEL = "a comparison with a model.\nIt finds the answer in a second way, which you trust"
POSTCONDITION = "a postcondition.\nIt checks an answer, and does not have to find one"
ROUND_TRIP = "a round trip.\nIt does something, undoes it, and must be back at the start"


class Specimens(NamedTuple):
    """The versions of one function, and the kind of property that tells them apart."""

    kind: str
    listing: Code
    other: Code  # right too, and written another way
    bugs: dict[str, tuple[str, str]]  # some of the listing's text, and what takes its place

    def source(self, bug: str) -> str:
        """The listing's text with a bug in it."""
        return inspect.getsource(self.listing).replace(*self.bugs[bug])

    def planted(self, bug: str) -> Code:
        """The function with a bug in it."""
        made: dict[str, Code] = {}
        exec(self.source(bug), vars(listings), made)
        return made[self.listing.__name__]

    def marked(self, bug: str) -> str:
        """Its text, with the wrong line pointed out."""
        pairs = zip(self.source(bug).splitlines(), inspect.getsource(self.listing).splitlines())
        lines = [f"    {ours}" if ours == right else f"--> {ours}" for ours, right in pairs]
        return "\n".join([f"This is the version that {bug}:", *lines])


def off_by_one(code: str) -> dict[str, tuple[str, str]]:
    """Two bugs, one on each side of the truth. A test that forgets its abs() misses one."""
    return {
        "always answers 1 too high": (code, f"{code} + 1"),
        "always answers 1 too low": (code, f"{code} - 1"),
    }


def tanh_from_exp(z: float) -> float:
    """Tanh, written another way."""
    less_one = math.expm1(-2 * abs(z))
    return math.copysign(less_one / (2 + less_one), z)


def unclipped(x0: int, y0: int, x1: int, y1: int) -> list[tuple[int, int]]:
    """Our line, in order from its first end."""
    box = raster.Rect(min(x0, x1), min(y0, y1), max(x0, x1) + 1, max(y0, y1) + 1)
    pixels = raster.line_pixels(x0, y0, x1, y1, box)
    return pixels if pixels[0] == (x0, y0) else pixels[::-1]


def nudged(error: Callable[[Numbers], float], w: Numbers) -> list[float]:
    """Slopes written another way, from a nudge to each side."""
    found = []
    for i in range(len(w)):
        up, down = ([*w[:i], w[i] + side, *w[i + 1 :]] for side in (1e-4, -1e-4))
        found.append((error(up) - error(down)) / 2e-4)
    return found


def collapsed_outputs(w: Numbers) -> list[float]:
    """A bare 2-2-1 net's four sums, by way of the one row that it comes to."""
    row = listings.collapse(*neuron.Net(2, 2, 1, w).rows())
    return [neuron.layer(case, *row)[0] for case in gate.CASES]


LEANING = "round(x {} 0.49 * dy / (steps or 1)), round(y {} 0.49 * dx / (steps or 1))"

SPECIMENS = {
    "step": Specimens(
        CASES,
        listings.step,
        lambda z: 1 - int(z <= 0),
        {
            "answers -1 in place of 0": ("else 0", "else -1"),
            "is upside down": ("z > 0", "z <= 0"),
            "waits for a sum above 1": ("z > 0", "z > 1"),
            "fires at zero": ("z > 0", "z >= 0"),
            "answers the sum itself in place of 1": ("1 if", "z if"),
        },
    ),
    "relu": Specimens(
        CASES,
        listings.relu,
        squash.relu,
        {
            "folds negative sums upward": ("max(0.0, z)", "abs(z)"),
            "keeps the wrong half": ("max", "min"),
            "leaks a little below zero": ("0.0", "0.01 * z"),
            "has a ceiling at 6": ("max(0.0, z)", "min(max(0.0, z), 6.0)"),
            "doubles the sum": ("0.0, z", "0.0, 2 * z"),
        },
    ),
    "sigmoid": Specimens(
        RELATION,
        listings.sigmoid,
        squash.sigmoid,
        {
            "runs from -1 to 1": ("1 / (1 + math.pow(math.e, -z))", "math.tanh(z)"),
            "is moved to the right": ("-z", "1 - z"),
            "is moved to the left": ("-z", "-1 - z"),
            "falls in place of rising": ("-z", "z"),
            "always says one half": ("-z", "0"),
            "overflows far below zero": ("OverflowError", "ZeroDivisionError"),
            "runs from -0.5 to 1.5": ("1 / (1 + math.pow(math.e, -z))", "0.5 + math.tanh(z)"),
        },
    ),
    "tanh": Specimens(
        MODEL,
        listings.tanh,
        tanh_from_exp,
        {
            **off_by_one("math.tanh(z)"),
            "is half as steep": ("math.tanh(z)", "2 * sigmoid(z) - 1"),
            "is a straight line from -1 to 1": ("math.tanh(z)", "max(-1, min(1, z))"),
            "never gives a negative answer": ("math.tanh(z)", "abs(math.tanh(z))"),
            "rounds its answer to one decimal": ("math.tanh(z)", "round(math.tanh(z), 1)"),
        },
    ),
    "weighted_sum": Specimens(
        MODEL,
        listings.weighted_sum,
        neuron.weighted_sum,
        {
            "drops the bias": (" + bias", ""),
            "adds the bias once for each input": ("+ bias", "+ len(inputs) * bias"),
            "skips the last input": ("zip(inputs", "zip(inputs[:-1]"),
            "reads the weights backwards": ("weights))", "weights[::-1]))"),
            **off_by_one("+ bias"),
        },
    ),
    "best": Specimens(
        POSTCONDITION,
        listings.best,
        squash.best,
        {
            "picks the lowest score": ("max", "min"),
            "picks the score furthest from zero": ("scores[i]", "abs(scores[i])"),
            "treats a score below zero as 0": ("scores[i]", "max(0, scores[i])"),
            "picks the last of the scores that tie": (
                "range(len(scores))",
                "reversed(range(len(scores)))",
            ),
            "never looks at the last score": ("len(scores)", "max(1, len(scores) - 1)"),
        },
    ),
    "never_one": Specimens(
        INVARIANT,
        listings.sigmoid,
        squash.sigmoid,
        {
            "jumps to 0 below -10, and to 1 above 10": ("-z))", "-z)) if abs(z) < 10 else step(z)"),
            "reaches 0 as early as a sum of -10": ("-z))", "-z)) if z > -10 else 0.0"),
            "goes above 1 for large sums": ("-z))", "-z)) + max(0, z - 50)"),
        },
    ),
    "no_ties": Specimens(
        RELATION,
        listings.tanh,
        tanh_from_exp,
        {
            "is flat above 1 and below -1": ("(z)", "(max(-1, min(1, z)))"),
            "keeps only one decimal": ("math.tanh(z)", "round(math.tanh(z), 1)"),
            "falls back to 0 beyond a sum of 50": ("(z)", "(z) if z < 50 else 0.0"),
        },
    ),
    "nudge_back": Specimens(
        ROUND_TRIP,
        listings.there_and_back,
        lambda w: w,
        {
            "never takes the nudge away": (" - 0.0001", ""),
            "takes the nudge away twice": ("- 0.0001", "- 0.0002"),
            "rounds the weight to six decimals": ("w + 0.0001 - 0.0001", "round(w, 6)"),
        },
    ),
    "softmax": Specimens(
        RELATION,
        listings.chances,
        digits.chances,
        {
            "never divides by the total": (" / sum(raised)", ""),
            "gives the lowest score the highest chance": (
                "max(scores) - score if score < max(scores)",
                "score - min(scores) if score > min(scores)",
            ),
            "gives every score the same chance": ("math.e**-gap", "1.0"),
            "uses 2 in place of e": ("math.e", "2"),
            "uses 3 in place of e": ("math.e", "3"),
            "gives only half of each chance": ("share /", "0.5 * share /"),
            "overflows on large scores": ("e**-gap for gap in gaps", "exp(s) for s in scores"),
        },
    ),
    "adds_to_one": Specimens(
        INVARIANT,
        listings.chances,
        digits.chances,
        {
            "loses the last chance": ("in raised", "in raised[:-1]"),
            "rounds each chance to four decimals": (
                "share / sum(raised)",
                "round(share / sum(raised), 4)",
            ),
            "makes each chance a millionth too small": ("share /", "0.999999 * share /"),
            "makes each chance a millionth too large": ("share /", "1.000001 * share /"),
        },
    ),
    "bearings": Specimens(
        CASES,
        listings.count,
        partial(squash.different_answers, squash.tanh),
        {
            "leaves out the last bearing": ("201", "200"),
            "compares only two decimals": ("set(answers)", "{round(a, 2) for a in answers}"),
            "ignores the gain": ("gain *", "4 *"),
        },
    ),
    "layer": Specimens(
        MODEL,
        listings.layer,
        neuron.layer,
        {
            "gives every neuron the first one's weights": ("j * n : (j + 1) * n", ":n"),
            "gives every neuron the first bias": ("row, bias)", "row, biases[0])"),
            "reads the weights input by input": ("j * n : (j + 1) * n", "j :: len(biases)"),
            "puts its sums through relu": (
                "weighted_sum(inputs, row, bias)",
                "relu(weighted_sum(inputs, row, bias))",
            ),
            "gives its sums in reverse order": ("rows, biases)]", "rows, biases)][::-1]"),
            **off_by_one("row, bias)"),
        },
    ),
    "collapse": Specimens(
        MODEL,
        listings.collapse,
        gate.collapse,
        {
            "drops the hidden biases": ("weighted_sum(low_biases, row, b)", "b"),
            "drops the output biases": ("row, b)", "row, 0)"),
            "reads the hidden weights input by input": ("i::inputs", "i * hidden :][:hidden"),
            "reads the output weights input by input": (
                "k * hidden : (k + 1) * hidden",
                "k::outputs",
            ),
            "gives every output the first output's bias": ("row, b)", "row, high_biases[0])"),
        },
    ),
    "crop": Specimens(
        ROUND_TRIP,
        listings.crop,
        tidy.crop,
        {
            "cuts off one column too many at the right": ("max(xs) + 1", "max(xs)"),
            "cuts off one row too many at the top": ("min(ys)", "min(ys) + 1"),
            "wipes out faint ink": (
                "list(picture)",
                "[bytes(ink if ink >= 32 else 0 for ink in row) for row in picture]",
            ),
            "does not crop at all": (" if ink]", "]"),
            "crops only the top and the bottom": ("row[min(xs) : max(xs) + 1]", "row"),
            "crops only the left and the right": ("rows[min(ys) : max(ys) + 1]", "rows"),
        },
    ),
    "line": Specimens(
        POSTCONDITION,
        listings.line,
        unclipped,
        {
            "stops one pixel short": ("steps + 1", "steps"),
            "leaves gaps when the line is steep": ("max(abs(dx), abs(dy))", "abs(dx) or abs(dy)"),
            "always starts from the left": ("in spots", "in sorted(spots)"),
            "rounds down, and not to the nearest pixel": ("round", "math.floor"),
            "starts one pixel late": ("range(steps", "range(min(1, steps), steps"),
            "jumps to its end when x and y both fall": (
                "abs(dy))",
                "abs(dy)) if max(dx, dy) >= 0 else 1",
            ),
            "strays to one side of the true line": ("round(x), round(y)", LEANING.format("-", "+")),
            "strays to the other side of the true line": (
                "round(x), round(y)",
                LEANING.format("+", "-"),
            ),
        },
    ),
    "slopes": Specimens(
        MODEL,
        listings.slopes,
        nudged,
        {
            "has every sign the wrong way round": (
                "error(nudged) - error(here)",
                "error(here) - error(nudged)",
            ),
            "does not divide by the nudge": (" / 0.0001", ""),
            "never puts a nudged weight back": ("k == i", "k <= i"),
            "finds every slope at zero, wherever w is": ("list(w)", "[0.0] * len(w)"),
            **off_by_one("/ 0.0001"),
        },
    ),
    "backprop": Specimens(
        MODEL,
        listings.backprop,
        lambda w, x1, x2, want: nudged(lambda v: (xor_train.network(v, x1, x2) - want) ** 2, w),
        {
            "leaves out the output sigmoid's slope": (" * out * (1 - out)", ""),
            "leaves out the hidden sigmoids' slope": (" * h * (1 - h)", ""),
            "never blames the hidden biases": ("own]", "0]"),
            "sends blame back along the wrong weight": ("w[6]), (h2, w[7]", "w[7]), (h2, w[6]"),
            "never blames the output's bias": ("h2, blame]", "h2, 0]"),
            "adds 1 to the first slope of each hidden neuron": ("own * x1", "own * x1 + 1"),
            "takes 1 from the first slope of each hidden neuron": ("own * x1", "own * x1 - 1"),
        },
    ),
    "any_order": Specimens(
        RELATION,
        listings.neuron,
        lambda xs, ws, bias: int(listings.weighted_sum(xs, ws, 0) > -bias),
        {
            "ignores the last input": ("zip(inputs", "zip(inputs[:-1]"),
            "counts the first input twice": ("= bias", "= bias + inputs[0] * weights[0]"),
            "never lets its total go below zero": ("total + x * w", "relu(total + x * w)"),
        },
    ),
    "bare_xor": Specimens(
        INVARIANT,
        listings.outputs,
        collapsed_outputs,
        {
            "has a step between its rows": ("1, w)", "1, w, step)"),
            "has a rectifier between its rows": ("1, w)", "1, w, relu)"),
            "turns your Fractions into floats": ("1, w)", "1, [float(x) for x in w])"),
            "adds 1 to its last sum": ("[1][0]", "[1][0] + all(case)"),
            "takes 1 from its last sum": ("[1][0]", "[1][0] - all(case)"),
        },
    ),
}
