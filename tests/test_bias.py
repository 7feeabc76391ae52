"""The closing project: find whose writing a network misreads, and train it further on theirs."""

import json
import math
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import digits
import lessonkit
import tidy
from lessonkit import datasets, models
from lessonkit.charts.canvas import Canvas
from lessonkit.charts.colors import RED
from lessonkit.commands.findings import luck

from makers import decoded, shape_folders


@pytest.fixture
def school(run, some_digits):
    """A model of 0, 1 and 7, and three writers of them. The third lays each 1 on its side."""
    found = datasets.for_training([], ["0", "1", "7"], 210, tests=0)
    net = digits.untrained(digits.Recipe(4), 3)
    digits.train(net, found.training[:120])
    lessonkit.save(net, "start.json", found.training[:120], found.classes)
    for k, one in enumerate(found.training[120:]):
        writer, rows = f"writer-{'abc'[k // 30]}", tidy.rows_of(one.inputs)
        if writer == "writer-c" and one.label == 1:
            rows = tidy.columns(rows)
        page = Canvas(48, 48)
        page.digit(-1, -1, b"".join(rows), 4)
        path = Path("class", writer, found.classes[one.label], f"{k}.png")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page.png())
    return "--model start.json --data class"


@given(*[st.integers(0, 8)] * 4)
def test_luck_is_the_share_of_deals_that_give_so_many_mistakes_or_more(a, b, c, d):
    deals = [math.comb(a + b, k) * math.comb(c + d, a + c - k) for k in range(a + c + 1)]
    own, other = digits.Score(b, a + b, 0), digits.Score(d, c + d, 0)
    assert luck(own, other) == pytest.approx(sum(deals[a:]) / sum(deals))


def test_bias_finds_the_class_and_the_writer_that_were_planted(run, school):
    out = run(f"examine.py bias {school}").out
    assert re.findall(r"reads the (.*) much worse", out) == ["pictures of 1", "writing of writer-c"]
    assert re.search(r"^  1 +30 +\S+% +9\d\.\d% +1 read as [07] \(\d+\)  <- much worse$", out, re.M)
    assert "of 2,000 MNIST test digits" in out
    assert any(row.count(RED) > 100 for row in decoded(Path("bias.png").read_bytes()))
    assert "could be chance" in run(f"examine.py bias {school}/writer-a --tests 1").out


def test_bias_sets_a_model_of_drawings_against_itself(run):
    shape_folders(Path("ours"), each=4)
    shape_folders(Path("theirs"), each=2, seed=1)
    run("digits.py train --data ours --hidden 0 --epochs 5 --save m.json")
    out = run("examine.py bias --model m.json --data theirs").out
    assert ("the others" in out, "MNIST" in out) == (True, False)
    assert "add --data FOLDER" in run("examine.py bias").refusal()


def test_mistakes_with_no_model_points_to_bias(run, briefly):
    briefly(1)
    shape_folders(Path("class"), each=2, names="017")
    out = run("examine.py mistakes --data class").out
    assert re.search(r"examine\.py\S* bias --data class\n", out)


def test_going_on_learns_the_new_style_and_shows_what_was_forgotten(run, school):
    start = models.load(Path("start.json"))
    out = run(f"digits.py train {school}/writer-c --forget --save next.json").lines
    before, after = ([float(n) for n in re.findall(r"([\d.]+)%", line)] for line in out[-3:-1])
    assert out[-2].endswith("of 3,143 MNIST test digits")
    assert after[0] > before[0]
    assert 85 < after[1] != before[1]
    assert out[-1].startswith(f"test accuracy {after[0]:.2f}%")
    model = models.load(Path("next.json"))
    assert (model.classes, model.mean_ink) == (start.classes, start.mean_ink)
    assert (model.record.bundled, len(model.record.others)) == (start.record.bundled, 2 * 24)
    assert model.trained["jiggle"]
    assert models.load(Path("start.json")) == start


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("digits.py train --hidden 32", "196-4-3 sigmoid network.*leave out --hidden"),
        ("digits.py train --layers 4,4", "leave out --hidden or --layers"),
        ("digits.py train --squash relu", "leave out --squash"),
        ("conv.py train --filters 8", "leave out --filters"),
    ],
)
def test_a_flag_that_contradicts_the_model_is_refused(run, command, said):
    lessonkit.save(digits.untrained(digits.Recipe(4), 3), "m.json", [])
    assert re.search(said, run(f"{command} --model m.json").refusal())


def test_going_on_keeps_a_models_filters_and_takes_flags_that_agree(run):
    shape_folders(Path("d"), each=3)
    run("conv.py train --data d --filters 2 --hidden 3 --epochs 1 --save m.json")
    out = run(
        "digits.py train --model m.json --data d --hidden 3 --epochs 1 --no-jiggle --save n.json"
    )
    assert "2 filters" in out.out
    assert "MNIST" not in out.out
    first, second = (models.load(Path(name)) for name in ("m.json", "n.json"))
    assert first.net.layers[0] != second.net.layers[0]
    assert (second.trained["jiggle"], second.trained["earlier"]) == (False, first.trained)


def test_going_on_from_version_1_records_the_new_pictures_and_keeps_the_caveat(run):
    shape_folders(Path("d"), each=5)
    run("digits.py train --data d --hidden 0 --epochs 1 --save m.json")
    stored = json.loads(Path("m.json").read_text())
    del stored["record"], stored["filters"]
    Path("m.json").write_text(json.dumps({**stored, "version": 1}))
    run("digits.py train --model m.json --data d --epochs 1 --save n.json")
    tested = run("digits.py test --model n.json --data d")
    assert "a fair test if none was trained on" in tested.out
    assert tested.lines[-1].endswith(" of 3)")
