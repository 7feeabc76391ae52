"""Claims that hold for real numbers and fail for floats, and how to verify a counterexample."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from digits import chances
from gate import CASES, WANT, off_zero
from neuron import Net, neuron, step
from squash import different_answers, sigmoid, tanh


class Claim(NamedTuple):
    """A claim, as the checker knows it."""

    flaw: str  # finishes the sentence "there is a case where..."
    is_false: Callable[..., bool]
    holds_at: Sequence[dict[str, Any]]  # inputs on which a fair test of the claim must pass
    breaks_at: dict[str, Any]  # and inputs on which it must fail

    def broken_by(self, **inputs: Any) -> bool:
        """Do these inputs break it? The texts speak of ordinary numbers, so no others count."""
        groups = [v if isinstance(v, (list, tuple)) else [v] for v in inputs.values()]
        ordinary = all(group and all(map(math.isfinite, group)) for group in groups)
        return ordinary and self.is_false(**inputs)


def misses_one(scores: Sequence[float]) -> bool:
    """Do the chances miss 1, in any of the ways that a learner might add them?"""
    given = chances(scores)
    return {sum(given), math.fsum(given), list(accumulate(given))[-1]} != {1}


def gets_xor(w: Sequence[float]) -> bool:
    """Does a bare 2-2-1 net with these weights answer four of four?"""
    return tuple(step(Net(2, 2, 1, w).forward(case)[1][0]) for case in CASES) == WANT["XOR"]


CLAIMS = {
    "never_one": Claim(
        "the sigmoid of a finite sum is exactly 0 or 1",
        lambda z: not 0 < sigmoid(z) < 1,
        [{"z": 0.0}, {"z": 36.7}, {"z": -5.0}],
        {"z": 36.74},
    ),
    "no_ties": Claim(
        "tanh gives two different finite sums the same answer",
        lambda a, b: a != b and tanh(a) == tanh(b),
        [{"a": 1.0, "b": 2.0}, {"a": 3.0, "b": -3.0}],
        {"a": 20.0, "b": 21.0},
    ),
    "nudge_back": Claim(
        "a finite weight does not come back to what it was",
        lambda w: w + 0.0001 - 0.0001 != w,
        [{"w": 0.0}, {"w": 0.5}],
        {"w": 0.99999},
    ),
    "adds_to_one": Claim(
        "the chances of some finite scores do not add up to exactly 1",
        misses_one,
        [{"scores": [0.0, 0.0]}, {"scores": [3.0]}],
        {"scores": [0.0, 2.0]},
    ),
    "bearings": Claim(
        "a finite gain other than 0 merges some of the 201 answers",
        lambda gain: gain != 0 and different_answers(tanh, gain) != 201,
        [{"gain": 0.5}, {"gain": 17.0}],
        {"gain": 20.0},
    ),
    "any_order": Claim(
        "swapping the two weights changes the answer",
        lambda a, b, bias: neuron([1, 1], [a, b], bias) != neuron([1, 1], [b, a], bias),
        [{"a": 0.5, "b": 0.25, "bias": -0.5}, {"a": 0.5, "b": 0.25, "bias": -1.0}],
        {"a": 0.1, "b": 0.6, "bias": -0.7},
    ),
    "bare_xor": Claim(
        "nine finite weights give a bare net four of four",
        gets_xor,
        [{"w": off_zero(10.0)}, {"w": [0.0] * 9}],
        {"w": [0.1, 0.1, 0.1, 0.1, 0.8, 0.5, 1, -1, -0.3]},
    ),
}
