"""Small files for tests to read, and a PNG decoder that shares no code with the product."""

import gzip
import random
import struct
import zlib

from lessonkit.charts.canvas import Canvas

SHAPES = {
    "box": [[(10, 10), (90, 12), (86, 90), (14, 84), (10, 10)]],
    "cross": [[(10, 10), (90, 90)], [(90, 10), (10, 90)]],
    "roof": [[(5, 90), (50, 5), (95, 90), (5, 90)]],
}
SEVEN = [[(12, 4), (84, 4), (40, 100)]]
FOUR_IN_TWO_STROKES = [[(28, 0), (12, 58), (58, 58)], [(70, 0), (66, 100)]]


def drawn(strokes, size=200, at=(40, 40), scale=1.2, pen=8, ink=0, paper=0xFFFFFF, shake=None):
    """A page with strokes on it."""
    page = Canvas(size, size)
    page.fill_rect(page.bounds, paper)
    for stroke in strokes:
        if shake:
            stroke = [(x + shake.uniform(-7, 7), y + shake.uniform(-7, 7)) for x, y in stroke]
        points = [(at[0] + x * scale, at[1] + y * scale) for x, y in stroke]
        for start, end in zip(points, points[1:]):
            page.stroke(start, end, ink, pen)
    return page


def shape_folders(root, each=10, seed=0, names=None):
    """One folder for each shape, with shaky drawings of it."""
    shake = random.Random(seed)
    for name, strokes in zip(names or SHAPES, SHAPES.values()):
        (root / name).mkdir(parents=True, exist_ok=True)
        for k in range(each):
            page = drawn(strokes, size=48, at=(6, 6), scale=0.36, pen=2, shake=shake)
            (root / name / f"{k}.png").write_bytes(page.png())
    return root


def idx(sizes, numbers, zipped=False):
    plain = bytes([0, 0, 8, len(sizes)]) + struct.pack(f">{len(sizes)}I", *sizes) + bytes(numbers)
    return gzip.compress(plain) if zipped else plain


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def predicted(kind, left, up, corner):
    nearest = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
    return [0, left, up, (left + up) // 2, nearest][kind]


def png(rows, color=0, depth=8, interlaced=False, filters=(0,), extra=()):
    """A PNG file from rows of pixels, each pixel a tuple of samples."""
    starts = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
    step, stream = max(1, len(rows[0][0]) * depth // 8), bytearray()
    for x0, y0, dx, dy in [*starts, (0, 1, 1, 2)] if interlaced else [(0, 0, 1, 1)]:
        above = None
        for y, row in enumerate(rows[y0::dy] if x0 < len(rows[0]) else []):
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[x0::dx] for sample in pixel)
            line = [int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8)]
            above, kind = above or [0] * len(line), filters[y % len(filters)]
            neighbours = zip([0] * step + line, above, [0] * step + above)
            stream += bytes(
                [kind, *((v - predicted(kind, *n)) % 256 for v, n in zip(line, neighbours))]
            )
            above = line
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, color, 0, 0, interlaced)
    parts = [(b"IHDR", header), *extra, (b"IDAT", zlib.compress(stream)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


def grey_png(picture):
    header = struct.pack(">IIBBBBB", len(picture[0]), len(picture), 8, 0, 0, 0, 0)
    packed = zlib.compress(b"".join(b"\0" + bytes(row) for row in picture))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", packed) + chunk(b"IEND", b"")
    )


def decoded(content):
    """The rows of 0xRRGGBB pixels in an unfiltered RGB PNG file, checked as the standard asks."""
    assert content[:8] == b"\x89PNG\r\n\x1a\n"
    parts, at = {}, 8
    while at < len(content):
        length, name = struct.unpack_from(">I4s", content, at)
        parts[name] = content[at + 8 : at + 8 + length]
        assert content[at : at + 12 + length] == chunk(name, parts[name])
        at += 12 + length
    assert [name for name in parts if name != b"tEXt"] == [b"IHDR", b"IDAT", b"IEND"]
    width, height, *rest = struct.unpack(">IIBBBBB", parts[b"IHDR"])
    assert rest == [8, 2, 0, 0, 0]
    stream, stride = zlib.decompress(parts[b"IDAT"]), 1 + 3 * width
    assert len(stream) == height * stride
    assert not any(stream[::stride])
    return [
        [int.from_bytes(stream[at : at + 3], "big") for at in range(top + 1, top + stride, 3)]
        for top in range(0, len(stream), stride)
    ]
