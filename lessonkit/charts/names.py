"""Users' names for things, as a small font can draw them."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Sequence

from raster import LETTERS

UNLIKE_DIGITS = "ACEFHKMNPRUVWXY"
FILLER = {"letter", "small", "capital", "digit", "vowel", "sign", "syllable", "unified", "with"}


def stand_in(place: int) -> str:
    """What is drawn for the name in this place, if it cannot be drawn itself.

    >>> stand_in(0), stand_in(1), stand_in(15)
    ('(A)', '(C)', '(AA)')
    """
    letters = ""
    while place >= 0:
        place, last = divmod(place, len(UNLIKE_DIGITS))
        letters, place = UNLIKE_DIGITS[last] + letters, place - 1
    return f"({letters})"


def drawable(names: Sequence[str], most: int = 12, taken: int = 0) -> list[str]:
    """Names that the font can draw and that stay apart, or else stand-ins after those taken.

    >>> drawable(["caf\xe9", "\u0915"]), drawable(["picture_01", "picture_02"], most=4)
    (['cafe', '(C)'], ['..01', '..02'])
    """
    plain = []
    for name in names:
        letters = [c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)]
        plain.append("".join(letters))
    heads = [name if len(name) <= most else name[: most - 2] + ".." for name in plain]
    tails = [name if len(name) <= most else ".." + name[2 - most :] for name in plain]
    short = heads if len(set(heads)) >= len(set(tails)) else tails
    uses = Counter(short)
    return [
        name if set(name) <= set(LETTERS) and uses[name] == 1 else stand_in(place)
        for place, name in enumerate(short, taken)
    ]


def spelt(name: str) -> str:
    """A name in letters that the font has, from what Unicode calls each of the others.

    >>> spelt("\u0915\u0916"), spelt("\u0667 b")
    ('devanagari ka kha', 'arabic-indic seven b')
    """
    said, script = "", ""
    for letter in name:
        if letter in LETTERS:
            said += letter
            continue
        first, *rest = unicodedata.name(letter, f"U+{ord(letter):X}").lower().split()
        words = [word for word in rest if word not in FILLER]
        said += f" {' '.join(words if words and first == script else [first, *words])} "
        script = first
    return " ".join(said.split())
