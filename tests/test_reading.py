"""handwriting.py read, on the pictures that people really bring."""

import contextlib
import io
import math
import random
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import handwriting
import tidy
from lessonkit import pages, pictures
from lessonkit.disk import SAMPLES
from lessonkit.pages import reading
from lessonkit.text.messages import Refusal
from raster import Buffer, Rect

import makers
from makers import FOUR_IN_TWO_STROKES, SEVEN, drawn

MNIST_INK = 0.13


def seen(content):
    return handwriting.seen(pictures.decode(content), MNIST_INK)


def repainted(page, paint, color=0):
    """A PNG file in which `paint` has chosen each pixel from its place and whether it is ink."""
    rows = makers.decoded(page.png())
    return makers.png(
        [[paint(x, y, not value) for x, value in enumerate(row)] for y, row in enumerate(rows)],
        color,
    )


def lit(strokes, light):
    """A grainy photo in which the light at each place is given."""
    grain = random.Random(1)

    def paint(x, y, inked):
        return (round((60 if inked else 220) * light(x, y) + grain.uniform(-6, 6)),)

    return repainted(drawn(strokes, size=120, at=(20, 20), scale=0.8, pen=3), paint)


def small(paint, color):
    return repainted(drawn(SEVEN, size=100, at=(10, 10), scale=0.8, pen=5), paint, color)


def on_a_table(strokes):
    def paint(x, y, inked):
        on_sheet = 25 < x + y / 8 < 190 and 5 < y - x / 8 < 165
        return ((40 if inked else 220) if on_sheet else 70 + (x * y) % 11,)

    return repainted(drawn(strokes, at=(55, 55), scale=0.8, pen=3), paint)


def with_marks(page, *rects):
    for rect in rects:
        page.fill_rect(Rect(*rect), 0x202020)
    return page.png()


LIGHTS = {
    "even": lambda x, y: 0.8,
    "fading": lambda x, y: 1 - x / 250,
    "hard shadow": lambda x, y: 1 if x + y / 4 < 75 else 0.6,
    "band of shadow": lambda x, y: 1 - 0.35 * math.exp(-(((x - 60) / 20) ** 2)),
}
SEVENS = {
    "light on dark": lambda: drawn(SEVEN, ink=0xFFFFFF, paper=0).png(),
    "blue pen on beige": lambda: drawn(SEVEN, pen=3, ink=0x2040C0, paper=0xE8DCC0).png(),
    "pencil on grey": lambda: drawn(SEVEN, pen=3, ink=0x787878, paper=0xB0B0B0).png(),
    "one-pixel pen": lambda: drawn(SEVEN, size=1000, scale=8, pen=1).png(),
    "small in a corner": lambda: drawn(SEVEN, size=900, at=(2, 2), scale=0.4, pen=2).png(),
    "stray dot": lambda: with_marks(drawn(SEVEN, size=300), (270, 260, 277, 267)),
    "edge of the table": lambda: with_marks(drawn(SEVEN, paper=0xD0D0D0), (185, 0, 200, 200)),
    "touching the side of its box": lambda: with_marks(drawn(SEVEN, at=(-8, 40)), (0, 0, 4, 200)),
    "a quarter of it table": lambda: with_marks(
        drawn(SEVEN, at=(40, 10), paper=0xD0D0D0), (0, 152, 200, 200)
    ),
    "a tilted sheet on a table": lambda: on_a_table(SEVEN),
    "ruled paper": lambda: small(
        lambda x, y, ink: (20 if ink else 130 if y % 20 == 5 else 230,), 0
    ),
    "yellow on white": lambda: drawn(SEVEN, ink=0xFFFF00).png(),
    "white paint for an eraser": lambda: small(
        lambda x, y, ink: (0, 255) if ink else (255, 255 * (y == 70)), 4
    ),
    "touching every edge": lambda: drawn(SEVEN).crop(Rect(50, 41, 145, 164)).png(),
    "in a screenshot": lambda: with_marks(
        drawn(SEVEN, size=240, at=(60, 60)),
        *[(0, 0, 240, 30), (0, 0, 30, 240), (210, 0, 240, 240), (0, 210, 240, 240)],
    ),
    "black on clear": lambda: small(lambda x, y, ink: (0, 0, 0, 255 * ink), 6),
    "white on clear": lambda: small(lambda x, y, ink: (255, 255 * ink), 4),
    "hidden colours": lambda: small(lambda x, y, ink: (0, 255) if ink else (x * y % 256, 0), 4),
    "a sheet on clear": lambda: small(lambda x, y, i: (0, 0) if x < 8 else (230 - 200 * i, 255), 4),
    **{name: lambda light=light: lit(SEVEN, light) for name, light in LIGHTS.items()},
}
BLANKS = {
    "white": lambda: drawn([]).png(),
    "black": lambda: drawn([], paper=0).png(),
    "one pixel": lambda: makers.png([[(0,)]]),
    "a speck": lambda: with_marks(drawn([]), (90, 90, 96, 96)),
    "a sheet on a table": lambda: on_a_table([]),
    "only the table": lambda: with_marks(drawn([], paper=0xD0D0D0), (0, 152, 200, 200)),
    "all clear": lambda: small(lambda x, y, ink: (255 * ink, 0), 4),
    **{name: lambda light=light: lit([], light) for name, light in LIGHTS.items()},
}


