"""The kinds of flag that lessons take, and how each reads what was typed."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from lessonkit import Refusal, files

LARGEST = 1e50  # a product of several such numbers still fits in a float
ALL = sys.maxsize


class Flag(NamedTuple):
    """How to read a flag's value (None for a switch), and how to explain it."""

    read: Callable[[str], object] | None
    help: str
    shown: str = ""
    nargs: str | None = None
    positional: bool = False


def read_number(word: str, largest: float = LARGEST) -> float:
    """A number as typed or as copied from the page.

    >>> read_number(" \N{MINUS SIGN}1.5")
    -1.5
    """
    try:
        value = float(re.sub("[−–]", "-", word))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise Refusal(f"{word!r} is not a number; write one like 2, -0.5 or 1e-3")
    if abs(value) > largest:
        raise Refusal(f"{word.strip()} is too large; stay between -{largest:g} and {largest:g}")
    return value


def read_count(word: str, least: int, most: int) -> int:
    """A whole number within limits. Thousands may be marked with commas, as the texts do."""
    match = re.fullmatch(r"\s*\+?(\d{1,3}(?:,\d{3}){1,6}|\d{1,20})\s*", word)
    value = int(match[1].replace(",", "")) if match else least - 1
    if not least <= value <= most:
        raise Refusal(f"{word!r} will not do; give a whole number from {least} to {most:,}")
    return value


def pieces(word: str, count: int | None = None) -> list[str]:
    """The items of a list, of which there must be `count`, or at least one."""
    items = [item.strip() for item in word.strip().rstrip(",").split(",")]
    if count is not None and len(items) != count:
        raise Refusal(f"give {count} values with commas between them, not {len(items)}")
    return items


def switch(help: str) -> Flag:
    """A flag that is either there or not."""
    return Flag(None, help)


def number(help: str) -> Flag:
    """One finite number."""
    return Flag(read_number, help, "X")


def positive(help: str) -> Flag:
    """One number above zero."""

    def read(word: str) -> float:
        if (value := read_number(word)) <= 0:
            raise Refusal(f"{word.strip()} is not above 0; give a number such as 0.1")
        return value

    return Flag(read, help, "X")


def numbers(help: str, count: int | None = None, largest: float = LARGEST) -> Flag:
    """A list of numbers."""
    return Flag(lambda word: [read_number(n, largest) for n in pieces(word, count)], help, "X,X")


def count(help: str, least: int, most: int) -> Flag:
    """One whole number."""
    return Flag(lambda word: read_count(word, least, most), help, "N")


def counts(help: str, how_many: int, most: int) -> Flag:
    """A list of whole numbers above zero."""
    return Flag(lambda word: [read_count(n, 1, most) for n in pieces(word, how_many)], help, "N,N")


def choice(help: str, names: Collection[str]) -> Flag:
    """One of a few names, in any letter case."""

    def read(word: str) -> str:
        for name in names:
            if name.lower() == word.strip().lower():
                return name
        raise Refusal(f"{word!r} is not known; choose one of {', '.join(names)}")

    return Flag(read, f"{help}: {', '.join(names)}", "NAME")


def pairs(help: str, example: str) -> Flag:
    """A list of pairs of numbers, each written with a colon."""

    def read(word: str) -> list[tuple[float, float]]:
        halves = [item.split(":") for item in pieces(word)]
        if any(len(pair) != 2 for pair in halves):
            raise Refusal(f"{word!r} is not a list of pairs; write it like {example}")
        return [(read_number(first), read_number(second)) for first, second in halves]

    return Flag(read, f"{help}, like {example}", "X:Y,X:Y")


def read_path(word: str) -> Path:
    """A path, with ~ for the home folder even where the shell left it alone."""
    if not word.strip():
        raise Refusal("the path is empty; name a file or folder")
    return files.at_home(word)


def path(help: str, shown: str = "FILE") -> Flag:
    """A file or a folder."""
    return Flag(read_path, help, shown)


def bare(flag: Flag, nargs: str | None = None) -> Flag:
    """The same value typed with no --name. "?" lets it be left out, and "+" be repeated."""
    return flag._replace(nargs=nargs, positional=True)


def read_shot(word: str) -> Path:
    """Where a picture will go."""
    file = read_path(word)
    if file.suffix.lower() != ".png":
        raise Refusal(f"pictures are PNG files and {word!r} is not named as one; end it in .png")
    return file


SHOT = Flag(read_shot, "write the picture to this PNG file", "FILE.png")
SEED = count("where the random numbers start; the same seed repeats a run", 0, 2**64)


def how_many(help: str) -> Flag:
    """A count of pictures, or the word `all`."""
    return Flag(
        lambda word: ALL if word.lower() == "all" else read_count(word, 1, 10**9), help, "N|all"
    )


def read_names(word: str) -> list[str]:
    """A list of class names."""
    if not all(names := pieces(word)):
        raise Refusal(f"{word!r} has an empty name in it; write a list like cat,fish,house")
    return names


DATA_AND_MODEL = {
    "data": path("IDX files, a CSV file, or a folder or zip of class folders", "PATH"),
    "classes": Flag(read_names, "only these classes: a list, or a pattern like 'digit_*'", "A,B"),
    "examples": how_many("how many pictures to train on"),
    "model": path("a network that digits.py train saved", "FILE.json"),
    "seed": SEED,
    "shot": SHOT,
}
