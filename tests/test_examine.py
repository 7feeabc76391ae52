"""examine.py's numbers, and that its conclusions follow from them."""

import json
import re
import shutil
from pathlib import Path

import pytest

import examine
from digits import Score
from lessonkit.commands import findings
from lessonkit.training.scores import Scores

from makers import drawn, idx, shape_folders


@pytest.fixture
def few(run, some_digits):
    """A set of 300 + 100 real digits, which every mode gets through quickly."""
    Path("few").mkdir()
    for role, part in (("train", some_digits[:300]), ("test", some_digits[300:])):
        pixels = b"".join(one.inputs for one in part)
        Path(f"few/{role}-images-idx3-ubyte").write_bytes(idx([len(part), 14, 14], pixels))
        labels = [one.label for one in part]
        Path(f"few/{role}-labels-idx1-ubyte").write_bytes(idx([len(part)], labels))
    return "--data few"


def test_overfit_measures_the_gap_and_the_three_cures(run, few, briefly):
    briefly(10)
    out = run(f"examine.py overfit {few}").out
    rows = re.findall(
        r"^  ([a-z ]+?|8 hidden) +(\d+) +([\d,]+) +\d+ +(\S+)% +(\S+)% +(\S+)$", out, re.M
    )
    assert [row[:3] for row in rows] == [
        ("few", "75", "6,634"),
        ("more data", "300", "6,634"),
        ("8 hidden", "75", "1,666"),
        ("stop early", "68", "6,634"),
    ]
    assert all(float(a) - float(b) == pytest.approx(float(gap), abs=0.11) for *_, a, b, gap in rows)
    assert float(rows[0][5]) > float(rows[1][5]) > 0
    assert Path("overfit.png").exists()


@pytest.mark.parametrize(("right", "said"), [(900, "helped"), (705, "made no"), (500, "hurt")])
def test_conclusions_come_from_the_numbers(right, said):
    full, base = Score(100, 100, 0), Score(700, 1000, 0)
    trials = [
        findings.Trial("few", 100, 1, 1, full, base),
        findings.Trial("8 hidden", 100, 1, 1, full, Score(right, 1000, 0)),
    ]
    text = findings.on_overfitting(trials, [Scores(base, base, None), Scores(full, base, None)])
    assert f"A smaller network {said}" in text
    assert "More data was not tried" in text


def test_the_winner_comes_from_the_numbers():
    good, near, poor = ([k < right for k in range(1000)] for right in (900, 897, 890))
    verdicts = [
        findings.contest(*p, [1] * 4, (1, 1)) for p in ((good, poor), (poor, good), (good, near))
    ]
    ends = [text.splitlines()[-1] for text in verdicts]
    assert ends[:2] == ["Nearest neighbors wins.", "The network wins."]
    assert ends[2].endswith("so neither wins.")


def test_stencils_show_outputs_or_a_models_hidden_neurons(run, few):
    out = run(f"examine.py stencils {few}").out
    assert re.search(r"^  0 .* -\S+ at  [67], [5-7]$", out, re.M)  # a 0 has no ink in its middle
    run(f"digits.py train {few} --hidden 3 --epochs 1 --save m.json")
    lines = run("examine.py stencils --model m.json --shot h.png").lines
    assert [line.split()[0] for line in lines[2:]] == ["h0", "h1", "h2", "wrote"]
    weights = json.loads(Path("m.json").read_text())["weights"]
    assert f"{max(weights[196:392]):+.2f} at" in lines[3]


def test_mistakes_agree_with_the_score(run, few, briefly):
    briefly(4)
    right = int(re.search(r"\((\d+) of 100", run(f"digits.py train {few} --save m.json").out)[1])
    out = run(f"examine.py mistakes {few} --model m.json").out
    assert f"{100 - right} of 100 are wrong" in out
    chances = [float(c) for c in re.findall(r"^  test \d+ .* (\S+)%$", out, re.M)]
    assert chances == sorted(chances, reverse=True) != []
    times = [int(n) for n in re.findall(r"^  \d +\d +(\d+)$", out, re.M)]
    assert times == sorted(times, reverse=True)
    assert 10 <= sum(times) <= 100 - right
    assert float(re.search(r"as they are +(\S+)%", out)[1]) == right
    assert float(re.search(r"in a corner +(\S+)%", out)[1]) < 30
    sure, share, wrong = re.search(r"90% or more +(\d+) +\S+ +(\S+)% +(\d+)", out).groups()
    assert float(share) == pytest.approx(100 - 100 * int(wrong) / int(sure), abs=0.05)


