"""What every picture is drawn on: raster.py's lines and letters, made large."""

from __future__ import annotations

import math
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import raster
from lessonkit.charts.colors import FRAME, GREY, INK, PAPER
from raster import LETTERS, Buffer, Color, Rect

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
MOST_IN_KEY = 100
UNLIKE_DIGITS = "ACEFHKMNPRUVWXY"
SCRIPT = re.compile(".* (letter|digit|sign|syllable) ")  # how Unicode begins a letter's name

Point = tuple[float, float]
Span = tuple[int, int, int]  # a row of pixels: its y, its first x, and the x after its last


def along(start: Point, end: Point, share: float) -> Point:
    """The place that lies this share of the way from one place to another."""
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def first_of(shown: int, total: int) -> str:
    """What a title adds when there is no room for everything.

    >>> first_of(24, 1000), first_of(24, 24)
    (' (first 24 of 1,000)', '')
    """
    return f" (first {shown} of {total:,})" if shown < total else ""


def stand_in(place: int) -> str:
    """What is drawn for the name in this place, if it cannot be drawn itself.

    >>> stand_in(0), stand_in(1), stand_in(15)
    ('(A)', '(C)', '(AA)')
    """
    before, last = divmod(place, len(UNLIKE_DIGITS))
    return (stand_in(before - 1)[:-1] if before else "(") + UNLIKE_DIGITS[last] + ")"


def spelt(name: str) -> str:
    """A name in the font's letters. Any other letter is written as what Unicode calls it.

    >>> spelt("\u0915\u0916"), spelt("\u0667 b"), spelt("\U0001f431")
    ('ka kha', 'seven b', 'cat face')
    """
    called = {c: SCRIPT.sub("", unicodedata.name(c, f"U+{ord(c):X}").lower()) for c in name}
    return " ".join("".join(c if c in LETTERS else f" {called[c]} " for c in name).split())


@cache
def letter_blocks(letter: str, size: int) -> list[Rect]:
    """The rectangles that make up an enlarged letter, its diagonal steps filled in."""
    rows = raster.glyph(letter)
    inked = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
    blocks = []
    for x, y in sorted(inked):
        blocks.append(Rect(x * size, y * size, (x + 1) * size, (y + 1) * size))
        for side in (-1, 1):
            if (x + side, y + 1) in inked and not {(x + side, y), (x, y + 1)} & inked:
                for k in range(1, size):  # slide the square towards its diagonal neighbour
                    left, top = x * size + side * k, y * size + k
                    blocks.append(Rect(left, top, left + size, top + size))
    return blocks


def width_of(words: str, size: int = 2) -> int:
    """How many pixels the words take on a canvas."""
    return size * raster.text_width(words)


@lru_cache(1024)  # a widget draws the same wires and axes in every frame
def stroke_spans(ends: tuple[int, ...], width: int, dash: int, clip: Rect) -> list[Span]:
    """The rows that a square pen covers, as its top left corner goes from one end to the other."""
    reach = Rect(clip.x0 - width, clip.y0 - width, clip.x1, clip.y1)
    path, spans = raster.line_pixels(ends[0], ends[1], ends[2], ends[3], reach), []
    for piece in [path[k : k + dash] for k in range(0, len(path), 2 * dash)] if dash else [path]:
        rights = {y + down: x for x, y in sorted(piece) for down in range(width)}
        lefts = {y + down: x for x, y in sorted(piece, reverse=True) for down in range(width)}
        spans += [(y, x, rights[y] + width) for y, x in lefts.items()]
    return spans


@cache
def circle(radius: int) -> list[tuple[int, int]]:
    """For each row of a circle: how far it is below the middle, and how far it reaches sideways."""
    return [(dy, math.isqrt(radius**2 + radius - dy**2)) for dy in range(-radius, radius + 1)]


