"""playground.py's modes and flags."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from statistics import fmean

import playground
from digits import Example, Network, Recipe, Score, hidden_sizes, weights_of
from lessonkit import charts, datasets, training
from lessonkit.charts import learning, regions
from lessonkit.commands import flags, loading
from lessonkit.commands import train as shared
from lessonkit.commands.digits import layer_names
from lessonkit.datasets.points import Points, of_shape, of_table
from lessonkit.models import rounded
from lessonkit.text import advice
from lessonkit.text.messages import Refusal, listed
from lessonkit.training.scores import Log, score
from lessonkit.windows.points import Playground
from playground import RECIPE

SHAPE, POINTS, NOISE = "spiral", 500, 0.02
LINES = 10  # about as many epochs as this get a line
MOST_WATCHED = 64  # neurons in a layer


def table(data: Path | None, **made_up: object) -> Points | None:
    """The table that --data names, if it names one."""
    if not data:
        return None
    for flag, value in made_up.items():
        if value is not None:
            raise Refusal(f"--{flag} is for made-up points, and --data gives real ones; keep one")
    return of_table(data.name, loading.announced(datasets.table_of_numbers(data)))


def train(
    shape: str | None = None,
    points: int | None = None,
    noise: float | None = None,
    data: Path | None = None,
    hidden: int | Sequence[int] = RECIPE.hidden,
    squash: str = RECIPE.squash,
    rate: float | None = None,
    batch: int = RECIPE.batch,
    epochs: int | None = None,
    seed: int = RECIPE.seed,
    steady: bool = False,
    skip_known: bool = False,
    shot: Path | None = None,
) -> None:
    """Train a network on a shape or on a table of numbers, and see where the blame gets to."""
    given = table(data, shape=shape, points=points, noise=noise)
    if not given:
        points, noise = points or POINTS, NOISE if noise is None else noise
        given = of_shape(shape or SHAPE, points, noise, seed)
        print(f"{given.name}, with noise {noise:g}: {points:,} points to train on, as many to test")
    examples, testing = given.ready(given.training), given.ready(given.testing)
    epochs = epochs or training.enough_epochs(len(examples), batch, playground.BATCHES)
    recipe = Recipe(hidden, squash, rate, batch, epochs, seed, steady)
    usual = playground.RATES.get(squash, 0.1) * min(batch, 10) / 10
    plan = training.Plan(recipe, skip_known=skip_known, usual_rate=usual)
    net = training.untrained(recipe, len(given.classes), len(given.columns))
    print(shared.first_line(net, plan))
    start, log = deepcopy(net), Log(examples, testing)
    training.fit(net, examples, plan, log, printed=range(epochs, 0, -max(1, epochs // LINES)))
    print(blame_table(start, net, datasets.sample(examples, regions.FINE.blamed)))
    for line in remarks(net, log.rows[-1].train, plan):
        print(line)
    try:
        if shot and len(given.columns) == 2:
            charts.write(regions.picture(given, net, log.rows), shot)
        elif shot:
            print("regions can be drawn only for two columns, so the picture is of the accuracy")
            charts.write(learning.curves(log.rows, len(examples)), shot)
    finally:
        print(shared.last_line(score(net, testing)))


def blame_table(start: Network, end: Network, examples: Sequence[Example]) -> str:
    """For each layer, the blame that reached it, and how far that moved its weights."""
    lines = [f"{'layer':10} {'mean blame at first':>20} {'at the end':>12} {'weights moved':>15}"]
    blames = (playground.mean_blames(net, examples) for net in (start, end))
    for k, (name, first, last) in enumerate(zip(layer_names(end), *blames)):
        before, after = (weights_of(Network([net.layers[k]], net.squash)) for net in (start, end))
        moved = fmean(abs(a - b) for a, b in zip(rounded(before), after))
        lines.append(f"{name:10} {first:20.7f} {last:12.7f} {moved:15.4f}")
    return "\n".join(lines)


def remarks(net: Network, last: Score, plan: training.Plan) -> list[str]:
    """Why it did no better, if there is something to say."""
    if net.squash == "bare" or len(net.layers) == 1:
        cause = "With no hidden layer" if len(net.layers) == 1 else "With no squash, at any depth,"
        return [f"{cause} it can only part the classes with straight lines."]
    if net.squash == "step":
        return ["A step is flat, so no blame reached the hidden layers. Try --squash tanh."]
    return shared.remarks(net, last, plan)


def play(
    shape: str | None = None,
    points: int | None = None,
    noise: float | None = None,
    data: Path | None = None,
    hidden: int | Sequence[int] = RECIPE.hidden,
    squash: str = RECIPE.squash,
    rate: float | None = None,
    batch: int = RECIPE.batch,
    epochs: int | None = None,
    seed: int = RECIPE.seed,
    steady: bool = False,
    skip_known: bool = False,
) -> None:
    """Watch a network learn in a window. Change it as it goes, and click to add points."""
    recipe = Recipe(hidden, squash, rate, batch, epochs or 0, seed, steady)
    if max([0, *hidden_sizes(recipe)]) > MOST_WATCHED:
        raise Refusal(f"the window has room for {MOST_WATCHED} neurons in a layer; give fewer")
    given = table(data, shape=shape, points=points, noise=noise)
    if given and len(given.columns) != 2:
        raise Refusal(
            f"the window draws two columns, and {given.name} has {listed(given.columns)}; "
            f"keep two, or use {advice.command('playground')} train"
        )
    noise = NOISE if noise is None else noise
    Playground(recipe, shape or SHAPE, points or POINTS, noise, given).show()


def read_noise(word: str) -> float:
    """How far points stray."""
    if not 0 <= (noise := flags.read_number(word)) <= 10:
        raise Refusal(f"{word.strip()} will not do; give a number from 0 to 10, such as 0.1")
    return noise


FLAGS = {
    **flags.RECIPE,
    "shape": flags.choice("how the points lie", playground.SHAPES),
    "points": flags.count("how many points to train on; as many again are the test", 2, 100_000),
    "noise": flags.Flag(read_noise, "how far points stray; a shape is 2 across", "X"),
    "data": flags.path("a CSV table of numbers with a label column, in place of a shape"),
    "epochs": flags.count("passes over the examples; enough for 3,000 batches", 1, 10_000),
    "shot": flags.SHOT,
}
MODES: flags.Modes = {"train": train, "play": play}
