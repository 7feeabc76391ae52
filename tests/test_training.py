"""digits.py train, test, show and check, and the model files between them."""

import errno
import json
import math
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import digits
import lessonkit
import tidy
from digits import Recipe
from lessonkit import datasets, models, training
from lessonkit.disk import DATA, files
from lessonkit.text import progress
from lessonkit.training import Plan, interrupts

from conftest import ROOT
from makers import shape_folders

EPOCH_LINE = re.compile(r"^epoch +\d+: loss .*, training .*%, test .*%$", re.M)
LAST_LINE = re.compile(r"test accuracy (\d+\.\d\d)% \((\d+) of (\d+)\)")


@pytest.fixture
def shapes(run):
    """A command that trains on thirty drawings in a moment."""
    shape_folders(Path("shapes"))
    return "digits.py train --data shapes --hidden 4 --epochs 6"


def trained(examples, recipe, **more):
    net = digits.untrained(recipe, 10)
    training.fit(net, examples, Plan(recipe, **more))
    return net


def accuracy(result):
    return float(LAST_LINE.fullmatch(result.lines[-1])[1])


@pytest.mark.slow
def test_the_defaults_reach_91_percent_and_the_saved_model_agrees(run):
    trained = run("digits.py train --save new/mine.json")
    assert accuracy(trained) >= 91
    assert trained.lines[-1].endswith(" of 10000)")
    assert "196-32-10 sigmoid network, 6,634 parameters" in trained.out
    assert len(EPOCH_LINE.findall(trained.out)) == 10
    assert run("digits.py test --model new/mine.json").lines[-1] == trained.lines[-1]

    stored = json.loads(Path("new/mine.json").read_text())
    assert (stored["version"], stored["sizes"], stored["squash"]) == (3, [196, 32, 10], "sigmoid")
    assert stored["classes"] == list("0123456789")
    assert stored["mean_ink"] == pytest.approx(0.13, abs=0.01)
    assert stored["trained"].items() >= {"examples": 2000, "epochs_done": 10, "seed": 1}.items()
    assert all(w == round(w, 4) for w in stored["weights"])


def test_a_run_prints_each_epoch_and_saves_what_it_did(run, shapes):
    assert len(EPOCH_LINE.findall(run(f"{shapes} --save new/mine.json").out)) == 6
    stored = json.loads(Path("new/mine.json").read_text())
    assert (stored["version"], stored["sizes"], stored["squash"]) == (3, [196, 4, 3], "sigmoid")
    assert stored["trained"].items() >= {"examples": 24, "epochs_done": 6, "seed": 1}.items()
    assert all(w == round(w, 4) for w in stored["weights"])


def test_show_follows_a_test_picture_through_a_saved_network(run, some_digits):
    lessonkit.save(trained(some_digits, Recipe(epochs=2)), "mine.json", some_digits)
    shown = run("digits.py show 0 --model mine.json").out
    assert "test 0 has the label 7" in shown
    assert "the answer is 7" in shown
    assert len(re.findall(r"\|  \d +\d+\.\d%", shown)) == 10
    assert "196 x 32 = 6,272 weights, and 32 biases" in shown
    assert "in all: 6,634 parameters" in shown
    assert "give 0 to 9999" in run("digits.py show 10000 --model mine.json").refusal()


@pytest.mark.parametrize(
    ("recipe", "least"),
    [
        *((Recipe(squash=name), 0.75) for name in ("bare", "sigmoid", "tanh", "relu")),
        (Recipe(squash="step"), 0.35),
        (Recipe(hidden=0), 0.75),
        (Recipe(batch=1), 0.75),
        (Recipe([24, 16], "relu"), 0.75),
    ],
)
def test_each_recipe_trains_at_its_default_rate(some_digits, recipe, least):
    net = trained(some_digits[:300], recipe._replace(epochs=5))
    assert digits.score(net, some_digits[300:]).accuracy >= least


@pytest.mark.parametrize(
    ("flags", "total"),
    [
        ("--seed 1", 4822961),
        ("--squash tanh --stop-early --steady --batch 7", 4466967),
        ("--hidden 0", 561259),
    ],
)
def test_each_seed_trains_the_weights_that_it_did_in_the_first_release(run, flags, total):
    run(f"digits.py train --examples 100 --epochs 3 --classes 3,5,8 {flags} --save m.json")
    weights = json.loads(Path("m.json").read_text())["weights"]
    assert sum(abs(round(10_000 * w)) for w in weights) == total


def test_the_loop_yields_after_each_epoch_and_can_be_left(some_digits):
    nets = [digits.untrained(Recipe(3), 10) for _ in "ab"]
    steady = Recipe(3, steady=True)
    assert next(n for n in digits.epochs(nets[0], some_digits[:20], steady) if n == 2) == 2
    digits.train(nets[1], some_digits[:20], steady._replace(epochs=2))
    assert nets[0] == nets[1] != digits.untrained(Recipe(3), 10)


