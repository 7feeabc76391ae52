"""13. Softmax.

The claim has three parts:
- chances(scores) gives one chance for each score, and the chances add up to 1.
- If one score is 1 higher than another, its chance is e times as large. Python's e is math.e.
- There is an answer even for scores as large as 1000.
Where to read: the unit's "A network that reads digits", or the chapter's note on names.

The strategy below is too narrow to catch every bug. You must change it.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 13")

import math

from hypothesis import given
from hypothesis import strategies as st


@given(scores=st.lists(st.floats(-5, 5), min_size=1, max_size=6))
def test_softmax(chances, scores):
    raise NotImplementedError
