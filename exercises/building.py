"""Grading a learner's code: it must meet our properties, be their own, and at last learn."""

from __future__ import annotations

import contextlib
import copy
import inspect
import itertools
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any

import digits
import lessonkit
from exercises import requirements, watchdog
from exercises.properties import Code, Printed, Property, place
from exercises.verdicts import DONE, NOT_STARTED, SLIP, WRONG, Verdict, saying
from lessonkit.text import progress

OURS = {"neuron", "gate", "squash", "momo", "xor_train", "digits", "conv", "playground"}
OURS |= {"tidy", "raster", "examine", "handwriting", "lessonkit", "exercises"}
HANDED = {
    __name__,
    progress.__name__,
    requirements.__name__,
    Printed.__module__,
}  # the functions that we give it to call
IN_PLACE = {"apply", "learn", "train"}  # these may change the lists that they are given
MOST_WATCHED = 20_000  # calls; watching all of a training run would slow it down
EXAMPLES, GOAL = 2000, 0.85


def supervised(name: str, function: Code) -> Code:
    """A learner's function, which fails if it calls one of ours or spoils its arguments."""

    def code(*args: Any) -> Any:
        before = () if name in IN_PLACE else copy.deepcopy(args)
        borrowed, profiler, calls = [], sys.getprofile(), itertools.count()

        def note(frame: FrameType, event: str, arg: object) -> None:
            if event == "call":
                module = frame.f_globals.get("__name__", "")
                if module.split(".")[0] in OURS and module not in HANDED:
                    borrowed.append(f"{module}.{frame.f_code.co_name}")
                if next(calls) == MOST_WATCHED:
                    sys.setprofile(profiler)

        sys.setprofile(note)
        try:
            answer = function(*args)
        finally:
            sys.setprofile(profiler)
        if borrowed:
            raise Borrowed(f"{name} calls the project's own {borrowed[0]}.")
        for old, new in zip(before, args):
            assert requirements.near(new, old, 1e-9), (
                f"It changed the list {old}, which its caller still needs, to {new}.\n"
                "Work on a copy: list(numbers) makes one."
            )
        return answer

    return code


class Borrowed(Exception):
    """The learner's code called a function of the project's."""

    def verdict(self) -> Verdict:
        advice = "Write it yourself. You may import your own earlier files, math and random."
        return saying(WRONG, str(self), advice)


def broken(claim: Property, error: Exception, path: Path) -> Verdict:
    """The verdict on code that has failed one of our properties."""
    name = claim.handed[0]
    if isinstance(error, NotImplementedError):
        return saying(NOT_STARTED, f"Next, write {name}, and take out its `raise` line.")
    if isinstance(error, Borrowed):
        return error.verdict()
    why = [str(error)]
    if not isinstance(error, AssertionError):
        why = [f"{type(error).__name__}: {error}", place(error, path)]
    story = [line for line in claim.story(calls=1) if len(line) < 900]  # leave out whole pictures
    return saying(WRONG, f"This claim broke: {inspect.getdoc(claim.body)}", *story, *why)


@contextlib.contextmanager
def minute(train: Code) -> Iterator[None]:
    """Allows the time for training. Each call of `learn` shows how much of it has gone."""
    names = getattr(train, "__globals__", {})
    learn, started = names.get("learn"), monotonic()

    def timed(*args: Any, **keywords: Any) -> Any:
        bar.advance(int(monotonic() - started) - bar.done)
        return learn(*args, **keywords)

    if learn:
        names["learn"] = timed
    watchdog.Watchdog.allow(watchdog.TRAINING_SECONDS)
    with progress.Bar("training, with a minute allowed", int(watchdog.TRAINING_SECONDS)) as bar:
        yield
    watchdog.Watchdog.allow(watchdog.TRAINING_SECONDS)  # scoring is on our time


def trained(train: Code, path: Path, seed: int) -> Verdict:
    """Does the learner's network read digits that it has never seen?"""
    watchdog.Watchdog.allow(watchdog.TRAINING_SECONDS)
    training, testing = lessonkit.load_digits(examples=EXAMPLES)
    examples = [([ink / 255 for ink in one.inputs], one.label) for one in training]
    random.seed(seed)
    try:
        with minute(train), contextlib.redirect_stdout(printed := Printed()):
            net = supervised("train", train)(examples)
    except Borrowed as error:
        return error.verdict()
    except IndexError as error:
        advice = "There should be 10 outputs, and each hidden neuron needs 196 weights."
        return saying(WRONG, f"IndexError: {error}", place(error, path), advice)
    try:
        requirements.check_network(net)
    except AssertionError as error:
        return saying(
            WRONG, f"This claim broke: {inspect.getdoc(requirements.check_network)}", str(error)
        )
    score = digits.score(requirements.lessons(net), testing)
    lines = [f"it printed: {line}" for line in printed.tail.splitlines()[-4:]]
    lines.append(f"test accuracy {score.accuracy:.2%} ({score.right} of {score.out_of})")
    if score.accuracy >= GOAL:
        return saying(DONE, *lines, "Every line of the network that read those digits is yours.")
    advice = "Try more epochs or more hidden neurons, or a rate that is a little higher or lower."
    if score.accuracy < 0.5:
        advice = "Does it learn from every example, in every epoch, at a rate near 0.1?"
    return saying(WRONG, *lines, f"The goal is {GOAL:.0%}.", advice)


def missing(name: str) -> Verdict:
    """The verdict on a file that lacks one of its stub's functions."""
    return Verdict(SLIP, f"The file has no function called {name}. Keep the names given.")


def graded(name: str, found: dict[str, Any], path: Path, seed: int) -> Verdict:
    """The verdict on the functions that a file defines."""
    held = []
    for claim in (Property(make(), seed) for make in requirements.REQUIREMENTS[name]):
        if not callable(function := found.get(wanted := claim.handed[0])):
            return missing(wanted)
        if inspect.isfunction(function):
            claim.names = inspect.getfullargspec(function).args
        if error := claim.failure(supervised(wanted, function)):
            return broken(claim, error, path)
        held.append(f"  {inspect.getdoc(claim.body)}")
    if name == "train":
        return trained(found[name], path, seed) if callable(found.get(name)) else missing(name)
    return saying(DONE, "Hypothesis could not break these claims:", *held)
