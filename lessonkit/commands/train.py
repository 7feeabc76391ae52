"""The `train` command of digits.py and conv.py, from its first line to its last."""

from __future__ import annotations

import math
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import digits
from digits import UNIT, Example, Network, Recipe, Score
from lessonkit import charts, datasets, training
from lessonkit.charts import learning
from lessonkit.commands import flags, loading
from lessonkit.commands.saving import SAVE, Destination, Kept, fit_and_keep
from lessonkit.datasets import EXAMPLES, Found
from lessonkit.disk import DATA, files
from lessonkit.models import Model, Record, filters_of, hidden_of
from lessonkit.text.advice import command, quoted
from lessonkit.text.messages import Refusal
from lessonkit.training import Plan
from lessonkit.training.scores import MOST_SCORED, Log, score

ONWARD_SHARE = 0.5  # of a new network's learning rate, when the digits that it knows are mixed in
CAREFUL_SHARE = 0.05  # when we do not have its old pictures, long steps would undo what it knows
OLD_FOR_EACH_NEW, FEWEST_OLD = 2, 500  # MNIST digits that are mixed in
LOG_WORK = 3200  # pictures times filters for an epoch's line, since each filter takes time
QUICK_TEST = 1000  # MNIST digits that show what filters forgot; they are too slow for all 10,000


def train(
    examples: int = EXAMPLES,
    filters: int | None = None,
    hidden: int | Sequence[int] | None = None,
    squash: str | None = None,
    rate: float | None = UNIT.rate,
    batch: int = UNIT.batch,
    epochs: int | None = None,
    seed: int = UNIT.seed,
    steady: bool = UNIT.steady,
    skip_known: bool | None = None,
    jiggle: bool | None = None,
    stop_early: bool = False,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    model: Path | None = None,
    forget: bool = False,
    save: Destination | None = None,
    shot: Path | None = None,
    usual: Recipe = UNIT,  # these two are not flags. They describe the lesson's own network
    usual_filters: int = 0,
) -> None:
    """Train a new network, or go on from --model. Then score it on pictures that it never saw."""
    plan, tests = Plan(stop_early=stop_early, skip_known=bool(skip_known)), {}
    if model:
        start = loading.model(model)
        same_shape(net := start.net, filters, hidden, squash)
        shape = Recipe(hidden_of(net), net.squash)
        found = loading.announced(datasets.for_training(data, classes, examples, start=start))
        tests["test pictures"] = found.testing
        share = ONWARD_SHARE if knows_mnist(start) else CAREFUL_SHARE
        if not knows_mnist(start):
            print("It may forget its old pictures. To prevent that, add them with --data.")
        elif classes or set(data) - {DATA}:  # or else the new pictures are just MNIST again
            most = QUICK_TEST if filters_of(net) else datasets.ALL
            tests["MNIST test digits"] = datasets.sample(loading.mnist_for(start), most)
            if not forget and (classes or DATA not in data):
                found = with_mnist(found, start)
        if filters_of(net):  # they are slow and know much already, so they get half of everything
            share = max(share / 2, CAREFUL_SHARE)
            plan = plan._replace(skip_known=skip_known is not False)
            epochs = epochs or training.enough_epochs(len(found.training), batch) // 2
        plan = plan._replace(usual_rate=round(share * net.usual_rate(batch), 4))
        jiggle = jiggle is not False  # or a few new pictures would soon be learned by heart
    elif forget:
        raise Refusal("--forget is for a network that has learned something; add --model")
    else:
        shape = Recipe(usual.hidden if hidden is None else hidden, squash or usual.squash)
        found = loading.for_training(data, classes, examples)
        net = training.untrained(
            shape._replace(seed=seed), len(found.classes), filters=filters or usual_filters
        )
        start = Model(net, found.classes, found.mean_ink, {}, Record(), found.stretched)
    epochs = epochs or training.enough_epochs(len(found.training), batch)
    plan = plan._replace(
        recipe=shape._replace(rate=rate, batch=batch, epochs=epochs, seed=seed, steady=steady),
        jiggle=training.jiggle_for(start.net) if jiggle else None,
    )
    carry_out(start, found, plan, data, save, shot, tests)


def same_shape(
    net: Network, filters: int | None, hidden: int | Sequence[int] | None, squash: str | None
) -> None:
    """Refuse a flag that would change the shape of a network that is already trained."""
    layers = None if hidden is None else digits.hidden_sizes(Recipe(hidden))
    for flag, typed, own in [
        ("--filters", filters, filters_of(net)),
        ("--hidden or --layers", layers, hidden_of(net)),
        ("--squash", squash, net.squash),
    ]:
        if typed not in (None, own):
            raise Refusal(f"the model is {net}, and going on cannot change that; leave out {flag}")


def knows_mnist(model: Model) -> bool:
    """Did a model learn from our digits? A version 1 model has only its note of that."""
    learned = bool(model.record.bundled) or "bundled MNIST" in str(model.trained)
    return learned and loading.in_mnist(model.classes)


def with_mnist(found: Found, model: Model) -> Found:
    """The new examples, shuffled together with some of the digits that the model knows."""
    count = max(FEWEST_OLD, OLD_FOR_EACH_NEW * len(found.training))
    old = datasets.for_training((), model.classes, count, tests=0, start=model).training
    print(f"{len(old):,} MNIST digits are mixed in, so that it does not forget how to read them.")
    mixed = found.training + old
    random.Random(0).shuffle(mixed)  # --stop-early sets the first ones aside
    return found._replace(training=mixed)


