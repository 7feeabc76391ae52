"""3. Properties without a formula: the sigmoid.

The claim: sigmoid(z) stays between 0 and 1; it rises as z rises; sigmoid(z) and
sigmoid(-z) add up to 1; and it has an answer for every sum.
Where: the unit's "From a step to a smooth curve"; the chapter's Math Interlude.

Do not work the sigmoid out a second time. Test what it is like. You may write several
functions whose names begin with test_, each with its own @given, and each taking
`sigmoid` first. Floats are rounded, so where arithmetic is involved, compare them with
abs(a - b) < 1e-9 and not with ==. A version that raises an error counts as caught.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 3")

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(allow_nan=False))
def test_sigmoid(sigmoid, z):
    raise NotImplementedError
