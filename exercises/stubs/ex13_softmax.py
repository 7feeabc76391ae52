"""13. Softmax.

The claim: chances(scores) gives one chance for each score. The chances add up to 1, and a
score that is 1 higher than another gets e times the chance. No score is too large for it.
Where: the unit's "A network that reads digits"; the chapter's note on names.

The strategy below reaches too little to catch every bug.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 13")

import math

from hypothesis import given
from hypothesis import strategies as st


@given(scores=st.lists(st.floats(-5, 5), min_size=1, max_size=6))
def test_softmax(chances, scores):
    raise NotImplementedError
