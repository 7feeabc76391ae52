"""Numbers as people and spreadsheets write them in cells."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

LARGEST = 1e100  # so that sums and squares stay finite
DRESSING = re.compile(r"[$€£¥₹]|%$|(?<=\d)[\s'’](?=\d{3}(?!\d))")
OWING = re.compile(r"\((.+)\)|(.+)-")  # how accounts write a negative number
OTHER = {".": ",", ",": "."}  # beside each decimal mark, the one that may part the thousands
FORMS = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d?\d?(?:\{other}\d{{3}})+)(?:\{mark}\d+|\.)?|\{mark}\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, other in OTHER.items()
}


def read_with(mark: str, cell: str) -> float:
    """A cell's value if this is its decimal mark, or NaN if it cannot be."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if owing := OWING.fullmatch(text):
        text = f"-{owing[1] or owing[2]}"
    text = DRESSING.sub("", text).strip()
    if not FORMS[mark].fullmatch(text):
        return math.nan
    return float(text.replace(OTHER[mark], "").replace(",", "."))


@lru_cache(maxsize=2**16)  # a file of pixels has the same few cells over and over
def number(cell: str, mark: str = ".") -> float:
    """A cell's value, or NaN. Only a cell that reads both ways needs the decimal mark.

    >>> number("1,5"), number("1,500"), number("1,500", ","), number("-2 000 €"), number("n/a")
    (1.5, 1500.0, 1.5, -2000.0, nan)
    """
    try:
        value = float(cell.replace(mark, ".")) if OTHER[mark] not in cell else math.nan
    except ValueError:
        value = math.nan
    for guess in (mark, OTHER[mark]):
        value = read_with(guess, cell) if math.isnan(value) else value
    return value if abs(value) < LARGEST else math.nan


def is_number(cell: str) -> bool:
    """Does this cell hold a number?"""
    return not math.isnan(number(cell))


def decimal_mark(cells: Collection[str], separator: str) -> str:
    """The decimal mark that some cells use. 1,500 proves nothing, but 1,5 and 0,500 do."""
    for mark, other in OTHER.items():
        marked = (cell for cell in cells if mark in cell and is_number(cell))
        if any(math.isnan(read_with(other, cell)) for cell in marked):
            return mark
    has_commas = any("," in cell and is_number(cell) for cell in cells)
    return "," if has_commas and separator != "," else "."
