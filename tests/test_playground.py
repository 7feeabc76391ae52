"""The playground: its shapes and scale, the chapter's argument, tables, and its picture."""

import random
import re
from copy import deepcopy
from pathlib import Path
from statistics import fmean, pstdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import digits
import playground
from digits import Example
from lessonkit import datasets
from lessonkit.charts import fields, regions
from lessonkit.charts.canvas import BLUE, ORANGE
from lessonkit.datasets.points import of_shape, of_table
from playground import Recipe
from squash import best

from makers import decoded

SEEDS = st.integers(0, 10**6)
DEPTHS = st.lists(st.integers(1, 5), min_size=1, max_size=6)


def trained(recipe, shape="spiral", count=20):
    points = of_shape(shape, count, 0.02, recipe.seed)
    net = digits.untrained(recipe, 2, 2)
    start = deepcopy(net)
    digits.train(net, points.ready(points.training), recipe)
    return points, start, net


def accuracy(result):
    right, out_of = re.fullmatch(r"test accuracy .*% \((\d+) of (\d+)\)", result.lines[-1]).groups()
    return int(right) / int(out_of)


@pytest.mark.slow
def test_the_default_learns_the_spiral(run):
    result = run("playground.py train")
    assert accuracy(result) >= 0.97
    assert len(result.lines) < 20


@pytest.mark.parametrize("shape", ["circle", "xor", "moons"])
def test_a_hidden_layer_learns_each_shape_and_a_straight_line_does_not(run, shape):
    command = f"playground.py train --shape {shape} --points 100 --epochs 30"
    assert accuracy(run(command, "--layers", "8,8")) >= 0.95
    line = run(command, "--layers", "0")
    assert accuracy(line) < 0.93
    assert "straight lines" in line.out


@given(st.sampled_from(list(playground.SHAPES)), SEEDS)
def test_without_noise_the_classes_are_even_apart_and_on_the_page(shape, seed):
    points = playground.points(shape, 30, 0, random.Random(seed))
    blue, orange = ([one.inputs for one in points if one.label == k] for k in (0, 1))
    assert len(blue) == len(orange) == 15
    assert all(abs(x) <= 1 for point in blue + orange for x in point)
    assert min(abs(complex(*a) - complex(*b)) for a in blue for b in orange) > 0.15


@given(
    st.lists(st.integers(-999, 999), min_size=2, max_size=9), st.sampled_from([1e-200, 0.1, 1e200])
)
def test_any_column_comes_out_with_mean_0_and_spread_1_or_all_0(column, unit):
    rows = [Example([x * unit], 0) for x in column]
    scale = playground.scale_of(rows)
    after = [playground.scaled(one.inputs, scale)[0] for one in rows]
    assert (fmean(after), pstdev(after)) == pytest.approx((0, int(len(set(column)) > 1)), abs=1e-9)


@settings(max_examples=20)
@given(DEPTHS, SEEDS)
def test_a_trained_bare_network_is_a_straight_line_at_any_depth(hidden, seed):
    _, _, net = trained(Recipe(hidden, "bare", epochs=3, seed=seed))

    def lead(x, y):
        return regions.lead(0, digits.forward(net, [x, y]))

    for x, y in ((0.3, -1.2), (-2, 0.7)):
        flat = x * lead(1, 0) + y * lead(0, 1) + (1 - x - y) * lead(0, 0)
        assert lead(x, y) == pytest.approx(flat, abs=1e-9)


@settings(max_examples=20)
@given(DEPTHS, SEEDS)
def test_step_never_moves_its_hidden_rows(hidden, seed):
    points, start, net = trained(Recipe(hidden, "step", epochs=3, seed=seed))
    assert net.layers[:-1] == start.layers[:-1]
    assert net.layers[-1] != start.layers[-1]
    assert not any(playground.mean_blames(net, points.ready(points.training))[:-1])


@settings(max_examples=15)
@given(SEEDS)
def test_six_sigmoid_layers_pass_back_far_less_blame_than_tanh(seed):
    points = of_shape("spiral", 40, 0.02, seed)
    nets = (digits.untrained(Recipe([8] * 6, f, seed=seed), 2, 2) for f in ("sigmoid", "tanh"))
    sigmoid, tanh = (playground.mean_blames(net, points.ready(points.training)) for net in nets)
    assert tanh[0] > 1000 * sigmoid[0] > 0


