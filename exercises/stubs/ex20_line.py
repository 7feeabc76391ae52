"""20. When there is more than one right answer: the line.

The claim: line(x0, y0, x1, y1) gives a list of (x, y) pixels, and three things are true:
- The list starts at (x0, y0), and ends at (x1, y1).
- Each pixel touches the one before it, at a side or at a corner.
- No pixel is more than half a pixel away from the true line.
Where to read: the chapter's stage 2, which plots the four curves.

The true line may pass exactly between two pixels. Right versions can then choose differently.
So you cannot compare the answer with a list of your own.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 20")

import math

from hypothesis import given
from hypothesis import strategies as st

PLACE = st.integers(-20, 20)


@given(x0=PLACE, y0=PLACE, x1=PLACE, y1=PLACE)
def test_line(line, x0, y0, x1, y1):
    raise NotImplementedError
