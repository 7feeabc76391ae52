"""The kinds of flag that lessons take, and how each reads what was typed."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from lessonkit.disk import DATA, READER, files, is_bundled
from lessonkit.text import advice
from lessonkit.text.messages import Refusal
from squash import SQUASHES

LARGEST = 1e50  # a product of several such numbers still fits in a float
ALL = sys.maxsize  # what the word `all` counts as
MOST_NEURONS, MOST_LAYERS = 5000, 20
NAMED = ", ".join(name for name in SQUASHES if name != "bare")


class Flag(NamedTuple):
    """How to read a flag's value (None for a switch), and how to explain it."""

    read: Callable[[str], object] | None
    help: str
    shown: str = ""
    nargs: str | None = None  # "?" if its word may be left out, "+" if it takes every plain word
    positional: bool = False
    repeats: bool = False  # may it be given more than once? Then its value is a list
    stands_for: str = ""  # the flag whose value it gives in another form, wherever that is taken
    is_picture: bool = False  # the path of a picture to write, which is checked before the work

    def value(self, typed_as: str, word: str | None) -> object:
        """What this flag's word means. A refusal names the flag."""
        if not self.read:
            if word is not None:
                raise Refusal(f"{typed_as} takes no value; type it alone")
            return not self.stands_for  # a switch that stands for another one turns it off
        if word is None and self.nargs != "?":
            raise Refusal(f"{typed_as} needs a value after it: {self.help}")
        try:
            return self.read(word or "")
        except Refusal as refusal:
            raise Refusal(f"{typed_as}: {refusal}") from None


Mode = Callable[..., object]  # a function whose parameters are its flags
Modes = Mapping[str, Mode]
Flags = Mapping[str, Flag]


def read_number(word: str, largest: float = LARGEST) -> float:
    """A number as typed or as copied from a text.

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


def switch_off(help: str, name: str) -> Flag:
    """A flag that turns off the switch with this name, where that is on by default."""
    return Flag(None, help, stands_for=name.replace("-", "_"))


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


def read_choice(word: str, names: Collection[str]) -> str:
    """One of a few names, in any letter case."""
    for name in names:
        if name.lower() == word.strip().lower():
            return name
    raise Refusal(f"{word!r} is not known; choose one of {', '.join(names)}")


def choice(help: str, names: Collection[str]) -> Flag:
    """A flag that takes one of a few names."""
    return Flag(lambda word: read_choice(word, names), f"{help}: {', '.join(names)}", "NAME")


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


def positional(flag: Flag, nargs: str | None = None) -> Flag:
    """The same value typed with no --name. "?" lets it be left out, and "+" be repeated."""
    return flag._replace(nargs=nargs, positional=True)


def read_shot(word: str) -> Path:
    """Where a picture will go."""
    file = read_path(word)
    if file.suffix.lower() != ".png":
        raise Refusal(f"pictures are PNG files and {word!r} is not named as one; end it in .png")
    return file


SHOT = Flag(read_shot, "write the picture to this PNG file", "FILE.png", is_picture=True)
SEED = count("where the random numbers start; the same seed repeats a run", 0, 2**64)


def how_many(help: str) -> Flag:
    """A count of pictures, or the word `all`."""

    def read(word: str) -> int:
        return ALL if word.lower() == "all" else read_count(word, 1, 10**9)

    return Flag(read, help, "N|all")


def read_names(word: str) -> list[str]:
    """A list of class names."""
    if not all(names := pieces(word)):
        raise Refusal(f"{word!r} has an empty name in it; write a list like cat,fish,house")
    return names


def path_or(bundled: Path) -> Callable[[str], Path]:
    """A reader of paths for which the word `bundled` names a file of ours."""
    return lambda word: bundled if is_bundled(word) else read_path(word)


def data_flag(folder: Path) -> str:
    """A folder as --data, which would take the bare word bundled for MNIST."""
    return "--data " + advice.quoted(f"./{folder}" if is_bundled(str(folder)) else folder)


DATA_AND_MODEL = {
    "data": Flag(
        path_or(DATA),
        "your pictures: a folder, a zip, a CSV file or IDX files. Give it twice to join two sets",
        "PATH",
        repeats=True,
    ),
    "classes": Flag(read_names, "only these classes: a list, or a pattern like 'digit_*'", "A,B"),
    "examples": how_many("how many pictures to train on"),
    "model": Flag(
        path_or(READER), "a saved network, or the word bundled for our reader", "FILE.json"
    ),
    "seed": SEED,
    "shot": SHOT,
}


def read_hidden(word: str) -> int:
    """The size of the one hidden layer."""
    try:
        return read_count(word, 0, MOST_NEURONS)
    except Refusal as refusal:
        raise Refusal(f"{refusal}, or several sizes with --layers") from None


def read_layers(word: str) -> int | tuple[int, ...]:
    """The size of each hidden layer. One size alone is what --hidden would give."""
    if len(sizes := pieces(word)) == 1:
        return read_count(sizes[0], 0, MOST_NEURONS)
    if len(sizes) > MOST_LAYERS:
        raise Refusal(f"that is {len(sizes)} layers; give at most {MOST_LAYERS}")
    return tuple(read_count(size, 1, MOST_NEURONS) for size in sizes)


def read_squash(word: str) -> str:
    """An activation function's name. The chapter says bare where the unit says none."""
    name = read_choice(word, [*SQUASHES, "none"])
    return "bare" if name == "none" else name


RECIPE = {  # the fields of digits.Recipe, and skipping
    "hidden": Flag(read_hidden, "hidden neurons; 0 for no hidden layer", "N"),
    "layers": Flag(read_layers, "the neurons in each hidden layer", "N,N", stands_for="hidden"),
    "squash": Flag(read_squash, f"the activation function: {NAMED} or none", "NAME"),
    "rate": positive("the learning rate to start with"),
    "batch": count("examples for each step", 1, 10_000),
    "epochs": count("passes through the examples (default: 10, or more for a few)", 1, 10_000),
    "seed": SEED,
    "steady": switch("keep the learning rate as it is; without this it falls after each epoch"),
    "skip-known": switch("spend less work on the examples that it already knows well"),
}
