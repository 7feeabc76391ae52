"""The lessons' pictures: `canvas` and `axes` to draw with, and a file for each subject."""

import builtins
import zlib
from pathlib import Path

import raster
from lessonkit.charts.canvas import MOST_IN_KEY, Canvas
from lessonkit.disk import files
from lessonkit.text.messages import listed
from raster import Buffer

MOST_BYTES = 20_000_000  # no picture of ours comes near this
END = raster.chunk(b"IEND", b"")


def seal(body: bytes) -> bytes:
    """The end of a PNG file that we wrote: a note of that, which any edit would make untrue."""
    return raster.chunk(b"tEXt", b"Software\0Neurons by Hand %08x" % zlib.crc32(body)) + END


def is_ours(path: Path) -> bool:
    """Is this a picture that we wrote, just as we left it?"""
    try:
        content = path.read_bytes() if path.is_file() and path.stat().st_size < MOST_BYTES else b""
    except OSError:
        return False
    return content.endswith(seal(content[: -len(seal(b""))]))


def save(picture: Buffer, path: Path) -> None:
    """Write a picture as a PNG file."""
    body = picture.png().removesuffix(END)
    files.write_whole(path, body + seal(body))


def write(picture: Buffer, path: Path) -> None:
    """Save a picture, and say so."""
    if isinstance(picture, Canvas) and picture.key:
        key = [f"{drawn} is {name}" for drawn, name in picture.key.items()]
        print(f"in pictures, {listed(key, MOST_IN_KEY)}")
        picture = picture.with_key()
    save(picture, path)
    print(f"wrote {path}")
    if display := getattr(builtins, "display", None):  # only a notebook has this
        display(picture)
