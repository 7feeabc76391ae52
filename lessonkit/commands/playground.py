"""playground.py's modes and flags."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from statistics import fmean

import playground
from digits import Example, Network, Recipe, Score, hidden_sizes, weights_of
from lessonkit import charts, datasets, training, widgets
from lessonkit.charts import learning, regions
from lessonkit.commands import flags, tables
from lessonkit.commands import train as shared
from lessonkit.commands.digits import layer_names
from lessonkit.commands.saving import SAVE, Destination, fit_and_keep
from lessonkit.datasets.points import Points, of_shape
from lessonkit.models import Model, Record, rounded
from lessonkit.text import advice
from lessonkit.text.messages import Refusal, listed
from lessonkit.training.scores import Log, learned_nothing, score
from lessonkit.widgets.trainers import Playground
from playground import RECIPE

SHAPE, POINTS, NOISE = "spiral", 500, 0.02
LINES = 10  # about as many epochs as this get a line
MOST_WATCHED = 64  # neurons in a layer


def train(
    shape: str | None = None,
    points: int | None = None,
    noise: float | None = None,
    data: Path | None = None,
    label: str | None = None,
    ignore: Sequence[str] = (),
    hidden: int | Sequence[int] = RECIPE.hidden,
    squash: str = RECIPE.squash,
    rate: float | None = None,
    batch: int = RECIPE.batch,
    epochs: int | None = None,
    seed: int = RECIPE.seed,
    steady: bool = False,
    skip_known: bool = False,
    save: Destination | None = None,
    shot: Path | None = None,
) -> None:
    """Train a network on made-up points in a shape, or on a table of your own."""
    given = tables.table(data, label, ignore, shape=shape, points=points, noise=noise)
    if not given:
        if save:
            raise Refusal("--save keeps a network that learned a table; add --data and its file")
        points, noise = points or POINTS, NOISE if noise is None else noise
        given = of_shape(shape or SHAPE, points, noise, seed)
        print(f"{given.name}, with noise {noise:g}: {points:,} points each for training and test")
    if shot and not given.testing and len(given.columns) != 2:
        raise Refusal("--shot needs two inputs to draw, or enough rows for a test; leave it out")
    recipe = Recipe(hidden, squash, rate, batch, epochs or 0, seed, steady)
    carry_out(given, plan_for(recipe, len(given.training), skip_known), save, shot)


def plan_for(recipe: Recipe, count: int, skip_known: bool) -> training.Plan:
    """A plan for this many examples. A recipe with 0 epochs gets as many as it needs."""
    epochs = recipe.epochs or training.enough_epochs(count, recipe.batch, playground.BATCHES)
    usual = playground.usual_rate(recipe)
    return training.Plan(recipe._replace(epochs=epochs), skip_known=skip_known, usual_rate=usual)


def carry_out(
    given: Points, plan: training.Plan, save: Destination | None, shot: Path | None
) -> None:
    """Train a new network, save it before anything else can fail, and say how it went."""
    examples, epochs = given.ready(given.training), plan.recipe.epochs
    scored = given.ready(given.testing) or examples
    net = training.untrained(plan.recipe, len(given.classes), len(given.columns))
    print(shared.first_line(net, plan))
    start, log = None if given.table else deepcopy(net), Log(examples, scored)
    printed = range(epochs, 0, -max(1, epochs // LINES)) if given.testing else ()
    model = Model(net, given.classes, 0.0, {}, Record(), table=given.table)
    name = f"{given.name}, label {given.table and given.table.label}"  # another label, another task
    done, kept = fit_and_keep(model, examples, name, plan, log, printed, save)
    if done is None:
        if kept:
            print(kept.said)
        raise KeyboardInterrupt
    last = score(net, scored)
    if start:
        print(blame_table(start, net, datasets.sample(examples, regions.MOST_BLAMED)))
    for line in remarks(net, log.rows[-1].train, plan, bool(given.table)):
        print(line)
    if given.table:
        tables.print_uses(kept, given)
        print("\n".join(tables.worth(given, last)))
    try:
        if shot and len(given.columns) == 2:
            charts.write(regions.picture(given, net, log.rows), shot)
        elif shot:
            print("Only two inputs can be drawn as a map, so the picture shows the accuracy.")
            charts.write(learning.curves(log.rows, len(examples)), shot)
    finally:
        line = shared.last_line(last)
        print(line if given.testing else line.replace("test", "training"))
    if kept and not kept.path:
        raise Refusal(kept.said)


def blame_table(start: Network, end: Network, examples: Sequence[Example]) -> str:
    """For each layer, the blame that reached it, and how far that moved its weights."""
    lines = ["How much blame reached each layer, and how far its weights moved:"]
    lines += [f"{'layer':10} {'mean blame at first':>20} {'at the end':>12} {'weights moved':>15}"]
    blames = (playground.mean_blames(net, examples) for net in (start, end))
    for k, (name, first, last) in enumerate(zip(layer_names(end), *blames)):
        before, after = (weights_of(Network([net.layers[k]], net.squash)) for net in (start, end))
        moved = fmean(abs(a - b) for a, b in zip(rounded(before), after))
        lines.append(f"{name:10} {first:20.7f} {last:12.7f} {moved:15.4f}")
    return "\n".join(lines)


def remarks(net: Network, last: Score, plan: training.Plan, is_table: bool) -> list[str]:
    """Why it did no better on its training examples, and what to try."""
    lines = "it can only part the classes with straight lines."
    if len(net.layers) == 1:
        return [f"With no hidden layer, {lines}"]
    if net.squash == "bare":
        return [f"With no activation function, {lines} More layers do not change that."]
    if net.squash == "step":
        return ["A step is flat, so no blame reached the hidden layers. Try --squash tanh."]
    # A real table's classes overlap, so a high loss with the usual settings is no fault.
    is_usual = is_table and not plan.recipe.rate and net.squash == RECIPE.squash
    if is_usual and not learned_nothing(net, last):
        return []
    return shared.remarks(net, last, plan)


def play(
    shape: str | None = None,
    points: int | None = None,
    noise: float | None = None,
    data: Path | None = None,
    label: str | None = None,
    ignore: Sequence[str] = (),
    hidden: int | Sequence[int] = RECIPE.hidden,
    squash: str = RECIPE.squash,
    rate: float | None = None,
    batch: int = RECIPE.batch,
    epochs: int | None = None,
    seed: int = RECIPE.seed,
    steady: bool = False,
    skip_known: bool = False,
) -> None:
    """Watch a network learn. Change it while it learns, and click to add points."""
    recipe = Recipe(hidden, squash, rate, batch, epochs or 0, seed, steady)
    if max([0, *hidden_sizes(recipe)]) > MOST_WATCHED:
        raise Refusal(f"the widget has room for {MOST_WATCHED} neurons in a layer; give fewer")
    given = tables.table(data, label, ignore, shape=shape, points=points, noise=noise)
    if given and len(given.columns) != 2:
        raise Refusal(
            f"the widget draws two columns of numbers, and {given.name} gives these inputs: "
            f"{listed(given.columns)}; keep two with --ignore, "
            f"or use {advice.command('playground')} train"
        )
    noise = NOISE if noise is None else noise
    planner = partial(plan_for, skip_known=skip_known)
    widgets.show(Playground(recipe, planner, shape or SHAPE, points or POINTS, noise, given))


def read_noise(word: str) -> float:
    """How far each point is moved from its place in the shape."""
    if not 0 <= (noise := flags.read_number(word)) <= 10:
        raise Refusal(f"{word.strip()} will not do; give a number from 0 to 10, such as 0.1")
    return noise


FLAGS = {
    **flags.RECIPE,
    **tables.FLAGS,
    "hidden": flags.RECIPE["hidden"]._replace(help="one layer (default: two of 16 neurons)"),
    "shape": flags.choice(f"the shape of the points (default: {SHAPE})", playground.SHAPES),
    "points": flags.count(f"training points, and test points too (default: {POINTS})", 2, 100_000),
    "noise": flags.Flag(read_noise, f"how far points are scattered (default: {NOISE})", "X"),
    "epochs": flags.count("passes over the points; enough for 3,000 batches", 1, 10_000),
    "save": SAVE,
    "shot": flags.SHOT,
}
MODES: flags.Modes = {"train": train, "predict": tables.predict, "play": play}
