"""Grading a learner's tests: they must pass on right code, and fail on each planted bug."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hypothesis.errors import Unsatisfiable

from exercises.failures import place, sides
from exercises.false_claims import CLAIMS, Claim
from exercises.properties import Code, Property, spelt
from exercises.slips import typed_in, without_abs
from exercises.specimens import CASES, SPECIMENS, Specimens
from exercises.verdicts import (
    CRASHED,
    DONE,
    MISSED,
    NOT_STARTED,
    PASTED,
    REJECTS,
    SLIP,
    WRONG,
    Verdict,
    saying,
)

ODD_FLOATS = {
    "nan": 'nan means "not a number". It is not equal to anything, not even to itself.\n'
    "st.floats() makes nan, unless you give it limits or allow_nan=False.",
    "inf": "inf is infinity. inf - inf is nan, which is not equal to anything.\n"
    "st.floats() makes inf, unless you give it limits or allow_infinity=False.",
}


def failed(test: Property, error: Exception, path: Path, why: str, rounds: bool) -> Verdict:
    """The verdict on a test that failed where it should not have, on code that may round."""
    if isinstance(error, NotImplementedError):
        return Verdict(NOT_STARTED, f"Write {test.name}, and take out its `raise` line.")
    if isinstance(error, Unsatisfiable):
        advice = "Assume less, or write a strategy that makes the inputs that you want."
        return saying(
            SLIP, f"An assume or a filter throws away every input of {test.name}.", advice
        )
    draws = [note for note in getattr(error, "__notes__", []) if note.startswith("Draw")]
    inputs = [f"with {test.shown()}" if test.inputs else "", *draws]
    odd = [text for word, text in ODD_FLOATS.items() if re.search(rf"\b{word}\b", str(inputs))]
    story = [*inputs, *test.story()]
    if not isinstance(error, AssertionError):
        said = f"{type(error).__name__}: {error}"
        return saying(CRASHED, said, *story, place(error, path), *odd[:1])
    # A test that fails even on zeros is wrong for some other reason than rounding.
    compared = sides(error, path, may_round=rounds and any(test.inputs.values()))
    return saying(REJECTS, why, *story, f"it fails at {place(error, path)}", *compared, *odd[:1])


def right_only_at(calls: set[str], right: Code, wrong: Code) -> Code:
    """A version that has learned some answers by heart."""
    return lambda *args: (right if spelt(args) in calls else wrong)(*args)


def catches_bugs(tests: Sequence[Property], code: Specimens, path: Path) -> Verdict:
    """Do the tests accept both right versions, and does one or another reject each bug?"""

    def catchers(version: Code) -> list[str]:
        for again in range(3):  # a fair test is not to fail by bad luck
            if names := [t.name for t in tests if t.failure(version, shrink=False, again=again)]:
                break
        return names

    for test in tests:
        if not test.has_given and len(test.handed) > 1:
            return Verdict(
                SLIP, f"{test.name} needs a @given line, with a strategy for {test.handed[-1]}."
            )
        if test.has_given and len(test.handed) != 1:
            advice = "must take the function to check first, and then only the names in its @given."
            return Verdict(SLIP, f"{test.name} {advice}")
        for version in (code.listing, code.other):
            if error := test.failure(version):
                why = f"The course gave it a right version, but {test.name} failed"
                return failed(test, error, path, why, rounds=code.kind != CASES)
    fixed = {call for test in tests for call in test.fixed_calls()}
    report = ["Both right versions pass, and each bug is caught:"]
    for bug in code.bugs:
        if not (names := catchers(code.planted(bug))):
            advice = (
                "Add an assert that this version fails, or let your strategy reach more inputs."
            )
            advice = next(without_abs(ast.parse(path.read_bytes())), advice)
            if idle := next((test.name for test in tests if not test.handed), ""):
                advice = f"{idle} was not given it. A test must take the function to check first."
            detail = f"Your test passed on a version that {bug}.\n{advice}"
            return Verdict(MISSED, detail, code.marked(bug))
        report.append(f"  {' and '.join(names)} caught the version that {bug}")
    if not any(catchers(right_only_at(fixed, code.other, code.planted(bug))) for bug in code.bugs):
        detail = "Your test passed on a version that is right only on the few inputs you chose."
        return saying(MISSED, detail, "Assert something about the values that @given picks.")
    return saying(DONE, *report, f"The kind of property that you needed is {code.kind}.")


def is_pasted(test: Property, path: Path) -> bool:
    """Was the input on which a test has just failed the only one it had, or one typed in?"""
    typed = typed_in(ast.parse(path.read_bytes()))
    if all(value in typed for value in test.inputs.values()):
        return len(test.inputs) == 1 or not test.has_inputs(10)  # or it found the combination
    return not test.has_inputs(2)


def breaks_claim(test: Property, claim: Claim, path: Path) -> Verdict:
    """Does hypothesis find a true counterexample, and is the test a fair one of the claim?"""
    names = list(claim.breaks_at)
    if list(inspect.signature(test.body).parameters) != names or test.handed:
        return Verdict(SLIP, f"test_claim must take {', '.join(names)} from @given, and no more.")
    examples = vars(test.test).pop("hypothesis_explicit_examples", [])  # it must find its own
    if not (error := test.failure()):
        if any(
            test.passes_on(one.kwargs or dict(zip(names, one.args))) is False for one in examples
        ):
            return Verdict(PASTED, "Only your @example breaks the claim. Use a wider strategy.")
        advice = "Assert the claim exactly as it is written. Let the strategy reach such a case."
        return saying(WRONG, f"test_claim passed, but there is a case where {claim.flaw}.", advice)
    if not (isinstance(error, AssertionError) and claim.broken_by(**test.inputs)):
        return failed(test, error, path, f"This is not a case where {claim.flaw}.", rounds=False)
    for inputs in claim.holds_at:
        if test.passes_on(inputs) is False:
            return Verdict(REJECTS, f"test_claim also fails on {inputs}, where the claim is true.")
    if test.passes_on(claim.breaks_at):
        detail = f"test_claim passed on another case where {claim.flaw}."
        return saying(WRONG, detail, "Assert the whole claim, exactly as it is written.")
    if is_pasted(test, path):
        advice = "Give hypothesis a strategy with many values, such as a range, and let it search."
        detail = f"{test.shown()} does break the claim, but you typed it in."
        return saying(PASTED, detail, advice)
    return Verdict(DONE, f"Hypothesis broke the claim with {test.shown()}. The course agrees.")


def graded(name: str, found: dict[str, Any], path: Path, seed: int) -> Verdict:
    """The verdict on the tests that a file defines."""
    code, first = SPECIMENS[name], Verdict(DONE)
    tests = {
        label: Property(test, seed, like=code.listing)
        for label, test in found.items()
        if label.startswith("test") and callable(test)
    }
    if name in CLAIMS:
        if "test_claim" not in tests:
            return Verdict(NOT_STARTED, "The file has no test_claim.")
        if (first := breaks_claim(tests.pop("test_claim"), CLAIMS[name], path)).kind != DONE:
            return first
    verdict = Verdict(NOT_STARTED, "The file needs a test that has a @given line.")
    if any(test.has_given or len(test.handed) > 1 for test in tests.values()):
        verdict = catches_bugs(list(tests.values()), code, path)
    return verdict._replace(detail=f"{first.detail}\n{verdict.detail}".strip())
