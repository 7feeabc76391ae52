"""Watching a learner's function as it runs: what it borrows, what it changes, what it calls."""

from __future__ import annotations

import contextlib
import copy
import itertools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from exercises.properties import Code, Printed, near, spelt
from exercises.requirements import RIGHT, rounded
from exercises.watchdog import shallow

OURS = {"neuron", "gate", "squash", "momo", "xor_train", "digits", "conv", "playground"}
OURS |= {"tidy", "raster", "examine", "handwriting", "lessonkit", "exercises"}
# These may be called: they have the functions that we hand over, or show prints and progress.
HANDED = ["requirements", "properties", "finales", "supervision", "watchdog"]
ALLOWED = (*(f"exercises.{name}" for name in HANDED), "lessonkit.text")
IN_PLACE = {"apply", "learn", "train", "backward"}  # these change what they are given
MOST_WATCHED = 20_000  # calls; watching all of a training run would slow it down


class Forbidden(Exception):
    """The learner's code did what no answer may do. The message says what, and the cure."""


def is_plain(value: Any) -> bool:
    """Is this a number, or lists that hold only numbers?"""
    if isinstance(value, (list, tuple)):
        return all(map(is_plain, value))
    return isinstance(value, (int, float))


@contextlib.contextmanager
def profiled(note: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    """Tells a function of the first calls and returns that happen inside the `with`."""
    before, calls = sys.getprofile(), itertools.count()

    def noting(frame: FrameType, event: str, answer: Any) -> None:
        note(frame, event, answer)
        if event == "call" and next(calls) == MOST_WATCHED:
            sys.setprofile(before)

    sys.setprofile(noting)
    try:
        yield
    finally:
        sys.setprofile(before)


class Supervised:
    """A learner's function, which fails if it calls one of ours or changes its arguments."""

    def __init__(self, name: str, function: Code) -> None:
        self.name, self.function = name, function
        self.args: tuple[Any, ...] = ()  # of the last call, as they were before it

    def __call__(self, *args: Any) -> Any:
        self.args = tuple(copy.deepcopy(arg) if is_plain(arg) else arg for arg in args)
        borrowed = []

        def note(frame: FrameType, event: str, answer: Any) -> None:
            if event == "call":
                module = frame.f_globals.get("__name__", "")
                if module.split(".")[0] in OURS and not module.startswith(ALLOWED):
                    borrowed.append(f"{module}.{frame.f_code.co_name}")

        with profiled(note):
            answer = self.function(*args)
        if borrowed:
            raise Forbidden(
                f"{self.name} calls the project's own {borrowed[0]}.\n"
                "Write it yourself. You may import math, random and your own earlier files."
            )
        for old, new in zip(self.args, args):
            if self.name not in IN_PLACE and not near(new, old, 1e-9):
                raise Forbidden(
                    f"{self.name} changed a list that it was given, from {old} to {new}.\n"
                    "The code that called it still needs that list.\n"
                    "Work on a copy: list(numbers) makes one."
                )
        return answer


def earlier_fault(function: Code, args: tuple[Any, ...], path: Path) -> str:
    """Call a function again. Does a function from an earlier file give it a wrong answer?"""
    begun: dict[FrameType, tuple[Any, ...]] = {}
    ended: list[tuple[Path, str, tuple[Any, ...], Any]] = []

    def note(frame: FrameType, event: str, answer: Any) -> None:
        code = frame.f_code
        if code.co_name in RIGHT and code.co_filename != str(path):
            given = tuple(frame.f_locals.get(n) for n in code.co_varnames[: code.co_argcount])
            if event == "call" and is_plain(given):
                begun[frame] = copy.deepcopy(given)
            elif event == "return" and frame in begun and is_plain(answer):
                file = Path(code.co_filename)
                ended.append((file, code.co_name, begun[frame], copy.deepcopy(answer)))

    quiet = contextlib.redirect_stdout(Printed())
    with contextlib.suppress(Exception), quiet, shallow(), profiled(note):
        function(*args)
    for file, name, given, answer in ended:  # a call ends before the one that made it
        with contextlib.suppress(Exception):  # it was given nonsense, which is the caller's fault
            if not near(answer, want := RIGHT[name](*given), 1e-7):
                call = spelt(given) if len(spelt(given)) < 900 else "..."
                return (
                    f"The mistake is in {file.name}, which this file uses. Mend that file first.\n"
                    f"There, {name}({call}) gave {answer!r}\nIt should give {rounded(want)}"
                )
    return ""
