"""Any picture file as upright rows of grey, from 0 for black to 255 for white."""

from __future__ import annotations

import contextlib
import glob
import importlib.util
import io
import re
import struct
import warnings
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path

import tidy
from lessonkit import png
from lessonkit.disk.members import in_folder
from lessonkit.pictures import grids
from lessonkit.text.advice import python
from lessonkit.text.messages import Refusal
from tidy import Picture

MOST_BYTES = 500_000_000
SLOW_PNG = 1_000_000  # pixels; Pillow takes over from here if it is installed
SUFFIXES = "png jpg jpeg jfif gif bmp tif tiff webp pbm pgm ppm heic heif avif".split()  # noqa: SIM905
FORMATS = {  # how files begin
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8",
    "BMP": rb"BM",
    "TIFF": rb"II\*\0|MM\0\*",
    "WEBP": rb"RIFF....WEBP",
    "PPM": rb"P[1-6]\s",
    "AVIF": rb"....ftypavi",
    "HEIC": rb"....ftyp(hei|hev|mif)",
}


class NeedsPillow(Refusal):
    """A sound picture, in a format that only Pillow reads."""


def is_picture(name: str) -> bool:
    """Does this file's name say that it is a picture?"""
    return name.lower().rpartition(".")[2] in SUFFIXES


@contextlib.contextmanager
def named(name: object) -> Iterator[None]:
    """Put a file's name in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{name}: {refusal}") from None


def inside(folder: Path) -> list[Path]:
    """The picture files in a folder and in the folders under it."""
    members = in_folder(folder) if folder.is_dir() else []
    return [folder.joinpath(*member.parts) for member in members if is_picture(member.parts[-1])]


def among(paths: Sequence[Path]) -> list[Path]:
    """The files that were named, with each folder opened and each * pattern filled in."""
    found = []
    for path in paths:
        if path.exists():
            found += inside(path) or [path]
        else:  # shells on Windows leave *.png as it is
            found += sorted(map(Path, glob.glob(str(path)))) or [path]
    return found


def read(path: Path) -> Picture:
    """The picture in a file."""
    if path.is_dir():
        raise Refusal("this folder has no pictures in it; name a picture or another folder")
    try:
        check_length(path.stat().st_size)
        return decode(path.read_bytes())
    except OSError as error:
        raise Refusal(f"{error.strerror}; check the name, and that you may read it") from None


def check_length(size: int) -> None:
    """Refuse a file that is too large, before any of it is read."""
    if size > MOST_BYTES:
        raise Refusal(f"the file is over {MOST_BYTES // 10**6} MB; crop it or shrink it")


def decode(content: bytes) -> Picture:
    """The picture in a file's bytes. The bytes tell the format, whatever the name says."""
    if content[1:4] == b"PNG":
        parts = png.chunks(content)
        header = png.header_of(parts)
        slow = header.width * header.height > SLOW_PNG and header.depth == 8
        image = with_pillow(content, "PNG") if slow and has_pillow() else png.decode(parts)
    else:
        kind = next((kind for kind, start in FORMATS.items() if re.match(start, content, re.S)), "")
        if not kind:
            raise Refusal(f"this is {'not a picture' if content else 'empty'}; save it as PNG")
        if kind == "HEIC":
            raise Refusal("this is a HEIC photo, which cannot be read; export it as JPEG or PNG")
        if not has_pillow():
            raise NeedsPillow(
                f"this is a {kind} file; save it as PNG, or run: {python()} -m pip install pillow"
            )
        image = with_pillow(content, kind)
    grey = brightness(image.colors)
    if image.alpha is not None:
        grey = flattened(grey, image.alpha, image.width)
    return upright(grey, image.width, orientation(image.exif))


def has_pillow() -> bool:
    """Is the optional extra installed?"""
    return importlib.util.find_spec("PIL") is not None


