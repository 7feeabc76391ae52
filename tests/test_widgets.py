"""Every widget, opened by its command and worked with the events that the web page sends."""

import base64
import json
import os
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conv
import digits
from digits import weights_of
from lessonkit import datasets, load, png, training
from lessonkit.charts.colors import BLUE, ORANGE, PAPER
from lessonkit.datasets.points import of_shape
from lessonkit.disk.drawings import Collection
from lessonkit.widgets import BadEvent
from lessonkit.widgets.pads import Handwriting
from lessonkit.widgets.sliders import Gate

from makers import SEVEN, SHAPES, shape_folders

ONE = [[(50, 4), (46, 100)]]


class User:
    """Works a widget through its replies alone."""

    def __init__(self, widget):
        self.widget = widget
        self.send("look")

    def send(self, name, value=None):
        self.reply = json.loads(self.widget.answer(json.dumps({"name": name, "value": value})))
        return self

    def wait(self):
        while self.reply["next"] == "tick":
            self.send("tick")
        return self

    def parts(self, kind):
        every = [*self.reply["bar"], *self.reply["panels"]]
        for part in every:
            every += part.get("parts", [])
        return [part for part in every if part["kind"] == kind]

    def says(self, start):
        return any(part["words"].startswith(start) for part in self.parts("text"))

    def scores(self):
        return {part["label"]: part["figure"] for part in self.parts("score")}

    def draw(self, strokes, scale=2.4, left=20):
        for stroke in strokes:
            self.send("pad", [(left + round(x * scale), 20 + round(y * scale)) for x, y in stroke])
        return self


def color_at(address, x, y):
    """The colour of a picture in a reply, this share of the way across it and down it."""
    image = png.decode(png.chunks(base64.b64decode(address.partition(",")[2])))
    at = int(y * image.height) * image.width + int(x * image.width)
    return int.from_bytes(bytes(channel[at] for channel in image.colors), "big")


@pytest.fixture
def use(run, monkeypatch):
    """Runs a command under a standard output that takes its widget, as the site's does."""

    def use(command, *more):
        shown = []
        monkeypatch.setattr(sys.stdout, "show_widget", shown.append, raising=False)
        result = run(command, *more)
        assert result.status == 0, result.err
        return User(*shown)

    return use


# ---- Events


@pytest.mark.parametrize(
    "event",
    [
        "",
        "[]",
        "{}",
        "[" * 100_000,
        '{"name": ["bias"]}',
        '{"name": "close"}',
        '{"name": "bias"}',
        '{"name": "bias", "value": NaN}',
        '{"name": "bias", "value": 4}',
        '{"name": "bias", "value": "1"}',
        '{"name": "gate", "value": "NOR"}',
        '{"name": "gate", "value": {}}',
    ],
    ids=lambda event: event[:40],
)
def test_an_event_that_the_page_would_not_send_is_refused_and_changes_nothing(event):
    user = User(Gate())
    before = user.send("tick").reply
    with pytest.raises(BadEvent):
        user.widget.answer(event)
    assert user.send("tick").reply == before


@settings(max_examples=25)
@given(st.recursive(st.none() | st.floats() | st.integers(-9, 700) | st.text(max_size=2), st.lists))
def test_any_value_for_the_pad_is_a_whole_stroke_or_is_refused(reader, value):
    user = User(Handwriting(reader))
    try:
        assert len(user.send("pad", value).parts("pad")[0]["strokes"][0]) == len(value)
    except BadEvent:
        assert user.widget.pad.strokes == []


@pytest.fixture(scope="module")
def reader():
    model = load()
    return model._replace(net=digits.untrained(digits.Recipe(2), len(model.classes)))


# ---- Sliders


def test_the_gate_follows_its_sliders_and_its_choice(use):
    user = use("gate.py play")
    assert user.says("AND: 2 of 4")
    assert color_at(user.parts("picture")[0]["image"], 0.53, 0.48) != PAPER  # the square's middle
    assert user.send("bias", -1.75).says("AND: 4 of 4")
    assert color_at(user.parts("picture")[0]["image"], 0.53, 0.48) == PAPER
    assert user.send("weight 2", -2).send("gate", "XOR").says("XOR: 2 of 4")
    assert user.parts("table")[0]["rows"][1]["cells"] == ["0", "1", "-3.75", "0", "1", "wrong"]


def test_a_quick_picture_is_followed_by_a_sharp_one_and_then_by_rest(use):
    user = use("gate.py play").send("bias", 1)
    quick = user.parts("picture")[0]
    assert (user.reply["next"], user.send("look").reply["next"]) == ("look", None)
    sharp = user.parts("picture")[0]
    assert sharp["words"] == quick["words"] and len(sharp["image"]) > len(quick["image"])


