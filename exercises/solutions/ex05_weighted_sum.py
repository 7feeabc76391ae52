"""One answer to exercise 5, weighted_sum."""

from hypothesis import given
from hypothesis import strategies as st

WHOLE = st.integers(-9, 9)


@given(pairs=st.lists(st.tuples(WHOLE, WHOLE), max_size=5), bias=WHOLE)
def test_weighted_sum(weighted_sum, pairs, bias):
    inputs, weights = [x for x, _ in pairs], [w for _, w in pairs]
    assert weighted_sum(inputs, weights, bias) == bias + sum(x * w for x, w in pairs)
