"""Numbers as people and spreadsheets write them in cells."""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from functools import lru_cache

DRESSING = re.compile(r"^[$€£¥₹]|[$€£¥₹%]$|(?<=\d)[\s'’](?=\d{3}(?!\d))")
# A number for each decimal mark. The other mark may part the thousands.
FORMS = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d?\d?(?:\{other}\d{{3}})+)(?:\{mark}\d+|\.)?|\{mark}\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


def read_with(mark: str, cell: str) -> float:
    """A cell's value if this is its decimal mark, or NaN if it cannot be."""
    text = DRESSING.sub("", cell.strip()).strip().replace("−", "-")
    if not FORMS[mark].fullmatch(text):
        return math.nan
    value = float(text.replace("," if mark == "." else ".", "").replace(",", "."))
    return value if math.isfinite(value) else math.nan


@lru_cache(maxsize=2**16)  # a file of pixels has the same few cells over and over
def number(cell: str, mark: str = ".") -> float:
    """A cell's value, or NaN. Only a cell that reads both ways needs the decimal mark.

    >>> number("1,5"), number("1,500"), number("1,500", ","), number("-2 000 €"), number("n/a")
    (1.5, 1500.0, 1.5, -2000.0, nan)
    """
    value = read_with(mark, cell)
    return read_with("," if mark == "." else ".", cell) if math.isnan(value) else value


def is_number(cell: str) -> bool:
    """Does this cell hold a number?"""
    return not math.isnan(number(cell))


def decimal_mark(cells: Collection[str], separator: str) -> str:
    """The decimal mark that some cells use. 1,500 proves nothing, but 1,5 and 0,500 do."""
    for mark, other in (".,", ",."):
        marked = (cell for cell in cells if mark in cell and is_number(cell))
        if any(math.isnan(read_with(other, cell)) for cell in marked):
            return mark
    has_commas = any("," in cell and is_number(cell) for cell in cells)
    return "," if has_commas and separator != "," else "."
