"""What the rasterizer promises. Each test's name is the claim."""

import hashlib
import struct

from hypothesis import given
from hypothesis import strategies as st

from raster import Buffer, Rect, glyph, line_pixels, text_width

from makers import decoded

PLACE = st.integers(-12, 24)
ENDS = st.tuples(PLACE, PLACE, PLACE, PLACE)
RECTS = st.builds(Rect, PLACE, PLACE, PLACE, PLACE)
EVERYWHERE = Rect(-99, -99, 99, 99)
PRINTABLE = [chr(code) for code in range(32, 127)]


@st.composite
def buffers(draw):
    b = Buffer(draw(st.integers(1, 6)), draw(st.integers(1, 6)))
    b.pixels[:] = draw(st.binary(min_size=len(b.pixels), max_size=len(b.pixels)))
    return b


def rows(b):
    return [[b.get(x, y) for x in range(b.width)] for y in range(b.height)]


def painted(b):
    return {(x, y) for y, row in enumerate(rows(b)) for x, color in enumerate(row) if color}


def inside(rect):
    return {(x, y) for x in range(rect.x0, rect.x1) for y in range(rect.y0, rect.y1)}


def bresenham(x, y, x1, y1):
    """The textbook loop, a step at a time."""
    dx, dy, pixels = abs(x1 - x), -abs(y1 - y), {(x, y)}
    error = dx + dy
    while (x, y) != (x1, y1):
        twice = 2 * error
        if twice >= dy:
            error, x = error + dy, x + (1 if x < x1 else -1)
        if twice <= dx:
            error, y = error + dx, y + (1 if y < y1 else -1)
        pixels.add((x, y))
    return pixels


@given(ENDS)
def test_a_line_runs_from_end_to_end_with_no_gaps(ends):
    pixels = line_pixels(*ends, EVERYWHERE)
    assert {pixels[0], pixels[-1]} == {ends[:2], ends[2:]}
    assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in zip(pixels, pixels[1:]))


@given(ENDS)
def test_a_line_is_bresenhams_in_every_direction(ends):
    assert set(line_pixels(*ends, EVERYWHERE)) == bresenham(*ends)


@given(ENDS, RECTS)
def test_a_clipped_line_is_the_whole_line_cropped(ends, clip):
    b = Buffer(12, 10)
    b.set_clip(clip)
    b.line(*ends, 0xFFFFFF)
    assert painted(b) == bresenham(*ends) & inside(clip) & inside(b.bounds)


@given(st.sampled_from([-1, 1]), st.booleans())
def test_a_line_costs_only_what_is_visible(sign, steep):
    far = sign * 10**12  # a step at a time, this would never end
    b = Buffer(9, 9)
    b.line(4, 4, *((5, far) if steep else (far, 5)), 0xFFFFFF)
    along = range(4, 9) if sign > 0 else range(5)
    assert painted(b) == {(4, k) if steep else (k, 4) for k in along}


@given(RECTS, RECTS)
def test_a_rectangle_paints_all_of_itself_inside_the_clip_and_nothing_else(rect, clip):
    b = Buffer(12, 10)
    b.set_clip(clip)
    b.fill_rect(rect, 0x010203)
    assert painted(b) == inside(rect) & inside(clip) & inside(b.bounds)
    assert len(b.pixels) == 12 * 10 * 3


@given(st.text(PRINTABLE, min_size=1, max_size=3), RECTS)
def test_text_is_its_glyphs_side_by_side_inside_the_clip(words, clip):
    b = Buffer(20, 12)
    b.set_clip(clip)
    b.text(1, 2, words, 0xFFFFFF)
    lines = [".".join(parts) for parts in zip(*map(glyph, words))]
    marks = {(x, y) for y, line in enumerate(lines, 2) for x, c in enumerate(line, 1) if c == "#"}
    assert painted(b) == marks & inside(clip)
    assert text_width(words) == len(lines[0])


def test_every_printable_character_has_a_glyph_of_its_own():
    assert len({glyph(letter) for letter in PRINTABLE}) == len(PRINTABLE)
    assert all(len(glyph(c)) == 9 and len(set(map(len, glyph(c)))) == 1 for c in PRINTABLE)
    assert glyph("\n") == glyph("\u0915") == glyph("?")
    assert (text_width(""), text_width("il"), text_width(".")) == (0, 4, 1)


@given(buffers(), st.integers(1, 4))
def test_enlarging_repeats_each_pixel(b, times):
    expected = [[c for c in row for _ in range(times)] for row in rows(b) for _ in range(times)]
    assert rows(b.enlarged(times)) == expected


@given(buffers(), st.integers(0, 3), st.integers(0, 3))
def test_a_crop_is_that_part_of_the_picture(b, x, y):
    x, y = x % b.width, y % b.height
    assert rows(b.crop(Rect(x, y, x + 2, y + 3))) == [row[x : x + 2] for row in rows(b)[y : y + 3]]


@given(buffers())
def test_the_hash_covers_the_size_and_every_pixel_as_argb(b):
    numbers = [b.width, b.height] + [0xFF000000 + color for row in rows(b) for color in row]
    assert b.hash() == hashlib.sha256(struct.pack(f">{len(numbers)}I", *numbers)).hexdigest()


@given(buffers())
def test_a_png_file_decodes_to_the_pixels_that_were_drawn(b):
    assert decoded(b.png()) == decoded(b._repr_png_()) == rows(b)


def test_less_effort_gives_a_larger_file_of_the_same_picture():
    b = Buffer(200, 50)
    assert len(b.png(effort=1)) > len(b.png())
    assert decoded(b.png(effort=1)) == rows(b)
