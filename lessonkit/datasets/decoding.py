"""Items made into a network's inputs: found, stretched if need be, thickened and tidied."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import islice

import tidy
from digits import PIXELS
from lessonkit import pictures
from lessonkit.datasets.items import Item, Remarks
from lessonkit.models import Pixels
from lessonkit.pictures.grids import INVERT, corners
from lessonkit.text.messages import Refusal
from lessonkit.text.progress import watched
from tidy import Picture

MNIST_SIDE = 28
NEARLY = 0.9  # ink is square if its shorter side is this much of its longer one
FEWEST_JUDGED, MOST_JUDGED = 20, 50  # pictures that show whether a set was stretched


def on_black(greys: Picture) -> Picture:
    """A picture as it is, or its negative if its corners are light."""
    return [row.translate(INVERT) for row in greys] if sum(corners(greys)) > 2 * 255 else greys


def source_of(plain: Picture) -> bytes:
    """What a picture on black is known by, in a file of any kind and with any ink finder.

    The bundled digits are kept only tidied, so a picture that may be one is known in that form.
    """
    if len(plain) == len(plain[0]) == MNIST_SIDE:
        return tidy.tidy(plain)
    whole = b"".join(plain)
    return whole if len(whole) == PIXELS else sha256(whole).digest()


def is_square(ink: Picture) -> bool:
    """Is this ink about as wide as it is tall?

    >>> is_square([b"#" * 9] * 10), is_square([b"#" * 8] * 10), is_square([bytes(1)])
    (True, False, False)
    """
    if not any(map(any, ink)):
        return False
    box = tidy.crop(ink)
    return min(len(box), len(box[0])) >= NEARLY * tidy.longer_side(box)


def total_ink(pixels: bytes) -> int:
    """The sum of 196 pixels. The lower half of this checksum is that sum, found much sooner.

    >>> total_ink(bytes([255] * 196)) == 255 * 196
    True
    """
    return zlib.adler32(pixels, 0) & 0xFFFF


class Decoder:
    """Fills in the pixels of items. It names and leaves out any file that is unusable."""

    def __init__(self, remarks: Remarks, stretched: bool = False) -> None:
        self.remarks, self.stretched = remarks, stretched
        self.unusable: set[Item] = set()

    def usable(self, items: Sequence[Item]) -> list[Item]:
        """The items, once the ink has been found in those that are files."""
        new = [one for one in items if one.is_file and not one.ink and one not in self.unusable]
        for item in watched(new, "loading"):
            try:
                greys, item.ink = item.read(item.at)
                item.source = source_of(on_black(greys))
            except pictures.NeedsPillow:
                raise
            except Refusal as refusal:
                self.unusable.add(item)
                self.remarks.warnings.append(f"left out {refusal}")
        kept = [item for item in items if item.ink or not item.is_file]
        if items and not kept:
            raise Refusal("none of those pictures could be used; mend them or add others")
        return kept

    def notice_stretching(self, name: str, items: Iterable[Item]) -> None:
        """If nine in ten of a set's first pictures are square, stretch all pictures from now on.

        Nobody writes like that, so the makers of the set must have stretched them.
        """
        some = list(islice(items, MOST_JUDGED))
        if self.stretched or len(some) < FEWEST_JUDGED:
            return
        inks = {tuple(item.ink or item.read(item.at)[1]) for item in self.usable(some)}
        if len(inks) >= FEWEST_JUDGED and 10 * sum(map(is_square, inks)) >= 9 * len(inks):
            self.stretched = True
            self.remarks.summary.append(
                f"the pictures in {name} are as wide as they are tall, "
                "so this network will stretch every picture to a square"
            )

    def shaped(self, ink: Picture) -> Picture:
        """Ink in the shape that the network is used to."""
        return tidy.stretch(ink) if self.stretched and any(map(any, ink)) else ink

    def marked(self, pixels: bytes, item: Item, mean_ink: float | None = None) -> Pixels:
        """Pixels that remember how they were made, so that a model saved from them knows."""
        made = Pixels(pixels)
        made.source, made.mean_ink, made.stretched = item.source, mean_ink, self.stretched
        return made

    def tidy_grids(self, items: Sequence[Item]) -> None:
        """Tidy those items that are rows of numbers. They keep their own pen."""
        new = [one for one in items if not (one.is_file or one.pixels)]
        if self.stretched:  # then even the bundled digits, which come tidied, are not ready
            new = [one for one in items if not (one.is_file or isinstance(one.pixels, Pixels))]
        for item in watched(new, "tidying"):
            greys, ink = item.read(item.at)
            pixels, plain = tidy.tidy(shaped := self.shaped(ink)), on_black(greys)
            is_mnist = plain == shaped and len(plain) == len(plain[0]) == MNIST_SIDE
            item.source = pixels if is_mnist else source_of(plain)  # to save tidying it twice
            is_plain = item.source == pixels and not self.stretched
            item.pixels = pixels if is_plain else self.marked(pixels, item)

    def mean_ink(self, items: Sequence[Item]) -> float:
        """The share of the square that some pictures cover on average, before any thickening."""
        self.tidy_grids(items := self.usable(items))
        shares = math.fsum(tidy.ink_share(self.shaped(one.ink)) for one in items if one.is_file)
        total = sum([total_ink(one.pixels) for one in items if not one.is_file])
        return shares / len(items) + total / (255 * PIXELS * len(items)) if items else 0.0

    def decoded(self, items: Sequence[Item], mean_ink: float) -> list[Item]:
        """The usable items, each with its pixels."""
        self.tidy_grids(items := self.usable(items))
        for item in watched([one for one in items if one.is_file], "tidying"):
            pixels = tidy.inputs(item.ink, mean_ink, stretched=self.stretched)
            item.pixels = self.marked(pixels, item, mean_ink)
        return items
