"""The modes that open a widget: `play`, `draw` and `collect`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from digits import UNIT, Recipe
from lessonkit import datasets, training, widgets
from lessonkit.commands import flags, loading
from lessonkit.disk import drawings, files
from lessonkit.text import advice
from lessonkit.widgets.pads import Collector, Handwriting
from lessonkit.widgets.sliders import Filter, Gate
from lessonkit.widgets.trainers import COUNTS, Digits


def gate() -> None:
    """Move sliders until the neuron is the gate that you chose."""
    widgets.show(Gate())


def draw(model: Path | None = None) -> None:
    """Draw with a finger or the mouse, and watch the network read it after every stroke."""
    widgets.show(Handwriting(loading.model(model)))


def collect(folder: Path, classes: Sequence[str] = (), writer: str | None = None) -> None:
    """Collect examples: the pad asks for each class in turn, and saves what you draw."""
    collection = drawings.Collection(folder, classes, writer)
    train = f"{advice.command('digits')} train {flags.data_flag(folder)}"
    widgets.show(
        Collector(collection, f"{train} --jiggle --save {files.unused(Path('shapes.json'))}")
    )


def digits(
    examples: int = datasets.EXAMPLES,
    hidden: int | Sequence[int] = UNIT.hidden,
    squash: str = UNIT.squash,
    rate: float | None = UNIT.rate,
    batch: int = UNIT.batch,
    epochs: int | None = None,
    seed: int = UNIT.seed,
    steady: bool = UNIT.steady,
    skip_known: bool = False,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
) -> None:
    """Watch a network train, and write a digit for it to read."""

    def planner(recipe: Recipe, count: int) -> training.Plan:
        enough = epochs or training.enough_epochs(count, batch)
        return training.Plan(recipe._replace(epochs=enough), skip_known=skip_known)

    if data:
        found = loading.for_training(data, classes, examples)
    else:  # our own digits load in a moment, so the widget can offer more of them
        found = datasets.for_training((), classes, max(examples, *COUNTS))
    recipe = Recipe(hidden, squash, rate=rate, batch=batch, seed=seed, steady=steady)
    widgets.show(Digits(recipe, planner, found, examples))


def conv(
    number: int = 4,
    model: Path | None = None,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
) -> None:
    """Move one filter over one test picture, and watch its map fill in."""
    net, found = loading.with_filters(model, data, classes, number)
    widgets.show(Filter(net, bytes(found.testing[0].inputs)))
