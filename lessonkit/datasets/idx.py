"""IDX, the format of MNIST, Fashion-MNIST and EMNIST: a few sizes, then one byte a number."""

from __future__ import annotations

import gzip
import math
import re
import struct
from collections.abc import Sequence
from functools import partial

from lessonkit.datasets import grids
from lessonkit.datasets.grids import MOST_BYTES, MOST_SIDE, Greys
from lessonkit.datasets.items import TEST, Item, Parts
from lessonkit.disk.members import Member
from lessonkit.text.messages import Refusal, listed

NAME = re.compile(r"(.*?)(train|t10k|test)?[-_.]?(images|labels)[-_.]idx\d[-_.]ubyte(\.gz)?", re.I)
WRAPPER = re.compile(rf"{NAME.pattern}|train|test", re.I)  # folders that only wrap a file or two


def encoded(sizes: Sequence[int], numbers: bytes) -> bytes:
    """The bytes of a gzipped IDX file."""
    header = bytes([0, 0, 8, len(sizes)]) + struct.pack(f">{len(sizes)}I", *sizes)
    return gzip.compress(header + numbers, mtime=0)


def decoded(member: Member, dimensions: int) -> tuple[tuple[int, ...], bytes]:
    """The sizes and the numbers in one IDX file, gzipped or not."""

    def damaged(how: str) -> Refusal:
        return Refusal(f"{member.shown} {how}; download it again")

    with member.open() as raw:
        zipped = raw.read(2) == b"\x1f\x8b"
        raw.seek(0)
        file = gzip.GzipFile(fileobj=raw) if zipped else raw
        header = file.read(4 + 4 * dimensions)
        if header.lstrip().startswith(b"<"):
            raise damaged("is a web page, probably an error from a failed download")
        if len(header) < 4 + 4 * dimensions:
            raise damaged("is cut short" if header else "is empty")
        if header[:4] != bytes([0, 0, 8, dimensions]):
            raise damaged(f"is not an IDX file of {'labels' if dimensions == 1 else 'pictures'}")
        sizes = struct.unpack(f">{dimensions}I", header[4:])
        size = math.prod(sizes)
        if size == 0:
            raise damaged("holds nothing")
        if size > MOST_BYTES or max(sizes[1:], default=0) > MOST_SIDE:
            raise Refusal(
                f"{member.shown} is too large; the limits are {MOST_BYTES // 10**6:,} MB "
                f"and pictures {MOST_SIDE} pixels a side"
            )
        numbers = file.read(size)
        if len(numbers) < size:
            raise damaged(f"is cut short, at {len(numbers):,} of {size:,} bytes")
        if file.read(1):  # reading to the end is also what makes gzip verify its checksum
            raise damaged("holds more than its header says")
        return sizes, numbers


def set_of(member: Member) -> tuple[str, ...] | None:
    """Which set an IDX file belongs to: its folders and its name's prefix. None if not IDX."""
    if not (match := NAME.fullmatch(member.name)):
        return None
    return (*(part for part in member.parts[:-1] if not WRAPPER.fullmatch(part)), match[1])


def parts(members: Sequence[Member], chosen: Member | None = None, tidied: bool = False) -> Parts:
    """The pictures of the one IDX set among the files, or of the set that `chosen` is in."""
    sets = {set_of(member): member for member in members if set_of(member)}
    if len(sets) > 1 and not chosen:
        names = listed([member.shown for member in sets.values()], most=3)
        raise Refusal(f"there are {len(sets)} IDX sets here; give one set's file, such as {names}")
    wanted = set_of(chosen) if chosen else next(iter(sets))
    pairs: dict[str, dict[str, Member]] = {}
    for member in members:
        if set_of(member) == wanted and (match := NAME.fullmatch(member.name)):
            split = (match[2] or "").lower().replace("t10k", TEST)
            pairs.setdefault(split, {}).setdefault(match[3].lower(), member)
    characters = grids.characters(sets[wanted], members)
    return {split: partial(items, split, pair, characters, tidied) for split, pair in pairs.items()}


def items(
    split: str, pair: dict[str, Member], characters: dict[str, str], tidied: bool
) -> list[Item]:
    """A file of pictures with its file of labels."""
    for needed, other in (("images", "labels"), ("labels", "images")):
        if needed not in pair:
            raise Refusal(f"{pair[other].shown} has no file of {needed}; put that beside it")
    (count, height, width), pixels = decoded(pair["images"], 3)
    _, labels = decoded(pair["labels"], 1)
    if count != len(labels):
        raise Refusal(
            f"{pair['images'].shown} has {count:,} pictures but there are {len(labels):,} labels; "
            "use two files from the same set"
        )

    size, word = height * width, split or "picture"

    def stored(at: int) -> bytes:
        return pixels[at * size : (at + 1) * size]

    def on_scale(full: float) -> Greys:
        table = bytes(grids.grey(value, full) for value in range(256))
        return lambda at: stored(at).translate(table)

    full = grids.full_scale([max(stored(at)) for at in grids.spread_over(count)])
    read = grids.reader(on_scale, full, count, width, pair["images"].name)
    names = [characters.get(str(label), str(label)) for label in range(256)]
    kept = size if tidied else 0
    return [
        Item(names[label], f"{word} {at}", read, at, pixels[at * kept : (at + 1) * kept])
        for at, label in enumerate(labels)
    ]
