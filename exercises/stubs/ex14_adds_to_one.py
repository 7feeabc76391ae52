"""14. Break the claim: chances add up to exactly 1.

The claim: for any finite scores, sum(chances(scores)) == 1.
Where to read: the chapter's note on names, or the unit's "A network that reads digits".

Make test_claim fail. Then repair the claim by allowing a small gap. The gap must be large
enough for rounding, and too small for any real mistake.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 14")

from hypothesis import given, settings
from hypothesis import strategies as st

from digits import chances


@settings(max_examples=2000)
@given(scores=st.lists(st.just(0.0), min_size=1, max_size=2))
def test_claim(scores):
    raise NotImplementedError


@given(scores=st.lists(st.floats(-9, 9), min_size=1, max_size=6))
def test_repaired(chances, scores):
    raise NotImplementedError("Now write test_repaired.")
