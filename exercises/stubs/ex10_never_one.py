"""10. Break the claim: the sigmoid never reaches its ends.

The claim: for every finite z, sigmoid(z) is strictly between 0 and 1.
Where: the chapter's Math Interlude.

That is true of real numbers. Floats keep only about 16 digits, and for them it is false.
This kind of exercise has two parts:

1. In test_claim, assert the claim just as it stands, and pick a strategy with which
   hypothesis finds a counterexample. This test is meant to fail. The course checks the
   counterexample for itself, so keep the test's arguments as they are. One that you
   type in, with st.just or @example, does not count.
2. In test_repaired, assert as much of the claim as is true of floats. As before, it is
   handed right versions and wrong ones, so a repair that gives up too much will not do.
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
