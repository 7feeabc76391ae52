"""One answer to exercise 15, bearings."""

from hypothesis import given, settings
from hypothesis import strategies as st

from squash import different_answers, tanh


@settings(max_examples=2000)
@given(gain=st.floats(0.5, 50))
def test_claim(gain):
    assert different_answers(tanh, gain) == 201


@given(gain=st.floats(0.5, 50))
def test_repaired(count, gain):
    if gain <= 10:
        assert count(gain) == 201
    if gain >= 20:
        assert count(gain) < 201
