"""What a network learned, where it fails, what else could do its job, and what it was fed.

    python examine.py overfit
    python examine.py stencils
    python examine.py stencils --model mine.json
    python examine.py mistakes --model mine.json
    python examine.py neighbors --examples 10000
    python examine.py data --data my-drawings
    python examine.py bias --data our-class

Each mode prints a table and writes a picture.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import digits
import tidy
from conv import ConvNetwork
from digits import UNIT, Example
from lessonkit import charts, datasets
from lessonkit.charts import learning, sheets
from lessonkit.commands import findings, flags, loading, parser
from lessonkit.commands.bias import gap_table, gaps, means, overall
from lessonkit.datasets import EXAMPLES
from lessonkit.text import advice, progress
from lessonkit.text.messages import Refusal, natural
from lessonkit.training import Plan, enough_epochs, fit, set_aside, trained
from lessonkit.training.scores import Answer, Log, answers, score
from squash import best


def overfit(
    examples: int = EXAMPLES,
    seed: int = 1,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path = Path("overfit.png"),
) -> None:
    """The gap between training and test accuracy on few examples, and three cures tried."""
    training, testing, names, *_ = loading.for_training(data, classes, examples)
    usual = UNIT._replace(seed=seed)
    few = min(len(training), max(2 * len(names), min(100, len(training) // 4)))
    trials = [("few", few, Plan(usual))]
    for count in sorted({min(5 * few, len(training)), len(training)} - {few}):
        trials.append(("more data", count, Plan(usual)))
    trials.append(("8 hidden", few, Plan(usual._replace(hidden=8))))
    if few >= 10:
        trials.append(("stop early", few, Plan(usual, stop_early=True)))

    log, results = Log(training[:few], testing, fewest=1000), []
    print(findings.TRIAL_HEAD)
    for name, count, plan in trials:
        net = digits.untrained(plan.recipe, len(names))
        plan = plan._replace(recipe=plan.recipe._replace(epochs=enough_epochs(count, UNIT.batch)))
        epoch = fit(net, training[:count], plan, log if name == "few" else None)
        seen, _ = set_aside(training[:count], plan.stop_early)
        scores = score(net, seen), score(net, testing)
        results.append(findings.Trial(name, len(seen), len(digits.weights_of(net)), epoch, *scores))
        print(results[-1].row())
    print(findings.on_overfitting(results, log.rows))
    charts.write(learning.overfitting(log.rows, [result.summary() for result in results]), shot)


def stencils(
    model: Path | None = None,
    examples: int = EXAMPLES,
    seed: int = 1,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path = Path("stencils.png"),
) -> None:
    """A neuron's 196 weights drawn as a picture: what it wants to see, and what it does not."""
    if model:
        net, names, *_ = loading.model(model)
        print("these weights come from the model alone, so no data is read")
    else:
        training, testing, names, *_ = loading.for_training(data, classes, examples)
        net = trained(training, len(names), UNIT._replace(hidden=0, seed=seed))
        print(f"with no hidden layer it gets {score(net, testing).accuracy:.1%} of the test")
    rows = net.layers[0][0]
    votes = [""] * len(rows)  # a neuron votes for a class only if the outputs come next
    if isinstance(net, ConvNetwork):
        title = "What each filter looks for, at every place"
        neurons = [f"f{j}" for j in range(len(rows))]
    elif len(net.layers) == 1:
        title, neurons, votes = "What each output neuron looks for", list(names), list(names)
    else:
        title, neurons = "What each hidden neuron looks for", [f"h{j}" for j in range(len(rows))]
        if len(net.layers) == 2:
            votes = [names[best(weights)] for weights in zip(*net.layers[1][0])]
    print(findings.stencil_table(neurons, votes, rows))
    charts.write(sheets.stencils(title, neurons, rows), shot)


def wrong_ones(given: Sequence[Answer]) -> list[Answer]:
    """The answers that differ from the label, most confident first."""
    return sorted((a for a in given if a.is_wrong), key=lambda a: -a.chance)


