"""The modes that open a widget: `play`, `draw` and `collect`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from digits import UNIT, Recipe
from lessonkit import datasets, widgets
from lessonkit.commands import flags, loading
from lessonkit.disk import drawings
from lessonkit.text import advice
from lessonkit.widgets.sliders import Gate
from lessonkit.windows.collecting import collect_drawings
from lessonkit.windows.digits import COUNTS, Digits
from lessonkit.windows.reading import read_drawings


def gate() -> None:
    """Move sliders until the neuron is the gate that you chose."""
    widgets.show(Gate())


def draw(model: Path | None = None) -> None:
    """Draw with the mouse, and watch the network read it after every stroke."""
    read_drawings(loading.model(model))


def collect(folder: Path, classes: Sequence[str] = (), writer: str | None = None) -> None:
    """Collect examples: the pad asks for each class in turn, and saves what you draw."""
    collection = drawings.Collection(folder, classes, writer)
    try:
        collect_drawings(collection)
    finally:
        if any(collection.counts.values()):
            print(f"{collection.home} holds {collection.tally()}; to learn from them:")
            data = flags.data_flag(folder)
            print(f"  {advice.command('digits')} train {data} --jiggle --save shapes.json")


def digits(
    examples: int = datasets.EXAMPLES,
    hidden: int | Sequence[int] = UNIT.hidden,
    squash: str = UNIT.squash,
    rate: float | None = None,
    batch: int = UNIT.batch,
    epochs: int | None = None,
    seed: int = UNIT.seed,
    steady: bool = False,
    skip_known: bool = False,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
) -> None:
    """Watch a network train in a window, and then write a digit for it to read."""
    if data:
        found = loading.for_training(data, classes, examples)
    else:  # our own digits load in a moment, so the window can offer more of them
        found = datasets.for_training((), classes, max(examples, *COUNTS))
    Digits(Recipe(hidden, squash, rate, batch, epochs or 0, seed, steady), found, examples).show()
