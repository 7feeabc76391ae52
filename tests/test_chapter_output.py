"""squash.py prints what the chapter prints. tests/chapter/ holds the chapter's output."""

from pathlib import Path

import pytest

import squash

from makers import decoded

PRINTED = Path(__file__).parent / "chapter"


@pytest.mark.parametrize("spelling", ["{}", "-mode {}", "-mode={}", "--mode {}"])
@pytest.mark.parametrize("mode", ["hand", "curve", "bearing", "gate", "pick", "cost"])
def test_each_mode_matches_the_page(run, mode, spelling):
    assert run("squash.py " + spelling.format(mode)).out == (PRINTED / f"{mode}.txt").read_text()


def test_plot_matches_the_page_but_for_the_strips_hash(run):
    ours = run("squash.py -mode plot -shot assets/frames/squash-four.png").lines
    page = (PRINTED / "plot.txt").read_text().splitlines()
    assert [a[:12] for a, b in zip(ours, page) if a != b] == ["  the strip "]
    assert list(map(len, ours)) == list(map(len, page))
    rows = decoded(Path("assets/frames/squash-four.png").read_bytes())
    assert (len(rows[0]), len(rows)) == (840, 249)
    panels = [x for x in range(280) if rows[3 * 65][3 * x] != squash.STRIP]
    assert panels == [4 + 69 * k + x for k in range(4) for x in range(65)]
    tags = [
        (x // 3, y // 3) for y, r in enumerate(rows) for x, c in enumerate(r) if c == squash.TAG
    ]
    for k in range(4):
        xs = [x for x, y in tags if x // 70 == k and y > 69]
        assert (min(xs) + max(xs)) / 2 == pytest.approx(36 + 69 * k, abs=1)
    assert (squash.col(-4), squash.col(4), squash.row(1)) == (0, 64, 7)


def test_plot_has_a_default_name(run):
    assert "wrote squash-four.png" in run("squash.py plot").out
    assert Path("squash-four.png").exists()


def test_exercise_1(run):
    lines = run("squash.py -mode bearing -gain 0.5").lines
    assert [line.split()[1] for line in lines[-4:]] == ["2", "201", "201", "101"]
    assert [lines[at].split()[3] for at in (2, 7, 10)] == ["-0.462117", "0.124353", "0.462117"]


def test_bearing_takes_the_chapters_steps_and_prints_no_minus_zero(run):
    lines = run("squash.py -mode bearing -gain -4 -steps 10").lines
    assert [line.split()[1] for line in lines[-4:]] == ["2", "11", "11", "6"]
    assert lines[6].split() == ["0.00", "0.000000", "0.500000", "0.000000", "0.000000"]


def test_exercise_2(run):
    out = run("squash.py -mode gate -hidden 1").out
    assert "hidden weights [1 1 1 1], hidden biases [-0.5 -1.5]" in out
    scores = [line.split()[0] for line in out.splitlines() if line.endswith("of 4")]
    assert (scores[1:4], scores[5]) == (["4", "2", "2"], "2")
    assert "0.6225    0.3775   -1.0102   no  wrong" in out
    assert "0.5000    0.0000    0.0000   no  wrong" in out


def test_exercise_3(run):
    lines = run("squash.py -mode pick -scores -1.42,-0.35,-2.10,-0.88,-0.61,0.40").lines
    assert lines[-1].split()[2:] == ["bite"] * 5
    assert lines[-2].split()[-1] == "0.400000"


def test_checkpoint_sums(run):
    lines = run("squash.py curve --sums -710,inf").lines
    assert lines[2].split() == ["-710.00", "0.000000", "0.000000", "-1.000000", "0.000000"]
    assert lines[3].split() == ["+Inf", "1.000000", "1.000000", "1.000000", "+Inf"]


def test_checkpoint_repricing(run):
    ours = run("squash.py gate --output 1,-1,-1 --squash tanh").lines
    assert ours[3:] == (PRINTED / "gate.txt").read_text().splitlines()[-7:]
    assert run("squash.py gate --squash tanh").out.count("of 4") == 1
    assert run("squash.py gate --output 1,-1,-1").out.count("of 4") == 5


def test_checkpoint_sizes(run):
    assert (
        "have 150 weights, so the hidden row adds 228" in run("squash.py cost --sizes 24,12,6").out
    )
    assert "the hidden row saves 79" in run("squash.py cost --sizes 10,1,10").out


def test_the_gate_collapses_to_the_chapters_line(run):
    lines = run("gate.py collapse").lines
    assert "  out = -20(x+y) + 39.5" in lines
    assert lines[-1] == "  1 1 -> two rows -0.5, one row -0.5"


def test_any_bare_net_collapses(run):
    assert "  out = 7*x + 9" in run("gate.py collapse --sizes 1,2,1 --weights 2,3,1,0,5,-1,4").lines
    wide = run("gate.py collapse --sizes 4,1,2 --weights 1,2,3,4,0,1,-1,0,0").lines
    assert wide[1:3] == ["  h = 1*x1 + 2*x2 + 3*x3 + 4*x4 + 0", "  out1 = 1*h + 0"]
    assert wide[-2] == "  1 1 1 1 -> two rows 10 -10, one row 10 -10"
    assert "needs 7 --weights, not 9" in run("gate.py collapse --sizes 1,2,1").refusal()
