"""15. Break the claim: the gain cannot make two answers equal.

The claim: at any gain except 0, tanh gives 201 different answers to the 201 bearings.
Where to read: the answer to the chapter's Exercise 1.

In test_claim, use the lesson's different_answers(tanh, gain). Then repair the claim.
count(gain) gives the same count. Say for which gains it is 201, and for which it is less.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 15")

from hypothesis import given, settings
from hypothesis import strategies as st

from squash import different_answers, tanh


@settings(max_examples=2000)
@given(gain=st.floats(0.5, 4))
def test_claim(gain):
    raise NotImplementedError


@given(gain=st.floats(0.5, 50))
def test_repaired(count, gain):
    raise NotImplementedError("Now write test_repaired.")
