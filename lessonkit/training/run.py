"""A whole `train` command, from its first line to its last, for any kind of network."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from conv import ConvNetwork
from lessonkit import charts
from lessonkit.charts import learning
from lessonkit.datasets import Found
from lessonkit.disk import DATA
from lessonkit.models import Model
from lessonkit.text import reports
from lessonkit.text.advice import command, quoted
from lessonkit.text.messages import Refusal
from lessonkit.training import Plan, fit, interrupts, score, verdicts
from lessonkit.training.keeping import Destination, Kept, keep
from lessonkit.training.log import MOST_SCORED, Log
from lessonkit.training.stopping import set_aside


def run(
    model: Model,
    found: Found,
    plan: Plan,
    usual_rate: float,
    data: Sequence[Path],
    save: Destination | None,
    shot: Path | None,
) -> None:
    """Train a model's network, save it before anything else can fail, and say how it went."""
    net, recipe = model.net, plan.recipe
    most = MOST_SCORED // 2 if isinstance(net, ConvNetwork) else MOST_SCORED  # filters read slowly
    log = Log(
        set_aside(found.training, plan.stop_early)[0], found.testing, printing=True, most=most
    )
    falling = "" if recipe.steady else " and falling"
    print(f"{net}; batches of {recipe.batch}, rate {recipe.rate:g}{falling}")
    print(
        "each epoch is scored on {:,} training and {:,} test pictures".format(
            *map(len, log.samples)
        )
    )
    with interrupts.guarded() as guard:
        try:
            epoch = fit(net, found.training, plan, log)
            guard.holding = True
        except (KeyboardInterrupt, OSError):  # Ctrl-C, or our output has nowhere to go
            guard.holding, epoch = True, 0
        finished = epoch > 0 and not verdicts.learned_nothing(net, log.rows[epoch].train)
        kept = save and keep(noted(model, found, plan, data, log, not epoch), save, finished)

    if not epoch:
        print(f"interrupted, after {log.epochs()} whole epochs of {recipe.epochs}")
    else:
        if plan.stop_early:
            print(f"kept epoch {epoch}, which did best on the examples set aside")
        for line in verdicts.remarks(net, log.rows[epoch].train, recipe.rate, usual_rate):
            print(line)
    print_uses(kept, own_data=any(path != DATA for path in data))
    try:
        if shot and log.epochs():
            charts.write(learning.curves(log.rows, len(found.training)), shot)
    finally:
        print(reports.last_line(score(net, found.testing)))
    if kept and not kept.path:
        raise Refusal(kept.said)
    if not epoch:
        raise KeyboardInterrupt


def noted(
    model: Model, found: Found, plan: Plan, data: Sequence[Path], log: Log, interrupted: bool
) -> Model:
    """The model with this run's settings and pictures on record."""
    names = ["bundled MNIST" if path == DATA else path.resolve().name for path in data or [DATA]]
    trained = {
        "data": ", ".join(names),
        "examples": len(found.training),
        **plan.recipe._asdict(),
        "jiggle": bool(plan.jiggle),
        "stop_early": plan.stop_early,
        "epochs_done": log.epochs(),
        "interrupted": interrupted,
    }
    record = model.record and model.record.adding(found.training)
    return model._replace(trained=trained, record=record)


def print_uses(kept: Kept | None, own_data: bool) -> None:
    """Say where the network is, or how to keep it, and then how to use it."""
    if kept and not kept.path:
        return
    print(
        f"{kept.said}; to use it:"
        if kept
        else "not saved; add --save mine.json to keep it, and then:"
    )
    flag = f"--model {quoted(kept.path if kept else 'mine.json')}"
    print(f"  {command('digits')} test {flag}" + (" --data NEW-PICTURES" if own_data else ""))
    print(f"  {command('handwriting')} draw {flag}")
