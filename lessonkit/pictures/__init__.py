"""Any picture file as upright rows of grey, from 0 for black to 255 for white."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lessonkit.pictures import colors, formats, turning
from lessonkit.pictures.finding import among, inside, is_picture
from lessonkit.pictures.formats import NeedsPillow
from lessonkit.text.messages import Refusal
from tidy import Picture

__all__ = ["NeedsPillow", "among", "decode", "from_file", "inside", "is_picture", "named", "read"]

MOST_BYTES = 120_000_000  # an A4 page scanned at 600 dots an inch, with no compression, is 105 MB


@contextlib.contextmanager
def named(name: object) -> Iterator[None]:
    """Put a file's name in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{name}: {refusal}") from None


def read(path: Path) -> Picture:
    """The picture in a file."""
    if path.is_dir():
        raise Refusal("this folder has no pictures in it; name a picture or another folder")
    try:
        with path.open("rb") as file:
            return from_file(file, path.stat().st_size)
    except OSError as error:
        raise Refusal(f"{error.strerror}; check the name, and that you may read it") from None


def from_file(file: IO[bytes], size: int) -> Picture:
    """The picture in an open file. Its first bytes and its size are checked before it is read."""
    formats.kind_of(start := file.read(formats.FIRST_BYTES))
    if size > MOST_BYTES:
        raise Refusal(f"the file is over {MOST_BYTES // 10**6} MB; crop it or shrink it")
    return decode(start + file.read())


def decode(content: bytes) -> Picture:
    """The picture in a file's bytes."""
    image = formats.image_in(content)
    grey = colors.grey_of(image.colors, image.width)
    if image.alpha is not None:
        grey = colors.flattened(grey, image.alpha, image.width)
    return turning.upright(grey, image.width, turning.orientation(image.exif))
