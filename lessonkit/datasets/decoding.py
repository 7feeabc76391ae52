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
BLANK = bytes(PIXELS)
NEARLY = 0.85  # ink is square if its shorter side is this much of its longer one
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


def ink_of(item: Item) -> Picture:
    """The ink of an item. Reading it also gives the item its source."""
    if item.ink:
        return item.ink
    greys, ink = item.read(item.at)
    item.source = item.source or source_of(on_black(greys))
    return ink


def tidied(items: Sequence[Item]) -> Sequence[Item]:
    """The same items, once each that is a row of numbers has its pixels. It keeps its own pen."""
    for item in watched([one for one in items if not (one.pixels or one.is_file)], "tidying"):
        greys, ink = item.read(item.at)
        item.pixels, plain = tidy.tidy(ink), on_black(greys)
        if plain == ink and len(plain) == len(plain[0]) == MNIST_SIDE:
            item.source = item.pixels  # what source_of would give, without tidying it again
        else:
            item.pixels = pixels = Pixels(item.pixels)
            item.source = pixels.source = source_of(plain)
    return items


def has_ink(ink: Picture) -> bool:
    return any(map(any, ink))


def is_square(ink: Picture) -> bool:
    """Is this ink about as wide as it is tall?

    >>> is_square([b"#" * 9] * 10), is_square([b"#" * 8] * 10), is_square([bytes(1)])
    (True, False, False)
    """
    if not has_ink(ink):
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
                item.ink = ink_of(item)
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
        inks = {tuple(ink_of(item)) for item in self.usable(some)}
        if len(inks) >= FEWEST_JUDGED and 10 * sum(map(is_square, inks)) >= 9 * len(inks):
            self.stretched = True
            self.remarks.summary.append(
                f"the pictures in {name} are as wide as they are tall, "
                "so this network will stretch every picture to a square"
            )

    def mean_ink(self, items: Sequence[Item]) -> float:
        """The share of the square that some pictures cover on average, before any thickening."""
        if self.stretched:
            inks = list(filter(has_ink, map(ink_of, watched(self.usable(items), "measuring"))))
            return math.fsum(tidy.ink_share(tidy.stretch(ink)) for ink in inks) / max(1, len(inks))
        totals = [total_ink(one.pixels) for one in tidied(items) if not one.is_file]
        files = self.usable(items) if len(totals) < len(items) else []
        shares = [tidy.ink_share(one.ink) for one in files if one.is_file]
        count = max(1, len(shares) + len(totals))
        return math.fsum(shares) / count + sum(totals) / (255 * PIXELS * count)

    def decoded(self, items: Sequence[Item], mean_ink: float) -> list[Item]:
        """The usable items, each with its pixels."""
        items = self.usable(items)
        drawings = items if self.stretched else [one for one in tidied(items) if one.is_file]
        for item in watched(drawings, "tidying"):
            ink = ink_of(item)
            made = tidy.inputs(ink, mean_ink, stretched=self.stretched) if has_ink(ink) else BLANK
            item.pixels = pixels = Pixels(made)
            pixels.source, pixels.mean_ink, pixels.stretched = item.source, mean_ink, self.stretched
        return items
