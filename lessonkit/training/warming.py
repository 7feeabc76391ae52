"""Steering PyPy's compiler, so that every seed trains at the same speed."""

from __future__ import annotations

import sys
from functools import cache

import digits

TURNS = 1500  # PyPy compiles a loop on about its thousandth turn


@cache
def warm_up() -> None:
    """Run each innermost loop of digits.py for a long time without a break.

    PyPy compiles the path that it sees a loop take on one turn. If that turn happens to be the
    last, as one in ten is for a filter's patch, the loop is three times slower ever after.
    """
    if sys.implementation.name == "pypy":
        ones = [1.0] * TURNS
        inputs = digits.nonzero(ones)
        digits.layer(inputs, [ones], [0.0])
        digits.passed_back(ones, [ones] * TURNS, [1.0], "bare")
        digits.apply(digits.Network([([ones], [0.0])], "bare"), [(inputs, [1.0], 0)], 0.0)
