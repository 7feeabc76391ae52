"""12. Break the claim: a nudge can be taken back.

The claim: w + 0.0001 - 0.0001 is w again, for every finite weight w.
Where to read: the unit's "Thousands of weights at once". Its listing depends on this claim.

Make test_claim fail, and then repair the claim. there_and_back(w) nudges a weight, and then
takes the nudge away again. How close to w must the answer of a right version be?
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 12")

from hypothesis import given, settings
from hypothesis import strategies as st


@settings(max_examples=2000)
@given(w=st.sampled_from([0.0, 0.5]))
def test_claim(w):
    raise NotImplementedError


@given(w=st.floats(-10, 10))
def test_repaired(there_and_back, w):
    raise NotImplementedError("Now write test_repaired.")
