"""Numbers printed and rounded the way the chapter's Go does it."""

import math
from collections.abc import Iterable


def fixed(value: float, width: int, decimals: int) -> str:
    """Go's %9.4f: like Python's, except for how infinity is spelt.

    >>> fixed(math.inf, 6, 2), fixed(0.5, 6, 2)
    ('  +Inf', '  0.50')
    """
    text = f"{value:+}".title() if math.isinf(value) else f"{value:.{decimals}f}"
    return text.rjust(width)


def listed(values: Iterable[float]) -> str:
    """Go's way with a list: no commas, and no .0 on whole numbers.

    >>> listed([10.0, -0.5])
    '[10 -0.5]'
    """
    return "[" + " ".join(repr(value).removesuffix(".0") for value in values) + "]"


def rounded(value: float) -> int:
    """The nearest whole number, halves going away from zero. Python's go to the even side.

    >>> rounded(12.5), round(12.5), rounded(-0.5)
    (13, 12, -1)
    """
    fraction, whole = math.modf(value)
    return int(whole) + int(2 * fraction)
