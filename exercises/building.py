"""Grading a learner's code: it must meet our properties, be their own, and at last learn."""

from __future__ import annotations

import inspect
import re
from pathlib import Path
from typing import Any

from exercises import finales, graphs, requirements
from exercises.failures import place
from exercises.properties import Property
from exercises.supervision import IN_PLACE, Forbidden, Supervised, earlier_fault
from exercises.verdicts import DONE, NOT_STARTED, SLIP, WRONG, Verdict, saying

REQUIREMENTS = {**requirements.PROPERTIES, **graphs.PROPERTIES}
FINALES = {"train": finales.reads_digits, "autograd": finales.learns_xor}
# Common errors with Numbers: a pattern for the exercise and its error, and the advice.
MIX_UPS = {
    "own_number.*RecursionError": "a + b calls add, and a * b calls multiply.\n"
    "So in this file, do not use + or * on a Number. Use them on a.value and b.value.",
    "backward.*'tuple' object": "made_from holds pairs: for part, local_slope in number.made_from:",
    "autograd.*for (/|\\*\\*)": "A Number works with +, - and *, but not with / or **.",
    "(own_number|autograd).*(Number|'value')": "There are two kinds of number here. "
    "A Number holds a plain number in its .value.\n"
    "`math` takes only plain numbers. The functions of exercise 35 take only Numbers.",
}


def stopped_by(error: Exception, code: Supervised, path: Path, story: list[str]) -> Verdict:
    """The verdict on a function that has failed one of our checks."""
    if isinstance(error, NotImplementedError):
        return saying(NOT_STARTED, f"Next, write {code.name}, and take out its `raise` line.")
    if isinstance(error, Forbidden):
        return saying(WRONG, str(error))
    if code.name != "train" and (fault := earlier_fault(code.function, code.args, path)):
        return saying(WRONG, fault)
    if isinstance(error, AssertionError):
        return saying(WRONG, *story, str(error))
    said = f"{type(error).__name__}: {error}"
    advice = [text for sign, text in MIX_UPS.items() if re.search(sign, f"{path.stem} {said}")]
    return saying(WRONG, *story, said, place(error, path), *advice[:1])


def story(claim: Property) -> list[str]:
    """The claim that has failed, and the call on which it did."""
    lines = [line for line in claim.story(calls=1) if len(line) < 500]
    if claim.handed[0] in IN_PLACE:  # it is meant to give nothing back
        lines = [line.replace(") gave None", ") was called") for line in lines]
    return [f"This claim broke: {inspect.getdoc(claim.body)}", *lines]


def missing(name: str) -> Verdict:
    """The verdict on a file that lacks one of its stub's functions."""
    return Verdict(SLIP, f"The file has no function called {name}. Keep the names that it had.")


def graded(name: str, found: dict[str, Any], path: Path, seed: int) -> Verdict:
    """The verdict on the functions that a file defines."""
    held = ["Hypothesis could not break these claims:"]
    for claim in (Property(make(), seed) for make in REQUIREMENTS[name]):
        for wanted in claim.handed:
            if not callable(found.get(wanted)):
                return missing(wanted)
        first, *others = claim.handed
        code = Supervised(first, found[first])
        if inspect.isfunction(code.function):
            claim.names = inspect.getfullargspec(code.function).args
        if error := claim.failure(code, *(found[other] for other in others)):
            return stopped_by(error, code, path, story(claim))
        held.append(f"  {inspect.getdoc(claim.body)}")
    if name not in FINALES:
        return saying(DONE, *held)
    if not callable(found.get("train")):
        return missing("train")
    code = Supervised("train", found["train"])
    try:
        return FINALES[name](code, path, seed)
    except Exception as error:
        return stopped_by(error, code, path, [])
