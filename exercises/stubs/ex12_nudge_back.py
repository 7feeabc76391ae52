"""12. Break the claim: a nudge can be taken back.

The claim: w + 0.0001 - 0.0001 is w again, for every finite weight w.
Where: the unit's "Thousands of weights at once", whose listing relies on it.

Make test_claim fail, then repair the claim. there_and_back(w) nudges a weight and
takes the nudge away again. How near to w must a right version land?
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
