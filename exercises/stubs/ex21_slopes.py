"""21. Giving a function to a function: slopes by nudging.

The claim: slopes(error, w) gives a slope for each weight in w. A slope says how fast error(w)
changes when only that weight grows. The nudge is 0.0001, so a slope is close, but not exact.
Where to read: the unit's "Thousands of weights at once".

You write the function `error`, so choose one whose slopes you know.
The slope of x * x is 2 * x.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 21")

from hypothesis import given
from hypothesis import strategies as st


@given(w=st.lists(st.floats(-5, 5), min_size=1, max_size=4))
def test_slopes(slopes, w):
    raise NotImplementedError
