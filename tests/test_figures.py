"""The pictures show what the numbers say."""

import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import conv
import digits
import playground
import raster
from gate import CASES
from lessonkit import load, png
from lessonkit.charts import axes, canvas, colors, learning, networks, reading, regions, sheets
from lessonkit.commands import gate, momo
from lessonkit.datasets.points import of_shape
from squash import best

from makers import shape_folders


def share(picture, color):
    return picture.pixels.count(color.to_bytes(3, "big")) / (picture.width * picture.height)


@pytest.mark.parametrize(
    "command",
    [
        "neuron.py",
        "neuron.py --weights 0,0,0",
        "gate.py",
        "gate.py try --weights 0,0",
        "gate.py try --weights 1e-320,0 --bias 1e50",
        "squash.py cost",
        "squash.py curve --sums inf,0,1e300",
        "digits.py trace --inputs -10,0 --squash relu",
        "momo.py",
        "momo.py --rate 0.2 --steps 50",
        "momo.py --rate 1e50 --start -1e50 --bills 1e50:1e50",
        "momo.py --bills 1:0 --start 0",
        "xor_train.py --rounds 1",
        "xor_train.py --rounds 50 --rate 1e50",
        "tidy.py",
        "digits.py train --data d --epochs 1",
        "digits.py train --data d --epochs 2 --stop-early",
    ],
)
def test_shot_writes_a_picture_and_makes_its_folders(run, command):
    shape_folders(Path("d"), each=5)
    assert f"wrote {Path('a/b/c.png')}" in run(f"{command} --shot a/b/c.png").lines
    image = png.decode(png.chunks(Path("a/b/c.png").read_bytes()))
    assert image.width >= 700
    assert 0.5 < image.colors[0].count(255) / (image.width * image.height) < 0.99


@given(st.floats(-1e9, 1e9), st.floats(0, 1e9))
def test_an_axis_covers_its_range_with_a_few_round_ticks(low, span):
    axis = axes.axis("", low, low + span)
    gap = axis.ticks[1] - axis.ticks[0]
    assert axis.low - gap / 1e6 <= low <= low + span <= axis.high + gap / 1e6
    assert 2 <= len(axis.ticks) <= 8
    assert round(gap / 10 ** math.floor(math.log10(gap) + 1e-6), 3) in (1, 2, 5)


def test_the_square_shades_the_side_that_says_1_and_marks_wrong_corners():
    right, wrong = gate.square("AND", [1, 1], -1.5), gate.square("AND", [1, 1], -0.5)
    plot = networks.empty_square(canvas.Canvas(1, 1), 70, 84, 352)

    def color(picture, point, offset=0):
        x, y = plot.place(point)
        return picture.get(round(x) + offset, round(y) + offset)

    assert (color(right, (1.2, 1.2)), color(right, (0.5, 0.5))) == (networks.SHADE, colors.PAPER)
    assert (color(wrong, (0.5, 0.5)), color(right, (0.75, 0.75))) == (networks.SHADE, colors.BLUE)
    assert [color(wrong, case, 15) == colors.RED for case in CASES] == [0, 1, 1, 0]
    assert [color(right, case, 15) == colors.RED for case in CASES] == [0, 0, 0, 0]


def bowl(rate, start, steps):
    return learning.bowl(momo.walked(rate, start, steps), rate)


def test_dots_and_notes_stay_between_the_axes_and_notes_keep_apart():
    sketch, down = canvas.Sketch(200, 200), axes.Axis("", 4, 0, [])  # an axis may run backward
    plot = axes.Plot(sketch, sketch.bounds, axes.Axis("", 0, 4, []), down)
    plot.dots([(1, 1), (4.02, 3)], colors.RED)
    assert (sketch.get(50, 50), sketch.get(199, 150)) == (colors.RED, colors.PAPER)
    for words, point in {"a": (1, 1), "b": (1.1, 1.1), "c": (3, 1), "d": (5, 1)}.items():
        plot.note(point, words, colors.RED, 9, 0)
    assert [word[2] for word in sketch.words] == ["a", "c"]


def test_each_step_adds_to_the_bowl():
    reds = [share(bowl(0.12, 100, steps), colors.RED) for steps in range(4)]
    assert all(before < after for before, after in zip(reds, reds[1:]))


def test_a_stencil_is_blue_for_and_red_against():
    mostly_for = sheets.stencils("", ["a"], [[1.0] * 150 + [-1.0] * 46])
    assert share(mostly_for, colors.BLUE) > 2.5 * share(mostly_for, colors.RED) > 0.02


def test_the_bowl_shows_the_tangent_where_the_walk_has_got_to():
    def tangent(start):
        picture = bowl(0.05, start, 0)
        spots = [(x, y) for x in range(110, 880, 3) for y in range(84, 370)]
        return [spot for spot in spots if picture.get(*spot) == colors.ORANGE]

    left, right = tangent(100), tangent(200)
    assert left[0][1] < left[-1][1] and left[-1][0] < 495  # y grows downward
    assert right[0][1] > right[-1][1] and right[0][0] > 495


def test_devanagari_digits_are_drawn_and_no_stand_in_looks_like_a_digit():
    digits = [chr(0x966 + k) for k in range(10)]
    assert canvas.Canvas(1, 1).names(digits, 8) == digits
    assert len({raster.glyph(letter) for letter in [*digits, *"0123456789?"]}) == 21
    others = canvas.Canvas(1, 1).names([chr(0x4E00 + k) for k in range(300)], 8)
    assert len(set(others)) == 300
    assert not set("".join(others)) & set("0123456789OIZSBGT#")


