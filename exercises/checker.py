"""Grading: a learner's test is run on right code, which must pass, and on bugs, which must not."""

from __future__ import annotations

import contextlib
import functools
import inspect
import runpy
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import hypothesis
import hypothesis.strategies
from hypothesis import HealthCheck, Phase
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import UnsatisfiedAssumption

from exercises.false_claims import CLAIMS, Claim
from exercises.predictions import QUESTIONS, Question
from exercises.specimens import SPECIMENS, Specimens
from exercises.verdicts import CRASHED, DONE, MISSED, NOT_STARTED, REJECTS, Verdict

TRIES = 300  # inputs for each version of the code, unless a test has @settings of its own


class Failed(BaseException):
    """Ends a run at its first failure. Hypothesis would shrink an ordinary exception."""


class Property:
    """One of the learner's @given tests."""

    def __init__(self, test: Any, seed: int) -> None:
        if not hypothesis.is_hypothesis_test(test):
            raise NotImplementedError(f"{test.__name__} needs a @given line above it.")
        self.test, self.body = hypothesis.seed(seed)(test), test.hypothesis.inner_test
        self.inputs: dict[str, Any] = {}

    def failure(self, *code: Callable[..., Any], shrink: bool = True) -> AssertionError | None:
        """The assertion that failed, if one did. `inputs` is left holding what made it fail."""

        @functools.wraps(self.body)
        def recording(*args: Any, **inputs: Any) -> None:
            self.inputs = {name: value for name, value in inputs.items() if value not in code}
            try:
                self.body(*args, **inputs)
            except UnsatisfiedAssumption:
                raise
            except Exception:
                if shrink:
                    raise
                raise Failed from None

        self.test.hypothesis.inner_test = recording
        try:
            self.test(*code)
        except AssertionError as error:
            return error
        except Failed:
            return AssertionError()
        return None

    def fails_on(self, inputs: dict[str, Any]) -> bool:
        """Does the test's body fail on inputs of our choosing?"""

        @hypothesis.given(hypothesis.strategies.just(inputs))
        def once(chosen: dict[str, Any]) -> None:
            with contextlib.suppress(UnsatisfiedAssumption):
                self.body(**chosen)

        return Property(once, seed=0).failure() is not None

    def shown(self) -> str:
        """The last inputs, as they would be typed."""
        return ", ".join(f"{name}={value!r}" for name, value in self.inputs.items())


def disguised(version: Callable[..., Any]) -> Callable[..., Any]:
    """The same code with no name, so that only its answers can give it away."""
    return lambda *args: version(*args)


def place(error: BaseException, path: Path) -> str:
    """The last line of the learner's file that an error passed through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename) == path]
    return f"line {frames[-1].lineno}: {frames[-1].line}" if frames else ""


def catches_bugs(tests: Sequence[Property], code: Specimens, path: Path) -> Verdict:
    """Do the tests accept every right version, and does one or another reject each bug?"""
    for version in code.right:
        for test in tests:
            if error := test.failure(disguised(version)):
                draws = [note for note in getattr(error, "__notes__", []) if note[:4] == "Draw"]
                lines = [f"The code is right, but with {test.shown()}", *draws]
                return Verdict(REJECTS, "\n".join([*lines, f"it fails at {place(error, path)}"]))
    for bug, version in code.bugs.items():
        if not any(test.failure(disguised(version), shrink=False) for test in tests):
            return Verdict(MISSED, f"Your test passed on a version that {bug}.")
    return Verdict(
        DONE, f"It accepts {len(code.right)} right versions and catches {len(code.bugs)} bugs."
    )


def breaks_claim(test: Property, claim: Claim, path: Path) -> Verdict:
    """Does the test fail, at a true counterexample, and pass where the claim holds?"""
    names = list(claim.holds_at[0])
    if list(inspect.signature(test.body).parameters) != names:
        return Verdict(CRASHED, f"test_claim must take just these arguments: {', '.join(names)}")
    if not (error := test.failure()):
        return Verdict(MISSED, f"test_claim passed, but there is a case where {claim.flaw}.")
    found = test.shown()
    if not claim.broken_by(**test.inputs):
        detail = f"test_claim fails with {found}, but that is not a case where {claim.flaw}."
        return Verdict(REJECTS, f"{detail}\nit fails at {place(error, path)}")
    for inputs in claim.holds_at:
        if test.fails_on(inputs):
            return Verdict(REJECTS, f"test_claim also fails on {inputs}, where the claim is true.")
    return Verdict(DONE, f"Hypothesis broke the claim with {found}, and the checker agrees.")


def predicts(answers: dict[str, Any], questions: Sequence[Question]) -> Verdict:
    """Is every prediction what the code really gives?"""
    if blank := [q.name for q in questions if answers.get(q.name) is None]:
        return Verdict(NOT_STARTED, f"Still to predict: {', '.join(blank)}")
    for question in questions:
        if not question.is_right(guess := answers[question.name]):
            detail = f"{question.name} = {guess!r} is not what happens. See: {question.command}"
            return Verdict(MISSED, detail)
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
    try:
        if not tests:
            raise NotImplementedError("The file has no test for the checker to hand code to.")
        properties = [Property(test, seed) for test in tests.values()]
        verdict = catches_bugs(properties, SPECIMENS[name], path)
    except NotImplementedError as error:
        verdict = Verdict(NOT_STARTED, str(error))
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
