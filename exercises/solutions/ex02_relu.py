"""One answer to exercise 2, relu."""

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(allow_nan=False))
def test_relu(relu, z):
    assert relu(z) == (0 if z < 0 else z)
