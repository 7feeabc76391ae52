"""One answer to exercise 1, step."""

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(allow_nan=False))
def test_step(step, z):
    if z > 0:
        assert step(z) == 1
    else:
        assert step(z) == 0
