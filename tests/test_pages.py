"""Whole pages: numbers and rows, on the papers that pupils write on."""

import csv
import math
import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lessonkit
import tidy
from lessonkit import pages, pictures
from lessonkit.charts.canvas import Canvas
from lessonkit.charts.colors import BLUE, PURPLE, mix
from lessonkit.disk import SAMPLES
from lessonkit.pages import reading
from lessonkit.pages.blobs import blobs
from lessonkit.pictures import grids
from lessonkit.text.messages import Refusal
from raster import Rect
from tools.draw_samples import DIGITS, write

import makers

WIDTH, HEIGHT, SIZE, PAPER, PEN = 360, 240, 50, 0xE8E4DC, 0x202040
OPEN_FOUR = [[(28, 0), (12, 58), (12, 58), (58, 58)], [(70, 0), (66, 100)]]
BROKEN_FIVE = [DIGITS[5][0], [(44, 0), (90, -4)]]
SHAPES = {**dict(zip("0123456789", DIGITS)), "f": OPEN_FOUR, "s": BROKEN_FIVE}
SHAPES |= {"-": [[(25, 54), (75, 50)]], ",": [[(56, 88), (44, 120)]]}
SHAPES |= {".": [[(48, 92), (54, 92), (54, 98), (48, 98), (48, 92)]]}


@pytest.fixture(scope="module")
def reader():
    return lessonkit.load()


def written(text, page=None, ink=PEN, step=48, slope=0.0, size=SIZE, pen=3):
    page = page or paper()
    for y, row in enumerate(text.split("/")):
        for x, name in enumerate(row):
            if name != " ":
                at = 70 + step * x, 60 + 1.4 * size * y + slope * step * x
                write(page, SHAPES[name], at, size, ink, pen)
    return page


def paper(color=PAPER):
    page = Canvas(WIDTH, HEIGHT)
    page.fill_rect(page.bounds, color)
    return page


def lined(color, pitch, squared=False, margin=False, tilt=7):
    page = paper()
    for y in range(-30, HEIGHT + 30, pitch):
        page.stroke((0, y), (WIDTH, y + tilt), color, 1)
    for x in range(4, WIDTH, pitch) if squared else []:
        page.stroke((x, 0), (x - tilt, HEIGHT), color, 1)
    if margin:
        page.stroke((40, 0), (36, HEIGHT), 0xD04040, 2)
    return page


def answer_line(dash):
    page = paper()
    for y in (111, 181):
        page.stroke((40, y), (260, y), PEN, 2, dash)
    return page


def dashed():
    page = paper()
    page.stroke((10, 85), (350, 85), PEN, 2, 12)
    return page


def scribbled():
    page = paper()
    for k in range(8):
        page.stroke((270 + 9 * k, 30), (340 - 9 * k, 200), 0, 5)
    return page


def cabled():
    return write(paper(), [[(0, 100), (150, 100), (150, 0)]], (30, 20), 200, 0, 5)


def boxes(*rects):
    page = paper()
    for rect in rects:
        page.outline(Rect(*rect), PEN, 2)
    return page


def smudged():
    page = paper()
    for at in ((130, 100), (280, 60), (200, 200)):
        for radius in range(26, 0, -1):
            page.disc(at, radius, mix(PAPER, 0, 0.25 * (1 - radius / 26)))
    return page


def specked():
    page, rng = paper(), random.Random(0)
    for _ in range(150):
        page.disc((rng.randrange(WIDTH), rng.randrange(HEIGHT)), rng.randrange(2), 0x101010)
    return page


def surrounded(color, *rects):
    page, rng = paper(), random.Random(0)
    for x0, y0, x1, y1 in rects:
        for y in range(y0, y1):
            page.fill_rect(Rect(x0, y, x1, y + 1), mix(color, 0, rng.random() / 5))
    return page


def grained():
    page, rng = surrounded(0x805030, (0, 0, 60, HEIGHT)), random.Random(0)
    for y in range(20, HEIGHT - 40, 45):
        write(page, rng.choice(DIGITS), (8, y), 22, 0x301808, 2)
    return page


