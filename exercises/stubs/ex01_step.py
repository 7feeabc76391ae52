"""1. Your first property: the step.

The claim: a step answers 1 for a sum above zero. It answers 0 for every other sum.
Where to read: the start of the unit, or the chapter's Math Interlude.

An ordinary test tries one input that you thought of:

    def test_double():
        assert 2 * 3 == 3 + 3

`assert` checks what comes after it. If that is false, the test fails.

A property is a test that says what must be true for every input. A library called
hypothesis chooses the inputs:

    @given(n=st.integers())
    def test_double(n):
        assert 2 * n == n + n

The @given line makes hypothesis call the test hundreds of times, with a new n each time.
`st.integers()` is a strategy. A strategy says which values n can have. If the test fails,
hypothesis looks for the simplest value that still fails, and shows you that one.

In this course, your test also gets the function to check, as its first argument. The course
gives it right versions of `step`, and your test must pass. Then the course gives it versions
with one bug each, and your test must fail. That is how a test catches a bug.

Replace the `raise` line with your own asserts about step(z). Then run: python -m exercises
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 1")

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(allow_nan=False))
def test_step(step, z):
    raise NotImplementedError
