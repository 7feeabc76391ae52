"""One answer to exercise 4, tanh."""

from hypothesis import given
from hypothesis import strategies as st

from squash import sigmoid


@given(z=st.floats(allow_nan=False))
def test_tanh(tanh, z):
    assert abs(tanh(z) - (2 * sigmoid(2 * z) - 1)) < 1e-9