class Canvas(Buffer):
    """A white picture with a title."""

    zoom = 1  # so many pixels stand for each one that is asked for

    def __init__(self, width: int, height: int, title: str = "") -> None:
        super().__init__(self.zoom * width, self.zoom * height, PAPER)
        self.key: dict[str, str] = {}  # each stand-in that was drawn, and its name
        self.label((width / 2, 28), title, size=3 if width_of(title, 3) < width - 20 else 2)

    def names(self, names: Sequence[str], most: int, taken: int = 0) -> list[str]:
        """Names without accents, and cut short. One that is then unclear gets a stand-in.

        >>> Canvas(1, 1).names(["caf\xe9", "\u0915", "picture 1", "picture 2"], most=6)
        ['cafe', '(C)', '..re 1', '..re 2']
        """
        letters = [unicodedata.normalize("NFKD", name) for name in names]
        plain = ["".join(c for c in name if not unicodedata.combining(c)) for name in letters]
        heads = [name if len(name) <= most else name[: most - 2] + ".." for name in plain]
        tails = [name if len(name) <= most else ".." + name[2 - most :] for name in plain]
        uses = Counter(drawn := heads if len(set(heads)) >= len(set(tails)) else tails)
        for k, name in enumerate(names):
            if uses[drawn[k]] > 1 or not set(drawn[k]) <= set(LETTERS):
                drawn[k] = stand_in(taken + k)
                self.key[drawn[k]] = name
        return drawn

    def with_key(self) -> Canvas:
        """The picture with lines below it that spell out what each stand-in stands for."""
        entries = [f"{drawn} {spelt(name)[:60]}" for drawn, name in self.key.items()]
        lines = textwrap.wrap(";   ".join(entries[:MOST_IN_KEY]), (self.width - 40) // 12)
        page = Canvas(self.width, self.height + 24 * len(lines) + 12)
        page.pixels[: len(self.pixels)] = self.pixels
        for k, line in enumerate(lines):
            page.label((20, self.height + 12 + 24 * k), line, GREY, align=LEFT)
        return page

    def label(
        self, at: Point, words: str, color: Color = INK, size: int = 2, align: float = CENTRE
    ) -> None:
        """Write words, centred on the point from top to bottom."""
        x, y = round(at[0] - align * width_of(words, size)), round(at[1] - 3.5 * size)
        for letter in words:
            for x0, y0, x1, y1 in letter_blocks(letter, size):
                self.fill_rect(Rect(x + x0, y + y0, x + x1, y + y1), color)
            x += width_of(letter, size) + size

    def tag(self, at: Point, words: str, color: Color = INK) -> None:
        """Write words on a patch of paper, so that lines behind them do no harm."""
        x, y, half = round(at[0]), round(at[1]), width_of(words) // 2 + 4
        self.fill_rect(Rect(x - half, y - 11, x + half, y + 12), PAPER)
        self.label(at, words, color)

    def paint(self, spans: Iterable[Span], color: Color) -> None:
        """Paint rows of pixels."""
        (left, top, right, bottom), dab = self.clip, color.to_bytes(3, "big")
        pixels, width = self.pixels, self.width
        for y, x0, x1 in spans:  # a widget spends its time here, so it calls nothing
            x0, x1 = x0 if x0 > left else left, x1 if x1 < right else right
            if top <= y < bottom and x0 < x1:
                pixels[3 * (y * width + x0) : 3 * (y * width + x1)] = dab * (x1 - x0)

    def stroke(self, a: Point, b: Point, color: Color, width: int = 3, dash: int = 0) -> None:
        """A thick line, dashed if `dash` gives the dashes' length."""
        width, dash = self.zoom * width, self.zoom * dash
        ends = tuple(round(self.zoom * value) - width // 2 for value in (*a, *b))
        self.paint(stroke_spans(ends, width, dash, self.clip), color)

    def arrow(self, a: Point, b: Point, color: Color, width: int = 3) -> None:
        """A line with a head at b."""
        self.stroke(a, b, color, width)
        back = math.atan2(a[1] - b[1], a[0] - b[0])
        for turn in (back - 0.5, back + 0.5):
            self.stroke(b, (b[0] + 11 * math.cos(turn), b[1] + 11 * math.sin(turn)), color, width)

    def disc(self, at: Point, radius: int, color: Color, rim: Color | None = None) -> None:
        """A filled circle, with a rim of another colour if one is given."""
        if rim is not None:
            self.disc(at, radius, rim)
            radius -= 3 if radius > 8 else 1
        x, y, rows = round(self.zoom * at[0]), round(self.zoom * at[1]), circle(self.zoom * radius)
        self.paint([(y + dy, x - dx, x + dx + 1) for dy, dx in rows], color)

    def paste(self, left: int, top: int, pixels: bytes) -> None:
        """Put in the pixels of a square picture, which was made at this canvas's zoom."""
        left, top, side = self.zoom * left, self.zoom * top, math.isqrt(len(pixels) // 3)
        x0, y0, x1, y1 = Rect(left, top, left + side, top + side).overlap(self.clip)
        for y in range(y0, y1):
            start = 3 * (side * (y - top) + x0 - left)
            self.pixels[self.span(x0, x1, y)] = pixels[start : start + 3 * (x1 - x0)]

    def outline(self, rect: Rect, color: Color, width: int = 1) -> None:
        """A frame just outside a rectangle."""
        x0, y0, x1, y1 = rect
        self.fill_rect(Rect(x0 - width, y0 - width, x1 + width, y0), color)
        self.fill_rect(Rect(x0 - width, y1, x1 + width, y1 + width), color)
        self.fill_rect(Rect(x0 - width, y0, x0, y1), color)
        self.fill_rect(Rect(x1, y0, x1 + width, y1), color)

    def tile(self, left: int, top: int, colors: Sequence[Color], cell: int) -> None:
        """A small square picture, given row after row, with each pixel `cell` wide."""
        side, wide = math.isqrt(len(colors)), self.zoom * cell
        cells = [color.to_bytes(3, "big") * wide for color in colors]
        rows = [b"".join(cells[at : at + side]) * wide for at in range(0, len(cells), side)]
        self.paste(left, top, b"".join(rows))
        self.outline(Rect(left, top, left + side * cell, top + side * cell), FRAME)

    def digit(self, left: int, top: int, pixels: Sequence[int], cell: int) -> None:
        """A tidied picture, as dark ink on paper."""
        self.tile(left, top, [(255 - ink) * 0x010101 for ink in pixels], cell)

    def legend(self, at: Point, entries: Sequence[tuple[str, Color]]) -> None:
        """A row of colours with their meanings, centred on the point."""
        x = round(at[0] - sum(width_of(words) + 50 for words, _ in entries) / 2 + 12)
        for words, color in entries:
            swatch = Rect(x, round(at[1]) - 7, x + 18, round(at[1]) + 7)
            self.fill_rect(swatch, color)
            self.outline(swatch, GREY)
            self.label((x + 26, at[1]), words, align=LEFT)
            x += width_of(words) + 50


class Sketch(Canvas):
    """A canvas for a widget. It keeps its words as text, for the web page to lay over it."""

    def __init__(self, width: int, height: int, zoom: int = 1) -> None:
        self.words: list[tuple[int, int, str, Color, float]] = []
        self.meanings: Sequence[tuple[str, Color]] = []
        self.size, self.zoom = {"width": width, "height": height}, zoom
        super().__init__(width, height)

    def label(
        self, at: Point, words: str, color: Color = INK, size: int = 2, align: float = CENTRE
    ) -> None:
        self.words += [(round(at[0]), round(at[1]), words, color, align)] if words else []

    def legend(self, at: Point, entries: Sequence[tuple[str, Color]]) -> None:
        self.meanings = entries

    def set_clip(self, rect: Rect) -> None:
        super().set_clip(Rect(*(self.zoom * edge for edge in rect)))

    def fill_rect(self, rect: Rect, color: Color) -> None:
        super().fill_rect(Rect(*(self.zoom * edge for edge in rect)), color)