def with_pillow(content: bytes, kind: str) -> png.Image:
    """A picture decoded by Pillow, in the form that our own PNG reader gives."""
    import PIL.Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that we check ourselves
            image: PIL.Image.Image = PIL.Image.open(io.BytesIO(content), formats=[kind])
            png.check_size(*image.size)
            image.draft("L", image.size)  # a JPEG file holds its grey apart from its colour
            image.load()
            exif = PIL.Image.Exif()
            exif[0x0112] = image.getexif().get(0x0112, 1)
            if image.mode.startswith("I"):  # 16 bits, which convert() would clip
                image = image.convert("I").point(lambda value: value / 256).convert("L")
            clear = "A" in image.mode or "transparency" in image.info
            if clear or image.mode != "L":
                image = image.convert("RGBA" if clear else "RGB")
            channels = [channel.tobytes() for channel in image.split()]
            turn = exif.tobytes().removeprefix(b"Exif\0\0")
    except PIL.Image.DecompressionBombError:
        limit = png.MOST_PIXELS // 10**6
        raise Refusal(f"it is over the limit of {limit} megapixels; crop it or shrink it") from None
    except Refusal:
        raise
    except Exception:  # Pillow's decoders report damage with many kinds of error
        raise Refusal(f"this {kind} file is damaged or unusual; save it again as PNG") from None
    return png.Image(*image.size, channels[:3], channels[3] if clear else None, turn)


def brightness(colors: list[bytes]) -> bytes:
    """Red, green and blue mixed as the eye weighs them."""
    if len(colors) == 1:
        return colors[0]
    # The three shares of a pixel never pass 255, so whole channels add as long numbers.
    red, blue = ([round(share * value) for value in range(256)] for share in (0.299, 0.114))
    green = [value - r - b for value, r, b in zip(range(256), red, blue)]
    total = 0
    for channel, table in zip(colors, (red, green, blue)):
        total += int.from_bytes(channel.translate(bytes(table)), "little")
    grey = total.to_bytes(len(colors[0]), "little")
    # Yellow on white and blue on black hardly differ in brightness, but they do in blue.
    return grey if spread(grey) >= 48 or spread(colors[2]) < 128 else colors[2]


def spread(values: bytes) -> int:
    """The largest value less the smallest."""
    present = [value for value in range(256) if value in values]
    return present[-1] - present[0]


def flattened(grey: bytes, alpha: bytes, width: int) -> bytes:
    """A picture without its transparency. Whatever colour lay under clear pixels is ignored."""
    top = max(set(alpha))
    if top == 0:
        return bytes(len(grey))
    seen = alpha.translate(bytes(2 * value > top for value in range(256)))
    if 0 not in seen:
        return grey
    rows = [row for row in tidy.rows_of(seen, width) if 1 in row]
    box = len(rows) * (max(row.rfind(1) for row in rows) + 1 - min(row.find(1) for row in rows))
    visible = bytes(compress(grey, seen))
    is_sheet = 2 * len(visible) >= box
    if spread(visible) < 64 or not (is_sheet or 255 in visible):
        return alpha.translate(grids.INVERT)  # all that can be seen is ink
    # Ink on a sheet of paper, or with white paint for an eraser: carry the paper on to the edges.
    paper = bytes([grids.ranked(visible[:: 1 + len(visible) // 10_000]) if is_sheet else 255])
    sheet = bytearray(grey)
    for run in re.finditer(b"\0+", seen):
        sheet[run.start() : run.end()] = paper * len(run[0])
    return bytes(sheet)


def orientation(exif: bytes) -> int:
    """How the camera was held, from 1 (upright) to 8, as EXIF tag 0x0112 says."""
    order = "<" if exif.startswith(b"II") else ">"
    with contextlib.suppress(struct.error):  # no EXIF, or a broken one: leave it as it is
        (first,) = struct.unpack_from(order + "I", exif, 4)
        (count,) = struct.unpack_from(order + "H", exif, first)
        for at in range(first + 2, first + 2 + 12 * count, 12):
            tag, _, _, value = struct.unpack_from(order + "HHIH", exif, at)
            if tag == 0x0112:
                return int(value)
    return 1


def upright(grey: bytes, width: int, turn: int) -> Picture:
    """The rows of a picture, turned the way that its EXIF orientation asks."""
    rows = tidy.rows_of(grey, width)
    if turn in (5, 6, 7, 8):
        rows = tidy.columns(rows)
    if turn in (2, 3, 6, 7):
        rows = [row[::-1] for row in rows]
    return rows[::-1] if turn in (3, 4, 7, 8) else rows