def test_names_that_the_font_lacks_get_a_key_in_the_picture_and_in_print(run):
    shape_folders(Path("d"), each=2, names=["\u0915", "\u0916", "cat"])
    assert "in pictures, (C) is \u0915, (E) is \u0916" in run("examine.py stencils --data d").out
    written = png.decode(png.chunks(Path("stencils.png").read_bytes()))
    bare = sheets.stencils("", "abc", [[0.0] * 196] * 3)
    assert min(written.colors[0][bare.width * bare.height :]) < 255


@given(st.lists(st.integers(-30, 60), min_size=4, max_size=4), st.integers(1, 6), st.integers(0, 4))
def test_a_thick_line_is_a_square_pen_put_down_on_each_pixel(ends, width, dash):
    drawn, dabbed = canvas.Canvas(30, 30), canvas.Canvas(30, 30)
    drawn.stroke(ends[:2], ends[2:], colors.RED, width, dash)
    corners = [end - width // 2 for end in ends]
    for k, (x, y) in enumerate(raster.line_pixels(*corners, raster.Rect(-width, -width, 30, 30))):
        if not dash or k // dash % 2 == 0:
            dabbed.fill_rect(raster.Rect(x, y, x + width, y + width), colors.RED)
    assert drawn.pixels == dabbed.pixels


@given(st.integers(-20, 20), st.integers(-20, 20))
def test_a_tile_is_a_square_for_each_colour_and_stops_at_the_edge(left, top):
    tiled, filled, four = canvas.Canvas(12, 12), canvas.Canvas(12, 12), [1, 2, 3, 4]
    tiled.tile(left, top, four, 5)
    for at, color in enumerate(four):
        x, y = left + at % 2 * 5, top + at // 2 * 5
        filled.fill_rect(raster.Rect(x, y, x + 5, y + 5), color)
    filled.outline(raster.Rect(left, top, left + 10, top + 10), colors.FRAME)
    assert tiled.pixels == filled.pixels


def test_the_map_has_the_colour_of_the_class_that_the_network_gives():
    points, recipe = of_shape("moons", 60, 0.02, 1), digits.Recipe(8, "tanh", epochs=20)
    net = digits.untrained(recipe, 2, 2)
    digits.train(net, points.ready(points.training), recipe)
    pixels = regions.colored(regions.survey(points, net, 21, 1)[0], 40)
    (low, high), seen = points.ranges[0], set()
    for at in range(40 * 40):
        shares = (at % 40 + 0.5) / 40, 1 - (at // 40 + 0.5) / 40
        chances = net.read(
            playground.scaled([low + s * (high - low) for s in shares], points.scale)
        )
        if max(chances) > 0.6:
            red, _, blue = pixels[3 * at : 3 * at + 3]
            seen.add((best(chances), "blue" if blue > red else "orange"))
    assert seen == {(0, "blue"), (1, "orange")}


@pytest.mark.parametrize("layers", ["0", "1", "40,3", ",".join("2" * 20)])
def test_any_network_can_be_drawn(run, monkeypatch, layers):
    monkeypatch.setattr(regions, "GRID", 15)
    result = run(
        "playground.py train --epochs 1 --points 2 --noise 10 --shot p.png --layers", layers
    )
    assert "wrote p.png" in result.lines and Path("p.png").stat().st_size > 5000


@pytest.mark.parametrize(("count", "drawn"), [(3, 3), (8, 8), (16, 16), (40, 16)])
def test_a_layer_is_one_column_of_maps_that_do_not_overlap(monkeypatch, count, drawn):
    points, net = of_shape("xor", 2, 0, 1), digits.untrained(digits.Recipe(count), 2, 2)
    passes, _ = regions.survey(points, net, 15, 1)
    sketch, maps, wires = canvas.Sketch(440, 560), [], []
    monkeypatch.setattr(sketch, "outline", lambda square, _: maps.append(square))
    monkeypatch.setattr(sketch, "stroke", lambda *wire: wires.append(wire))
    regions.draw_network(sketch, sketch.bounds, net, passes)
    layer = maps[2:]
    assert (len(layer), len({square.x0 for square in layer}), len(wires)) == (drawn, 1, 4 * drawn)
    assert all(above.y1 < below.y0 for above, below in zip(layer, layer[1:]))


@given(st.lists(st.binary(min_size=3, max_size=3), min_size=2, max_size=5), st.integers(1, 30))
def test_stretching_is_the_straight_line_between_rows(rows, height):
    for y, row in enumerate(axes.stretched(rows, height)):
        k, part = divmod((y + 0.5) / height * (len(rows) - 1), 1)
        wanted = [a + (b - a) * part for a, b in zip(rows[int(k)], rows[int(k) + 1])]
        assert list(row) == pytest.approx(wanted, abs=2)


def test_a_filters_products_and_bias_add_up_to_its_map(some_digits):
    (rows, biases), pixels = load().net.layers[0], bytes(some_digits[4].inputs)
    sums = conv.slide(conv.patches_of(pixels), rows[1], biases[1])
    for place, total in enumerate(sums):
        grids = reading.Stop(pixels, rows[1], biases[1], place).grids()
        assert sum(grids["products"]) + biases[1] == pytest.approx(total)
        assert grids["pixels"][12] == pixels[(place // 10 + 2) * 14 + place % 10 + 2] / 255
