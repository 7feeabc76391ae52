"""One answer to exercise 13, softmax."""

import math

from hypothesis import given
from hypothesis import strategies as st


@given(scores=st.lists(st.floats(-1000, 1000), min_size=1, max_size=6))
def test_adds_up(chances, scores):
    assert len(chances(scores)) == len(scores)
    assert math.isclose(sum(chances(scores)), 1)


@given(score=st.floats(-1000, 1000))
def test_one_higher_is_e_times_as_likely(chances, score):
    low, high = chances([score, score + 1])
    assert math.isclose(high, math.e * low)