def test_a_move_is_what_its_name_says(some_digits):
    one = some_digits[0]
    assert examine.moved(one, *examine.MOVES["2 pixels down"]).inputs[28:] == one.inputs[:-28]
    assert examine.moved(one, *examine.MOVES["1 pixel to the right"]).inputs[1:] == one.inputs[:-1]
    half = examine.moved(one, *examine.MOVES["half the size"]).inputs
    assert sum(half) == pytest.approx(sum(one.inputs) / 4, rel=0.1)


def test_neighbors_beside_the_network(run, few):
    out = run(f"examine.py neighbors {few} --tests 50").out
    assert "on 50 test pictures" in out
    assert re.search(r"numbers kept +58,800 +6,634", out)
    assert min(map(float, re.search(r"accuracy +(\S+)% +(\S+)%", out).groups())) > 65


def test_data_finds_what_was_planted(run, briefly):
    briefly(20)
    shape_folders(Path("d/train"), each=12)
    shape_folders(Path("d/test"), each=2, seed=1)
    Path("d/README.txt").write_text("Drawn by a program.")
    Path("d/train/box/blank.png").write_bytes(drawn([]).png())
    shutil.copy("d/train/box/0.png", "d/test/box/leak.png")
    shutil.copy("d/train/box/1.png", "d/train/box/again.png")
    shutil.move("d/test/roof/0.png", "d/test/cross/wrong.png")
    out = run("examine.py data --data d").out
    assert "Drawn by a program." in out
    for name in ("unreadable or blank files", "repeats of another picture", "also in training"):
        assert re.search(rf"{name} +1\n", out)
    assert re.search(r"wrong.png +cross +roof", out)
    assert re.search(r"box +14 .*\n  cross +15 .*\n  roof +13 ", out)


def test_data_doubts_only_wrong_labels_and_counts_the_whole_set(run, briefly, some_digits):
    briefly(8)
    kept = [one for k, one in enumerate(some_digits) if one.label != 8 or k < 100]
    labels = [one.label for one in kept]
    planted = [at for at, label in enumerate(labels) if label == 0][:3]
    for at in planted:
        labels[at] = 1
    Path("d").mkdir()
    pixels = b"".join(one.inputs for one in kept)
    Path("d/images-idx3-ubyte").write_bytes(idx([len(kept), 14, 14], pixels))
    Path("d/labels-idx1-ubyte").write_bytes(idx([len(kept)], labels))
    out = run("examine.py data --data d").out
    doubted = [int(at) for at in re.findall(r"^  picture (\d+) +\d +\d ", out, re.M)]
    assert set(planted) >= set(doubted) != set()
    out = run("examine.py data --data d --examples 20").out
    assert "The smallest class is 8, with 10 pictures. The largest is 1, with 43." in out
    assert "are uneven" in out


def test_data_doubts_no_european_digit(run, real_data):
    pytest.importorskip("PIL")
    assert (
        "No label stands out"
        in run("examine.py data --data", real_data / "european-digits.zip").out
    )


@pytest.mark.parametrize(
    "mode",
    [*(f"examine.py {mode}" for mode in examine.MODES if mode != "bias"), "digits.py show 0"],
)
@pytest.mark.parametrize("classes", [2, 13])
def test_every_mode_takes_any_number_of_classes_and_very_few_pictures(run, briefly, mode, classes):
    briefly(1)
    rows = [
        [f"\u0915{k}", 0, 0, 0, 9, 255 - k, n, 0, k, 0] for k in range(classes) for n in (0, 99)
    ]
    Path("d.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="utf-8")
    assert run(f"{mode} --data d.csv --shot p.png").lines[-1] == "wrote p.png"