def test_every_command_handles_depth(run, shapes):
    out = run(f"{shapes.replace('--hidden 4', '--layers 7,5,4')} --squash relu --save m.json").out
    assert "a 196-7-5-4-3 relu network, 1,458 parameters" in out
    shown = run("digits.py show 0 --model m.json --data shapes --shot a.png").out
    assert "the 5 hidden 2 neurons said" in shown
    assert "hidden 3 layer: 5 x 4 = 20 weights, and 4 biases" in shown
    assert "votes most" not in run("examine.py stencils --model m.json").out
    assert run("examine.py mistakes --model m.json --data shapes").lines[-1] == "wrote mistakes.png"
    checked = run("digits.py check --layers 2,3 --batch 1").out
    assert re.search(r"hidden 2 neuron \d, bias.* in 443 slopes: \S+ so they agree", checked, re.S)


def test_a_new_squash_is_told_what_it_lacks(run, shapes, monkeypatch):
    monkeypatch.setitem(digits.SQUASHES, "half", lambda z: z / 2)
    assert (
        "half has no slope yet; add it to digits.SLOPES" in run(f"{shapes} --squash half").refusal()
    )
    monkeypatch.setitem(digits.SLOPES, "half", lambda h: 0.5)
    assert accuracy(run(f"{shapes} --squash half")) > 60


def test_a_run_on_the_bundled_digits_tidies_nothing(run, monkeypatch):
    monkeypatch.setattr(tidy, "tidy", None)
    assert "(--examples all" in run("digits.py train --examples 10 --epochs 1 --classes 0,1").out


@pytest.mark.parametrize(("epochs", "run_for"), [(6, 5), (12, 6)])
def test_stopping_early_keeps_the_best_epoch_and_never_trains_on_what_it_watches(
    some_digits, monkeypatch, epochs, run_for
):
    examples, seen, snapshots = some_digits[:100], set(), []
    marks, forward = iter([1, 3, 7, 5, 7, 6, 6, 9]), digits.forward

    def marked(net, held):
        assert held == examples[:10]
        snapshots.append([round(w, 4) for w in digits.weights_of(net)])
        return digits.Score(next(marks), 10, 1.0)

    monkeypatch.setattr(training, "score", marked)
    monkeypatch.setattr(digits, "forward", lambda n, x: seen.add(x) or forward(n, x))
    recipe = Recipe(hidden=3, epochs=epochs)
    net = digits.untrained(recipe, 10)
    assert training.fit(net, examples, Plan(recipe, stop_early=True)) == 2
    assert len(snapshots) == 1 + run_for
    assert digits.weights_of(net) == snapshots[2]
    assert seen == {one.inputs for one in examples[10:]}


def test_stopping_early_is_reported(run, shapes):
    assert re.search(r"set aside +\d+.*kept epoch \d", run(f"{shapes} --stop-early").out, re.S)
    assert run(f"{shapes} --stop-early --examples 10").status == 0
    assert "10 or more" in run(f"{shapes} --stop-early --examples 9").refusal()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--squash step", "hidden layer got no slope"),
        ("--layers 8,8,8", "several sigmoid layers. Try --squash relu"),
        ("--rate 500", "so the loss did not fall. Try --rate 1.5"),
        ("--rate 0.0001", "too small. Try --rate 1.5"),
        ("", "To keep it, train again with --save mine.json"),
    ],
)
def test_training_says_what_happened(run, shapes, flags, said):
    command = shapes.replace("--hidden 4", "") if "--layers" in flags else shapes
    assert said in "\n".join(run(f"{command} {flags}").lines[:-1])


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
    assert models.load(Path("m-unfinished.json")).trained["interrupted"]


@pytest.mark.parametrize("how", ["closed pipe", "SIGTERM", "SIGHUP"])
def test_a_run_that_is_stopped_from_outside_saves_what_it_learned(shapes, how):
    if how != "closed pipe" and sys.platform == "win32":
        pytest.skip("Windows has no such signal")
    words = shapes.replace("digits.py", "").replace("--epochs 6", "--epochs 10000").split()
    command = [sys.executable, ROOT / "digits.py", *words, "--save", "m.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert any(line.startswith(b"epoch") for line in child.stdout)
        if how == "closed pipe":
            child.stdout.close()
        else:
            child.send_signal(getattr(signal, how))
            assert b"test accuracy" in child.stdout.read()
        assert child.stderr.read() == b""
    saved = models.load(Path("m.json")).trained
    assert (saved["interrupted"], saved["epochs_done"] > 0) == (True, True)


def test_a_closed_console_waits_for_the_save_and_a_second_stop_is_held_back():
    order = []

    def close(guard):
        order.append(guard.on_console_event(interrupts.CLOSE_EVENT))

    with interrupts.guarded() as guard:
        closing = threading.Thread(target=close, args=[guard])
        with pytest.raises(KeyboardInterrupt):
            closing.start()
            for _ in range(2000):
                time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)
        order.append("saved")
    closing.join()
    assert order == ["saved", True]


def test_runs_that_start_together_each_get_a_name_of_their_own(run, shapes, monkeypatch):
    apply = digits.apply

    def meanwhile(*arguments):
        Path("my-network.json").write_text("another run's")
        apply(*arguments)

    monkeypatch.setattr(digits, "apply", meanwhile)
    assert "saved as my-network-2.json" in run(f"{shapes} --save").out
    assert Path("my-network.json").read_text() == "another run's"


