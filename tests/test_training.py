"""digits.py train, test, show and check, and the model files between them."""

import json
import re
from pathlib import Path

import pytest

import digits
import tidy
from digits import Recipe
from lessonkit import DATA, datasets, models

from makers import shape_folders

LAST_LINE = re.compile(r"test accuracy (\d+\.\d\d)% \((\d+) of (\d+)\)")


@pytest.fixture
def shapes(run):
    """A command that trains on thirty drawings in a moment."""
    shape_folders(Path("shapes"))
    return "digits.py train --data shapes --hidden 4 --epochs 6"


def accuracy(result):
    return float(LAST_LINE.fullmatch(result.lines[-1])[1])


def test_the_defaults_reach_91_percent_and_the_saved_model_agrees(run):
    trained = run("digits.py train --save new/mine.json")
    assert accuracy(trained) >= 91
    assert trained.lines[-1].endswith(" of 10000)")
    assert "196-32-10 sigmoid network, 6,634 parameters" in trained.out
    assert (
        len(re.findall(r"^epoch +\d+: loss .*, training .*%, test .*%$", trained.out, re.M)) == 10
    )
    assert run("digits.py test --model new/mine.json").lines[-1] == trained.lines[-1]

    stored = json.loads(Path("new/mine.json").read_text())
    assert (stored["version"], stored["sizes"], stored["squash"]) == (1, [196, 32, 10], "sigmoid")
    assert stored["classes"] == list("0123456789")
    assert stored["mean_ink"] == pytest.approx(0.13, abs=0.01)
    assert stored["trained"].items() >= {"examples": 2000, "epochs_done": 10, "seed": 1}.items()
    assert all(w == round(w, 4) for w in stored["weights"])

    shown = run("digits.py show 0 --model new/mine.json").out
    assert "test 0 is labelled 7" in shown
    assert "the answer is 7" in shown
    assert len(re.findall(r"\|  \d +\d+\.\d%", shown)) == 10
    assert "196 x 32 = 6,272 weights, and 32 biases" in shown
    assert "in all: 6,634 parameters" in shown
    assert "give 0 to 9999" in run("digits.py show 10000 --model new/mine.json").refusal()


def test_the_bundled_reader_reaches_98_5_percent_in_400_kb(run):
    result = run("digits.py test")
    assert "bundled digit reader" in result.lines[0]
    assert accuracy(result) >= 98.5
    assert models.READER.stat().st_size < 400_000


@pytest.mark.parametrize(
    ("recipe", "least"),
    [
        *((Recipe(squash=name), 0.75) for name in ("bare", "sigmoid", "tanh", "relu")),
        (Recipe(squash="step"), 0.35),
        (Recipe(hidden=0), 0.75),
        (Recipe(batch=1), 0.75),
        (Recipe(jiggle=True, squash="relu"), 0.75),
    ],
)
def test_each_recipe_trains_at_its_default_rate(some_digits, recipe, least):
    net = digits.trained(some_digits[:300], 10, recipe._replace(epochs=5))
    assert digits.score(net, some_digits[300:]).accuracy >= least


def test_a_seed_repeats_a_run_and_other_choices_change_it(some_digits):
    recipes = [{}, {}, {"seed": 2}, {"jiggle": True}, {"steady": True}]
    first, *others = (
        digits.trained(some_digits[:20], 10, Recipe(4, epochs=2, **r)) for r in recipes
    )
    assert [first == other for other in others] == [True, False, False, False]


def test_a_run_on_the_bundled_digits_tidies_nothing(run, monkeypatch):
    monkeypatch.setattr(tidy, "tidy", None)
    assert "(--examples all" in run("digits.py train --examples 10 --epochs 1 --classes 0,1").out


@pytest.mark.parametrize(("epochs", "run_for"), [(6, 5), (12, 6)])
def test_stopping_early_keeps_the_best_epoch_and_never_trains_on_what_it_watches(
    some_digits, monkeypatch, epochs, run_for
):
    examples, seen, snapshots = some_digits[:100], set(), []
    marks, learn = iter([3, 7, 5, 7, 6, 6, 9]), digits.learn

    def marked(net, held):
        assert held == examples[:10]
        snapshots.append([round(w, 4) for w in digits.weights_of(net)])
        return digits.Score(next(marks), 10, 1.0)

    monkeypatch.setattr(digits, "score", marked)
    monkeypatch.setattr(digits, "learn", lambda n, b, r: (seen.update(b), learn(n, b, r)))
    recipe = Recipe(hidden=3, epochs=epochs, stop_early=True)
    net = digits.untrained(recipe, 10)
    assert digits.train(net, examples, recipe) == 2
    assert len(snapshots) == run_for
    assert digits.weights_of(net) == snapshots[1]
    assert seen == set(examples[10:])


def test_stopping_early_is_reported(run, shapes):
    assert re.search(r"set aside +\d+.*kept epoch \d", run(f"{shapes} --stop-early").out, re.S)
    assert run(f"{shapes} --stop-early --examples 10").status == 0
    assert "10 or more" in run(f"{shapes} --stop-early --examples 9").refusal()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--squash step", "hidden layer got no slope"),
        ("--rate 500", "too large and it blew up. Try --rate 1.5"),
        ("--rate 0.0001", "too small. Try --rate 1.5"),
        ("", "add --save mine.json to keep it"),
    ],
)
def test_training_says_what_happened(run, shapes, flags, said):
    assert said in "\n".join(run(f"{shapes} {flags}").lines[:-1])


