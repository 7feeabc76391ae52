"""The names that users give to classes: one spelling, and one order."""

import re
import unicodedata

from lessonkit.text.messages import Refusal


def class_name(text: str) -> str:
    """A class's name in one spelling: macOS stores accents apart from their letters."""
    name = unicodedata.normalize("NFC", text.strip())
    if len(name) > 255 or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Refusal(f"the class name {name[:40]!a} is too long or is not plain text; rename it")
    return name


def natural(name: str) -> tuple[str, str]:
    """A key that sorts names as people do.

    >>> sorted(["b10", "b9", "a"], key=natural)
    ['a', 'b9', 'b10']
    """
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name
