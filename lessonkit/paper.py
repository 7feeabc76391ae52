"""How bright the paper is at each place in a picture, and whether its ink is dark or light."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from lessonkit import Picture

TILES = 24  # along the longer side
SMALLEST_TILE = 4
DARKEST_SHADOW = 0.4  # a patch with less of the light than this, beside paper, is a fat stroke

Pick = Callable[[Iterable[int]], int]


def blocks(picture: Picture, size: int) -> Iterable[list[bytes]]:
    """The picture cut into squares, a row of them at a time, each as a jumble of its pixels."""
    width = len(picture[0])
    for top in range(0, len(picture), size):
        rows = picture[top : top + size]
        band = b"".join(rows)
        columns, step = b"".join([band[x::width] for x in range(width)]), size * len(rows)
        yield [columns[at : at + step] for at in range(0, len(columns), step)]


def median(values: Iterable[int]) -> int:
    """The middle value."""
    ordered = sorted(values)
    return ordered[len(ordered) // 2]


def tile_size(picture: Picture) -> int:
    """The side of the tiles within which paper is taken to be even."""
    return max(SMALLEST_TILE, -(-max(len(picture), len(picture[0])) // TILES))


def tiled(picture: Picture, pick: Pick) -> Picture:
    """One value for each tile."""
    return [bytes(map(pick, row)) for row in blocks(picture, tile_size(picture))]


def around(grid: Picture, reach: int, pick: Pick) -> Picture:
    """For each place, the least or the most of the values within reach of it."""
    for _ in ("across", "down"):
        spans = [slice(max(0, at - reach), at + reach + 1) for at in range(len(grid[0]))]
        grid = [bytes([pick(row[span]) for row in grid]) for span in spans]
    return grid


def ink_is_dark(medians: Picture, darkest: Picture, lightest: Picture) -> bool:
    """Does the ink stand out below the paper, or above it?

    A stroke is darker, or lighter, than every tile near it, and the edge of a shadow is not.
    Strokes as wide as tiles are judged against the whole page, with its corners counting most.
    """
    lows, highs = b"".join(tiled(darkest, min)), b"".join(tiled(lightest, max))
    below = max(a - b for a, b in zip(b"".join(around(medians, 1, min)), lows))
    above = max(b - a for a, b in zip(b"".join(around(medians, 1, max)), highs))
    tiles = b"".join(medians)
    corners = bytes(darkest[y][x] for y in (0, -1) for x in (0, -1))
    ground = median(tiles + corners * (len(tiles) // 12))
    return below - above + 0.6 * (2 * ground - min(lows) - max(highs)) >= 0


def levels(medians: Picture) -> Picture:
    """The brightness of each tile's paper, as it would be with no dark ink on it."""
    reach = max(len(medians), len(medians[0])) // 4 + 1
    wide = around(around(medians, reach, max), reach, min)
    bare = [
        bytes([far if own < DARKEST_SHADOW * far else own for own, far in zip(*rows)])
        for rows in zip(medians, wide)
    ]
    # Spreading the light wipes out strokes, and spreading the dark as far puts shadows back.
    # One tile more of the dark keeps a shadow's edge from passing for ink.
    return around(around(bare, 2, max), 3, min)
