"""One answer to exercise 19, crop."""

from hypothesis import given
from hypothesis import strategies as st

GRIDS = st.lists(st.lists(st.integers(0, 255), min_size=3, max_size=3), min_size=2, max_size=4)


@given(rows=GRIDS, margin=st.integers(0, 3))
def test_crop(crop, rows, margin):
    faint_corners = [[1, 0, 0], *rows, [0, 0, 1]]
    drawing = [bytes(row) for row in faint_corners]
    blank = [bytes(3 + 2 * margin)] * margin
    page = blank + [bytes(margin) + row + bytes(margin) for row in drawing] + blank
    assert crop(page) == drawing
