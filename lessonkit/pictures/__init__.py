"""Any picture file as upright rows of grey, from 0 for black to 255 for white."""

from __future__ import annotations

import contextlib
import glob
import importlib.util
import io
import itertools
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from lessonkit import png
from lessonkit.disk.drawings import is_picture as is_picture
from lessonkit.disk.drawings import pictures_in
from lessonkit.pictures import grids
from lessonkit.text import advice
from lessonkit.text.messages import Refusal
from tidy import Picture, columns, rows_of

MOST_BYTES = 120_000_000  # an A4 page scanned at 600 dots an inch, with no compression, is 105 MB
FIRST_BYTES = 16  # enough to tell any format
SLOW_PNG = 1_000_000  # pixels; Pillow takes over from here if it is installed
PLENTY = 2000  # pixels along a photo's shorter side; a JPEG file with twice this is halved
MOST_COPIES = 20  # a TIFF file may hold this many smaller copies of its first page
CLEARER = 1.5  # one colour alone is used if its edges are this many times as strong as the mix's
FAINT_EDGE = 32  # of 255: a weaker edge may be noise, so one colour must beat this too
ONE_TONE = 64  # of 255: greys that differ by less are all ink, with no paper among them
FORMATS = {  # how files begin
    "PNG": rb".PNG",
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
    """The picture may be fine, but it needs Pillow, or a newer Pillow."""


@contextlib.contextmanager
def named(name: object) -> Iterator[None]:
    """Put a file's name in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{name}: {refusal}") from None


def among(paths: Sequence[Path]) -> list[Path]:
    """The files that were named, with each folder opened and each * pattern filled in."""
    found = []
    for path in paths:
        if path.exists():
            found += pictures_in(path) or [path]
        else:  # shells on Windows leave *.png as it is
            found += sorted(map(Path, glob.glob(str(path)))) or [path]
    return found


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
    kind_of(start := file.read(FIRST_BYTES))
    if size > MOST_BYTES:
        raise Refusal(f"the file is over {MOST_BYTES // 10**6} MB; crop it or shrink it")
    return decode(start + file.read())


def decode(content: bytes) -> Picture:
    """The picture in a file's bytes."""
    if (kind := kind_of(content)) == "PNG":
        header = png.header_of(parts := png.chunks(content))
        slow = header.width * header.height > SLOW_PNG and header.depth == 8 and has_pillow()
    image = with_pillow(content, kind) if kind != "PNG" or slow else png.decode(parts)
    grey = grey_of(image.colors, image.width)
    if image.alpha is not None:
        grey = flattened(grey, image.alpha, image.width)
    return upright(grey, image.width, image.turn)


def kind_of(start: bytes) -> str:
    """The format of a file that begins like this. The file's name does not matter."""
    kind = next((kind for kind, first in FORMATS.items() if re.match(first, start, re.S)), "")
    if not kind:
        raise Refusal(f"this file is {'not a picture' if start else 'empty'}; save it as PNG")
    if kind == "HEIC":
        raise Refusal("this is a HEIC photo, which cannot be read; export it as JPEG or PNG")
    if kind != "PNG" and not has_pillow():
        cure = f"save it as PNG, or run: {advice.install('pillow')}"
        raise NeedsPillow(f"{kind} files need the Pillow package; {cure}")
    return kind


def has_pillow() -> bool:
    """Is the optional extra installed?"""
    return importlib.util.find_spec("PIL") is not None


def has_more_pages(content: bytes) -> bool:
    """Does a TIFF file have a second page? Bit 0 of tag 254 marks what is only a smaller copy."""
    import PIL.Image
    import PIL.ImageSequence

    pages: Any = PIL.ImageSequence.Iterator(PIL.Image.open(io.BytesIO(content)))
    return any(not page.tag_v2.get(254, 0) & 1 for page in itertools.islice(pages, 1, MOST_COPIES))


def with_pillow(content: bytes, kind: str) -> png.Image:
    """A picture decoded by Pillow, in the form that our own PNG reader gives."""
    import PIL.features
    import PIL.Image

    if kind in ("AVIF", "WEBP") and kind.lower() not in PIL.features.get_supported_modules():
        cause = f"your Pillow, version {PIL.__version__}, cannot read {kind} files"
        raise NeedsPillow(f"{cause}; save it as JPEG or PNG")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that we check ourselves
            image: PIL.Image.Image = PIL.Image.open(io.BytesIO(content), formats=[kind])
            png.check_size(*image.size)
            if kind == "TIFF" and has_more_pages(content):
                raise Refusal("this TIFF file has several pages; save each as a file of its own")
            image.draft(None, (PLENTY, PLENTY))
            image.load()
            # Pillow has already turned a TIFF file.
            turn = 1 if kind == "TIFF" else image.getexif().get(png.ORIENTATION, 1)
            if image.mode.startswith("I"):  # 16 bits, which convert() would clip
                image = image.convert("I").point(lambda value: value / 256).convert("L")
            modes = image.mode + (image.palette.mode if image.palette else "")
            clear = "A" in modes.replace("LAB", "") or "transparency" in image.info
            if clear or image.mode not in ("L", "RGB"):
                image = image.convert("RGBA" if clear else "RGB")
            channels = [channel.tobytes() for channel in image.split()]
    except PIL.Image.DecompressionBombError:
        limit = png.MOST_PIXELS // 10**6
        raise Refusal(f"it is over the limit of {limit} megapixels; crop it or shrink it") from None
    except Refusal:
        raise
    except Exception:  # Pillow's decoders report damage with many kinds of error
        raise Refusal(f"this {kind} file is damaged or unusual; save it again as PNG") from None
    return png.Image(*image.size, channels[:3], channels[3] if clear else None, turn)


def grey_of(colors: list[bytes], width: int) -> bytes:
    """The brightness, unless the ink shows far better in one colour, as yellow does in blue."""
    if colors.count(colors[0]) == len(colors):
        return colors[0]
    step = width * (1 + len(colors[0]) // 100_000)
    starts = range(0, len(colors[0]), step)
    some = [b"".join([color[at : at + width] for at in starts]) for color in colors]
    edges = [edge(color, width) for color in some]
    if max(edges) > CLEARER * max(FAINT_EDGE, edge(brightness(some), width)):
        return colors[edges.index(max(edges))]
    return brightness(colors)


def edge(values: bytes, width: int) -> int:
    """The largest rise along a row, within about a pen's width."""
    rows, reach = rows_of(values, width), min(width, 2 + width // 200)
    return grids.extremes(grids.excess([row[reach:] + row[-reach:] for row in rows], rows))[1]


def brightness(colors: list[bytes]) -> bytes:
    """Red, green and blue mixed as the eye weighs them."""
    # The three shares of a pixel never pass 255, so whole channels add as long numbers.
    red, blue = ([round(share * value) for value in range(256)] for share in (0.299, 0.114))
    green = [value - r - b for value, r, b in zip(range(256), red, blue)]
    total = 0
    for channel, table in zip(colors, (red, green, blue)):
        total += int.from_bytes(channel.translate(bytes(table)), "little")
    return total.to_bytes(len(colors[0]), "little")


def flattened(grey: bytes, alpha: bytes, width: int) -> bytes:
    """A picture without its transparency. Whatever colour lay under clear pixels is ignored."""
    top = grids.extremes([alpha])[1]
    if top == 0:
        return bytes(len(grey))
    seen = alpha.translate(bytes(2 * value > top for value in range(256)))
    if 0 not in seen:
        return grey
    rows = [row for row in rows_of(seen, width) if 1 in row]
    box = len(rows) * (max(row.rfind(1) for row in rows) + 1 - min(row.find(1) for row in rows))
    visible = bytes(itertools.compress(grey, seen))
    is_sheet = 2 * len(visible) >= box
    low, high = grids.extremes([visible])
    if high - low < ONE_TONE or not (is_sheet or 255 in visible):
        return alpha.translate(grids.INVERT)  # all that can be seen is ink
    # Ink on a sheet of paper, or with white paint for an eraser: carry the paper on to the edges.
    paper = bytes([grids.ranked(visible[:: 1 + len(visible) // 10_000]) if is_sheet else 255])
    sheet = bytearray(grey)
    for run in re.finditer(b"\0+", seen):
        sheet[run.start() : run.end()] = paper * len(run[0])
    return bytes(sheet)


def upright(grey: bytes, width: int, turn: int) -> Picture:
    """The rows of a picture, turned the way that its EXIF orientation asks."""
    rows = rows_of(grey, width)
    if turn in (5, 6, 7, 8):
        rows = columns(rows)
    if turn in (2, 3, 6, 7):
        rows = [row[::-1] for row in rows]
    return rows[::-1] if turn in (3, 4, 7, 8) else rows
