"""One answer to exercise 21, slopes."""

from hypothesis import given
from hypothesis import strategies as st


@given(w=st.lists(st.floats(-5, 5), min_size=1, max_size=4))
def test_slopes(slopes, w):
    found = slopes(lambda v: sum(x * x for x in v), w)
    assert len(found) == len(w)
    for slope, x in zip(found, w):
        assert abs(slope - 2 * x) < 0.001
