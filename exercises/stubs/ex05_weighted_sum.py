"""5. Lists as inputs: the weighted sum.

The claim: weighted_sum(inputs, weights, bias) is the bias plus each input times its own weight.
Where: the unit's opening section.

The two lists must be of one length, so the strategy makes a single list of (input, weight)
pairs for you to take apart. Whole numbers add exactly, so == is safe here.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 5")

from hypothesis import given
from hypothesis import strategies as st

WHOLE = st.integers(-9, 9)


@given(pairs=st.lists(st.tuples(WHOLE, WHOLE), max_size=5), bias=WHOLE)
def test_weighted_sum(weighted_sum, pairs, bias):
    raise NotImplementedError
