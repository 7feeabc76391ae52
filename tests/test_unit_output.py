"""The unit's listings print the unit's numbers, and runs that go wrong say so."""

import pytest

import gate
import xor_train
from lessonkit.commands.gate import neurons_of_xor
from lessonkit.text import progress


def test_the_captain(run):
    assert run("neuron.py").lines[1:] == [
        "inputs 1 1 0:  3 + 2 + 0 - 4 =  1  -> 1, play",
        "inputs 1 0 0:  3 + 0 + 0 - 4 = -1  -> 0, do not play",
        "inputs 1 1 1:  3 + 2 - 4 - 4 = -3  -> 0, do not play",
        "inputs 0 1 0:  0 + 2 + 0 - 4 = -2  -> 0, do not play",
    ]


def test_a_captain_of_your_own(run):
    assert run("neuron.py --inputs 1,0 --weights 2,-1 --bias -1.5").lines == [
        "x1 2, x2 -1, bias -1.5",
        "inputs 1 0:  2 + 0 - 1.5 = 0.5  -> 1, play",
    ]
    assert "2 inputs and 3 weights" in run("neuron.py --inputs 1,0").refusal()


def test_the_gates_and_the_xor_network(run):
    lines = run("gate.py").lines
    assert lines.count("  4 of 4") == 3
    assert [line.split()[2:] for line in lines[-9:-5]] == [
        list(r) for r in ("010", "111", "111", "100")
    ]
    assert lines[-4:] == ["0 0 -> 0", "0 1 -> 1", "1 0 -> 1", "1 1 -> 0"]


def test_the_xor_picture_has_the_neurons_of_an_edited_xor_network(monkeypatch):
    assert neurons_of_xor() == [gate.WIRING[name] for name in ("OR", "NAND", "AND")]
    edited = eval("lambda x1, x2: neuron([x1, x2], [2, 3], -4)", vars(gate))
    monkeypatch.setattr(gate, "xor_network", edited)
    assert neurons_of_xor() == [([2, 3], -4)]


def test_trying_one_neuron_against_a_gate(run):
    lines = run("gate.py try --gate xor --weights 1,1 --bias -0.5").lines
    assert [line.endswith("wrong") for line in lines[2:6]] == [False, False, False, True]
    assert lines[-1] == "  3 of 4"
    assert run("gate.py try --weights 2,-3").lines[0] == "AND, from weights 2 and -3, bias 0"


def test_momo(run):
    assert run("momo.py").lines == [
        "step 1: slope   -805.0, w = 140.25, error   1399.3",
        "step 2: slope   -201.2, w = 150.31, error    133.6",
        "step 3: slope    -50.3, w = 152.83, error     54.4",
        "step 4: slope    -12.6, w = 153.46, error     49.5",
        "step 5: slope     -3.1, w = 153.61, error     49.2",
        "step 6: slope     -0.8, w = 153.65, error     49.2",
    ]


def test_momo_with_other_bills(run):
    assert "w = 152.00" in run("momo.py --bills 1:160,2:300 --start 0 --rate 0.2").lines[-1]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--rate 0.14", "runs away: each step jumps too far. Try a learning rate below 0.1333."),
        ("--rate 0.2 --steps 100", "lost to rounding"),
        ("--rate 1e50 --bills 1e50:1", "runs away"),
        ("--rate 0.133333", "bounces"),
        (
            "--rate 0.001",
            "not reached the bottom, at 153.67. Try more steps, or a learning rate near 0.067",
        ),
        ("--start 1e20", "cannot move"),
    ],
)
def test_momo_says_what_went_wrong(run, flags, said):
    out = run(f"momo.py {flags}").out
    assert said in out
    assert "nan" not in out
    assert len(out.splitlines()) < 45


def test_xor_train(run):
    lines = run("xor_train.py --explain").lines
    assert lines[:10] == [
        "round    1: error 0.2505",
        "round  500: error 0.2169",
        "round 1000: error 0.0045",
        "round 2000: error 0.0011",
        "round 3000: error 0.0006",
        "0 0 -> 0.02 wanted 0",
        "0 1 -> 0.98 wanted 1",
        "1 0 -> 0.97 wanted 1",
        "1 1 -> 0.02 wanted 0",
        "",
    ]
    assert lines[10:] == [
        "    h1: weights  -6.10   6.15, bias   3.13: x2 OR NOT x1",
        "    h2: weights  -5.48   5.24, bias  -2.83: x2 AND NOT x1",
        "output: weights  -8.54   9.05, bias   3.98: h2 OR NOT h1",
    ]


def test_the_command_trains_as_the_lesson_does_and_counts_each_round(run, monkeypatch, capsys):
    counted = []
    monkeypatch.setattr(progress.Bar, "advance", lambda bar: counted.append(bar.total))
    printed = run("xor_train.py --seed 3 --rate 5 --rounds 40").out
    xor_train.show(*xor_train.train(3, 5, 40))
    assert (printed, counted) == (capsys.readouterr().out, [40] * 40)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--seed 2", "stuck in a shallow valley"),
        ("--seed 19", "stuck in a shallow valley"),
        ("--rounds 100", "flat plain"),
        ("--rounds 600", "still going down"),
        ("--rate 1000 --rounds 50", "smaller --rate"),
    ],
)
def test_xor_train_says_what_went_wrong(run, flags, said):
    assert said in run(f"xor_train.py {flags}").lines[-1]
