"""digits.py's modes and flags."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import conv
import digits
import xor_train
from conv import ConvNetwork
from digits import UNIT, Example, Network, Recipe
from lessonkit import charts, datasets, training
from lessonkit.charts import reading
from lessonkit.charts.filters import at_work
from lessonkit.charts.flow import flow
from lessonkit.commands import flags, loading
from lessonkit.datasets import EXAMPLES
from lessonkit.disk import DATA
from lessonkit.models import Model, Record
from lessonkit.models.weights import put_back
from lessonkit.text import firing, progress, reports
from lessonkit.text.messages import Refusal
from lessonkit.text.working import working
from lessonkit.training import onward
from lessonkit.training.keeping import Destination, destination
from lessonkit.training.run import run
from lessonkit.training.trace import traced
from lessonkit.windows.digits import COUNTS, Digits


class Job(NamedTuple):
    """The flags of a train command that are not in its recipe."""

    jiggle: bool = False
    stop_early: bool = False
    examples: int = EXAMPLES
    data: Sequence[Path] = ()
    classes: Sequence[str] = ()
    model: Path | None = None
    save: Destination | None = None
    shot: Path | None = None


PLAIN = Job()


def train(recipe: Recipe = UNIT, job: Job = PLAIN, typed: Collection[str] = ()) -> None:
    """Train a new network, or go on from --model, and score it on pictures that it never saw."""
    train_with(0, recipe, job, typed)


def train_with(filters: int, recipe: Recipe, job: Job, typed: Collection[str]) -> None:
    """The train command of this lesson, which has no filters, and of conv.py."""
    jiggle, yardsticks = job.jiggle, {}
    if job.model:
        model = loading.model(job.model)
        recipe = onward.recipe_for(model.net, recipe, filters, typed)
        jiggle = jiggle or "jiggle" not in typed  # a few new pictures are soon learned by heart
        found = datasets.for_training(job.data, job.classes, job.examples, start=model)
        yardsticks["test pictures"] = loading.announced(found).testing
        if set(job.data) - {DATA} and (mnist := loading.mnist_for(model)):
            yardsticks["MNIST test digits"] = mnist
    else:
        found = loading.for_training(job.data, job.classes, job.examples)
        net = training.untrained(recipe, len(found.classes), filters=filters)
        model = Model(net, found.classes, found.mean_ink, {}, Record())
    recipe = recipe.settled(len(found.training))
    plan = training.Plan(recipe, training.jiggle_for(model.net) if jiggle else None, job.stop_early)
    run(model, found, plan, job.data, job.save, job.shot, yardsticks)


def test(model: Path | None = None, data: Sequence[Path] = (), classes: Sequence[str] = ()) -> None:
    """Score a saved network, or the bundled reader."""
    saved = loading.model(model)
    found = loading.announced(datasets.for_testing(data, classes, saved))
    print(reports.last_line(training.score(saved.net, found.testing)))


def show(
    number: int = 4,
    model: Path | None = None,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path | None = None,
) -> None:
    """Follow one test picture through the network, and count the parameters on the way."""
    net, found = loading.subject(model, data, classes, only=number)
    follow(net, found.testing[0], found.classes, shot)


def follow(net: Network, one: Example, classes: Sequence[str], shot: Path | None) -> None:
    """Print, and perhaps draw, what each layer of either kind of network makes of a picture."""
    pixels = bytes(one.inputs)
    if isinstance(net, ConvNetwork):
        sums = conv.convolve(conv.patches_of(pixels), net.layers[0])
        seen = digits.forward(net.rest(), conv.pool(sums))
        print(reports.journey(one, classes, net, seen, firing.described(sums)))
        if shot:
            charts.write(at_work(pixels, classes, net, sums, seen.chances), shot)
    else:
        seen = digits.forward(net, pixels)
        print(reports.journey(one, classes, net, seen))
        if shot:
            charts.write(reading.journey(pixels, classes, net, seen), shot)


def compare_slopes(net: Network, batch: int) -> None:
    """Find every slope of a network twice, on some bundled digits, and print the two."""
    some, nudged_net = datasets.for_training(count=batch, tests=0).training, deepcopy(net)

    def loss(w: Sequence[float]) -> float:
        passes.advance()
        put_back(nudged_net, w)
        return digits.score(nudged_net, some).loss

    clock = progress.Stopwatch()
    with clock:
        exact = digits.gradient(net, some)
    with clock, progress.Bar("nudging", len(exact) + 1) as passes:
        nudged = xor_train.slopes(loss, digits.weights_of(net), tiny=1e-6)
    print(reports.agreement(net, len(some), exact, nudged, passes.done, clock.seconds))


def check(
    hidden: int | Sequence[int] = UNIT.hidden,
    squash: str = UNIT.squash,
    batch: int = 3,
    seed: int = 1,
) -> None:
    """Find every slope twice, by backpropagation and by nudging, and compare the two."""
    compare_slopes(training.untrained(Recipe(hidden, squash, seed=seed), 10), batch)


def trace(
    inputs: Sequence[float] = (1, 2),
    label: int = 0,
    squash: str = UNIT.squash,
    rate: float = 0.1,
    shot: Path | None = None,
) -> None:
    """Backpropagation by hand: one example through a 2-2-2 network, forward and then backward."""
    if rate > 100:
        raise Refusal(f"--rate: {rate:g} is too large to follow by hand; give at most 100")
    numbers = traced(inputs, label, squash, rate)
    print(working(numbers, rate))
    if shot:
        charts.write(flow(numbers), shot)


def play(
    recipe: Recipe = UNIT,
    examples: int = EXAMPLES,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
) -> None:
    """Watch a network train in a window, and then write a digit for it to read."""
    if data:
        found = loading.for_training(data, classes, examples)
    else:  # our own digits load in a moment, so the window can offer more of them
        found = datasets.for_training((), classes, max(examples, *COUNTS))
    Digits(recipe, found, examples).show()


FLAGS = {
    **flags.DATA_AND_MODEL,
    **flags.RECIPE,
    "jiggle": flags.switch("turn, stretch and shift each picture a little, every epoch"),
    "no-jiggle": flags.switch_off("train on the pictures as they are", "jiggle"),
    "stop-early": flags.switch("set some examples aside, and keep the epoch best on them"),
    "save": flags.Flag(destination, "keep the network in this file", "FILE.json", "?"),
    "inputs": flags.numbers("the two inputs", 2, largest=10),
    "label": flags.count("which output is right", 0, 1),
    "number": flags.bare(flags.count("which test picture, from 0", 0, 10**9), "?"),
}
MODES: flags.Modes = {
    "train": train,
    "test": test,
    "show": show,
    "check": check,
    "trace": trace,
    "play": play,
}
