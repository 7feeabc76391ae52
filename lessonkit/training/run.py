"""A whole `train` command, from its first line to its last, for any kind of network."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from digits import Example, Score
from lessonkit import charts
from lessonkit.charts import learning
from lessonkit.datasets import Found
from lessonkit.disk import DATA, files
from lessonkit.models import Model
from lessonkit.models.weights import filters_of
from lessonkit.text import reports, verdicts
from lessonkit.text.advice import command, quoted
from lessonkit.text.messages import Refusal
from lessonkit.training import Plan, fit, interrupts, score
from lessonkit.training.keeping import Destination, Kept, keep
from lessonkit.training.log import MOST_SCORED, Log
from lessonkit.training.stopping import set_aside


def run(
    model: Model,
    found: Found,
    plan: Plan,
    data: Sequence[Path],
    save: Destination | None,
    shot: Path | None,
    yardsticks: Mapping[str, Sequence[Example]],
) -> None:
    """Train a model's network, save it before anything else can fail, and say how it went.

    A network that was trained already is scored on each of the yardsticks, before and after.
    """
    net, recipe = model.net, plan.recipe
    most = MOST_SCORED // 2 if filters_of(net) else MOST_SCORED  # filters read slowly
    trained_on, _ = set_aside(found.training, plan.stop_early)
    log = Log(trained_on, found.testing, printed=range(1, recipe.epochs + 1), most=most)
    print(reports.first_line(net, recipe))
    train, test = map(len, log.samples)
    print(f"each epoch is scored on {train:,} training and {test:,} test pictures")
    before = {name: score(net, examples) for name, examples in yardsticks.items()}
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
        for line in verdicts.remarks(net, log.rows[epoch].train, recipe.rate, recipe.usual_rate()):
            print(line)
    print_uses(kept, own_data=any(path != DATA for path in data))
    try:
        if shot and log.epochs():
            charts.write(learning.curves(log.rows, len(found.training)), shot)
    finally:
        last = score(net, found.testing)
        if yardsticks:
            after = {
                name: last if examples is found.testing else score(net, examples)
                for name, examples in yardsticks.items()
            }
            print(compared("before", before))
            print(compared("after", after))
        print(reports.last_line(last))
    if kept and not kept.path:
        raise Refusal(kept.said)
    if not epoch:
        raise KeyboardInterrupt


def compared(when: str, scores: Mapping[str, Score]) -> str:
    """One line of scores, to set under another."""
    each = [f"{s.accuracy:7.2%} of {s.out_of:,} {name}" for name, s in scores.items()]
    return f"{when + ':':8}{','.join(each)}"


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
    if model.trained:
        trained["earlier"] = model.trained
    return model._replace(trained=trained, record=model.record.adding(found.training))


def print_uses(kept: Kept | None, own_data: bool) -> None:
    """Say where the network is, or how to keep it, and then how to use it."""
    path = kept.path if kept else files.unused(Path("mine.json"))
    if not path:
        return
    if kept:
        print(f"{kept.said}; to use it:")
    else:
        print(f"not saved; add --save {path} to keep it, and then:")
    flag = f"--model {quoted(path)}"
    print(f"  {command('digits')} test {flag}" + (" --data NEW-PICTURES" if own_data else ""))
    print(f"  {command('handwriting')} draw {flag}")
