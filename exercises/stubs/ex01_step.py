"""1. Your first property: the step.

The claim: a step answers 1 for a sum above zero, and 0 for every other sum.
Where: the unit's opening section; the chapter's Math Interlude.

An ordinary test tries one input that you thought of:

    def test_double():
        assert 2 * 3 == 3 + 3

`assert` does nothing if what follows it is true, and fails the test if it is false.
A property says what must be true of every input, and leaves the choosing to a
library called hypothesis:

    @given(n=st.integers())
    def test_double(n):
        assert 2 * n == n + n

The @given line makes hypothesis call the test hundreds of times, each time with a new
n. `st.integers()` is a strategy: it says where values of n come from. When one fails,
hypothesis shrinks it to the simplest value that still fails, and shows you that.

Here your test is also handed the function to check, as its first argument. The course
hands it right versions of `step`, which it must pass, and versions with one mistake
each, which it must fail. So a test that checks nothing will not do.

Replace the `raise` line with your own asserts about step(z). Then: python -m exercises
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 1")

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(allow_nan=False))
def test_step(step, z):
    raise NotImplementedError
