"""What every reader of data sets gives: labelled pictures that are decoded on demand."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lessonkit import Picture, Refusal

# How far a picture has come: ready for a network, a grid of ink, or ink found in a picture file.
TIDIED, GRID, PICTURE_FILE = "tidied", "grid", "picture file"

MOST_BYTES = 1_000_000_000  # of one IDX or CSV file, unpacked
MOST_SIDE = 1024  # of a picture in an IDX or CSV file


class Pile(NamedTuple):
    """Labelled pictures, none of which has been decoded yet."""

    labels: Sequence[str]
    picture: Callable[[int], Picture]
    name: Callable[[int], str]


# A set's piles by role: "train", "test", or "" if it does not say. Each is read when called.
Piles = dict[str, Callable[[], Pile]]


def class_name(text: str) -> str:
    """A class's name in one spelling: macOS stores accents apart from their letters."""
    name = unicodedata.normalize("NFC", text.strip())
    if len(name) > 255 or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Refusal(f"the class name {name[:40]!a} is too long or is not plain text; rename it")
    return name


def natural(name: str) -> tuple[str, str]:
    """A key that sorts names as people do.

    >>> sorted(["b10", "b9", "a"], key=natural)
    ['a', 'b9', 'b10']
    """
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name