@pytest.mark.parametrize("kind", SEVENS)
def test_each_kind_of_picture_is_seen_as_its_clean_form_is(kind):
    clean = seen(drawn(SEVEN).png())
    assert math.dist(seen(SEVENS[kind]()), clean) < 0.35 * math.hypot(*clean)


@pytest.mark.parametrize("kind", BLANKS)
def test_a_blank_page_is_refused(kind):
    with pytest.raises(Refusal, match="blank"):
        seen(BLANKS[kind]())


@pytest.mark.parametrize("colors", [(0, 0xFFFFFF), (0xFFFFFF, 0)])
def test_a_fat_pen_that_fills_a_small_picture_is_still_the_ink(colors):
    zigzag = [[(0, 0), (100, 10), (0, 50), (100, 60), (0, 100)]]
    pixels = seen(drawn(zigzag, 32, (5, 5), 0.21, 6, *colors).png())
    assert 0.25 < sum(pixels) / 255 / 196 < 0.45
    assert pixels[2 * 14 + 4] > 128  # the first stroke, which would be a gap if they were swapped


def test_a_drawing_keeps_its_box_and_a_filled_shape_stays_filled():
    square = [[(0, 0), (100, 0), (100, 100), (0, 100), (0, 0)]]
    die = seen(with_marks(drawn(square, pen=4), (94, 94, 106, 106)))
    assert (die[2 * 14 + 7] > 99, die[4 * 14 + 4], die[7 * 14 + 7] > 50) == (True, 0, True)
    assert sum(seen(with_marks(drawn([]), (40, 40, 160, 160)))) == 100 * 255


def test_a_light_shape_that_fills_a_black_square_is_not_turned_inside_out():
    shirt = [[(90 * (3 < y < 12 or 5 < x < 22),) for x in range(28)] for y in range(28)]
    assert seen(makers.png(shirt))[7 * 14 + 7] == 255


def test_the_picture_never_replaces_an_input(run):
    Path("d").mkdir()
    Path("d/7.png").write_bytes(drawn(SEVEN).png())
    for command in (
        "handwriting.py read d/7.png",
        "handwriting.py read d",
        "digits.py train --save d/7.png",
    ):
        assert "replace" in run(f"{command} --shot d/7.png").refusal()
    assert "would replace" in run("digits.py train --save new.png --shot new.png").refusal()
    assert Path("d/7.png").read_bytes() == drawn(SEVEN).png()


