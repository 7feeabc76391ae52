"""The playground: its shapes and scale, the chapter's argument, tables, and its picture."""

import random
import re
import shlex
from copy import deepcopy
from pathlib import Path
from statistics import fmean, pstdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import digits
import playground
from digits import Example
from lessonkit import models, training
from lessonkit.charts import regions
from lessonkit.datasets.points import of_shape
from playground import Recipe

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


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("train --data t.csv --shape xor", "keep one"),
        ("play --data t.csv", "two columns"),
        ("play --layers 65", "64 neurons"),
        ("train --label fruit", "add --data"),
        ("train --save m.json", "add --data"),
        ("train --data t.csv --label=", "no column ''"),
        ("train --data t.csv --label -1", "no column '-1'"),
        ("train --data t.csv --ignore width,,shelf", "no column ''"),
        ("train --data t.csv --ignore 99999999999999999999", "from 1 to 4"),
        ("train --data t.csv --save t.csv", "will not be replaced"),
        ("predict 1,2", "needs --model"),
        ("predict 1,2 --model none.json", "json; make one with playground.py"),
        ("predict --model bundled 1,2", "reads pictures, not rows of a table"),
        ("train --noise -1", "from 0 to 10"),
        ("train --rate 1e9 --squash bare", "blew up"),
    ],
)
def test_what_cannot_be_done_is_refused_in_one_line(run, words, said):
    table(3)
    assert said in run(f"playground.py {words}").refusal()


def test_a_run_that_blows_up_is_advised_the_playgrounds_own_rate(run):
    assert "try --rate 0.02\n" in run("playground.py train --squash bare --rate 1e6").refusal()


def test_a_half_trained_network_gets_advice_but_overlapping_classes_are_no_fault(run):
    command = "playground.py train --layers 2 --epochs 20"
    assert "Try more --epochs" in run(command, "--shape", "circle", "--points", 60).out
    Path("t.csv").write_text("\n".join(f"{k / 7},{(k > 40) != (k % 6 == 0)}" for k in range(80)))
    assert "Try" not in run(command, "--data", "t.csv").out
    assert "Try --rate 0.2" in run(command, "--data", "t.csv", "--rate", 0.001).out


def test_a_score_stands_beside_that_of_the_commonest_class(run):
    rng = random.Random(0)
    rows = [f"{rng.random()},{'well' if k % 20 else 'ill'}" for k in range(200)]
    Path("t.csv").write_text("\n".join(rows))
    out = run("playground.py train --data t.csv --epochs 2 --layers 2").out
    assert "commonest class, well, would score 95.00%" in out
    assert "no better than that" in out
    assert "too small" not in out
    assert "blame" not in out


def test_a_truth_table_is_learned_whole_and_has_no_test(run):
    Path("t.csv").write_text("a,b,label\n0,0,0\n0,1,1\n1,0,1\n1,1,0")
    result = run("playground.py train --data t.csv --epochs 200")
    assert result.lines[-1] == "training accuracy 100.00% (4 of 4)"
    assert "there is no test" in result.out


TRAIN = "playground.py train --data t.csv --layers 4 --epochs 8 --save m.json"
PREDICT = "playground.py predict --model m.json"


@pytest.fixture
def leaves(run):
    """A saved model. A long leaf is an oak, and a short one is an ash only if its edge is plain."""
    edges, trees = ["plain", "saw, fine"], ["oak", "elm", "ash"]
    rows = [
        f'{k},{k / 10 + 10 * (k % 3 == 0)},"{edges[k % 3 == 1]}",{k % 2},{trees[k % 3]}'
        for k in range(45)
    ]
    Path("t.csv").write_text("\n".join(["id,length,edge,wet,tree", *rows]))
    return run(TRAIN, "--label", "tree", "--ignore", "wet")


def test_a_saved_network_answers_for_a_typed_row(run, leaves):
    assert "too small to mean much" in leaves.out
    assert re.fullmatch(r"tree: oak, with a chance of [6-9]\d\.\d%\n", run(PREDICT, "13,plain").out)
    assert "tree: ash" in run(PREDICT, "−0.5", "cm,", "PLAIN").out
    assert "tree: elm" in run(PREDICT, '2,"saw, fine"').out
    assert "length is far from" in run(PREDICT, "1300,plain").out
    suggested = next(line for line in leaves.lines if " predict " in line)
    assert "tree: ash" in run(PREDICT, shlex.split(suggested)[-1]).out


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("Edge;note;LENGTH\nplain;new;13,5\nplain;;2\nwavy;;2\nplain;old;?", 2),
        ("13.5,plain\n2,plain\n2,wavy\n,plain", 1),
    ],
)
def test_a_file_of_new_rows_is_matched_by_name_or_else_by_order(run, leaves, content, first):
    Path("new.csv").write_text(content)
    said = ["oak, with", "ash, with", "because edge is 'wavy'", "because length is missing"]
    lines = run(PREDICT, "--data", "new.csv").lines
    assert [line.partition(":")[0] for line in lines] == [f"line {first + k}" for k in range(4)]
    assert all(words in line for words, line in zip(said, lines))


def test_a_wrong_question_for_a_saved_network_gets_one_line(run, leaves):
    Path("new.csv").write_text("length,colour\n2,red")
    for words, said in {
        "": "needs 2 values",
        "1,plain,3": "give length (a number), edge (plain or saw, fine)",
        "nan,plain": "length is missing",
        "1e999,plain": "length is '1e999'",
        "1,wavy": "edge is 'wavy'; give",
        "--data new.csv": "new.csv: edge; add them",
        "1,plain --data new.csv": "not both",
    }.items():
        assert said in run(f"{PREDICT} {words}").refusal()
    assert "use playground.py predict" in run("digits.py test --model m.json").refusal()


def test_new_rows_with_no_names_are_never_matched_to_the_wrong_columns(run):
    Path("t.csv").write_text("\n".join(f"{k % 2},{k % 2 + k / 99},{k / 7}" for k in range(30)))
    run(TRAIN, "--ignore", "3")
    Path("new.csv").write_text("1.1")
    assert run(PREDICT, "--data", "new.csv").out.startswith("line 1: 1,")
    Path("new.csv").write_text("1.1,0.5")
    assert "give only these columns" in run(PREDICT, "--data", "new.csv").refusal()


def test_a_model_of_another_label_is_kept(run, leaves):
    assert "m-old.json" in run(TRAIN, "--label", "edge").out
    assert models.load(Path("m-old.json")).table.label == "tree"


def test_an_interrupted_run_is_saved_and_replaces_nothing(run, leaves, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = Path("m.json").read_bytes()
    monkeypatch.setattr(training.Run, "end_epoch", interrupt)
    assert run(TRAIN, "--label", "tree").status == 130
    assert Path("m.json").read_bytes() == before
    assert models.load(Path("m-unfinished.json")).trained["interrupted"]
