"""2. Choosing a strategy: the rectifier.

The claim: relu(z) is 0 for a sum below zero, and the sum itself for any other, however large.
Where: the chapter's "Four candidates, eleven sums".

A property can only find what its strategy can reach, and the one below reaches too
little. st.floats(a, b) gives floats from a to b; st.floats(allow_nan=False) gives any.
Plain st.floats() also gives nan, "not a number", which is not even equal to itself.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 2")

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(0, 1))
def test_relu(relu, z):
    raise NotImplementedError
