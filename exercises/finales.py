"""The two exercises in which a learner's network must learn: digits, and XOR."""

from __future__ import annotations

import contextlib
import copy
import inspect
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from typing import Any

import digits
import lessonkit
from exercises import graphs, requirements
from exercises.failures import place
from exercises.properties import Printed
from exercises.supervision import Supervised, earlier_fault
from exercises.verdicts import DONE, WRONG, Verdict, saying
from exercises.watchdog import TRAINING_SECONDS, Watchdog
from lessonkit.text import progress

EXAMPLES, GOAL = 2000, 0.85
XOR = [([0.0, 0.0], 0), ([0.0, 1.0], 1), ([1.0, 0.0], 1), ([1.0, 1.0], 0)]
XOR_GOAL = 0.9  # the chance that each right answer must get


class Training:
    """One call of a learner's `train`. It watches the calls of `learn`, to explain a low score."""

    def __init__(self, train: Supervised, *args: Any) -> None:
        names = getattr(train.function, "__globals__", {})
        self.learn = names.get("learn")
        self.steps, self.started = 0, monotonic()
        self.first: tuple[Any, ...] = ()  # net, inputs, label and rate, before the first step
        if self.learn:
            names["learn"] = self.step
        self.bar = progress.Bar("training, with a minute allowed", int(TRAINING_SECONDS))
        Watchdog.allow(TRAINING_SECONDS)
        with self.bar, contextlib.redirect_stdout(printed := Printed()):
            self.answer = train(*args)
        Watchdog.allow(TRAINING_SECONDS)  # scoring is on our time
        self.prints = [f"it printed: {line}" for line in printed.tail.splitlines()[-4:]]

    def step(self, *args: Any, **keywords: Any) -> Any:
        """Stands in for `learn`, and calls it."""
        assert self.learn
        if not self.steps:
            self.first = copy.deepcopy(inspect.signature(self.learn).bind(*args, **keywords).args)
        self.steps += 1
        self.bar.advance(int(monotonic() - self.started) - self.bar.done)
        return self.learn(*args, **keywords)

    def causes(self, examples: int, usual_rate: float) -> Iterator[str]:
        """What was wrong with its steps: too few, too small or too large."""
        if self.learn and self.steps < examples:
            yield f"train called learn for only {self.steps} of the {examples} examples."
            yield "Call learn for every example. Is a `return` inside one of your loops?"
        for rate in self.first[3:4]:
            if not usual_rate / 5 <= rate <= usual_rate * 8:
                size = "high" if rate > usual_rate else "low"
                yield f"A learning rate of {rate:g} is too {size}. Try {usual_rate}."


def bad_start(net: list[digits.Layer]) -> Iterator[str]:
    """What is wrong with the weights that a network began with."""
    weights = [w for row in net[0][0] for w in row]
    if min(weights) >= 0 or max(weights) <= 0:
        yield "The starting weights all have the same sign, so each sum starts far from zero."
    elif statistics.fmean(map(abs, weights)) > 0.4:
        yield "The starting weights are large, so many sums start far from zero."
    else:
        return
    yield "The sigmoid is flat there, so a neuron learns very little."
    yield "Start each weight with random.uniform(-0.1, 0.1)."


def reads_digits(train: Supervised, path: Path, seed: int) -> Verdict:
    """Does the learner's network read digits that it has never seen?"""
    Watchdog.allow(TRAINING_SECONDS)
    training, testing = lessonkit.load_digits(examples=EXAMPLES)
    examples = [([ink / 255 for ink in one.inputs], one.label) for one in training]
    random.seed(seed)
    try:
        run = Training(train, examples)
    except IndexError as error:
        advice = "Check the sizes: 196 inputs, then your hidden neurons, then 10 outputs."
        return saying(WRONG, f"IndexError: {error}", place(error, path), advice)
    requirements.check_network(run.answer)
    score = digits.score(requirements.lessons(run.answer), progress.watched(testing, "testing"))
    lines = [*run.prints, f"test accuracy {score.accuracy:.2%} ({score.right} of {score.out_of})"]
    if score.accuracy >= GOAL:
        return saying(DONE, *lines, "You wrote every line of the network that read those digits.")
    causes = list(run.causes(len(training), usual_rate=0.1))
    if run.learn and run.first:
        causes += [*bad_start(run.first[0]), earlier_fault(run.learn, run.first, path)]
    advice = "Try more epochs, or more hidden neurons. Make the network once, before the loops."
    return saying(WRONG, *lines, f"The goal is {GOAL:.0%}.", *(causes if any(causes) else [advice]))


def learns_xor(train: Supervised, path: Path, seed: int) -> Verdict:
    """Does a network of the learner's Numbers learn XOR?"""
    start = random.Random(3)  # the same for everyone, because a few starts never learn XOR
    shape = [([[0.0] * 2] * 4, [0.0] * 4), ([[0.0] * 4] * 2, [0.0] * 2)]
    net = graphs.each(lambda _: graphs.number(start.uniform(-1, 1)), shape)
    random.seed(seed)
    run = Training(train, net, copy.deepcopy(XOR))
    given = [requirements.forward(graphs.plain(net), inputs)[1][label] for inputs, label in XOR]
    lines = run.prints + [
        f"For {inputs}, it gives the right answer, {label}, a chance of {chance:.1%}."
        for (inputs, label), chance in zip(XOR, given)
    ]
    if min(given) >= XOR_GOAL:
        return saying(DONE, *lines, "Your own automatic differentiation found every slope.")
    causes = list(run.causes(len(XOR), usual_rate=0.5))
    advice = "Try 300 epochs at a learning rate of 0.5. Train the network that you were given."
    return saying(WRONG, *lines, f"The goal is {XOR_GOAL:.0%} for each.", *(causes or [advice]))
