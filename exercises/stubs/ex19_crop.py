"""19. Building the input from the answer: the crop.

The claim: crop(picture) is the smallest rectangle that holds all the ink, however faint.
Where: the unit's tidying, in "Epochs and batches".

A picture is a list of rows, each a `bytes` of numbers from 0 (paper) to 255 (ink), and
crop needs some ink in it. One way to test it is to start from the answer: a drawing with
ink on all four edges. Put paper round it, and see whether crop gives the drawing back.
You can add that ink yourself, or assume(...) that it is there.
The strategy gives you lists of numbers; bytes([0, 9]) makes a row, and bytes(3) is paper.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 19")

from hypothesis import assume, given
from hypothesis import strategies as st

GRIDS = st.lists(st.lists(st.integers(0, 255), min_size=3, max_size=3), min_size=2, max_size=4)


@given(rows=GRIDS, margin=st.integers(0, 3))
def test_crop(crop, rows, margin):
    raise NotImplementedError
