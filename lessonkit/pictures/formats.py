"""Telling a picture's format from its first bytes, and choosing who decodes it."""

from __future__ import annotations

import importlib.util
import io
import itertools
import re
import warnings
from typing import Any

from lessonkit import png
from lessonkit.text.advice import python
from lessonkit.text.messages import Refusal

FIRST_BYTES = 16  # enough to tell any format
SLOW_PNG = 1_000_000  # pixels; Pillow takes over from here if it is installed
PLENTY = 2000  # pixels along a photo's shorter side; a JPEG file with twice this is halved
MOST_COPIES = 20  # smaller copies of its first page, with which a TIFF file may go on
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
    """A sound picture, in a format that only Pillow reads."""


def kind_of(start: bytes) -> str:
    """The format of a file that begins like this, whatever its name says, if we can read it."""
    kind = next((kind for kind, first in FORMATS.items() if re.match(first, start, re.S)), "")
    if not kind:
        raise Refusal(f"this is {'not a picture' if start else 'empty'}; save it as PNG")
    if kind == "HEIC":
        raise Refusal("this is a HEIC photo, which cannot be read; export it as JPEG or PNG")
    if kind != "PNG" and not has_pillow():
        raise NeedsPillow(
            f"this is a {kind} file; save it as PNG, or run: {python()} -m pip install pillow"
        )
    return kind


def image_in(content: bytes) -> png.Image:
    """The channels of the picture in a file's bytes."""
    if (kind := kind_of(content)) != "PNG":
        return with_pillow(content, kind)
    parts = png.chunks(content)
    header = png.header_of(parts)
    slow = header.width * header.height > SLOW_PNG and header.depth == 8
    return with_pillow(content, kind) if slow and has_pillow() else png.decode(parts)


def has_pillow() -> bool:
    """Is the optional extra installed?"""
    return importlib.util.find_spec("PIL") is not None


def has_more_pages(image: Any) -> bool:
    """Has a TIFF file a second page? Bit 0 of tag 254 marks what is only a smaller copy."""
    import PIL.ImageSequence

    later: Any = itertools.islice(PIL.ImageSequence.Iterator(image), 1, MOST_COPIES)
    found = any(not page.tag_v2.get(254, 0) & 1 for page in later)
    image.seek(0)
    return found


def with_pillow(content: bytes, kind: str) -> png.Image:
    """A picture decoded by Pillow, in the form that our own PNG reader gives."""
    import PIL.Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of odd metadata, and of sizes that we check ourselves
            image: PIL.Image.Image = PIL.Image.open(io.BytesIO(content), formats=[kind])
            png.check_size(*image.size)
            if kind == "TIFF" and has_more_pages(image):
                raise Refusal("this TIFF file has several pages; save each as a file of its own")
            image.draft(None, (PLENTY, PLENTY))
            image.load()
            exif = PIL.Image.Exif()
            exif[0x0112] = image.getexif().get(0x0112, 1)
            if image.mode.startswith("I"):  # 16 bits, which convert() would clip
                image = image.convert("I").point(lambda value: value / 256).convert("L")
            clear = image.has_transparency_data
            if clear or image.mode not in ("L", "RGB"):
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
