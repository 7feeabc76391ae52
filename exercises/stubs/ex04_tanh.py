"""4. Checking one function against another: tanh.

The claim: tanh(z) is 2 * sigmoid(2 * z) - 1.
Where to read: the chapter's Math Interlude.

The `sigmoid` that is imported below comes from the lesson, and you can trust it.
The two sides are rounded differently, so compare them as you did in exercise 3.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 4")

from hypothesis import given
from hypothesis import strategies as st

from squash import sigmoid


@given(z=st.floats(allow_nan=False))
def test_tanh(tanh, z):
    raise NotImplementedError
