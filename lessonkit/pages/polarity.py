"""Is the ink darker than its paper, or lighter?"""

from __future__ import annotations

from lessonkit.pages.light import FAINTEST, closed, spread_out
from lessonkit.pages.sheet import SIDES
from lessonkit.pictures import greys
from lessonkit.pictures.grids import INVERT, corners, ranked
from tidy import Picture, longer_side

# Dark ink is by far the more common, so each clue counts for more when it says dark than light.
ASIDE = (0.1, 0.01)  # the weight of thin lines at the sides of a picture, where clutter lies
GROUND = (1.2, 0.7)  # the weight of the page's usual grey, beside 1 for all the thin lines
IN_DOUBT = 0.1  # and the vote for dark ink starts here


def middle(picture: Picture) -> Picture:
    """A picture without its sides."""
    x, y = int(SIDES * len(picture[0])), int(SIDES * len(picture))
    return [row[x : len(row) - x] for row in picture[y : len(picture) - y]]


def cubed(depths: Picture) -> int:
    """A total in which the deepest count the most, and the faint not at all."""
    return sum(depth**3 for depth in b"".join(depths).translate(None, bytes(range(FAINTEST))))


def ink_is_dark(page: Picture, cells: Picture, cell: int, reach: int) -> bool:
    """Two clues vote: are the thin lines dark ones, and is most of the page light?"""
    tile = longer_side(cells) // 5 + 1
    means = spread_out(greys.shrunk(cells, tile), tile, tile, cells)

    def thin_lines(table: bytes, aside: float) -> float:
        paper = greys.darkest(closed(greys.mapped(cells, table), reach), 1)
        # The gap between two strokes is a thin line too, but it is like the rest of its tile.
        paper = greys.excess(paper, greys.excess(paper, greys.mapped(means, table)))
        some = greys.mapped(page[::cell], table)
        depths = greys.excess(spread_out(paper, cell, 1, some), some)
        return cubed(middle(depths)) + aside * cubed(depths)

    dark, light = thin_lines(INVERT[::-1], ASIDE[0]), thin_lines(INVERT, ASIDE[1])
    (low, high), some = greys.extremes(page), b"".join(middle(cells))[::3]
    ground = 2 * ranked(some + corners(cells) * (len(some) // 16), 0.6) - low - high
    doubt = len(cells) * (high - low) ** 3 / 1000 + 1  # a few pixels prove nothing
    trust = GROUND[ground < 0] / max(high - low, 1)
    return (dark - light) / (dark + light + doubt) + trust * ground + IN_DOUBT > 0
