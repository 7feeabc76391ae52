"""Which pictures a model trained on, kept so that no score ever counts them."""

from __future__ import annotations

import gzip
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from typing import Any

from digits import PIXELS, Example
from lessonkit.disk import DATA
from tidy import rows_of

PRINT = 6  # bytes in a fingerprint: among a million, a stranger matches once in 280 million
IDX_HEADER = 16


@cache
def bundled_places() -> dict[bytes, int]:
    """Each bundled training digit, with its place in its file."""
    whole = gzip.decompress((DATA / "train-images-idx3-ubyte.gz").read_bytes())
    return {pixels: at for at, pixels in enumerate(rows_of(whole[IDX_HEADER:], PIXELS))}


def fingerprint(pixels: bytes) -> bytes:
    """A few bytes that stand for a tidied picture, and from which it cannot be drawn again."""
    return sha256(pixels).digest()[:PRINT]


@dataclass(frozen=True)
class Record:
    """A bit for each bundled training digit, and a fingerprint for any other picture."""

    bundled: bytes = field(default=b"", repr=False)
    others: frozenset[bytes] = field(default=frozenset(), repr=False)
    partial: bool = False  # it began as a version 1 model, whose pictures nobody wrote down

    def __contains__(self, pixels: bytes) -> bool:
        if self.bundled and (at := bundled_places().get(pixels)) is not None:
            return at // 8 < len(self.bundled) and bool(self.bundled[at // 8] >> at % 8 & 1)
        return bool(self.others) and fingerprint(pixels) in self.others

    def adding(self, examples: Iterable[Example]) -> Record:
        """This record with some more pictures in it."""
        places = bundled_places()
        bits, others = bytearray(self.bundled.ljust(len(places) // 8 + 1, b"\0")), set(self.others)
        for one in examples:
            if (at := places.get(bytes(one.inputs))) is None:
                others.add(fingerprint(bytes(one.inputs)))
            else:
                bits[at // 8] |= 1 << at % 8
        return Record(bytes(bits.rstrip(b"\0")), frozenset(others), self.partial)

    def stored(self) -> dict[str, object]:
        """The record as a model file holds it."""
        parts = {"bundled": self.bundled, "others": b"".join(sorted(self.others))}
        stored = {name: b64encode(part).decode() for name, part in parts.items()}
        return {**stored, **({"partial": True} if self.partial else {})}

    @staticmethod
    def from_stored(stored: Any) -> Record:
        """The record that a model file holds."""
        bundled, others = (b64decode(stored[name], validate=True) for name in ("bundled", "others"))
        return Record(bundled, frozenset(rows_of(others, PRINT)), "partial" in stored)
