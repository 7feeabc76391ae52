"""Pictures from nothing: a grid of pixels, rectangles, lines, letters, and a PNG file.

Turning shapes into pixels is called rasterizing. Every picture in this project is drawn
with this file. When you run it, it draws a small picture and prints it as text:

    python raster.py
"""

from __future__ import annotations

import hashlib
import struct
import zlib
from functools import cache
from typing import NamedTuple

Color = int  # 0xRRGGBB
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class Rect(NamedTuple):
    """The pixels from (x0, y0) up to, but not including, (x1, y1). y grows downward."""

    x0: int
    y0: int
    x1: int
    y1: int

    def overlap(self, other: Rect) -> Rect:
        """The pixels that lie in both rectangles; there may be none.

        >>> Rect(0, 0, 4, 4).overlap(Rect(2, 1, 9, 3))
        Rect(x0=2, y0=1, x1=4, y1=3)
        """
        x0, y0 = max(self.x0, other.x0), max(self.y0, other.y0)
        return Rect(x0, y0, max(x0, min(self.x1, other.x1)), max(y0, min(self.y1, other.y1)))


def line_pixels(x0: int, y0: int, x1: int, y1: int, clip: Rect) -> list[tuple[int, int]]:
    """The pixels of Bresenham's line that lie inside the clip. The line includes both its ends.

    >>> line_pixels(0, 0, 4, 2, Rect(0, 0, 9, 9))
    [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)]
    """
    if abs(y1 - y0) > abs(x1 - x0):  # a steep line is a shallow one with x and y swapped
        swapped = Rect(clip.y0, clip.x0, clip.y1, clip.x1)
        return [(x, y) for y, x in line_pixels(y0, x0, y1, x1, swapped)]
    run, rise = max(abs(x1 - x0), 1), abs(y1 - y0)
    pixels = []
    # Each column finds its own row, so the columns outside the clip cost nothing.
    for x in range(max(min(x0, x1), clip.x0), min(max(x0, x1) + 1, clip.x1)):
        risen = (2 * abs(x - x0) * rise + run) // (2 * run)  # a tie takes the diagonal step
        y = y0 + risen if y1 > y0 else y0 - risen
        if clip.y0 <= y < clip.y1:
            pixels.append((x, y))
    return pixels


class Buffer:
    """A picture: three bytes (red, green, blue) for each pixel, row after row."""

    def __init__(self, width: int, height: int, ground: Color = 0x000000) -> None:
        self.width, self.height = width, height
        self.pixels = bytearray(ground.to_bytes(3, "big")) * (width * height)
        self.bounds = Rect(0, 0, width, height)
        self.clip = self.bounds

    def set_clip(self, rect: Rect) -> None:
        """From now on, draw only inside this rectangle."""
        self.clip = rect.overlap(self.bounds)

    def span(self, x0: int, x1: int, y: int) -> slice:
        """Where the pixels of row y from x0 up to x1 are kept."""
        return slice(3 * (y * self.width + x0), 3 * (y * self.width + x1))

    def get(self, x: int, y: int) -> Color:
        """The colour of one pixel."""
        return int.from_bytes(self.pixels[self.span(x, x + 1, y)], "big")

    def fill_rect(self, rect: Rect, color: Color) -> None:
        """Paint a rectangle."""
        x0, y0, x1, y1 = rect.overlap(self.clip)
        paint = color.to_bytes(3, "big") * (x1 - x0)
        for y in range(y0, y1):
            self.pixels[self.span(x0, x1, y)] = paint

    def line(self, x0: int, y0: int, x1: int, y1: int, color: Color) -> None:
        """Paint a straight line, one pixel wide."""
        paint = color.to_bytes(3, "big")
        for x, y in line_pixels(x0, y0, x1, y1, self.clip):
            self.pixels[self.span(x, x + 1, y)] = paint

    def text(self, x: int, y: int, words: str, color: Color) -> None:
        """Write words with their top left corner at (x, y)."""
        for letter in words:
            for down, row in enumerate(glyph(letter), y):
                for across, mark in enumerate(row, x):
                    if mark == "#":
                        self.fill_rect(Rect(across, down, across + 1, down + 1), color)
            x += text_width(letter) + 1

    def crop(self, rect: Rect) -> Buffer:
        """A copy of one part of the picture."""
        x0, y0, x1, y1 = rect.overlap(self.bounds)
        part = Buffer(x1 - x0, y1 - y0)
        part.pixels[:] = b"".join(self.pixels[self.span(x0, x1, y)] for y in range(y0, y1))
        return part

    def enlarged(self, times: int) -> Buffer:
        """A copy in which each pixel has become a square, `times` pixels wide."""
        big = Buffer(self.width * times, self.height * times)
        for y in range(self.height):
            for x in range(self.width):
                square = Rect(x * times, y * times, (x + 1) * times, (y + 1) * times)
                big.fill_rect(square, self.get(x, y))
        return big

    def hash(self) -> str:
        """The chapter's fingerprint: SHA-256 of the size, then each pixel as A, R, G, B."""
        argb = bytearray(b"\xff") * (4 * self.width * self.height)
        for channel in range(3):
            argb[channel + 1 :: 4] = self.pixels[channel::3]
        return hashlib.sha256(struct.pack(">II", self.width, self.height) + argb).hexdigest()

    def png(self, effort: int = 6) -> bytes:
        """The picture as the bytes of a PNG file. An effort of 1 is quickest, and 9 is smallest."""
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)  # 8-bit RGB
        # Each row begins with a 0, which tells a reader that its bytes are stored as they are.
        rows = [b"\0" + self.pixels[self.span(0, self.width, y)] for y in range(self.height)]
        packed = zlib.compress(b"".join(rows), effort)
        return PNG_SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", packed) + chunk(b"IEND", b"")

    def _repr_png_(self) -> bytes:
        """A Jupyter notebook calls this to show the picture under a cell."""
        return self.png()


