"""A set's pictures made into a network's inputs, each decoded once and only if it is used."""

from __future__ import annotations

import math
from collections.abc import Sequence

import tidy
from digits import PIXELS, Example
from lessonkit import pictures
from lessonkit.datasets.piles import Entry, Pile
from lessonkit.datasets.remarks import Remarks
from lessonkit.text.messages import Refusal
from lessonkit.text.progress import watched
from tidy import Picture

Inputs = list[tuple[Entry, bytes]]  # pictures, each with what a network is given for it


class Thickened(bytes):
    """Inputs from a picture file. Only the same mean ink would make that file into them again."""

    mean_ink: float

    @staticmethod
    def of(ink: Picture, mean_ink: float) -> Thickened:
        pixels = Thickened(tidy.inputs(ink, mean_ink))
        pixels.mean_ink = mean_ink
        return pixels


class Decoder:
    """Decodes pictures, and names and leaves out any that is unusable."""

    def __init__(self, remarks: Remarks) -> None:
        self.remarks, self.unusable = remarks, 0
        self.seen: dict[Pile, list[bytes | Picture | None]] = {}  # None until it is decoded

    def one(self, pile: Pile, at: int) -> bytes | Picture:
        """What a pile makes of one picture. An unusable one is empty."""
        if pile not in self.seen:
            self.seen[pile] = [None] * len(pile.labels)
        if (picture := self.seen[pile][at]) is None:
            try:
                picture = pile.decode(at)
            except pictures.NeedsPillow:
                raise
            except Refusal as refusal:
                picture = b""
                self.unusable += 1
                self.remarks.warnings.append(f"left out {refusal}")
            self.seen[pile][at] = picture
        return picture

    def inputs(self, entries: Sequence[Entry], mean_ink: float) -> Inputs:
        """Each usable picture as a network is given it."""
        usable = [
            (entry, one if isinstance(one, bytes) else Thickened.of(one, mean_ink))
            for entry in watched(entries, "tidying")
            if (one := self.one(entry[1], entry[2]))
        ]
        if entries and not usable:
            raise Refusal("none of those pictures could be used; mend them or add others")
        return usable

    def mean_ink(self, entries: Sequence[Entry]) -> float:
        """The share of the square that some pictures cover on average, before any thickening."""
        found = [one for _, pile, at in watched(entries, "loading") if (one := self.one(pile, at))]
        shares = math.fsum(tidy.ink_share(one) for one in found if not isinstance(one, bytes))
        total = sum(sum(one) for one in found if isinstance(one, bytes))
        return shares / len(found) + total / (255 * PIXELS * len(found)) if found else 0.0


def examples_of(inputs: Inputs, numbers: dict[str, int]) -> list[Example]:
    """Inputs with their classes' numbers and their names."""
    return [Example(pixels, numbers[name], pile.name(at)) for (name, pile, at), pixels in inputs]


def writers_of(inputs: Inputs) -> dict[str, str]:
    """Who wrote each picture that comes from a set with writers."""
    signed = [(pile, at) for (_, pile, at), _ in inputs if pile.writers]
    return {pile.name(at): pile.writers[at] or "(no name)" for pile, at in signed}


def mean_ink_of(examples: Sequence[Example]) -> float:
    """The mean ink for a model of these examples: what they were thickened to, or their own."""
    for one in examples:
        if isinstance(one.inputs, Thickened):
            return one.inputs.mean_ink
    total: int = sum(sum(one.inputs) for one in examples)
    return total / (255 * PIXELS * max(1, len(examples)))
