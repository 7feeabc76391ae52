"""10. Break the claim: the sigmoid never reaches 0 or 1.

The claim: for every finite z, sigmoid(z) is above 0 and below 1.
Where to read: the chapter's Math Interlude.

That is true in mathematics. But a float keeps only about 16 digits, so it is false in Python.
An input for which a claim is false is called a counterexample.

This kind of exercise has two parts:

1. In test_claim, assert the claim exactly as it is written. This test is meant to fail.
   Change its strategy until hypothesis finds a counterexample, but keep its arguments.
   A counterexample that you type in yourself, with st.just or @example, does not count.
2. In test_repaired, assert as much of the claim as is true for floats. This test is given
   right versions and wrong versions, as before. If it asserts too little, it misses a bug.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 10")

from hypothesis import given, settings
from hypothesis import strategies as st

from squash import sigmoid


@settings(max_examples=2000)
@given(z=st.floats(-5, 5))
def test_claim(z):
    raise NotImplementedError


@given(z=st.floats(-100, 100))
def test_repaired(sigmoid, z):
    raise NotImplementedError("Now write test_repaired.")
