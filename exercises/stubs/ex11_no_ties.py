"""11. Break the claim: tanh never gives a tie.

The claim: two different finite sums get two different answers from tanh.
Where to read: the chapter's "Why the bend belongs in the middle".

Make test_claim fail. The claim says nothing about equal sums, so begin with assume(a != b).

Then repair the claim. Two things are true for floats:
- A larger sum never gets a smaller answer.
- A larger sum gets a larger answer, if the sums are not very large and not very close.
They need different strategies. So write two tests, each with its own name.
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
