"""Running one of a learner's @given tests, and watching what it does."""

from __future__ import annotations

import contextlib
import functools
import inspect
import io
from collections import Counter
from collections.abc import Callable
from typing import Any

import hypothesis
import hypothesis.strategies
from hypothesis.errors import UnsatisfiedAssumption

Code = Callable[..., Any]


class Failed(BaseException):
    """Ends a run at its first failure. Hypothesis would shrink an ordinary exception."""


def spelt(args: tuple[Any, ...]) -> str:
    """A call's arguments as they would be typed."""
    return ", ".join("..." if callable(arg) else repr(arg) for arg in args)


class Property:
    """A test, with what happened the last time that it was run."""

    def __init__(self, test: Any, seed: int) -> None:
        if not hypothesis.is_hypothesis_test(test):
            raise NotImplementedError(f"{test.__name__} needs a @given line above it.")
        self.test, self.body = hypothesis.seed(seed)(test), test.hypothesis.inner_test
        self.name = test.__name__
        self.handed = list(inspect.signature(test).parameters)  # what @given does not fill in
        self.inputs: dict[str, Any] = {}  # of the last try, as are the calls and the prints
        self.calls: dict[str, Any] = {}
        self.printed = io.StringIO()
        self.tries = 0
        self.asked: Counter[str] = Counter()  # in how many tries each call was made

    def failure(self, *code: Code, shrink: bool = True) -> Exception | None:
        """What went wrong, if anything, when the test was handed this code."""
        self.tries, self.asked = 0, Counter()

        @functools.wraps(self.body)
        def one_try(*args: Any, **inputs: Any) -> None:
            self.inputs = {name: value for name, value in inputs.items() if name not in self.handed}
            self.calls, self.printed = {}, io.StringIO()
            try:
                with contextlib.redirect_stdout(self.printed):
                    if self.body(*args, **inputs) is not None:
                        raise TypeError("a test must assert what it claims, and not return it")
            except UnsatisfiedAssumption:
                raise
            except Exception as error:
                raise error if shrink else Failed(error) from None
            self.tries += 1
            self.asked.update(list(self.calls))

        self.test.hypothesis.inner_test = one_try
        try:
            self.test(*map(self.watched, code))
        except Failed as failed:
            return Exception(*failed.args)
        except Exception as error:
            return error
        return None

    def watched(self, version: Code) -> Code:
        """The same code with its calls noted, and with no name that could give it away."""

        def code(*args: Any) -> Any:
            self.calls[spelt(args)] = "an error: is that an input which the claim covers?"
            self.calls[spelt(args)] = answer = version(*args)
            return answer

        return code

    def passes_on(self, inputs: dict[str, Any]) -> bool | None:
        """Does the test pass on inputs of our choosing? None if it declines them with assume()."""
        declined = []

        @hypothesis.given(hypothesis.strategies.just(inputs))
        def once(chosen: dict[str, Any]) -> None:
            try:
                self.body(**chosen)
            except UnsatisfiedAssumption:
                declined.append(chosen)

        passed = Property(once, seed=0).failure() is None
        return None if declined else passed

    def fixed_calls(self) -> set[str]:
        """The calls that it makes whatever hypothesis picks. If it makes very few, all of them."""
        few = len(self.asked) < 10
        return {call for call, tries in self.asked.items() if few or 2 * tries > self.tries}

    def shown(self) -> str:
        """The last inputs, as they would be typed."""
        return ", ".join(f"{name}={value!r}" for name, value in self.inputs.items())

    def story(self) -> list[str]:
        """What the last try asked of the code, what it got back, and what it printed."""
        calls = [f"{self.handed[0]}({call}) gave {answer}" for call, answer in self.calls.items()]
        prints = [f"it printed: {line}" for line in self.printed.getvalue().splitlines()]
        return calls[-4:] + prints[-4:]
