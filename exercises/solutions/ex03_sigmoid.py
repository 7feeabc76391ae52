"""One answer to exercise 3, sigmoid."""

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(allow_nan=False))
def test_range_and_symmetry(sigmoid, z):
    assert 0 <= sigmoid(z) <= 1
    assert abs(sigmoid(z) + sigmoid(-z) - 1) < 1e-9


@given(z=st.floats(-10, 10))
def test_rises(sigmoid, z):
    assert sigmoid(z) < sigmoid(z + 1)
