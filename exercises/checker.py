"""Grading: a learner's test is run on right code, which must pass, and on bugs, which must not."""

from __future__ import annotations

import inspect
import runpy
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis.configuration import set_hypothesis_home_dir

from exercises.false_claims import CLAIMS, Claim
from exercises.predictions import QUESTIONS, Question
from exercises.properties import Code, Property, spelt
from exercises.specimens import SPECIMENS, Specimens
from exercises.verdicts import CRASHED, DONE, MISSED, NOT_STARTED, REJECTS, Verdict

TRIES = 300  # inputs for each version of the code, unless a test has @settings of its own


def place(error: BaseException, path: Path) -> str:
    """The last line of the learner's file that an error passed through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename) == path]
    return f"line {frames[-1].lineno}: {frames[-1].line}" if frames else ""


def failed(test: Property, error: Exception, path: Path, why: str) -> Verdict:
    """The verdict on a test that failed where it should not have."""
    if isinstance(error, NotImplementedError):
        return Verdict(NOT_STARTED, f"Write {test.name}, and take out its `raise` line.")
    kind, last = REJECTS, f"it fails at {place(error, path)}"
    if not isinstance(error, AssertionError):
        kind, why, last = CRASHED, f"{type(error).__name__}: {error}", place(error, path)
    draws = [note for note in getattr(error, "__notes__", []) if note.startswith("Draw")]
    lines = [why, f"with {test.shown()}" if test.inputs else "", *draws, *test.story(), last]
    return Verdict(kind, "\n".join(filter(None, lines)))


def right_only_at(calls: set[str], right: Code, wrong: Code) -> Code:
    """A version that has learned some answers by heart."""
    return lambda *args: (right if spelt(args) in calls else wrong)(*args)


def catches_bugs(tests: Sequence[Property], code: Specimens, path: Path) -> Verdict:
    """Do the tests accept every right version, and does one or another reject each bug?"""

    def caught(version: Code) -> bool:
        return any(test.failure(version, shrink=False) for test in tests)

    for test in tests:
        if len(test.handed) != 1:
            advice = "must take the function to check first, then just the names in its @given."
            return Verdict(CRASHED, f"{test.name} {advice}")
        for version in code.right:
            if error := test.failure(version):
                return failed(test, error, path, "The code was right, but your test failed")
    fixed = {call for test in tests for call in test.fixed_calls()}
    for bug, version in code.bugs.items():
        if not caught(version):
            advice = "Either no assert covers that, or your strategy hardly ever reaches it."
            return Verdict(MISSED, f"Your test passed on a version that {bug}.\n{advice}")
    by_heart = (right_only_at(fixed, code.right[0], bug) for bug in code.bugs.values())
    if not any(map(caught, by_heart)):
        detail = "Your test passed on a version that is right only on the few inputs you chose."
        return Verdict(MISSED, f"{detail}\nAssert something about the values that @given picks.")
    return Verdict(DONE, f"It accepts both right versions and catches all {len(code.bugs)} bugs.")


def breaks_claim(test: Property, claim: Claim, path: Path) -> Verdict:
    """Does the test fail at a true counterexample, and is it a fair test of the claim?"""
    names = list(claim.breaks_at)
    if list(inspect.signature(test.body).parameters) != names:
        return Verdict(CRASHED, f"test_claim must take just these arguments: {', '.join(names)}")
    if not (error := test.failure()):
        return Verdict(MISSED, f"test_claim passed, but there is a case where {claim.flaw}.")
    if not (isinstance(error, AssertionError) and claim.broken_by(**test.inputs)):
        return failed(test, error, path, f"This is not a case where {claim.flaw}.")
    for inputs in claim.holds_at:
        if test.passes_on(inputs) is False:
            return Verdict(REJECTS, f"test_claim also fails on {inputs}, where the claim is true.")
    if test.passes_on(claim.breaks_at):
        detail = f"test_claim passed on another case where {claim.flaw}."
        return Verdict(MISSED, f"{detail}\nAssert the claim itself, just as it stands.")
    return Verdict(DONE, f"Hypothesis broke the claim with {test.shown()}, and the checker agrees.")


def predicts(answers: dict[str, Any], questions: Sequence[Question]) -> Verdict:
    """Is every prediction what the code really gives?"""
    if blank := [q.name for q in questions if answers.get(q.name) is None]:
        return Verdict(NOT_STARTED, f"Still to predict: {', '.join(blank)}")
    for question in questions:
        if not question.is_right(guess := answers[question.name]):
            detail = f"{question.name} = {guess!r} is not what happens. It is {question.form()}."
            return Verdict(MISSED, f"{detail}\nThink again, or look: {question.command}")
    return Verdict(DONE, "\n  ".join(["Now watch it happen:", *{q.command: 0 for q in questions}]))


def graded(name: str, path: Path, seed: int) -> Verdict:
    """The verdict on a file that may still raise anything."""
    found = runpy.run_path(str(path))
    if name in QUESTIONS:
        return predicts(found, QUESTIONS[name])
    tests = {n: test for n, test in found.items() if n.startswith("test") and callable(test)}
    first = Verdict(DONE)
    if name in CLAIMS:
        if "test_claim" not in tests:
            raise NotImplementedError("The file has no test_claim.")
        first = breaks_claim(Property(tests.pop("test_claim"), seed), CLAIMS[name], path)
        if first.kind != DONE:
            return first
    if not tests:
        raise NotImplementedError("The file has no test for the checker to hand code to.")
    verdict = catches_bugs([Property(test, seed) for test in tests.values()], SPECIMENS[name], path)
    return verdict._replace(detail=f"{first.detail}\n{verdict.detail}".strip())


def check(name: str, path: Path, scratch: Path, seed: int = 0) -> Verdict:
    """The verdict on one exercise's file. The same file and seed always get the same one."""
    set_hypothesis_home_dir(scratch)
    before = hypothesis.settings.default
    hypothesis.settings.register_profile("before the course", before)
    hypothesis.settings.register_profile(
        "course",
        max_examples=TRIES,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    hypothesis.settings.load_profile("course")
    try:
        return graded(name, path, seed)
    except NotImplementedError as error:
        return Verdict(NOT_STARTED, str(error))
    except (Exception, SystemExit) as error:
        return Verdict(CRASHED, f"{type(error).__name__}: {error}\n{place(error, path)}".strip())
    finally:
        hypothesis.settings.load_profile("before the course")
