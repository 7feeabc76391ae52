"""One answer to exercise 22, backprop."""

from hypothesis import given
from hypothesis import strategies as st

from xor_train import network, slopes

BIT = st.sampled_from([0, 1])


@given(w=st.lists(st.floats(-2, 2), min_size=9, max_size=9), x1=BIT, x2=BIT, want=BIT)
def test_backprop(backprop, w, x1, x2, want):
    fast = backprop(w, x1, x2, want)
    slow = slopes(lambda v: (network(v, x1, x2) - want) ** 2, w)
    assert len(fast) == len(slow)
    for a, b in zip(fast, slow):
        assert abs(a - b) < 0.001