def test_momo_steps_as_the_command_does_and_starts_again(use, run):
    user = use("momo.py play").send("Step").send("Step")
    user.send("learning rate", 0.15).send("first guess", 200)
    *_, last, verdict = run("momo.py --rate 0.15 --start 200 --steps 2").lines
    assert f"w = {float(user.scores()['the guess, w']):.2f}" in last
    assert user.says(verdict)
    assert user.send("Start again").scores()["the guess, w"] == "200"


def test_the_filter_shows_the_products_and_sums_of_the_real_network(use):
    user, net = use("conv.py play 4").send("filter", "3"), load().net
    pixels = datasets.for_testing([], [], load(), 4).testing[0].inputs
    sums = conv.convolve(conv.patches_of(pixels), net.layers[0])[3]
    for name, at, place in (
        ("picture", [231, 261], 65),
        ("map", [120, 160], 32),
        ("map", [0, 0], 0),
    ):
        user.send(name, at)
        assert any(f"the sum is {sums[place]:.2f}." in part["words"] for part in user.parts("text"))
        words = [word[2] for word in user.parts("picture")[0]["words"]]
        products = list(map(float, words[words.index("products") + 1 :][:25]))
        assert sum(products) + net.layers[0][1][3] == pytest.approx(sums[place], abs=0.2)


def test_the_filters_map_fills_in_as_it_slides(use):
    def filled():
        return int(re.search(r"has (\d+) of", user.parts("picture")[-1]["alt"])[1])

    user = use("conv.py play").send("Reset").send("Step").send("Step")
    assert (filled(), user.says("The filter is at row 1, column 3")) == (3, True)
    user.send("map", [300, 420]).send("Start").wait()
    assert (filled(), user.says("The filter is at row 10, column 10")) == (6, True)
    assert user.send("Start").send("tick").says("The filter is at row 1, column 1.")
    assert filled() == 1
    assert user.send("Pause").reply["next"] != "tick"


# ---- Pads


def test_the_pad_reads_after_every_stroke_with_undo_tidy_and_clear(use):
    user = use("handwriting.py draw")
    assert set(user.parts("lights")[0]["layers"][0]) == {PAPER}
    assert user.draw([[(84, 4), (40, 100)]], scale=1.2, left=170).says("1 (")
    one = user.parts("lights")[0]
    assert user.draw([SEVEN[0][:2]], scale=1.2, left=170).says("7 (")
    seven = user.parts("lights")[0]
    assert seven["layers"] != one["layers"] and BLUE in seven["layers"][0]
    assert [row[0] for row in user.parts("bars")[0]["rows"] if row[3]] == ["7"]
    assert user.send("Tidy").parts("lights")[0]["image"] != seven["image"]
    assert user.parts("pad")[0]["margin"] == (640 - 336) // 2
    assert user.send("Tidy").draw(ONE, scale=1.2, left=270).says("71 (")
    assert [card["figure"] for card in user.parts("score")] == ["7", "1"]
    assert user.send("Undo").says("7 (")
    assert user.send("Clear").says("Write a digit")
    assert user.send("Undo").says("7 (")  # it brings back what was cleared
    assert user.send("Clear").send("pad", [(170, 9), (190, 0), (360, 0), (240, 260)]).says("7 (")


def test_the_pad_asks_the_network_once_for_each_mark(reader, monkeypatch):
    user, asked, forward = User(Handwriting(reader)), [], digits.forward
    monkeypatch.setattr(digits, "forward", lambda net, x: asked.append(x) or forward(net, x))
    user.draw(ONE)
    assert len(asked) == 1


def drawings(folder="d"):
    return sorted(p.parent.relative_to(folder).as_posix() for p in Path(folder).rglob("*.png"))


def test_collecting_keeps_classes_even_saves_at_once_and_leads_to_a_reader(use, run, capsys):
    def collect(command, names):
        user = use(command)
        assert user.send("Save").says("Not saved") and not user.reply["wrote"]
        for name in names:
            assert user.says(f"Draw: {name}")
            before = drawings().count(name)
            user.draw(SHAPES[name], scale=2.4 - before)  # copies would count as one
            assert user.send("Save").reply["wrote"] and drawings().count(name) == before + 1
        user.widget.close()
        return capsys.readouterr().out

    first = collect("handwriting.py collect d --classes box,cross,roof", [*SHAPES, "box"])
    assert "d holds box: 2, cross: 1, roof: 1" in first and "train --data d" in first
    assert "box: 2, cross: 2, roof: 2" in collect("handwriting.py collect d", ["cross", "roof"])
    run("digits.py train --data d --hidden 0 --epochs 20 --save m.json")
    assert use("handwriting.py draw --model m.json").draw(SHAPES["roof"], scale=1.5).says("roof (")