def carry_out(
    model: Model,
    found: Found,
    plan: Plan,
    data: Sequence[Path],
    save: Destination | None,
    shot: Path | None,
    tests: dict[str, list[Example]],
) -> None:
    """Train a model's network, save it before anything else can fail, and say how it went.

    A network that was trained already is scored on each of the tests, before and after.
    """
    net = model.net
    most = min(MOST_SCORED, max(100, LOG_WORK // max(1, filters_of(net))))
    log = Log(training.set_aside(found.training, plan.stop_early)[0], found.testing, most=most)
    print(first_line(net, plan))
    trains, asks = map(len, log.samples)
    print(f"After each epoch, it is scored on {trains:,} training and {asks:,} test pictures.")
    before = {name: score(net, examples) for name, examples in tests.items()}
    names = ["bundled MNIST" if path == DATA else path.resolve().name for path in data or [DATA]]
    every = range(sys.maxsize)
    epoch, kept = fit_and_keep(model, found.training, ", ".join(names), plan, log, every, save)
    if epoch is not None and plan.stop_early:
        print(f"kept epoch {epoch}, which did best on the examples set aside")
    for line in remarks(net, log.rows[epoch].train, plan) if epoch is not None else []:
        print(line)
    print_uses(kept, own_data=any(path != DATA for path in data))
    try:
        if shot and log.epochs():
            charts.write(learning.curves(log.rows, len(found.training)), shot)
    finally:
        last = score(net, found.testing)
        if tests:
            after = {n: last if t is found.testing else score(net, t) for n, t in tests.items()}
            for when, scores in (("before:", before), ("after:", after)):
                each = [f"{s.accuracy:7.2%} of {s.out_of:,} {name}" for name, s in scores.items()]
                print(f"{when:8}{','.join(each)}")
        print(last_line(last))
    if kept and not kept.path:
        raise Refusal(kept.said)
    if epoch is None:
        raise KeyboardInterrupt


def print_uses(kept: Kept | None, own_data: bool) -> None:
    """Say where the network is, or how to keep it, and then how to use it."""
    path = kept.path if kept else files.unused(Path("mine.json"))
    if not path:
        return
    if kept:
        print(f"{kept.said}; to use it:")
    else:
        print(f"It was not saved. To keep it, train again with --save {path}. Then you can run:")
    flag = f"--model {quoted(path)}"
    print(f"  {command('digits')} test {flag}" + (" --data NEW-PICTURES" if own_data else ""))
    print(f"  {command('handwriting')} draw {flag}")


def first_line(net: Network, plan: Plan) -> str:
    """What a training run begins by saying."""
    rate = f"The learning rate is {plan.rates(net)[0]:g}"
    rate += "." if plan.recipe.steady else " at first, and it falls after each epoch."
    return f"{net}\nEach batch has {plan.recipe.batch} examples. {rate}"


def last_line(score: Score) -> str:
    """The line that ends `train` and `test`."""
    return f"test accuracy {score.accuracy:.2%} ({score.right} of {score.out_of})"


def remarks(net: Network, last: Score, plan: Plan) -> list[str]:
    """What went wrong and what to try, as judged by the last score on the training examples."""
    said, guessing, (rate, usual) = [], math.log(net.sizes()[-1]), plan.rates(net)
    hidden = len(hidden_of(net))
    if net.squash == "step" and hidden:
        said.append("A step is flat, so the hidden layer got no slope. Try --squash sigmoid.")
    if last.loss >= 0.4 * guessing and not said:
        if rate > 2 * usual:
            advice = f"The steps were too large, so the loss did not fall. Try --rate {usual:g}."
        elif rate < usual / 2:
            advice = f"The steps were too small. Try --rate {usual:g}, or more --epochs."
        elif net.squash == "sigmoid" and hidden > 1:
            advice = "Little blame gets back through several sigmoid layers. Try --squash relu."
        else:
            advice = "Try more --epochs or --hidden neurons. With your own data, check the labels."
        loss = f"Its loss is {last.loss:.2f}, and guessing would give {guessing:.2f}."
        said.append(f"It learned little. {loss} {advice}")
    return said


def shape_flags(usual: Recipe) -> flags.Flags:
    """The flags for a network's shape, with a lesson's defaults in their help."""
    return {
        name: (flag := flags.RECIPE[name])._replace(help=f"{flag.help} (default: {default})")
        for name, default in (("hidden", usual.hidden), ("squash", usual.squash))
    }


FLAGS = {
    **flags.DATA_AND_MODEL,
    **flags.RECIPE,
    **shape_flags(UNIT),
    "jiggle": flags.switch("turn, stretch and shift each picture a little, in every epoch"),
    "no-jiggle": flags.switch_off("train on the pictures as they are", "jiggle"),
    "no-skip-known": flags.switch_off("learn from every example", "skip-known"),
    "stop-early": flags.switch("set some examples aside, and keep the epoch that is best on them"),
    "forget": flags.switch("with --model: train on --data alone, with no MNIST digits mixed in"),
    "save": SAVE,
}
