"""What every reader gives: labelled pictures, of which only those that are used get decoded."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tidy import Picture

TRAIN, TEST, UNSPLIT = "train", "test", ""  # the splits that a set may put a picture in
MOST_BYTES = 800_000_000  # of one IDX or CSV file, unpacked


@dataclass(frozen=True, eq=False)
class Pile:
    """The pictures of one file, or of one split's folders. Each is known by its place."""

    labels: Sequence[str]
    name: Callable[[int], str]
    # A network's inputs; or a picture file's ink, since its pen is yet to be made heavier.
    decode: Callable[[int], bytes | Picture]
    writers: Sequence[str] = ()


Piles = dict[str, Callable[[], Pile]]  # for each split, how to read its pile
Entry = tuple[str, Pile, int]  # a picture's class, its pile and its place there
