"""Items made into a network's inputs: found, stretched if need be, thickened and tidied."""

from __future__ import annotations

import math
import zlib
from hashlib import sha256

import tidy
from digits import PIXELS
from lessonkit import pictures
from lessonkit.datasets.items import Item, Remarks
from lessonkit.models import Model, Pixels
from lessonkit.pictures.grids import INVERT, corners
from lessonkit.text.messages import Refusal
from lessonkit.text.progress import watched
from tidy import Picture

MNIST_SIDE = 28
BLANK = bytes(PIXELS)
UNUSABLE = "unreadable or blank file(s)"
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


def load(item: Item, stretched: bool) -> None:
    """Read an item. A row of numbers is tidied with its own pen, unless it is to be stretched."""
    greys, ink = item.read(item.at)
    item.source = source_of(plain := on_black(greys))
    if item.is_file or stretched:
        item.ink = ink
    elif plain == ink and len(plain) == len(plain[0]) == MNIST_SIDE:
        item.pixels = item.source  # which is tidied already
    else:
        item.pixels = pixels = Pixels(tidy.tidy(ink))
        pixels.source = item.source


def ink_of(item: Item) -> Picture:
    return item.ink or item.read(item.at)[1]


def has_ink(ink: Picture) -> bool:
    return any(map(any, ink))


def is_square(ink: Picture) -> bool:
    """Is this ink about as wide as it is tall?

    >>> is_square([b"#" * 9] * 10), is_square([b"#" * 8] * 10)
    (True, False)
    """
    box = tidy.crop(ink)
    return min(len(box), len(box[0])) >= NEARLY * tidy.longer_side(box)


class Decoder:
    """Fills in the pixels of items. It names and leaves out any file that is unusable."""

    def __init__(self, remarks: Remarks, model: Model | None) -> None:
        """With a model, the pictures are prepared as its own were."""
        self.remarks, self.model = remarks, model
        self.mean_ink, self.stretched = (model.mean_ink, model.stretched) if model else (0.0, False)
        self.unusable: set[Item] = set()

    def usable(self, items: list[Item]) -> list[Item]:
        """The items that can be read, once they have been."""
        new = [item for item in items if not item.source and item not in self.unusable]
        for item in watched(new, "loading"):
            try:
                load(item, self.stretched)
            except pictures.NeedsPillow:
                raise
            except Refusal as refusal:
                self.unusable.add(item)
                self.remarks.left_out[UNUSABLE] += 1
                self.remarks.warnings.append(f"left out {refusal}")
        kept = [item for item in items if item.source] if self.unusable else items
        if items and not kept:
            raise Refusal("none of those pictures could be used; mend them or add others")
        return kept

    def notice_stretching(self, name: str, first: list[Item]) -> None:
        """If nine in ten of a set's first pictures are square, stretch all pictures from now on.

        Nobody writes like that, so the makers of the set must have stretched them.
        """
        if self.stretched or len(first) < FEWEST_JUDGED:
            return
        inks = {tuple(ink) for ink in map(ink_of, self.usable(first)) if has_ink(ink)}
        if len(inks) >= FEWEST_JUDGED and 10 * sum(map(is_square, inks)) >= 9 * len(inks):
            self.stretched = True
            self.remarks.summary.append(
                f"the pictures in {name} are as wide as they are tall, "
                "so this network will stretch every picture to a square"
            )

    def measure(self, items: list[Item]) -> None:
        """Set the mean ink: the share of the square that these cover, before any thickening."""
        if self.model:
            return
        items = self.usable(items)
        if self.stretched:
            inks = filter(has_ink, map(ink_of, watched(items, "measuring")))
            shares, totals = [tidy.ink_share(tidy.stretch(ink)) for ink in inks], []
        else:
            shares = [tidy.ink_share(one.ink) for one in items if one.is_file]
            # The lower half of this checksum is the sum of the pixels, found far sooner.
            totals = [zlib.adler32(one.pixels, 0) & 0xFFFF for one in items if not one.is_file]
        count = max(1, len(shares) + len(totals))
        self.mean_ink = math.fsum(shares) / count + sum(totals) / (255 * PIXELS * count)

    def decoded(self, items: list[Item]) -> list[Item]:
        """The usable items, each with its pixels."""
        items, mean_ink, stretched = self.usable(items), self.mean_ink, self.stretched
        for item in watched([one for one in items if stretched or one.is_file], "tidying"):
            ink = ink_of(item)
            made = tidy.inputs(ink, mean_ink, stretched=stretched) if has_ink(ink) else BLANK
            item.pixels = pixels = Pixels(made)
            pixels.source, pixels.mean_ink, pixels.stretched = item.source, mean_ink, stretched
        return items
