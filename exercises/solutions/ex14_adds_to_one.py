"""One answer to exercise 14, adds_to_one."""

from hypothesis import given, settings
from hypothesis import strategies as st

from digits import chances

SCORES = st.lists(st.floats(-9, 9), min_size=1, max_size=6)


@settings(max_examples=2000)
@given(scores=SCORES)
def test_claim(scores):
    assert sum(chances(scores)) == 1


@given(scores=SCORES)
def test_repaired(chances, scores):
    assert abs(sum(chances(scores)) - 1) < 1e-12
