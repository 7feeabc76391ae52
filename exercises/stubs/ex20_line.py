"""20. When there is more than one right answer: the line.

The claim: line(x0, y0, x1, y1) is a list of (x, y) pixels that runs from the first end to the
second. Each pixel touches the one before it, at a side or a corner, and none is more than
half a pixel from the true line.
Where: the chapter's stage 2, which plots the four curves.

Where the true line passes just between two pixels, right versions choose differently,
so you cannot compare with a list of your own.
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
