"""What every picture is drawn on: one palette, and raster.py's lines and letters made large."""

from __future__ import annotations

import math
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

import raster
from raster import LETTERS, Buffer, Color, Rect

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, RED, GREEN, ORANGE, PURPLE = 0x0072B2, 0xD55E00, 0x009E73, 0xE69F00, 0xCC79A7
INK, GREY, FRAME, RULE, PAPER = 0x1A1A1A, 0x666666, 0xAAAAAA, 0xE4E4E4, 0xFFFFFF
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
MOST_IN_KEY = 100

Point = tuple[float, float]
Span = tuple[int, int, int]  # a row of pixels: its y, its first x, and the x after its last


def mix(a: Color, b: Color, share: float) -> Color:
    """The colour that lies this share of the way from a to b.

    >>> hex(mix(0x000000, 0x2040FF, 0.5))
    '0x102080'
    """
    share = min(max(share, 0.0), 1.0)
    pairs = zip(a.to_bytes(3, "big"), b.to_bytes(3, "big"))
    return int.from_bytes(bytes(round(x + (y - x) * share) for x, y in pairs), "big")


def along(start: Point, end: Point, share: float) -> Point:
    """The place that lies this share of the way from one place to another."""
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def first_of(shown: int, total: int) -> str:
    """What a title adds when there is no room for everything.

    >>> first_of(24, 1000), first_of(24, 24)
    (' (first 24 of 1,000)', '')
    """
    return f" (first {shown} of {total:,})" if shown < total else ""


def signed(value: float) -> Color:
    """Red for -1, paper for 0, blue for 1."""
    return mix(PAPER, BLUE if value > 0 else RED, abs(value))


# ---- Users' names for things, as a small font can draw them

UNLIKE_DIGITS = "ACEFHKMNPRUVWXY"
FILLER = {"letter", "small", "capital", "digit", "vowel", "sign", "syllable", "unified", "with"}


def stand_in(place: int) -> str:
    """What is drawn for the name in this place, if it cannot be drawn itself.

    >>> stand_in(0), stand_in(1), stand_in(15)
    ('(A)', '(C)', '(AA)')
    """
    letters = ""
    while place >= 0:
        place, last = divmod(place, len(UNLIKE_DIGITS))
        letters, place = UNLIKE_DIGITS[last] + letters, place - 1
    return f"({letters})"


def drawable(names: Sequence[str], most: int = 12, taken: int = 0) -> list[str]:
    """Names that the font can draw and that stay apart, or else stand-ins after those taken.

    >>> drawable(["caf\xe9", "\u0915"]), drawable(["picture_01", "picture_02"], most=4)
    (['cafe', '(C)'], ['..01', '..02'])
    """
    plain = []
    for name in names:
        letters = [c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)]
        plain.append("".join(letters))
    heads = [name if len(name) <= most else name[: most - 2] + ".." for name in plain]
    tails = [name if len(name) <= most else ".." + name[2 - most :] for name in plain]
    short = heads if len(set(heads)) >= len(set(tails)) else tails
    uses = Counter(short)
    return [
        name if set(name) <= set(LETTERS) and uses[name] == 1 else stand_in(place)
        for place, name in enumerate(short, taken)
    ]


def spelt(name: str) -> str:
    """A name in letters that the font has, from what Unicode calls each of the others.

    >>> spelt("\u0915\u0916"), spelt("\u0667 b")
    ('devanagari ka kha', 'arabic-indic seven b')
    """
    said, script = "", ""
    for letter in name:
        if letter in LETTERS:
            said += letter
            continue
        first, *rest = unicodedata.name(letter, f"U+{ord(letter):X}").lower().split()
        words = [word for word in rest if word not in FILLER]
        said += f" {' '.join(words if words and first == script else [first, *words])} "
        script = first
    return " ".join(said.split())


# ---- Letters, lines and circles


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
def circle_rows(radius: int) -> list[tuple[int, int]]:
    """For each row of a circle: how far it is below the middle, and how far it reaches sideways."""
    return [(dy, math.isqrt(radius**2 + radius - dy**2)) for dy in range(-radius, radius + 1)]


