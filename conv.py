"""A convolutional network looks for the same small shapes at every place in the picture.

A filter is one neuron with 5 by 5 weights, which is shown every patch of the picture in turn.
So what it learns about a stroke at one place, it knows at all the others. For example:

    python conv.py train
    python conv.py train --filters 16 --hidden 64 --examples 10000 --save mine.json
    python conv.py show 4 --shot filters.png
    python conv.py check
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence

import digits
from digits import PIXELS, Blamed, Inputs, Layer, Network, layer, nonzero, passed_back
from tidy import SIDE

PATCH = 5  # pixels along the side of a patch, and so weights along the side of a filter
MAP = SIDE - PATCH + 1  # a patch fits at 10 places across the picture, and at 10 down
Sums = list[list[float]]  # for each of those 100 places, a number for each filter

# ---- Forward: convolve, pool, and then the layers that digits.py has


def patches_around(pixel: int) -> list[tuple[int, int]]:
    """The place of each patch that holds this pixel, and which of its 25 spots the pixel is in.

    >>> patches_around(1)  # spot 1 of the patch at place 0 is also spot 0 of the next patch
    [(0, 1), (1, 0)]
    """
    y, x = divmod(pixel, SIDE)
    tops = [top for top in range(MAP) if top <= y < top + PATCH]
    lefts = [left for left in range(MAP) if left <= x < left + PATCH]
    return [(top * MAP + left, (y - top) * PATCH + x - left) for top in tops for left in lefts]


AROUND = [patches_around(pixel) for pixel in range(PIXELS)]
CORNERS = [top * MAP + left for top in range(0, MAP, 2) for left in range(0, MAP, 2)]
BLOCKS = [(at, at + 1, at + MAP, at + MAP + 1) for at in CORNERS]  # 25 blocks of 2 by 2 places


def patches_of(picture: Sequence[float]) -> list[Inputs]:
    """Every patch, as a neuron's inputs. Ink is dealt out to them, so paper costs nothing.

    >>> patches_of(bytes([0, 255] + [0] * 194))[:3]
    [[(1, 1.0)], [(0, 1.0)], []]
    """
    if len(picture) != PIXELS:
        raise ValueError(f"this network takes {PIXELS} inputs, not {len(picture)}")
    patches: list[Inputs] = [[] for _ in range(MAP * MAP)]
    for pixel, ink in nonzero(picture):
        for place, spot in AROUND[pixel]:
            patches[place].append((spot, ink))
    return patches


def convolve(patches: list[Inputs], filters: Layer) -> Sums:
    """Convolution: one and the same layer of neurons, applied to every patch."""
    rows, biases = filters
    return [layer(patch, rows, biases) for patch in patches]


def pool(sums: Sums) -> list[float]:
    """Each filter's largest sum in each block. A shape may move within a block and not be missed.

    >>> pool([[float(place), -1.0] for place in range(100)])[:4]  # places 0, 1, 10, 11 come first
    [11.0, 0.0, 13.0, 0.0]
    """
    kept = []
    for block in BLOCKS:
        largest = [0.0] * len(sums[0])  # starting from 0 is ReLU: no sum below 0 is kept
        for place in block:
            for f, total in enumerate(sums[place]):
                if total > largest[f]:
                    largest[f] = total
        kept += largest
    return kept


# ---- Backward: only a sum that was kept can be to blame


def unpool(sums: Sums, kept: list[float], blames: list[float]) -> Sums:
    """The blame for each number that pooling kept, handed to the place that won its block."""
    shares = [[0.0] * len(here) for here in sums]
    for at, blame in enumerate(blames):
        if blame:
            block, f = divmod(at, len(sums[0]))
            for place in BLOCKS[block]:
                if sums[place][f] == kept[at]:
                    shares[place][f] = blame
                    break
    return shares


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

    def read(self, numbers: Sequence[float]) -> list[float]:
        """The chance that it gives to each class."""
        return self.rest().read(pool(convolve(patches_of(numbers), self.layers[0])))

    def blame(self, numbers: Sequence[float], label: int, known: float) -> Blamed:
        """Backpropagation. The filters are blamed once for every place, and the steps add up."""
        patches = patches_of(numbers)
        sums = convolve(patches, self.layers[0])
        kept = pool(sums)
        later = self.rest().blame(kept, label, known)
        if not later:  # it knows this one already
            return []
        shares = unpool(sums, kept, passed_back(later[0][1], self.layers[1][0], kept, "relu"))
        blamed = [(patch, blames, 0) for patch, blames in zip(patches, shares)]
        return blamed + [(inputs, blames, k + 1) for inputs, blames, k in later]


# ---- A random start


class Recipe(digits.Recipe):
    """The choices of digits.py, with smaller steps."""

    def usual_rate(self) -> float:
        """A filter is moved from many places at once, and too long a step can silence it."""
        return round(0.6 * super().usual_rate(), 4)


USUAL = Recipe(hidden=0, squash="relu", skip_known=True)
FILTERS = 8


def network(sizes: Sequence[int], w: Iterable[float], squash: str) -> ConvNetwork:
    """A network with these `sizes()`, from one flat list of weights. The filters' come first."""
    numbers = iter(w)
    filters = digits.network([PATCH * PATCH, sizes[1] // len(BLOCKS)], numbers, squash)
    return ConvNetwork(filters.layers + digits.network(sizes[1:], numbers, squash).layers, squash)


def untrained(recipe: digits.Recipe, classes: int, filters: int = FILTERS) -> ConvNetwork:
    """A network with random weights.

    >>> untrained(USUAL, classes=10)
    a 196-200-10 network with 8 filters, 2,218 parameters
    """
    rng, sizes = random.Random(recipe.seed), recipe.sizes(classes, filters * len(BLOCKS))
    w = digits.random_weights([PATCH * PATCH, filters], rng)
    w[-filters:] = [0.01] * filters  # with biases of 0, blank patches would sit on ReLU's corner
    return network([PIXELS, *sizes], w + digits.random_weights(sizes, rng), recipe.squash)


if __name__ == "__main__":
    from lessonkit.commands import run

    run("conv")