def moved(one: Example, right: float, down: float, size: float) -> Example:
    """An example shifted and shrunk, and not tidied afterwards."""
    x, y = tidy.SIDE / 2 - right / size, tidy.SIDE / 2 - down / size
    return one._replace(inputs=tidy.view(tidy.rows_of(bytes(one.inputs)), x, y, 1 / size))


MOVES = {
    "as they are": (0, 0, 1),
    "1 pixel to the right": (1, 0, 1),
    "2 pixels to the right": (2, 0, 1),
    "2 pixels down": (0, 2, 1),
    "three quarters the size": (0, 0, 0.75),
    "half the size": (0, 0, 0.5),
    "half the size, in a corner": (-4, -4, 0.5),
}


def mistakes(
    model: Path | None = None,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path = Path("mistakes.png"),
) -> None:
    """The test pictures that a network gets wrong, and how far its chances can be trusted."""
    net, (_, testing, names, *_) = loading.subject(model, data, classes)
    given = answers(net, testing)
    wrong = wrong_ones(given)
    print(f"\n{len(wrong):,} of {len(given):,} are wrong")
    print(findings.disputes(wrong, names))
    confusion = Counter((answer.example.label, answer.said) for answer in given)
    print(findings.confusion_table(confusion, names))

    print("\nhow often a sure answer is right:")
    for least in (0.9, 0.99):
        sure = [answer for answer in given if answer.chance >= least]
        print(findings.sureness(least, [answer.chance for answer in sure], len(wrong_ones(sure))))

    some = datasets.sample(testing, 500)
    print(f"\nwith tidy off, on {len(some)} test pictures:")
    for name, move in MOVES.items():
        print(f"  {name:28} {score(net, [moved(one, *move) for one in some]).accuracy:6.1%}")
    if isinstance(net, ConvNetwork):
        print("A filter finds its shape anywhere, and pooling forgives a small move. But a filter")
        print("knows one size, and the layers after it still learn each place on its own.")
    if data and not model:
        own = " ".join(f"--data {advice.quoted(path)}" for path in data)
        other = "" if loading.in_mnist(names) else " --model OTHER-PEOPLES.json"
        print("\nThis network learned from the same set, so it cannot show a bias against it.")
        print(f"To test one that did not: {advice.command('examine')} bias {own}{other}")
    charts.write(sheets.mistakes(wrong, names, confusion), shot)


def grouped(given: Sequence[Answer], key: Callable[[Example], str]) -> dict[str, list[Answer]]:
    """Answers sorted into piles, by something about their examples."""
    piles: dict[str, list[Answer]] = {}
    for answer in given:
        piles.setdefault(key(answer.example), []).append(answer)
    return {name: piles[name] for name in sorted(piles, key=natural)}


def bias(
    data: Sequence[Path] = (),
    model: Path | None = None,
    classes: Sequence[str] = (),
    tests: int = 2000,
    shot: Path = Path("bias.png"),
) -> None:
    """Does a network read your pictures worse than MNIST's? Which classes, and whose?"""
    if not data:
        raise Refusal("bias needs pictures of your own; add --data FOLDER")
    saved = loading.model(model)
    found = loading.announced(datasets.for_testing(data, classes, saved))
    names, given = found.classes, answers(saved.net, found.testing)
    usual = answers(saved.net, datasets.sample(loading.mnist_for(saved), tests))
    print(overall(given, usual, names))

    own_classes = grouped(given, lambda one: names[one.label])
    usual_classes = grouped(usual, lambda one: names[one.label])
    by_class = gaps(own_classes, usual_classes)
    print(gap_table("class", "on MNIST" if usual else "the others", by_class, names))
    if len(set(found.writers.values())) > 1:
        writers = grouped(given, lambda one: found.writers.get(one.name, "(no name)"))
        print(gap_table("writer", "the others", gaps(writers), names))
    charts.write(means(by_class, usual_classes), shot)


GREYS = [float(ink) for ink in range(256)]  # made once, and shared by every picture


def point(pixels: Sequence[int]) -> tuple[float, ...]:
    """A picture as a point with 196 coordinates."""
    return tuple(GREYS[ink] for ink in pixels)


