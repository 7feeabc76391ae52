"""A convolutional network looks for the same small shapes at every place in the picture.

A filter is one neuron with 5 by 5 weights. It slides over the picture, and sees one patch of 5 by 5
pixels at a time. It uses the same weights at every place, so it can find its shape anywhere.

    python conv.py play
    python conv.py train
    python conv.py train --filters 16 --hidden 64 --examples 10000 --save mine.json
    python conv.py show 4 --shot filters.png
    python conv.py check
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import digits
from digits import PIXELS, Blamed, Inputs, Layer, Network, Pass, Recipe, nonzero, passed_back
from tidy import SIDE

PATCH = 5  # pixels along the side of a patch, and so weights along the side of a filter
MAP = SIDE - PATCH + 1  # a patch fits at 10 places across the picture, and at 10 down
Patches = list[Inputs]  # the pixels that a filter sees at each of those 100 places, row by row
Map = list[float]  # one filter's number at each place

# ---- Forward: convolution, then ReLU, then pooling


def slide(patches: Patches, weights: Sequence[float], bias: float) -> Map:
    """One filter slides over the picture, and works out its weighted sum at each place.

    A patch is a list of (spot, ink). The spot, from 0 to 24, says which weight that ink meets.

    >>> dot = patches_of(bytes([0, 255] + [0] * 194))  # one pixel of ink, near the corner
    >>> slide(dot, [7, 8] + [0] * 23, bias=0.5)[:3]  # it meets the weight 8, then 7, then none
    [8.5, 7.5, 0.5]
    """
    sums = [0.0] * (MAP * MAP)
    for top in range(MAP):  # down the picture
        for left in range(MAP):  # and across it
            total = bias
            for spot, ink in patches[top * MAP + left]:
                total = total + ink * weights[spot]
            sums[top * MAP + left] = total
    return sums


def patches_around(pixel: int) -> list[tuple[int, int]]:
    """Which patches cover this pixel? For each one, give its place and the pixel's spot in it.

    >>> patches_around(1)  # spot 1 of the patch at place 0 is also spot 0 of the next patch
    [(0, 1), (1, 0)]
    """
    y, x = divmod(pixel, SIDE)
    tops = [top for top in range(MAP) if top <= y < top + PATCH]
    lefts = [left for left in range(MAP) if left <= x < left + PATCH]
    return [(top * MAP + left, (y - top) * PATCH + x - left) for top in tops for left in lefts]


AROUND = [patches_around(pixel) for pixel in range(PIXELS)]


def patches_of(picture: Sequence[float]) -> Patches:
    """The patch at each place. As in digits.py, blank pixels are left out.

    >>> patches_of(bytes([0, 255] + [0] * 194))[:3]
    [[(1, 1.0)], [(0, 1.0)], []]
    """
    if len(picture) != PIXELS:
        raise ValueError(f"this network takes {PIXELS} inputs, not {len(picture)}")
    patches: Patches = [[] for _ in range(MAP * MAP)]
    for pixel, ink in nonzero(picture):
        for place, spot in AROUND[pixel]:
            patches[place].append((spot, ink))
    return patches


def convolve(patches: Patches, filters: Layer) -> list[Map]:
    """Convolution: every filter slides over the same picture, and makes a map of its own."""
    rows, biases = filters
    return [slide(patches, weights, bias) for weights, bias in zip(rows, biases)]


def relu(sums: Map) -> Map:
    """ReLU at every place. A sum above 0 says that the filter has found its shape there.

    >>> relu([-2.0, 3.0])
    [0.0, 3.0]
    """
    return [z if z > 0.0 else 0.0 for z in sums]


CORNERS = [top * MAP + left for top in range(0, MAP, 2) for left in range(0, MAP, 2)]
BLOCKS = [(at, at + 1, at + MAP, at + MAP + 1) for at in CORNERS]  # 25 blocks of 2 by 2 places


def pool(maps: list[Map]) -> list[float]:
    """Pooling keeps the largest number in each block, so a shape that moves a little still counts.

    >>> pool([list(range(100))])[:3]  # the first block has the places 0, 1, 10 and 11
    [11, 13, 15]
    """
    kept = []
    for a, b, c, d in BLOCKS:
        for found in maps:
            kept.append(max(found[a], found[b], found[c], found[d]))
    return kept


# ---- Backward: only the numbers that pooling kept get any blame


def unpool(maps: list[Map], kept: list[float], blames: list[float]) -> list[list[float]]:
    """For each place, each filter's blame. A kept number's blame goes to the place it came from."""
    shares = [[0.0] * len(maps) for _ in range(MAP * MAP)]
    for at, blame in enumerate(blames):
        if blame:
            block, f = divmod(at, len(maps))  # pool went block by block, then filter by filter
            for place in BLOCKS[block]:
                if maps[f][place] == kept[at]:
                    shares[place][f] = blame
                    break  # if two places tie, only the first one is blamed
    return shares


# ---- The whole network: the filters, and then the layers of digits.py


@dataclass
class ConvPass(Pass):
    """All that the later layers worked out, and all that the filters did."""

    patches: Patches
    maps: list[Map]  # after ReLU
    kept: list[float]


class ConvNetwork(Network):
    """A network whose first layer is the filters. digits.py trains and scores it like any other."""

    def __repr__(self) -> str:
        filters, shape = len(self.layers[0][0]), "-".join(map(str, self.sizes()))
        count = len(digits.weights_of(self))
        return f"a {shape} network with {filters} filter{'s' * (filters > 1)}, {count:,} parameters"

    def sizes(self) -> list[int]:
        """How many pixels it takes, how many numbers pooling keeps, then each layer's neurons."""
        return [PIXELS, *self.rest().sizes()]

    def rest(self) -> Network:
        """The layers after the filters: an ordinary network, which reads what pooling kept."""
        return Network(self.layers[1:], self.squash)

    def forward(self, numbers: Sequence[float]) -> ConvPass:
        """Convolution, ReLU and pooling, and then the rest of the network."""
        patches = patches_of(numbers)
        maps = [relu(sums) for sums in convolve(patches, self.layers[0])]
        kept = pool(maps)
        later = self.rest().forward(kept)
        return ConvPass(later.inputs, later.said, later.chances, patches, maps, kept)

    def backward(self, seen: Pass, label: int) -> Blamed:
        """Back through the later layers, then pooling, then the filters at each place."""
        assert isinstance(seen, ConvPass)
        later = self.rest().backward(seen, label)
        _, next_blames, _ = later[0]  # the blames of the layer that read what pooling kept
        next_weights, _ = self.layers[1]
        kept_blames = passed_back(next_blames, next_weights, seen.kept, "relu")
        shares = unpool(seen.maps, seen.kept, kept_blames)
        blamed = [(patch, blames, 0) for patch, blames in zip(seen.patches, shares)]
        for inputs, blames, k in later:
            blamed.append((inputs, blames, k + 1))  # the filters are layer 0, so the rest move up
        return blamed

    def usual_rate(self, batch: int) -> float:
        """A filter moves once for each place, so it needs a lower rate."""
        return round(0.6 * self.rest().usual_rate(batch), 4)


# ---- A random start

USUAL = Recipe(hidden=0, squash="relu")
FILTERS = 8


def untrained(recipe: Recipe, classes: int, filters: int = FILTERS) -> ConvNetwork:
    """A network with random weights.

    >>> untrained(USUAL, classes=10)
    a 196-200-10 network with 8 filters, 2,218 parameters
    """
    rng = random.Random(recipe.seed)
    sizes = [filters * len(BLOCKS), *digits.hidden_sizes(recipe), classes]
    w = digits.random_weights([PATCH * PATCH, filters], rng)
    w[-filters:] = [0.01] * filters  # or blank patches give 0, where ReLU has no one slope
    return network([PIXELS, *sizes], w + digits.random_weights(sizes, rng), recipe.squash)


def network(sizes: Sequence[int], w: Iterable[float], squash: str) -> ConvNetwork:
    """A network with these `sizes()`, from one flat list of weights. The filters' come first."""
    numbers = iter(w)
    filters = digits.network([PATCH * PATCH, sizes[1] // len(BLOCKS)], numbers, squash)
    return ConvNetwork(filters.layers + digits.network(sizes[1:], numbers, squash).layers, squash)


if __name__ == "__main__":
    from lessonkit.commands import run

    run("conv")
