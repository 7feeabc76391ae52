"""3. Properties without a formula: the sigmoid.

The claim has four parts:
- sigmoid(z) is never below 0, and never above 1.
- sigmoid(z) and sigmoid(-z) add up to 1.
- sigmoid(z) rises as z rises.
- There is an answer for every sum. (A version that raises an error counts as caught.)
Where to read: the unit's "From a step to a smooth curve", or the chapter's Math Interlude.

Do not work out the sigmoid a second time. Test each part of the claim.

A float keeps only about 16 digits, so its arithmetic is rounded. That matters here twice:
1. Do not compare the results of arithmetic with ==. Write abs(a - b) < 1e-9. The number
   1e-9 is 0.000000001, and abs() removes a minus sign.
2. Far from zero, the sigmoid rises too little for a float to show. So test that it rises in
   a second function, with st.floats(-10, 10). There, compare sigmoid(z) with sigmoid(z + 1).

Each test needs its own @given line, and its own name that begins with test_.
Each takes `sigmoid` as its first argument.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 3")

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(allow_nan=False))
def test_sigmoid(sigmoid, z):
    raise NotImplementedError