def test_a_network_that_overflows_is_refused_and_not_saved(run, shapes):
    result = run(f"{shapes} --squash bare --rate 1e30 --save m.json")
    assert "blew up" in result.refusal()
    assert "nan" not in result.out
    assert not Path("m.json").exists()


def test_ctrl_c_keeps_what_was_learned_and_spares_an_existing_model(run, shapes, monkeypatch):
    run(f"{shapes} --save m.json")
    finished, calls = Path("m.json").read_bytes(), iter(range(50))

    def jiggle(pixels, _):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return pixels

    monkeypatch.setattr(tidy, "jiggle", jiggle)
    result = run(f"{shapes} --jiggle --save m.json")
    assert (result.status, result.err) == (130, "")
    assert "after 2 whole epochs of 6" in result.out
    assert LAST_LINE.fullmatch(result.out.splitlines()[-1])
    assert Path("m.json").read_bytes() == finished
    assert digits.load(Path("m-unfinished.json"))[1].trained["interrupted"]


def test_a_pipe_that_closes_does_not_cost_the_model(shapes, monkeypatch):
    def closed_after_the_start(*words):
        if not words[0].startswith(("a 196", "each epoch")):
            raise BrokenPipeError

    monkeypatch.setattr("lessonkit.training_log.print", closed_after_the_start, raising=False)
    with pytest.raises(BrokenPipeError):
        digits.train_command(data=Path("shapes"), save=Path("m.json"))
    assert digits.load(Path("m.json"))[1].trained["epochs_done"] == 1


def test_the_bar_counts_every_example_of_every_epoch(some_digits, monkeypatch):
    bars = []
    monkeypatch.setattr(digits.progress.Bar, "advance", lambda bar, n: bars.append((bar.total, n)))
    digits.trained(some_digits[:15], 10, Recipe(hidden=0, epochs=2))
    assert bars == [(30, 10), (30, 5)] * 2


def test_save_replaces_only_a_model_and_only_with_one_that_learned(run, shapes):
    Path("notes.json").write_text("my homework")
    assert "will not be replaced" in run(f"{shapes} --save notes.json").refusal()
    assert "saved as my-network.json" in run(f"{shapes} --save").out
    assert "saved as my-network-2.json" in run(f"{shapes} --save --seed 2").out
    assert "saved as my-network.json;" in run(f"{shapes} --save my-network.json").out
    assert "my-network.json stays" in run(f"{shapes} --rate 500 --save my-network.json").out


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("version", "1"),
        ("sizes", [784, 4, 3]),
        ("sizes", [196, True, 3]),
        ("sizes", None),
        ("squash", ["relu"]),
        ("classes", ["a", "a", "b"]),
        ("classes", [1, 2, 3]),
        ("mean_ink", 7),
        ("trained", 7),
        ("weights", [0.5]),
        ("weights", [float("nan")] * 803),
        ("weights", [10**400] * 803),
        ("weights", ["0"] * 803),
    ],
)
def test_a_damaged_model_is_refused(run, field, value):
    models.save(models.Model([196, 4, 3], "relu", list("abc"), 0.1, {}, [0] * 803), Path("m.json"))
    assert digits.load(Path("m.json"))[1].classes == list("abc")
    Path("m.json").write_text(json.dumps({**json.loads(Path("m.json").read_text()), field: value}))
    assert f"damaged: its {field!r}" in run("digits.py test --model m.json").refusal()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "cut short"),
        (models.READER.read_bytes()[:5000], "cut short"),
        (b"\x89PNG", "not a model"),
        (b"[" * 100_000, "not a model"),
        (b"[1]", "not a model"),
        (b'{"format": "neurons-by-hand model", "version": 2}', "newer format"),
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
    net, model = digits.load(tmp_path / "m.json")
    assert net.layers == [([[0.25] * 196, [0] * 196], [0.5, -1])]
    assert (model.classes, model.mean_ink, model.trained) == (["\u0915", "b"], 0.125, {"seed": 1})


def test_check_shows_agreement_and_cost(run):
    out = run("digits.py check --hidden 3 --batch 2").out
    assert float(re.search(r"largest gap in 631 slopes: (\S+), so they agree", out)[1]) < 1e-5
    assert "nudging: 632 passes" in out


def test_the_original_mnist_files_give_the_bundled_digits(real_data, capsys):
    bundled, original = (
        tidy.load(path, (), 500, tests=500) for path in (None, real_data / "mnist")
    )
    assert bundled == original


def test_the_bundled_digits_are_all_there_and_are_never_tidied_again():
    split = datasets.for_training(DATA, (), 10**6, quiet=True)
    assert (len(split.train.entries), len(split.test.entries)) == (60_000, 10_000)
    assert split.train.kind == datasets.TIDIED
    assert tidy.training_examples(split.train.some(500))[1] == pytest.approx(0.13, abs=0.01)


def test_devanagari_reaches_95_percent_straight_from_the_zip(run, real_data):
    result = run("digits.py train --classes digit_* --data", real_data / "devanagari-digits.zip")
    assert accuracy(result) >= 95
    assert result.lines[-1].endswith(" of 3000)")
