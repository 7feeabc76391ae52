"""Running one test, the learner's or ours, and watching what it does."""

from __future__ import annotations

import contextlib
import functools
import inspect
import io
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import hypothesis
import hypothesis.strategies
from hypothesis.errors import UnsatisfiedAssumption

from exercises.watchdog import Watchdog, shallow

Code = Callable[..., Any]


class Failed(BaseException):
    """Ends a run at its first failure. Hypothesis would shrink an ordinary exception."""


class Printed(io.StringIO):
    """The end of what a try printed. An endless loop may print without end."""

    tail = ""

    def write(self, text: str) -> int:
        self.tail = (self.tail + text)[-1000:]
        return len(text)


def spelt(args: tuple[Any, ...], names: Sequence[str] = ()) -> str:
    """A call's arguments as they would be typed, with their names if it is given any."""
    values = [getattr(arg, "__name__", None) or repr(arg) for arg in args]
    return ", ".join([f"{n}={value}" for n, value in zip(names, values)] + values[len(names) :])


def near(got: Any, want: Any, within: float) -> bool:
    """Are these the same numbers, in the same places, but for rounding?"""
    if isinstance(want, (list, tuple)):
        same_shape = isinstance(got, (list, tuple)) and len(got) == len(want)
        return same_shape and all(near(a, b, within) for a, b in zip(got, want))
    return bool(got == want or (isinstance(got, (int, float)) and abs(got - want) <= within))


class Property:
    """A test, with what happened the last time that it was run. With no @given it has one try."""

    def __init__(self, test: Any, seed: int, like: Code | None = None) -> None:
        self.test, self.seed, self.name = test, seed, test.__name__
        self.like = like  # a function whose argument names the test may use as keywords
        self.names: Sequence[str] = ()  # to show beside a call's arguments
        self.has_given = hasattr(test, "hypothesis")
        self.body = test.hypothesis.inner_test if self.has_given else test
        self.handed = list(inspect.signature(test).parameters)  # what @given does not fill in
        self.inputs: dict[str, Any] = {}  # of the last try, as are the calls and the prints
        self.calls: dict[str, str] = {}
        self.printed = Printed()
        self.tries = 0
        self.asked: Counter[str] = Counter()  # in how many tries each call was made

    def failure(self, *code: Code, shrink: bool = True, again: int = 0) -> Exception | None:
        """What went wrong, if anything, when the test was handed this code."""
        self.tries, self.asked = 0, Counter()

        @functools.wraps(self.body)
        def one_try(*args: Any, **inputs: Any) -> None:
            Watchdog.feed()
            self.inputs = {name: value for name, value in inputs.items() if name not in self.handed}
            self.calls, self.printed = {}, Printed()
            try:
                with contextlib.redirect_stdout(self.printed), shallow():
                    if self.body(*args, **inputs) is not None:
                        raise TypeError("a test must assert its claim. Write assert, not return.")
            except UnsatisfiedAssumption:
                raise
            except Exception as error:
                raise error if shrink else Failed(error) from None
            self.tries += 1
            self.asked.update(list(self.calls))

        run: Code = one_try
        if self.has_given:
            self.test.hypothesis.inner_test = one_try
            run = hypothesis.seed(self.seed + 1000 * again)(self.test)
        try:
            run(**{name: self.watched(name, version) for name, version in zip(self.handed, code)})
        except Failed as failed:
            return Exception(*failed.args)
        except Exception as error:
            return error
        finally:
            if self.has_given:
                self.test.hypothesis.inner_test = self.body
        return None

    def watched(self, name: str, version: Code) -> Code:
        """The same code with its calls noted, and with no name that could give it away."""
        if isinstance(version, type):  # a class is for making things to try the code on
            return version

        def code(*args: Any, **keywords: Any) -> Any:
            if keywords and self.like:
                args = inspect.signature(self.like).bind(*args, **keywords).args
            call = spelt(args, self.names)
            self.calls[call] = f"{name}({call}) raised an error"
            answer = version(*args)
            self.calls[call] = f"{name}({call}) gave {answer!r}"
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

    def has_inputs(self, many: int) -> bool:
        """Can its strategies make this many different inputs?"""
        seen, probe = set(), Property(self.test, self.seed)

        @functools.wraps(self.body)
        def note(**inputs: Any) -> None:
            seen.add(repr(inputs))
            assert len(seen) < many

        probe.body = note
        probe.failure(shrink=False)
        self.test.hypothesis.inner_test = self.body
        return len(seen) >= many

    def fixed_calls(self) -> set[str]:
        """The calls that it makes whatever hypothesis picks. If it makes very few, all of them."""
        few = len(self.asked) < 10
        return {call for call, tries in self.asked.items() if few or 2 * tries > self.tries}

    def shown(self) -> str:
        """The last inputs, as they would be typed."""
        return ", ".join(f"{name}={value!r}" for name, value in self.inputs.items())

    def story(self, calls: int = 4) -> list[str]:
        """What the last try asked of the code, what it got back, and what it printed."""
        prints = [f"it printed: {line}" for line in self.printed.tail.splitlines()]
        return list(self.calls.values())[-calls:] + prints[-4:]
