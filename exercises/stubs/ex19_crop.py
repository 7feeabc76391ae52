"""19. Building the input from the answer: the crop.

The claim: crop(picture) is the smallest rectangle that holds all the ink, even faint ink.
Where to read: how the unit tidies a picture, in "Epochs and batches".

A picture is a list of rows. Each row is a `bytes` of numbers from 0 (paper) to 255 (ink).
bytes([0, 9]) makes a row from a list, and bytes(3) makes three pixels of paper.
The strategy gives you lists of numbers. A picture must have some ink in it.

One way to test `crop` is to start from the answer:
1. Make a drawing that has ink on all four edges. Add that ink, or assume(...) that it is there.
2. Put a margin of paper on all four sides of it.
3. Assert that `crop` gives the drawing back.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 19")

from hypothesis import assume, given
from hypothesis import strategies as st

GRIDS = st.lists(st.lists(st.integers(0, 255), min_size=3, max_size=3), min_size=2, max_size=4)


@given(rows=GRIDS, margin=st.integers(0, 3))
def test_crop(crop, rows, margin):
    raise NotImplementedError
