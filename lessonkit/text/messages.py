"""What users are told when something is amiss, and how the names that they give stay text."""

import re
import sys
import unicodedata
from collections.abc import Collection, Sequence

from lessonkit.text import progress

# Control characters, and then the ones that reverse the text after them.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
COPY_MARK = re.compile(r"( ?\(\d+\)| - copy| copy( \d+)?)+$", re.I)  # as file managers add them


class Refusal(Exception):
    """Input that cannot be used. The message is one line: the cause, then the cure."""


def plain(text: object, keep: str = "") -> str:
    """Text that a terminal will show and not obey: control characters are spelt out.

    >>> print(plain("a\\x1b[2J.png"))
    a\\x1b[2J.png
    """
    return CONTROL.sub(lambda c: c[0] if c[0] in keep else ascii(c[0])[1:-1], str(text))


def one_line(error: Exception) -> str:
    """What went wrong, without Python's error numbers."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}; check the path, the permissions and the space"
    return getattr(error, "strerror", None) or str(error)


def warn(message: str) -> None:
    """Tell the user something that is not a result, even when results go to a file."""
    progress.wipe()
    print(plain(message), file=sys.stderr)


def listed(names: Sequence[str], most: int = 10) -> str:
    """Names for a message, cut short when there are many.

    >>> listed(["a", "b", "c"], most=2)
    'a, b and 1 more'
    """
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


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


def folded(name: str) -> str:
    """A name without its letter case, unless it is one letter: A and a are different shapes."""
    return name.casefold() if len(name) > 1 else name


def original(name: str, names: Collection[str]) -> str:
    """The folded name that this one is, or that it is a copy of.

    >>> original("Cat (2)", {"cat"}), original("Take (2)", {"take (1)"})
    ('cat', 'take (2)')
    """
    bare = folded(COPY_MARK.sub("", name))
    return bare if bare in names else folded(name)
