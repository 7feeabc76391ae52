"""One answer to exercise 11, no_ties."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from squash import tanh


@settings(max_examples=2000)
@given(a=st.floats(-100, 100), b=st.floats(-100, 100))
def test_claim(a, b):
    assume(a != b)
    assert tanh(a) != tanh(b)


@given(a=st.floats(-100, 100), b=st.floats(-100, 100))
def test_never_falls(tanh, a, b):
    assert tanh(min(a, b)) <= tanh(max(a, b))


@given(z=st.floats(-5, 5))
def test_rises_near_zero(tanh, z):
    assert tanh(z) < tanh(z + 0.01)
