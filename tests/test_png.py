"""Our PNG reader: right on every kind of file, and never worse than a refusal on a broken one."""

import contextlib
import io
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonkit import pictures, png
from lessonkit.text.messages import Refusal

import makers

KINDS = [(0, d) for d in (1, 2, 4, 8, 16)] + [(3, d) for d in (1, 2, 4, 8)]
KINDS += [(color, depth) for color in (2, 4, 6) for depth in (8, 16)]
PALETTE = bytes(7 * k % 256 for k in range(768))
SOUND = makers.png(
    [[((x * y) % 4,) for x in range(9)] for y in range(7)],
    *(3, 2, True, range(5), [(b"PLTE", PALETTE[:12]), (b"tRNS", b"\0\x80")]),
)


def decode(content):
    return png.decode(png.chunks(content))


def rgba(image):
    colors = image.colors * (3 // len(image.colors))
    return list(zip(*colors, image.alpha or b"\xff" * len(colors[0])))


@pytest.mark.parametrize(("color", "depth"), KINDS)
@settings(max_examples=12)
@given(rng=st.randoms(use_true_random=True), interlaced=st.booleans())
def test_every_colour_type_depth_interlace_and_filter(color, depth, rng, interlaced):
    width, height, top = rng.randint(1, 11), rng.randint(1, 11), 2**depth - 1
    count = png.CHANNELS[color]
    choices = [tuple(rng.randint(0, top) for _ in range(count)) for _ in range(4)]
    rows = [rng.choices(choices, k=width) for _ in range(height)]
    extra = [(b"PLTE", PALETTE), (b"tRNS", b"\x09")] if color == 3 else []
    if color in (0, 2):
        extra = [(b"tRNS", struct.pack(f">{count}H", *choices[0]))]

    def expected(pixel):
        if color == 3:
            return (*PALETTE[3 * pixel[0] : 3 * pixel[0] + 3], 255 if pixel[0] else 9)
        eight = [v >> 8 if depth == 16 else v * 255 // top for v in pixel]
        alpha = eight.pop() if color in (4, 6) else 0 if pixel == choices[0] else 255
        return (*eight * (3 // len(eight)), alpha)

    filters = rng.choices(range(5), k=height)
    image = decode(makers.png(rows, color, depth, interlaced, filters, extra))
    assert (image.width, image.height) == (width, height)
    assert rgba(image) == [expected(pixel) for row in rows for pixel in row]


@given(st.integers(0, len(SOUND) - 1), st.integers(1, 255))
def test_any_changed_byte_or_lost_end_is_refused(at, flip):
    for spoilt in (SOUND[:at], SOUND[:at] + bytes([SOUND[at] ^ flip]) + SOUND[at + 1 :]):
        with pytest.raises(Refusal):
            pictures.decode(spoilt)


@settings(max_examples=400)
@given(
    st.sampled_from([b"IHDR", b"PLTE", b"tRNS", b"IDAT"]), st.integers(0, 40), st.binary(max_size=2)
)
def test_damage_under_a_right_checksum_gives_a_refusal_or_a_whole_picture(name, at, patch):
    parts = png.chunks(SOUND)
    at %= len(parts[name])
    parts[name] = parts[name][:at] + patch + parts[name][at + 1 :]
    with contextlib.suppress(Refusal):
        image = decode(SOUND[:8] + b"".join(makers.chunk(*part) for part in parts.items()))
        assert len(rgba(image)) == image.width * image.height


def test_the_size_limit_is_checked_before_unpacking():
    header = makers.chunk(b"IHDR", struct.pack(">IIBBBBB", 20_000, 20_000, 8, 0, 0, 0, 0))
    with pytest.raises(Refusal, match="over the limit of 70 megapixels"):
        pictures.decode(SOUND[:8] + header + makers.chunk(b"IEND", b""))


def test_all_of_pngsuite_agrees_with_pillow(real_data):
    pillow = pytest.importorskip("PIL.Image")
    paths = sorted((real_data / "pngsuite").glob("*.png"))
    assert len(paths) == 161
    for path in paths:
        theirs = pillow.open(path)
        top = 2 ** path.read_bytes()[24] - 1
        if theirs.mode == "L" and 0 < theirs.info.get("transparency", 0) <= top:
            # Older Pillows stretch 4-bit greys to 8 bits, but leave the transparent one as stored.
            theirs.info["transparency"] *= 255 // top
        if theirs.mode.startswith("I"):  # 16-bit grey, which convert() would clip
            values = [
                theirs.getpixel((x, y)) for y in range(theirs.height) for x in range(theirs.width)
            ]
            key = theirs.info.get("transparency")
            expected = [(v >> 8, v >> 8, v >> 8, 0 if v == key else 255) for v in values]
        else:
            expected = list(zip(*(band.tobytes() for band in theirs.convert("RGBA").split())))
        assert rgba(decode(path.read_bytes())) == expected, path.name


def test_a_large_png_is_the_same_with_pillow_as_without(monkeypatch):
    pytest.importorskip("PIL")
    content = makers.drawn(makers.SEVEN, ink=0x203890, paper=0xEADFC8).png()
    ours = pictures.decode(content)
    monkeypatch.setattr(pictures, "SLOW_PNG", 0)
    monkeypatch.setattr(png, "decode", None)
    assert pictures.decode(content) == ours


@pytest.mark.parametrize(
    ("color", "clear"),
    [(0, b"\0\1"), (2, b"\0\1" * 3), (3, b"\xff\0"), (3, b"\0\x80"), (4, b""), (6, b"")],
)
def test_pillow_finds_every_kind_of_transparency_that_we_do(color, clear):
    pytest.importorskip("PIL")
    extra = [(b"PLTE", PALETTE)] * (color == 3) + [(b"tRNS", clear)] * bool(clear)
    content = makers.png([[(k,) * png.CHANNELS[color] for k in range(3)]], color, extra=extra)
    assert rgba(pictures.with_pillow(content, "PNG")) == rgba(decode(content))


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("turn", range(1, 9))
def test_every_exif_orientation_comes_out_as_pillow_turns_it(kind, turn):
    pillow, operations = pytest.importorskip("PIL.Image"), pytest.importorskip("PIL.ImageOps")
    exif, file = pillow.Exif(), io.BytesIO()
    exif[0x0112] = turn
    pillow.frombytes("L", (5, 3), bytes(range(0, 255, 17))).save(file, kind, exif=exif)
    upright = operations.exif_transpose(pillow.open(file))
    rows = pictures.decode(file.getvalue())
    assert (len(rows), b"".join(rows)) == (upright.height, upright.tobytes())
