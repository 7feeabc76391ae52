"""One answer to exercise 20, line."""

import math

from hypothesis import given
from hypothesis import strategies as st

PLACE = st.integers(-20, 20)


@given(x0=PLACE, y0=PLACE, x1=PLACE, y1=PLACE)
def test_line(line, x0, y0, x1, y1):
    pixels = line(x0, y0, x1, y1)
    assert pixels[:1] == [(x0, y0)]
    assert pixels[-1] == (x1, y1)
    for (ax, ay), (bx, by) in zip(pixels, pixels[1:]):
        assert max(abs(bx - ax), abs(by - ay)) == 1
    dx, dy = x1 - x0, y1 - y0
    for x, y in pixels:
        assert abs((x - x0) * dy - (y - y0) * dx) <= math.hypot(dx, dy) / 2