def test_a_long_run_prints_some_of_its_epochs_ending_with_the_last(run):
    out = run("playground.py train --epochs 33 --points 4 --layers 2").out
    assert list(map(int, re.findall(r"^epoch +(\d+):", out, re.M))) == list(range(3, 34, 3))


def test_the_printed_table_shows_that_step_is_stuck(run):
    rows = run("playground.py train --squash step --epochs 2 --points 20").out
    assert re.search(r"hidden 2 +0\.0+ +0\.0+ +0\.0+\noutput +0\.\d*[1-9]", rows)


def table(columns, name="t.csv", grams=1000):
    """Three kinds of fruit, which only the tiny first column and the large second tell apart."""
    rng, lines = random.Random(0), [["width", "weight", "shelf"][:columns] + ["fruit"]]
    for k in range(60):
        wide, heavy = k % 3 == 1, k % 3 == 2
        row = [
            (1 + wide + rng.gauss(0, 0.1)) / 1000,
            (5 + heavy + rng.gauss(0, 0.1)) * grams,
            rng.random(),
        ]
        lines.append([f"{x:.6f}" for x in row[:columns]] + [["fig", "pear", "plum"][k % 3]])
    Path(name).write_text("".join(",".join(line) + "\n" for line in lines))
    return name


@pytest.mark.parametrize("columns", [2, 3])
def test_a_table_is_learned_whatever_its_units_and_two_columns_get_regions(run, columns):
    result = run("playground.py train --epochs 10 --layers 4 --shot t.png --data", table(columns))
    assert accuracy(result) == 1
    assert (len(decoded(Path("t.png").read_bytes())[0]) == regions.WIDTH) == (columns == 2)


def test_a_tables_scale_comes_from_its_training_rows_alone(run):
    found = datasets.table_of_numbers(Path(table(2)))
    wild = found._replace(testing=[Example([1e9, -1e9], 0)])
    assert of_table("t", wild).scale == of_table("t", found).scale


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("train --data t.csv --shape xor", "keep one"),
        ("play --data t.csv", "two columns"),
        ("play --layers 65", "64 neurons"),
        ("train --noise -1", "from 0 to 10"),
        ("train --rate 1e9 --squash bare", "blew up"),
    ],
)
def test_what_cannot_be_done_is_refused_in_one_line(run, words, said):
    table(3)
    assert said in run(f"playground.py {words}").refusal()


def test_the_map_has_the_colour_of_the_class_that_the_network_gives():
    points, _, net = trained(Recipe(8, "tanh", epochs=20), "moons", 60)
    picture = regions.picture(points._replace(training=[], testing=[]), net, [], regions.QUICK)
    x0, y0, x1, y1 = regions.map_area(net)
    seen = set()
    for spot in ((x, y) for x in range(x0, x1, 13) for y in range(y0, y1, 13)):
        chances = net.read(playground.scaled(regions.point_at(spot, points, net), points.scale))
        if max(chances) > 0.6:
            red, _, blue = picture.get(*spot).to_bytes(3, "big")
            seen.add((best(chances), BLUE if blue > red else ORANGE))
    assert seen == {(0, BLUE), (1, ORANGE)}


@pytest.mark.parametrize("layers", ["0", "1", "40,3", ",".join("2" * 20)])
def test_any_network_can_be_drawn(run, monkeypatch, layers):
    monkeypatch.setattr(regions.picture, "__defaults__", (regions.Care(15, 2),))
    run("playground.py train --epochs 1 --points 2 --noise 10 --shot p.png --layers", layers)
    assert Path("p.png").stat().st_size > 5000


@given(st.lists(st.binary(min_size=3, max_size=3), min_size=2, max_size=5), st.integers(1, 30))
def test_stretching_is_the_straight_line_between_rows(rows, height):
    for y, row in enumerate(fields.stretched(rows, height)):
        k, share = divmod((y + 0.5) / height * (len(rows) - 1), 1)
        wanted = [a + (b - a) * share for a, b in zip(rows[int(k)], rows[int(k) + 1])]
        assert list(row) == pytest.approx(wanted, abs=2)


def test_a_run_that_blows_up_is_advised_the_playgrounds_own_rate(run):
    assert "try --rate 0.02\n" in run("playground.py train --squash bare --rate 1e6").refusal()
