"""One answer to exercise 12, nudge_back."""

from hypothesis import given, settings
from hypothesis import strategies as st


@settings(max_examples=2000)
@given(w=st.floats(0.5, 1))
def test_claim(w):
    assert w + 0.0001 - 0.0001 == w


@given(w=st.floats(-10, 10))
def test_repaired(there_and_back, w):
    assert abs(there_and_back(w) - w) < 1e-12