def clumped():
    page = paper()
    for k in range(60):
        page.disc((10 + k % 20 * 17, (8, 210, 228)[k // 20]), 2, 0x101010)
    for x, y in ((300, 40), (280, 150), (30, 150)):
        for at in ((x, y), (x + 3, y + 3), (x, y + 6)):
            page.disc(at, 2, 0x101010)
    return page


def shaded():
    page = paper()
    for y in range(HEIGHT):
        page.fill_rect(Rect(140 + y // 5, y, WIDTH, y + 1), mix(PAPER, 0, 0.45))
    return page


def in_shadow(page):
    """A grey page with the sharp edge of a shadow slanting across it."""
    dimmed = bytes(value * 11 // 20 for value in range(256))
    edges = (len(page[0]) // 4 + y // 2 for y in range(len(page)))
    return [row[:x] + row[x:].translate(dimmed) for x, row in zip(edges, page)]


PAPERS = {
    "plain": paper,
    "pale rules": lambda: lined(0xA0B8D8, 35),
    "rules as dark as the pen": lambda: lined(PEN, 35),
    "a margin line": lambda: lined(0xA0B8D8, 35, margin=True),
    "pale squares": lambda: lined(0xA0B8D8, 22, squared=True),
    "squares as dark as the pen": lambda: lined(PEN, 31, squared=True),
    "an answer line": lambda: answer_line(0),
    "a dotted line": lambda: answer_line(3),
    "a box": lambda: boxes((50, 40, 240, 200)),
    "a grid": lambda: boxes(*[(x, y, x + 46, y + 68) for x in (72, 120, 168) for y in (50, 120)]),
    "smudges": smudged,
    "specks": specked,
    "specks that touch": clumped,
    "print from the back": lambda: written("85 96/3 541", ink=mix(PAPER, PEN, 0.1), step=55),
    "a table": lambda: surrounded(0x805030, (0, 0, 40, HEIGHT), (0, 205, WIDTH, HEIGHT)),
    "a table with knots in it": grained,
    "a ceiling": lambda: surrounded(0x909090, (0, 0, WIDTH, 35)),
    "a deep shadow": shaded,
}
WRITINGS = {
    "close together": (lambda: written("2083", step=40), "2083"),
    "far apart": (lambda: written("3   7"), "3 7"),
    "two numbers": (lambda: written("20 83"), "20 83"),
    "evenly spaced": (lambda: written("0110", step=58, size=30), "0110"),
    "two ones": (lambda: written("11", step=16), "11"),
    "rising rows": (lambda: written("23670/85023", slope=-0.2), "23670 / 85023"),
    "falling rows": (lambda: written("23670/85023", slope=0.2), "23670 / 85023"),
    "two strokes, and nearly touching": (lambda: written("2f0s3", step=42), "24053"),
    "two strokes, alone": (lambda: written("f", size=130, pen=6), "4"),
    "two thin strokes": (lambda: written("f", size=170, pen=1), "4"),
    "a loose bar, alone": (lambda: written("s", size=130, pen=6), "5"),
    "a loose bar, at the edge": (lambda: write(paper(), BROKEN_FIVE, (-20, 60), 100, PEN, 4), "5"),
    "touching": (lambda: written("00", written("  3  6"), step=32), "003 6"),
    "in a ring": (lambda: write(written("/ 27"), DIGITS[0], (65, 25), 200, PEN, 3), "27"),
    "pencil with smudges": (lambda: written("207/638", smudged(), 0x787878), "207 / 638"),
    "chalk": (lambda: written("207/638", paper(0x203028), 0xF0F0F0), "207 / 638"),
    "red on green, equally bright": (lambda: written("207", paper(0x40A040), 0xE05040), "207"),
    "signs": (lambda: written("-25/1.50", step=40), "-25 / 1.50"),
    "a minus sign close to a 1": (lambda: written("-1", step=20), "-1"),
    "signs on rules": (lambda: written("-2.5/3,7", lined(0xA0B8D8, 33)), "-2.5 / 3,7"),
    "signs among specks": (lambda: written("-2.5", specked()), "-2.5"),
    "a dash and a full stop after a number": (lambda: written("27-/63."), "27 / 63"),
    "a dashed line through the digits": (lambda: written("20 7", dashed()), "20 7"),
    "a smaller row": (
        lambda: written("////-4567", written("237"), step=22, size=18, pen=2),
        "237 / -4567",
    ),
    "a paler row": (lambda: written("/456", written("237"), 0xB0B0B0), "237 / 456"),
    "a smaller row and a paler one": (
        lambda: written(
            "/456", written("//////23", written("237"), step=22, size=18, pen=2), 0xB0B0B0
        ),
        "237 / 456 / 23",
    ),
    "a change of pen": (lambda: written("  45", written("27"), 0xB0B0B0), "2745"),
    "pencil beside a dark scribble": (
        lambda: written("237/456", scribbled(), 0xA0A0A0),
        "237 / 456",
    ),
    "a cable that curls around the digits": (
        lambda: written("237/456", cabled(), size=40),
        "237 / 456",
    ),
    "pencil beside a phone": (
        lambda: written("237", surrounded(0, (250, 60, 320, 170)), 0xB0B0B0),
        "237",
    ),
    "yellow on rules": (lambda: written("207", lined(0xA0B8D8, 35), 0xF0E820), "207"),
}


def grey(page):
    return pictures.decode(page.png())


@pytest.mark.parametrize("kind", PAPERS)
def test_each_paper_reads_as_plain_paper_does(reader, kind):
    found = reading.read(grey(written("207/638", PAPERS[kind]())), reader)
    assert (found.text, found.left_out, found.better) == ("207 / 638", [], None)


@pytest.mark.parametrize("kind", PAPERS)
def test_each_paper_with_nothing_on_it_is_refused(kind):
    with pytest.raises(Refusal, match="blank"):
        reading.apart(grey(PAPERS[kind]()))


@pytest.mark.parametrize("kind", ["plain", "pale rules", "pale squares"])
def test_pencil_and_rules_are_not_broken_by_the_edge_of_a_shadow(reader, kind):
    page = in_shadow(grids.enlarged(grey(written("207/638", PAPERS[kind](), 0x808080)), 2, 2))
    assert reading.read(page, reader).text == "207 / 638"
    with pytest.raises(Refusal, match="blank"):
        reading.apart(in_shadow(grids.enlarged(grey(PAPERS[kind]()), 2, 2)))


@pytest.mark.parametrize("find", [reading.apart, pages.writing])
@pytest.mark.parametrize("greys_used", [range(256), range(180, 220), (0, 255)])
def test_noise_is_refused(find, greys_used):
    rng = random.Random(0)
    with pytest.raises(Refusal, match="blank"):
        find([bytes(rng.choices(greys_used, k=120)) for _ in range(120)])


@pytest.mark.parametrize("kind", WRITINGS)
def test_each_kind_of_writing_is_read(reader, kind):
    page, text = WRITINGS[kind]
    assert reading.read(grey(page()), reader).text == text


ANGULAR = {
    "7": [[(0, 0), (170, 0), (60, 100)]],
    "4": [[(30, 0), (0, 62), (175, 62)], [(130, 5), (126, 100)]],
    "2": [[(8, 20), (60, 0), (140, 10), (145, 35), (0, 100), (170, 100)]],
    "8": [[(0, 0), (56, 0), (56, 100), (0, 100), (0, 0)], [(0, 50), (56, 50)]],
}


@pytest.mark.parametrize("digit", ANGULAR)
def test_a_wide_or_square_digit_keeps_its_straight_strokes(reader, digit):
    assert reading.read(grey(makers.drawn(ANGULAR[digit], 300, pen=5)), reader).text == digit


def test_an_answer_line_that_a_digit_stands_on_is_no_part_of_it(reader):
    page = written("7")
    page.stroke((45, 109), (140, 109), PEN, 2)
    ((mark,),) = reading.apart(grey(page)).rows
    assert mark.box.x1 - mark.box.x0 < SIZE


def test_on_the_pad_a_box_is_writing(reader):
    zero = on_the_pad([[(90, 40), (230, 40), (230, 290), (90, 290), (90, 40)]])
    assert reading.read(grey(zero), reader).text == "0"


def test_on_the_pad_a_loose_level_stroke_is_kept_and_signs_are_read(reader):
    five = [[(170, 80), (165, 160), (230, 170), (230, 240), (160, 250)], [(190, 80), (270, 80)]]
    found = reading.read(grey(on_the_pad([*five, [(50, 170), (120, 170)]])), reader)
    assert (found.text, found.guesses[0].box.x1 > 270) == ("-5", True)


EDGE_TO_EDGE = {
    "7": [[(6, 60), (329, 62), (210, 300)]],
    "2": [[(90, 90), (168, 50), (250, 100), (90, 280)], [(6, 280), (329, 282)]],
    "1": [[(6, 6), (6, 329)]],
    "hash": [line for k in (112, 224) for line in ([(6, k), (329, k)], [(k, 6), (k, 329)])],
    "house": [[(90, 300), (90, 150), (168, 60), (246, 150), (246, 300)], [(6, 329), (329, 329)]],
    "frame": [[(6, 6), (329, 6), (329, 329), (6, 329), (6, 6)], [(100, 100), (200, 200)]],
    "stripes": [[(6, y), (329, y)] for y in range(30, 330, 50)],
}


def on_the_pad(strokes, ink=pages.PAD_INK):
    return makers.drawn(strokes, 336, (0, 0), 1, pen=13, ink=ink)


@pytest.mark.parametrize("kind", ["7", "2", "hash"])
def test_a_stroke_from_edge_to_edge_in_a_paint_program_is_kept(kind):
    painted, drawn = (grey(on_the_pad(EDGE_TO_EDGE[kind], ink)) for ink in (0, pages.PAD_INK))
    assert pages.writing(painted) == pages.writing(drawn)


@pytest.mark.parametrize("kind", EDGE_TO_EDGE)
def test_nothing_drawn_on_the_pad_is_ruling(reader, kind):
    page = grey(on_the_pad(EDGE_TO_EDGE[kind]))
    far_from_the_edges = makers.drawn(EDGE_TO_EDGE[kind], 500, (80, 80), 1, pen=13)
    assert pages.writing(page) == pages.writing(grey(far_from_the_edges))
    if kind.isdigit():
        assert reading.read(page, reader).text == kind


def test_a_digit_in_the_very_corner_is_not_taken_for_the_table(reader):
    page = grey(makers.drawn([[(0, 0), (70, 12), (30, 100)]], 300, (0, 0), 0.6, pen=4))
    assert page[0][0] < 99
    assert [reading.read(page, reader, apart).text for apart in (True, False)] == ["7", "7"]


def test_two_strokes_that_fill_a_tight_crop_are_not_blank():
    strokes = [[(3, 5), (28, 4)], [(20, 12), (10, 12), (4, 22), (10, 27), (28, 27)]]
    page = grey(makers.drawn(strokes, 32, (0, 0), 1, pen=4, ink=0xFFFFFF, paper=0))
    assert len(blobs(pages.writing(page), 99)) == 2


@pytest.mark.parametrize("rules", [[150], [60, 150]])
def test_a_few_thin_rules_on_a_clean_scan_are_not_a_drawings_strokes(rules):
    page = makers.drawn(makers.SEVEN)
    for y in rules:
        page.stroke((0, y), (200, y + 2), 0, 1)
    assert pages.whole(grey(page)).box.x1 < 160


def test_a_large_page_gives_boxes_in_its_own_pixels():
    small = grey(written("27"))
    for before, after in zip(
        *reading.apart(small)[0], *reading.apart(grids.enlarged(small, 7, 7))[0]
    ):
        assert math.dist([7 * edge for edge in before.box], after.box) < 5


def test_writing_that_is_not_read_is_counted_and_boxed(run):
    Path("a.png").write_bytes(written("////  3", written("237"), size=18, pen=2).png())
    lines = run("handwriting.py read a.png --shot out.png").lines
    assert lines[1].startswith("a.png: 237 (") and lines[2].startswith("1 mark was left out")
    rows = makers.decoded(Path("out.png").read_bytes())
    purple = blobs([bytes(color == PURPLE for color in row) for row in rows], 1)
    assert len([blob for blob in purple if blob.height > 40]) == 1


@pytest.mark.parametrize("file", ["page.png", "class/writer-a.png"])
def test_crumbs_of_the_ruling_are_not_counted_as_writing(file):
    assert reading.apart(pictures.read(SAMPLES / file)).left_out == []


def test_clear_print_from_the_back_is_counted_and_not_read(reader):
    back = [row[::-1] for row in grey(written("/2753", ink=0xB8B8B8))]
    found = reading.read(
        [bytes(map(min, *rows)) for rows in zip(back, grey(written("60")))], reader
    )
    assert (found.text, len(found.left_out)) == ("60", 4)


def test_classes_named_digit_0_to_digit_9_read_as_a_number(reader):
    model = reader._replace(classes=[f"digit_{k}" for k in range(10)])
    assert reading.read(grey(written("-800")), model).text == "-800"


def test_a_stretched_model_is_given_stretched_marks(reader):
    page = grey(written("00"))
    for stretched in (False, True):
        for one in reading.read(page, reader._replace(stretched=stretched)).guesses:
            width = len(tidy.crop(tidy.rows_of(one.inputs))[0])
            assert (width >= tidy.BOX) == stretched


@pytest.mark.parametrize("turns", [0, 1])
def test_the_bundled_reader_judges_the_way_up_for_a_weak_model(reader, turns):
    class Sideways:  # it is only sure of digits that lie on their sides
        layers = ()

        def read(self, pixels):
            return reader.net.read(b"".join(grids.turned(tidy.rows_of(pixels), 3)))

    page = grids.turned(grey(written("23457/74532")), turns)
    assert reading.read(page, reader._replace(net=Sideways())).turns == -turns % 4


def test_a_better_way_up_is_mentioned_when_the_page_is_not_turned(run, reader):
    page = grids.turned(grey(written("22/22")), 1)
    Path("a.png").write_bytes(makers.grey_png(page))
    assert (
        "may be sideways. If it is turned, it reads as 22 / 22"
        in run("handwriting.py read a.png").out
    )
    other_script = reader._replace(classes=list("०१२३४५६७८९"))
    found = reading.read(grids.turned(grey(written("23457/74532")), 1), other_script)
    assert (found.turns, found.better.text) == (0, "२३४५७ / ७४५३२")


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_a_single_mark_is_never_said_to_lie_another_way_up(reader, turns):
    for digit in "2457":
        found = reading.read(grids.turned(grey(written(digit, size=90)), turns), reader)
        assert (found.turns, found.better) == (0, None)


@pytest.mark.parametrize("turns", [1, 3])
def test_the_rules_of_a_sideways_page_are_not_read_as_ones(reader, turns):
    page = grids.turned(grey(written("2375/6482", lined(PEN, 35))), turns)
    assert reading.read(page, reader).text == "2375 / 6482"


def test_a_crumb_that_looks_like_a_digit_is_not_counted(reader):
    page = write(written("237", size=70, step=70), DIGITS[7], (150, 170), 16, PEN, 2)
    found = reading.read(grey(page), reader)
    assert (found.text, found.left_out) == ("237", [])


def test_a_number_prints_with_the_chance_of_its_least_sure_digit(run, reader):
    page = written("20/7")
    write(page, [[(20, 0), (80, 30), (20, 60), (80, 100)]], (120, 130), SIZE, PEN, 3)
    Path("n.png").write_bytes(page.png())
    found = reading.read(grey(page), reader)
    chances = [max(answer.chances) for answer in found.guesses]
    assert f"{min(chances):.0%}" != f"{max(chances):.0%}"
    assert re.fullmatch(r"20 / 7\d", found.text)
    lines = run("handwriting.py read n.png --shot out.png").lines
    assert lines[1] == f"n.png: {found.text} ({min(chances):.0%})"
    assert lessonkit.read_file("n.png", reader) == (found.text, min(chances))
    drawn = [
        bytes(color == BLUE for color in row)
        for row in makers.decoded(Path("out.png").read_bytes())
    ]
    assert len([blob for blob in blobs(drawn, 1) if blob.height > SIZE]) == sum(
        c >= 0.9 for c in chances
    )


@pytest.mark.parametrize(
    ("classes", "apart", "count"),
    [
        ("0123456789", None, 3),
        ("०१२३४५६७८९", None, 3),
        ("abcdefghij", None, 1),
        ("0123456789", False, 1),
        ("abcdefghij", True, 3),
    ],
)
def test_the_classes_decide_whether_marks_are_read_apart(reader, classes, apart, count):
    model = reader._replace(classes=list(classes))
    assert len(reading.read(grey(written("207")), model, apart).guesses) == count


def test_the_flags_override_the_model(run):
    number = SAMPLES / "number.png"
    assert re.search(r"png: \d \(", run("handwriting.py read --as-one", number).out)
    makers.shape_folders(Path("d"), each=3)
    assert run("digits.py train --data d --epochs 1 --save m.json").lines
    for flag, count in (("", 1), ("--apart", 4)):
        line = run(f"handwriting.py read --model m.json {flag}", number).lines[0]
        assert len(re.findall("box|cross|roof", line.partition("png: ")[2])) == count
    assert "choose" in run("handwriting.py read --apart --as-one", number).refusal()


def test_a_drawing_keeps_its_far_parts_and_loses_the_rules():
    def seen(page):
        return tidy.inputs(pages.writing(grey(written("0  7", page))), 0.13)

    assert pages.whole(grey(written("0  7"))).box.x1 > 70 + 3 * 48
    assert math.dist(seen(lined(PEN, 35)), seen(paper())) < 0.2 * math.hypot(*seen(paper()))


GRIDS = st.integers(1, 9).flatmap(
    lambda width: st.lists(st.binary(min_size=width, max_size=width), min_size=1, max_size=9)
)


@given(GRIDS, st.integers(1, 5))
def test_sums_on_a_whole_picture_agree_with_loops(grid, reach):
    def square(x0, y0, side):
        return [v for row in grid[max(0, y0) : y0 + side] for v in row[max(0, x0) : x0 + side]]

    light, small = grids.lightest(grid, reach), grids.shrunk(grid, reach)
    for y, row in enumerate(grids.excess(grid, grid[::-1])):
        for x, value in enumerate(row):
            assert value == max(0, grid[y][x] - grid[-1 - y][x])
            assert light[y][x] == max(square(x - reach, y - reach, 2 * reach + 1))
    for y in range(len(grid) // reach):
        for x in range(len(grid[0]) // reach):
            assert abs(small[y][x] - sum(square(x * reach, y * reach, reach)) / reach**2) <= 2


@given(GRIDS)
def test_blobs_are_the_patches_that_a_flood_would_fill(grid):
    left = {(x, y) for y, row in enumerate(grid) for x, value in enumerate(row) if value >= 100}
    for blob in blobs(grid, 100):
        flood = [(blob.runs[0][1], blob.runs[0][0])]
        left.remove(flood[0])
        for x, y in flood:
            near = left & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            left -= near
            flood += near
        assert set(flood) == {(x, y) for y, start, end in blob.runs for x in range(start, end)}
    assert not left


def errors(read, truth):
    """The fewest digits that must be changed, added or dropped."""
    above = range(len(truth) + 1)
    for i, ours in enumerate(read, 1):
        row = [i]
        for j, theirs in enumerate(truth):
            row.append(min(above[j + 1] + 1, row[j] + 1, above[j] + (ours != theirs)))
        above = row
    return above[-1]


@pytest.mark.parametrize(("kind", "least"), [("plain", 0.96), ("busy", 0.85)])
def test_other_peoples_pages(real_data, reader, kind, least):
    pytest.importorskip("PIL")
    wrong = total = 0
    for entry in csv.DictReader((real_data / "pages/index.csv").read_text().splitlines()):
        if entry["paper"] == kind:
            text, _ = lessonkit.read_file(real_data / "pages" / entry["file"], reader)
            read, truth = re.findall(r"\d", text), re.findall(r"\d", entry["text"])
            wrong += errors(sorted(read) if "any order" in entry["text"] else read, truth)
            total += len(truth)
    assert wrong <= (1 - least) * total and total > 30


def test_the_pictures_that_were_made_to_mislead(run, real_data):
    pytest.importorskip("PIL")
    result = run("handwriting.py read", real_data / "faults/pictures")
    answers = re.findall(r"(\d+)_[\w-]+\.\w+: ([\d ]+) \(", result.out)
    assert [answer.replace(" ", "") for _, answer in answers] == [truth for truth, _ in answers]
    assert (len(answers), len(re.findall(r"blank_.*looks blank", result.err))) == (12, 3)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("pad/seven", "7"),
        ("pad/two", "2"),
        ("pages/minus25", "-25"),
        ("pages/prices", "12.50 / -7"),
        ("pages/two-sizes", "123 / 4567"),
        ("pages/pencil", "123 / 456"),
    ],
)
def test_the_pages_that_were_once_misread(real_data, reader, file, text):
    assert lessonkit.read_file(real_data / f"faults/{file}.png", reader)[0] == text


def test_the_bars_of_a_column_of_sevens_are_not_taken_for_rules(reader):
    page = Canvas(80, 360)
    for y in range(10, 300, 70):
        write(page, DIGITS[7], (15, y), SIZE, PEN, 2)
    assert reading.read(grey(page), reader).text == " / ".join("77777")
