"""21. Handing a function to a function: slopes by nudging.

The claim: slopes(error, w) gives, for each weight, how fast error(w) changes as that
weight alone grows. It nudges by 0.0001, so it is close and not exact.
Where: the unit's "Thousands of weights at once".

You choose the error, so choose one whose slopes you know. The slope of x * x is 2 * x.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 21")

from hypothesis import given
from hypothesis import strategies as st


@given(w=st.lists(st.floats(-5, 5), min_size=1, max_size=4))
def test_slopes(slopes, w):
    raise NotImplementedError
