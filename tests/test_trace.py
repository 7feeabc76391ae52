"""digits.py trace: a calculator agrees with every line, and the lines come from digits.py."""

import math
import re

import pytest

import digits
from squash import SQUASHES

CALCULATOR = {"exp": math.exp, "ln": math.log, **SQUASHES}


@pytest.mark.parametrize(
    "flags", ["", "--squash tanh --label 1", "--squash relu --inputs 3,3", "--inputs 0,-1 --rate 1"]
)
def test_every_sum_checks_on_a_calculator_and_every_slope_against_nudging(run, flags):
    out = run(f"digits.py trace {flags}").out
    sums = re.findall(r"(?:= |says |(?<=\w)  +)([^=\n]*[(*+-][^=\n]*) = +(-?[\d.]+)", out)
    assert len(sums) >= 41
    for worked, result in sums:
        assert eval(worked, dict(CALCULATOR)) == pytest.approx(float(result), rel=2e-3, abs=4e-4)
    pairs = re.findall(r"= +(-?[\d.]+) +(-?[\d.]+)$", out, re.M)
    assert [float(a) for a, _ in pairs] == pytest.approx([float(b) for _, b in pairs], abs=2e-4)
    assert len(pairs) == 12
    before, after = re.search(r"loss was (\S+), and is now (\S+)$", out).groups()
    assert float(after) < float(before)


def test_a_sum_on_relus_corner_is_explained(run):
    assert "a corner" in run("digits.py trace --squash relu --inputs 2,2").out
    assert "a corner" not in run("digits.py trace --squash relu").out


def test_the_blames_are_those_of_digits_backpropagate(run, monkeypatch):
    real = digits.backpropagate
    monkeypatch.setattr(
        digits, "backpropagate", lambda *a: [(i, [7, 7], k) for i, _, k in real(*a)]
    )
    assert len(re.findall(r"'s blame = .* = 7$", run("digits.py trace").out, re.M)) == 4