@pytest.mark.parametrize("room", [True, False])
def test_a_save_that_fails_goes_elsewhere_and_the_score_is_still_printed(
    run, shapes, monkeypatch, room
):
    write = files.write_whole

    def full_stick(path, content):
        if not room or "stick" in path.parts:
            raise OSError(errno.EFBIG, "File too large")
        write(path, content)

    monkeypatch.setattr(files, "write_whole", full_stick)
    monkeypatch.setattr(Path, "home", lambda: Path("home"))
    monkeypatch.setattr("tempfile.gettempdir", lambda: "temp")
    result = run(f"{shapes} --save stick/m.json")
    assert LAST_LINE.fullmatch(result.out.splitlines()[-1])
    if room:
        assert "(File too large), so it is saved as m.json" in result.out
        assert models.load(Path("m.json")).trained["epochs_done"] == 6
    else:
        assert "(File too large), nor anywhere else" in result.refusal()
    assert [path.name for path in Path().rglob("*.json")] == ["m.json"] * room


def test_the_bar_counts_every_batch_of_every_epoch(some_digits, monkeypatch):
    bars = []
    monkeypatch.setattr(progress.Bar, "advance", lambda bar: bars.append(bar.total))
    trained(some_digits[:15], Recipe(hidden=0, epochs=2))
    assert bars == [4] * 4


def test_save_replaces_only_a_model_and_only_with_one_that_learned(run, shapes):
    for notes in ("my homework", '{"format": "neurons-by-hand model" is how one begins'):
        Path("notes.txt").write_text(notes)
        assert "will not be replaced" in run(f"{shapes} --save notes.txt").refusal()
    assert "saved as my-network.json" in run(f"{shapes} --save").out
    assert "saved as my-network-2.json" in run(f"{shapes} --save --seed 2").out
    assert "saved as my-network.json;" in run(f"{shapes} --save my-network.json").out
    assert "my-network.json stays" in run(f"{shapes} --rate 500 --save my-network.json").out


def test_check_shows_agreement_and_cost(run):
    out = run("digits.py check --hidden 3 --batch 2").out
    assert (
        float(re.search(r"largest difference in 631 slopes: (\S+), so they agree", out)[1]) < 1e-5
    )
    assert "nudging: 632 passes" in out


def test_the_original_mnist_files_give_the_bundled_digits(real_data):
    bundled, original = (
        datasets.for_training([path], (), 500, tests=500)[:4]
        for path in (DATA, real_data / "mnist")
    )
    assert bundled == original


def test_the_bundled_digits_are_all_there():
    found = datasets.for_training(count=datasets.ALL)
    assert (len(found.training), len(found.testing)) == (60_000, 10_000)
    assert found.mean_ink == pytest.approx(0.13, abs=0.01)


def test_devanagari_reaches_95_percent_straight_from_the_zip(run, real_data):
    result = run("digits.py train --classes digit_* --data", real_data / "devanagari-digits.zip")
    assert accuracy(result) >= 95
    assert result.lines[-1].endswith(" of 3000)")


def test_a_picture_that_is_known_very_well_rests_for_some_epochs(monkeypatch):
    net = digits.network([1, 2], [0, 0, math.log(0.9995), math.log(0.0005)], "bare")
    looks, forward = [], digits.forward
    monkeypatch.setattr(digits, "forward", lambda *a: looks.append(run.epochs + 1) or forward(*a))
    run = training.Run(net, [digits.Example(b"\1", 0)], Plan(Recipe(epochs=7), skip_known=True))
    while not run.finished:
        run.step()
    assert looks == [1, 4, 7]


@pytest.fixture
def of_digits(run, some_digits):
    net = trained(some_digits, Recipe(hidden=0, epochs=3))
    lessonkit.save(net, "m.json", some_digits)
    return "digits.py train --model m.json --examples 20 --epochs 2"


def before_and_after(result):
    return [[float(n) for n in re.findall(r"([\d.]+)%", line)] for line in result.lines[-3:-1]]


def test_going_on_with_a_few_classes_keeps_the_others_unless_told_to_forget(run, of_digits):
    before, after = before_and_after(run(f"{of_digits} --classes 1,7"))
    assert after[1] > before[1] - 1.5
    assert before_and_after(run(f"{of_digits} --classes 1,7 --forget"))[1][1] < before[1] - 1.5


def test_stopping_early_keeps_the_starting_network_if_no_epoch_beats_it(run, of_digits):
    result = run(f"{of_digits} --stop-early --rate 1000".replace("20", "200"))
    before, after = before_and_after(result)
    assert "kept epoch 0" in result.out
    assert before == after


def test_a_model_of_other_pictures_goes_on_with_short_steps(run, shapes):
    run(f"{shapes} --save m.json")
    out = run("digits.py train --model m.json --data shapes --epochs 1").out
    assert "The learning rate is 0.075 at first" in out
    assert "It may forget its old pictures" in out
