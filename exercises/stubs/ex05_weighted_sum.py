"""5. Lists as inputs: the weighted sum.

The claim: weighted_sum(inputs, weights, bias) is the bias, plus each input times its own weight.
Where to read: the start of the unit.

The two lists must have the same length. So the strategy makes one list of (input, weight)
pairs, and you make the two lists from it. Whole numbers are never rounded, so == is safe here.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 5")

from hypothesis import given
from hypothesis import strategies as st

WHOLE = st.integers(-9, 9)


@given(pairs=st.lists(st.tuples(WHOLE, WHOLE), max_size=5), bias=WHOLE)
def test_weighted_sum(weighted_sum, pairs, bias):
    raise NotImplementedError
