"""A PNG reader on zlib: every colour type, bit depth and interlace, as 8-bit channels."""

from __future__ import annotations

import contextlib
import struct
import zlib
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lessonkit.text import progress
from lessonkit.text.messages import Refusal
from raster import PNG_SIGNATURE

MOST_PIXELS = 70_000_000  # a phone that boasts 64 megapixels fits
MOST_SIDE = 20_000
ORIENTATION = 0x0112  # the EXIF tag that says how the camera was held
GREY, RGB, PALETTE, GREY_ALPHA, RGB_ALPHA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGB_ALPHA: 4}
DEPTHS = {GREY: (1, 2, 4, 8, 16), PALETTE: (1, 2, 4, 8)}  # the other types take 8 or 16
# Each pass of an interlaced file: its first column and row, and its steps across and down.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
ADAM7 += [(0, 1, 1, 2)]


class Image(NamedTuple):
    """A decoded picture, each channel as one byte a pixel, row after row."""

    width: int
    height: int
    colors: list[bytes]  # grey alone, or red, green and blue
    alpha: bytes | None
    turn: int  # how the camera was held, as `orientation` gives it


class Header(NamedTuple):
    """What a PNG file's first chunk says."""

    width: int
    height: int
    depth: int
    color: int
    interlaced: int

    def row_bytes(self, width: int) -> int:
        """How many bytes this many pixels take."""
        return (width * CHANNELS[self.color] * self.depth + 7) // 8


def damaged(how: str) -> Refusal:
    """The refusal of a broken file."""
    return Refusal(f"this PNG file is damaged ({how}); save or copy it again")


def check_size(width: int, height: int) -> None:
    """Refuse a picture that is too large, before any of it is unpacked."""
    if width * height > MOST_PIXELS or max(width, height) > MOST_SIDE:
        raise Refusal(
            f"{width:,} by {height:,} pixels is over the limit of {MOST_PIXELS // 10**6} "
            f"megapixels and {MOST_SIDE:,} a side; crop it or shrink it"
        )


def chunks(content: bytes) -> dict[bytes, bytes]:
    """The body of each kind of chunk, with those of one kind joined and every checksum right."""
    found: dict[bytes, list[bytes]] = {}
    at = len(PNG_SIGNATURE)
    if not content.startswith(PNG_SIGNATURE):
        raise damaged("its first bytes are wrong")
    while b"IEND" not in found:
        end = at + 8 + int.from_bytes(content[at : at + 4], "big")
        if end + 4 > len(content):
            raise damaged("it is cut short")
        if zlib.crc32(content[at + 4 : end]) != int.from_bytes(content[end : end + 4], "big"):
            raise damaged("a checksum is wrong")
        name = content[at + 4 : at + 8]
        if not name[0] & 32 and name not in (b"IHDR", b"PLTE", b"IDAT", b"IEND"):
            raise damaged(f"it needs a chunk, {name.decode('latin-1')!a}, that PNG does not have")
        found.setdefault(name, []).append(content[at + 8 : end])
        at = end + 4
    return {name: b"".join(bodies) for name, bodies in found.items()}


def header_of(parts: dict[bytes, bytes]) -> Header:
    """The header, once it is known to be one that the format allows."""
    if len(body := parts.get(b"IHDR", b"")) != 13:
        raise damaged("it has no header")
    width, height, depth, color, packing, filtering, interlaced = struct.unpack(">IIBBBBB", body)
    allowed = color in CHANNELS and depth in DEPTHS.get(color, (8, 16))
    if not (allowed and width and height) or packing or filtering or interlaced > 1:
        raise damaged("its header is impossible")
    check_size(width, height)
    return Header(width, height, depth, color, interlaced)


def paeth(line: bytes, above: bytes) -> list[int]:
    """Undo filter 4 on one channel: add whichever neighbour is nearest to left + up - corner."""
    out, left, corner = [], 0, 0
    for value, up in zip(line, above):
        if up != corner:  # otherwise the guess is the left neighbour itself
            from_left, from_up = abs(up - corner), abs(left - corner)
            from_corner = abs(left + up - corner - corner)
            if from_left > from_up or from_left > from_corner:
                left = up if from_up <= from_corner else corner
            corner = up
        left = (value + left) & 255
        out.append(left)
    return out


def average(line: bytes, above: bytes) -> list[int]:
    """Undo filter 3 on one channel: add the mean of the left and upper neighbours."""
    left = 0
    return [left := (value + ((left + up) >> 1)) & 255 for value, up in zip(line, above)]


def unfiltered(kind: int, line: bytes, above: bytes, step: int) -> bytes:
    """A row's true bytes, from the differences that were stored. A pixel is `step` bytes."""
    if kind > 4:
        raise damaged("a row has an unknown filter")
    if kind == 0:
        return line
    if kind in (2, 4) and line.count(0) == len(line):
        return above
    if kind == 2:
        return bytes([(value + up) & 255 for value, up in zip(line, above)])
    row = bytearray(len(line))
    for k in range(step):
        if kind == 1:
            row[k::step] = [total & 255 for total in accumulate(line[k::step])]
        else:
            row[k::step] = (average if kind == 3 else paeth)(line[k::step], above[k::step])
    return bytes(row)