def test_a_drawing_saved_under_the_wrong_class_is_taken_back_and_moved(use):
    user = use("handwriting.py collect d --classes box,roof --writer ann")
    assert user.send("Take back").says("You have saved nothing")
    assert user.draw(SHAPES["roof"]).send("Save").says("Saved as box")
    content = next(Path("d/ann/box").iterdir()).read_bytes()
    assert user.draw([[(0, 0), (90, 90)]]).send("Take back").says("Save or clear")
    assert user.send("Clear").send("Take back").says("Taken out of box")
    assert (drawings(), user.parts("chips")[0]["counts"]) == ([], [0, 0])
    assert user.send("drawings of each class", "roof").says("Draw: roof")
    assert user.send("Save").parts("chips")[0]["counts"] == [0, 1]
    assert next(Path("d/ann/roof").iterdir()).read_bytes() == content
    assert user.draw(SHAPES["box"]).send("Save").send("Take back").says("Taken out of box")
    user.widget.close()  # which must not put it back
    assert drawings() == ["ann/roof"]
    for writer, counts in (("ANN", {"box": 0, "roof": 1}), ("bo", {"box": 0, "roof": 0})):
        assert Collection(Path("d"), [], writer).counts == counts


def test_a_drawing_left_on_the_pad_is_saved_once(use, capsys):
    user = use("handwriting.py collect d --classes a,b").draw(SHAPES["cross"][:1])
    user.widget.close()
    user.widget.close()
    assert drawings() == ["a"] and "left on the pad is saved as" in capsys.readouterr().out


def test_a_drawing_whose_folder_has_failed_stays_on_the_pad_and_is_kept_elsewhere(use, monkeypatch):
    user = use("handwriting.py collect d --classes a").draw(SHAPES["box"])
    Path("d/a").rmdir()
    Path("d/a").touch()
    Path("spare").mkdir()
    monkeypatch.setattr("tempfile.tempdir", "spare")
    assert user.send("Save").says("Not saved") and user.parts("pad")[0]["strokes"]
    user.widget.close()
    assert drawings("spare") == ["."]


def test_classes_and_writers_are_not_taken_for_one_another(run):
    shape_folders(Path("d/ann"), each=1)
    shape_folders(Path("e"), each=1)
    assert "add --writer" in run("handwriting.py collect d").refusal()
    assert "is a class" in run("handwriting.py collect e --writer Box").refusal()
    for name in ("", "../up", "nul"):
        assert "--writer" in run("handwriting.py collect d --writer", name).refusal()


@pytest.mark.parametrize(
    "names", ["../up,b", "a/b,c", ".hidden,b", "nul,b", "a,A", "a,,b", "a\x1b,b"]
)
def test_a_class_that_cannot_be_a_folder_is_refused_and_nothing_is_made(run, monkeypatch, names):
    monkeypatch.setattr("lessonkit.widgets.show", print)  # a name let through opens no browser
    refusal = run("handwriting.py collect d --classes", names).refusal()
    assert "--classes: " in refusal or "the class name" in refusal
    assert os.listdir() == []


# ---- Training


def test_the_playground_steps_pauses_resets_and_follows_its_choices(use):
    user = use("playground.py play --points 20 --layers 3").wait()
    widget, start = user.widget, user.reply["panels"]
    first = weights_of(widget.net)
    assert user.send("Step").send("Step").wait().scores()["epoch"] == "2"
    assert user.send("Start").parts("button")[0]["label"] == "Pause"
    user.send("tick").send("Pause").wait()
    paused = weights_of(widget.net)
    assert weights_of(user.send("tick").widget.net) == paused != first
    assert user.send("learning rate", "0.01").wait().says("The learning rate starts at 0.01")
    assert weights_of(widget.net) == paused
    user.send("learning rate", "usual").send("Reset").wait()
    assert (weights_of(widget.net), user.reply["panels"]) == (first, start)
    user.send("shape", "xor").send("activation function", "none")
    user.send("layers", "3").send("neurons", "2")
    assert (widget.net.sizes(), widget.net.squash) == ([2, 2, 2, 2, 2], "bare")
    xor = of_shape("xor", 20, 0.02, 1)
    assert widget.run.examples == xor.ready(xor.training)
    assert len(user.parts("table")[0]["rows"]) == 3 and user.says("A neuron's blame is")


