"""digits.py's play mode."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from digits import UNIT, Recipe
from lessonkit import datasets
from lessonkit.commands import loading
from lessonkit.windows.digits import EXAMPLES, Digits


def play(
    recipe: Recipe = UNIT,
    examples: int = datasets.EXAMPLES,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
) -> None:
    """Watch a network train in a window, and then write a digit for it to read."""
    if data:
        found = loading.for_training(data, classes, examples)
    else:  # our own digits load in a moment, so the window can offer more of them
        found = datasets.for_training((), classes, max(examples, *EXAMPLES))
    Digits(recipe, found, examples).show()