def nearest(asked: Sequence[float], known: Sequence[Sequence[float]]) -> int:
    """The place of the known point that is closest to the one asked about.

    >>> nearest((4, 4), [(0, 0), (5, 5), (9, 9)])
    1
    """
    distances = [math.dist(asked, other) for other in known]
    return distances.index(min(distances))


def neighbors(
    examples: int = EXAMPLES,
    tests: int = 2000,
    seed: int = 1,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path = Path("neighbors.png"),
) -> None:
    """Nearest neighbors (k = 1) beside the network, on the same examples."""
    training, testing, names, *_ = loading.for_training(data, classes, examples, tests)
    clock = progress.Stopwatch()
    with clock:
        known = [point(one.inputs) for one in training]  # keeping them is all its training
    with clock:
        asked = progress.watched(testing, "comparing")
        matches = [training[nearest(point(one.inputs), known)] for one in asked]
    with clock:
        net = trained(training, len(names), UNIT._replace(seed=seed))
    with clock:
        given = answers(net, testing)
    by_match = [match.label == one.label for match, one in zip(matches, testing)]
    by_net = [not answer.is_wrong for answer in given]
    kept = len(training) * digits.PIXELS, len(digits.weights_of(net))
    print(findings.contest(by_match, by_net, clock.seconds, kept))
    pairs = findings.some_of_each(list(zip(testing, matches)), by_match)
    print(findings.matched(*pairs[0], names))
    charts.write(sheets.neighbors(pairs, names), shot)


def disputed(training: list[Example], testing: list[Example], classes: int) -> list[Answer]:
    """The labels that a network disagrees with. No network judges a picture that it trained on."""
    half = min(10_000, len(training) // 2)
    first, rest = training[:half], training[half:]
    quick = 10 * EXAMPLES // half if half > EXAMPLES else None
    given = answers(trained(first, classes, epochs=quick), rest + testing)
    return wrong_ones(given + answers(trained(rest[:half], classes, epochs=quick), first))


def seconded(doubted: Sequence[Answer], examples: Sequence[Example]) -> list[Answer]:
    """The surest doubts in which nearest neighbors, asked apart, sides with the network."""
    surest = doubted[:100]
    on_trial = {answer.example for answer in surest}
    jury = datasets.sample([one for one in examples if one not in on_trial], 10_000)
    known = [point(one.inputs) for one in jury]
    return [
        answer
        for answer in progress.watched(surest, "comparing")
        if jury and jury[nearest(point(answer.example.inputs), known)].label == answer.said
    ]


def audit(
    examples: int = flags.ALL,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path = Path("data.png"),
) -> None:
    """As much of the unit's five questions about a data set as a program can answer."""
    found = loading.for_training(data, classes, examples)
    training, testing, names, *_ = found
    everything = training + testing
    print(f"\n1. Source\n{findings.stated_source(found.notes)}")

    counts = {
        "unreadable or blank files": found.unusable,
        "blank pictures": sum(not any(one.inputs) for one in everything),
        "repeats of another picture": found.repeats,
        "test pictures also in training": found.overlap,
    }
    print("\n2. Quality")
    for name, count in counts.items():
        print(f"  {name:32} {count:,}")
    doubted = disputed(training, testing, len(names)) if len(training) > 1 else []
    suspects = seconded(doubted, everything)
    print(f"  {'labels that a network disputes':32} {len(doubted):,}")
    print("  Nearest neighbors agrees with these, of its 100 surest. Both can err, so look:")
    print(findings.disputes(suspects, names))

    print("\n3. Representativeness and 4. Bias")
    print(findings.class_table(names, training, testing, doubted))
    print("\n5. Privacy\n  Pixels cannot tell whose they are, or who agreed. Ask the collector.")
    charts.write(sheets.contents(names, everything, suspects), shot)


FLAGS = {
    **flags.DATA_AND_MODEL,
    "tests": flags.how_many("how many test pictures to ask about; for bias, of MNIST's"),
}
MODES: flags.Modes = {
    "overfit": overfit,
    "stencils": stencils,
    "mistakes": mistakes,
    "neighbors": neighbors,
    "data": audit,
    "bias": bias,
}

if __name__ == "__main__":
    parser.run(__doc__, FLAGS, MODES)
