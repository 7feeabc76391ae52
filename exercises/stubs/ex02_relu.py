"""2. Choosing a strategy: the rectifier.

The claim: relu(z) is 0 for a sum below zero. For any other sum, however large, it is z.
Where to read: the chapter's "Four candidates, eleven sums".

A test can find a bug only on inputs that its strategy makes.
The strategy below is too narrow to catch every bug. You must change it.

st.floats(a, b) makes floats from a to b, and st.floats(allow_nan=False) makes any float.
st.floats() alone also makes nan, which means "not a number". nan is not even equal to itself.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 2")

from hypothesis import given
from hypothesis import strategies as st


@given(z=st.floats(0, 1))
def test_relu(relu, z):
    raise NotImplementedError