def test_step_goes_to_the_end_of_the_epoch_that_has_begun(use):
    user = use("digits.py play --examples 60 --classes 0,1,7 --hidden 0 --epochs 3")
    user.send("One batch").wait().send("One batch").send("Step").wait()
    assert (user.scores()["epoch"], user.widget.run.seen) == ("1", 0)


def test_the_playground_ends_on_the_figure_that_train_prints(use, run):
    flags = "--points 30 --layers 4 --squash tanh --epochs 6 --noise 0.1 --seed 3 --skip-known"
    user = use(f"playground.py play {flags}").send("Start").wait()
    printed = run(f"playground.py train {flags}").out
    right, loss = (
        re.search(r"\((\d+) of 30\)", printed)[1],
        re.findall(r"loss ([\d.]+)", printed)[-1],
    )
    assert user.scores()["test"] == f"{int(right) / 30:.1%}"
    assert f"{user.widget.history[-1][1].train.loss:.4f}" == loss
    assert user.send("Start").wait().scores()["epoch"] == "12"


def test_clicked_points_are_drawn_under_the_pointer_and_learned(use):
    user = use("playground.py play --points 20 --layers 3 --epochs 4 --rate 1")
    assert user.send("shape", "blank").send("Start").says("Click the square")
    assert user.reply["next"] != "tick"  # there is nothing to train on yet
    for x, other, color in ((150, False, BLUE), (350, True, ORANGE)):
        square = user.send("square", {"at": [x, 100], "other": other}).parts("picture")[0]
        assert color_at(square["image"], x / square["width"], 100 / square["height"]) == color
    user.send("square", {"at": [5, 100]})  # beside the square
    assert user.send("Start").wait().says("Done")
    assert user.scores() == {"epoch": "4", "training": "100.0%"}
    assert len(user.widget.run.examples) == 2
    assert user.send("Undo").send("Undo").send("Undo").says("Click the square")


def test_a_tables_names_reach_the_page_as_they_are(use):
    names = ["\u0915\u092e\u0932", "<b>fig</b>"]
    rows = [f"{k % 2 + k / 99},{150_000.5 + 700 * (k % 7)},{names[k % 2]}\n" for k in range(30)]
    Path("t.csv").write_text("".join(["width,price,label\n", *rows]), encoding="utf-8")
    user = use("playground.py play --data t.csv --layers 2").send("Step").wait()
    assert sorted(user.parts("chips")[0]["options"]) == sorted(names)
    assert "shape" not in [menu["label"] for menu in user.parts("menu")]


@pytest.mark.parametrize("flags", ["--layers 3", "--layers 3,3 --squash none --batch 1"])
def test_a_network_that_blows_up_stops_and_the_widget_says_why(use, flags):
    user = use(f"playground.py play --points 20 --rate 1e20 {flags}").send("Start").wait()
    assert user.says("The weights grew too large") and user.parts("button")[0]["label"] == "Start"


def test_the_digits_widget_trains_the_network_that_train_does_and_reads_with_it(use, run):
    user = use("digits.py play --examples 60 --classes 0,1,7 --hidden 0 --epochs 3")
    user.send("hidden neurons", "8").send("activation function", "tanh").draw(ONE, scale=1.5).wait()
    guess = user.parts("bars")[0]
    assert user.send("One batch").send("One batch").wait().says("Epoch 1: batch 2 of 6")
    assert user.parts("bars")[0] != guess
    assert user.send("Start").wait().says("1 (") and user.says("Done")
    assert [round(6 * at) for at, _ in user.widget.history] == [0, 1, 2, 3, 4, 5, 6, 12, 18]

    found = datasets.for_training((), ["0", "1", "7"], 60)
    net = training.trained(found.training, 3, digits.Recipe(8, "tanh"), epochs=3)
    assert weights_of(user.widget.net) == weights_of(net)
    assert user.scores()["test"] == f"{digits.score(net, found.testing).accuracy:.1%}"
    assert user.parts("score")[2]["note"] == f"on all {len(found.testing):,}"


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "test"), [("--examples 100", "80.8%"), ("", "92.2%")])
def test_the_digits_widget_ends_on_the_worksheets_figures(use, flags, test):
    user = use(f"digits.py play {flags}").send("Start").wait()
    assert user.scores()["test"] == test
    first_epoch = [scores.test.accuracy for at, scores in user.widget.history if at <= 1]
    assert len(first_epoch) > 10
    assert max(after - before for before, after in zip(first_epoch, first_epoch[1:])) < 0.3