def stored_rows(header: Header, packed: bytes) -> Iterator[tuple[int, int, int, bytes]]:
    """Each stored row: its y, its first x, its step across, and its bytes."""
    passes = [
        (x0, dx, range(y0, header.height, dy), header.row_bytes(len(range(x0, header.width, dx))))
        for x0, y0, dx, dy in (ADAM7 if header.interlaced else [(0, 0, 1, 1)])
        if x0 < header.width
    ]
    size = sum(len(ys) * (1 + length) for _, _, ys, length in passes)
    try:
        stream = zlib.decompressobj().decompress(packed, size + 1)
    except zlib.error:
        raise damaged("its pixels cannot be unpacked") from None
    if len(stream) != size:
        raise damaged("it holds the wrong number of pixels")
    at = 0
    with progress.Bar("decoding", size) as bar:
        for x0, dx, ys, length in passes:
            row = bytes(length)
            for y in ys:
                kind, line = stream[at], stream[at + 1 : at + 1 + length]
                row = unfiltered(kind, line, row, header.row_bytes(1))
                yield y, x0, dx, row
                at += 1 + length
                bar.advance(1 + length)


def samples(header: Header, packed: bytes) -> bytes:
    """The pixels in order, with one byte for each sample, or two at a depth of 16."""
    depth, size = header.depth, header.row_bytes(1)
    shifts = range(8 - depth, -1, -depth) if depth < 8 else ()
    tables = [bytes(byte >> shift & 2**depth - 1 for byte in range(256)) for shift in shifts]
    whole = bytearray(header.width * header.height * size)
    for y, x0, dx, row in stored_rows(header, packed):
        if tables:  # several pixels share a byte
            spread = bytearray(len(row) * len(tables))
            for k, table in enumerate(tables):
                spread[k :: len(tables)] = row.translate(table)
            row = bytes(spread[: len(range(x0, header.width, dx))])
        start, end = (y * header.width + x0) * size, (y + 1) * header.width * size
        if dx == 1:
            whole[start:end] = row
        else:  # an interlaced row leaves gaps for later ones
            for k in range(size):
                whole[start + k : end : dx * size] = row[k::size]
    return bytes(whole)


def keyed_alpha(whole: bytes, key: bytes) -> bytes:
    """Opacity where one exact colour, given byte by byte, stands for transparent."""
    opaque = 0
    for k, byte in enumerate(key):
        differs = bytes(0 if value == byte else 255 for value in range(256))
        opaque |= int.from_bytes(whole[k :: len(key)].translate(differs), "big")
    return opaque.to_bytes(len(whole) // len(key), "big")


def orientation(exif: bytes) -> int:
    """How the camera was held, from 1 (upright) to 8, as a photo's EXIF data says."""
    order = "<" if exif.startswith(b"II") else ">"
    with contextlib.suppress(struct.error):  # no EXIF, or a broken one: leave it as it is
        (first,) = struct.unpack_from(order + "I", exif, 4)
        (count,) = struct.unpack_from(order + "H", exif, first)
        for at in range(first + 2, first + 2 + 12 * count, 12):
            tag, _, _, value = struct.unpack_from(order + "HHIH", exif, at)
            if tag == ORIENTATION:
                return int(value)
    return 1


def decode(parts: dict[bytes, bytes]) -> Image:
    """The picture in a PNG file's chunks. Samples of 16 bits keep their upper 8."""
    header = header_of(parts)
    whole, clear = samples(header, parts.get(b"IDAT", b"")), parts.get(b"tRNS")
    count, wide = CHANNELS[header.color], 2 if header.depth == 16 else 1
    colors, alpha = [whole[k * wide :: count * wide] for k in range(count)], None
    if header.color == PALETTE:
        palette = parts.get(b"PLTE", b"")
        if len(palette) % 3 or len(palette) > 768 or max(whole) >= len(palette) // 3:
            raise damaged("its palette does not fit its pixels")
        colors = [whole.translate(palette[k::3].ljust(256, b"\0")) for k in range(3)]
        alpha = whole.translate(clear[:256].ljust(256, b"\xff")) if clear else None
    elif header.color in (GREY_ALPHA, RGB_ALPHA):
        alpha = colors.pop()
    elif clear and len(clear) == 2 * count:
        top = 2 ** min(header.depth, 8) - 1
        alpha = keyed_alpha(whole, clear if wide == 2 else bytes(b & top for b in clear[1::2]))
    if header.color == GREY and header.depth < 8:
        stretch = bytes(min(255, value * 255 // (2**header.depth - 1)) for value in range(256))
        colors = [whole.translate(stretch)]
    return Image(header.width, header.height, colors, alpha, orientation(parts.get(b"eXIf", b"")))
