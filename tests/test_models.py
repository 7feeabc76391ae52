"""Model files: what is kept, what is refused, and that every released version still opens."""

import json
import shutil
from pathlib import Path

import pytest

import digits
import lessonkit
from digits import Example, Recipe
from lessonkit import models
from lessonkit.disk import READER

from makers import shape_folders


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("version", "1"),
        ("sizes", [196]),
        ("filters", -1),
        ("record", {"bundled": "?", "others": ""}),
        ("record", [1]),
        ("sizes", [196, True, 3]),
        ("sizes", None),
        ("squash", ["relu"]),
        ("classes", ["a", "a", "b"]),
        ("classes", [1, 2, 3]),
        ("mean_ink", 7),
        ("trained", 7),
        ("stretched", 1),
        ("table", {}),
        ("table", {"label": "a", "columns": [{"name": "b", "words": []}], "scale": [[0, 1]]}),
        (
            "table",
            {"label": 1, "columns": [{"name": "b", "words": []}] * 196, "scale": [[0, 1]] * 196},
        ),
        ("weights", [0.5]),
        ("weights", [float("nan")] * 803),
        ("weights", [10**400] * 803),
        ("weights", ["0"] * 803),
    ],
)
def test_a_damaged_model_is_refused(run, field, value):
    lessonkit.save(digits.untrained(Recipe(4), 3), "m.json", [], classes="abc")
    assert lessonkit.load("m.json").classes == list("abc")
    Path("m.json").write_text(json.dumps({**json.loads(Path("m.json").read_text()), field: value}))
    assert f"damaged: its {field!r}" in run("digits.py test --model m.json").refusal()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "cut short"),
        (READER.read_bytes()[:5000], "cut short"),
        (b"\x89PNG", "not a model"),
        (b"[" * 100_000, "not a model"),
        (b"[1]", "not a model"),
        (b'{"format": "neurons-by-hand model", "version": 4}', "newer format"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_model_is_refused(run, content, said):
    Path("m.json").write_bytes(content)
    assert said in run("digits.py test --model m.json").refusal()


def test_a_version_1_model_opens_whole(tmp_path):
    text = (
        '{"format":"neurons-by-hand model","version":1,"sizes":[196,2],"squash":"sigmoid",'
        '"classes":["\u0915","b"],"mean_ink":0.125,"trained":{"seed":1},"weights":[ROWS,0.5,-1]}'
    ).replace("ROWS", ",".join(["0.25"] * 196 + ["0"] * 196))
    (tmp_path / "m.json").write_text(text, encoding="utf-8-sig")  # as Notepad may save it
    model = models.load(tmp_path / "m.json")
    assert model.record == models.Record(partial=True)
    assert model.net.layers == [([[0.25] * 196, [0] * 196], [0.5, -1])]
    assert (model.classes, model.mean_ink, model.trained) == (["\u0915", "b"], 0.125, {"seed": 1})


def test_a_version_1_model_scores_as_it_did_in_its_release(run):
    weights = [round((at * 7919 % 201 - 100) / 100, 2) for at in range(197 * 5 + 6 * 10)]
    stored = {"format": models.FORMAT, "version": 1, "sizes": [196, 5, 10], "squash": "tanh"}
    stored.update(classes=list("0123456789"), mean_ink=0.13, trained={}, weights=weights)
    Path("m.json").write_text(json.dumps(stored))
    assert run("digits.py test --model m.json").lines[-1] == "test accuracy 7.26% (726 of 10000)"


def test_a_version_2_model_opens_whole(tmp_path):
    text = (
        '{"format":"neurons-by-hand model","version":2,"filters":0,"sizes":[1,1,1,2],'
        '"squash":"relu","classes":["a","b"],"mean_ink":0.125,"trained":{"seed":1},'
        '"record":{"bundled":"Ag==","others":"2QTh8eAo"},"weights":[1,2,3,4,5,6,7,8]}'
    )
    (tmp_path / "m.json").write_text(text)
    model = models.load(tmp_path / "m.json")
    assert model.net.layers == [([[1]], [2]), ([[3]], [4]), ([[5], [6]], [7, 8])]
    first, second, third = list(models.bundled_places())[:3]
    pictures = (first, second, third, bytes(196), b"\xff" * 196)
    assert [pixels in model.record for pixels in pictures] == [False, True, False, True, False]


def test_a_saved_network_of_any_depth_comes_back_with_its_record(tmp_path, some_digits):
    net = digits.untrained(Recipe([5, 4, 3], "relu"), 10)
    own = [Example(bytes([17 * k]) * 196, 0) for k in range(9)]
    lessonkit.save(net, str(tmp_path / "m.json"), some_digits[:200] + own[:5])
    model = lessonkit.load(str(tmp_path / "m.json"))
    assert model.net.sizes() == [196, 5, 4, 3, 10]
    assert digits.weights_of(model.net) == [round(w, 4) for w in digits.weights_of(net)]
    recorded = [one for one in some_digits + own if one.inputs in model.record]
    assert recorded == some_digits[:200] + own[:5]
    assert len(repr(model)) < 300


def test_a_model_of_plain_numbers_is_not_taken_for_one_of_pictures(run):
    lessonkit.save(digits.untrained(Recipe(3), 2, inputs=4), "m.json", [Example([1, 2, 3, 4], 0)])
    assert "takes 4 numbers, not a picture" in run("digits.py test --model m.json").refusal()


def test_a_film_is_refused_from_its_first_bytes(run, monkeypatch):
    Path("film.mp4").write_bytes(b"\0\0\0 ftypisom" + bytes(5000))
    monkeypatch.setattr(json, "loads", None)
    assert "is not a model" in run("digits.py test --model film.mp4").refusal()


def test_a_model_with_a_squash_that_is_not_here_names_it(run, monkeypatch):
    lessonkit.save(digits.untrained(Recipe(4, "relu"), 3), "m.json", [])
    monkeypatch.delitem(digits.SQUASHES, "relu")
    assert "function 'relu', which is not here" in run("digits.py test --model m.json").refusal()


def test_a_version_3_model_opens_whole_and_is_saved_as_it_was(tmp_path):
    text = (
        '{"format":"neurons-by-hand model","version":3,"filters":0,"sizes":[3,2],"squash":"relu",'
        '"classes":["a","b"],"mean_ink":0,"stretched":true,"table":{"label":"kind","columns":'
        '[{"name":"cm","words":[]},{"name":"edge","words":["flat","wavy"]}],'
        '"scale":[[5.0,2.0],[0.5,0.5],[1.0,0]]},"trained":{},"record":{"bundled":"","others":""},'
        '"weights":[1,2,3,4,5,6,7,8]}'
    )
    (tmp_path / "m.json").write_text(text)
    model = models.load(tmp_path / "m.json")
    columns = [models.Column("cm"), models.Column("edge", ("flat", "wavy"))]
    assert model.table == models.Table("kind", columns, [(5, 2), (0.5, 0.5), (1, float("inf"))])
    assert model.stretched
    assert models.encoded(model).decode().replace("\n", "") == text


def test_a_record_knows_a_picture_by_its_source_whatever_ink_was_found():
    trained_on, found_again, stranger = (models.Pixels(bytes([k]) * 196) for k in (17, 34, 51))
    trained_on.source = found_again.source = b"the same file"
    record = models.Record().adding([Example(trained_on, 0)])
    assert [pixels in record for pixels in (found_again, stranger)] == [True, False]


def test_saving_keeps_a_model_of_another_task_under_a_new_name(run):
    shape_folders(Path("shapes"), each=3)
    shutil.copytree("shapes", "others")
    train = "digits.py train --hidden 2 --save m.json --data"
    run(f"{train} shapes")
    assert "-old" not in run(f"{train} shapes --seed 2").out
    for flags, old in ("others", "m-old.json"), ("others --classes box,roof", "m-old-2.json"):
        before = Path("m.json").read_bytes()
        assert f"That one is now {old}." in run(f"{train} {flags}").out
        assert Path(old).read_bytes() == before != Path("m.json").read_bytes()


def test_saving_keeps_a_model_of_other_pictures_with_the_same_names(run):
    for ink in (17, 34):
        pictures = [Example(bytes([ink]) * 196, 0)]
        lessonkit.save(digits.untrained(Recipe(0), 2), "m.json", pictures)
    assert bytes([17]) * 196 in lessonkit.load("m-old.json").record
