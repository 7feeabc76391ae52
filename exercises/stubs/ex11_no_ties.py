"""11. Break the claim: tanh never gives a tie.

The claim: two different finite sums get two different answers from tanh.
Where: the chapter's "Why the bend belongs in the middle".

Make test_claim fail. The claim says nothing of equal sums, so begin with assume(a != b).

Then repair the claim: tanh keeps any two sums in order, ties allowed; and it keeps them
strictly apart when they are ordinary sums, not too close. Those two halves need
different strategies, so write a test for each, with a name of its own.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 11")

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from squash import tanh


@settings(max_examples=2000)
@given(a=st.floats(-1, 1), b=st.floats(-1, 1))
def test_claim(a, b):
    raise NotImplementedError


@given(a=st.floats(-100, 100), b=st.floats(-100, 100))
def test_repaired(tanh, a, b):
    raise NotImplementedError("Now write test_repaired.")