@given(side=st.integers(40, 220), share=st.floats(0.4, 0.9))
@example(side=100, share=0.65)  # here a closer look is the whole page again
def test_a_digit_of_any_size_on_a_page_of_any_size_is_found(side, share):
    page = drawn(SEVEN, side, (3, 2), side * share / 100, pen=max(1, side // 40))
    clean = seen(drawn(SEVEN).png())
    assert math.dist(seen(page.png()), clean) < 0.5 * math.hypot(*clean)


@given(st.randoms(use_true_random=True))
def test_any_page_gives_a_picture_or_a_refusal(rng):
    page = Buffer(rng.choice([1, 3, 28, 97, 150]), rng.choice([1, 5, 32, 100]), rng.getrandbits(24))
    for _ in range(rng.randrange(6)):
        x, y = rng.randrange(page.width), rng.randrange(page.height)
        page.fill_rect(
            Rect(x, y, x + rng.choice([1, 9, 70]), y + rng.choice([1, 9, 70])), rng.getrandbits(24)
        )
    with contextlib.suppress(Refusal):
        rows = reading.apart(pictures.decode(page.png()), None, length=2).rows
        assert rows and all(any(map(any, mark.ink)) for row in rows for mark in row)
    with contextlib.suppress(Refusal):
        assert (
            len(handwriting.seen(pictures.decode(page.png()), MNIST_INK, rng.random() < 0.7)) == 196
        )


def test_the_pen_is_made_as_heavy_as_the_models():
    page = pictures.decode(drawn(makers.SHAPES["box"], pen=1).png())
    for mean_ink in (0.13, 0.2):
        assert sum(handwriting.seen(page, mean_ink)) / 255 / 196 == pytest.approx(
            mean_ink, abs=0.03
        )


def test_files_folders_and_patterns_are_read(run):
    Path("four.png").write_bytes(drawn(FOUR_IN_TWO_STROKES, pen=4).png())
    shutil.copytree(SAMPLES, "samples", ignore=shutil.ignore_patterns("class"))
    lines = run("handwriting.py read f*.png samples --shot seen.png").lines
    assert "bundled digit reader" in lines[0]
    answers = [
        match[1] for line in lines if (match := re.fullmatch(r".*\.png: ([\d /]+) \(\d+%\)", line))
    ]
    assert answers == [*"4342", "2083", " / ".join(["0123456789"] * 5), "7"]
    assert len([line for line in lines if re.match(r"\|.{28}\|", line)]) == 7 * 14
    assert Path("seen.png").exists()


def test_without_tidy_a_digit_in_a_corner_stays_there_and_is_misread(run):
    lines = run("handwriting.py read --no-tidy", SAMPLES / "corner.png").lines
    assert ".png: 2 " not in lines[1]
    assert {line[1:29].strip() for line in lines[10:17]} == {""}


def test_one_bad_file_does_not_stop_the_rest(run):
    Path("blank.png").write_bytes(drawn([]).png())
    Path("half.png").write_bytes(drawn(SEVEN).png()[:99])
    Path("empty").mkdir()
    Path("words.png").write_text("hello")
    Path("phone.png").write_bytes(b"\0\0\0\x18ftypheic")
    Path("7.png").write_bytes(drawn(SEVEN).png())
    result = run("handwriting.py read blank.png half.png words.png phone.png gone.png empty 7.png")
    assert (result.status, result.out.splitlines()[1][:8]) == (2, "7.png: 7")
    causes = ["blank", "cut short", "not a picture", "HEIC", "check the name", "no pictures"]
    assert [cause in line for cause, line in zip(causes, result.err.splitlines())] == [True] * 6


def test_without_pillow_a_jpeg_gets_its_format_named_and_both_cures(run, monkeypatch):
    monkeypatch.setattr(pictures, "has_pillow", lambda: False)
    makers.shape_folders(Path("d"), each=2)
    for name in ("0.png", "1.png"):
        Path("d/box", name).write_bytes(b"\xff\xd8\xff\xe0")
    for command in ("handwriting.py read d/box/0.png", "digits.py train --data d"):
        assert re.search("JPEG.*save it as PNG.*pip install pillow", run(command).refusal())


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP", "TIFF", "WEBP"])
def test_other_formats_go_through_pillow_whatever_their_names(run, kind):
    pillow = pytest.importorskip("PIL.Image")
    pillow.open(io.BytesIO(drawn(SEVEN).png())).save("really.png", kind)
    Path("half.png").write_bytes(Path("really.png").read_bytes()[:60])
    result = run("handwriting.py read really.png half.png")
    assert "really.png: 7 (" in result.out
    assert f"half.png: this {kind} file is damaged" in result.refusal()


@pytest.mark.parametrize("kind", ["AVIF", "WEBP"])
def test_a_format_that_this_pillow_lacks_is_not_called_damaged(run, monkeypatch, kind):
    features = pytest.importorskip("PIL.features")
    monkeypatch.setattr(features, "get_supported_modules", lambda: ["pil"])
    Path("photo").write_bytes(b"\0\0\0\x1cftypavif" if kind == "AVIF" else b"RIFF\0\0\0\0WEBP")
    assert re.search(f"Pillow.*cannot read {kind}", run("handwriting.py read photo").refusal())


def test_a_scan_of_several_pages_is_refused_but_one_with_a_thumbnail_is_read(run):
    pillow = pytest.importorskip("PIL.Image")
    seven = pillow.open(io.BytesIO(drawn(SEVEN).png()))
    seven.save("pages.tif", save_all=True, append_images=[seven.copy()])
    assert "several pages" in run("handwriting.py read pages.tif").refusal()
    seven.save("one.tif", save_all=True, append_images=[seven.resize((9, 9))], tiffinfo={254: 1})
    assert "one.tif: 7 (" in run("handwriting.py read one.tif").out


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_a_photo_that_lies_on_its_side_is_turned_upright(run, kind):
    pillow = pytest.importorskip("PIL.Image")
    photo = pillow.new("L", (3000, 4000) if kind == "JPEG" else (300, 400), 200)
    seven = drawn(
        SEVEN, size=photo.width // 3, scale=photo.width / 400, at=(9, 9), pen=3, paper=0xC8C8C8
    )
    photo.paste(pillow.open(io.BytesIO(seven.png())), (photo.width // 2, photo.height // 2))
    exif = pillow.Exif()
    exif[0x0112] = 6
    photo.transpose(pillow.Transpose.ROTATE_90).save("photo", kind, exif=exif)
    assert "photo: 7 (" in run("handwriting.py read photo").out


def test_at_least_77_of_79_pictures_by_other_people(run, real_data):
    pytest.importorskip("PIL")
    out = run("handwriting.py read", real_data / "handwriting").out
    results = re.findall(r"(\d)_\d+\.\w+: (\d) \(", out)
    assert len(results) == 79
    assert sum(truth == answer for truth, answer in results) >= 77


def test_a_jpeg_in_yellow_on_white_is_not_blank(run):
    pillow = pytest.importorskip("PIL.Image")
    pillow.open(io.BytesIO(drawn(SEVEN, ink=0xFFFF00).png())).save("yellow.jpg")
    assert "yellow.jpg: 7 (" in run("handwriting.py read yellow.jpg").out


@pytest.mark.parametrize(
    ("start", "cause"), [(b"\0\0\0\x20ftypisom", "not a picture"), (b"\x89PNG\r\n", "over 120 MB")]
)
def test_a_film_or_a_huge_file_is_refused_from_its_first_bytes(start, cause):
    file = io.BytesIO(start + bytes(1000))
    with pytest.raises(Refusal, match=cause):
        pictures.from_file(file, 450_000_000)
    assert file.tell() <= 16


@pytest.mark.parametrize("kind", SEVENS)
def test_each_kind_of_picture_is_one_digit_when_digits_are_read_apart(kind):
    ((mark,),), left_out, *_ = reading.apart(pictures.decode(SEVENS[kind]()))
    assert not left_out
    clean = seen(drawn(SEVEN).png())
    assert math.dist(tidy.inputs(mark.ink, MNIST_INK), clean) < 0.35 * math.hypot(*clean)


def test_a_digit_in_a_corner_is_found_beside_the_side_of_its_box():
    page = drawn(SEVEN, size=140, at=(8, 30), scale=1.05, pen=4, paper=0xF0F0F0)
    page.fill_rect(Rect(0, 0, 7, 140), 0x707070)
    ink = pages.writing(pictures.decode(page.crop(Rect(0, 0, 95, 140)).png()))
    assert 0.6 < len(ink[0]) / len(ink) < 0.9


def test_the_tall_side_of_a_box_does_not_make_its_digit_seem_a_speck():
    page = drawn(SEVEN, size=140, at=(10, 45), scale=0.58, pen=4, paper=0xF0F0F0)
    page.fill_rect(Rect(82, 0, 90, 140), 0x202020)
    ((mark,),) = reading.apart(pictures.decode(page.crop(Rect(0, 0, 90, 140)).png())).rows
    assert mark.box.x1 < 80
