"""The chapter's three exercises and its checkpoint. Every answer is computed from the lessons."""

from __future__ import annotations

import contextlib
import io
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gate import CASES, collapse, gate, hidden_row, off_minus, off_zero
from neuron import Net, step, weight_count
from squash import ACTIONS, FOUR, SQUASHES, best, different_answers, tanh


class Question(NamedTuple):
    """A name in the learner's file, the truth about it, and the command that shows it."""

    name: str
    command: str
    truth: Callable[[], Any]
    within: float = 1e-9

    def is_right(self, guess: Any) -> bool:
        """Does a guess match? Names in a set may come in any order."""

        def same(guess: Any, truth: Any) -> bool:
            if isinstance(truth, str):
                return isinstance(guess, str) and guess.strip().lower() == truth
            if not isinstance(truth, (list, set)):
                return isinstance(guess, (int, float)) and abs(guess - truth) <= self.within
            if not isinstance(guess, (list, tuple, set)) or len(guess) != len(truth):
                return False
            if isinstance(truth, set):
                return all(any(same(one, name) for one in guess) for name in truth)
            return all(map(same, guess, truth))

        truth = self.truth()
        return same([guess] if isinstance(guess, str) and isinstance(truth, set) else guess, truth)

    def form(self) -> str:
        """What kind of answer is wanted."""
        truth = self.truth()
        if isinstance(truth, list):
            return f"a list of {len(truth)}"
        return "a list of names" if isinstance(truth, set) else "one number"


def gently(name: str) -> int:
    """How many of four a squash gets at a gain of 1, with the output row priced to suit it."""
    with contextlib.redirect_stdout(io.StringIO()):
        return gate(name, SQUASHES[name], off_minus(1) if name == "tanh" else off_zero(1))


def picks(scores: Sequence[float]) -> dict[str, str]:
    """The action that each squash leads to."""
    return {name: ACTIONS[best([f(s) for s in scores])] for name, f in SQUASHES.items()}


def changers(scores: Sequence[float]) -> set[str]:
    """The squashes that change the action."""
    return {name for name, action in picks(scores).items() if action != picks(scores)["bare"]}


def repriced(row: Sequence[float]) -> list[float]:
    """A row priced for neurons that say 0 or 1, re-priced for ones that say -1 or 1."""
    a, b, bias = row
    return [a / 2, b / 2, bias + (a + b) / 2]


def costs(inputs: int, hidden: int, outputs: int) -> list[int]:
    """Weights, multiplies, additions and squash calls, as the chapter counts them."""
    size = weight_count(inputs, hidden, outputs)
    return [size, size - hidden - outputs, size, hidden]


def bare_line(output: list[float]) -> list[float]:
    """The slope and the constant of the bare gate with this output row."""
    weights, biases = collapse(*Net(2, 2, 1, hidden_row(10) + output).rows())
    return [weights[0], biases[0]]


def stepped_outputs(output: list[float]) -> list[float]:
    """The gate's output sums when its hidden neurons say exactly -1 or 1."""
    net = Net(2, 2, 1, hidden_row(10) + output, lambda z: 2 * step(z) - 1)
    return [net.forward(case)[1][0] for case in CASES]


BEARING = "python squash.py bearing --gain 0.5"
GATE = "python squash.py gate --hidden 1"
BITE = [-1.42, -0.35, -2.10, -0.88, -0.61, 0.40]
PICK = "python squash.py pick --scores -1.42,-0.35,-2.10,-0.88,-0.61,0.40"
CURVE = "python squash.py curve --sums 0.3"
PRICED = "python squash.py gate --squash tanh --output YOUR,THREE,NUMBERS"

QUESTIONS = {
    "gentle_gain": [
        Question("COUNTS", BEARING, lambda: [different_answers(f, 0.5) for f in FOUR.values()]),
        Question("LARGEST_TURN", BEARING, lambda: tanh(0.5), within=0.005),
    ],
    "gentle_gate": [
        Question("STILL_RIGHT", GATE, lambda: {name for name in FOUR if gently(name) == 4}),
        Question("SIGMOID_GETS", GATE, lambda: gently("sigmoid")),
    ],
    "bite": [
        Question("PICKS", PICK, lambda: list(picks(BITE).values())),
        Question("RELU_SCORES", PICK, lambda: [SQUASHES["relu"](s) for s in BITE]),
    ],
    "checkpoint": [
        Question("ANSWERS", CURVE, lambda: [f(0.3) for f in FOUR.values()], within=1e-6),
        Question("NO_CEILING", CURVE, lambda: {n for n, f in FOUR.items() if f(math.inf) > 1}),
        Question(
            "LINE",
            "python gate.py collapse --weights 10,10,10,10,-5,-15,2,-1,3",
            lambda: bare_line([2, -1, 3]),
        ),
        Question("REPRICED", PRICED, lambda: repriced(off_zero(10)[6:])),
        Question("NEW_OUTS", PRICED, lambda: stepped_outputs(repriced(off_zero(10)[6:])), 0.05),
        Question(
            "CHANGERS",
            "python squash.py pick --scores 0.2,0.9,-1,0.5,-3,0.1",
            lambda: changers([0.2, 0.9, -1, 0.5, -3, 0.1]),
        ),
        Question("COSTS", "python squash.py cost --sizes 5,4,3", lambda: costs(5, 4, 3)),
    ],
}
