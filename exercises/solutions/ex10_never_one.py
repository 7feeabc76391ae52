"""One answer to exercise 10, never_one."""

from hypothesis import given, settings
from hypothesis import strategies as st

from squash import sigmoid


@settings(max_examples=2000)
@given(z=st.floats(-100, 100))
def test_claim(z):
    assert 0 < sigmoid(z) < 1


@given(z=st.floats(-100, 100))
def test_repaired(sigmoid, z):
    assert 0 <= sigmoid(z) <= 1
    if -30 <= z <= 30:
        assert 0 < sigmoid(z) < 1