class Canvas(Buffer):
    """A white picture with a title."""

    def __init__(self, width: int, height: int, title: str = "") -> None:
        super().__init__(width, height, PAPER)
        self.key: dict[str, str] = {}  # each stand-in that was drawn, and its name
        self.label((width / 2, 28), title, size=3 if width_of(title, 3) < width - 20 else 2)

    def names(self, names: Sequence[str], most: int, taken: int = 0) -> list[str]:
        """Names as they can be drawn, noting those that a reader will need explained."""
        short = drawable(names, most, taken)
        for place, (drawn, name) in enumerate(zip(short, names), taken):
            if drawn == stand_in(place) != name:
                self.key[drawn] = name
        return short

    def with_key(self) -> Canvas:
        """The picture with lines below it that spell out what each stand-in stands for."""
        lines: list[str] = []
        for drawn, name in list(self.key.items())[:MOST_IN_KEY]:
            entry = f"{drawn} {spelt(name)[:48]}"
            if lines and width_of(f"{lines[-1]}    {entry}") < self.width - 40:
                lines[-1] += f"    {entry}"
            else:
                lines.append(entry)
        page = Canvas(self.width, self.height + 24 * len(lines) + 12 * bool(lines))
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
        ends = tuple(round(value) - width // 2 for value in (*a, *b))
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
            self.blot(at, radius, rim)
            radius -= 3 if radius > 8 else 1
        self.blot(at, radius, color)

    def blot(self, at: Point, radius: int, color: Color) -> None:
        """A filled circle of one colour."""
        x, y = round(at[0]), round(at[1])
        self.paint([(y + dy, x - dx, x + dx + 1) for dy, dx in circle_rows(radius)], color)

    def paste(self, square: Rect, pixels_for: Callable[[int], bytes]) -> None:
        """Put in a square picture, from a function that can make it with a side of any length."""
        side, (x0, y0, x1, y1) = square.x1 - square.x0, square.overlap(self.clip)
        pixels = pixels_for(side)
        for y in range(y0, y1):
            start = 3 * (side * (y - square.y0) + x0 - square.x0)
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
        side = math.isqrt(len(colors))
        square = Rect(left, top, left + side * cell, top + side * cell)

        def pixels_for(length: int) -> bytes:
            cells = [color.to_bytes(3, "big") * (length // side) for color in colors]
            rows = [b"".join(cells[at : at + side]) for at in range(0, len(cells), side)]
            return b"".join(row * (length // side) for row in rows)

        self.paste(square, pixels_for)
        self.outline(square, FRAME)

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
    """A canvas for a widget. It keeps its words as text, which the web page lays over the pixels.

    Its pixels are in `drawn`, which is `zoom` times as wide and as high, to look sharp on a screen.
    """

    def __init__(self, width: int, height: int, zoom: int = 1) -> None:
        self.width, self.height, self.bounds = width, height, Rect(0, 0, width, height)
        self.zoom, self.drawn = zoom, Canvas(zoom * width, zoom * height)
        self.words: list[tuple[int, int, str, Color, float, bool]] = []
        self.meanings: list[tuple[str, Color]] = []

    def names(self, names: Sequence[str], most: int, taken: int = 0) -> list[str]:
        return [name if len(name) <= most else name[: most - 1] + "\u2026" for name in names]

    def label(
        self, at: Point, words: str, color: Color = INK, size: int = 2, align: float = CENTRE
    ) -> None:
        self.words.append((round(at[0]), round(at[1]), words, color, align, False))

    def tag(self, at: Point, words: str, color: Color = INK) -> None:
        self.words.append((round(at[0]), round(at[1]), words, color, CENTRE, True))

    def legend(self, at: Point, entries: Sequence[tuple[str, Color]]) -> None:
        self.meanings += entries

    def zoomed(self, rect: Rect) -> Rect:
        """Where a rectangle lies in `drawn`."""
        return Rect(*(self.zoom * edge for edge in rect))

    def set_clip(self, rect: Rect) -> None:
        self.drawn.set_clip(self.zoomed(rect))

    def fill_rect(self, rect: Rect, color: Color) -> None:
        self.drawn.fill_rect(self.zoomed(rect), color)

    def paste(self, square: Rect, pixels_for: Callable[[int], bytes]) -> None:
        self.drawn.paste(self.zoomed(square), pixels_for)

    def stroke(self, a: Point, b: Point, color: Color, width: int = 3, dash: int = 0) -> None:
        z = self.zoom
        self.drawn.stroke((z * a[0], z * a[1]), (z * b[0], z * b[1]), color, z * width, z * dash)

    def blot(self, at: Point, radius: int, color: Color) -> None:
        z = self.zoom
        self.drawn.blot((z * at[0], z * at[1]), z * radius, color)