def chunk(name: bytes, body: bytes) -> bytes:
    """One section of a PNG file: its length, name, body and checksum."""
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


@cache
def glyph(letter: str) -> tuple[str, ...]:
    """A letter's nine rows, with # for ink. A letter that the font lacks is a question mark.

    >>> glyph("T")[:3]
    ('#####', '..#..', '..#..')
    """
    shelves = [shelf.strip().splitlines() for shelf in FONT.split("\n\n")]
    rows = [" ".join(parts).split() for parts in zip(*shelves)]  # as if on one long shelf
    return tuple(row[LETTERS.index(letter if letter in LETTERS else "?")] for row in rows)


def text_width(words: str) -> int:
    """How many pixels the words take, with one between letters.

    >>> text_width("Hi")
    7
    """
    return max(0, sum(len(glyph(letter)[0]) + 1 for letter in words) - 1)


# The printable ASCII characters, from the space to the tilde, then the ten Devanagari digits.
LETTERS = "".join(map(chr, [*range(0x20, 0x7F), *range(0x966, 0x970)]))
FONT = """
...   #     #.#   .#.#. ..#.. ###...#.. .##.. #     ..#   #..   ..... ..... ..    ....  .     ....#
...   #     #.#   .#.#. .#### #.#...#.. #..#. #     .#.   .#.   #.#.# ..#.. ..    ....  .     ....#
...   #     ...   ##### #.#.. ###..#... #.#.. .     #..   ..#   .###. ..#.. ..    ....  .     ...#.
...   #     ...   .#.#. .###. ....#.... .#... .     #..   ..#   ##### ##### ..    ####  .     ..#..
...   #     ...   ##### ..#.# ...#..### #.#.# .     #..   ..#   .###. ..#.. ..    ....  .     .#...
...   .     ...   .#.#. ####. ..#...#.# #..#. .     .#.   .#.   #.#.# ..#.. .#    ....  #     #....
...   #     ...   .#.#. ..#.. ..#...### .##.# .     ..#   #..   ..... ..... .#    ....  #     #....
...   .     ...   ..... ..... ......... ..... .     ...   ...   ..... ..... #.    ....  .     .....
...   .     ...   ..... ..... ......... ..... .     ...   ...   ..... ..... ..    ....  .     .....

.##.  ..#.. .###. .###. ...#. ##### .###. ##### .###. .###. .     ..    ...#  ..... #...  .###.
#..#  .##.. #...# #...# ..##. #.... #.... ....# #...# #...# .     ..    ..#.  ..... .#..  #...#
#..#  ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# #     .#    .#..  ##### ..#.  ....#
#..#  ..#.. ...#. ..##. #..#. ....# ####. ...#. .###. .#### .     ..    #...  ..... ...#  ...#.
#..#  ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....# .     ..    .#..  ##### ..#.  ..#..
#..#  ..#.. .#... #...# ...#. #...# #...# ..#.. #...# ....# #     .#    ..#.  ..... .#..  .....
.##.  .###. ##### .###. ...#. .###. .###. ..#.. .###. .###. .     .#    ...#  ..... #...  ..#..
....  ..... ..... ..... ..... ..... ..... ..... ..... ..... .     #.    ....  ..... ....  .....
....  ..... ..... ..... ..... ..... ..... ..... ..... ..... .     ..    ....  ..... ....  .....

.###. .###. ####. .###. ####. ##### ##### .###. #...# ###   ....# #...# #.... #...# #...# .###.
#...# #...# #...# #...# #...# #.... #.... #...# #...# .#.   ....# #..#. #.... ##.## ##..# #...#
#.### #...# #...# #.... #...# #.... #.... #.... #...# .#.   ....# #.#.. #.... #.#.# ##..# #...#
#.#.# ##### ####. #.... #...# ####. ####. #.### ##### .#.   ....# ##... #.... #.#.# #.#.# #...#
#.### #...# #...# #.... #...# #.... #.... #...# #...# .#.   #...# #.#.. #.... #...# #..## #...#
#.... #...# #...# #...# #...# #.... #.... #...# #...# .#.   #...# #..#. #.... #...# #..## #...#
.#### #...# ####. .###. ####. ##### #.... .###. #...# ###   .###. #...# ##### #...# #...# .###.
..... ..... ..... ..... ..... ..... ..... ..... ..... ...   ..... ..... ..... ..... ..... .....
..... ..... ..... ..... ..... ..... ..... ..... ..... ...   ..... ..... ..... ..... ..... .....

####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### ###   #.... ###   ..#.. .....
#...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....# #..   #.... ..#   .#.#. .....
#...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. #..   .#... ..#   #...# .....
####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. #..   ..#.. ..#   ..... .....
#.... #.#.# #.#.. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#... #..   ...#. ..#   ..... .....
#.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #.... #..   ....# ..#   ..... .....
#.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### ###   ....# ###   ..... .....
..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ...   ..... ...   ..... #####
..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ...   ..... ...   ..... .....

#.    ..... #.... ....  ....# ..... ..##  ..... #.... #     ..#   #...  #.    ..... ..... .....
.#    ..... #.... ....  ....# ..... .#..  ..... #.... .     ...   #...  #.    ..... ..... .....
..    .###. ####. .###  .#### .###. ####  .#### ####. #     ..#   #..#  #.    ####. ####. .###.
..    ....# #...# #...  #...# #...# .#..  #...# #...# #     ..#   #.#.  #.    #.#.# #...# #...#
..    .#### #...# #...  #...# ##### .#..  #...# #...# #     ..#   ##..  #.    #.#.# #...# #...#
..    #...# #...# #...  #...# #.... .#..  #...# #...# #     ..#   #.#.  #.    #.#.# #...# #...#
..    .#### ####. .###  .#### .###. .#..  .#### #...# #     ..#   #..#  .#    #.#.# #...# .###.
..    ..... ..... ....  ..... ..... ....  ....# ..... .     ..#   ....  ..    ..... ..... .....
..    ..... ..... ....  ..... ..... ....  .###. ..... .     ##.   ....  ..    ..... ..... .....

..... ..... ....  ..... .#..  ..... ..... ..... ..... ..... ..... .##   #     ##.   .....
..... ..... ....  ..... .#..  ..... ..... ..... ..... ..... ..... .#.   #     .#.   .....
####. .#### #.##  .#### ####  #...# #...# #...# #...# #...# ##### .#.   #     .#.   .#...
#...# #...# ##..  #.... .#..  #...# #...# #...# .#.#. #...# ...#. #..   #     ..#   #.#.#
#...# #...# #...  .###. .#..  #...# #...# #.#.# ..#.. #...# ..#.. .#.   #     .#.   ...#.
#...# #...# #...  ....# .#..  #...# .#.#. #.#.# .#.#. #...# .#... .#.   #     .#.   .....
####. .#### #...  ####. ..##  .#### ..#.. .#.#. #...# .#### ##### .##   #     ##.   .....
#.... ....# ....  ..... ....  ..... ..... ..... ..... ....# ..... ...   #     ...   .....
#.... ....# ....  ..... ....  ..... ..... ..... ..... .###. ..... ...   .     ...   .....

..... .##.. ###.. ###.. #...# #.... .###. #..##. ...#. .##..
.###. #..#. ...#. ...#. #...# #.... #.... #.#..# ..#.. #..#.
#...# #..#. ...#. .##.. .#.#. #..## .##.. #.#..# .#... #..#.
#...# .###. ###.. ...#. ..#.. #..## #.... #..### #.... .##..
#...# ..#.. ##... ###.. .#.#. .###. #..## #....# #.... ..#..
.###. .#... ..#.. ##... #...# ...#. .#### .#...# #...# ...#.
..... ..##. ...#. ..#.. .###. ....# ....# ..###. .###. ....#
..... ...#. ..... ...#. ..... ..... ....# ...... ..... ..##.
..... ..... ..... ..... ..... ..... ..... ...... ..... .....
"""

if __name__ == "__main__":
    demo = Buffer(64, 12)
    demo.text(1, 2, "raster", 0xFFFFFF)
    demo.line(36, 11, 63, 0, 0xFFFFFF)
    demo.fill_rect(Rect(56, 8, 64, 12), 0xFFFFFF)
    print(__doc__)
    for y in range(demo.height):
        print("".join("#" if demo.get(x, y) else "." for x in range(demo.width)))
