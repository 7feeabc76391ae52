"""How bright the paper is at each place in a picture, and whether its ink is dark or light."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from lessonkit.pages.blobs import blobs
from lessonkit.pictures.grids import INVERT, corners, ranked, rim
from tidy import Picture, columns, longer_side, rows_of

TILES, SMALLEST_TILE = 24, 4  # tiles along the longer side, and the least cells along a tile
EVEN = 8  # greys this close count as one
FAINTEST = 28  # of 255: how much darker than its paper a mark must be to count at all

Pick = Callable[[Iterable[int]], int]


def blocks(picture: Picture, size: int) -> Iterator[Picture]:
    """The picture cut into squares, a row of them at a time, each as a jumble of its pixels."""
    for top in range(0, len(picture), size):
        band = picture[top : top + size]
        yield rows_of(b"".join(columns(band)), size * len(band))


class Shades(NamedTuple):
    """For each square of a picture: its darkest grey, a typical one, and its lightest."""

    dark: Picture
    usual: Picture
    light: Picture

    def inverted(self) -> Shades:
        """The same for the picture's negative."""
        return Shades(*([row.translate(INVERT) for row in grid] for grid in reversed(self)))

    def tile(self) -> int:
        """The side of the tiles within which paper is taken to be even."""
        return max(SMALLEST_TILE, -(-longer_side(self.dark) // TILES))

    def tiled(self) -> Shades:
        """The same for whole tiles."""
        picks: list[Pick] = [min, ranked, max]
        size = self.tile()
        return Shades(
            *([bytes(map(f, row)) for row in blocks(grid, size)] for f, grid in zip(picks, self))
        )


def shades(page: Picture, cell: int) -> Shades:
    """A page made smaller, keeping each cell's extremes. A mean would lose a thin pen."""
    if cell == 1:
        return Shades(page, page, page)
    dark, light = [], []
    for row in blocks(page, cell):
        greys = [set(block) for block in row]
        dark.append(bytes(map(min, greys)))
        light.append(bytes(map(max, greys)))
    return Shades(dark, [row[::cell] for row in page[::cell]], light)


def around(grid: Picture, reach: int, pick: Pick) -> Picture:
    """For each place, the least or the most of the values within reach of it."""
    for _ in ("across", "down"):
        spans = [slice(max(0, at - reach), at + reach + 1) for at in range(len(grid[0]))]
        grid = [bytes([pick(row[span]) for row in grid]) for span in spans]
    return grid


def without_strokes(tiles: Picture) -> Picture:
    """Tiles with dark lines up to two tiles wide wiped out.

    Spreading the light wipes them out, and spreading the dark as far puts shadows back.
    One tile more of the dark keeps a shadow's edge from passing for ink.
    """
    return around(around(tiles, 1, max), 2, min)


def dark_evidence(tiles: Shades) -> tuple[int, int]:
    """How far the thinnest dark line stands out, and how much there is of thicker ones.

    A line is darker than all that is near it, and the edge of a shadow is not.
    """
    inner = zip(around(tiles.usual, 1, min)[1:-1], tiles.dark[1:-1])
    thin = max((a - b for near, own in inner for a, b in zip(near[1:-1], own[1:-1])), default=0)
    pairs = zip(b"".join(without_strokes(tiles.usual)), b"".join(tiles.dark))
    return thin, sum((a - b) ** 2 for a, b in pairs if a - b > FAINTEST)


def ink_is_dark(cells: Shades, tiles: Shades) -> bool:
    """Is the ink darker than the paper? Three clues vote, each from -1 to 1."""
    low, high = min(map(min, tiles.dark)), max(map(max, tiles.light))
    contrast = max(high - low, FAINTEST)
    usual = b"".join(tiles.usual)
    usual += corners(cells.usual) * (len(usual) // 12)
    ground = (2 * ranked(usual) - low - high) / contrast
    (thin, thick), (thin_light, thick_light) = map(dark_evidence, (tiles, tiles.inverted()))
    by_thin = (thin - thin_light) / contrast
    by_thick = (thick - thick_light) / (thick + thick_light + contrast**2)
    return by_thin + 0.5 * by_thick + 0.7 * ground > -0.1  # in doubt, ink is dark


def fat_strokes_removed(tiles: Shades) -> Picture:
    """Each tile's usual grey, except that strokes too fat to wipe out are given their paper's."""
    reach = longer_side(tiles.usual) // 4 + 1
    wide = around(around(tiles.usual, reach, max), reach, min)
    below = [bytes([a - b for a, b in zip(*pair)]) for pair in zip(wide, tiles.usual)]
    deepest = max(a - b for a, b in zip(b"".join(wide), b"".join(tiles.dark)))
    bare = [bytearray(row) for row in tiles.usual]
    for patch in blobs(below, FAINTEST):
        # A shadow comes in from the edge, has a plain shape, or is paler than the pen.
        shadow = patch.at_frame(below) and (
            patch.is_border(below)
            or patch.is_plain()
            or ranked(patch.values(below), 0.75) < 0.7 * deepest
        )
        for y, start, end in patch.runs:
            for x in range(start, end):
                if not shadow or below[y][x] > max(0.6 * wide[y][x], 120):  # too dark for one
                    bare[y][x] = wide[y][x]
    return [bytes(row) for row in bare]


@cache
def darkness(level: int) -> bytes:
    """For paper of this brightness, the share of its light (of 255) that each grey takes away."""
    return bytes(max(0, 255 * (level - grey) // max(level, 128)) for grey in range(256))


@cache
def stretch(full: int) -> bytes:
    """A table that makes this strength, and any more, full ink."""
    return bytes(min(255, 255 * value // full) for value in range(256))


def even_paper(cells: Shades) -> int | None:
    """The grey of a clean page, as paint programs and scanners make: one grey all round."""
    edge = rim(cells.usual)
    if max(edge) - min(edge) <= EVEN:
        return ranked(edge)
    black = max(corners(cells.usual)) == 0 and 3 * edge.count(0) > len(edge)
    return 0 if black else None  # no shadow falls on black, so what touches the edge is ink


def marks(cells: Shades, dark: bool | None) -> tuple[Picture, bool]:
    """How far each cell stands out from its paper; and whether the ink is dark, if not known."""
    if (level := even_paper(cells)) is not None:
        low, high = min(map(min, cells.dark)), max(map(max, cells.light))
        dark = level - low >= high - level if dark is None else dark
        table = darkness(level) if dark else darkness(255 - level)[::-1]
        if (top := table[low if dark else high]) >= 2 * FAINTEST:  # however pale, it is no shadow
            table = table.translate(stretch(top))
        return [row.translate(table) for row in (cells.dark if dark else cells.light)], dark
    tiles, size = cells.tiled(), cells.tile()
    if dark is None:
        dark = ink_is_dark(cells, tiles)
    if not dark:
        cells, tiles = cells.inverted(), tiles.inverted()
    ranges = (b - a for a, b in zip(b"".join(tiles.dark), b"".join(tiles.light)))
    grain = min(2 * ranked(ranges, 0.1) // 3, 40)  # how much even the smoothest paper varies
    found: list[bytes] = []
    for top, levels in enumerate(without_strokes(fat_strokes_removed(tiles))):
        tables = [(k * size, darkness(level - grain)) for k, level in enumerate(levels)]
        for row in cells.dark[top * size : (top + 1) * size]:
            found.append(b"".join([row[at : at + size].translate(table) for at, table in tables]))
    return found, dark
