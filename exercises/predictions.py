"""The chapter's three exercises and its checkpoint. Every answer is computed from the lessons."""

from __future__ import annotations

import contextlib
import io
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from exercises.verdicts import DONE, NOT_STARTED, WRONG, Verdict, saying
from gate import CASES, collapse, gate, hidden_row, off_minus, off_zero
from lessonkit.text.advice import command
from neuron import Net, step, weight_count
from squash import ACTIONS, FOUR, SQUASHES, best, different_answers, tanh


class Question(NamedTuple):
    """A name in the learner's file, the truth about it, and the command that shows it."""

    name: str
    command: str
    truth: Callable[[], Any]
    within: float = 1e-9

    def same(self, guess: Any, truth: Any) -> bool:
        """Does one guess match one name or number?"""
        if isinstance(truth, str):
            return isinstance(guess, str) and guess.strip().lower() == truth
        return isinstance(guess, (int, float)) and abs(guess - truth) <= self.within

    def fault(self, guess: Any) -> str:
        """What is off in a guess, if anything. Names in a set may come in any order."""
        truth = self.truth()
        if not isinstance(truth, (list, set)):
            if not isinstance(guess, (int, float)):
                return "It should be one number."
            return "" if self.same(guess, truth) else "That number is not right."
        guess = [guess] if isinstance(guess, str) else guess
        form = "names" if isinstance(truth, set) else len(truth)
        if not isinstance(guess, (list, tuple, set)) or form not in ("names", len(guess)):
            return f"It should be a list of {form}{' items' * (form != 'names')}."
        if isinstance(truth, list):
            pairs = enumerate(zip(guess, truth), 1)
            off = [f"Item {k}, {a!r}, is not right." for k, (a, b) in pairs if not self.same(a, b)]
        else:
            spare = [one for one in guess if not any(self.same(one, name) for name in truth)]
            off = [f"{one!r} should not be in the list." for one in spare]
            if not all(any(self.same(one, name) for one in guess) for name in truth):
                off.append("A name is missing.")
        return " ".join(off)


def graded(name: str, answers: dict[str, Any]) -> Verdict:
    """Is every prediction what the code really gives?"""
    questions = QUESTIONS[name]
    if blank := [q.name for q in questions if answers.get(q.name) is None]:
        return Verdict(NOT_STARTED, f"Still to predict: {', '.join(blank)}")
    for question in questions:
        if fault := question.fault(guess := answers[question.name]):
            detail = f"{question.name} = {guess!r} is not what happens."
            return saying(WRONG, detail, fault, f"Think again, or run: {question.command}")
    return Verdict(
        DONE,
        "\n  ".join(["Now run the code, and watch it happen:", *{q.command: 0 for q in questions}]),
    )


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


SQUASH = command("squash")
BEARING = f"{SQUASH} bearing --gain 0.5"
GATE = f"{SQUASH} gate --hidden 1"
BITE = [-1.42, -0.35, -2.10, -0.88, -0.61, 0.40]
PICK = f"{SQUASH} pick --scores -1.42,-0.35,-2.10,-0.88,-0.61,0.40"
CURVE = f"{SQUASH} curve --sums 0.3"
PRICED = f"{SQUASH} gate --squash tanh --output YOUR,THREE,NUMBERS"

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
            f"{command('gate')} collapse --weights 10,10,10,10,-5,-15,2,-1,3",
            lambda: bare_line([2, -1, 3]),
        ),
        Question("REPRICED", PRICED, lambda: repriced(off_zero(10)[6:])),
        Question("NEW_OUTS", PRICED, lambda: stepped_outputs(repriced(off_zero(10)[6:])), 0.05),
        Question(
            "CHANGERS",
            f"{SQUASH} pick --scores 0.2,0.9,-1,0.5,-3,0.1",
            lambda: changers([0.2, 0.9, -1, 0.5, -3, 0.1]),
        ),
        Question("COSTS", f"{SQUASH} cost --sizes 5,4,3", lambda: costs(5, 4, 3)),
    ],
}
