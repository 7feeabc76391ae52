"""Look into a network: what it learned, where it fails, and how good its data is.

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

import heapq
import math
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import digits
import tidy
from conv import ConvNetwork
from digits import UNIT, Example
from lessonkit import charts, datasets, models
from lessonkit.charts import learning, sheets
from lessonkit.commands import findings, flags, loading, parser
from lessonkit.commands.findings import gap_table, gaps, overall, tally
from lessonkit.datasets import EXAMPLES
from lessonkit.datasets.decoding import UNUSABLE
from lessonkit.datasets.splits import LEAKS, REPEATS
from lessonkit.disk import READER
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
    """Show overfitting on a few examples, and then try three ways to cure it."""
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
    """Draw each neuron's 196 weights as a picture of what it looks for."""
    if model:
        net, names, *_ = loading.model(model)
        print("These weights come from the model, so no data is read.")
    else:
        training, testing, names, *_ = loading.for_training(data, classes, examples)
        net = trained(training, len(names), UNIT._replace(hidden=0, seed=seed))
        print(f"With no hidden layer, its test accuracy is {score(net, testing).accuracy:.1%}.")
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
    """Show the test pictures that a network gets wrong, and whether to trust its chances."""
    net, (_, testing, names, *_) = loading.subject(model, data, classes)
    given = answers(net, testing)
    wrong = wrong_ones(given)
    print(f"\n{len(wrong):,} of {len(given):,} are wrong.")
    confusion = Counter((answer.example.label, answer.said) for answer in given)
    if wrong:
        print(f"These are the mistakes that it is most sure of:\n{findings.disputes(wrong, names)}")
        print(findings.commonest_mistakes(confusion, names))
    print(findings.sureness(given))

    some = datasets.sample(testing, 500)
    print(f"\nThis is its accuracy when {len(some)} test pictures are moved, and not tidied again:")
    for name, move in MOVES.items():
        print(f"  {name:28} {score(net, [moved(one, *move) for one in some]).accuracy:6.1%}")
    if isinstance(net, ConvNetwork):
        print("A filter finds its shape anywhere, and pooling hides a small move.")
        print("But a filter knows only one size, and the later layers learn each place separately.")
    if data and not model:
        own = " ".join(f"--data {advice.quoted(path)}" for path in data)
        other = "" if loading.in_mnist(names) else " --model OTHER-PEOPLES.json"
        print("\nThis network learned from the same set, so it cannot show a bias against the set.")
        print(f"Test another network on this set: {advice.command('examine')} bias {own}{other}")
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
    """Find which classes and writers a network reads worse than it reads MNIST."""
    if not data:
        raise Refusal("bias needs pictures of your own; add --data FOLDER")
    saved = loading.model(model)
    found = loading.announced(datasets.for_testing(data, classes, saved))
    names, given = found.classes, answers(saved.net, found.testing)
    usual = answers(saved.net, datasets.sample(loading.mnist_for(saved), tests))
    print(overall(tally(given), tally(usual)))

    own_classes = grouped(given, lambda one: names[one.label])
    usual_classes = grouped(usual, lambda one: names[one.label])
    by_class = gaps(own_classes, usual_classes)
    print(gap_table("class", bool(usual), by_class, names))
    if len(set(found.writers.values())) > 1:
        writers = grouped(given, lambda one: found.writers.get(one.name, "(no name)"))
        print(gap_table("writer", False, gaps(writers, {}), names))
    worse = [gap.name for gap in by_class if gap.is_real]
    charts.write(sheets.means(own_classes, usual_classes, worse), shot)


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
    """Compare nearest neighbors (k = 1) with the network, on the same examples."""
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
    pairs = list(zip(testing, matches))
    by_match = [one.label == match.label for one, match in pairs]
    by_net = [not answer.is_wrong for answer in given]
    kept = len(training) * digits.PIXELS, len(digits.weights_of(net))
    print(findings.contest(by_match, by_net, clock.seconds, kept))
    charts.write(sheets.neighbors(pairs, names), shot)


def unseen_answers(training: list[Example], testing: list[Example], classes: int) -> list[Answer]:
    """An answer for every picture, each from a network that did not train on that picture."""
    half = min(10_000, len(training) // 2)
    first, rest = training[:half], training[half:]
    quick = 10 * EXAMPLES // half if half > EXAMPLES else None
    given = answers(trained(first, classes, epochs=quick), rest + testing)
    return given + answers(trained(rest[:half], classes, epochs=quick), first)


def reader_agrees(
    doubted: list[Answer], examples: Sequence[Example], names: Sequence[str]
) -> list[Answer]:
    """The doubts that the bundled reader is sure of; or all of them, if it cannot read this set."""
    if not loading.in_mnist(names):
        return doubted
    reader = models.load(READER)

    def says(one: Example, label: int, least: float = 0.0) -> bool:
        chances = reader.net.read(one.inputs)
        return reader.classes[best(chances)] == names[label] and max(chances) >= least

    some = datasets.sample(examples, 50)  # classes called 0 to 9 may be in another script
    if sum(says(one, one.label) for one in some) < 0.7 * len(some):
        return doubted
    return [a for a in progress.watched(doubted, "checking") if says(a.example, a.said, 0.95)]


def neighbors_agree(doubted: Sequence[Answer], examples: Sequence[Example]) -> list[Answer]:
    """The doubts whose three nearest pictures all have the network's answer as their label."""
    known = [(point(one.inputs), one) for one in datasets.sample(examples, 10_000)]
    shared = []
    for answer in progress.watched(doubted, "comparing"):
        asked = point(answer.example.inputs)
        others = [(math.dist(asked, at), one.label) for at, one in known if one != answer.example]
        if all(label == answer.said for _, label in heapq.nsmallest(3, others)):
            shared.append(answer)
    return shared


def audit(
    examples: int = flags.ALL,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path = Path("data.png"),
) -> None:
    """Answer the unit's five questions about a data set, as far as a program can."""
    found = loading.for_training(data, classes, examples)
    training, testing, names, *_ = found
    everything = training + testing
    print(f"\n1. Source\n{findings.stated_source(data)}")

    twins = len(training) - len({one.inputs for one in training})  # a large set keeps these
    counts = {
        "unreadable or blank files": found.left_out[UNUSABLE],
        "blank pictures": sum(not any(one.inputs) for one in everything),
        "repeats of another picture": found.left_out[REPEATS] + twins,
        "test pictures also in training": found.left_out[LEAKS],
    }
    print(f"\n2. Quality\n  {len(everything):,} pictures were checked.")
    for name, count in counts.items():
        print(f"  {name:32} {count:,}")
    given = unseen_answers(training, testing, len(names)) if len(training) > 1 else []
    doubted = [answer for answer in wrong_ones(given)[:100] if answer.chance > 0.8]
    # A small network is often wrong by itself, so the other judges must give its answer too.
    suspects = neighbors_agree(reader_agrees(doubted, everything, names), everything)
    print(findings.doubts(suspects, names))

    print("\n3. Representativeness and 4. Bias")
    print(findings.class_table(found.sizes, grouped(given, lambda one: names[one.label])))
    print("\n5. Privacy\n  The pictures cannot show who made them, or whether those people agreed.")
    print("  Ask the person who collected them.")
    totals = [found.sizes[name] for name in names]
    charts.write(sheets.contents(names, totals, everything, suspects), shot)


FLAGS = {
    **flags.DATA_AND_MODEL,
    "tests": flags.how_many("how many test pictures to use; for bias, how many of MNIST's"),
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
