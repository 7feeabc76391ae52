"""digits.py's modes and flags. `train`, `trace` and `play` have files of their own."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import conv
import digits
import xor_train
from conv import MAP, PATCH, ConvNetwork, ConvPass
from digits import UNIT, Example, Network, Recipe
from lessonkit import charts, datasets, training
from lessonkit.charts import reading
from lessonkit.commands import flags, loading, play, trace, train
from lessonkit.models import put_back
from lessonkit.text import progress, terminal
from lessonkit.training.scores import score
from squash import best


def test(model: Path | None = None, data: Sequence[Path] = (), classes: Sequence[str] = ()) -> None:
    """Score a saved network, or the bundled reader."""
    saved = loading.model(model)
    found = loading.announced(datasets.for_testing(data, classes, saved))
    print(train.last_line(score(saved.net, found.testing)))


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
    seen, names = net.forward(pixels), layer_names(net)
    print(
        f"\n{one.name} has the label {classes[one.label]}, and "
        f"{len(pixels) - pixels.count(0)} of its {len(pixels)} pixels have ink"
    )
    print(terminal.reading(pixels, classes, seen.chances, most=14))
    if isinstance(seen, ConvPass):
        print(firing(conv.convolve(seen.patches, net.layers[0]), seen.kept))
    hidden = zip(names[-len(seen.inputs) :], seen.said)
    said = {f"the {len(values)} {name} neurons": values for name, values in hidden}
    said["the outputs, before softmax,"] = digits.layer(seen.inputs[-1], *net.layers[-1])
    for who, values in said.items():
        print(f"{who} said:")
        for at in range(0, len(values), 16):
            print(" " + "".join(f" {value:5.2f}" for value in values[at : at + 16]))
    answer, chance = best(seen.chances), seen.chances[one.label]
    verdict = "right" if answer == one.label else "wrong"
    print(f"the answer is {classes[answer]} ({seen.chances[answer]:.0%}), which is {verdict}")
    loss = digits.loss(seen.chances, one.label)
    print(f"the right answer's chance is {chance:.3g}, so the loss is -ln of that: {loss:.3g}\n")
    for name, (rows, _) in zip(names, net.layers):
        weights = f"{len(rows[0])} x {len(rows)} = {len(rows[0]) * len(rows):,} weights"
        print(f"{name} layer: {weights}, and {len(rows)} biases")
    print(f"in all: {len(digits.weights_of(net)):,} parameters")
    if shot and isinstance(net, ConvNetwork) and isinstance(seen, ConvPass):
        charts.write(reading.at_work(pixels, classes, net, seen), shot)
    elif shot:
        charts.write(reading.journey(pixels, classes, net, seen), shot)


def layer_names(net: Network) -> list[str]:
    """What to call each layer.

    >>> layer_names(digits.untrained(digits.Recipe([4, 3]), 2))
    ['hidden 1', 'hidden 2', 'output']
    """
    if isinstance(net, ConvNetwork):
        return ["filter", *layer_names(net.rest())]
    hidden = [f"hidden {k}" for k in range(1, len(net.layers))]
    return (["hidden"] if len(hidden) == 1 else hidden) + ["output"]


def firing(maps: list[conv.Map], kept: list[float]) -> str:
    """A row for each filter, and how many numbers are left after pooling."""
    rows = [["filter", "places where it fires", "largest sum", "at x,y", "above 0 after pooling"]]
    for f, sums in enumerate(maps):
        top, left = divmod(best(sums), MAP)
        fired, left_in = (sum(z > 0 for z in numbers) for numbers in (sums, kept[f :: len(maps)]))
        where = f"{left + PATCH // 2:2},{top + PATCH // 2:2}"
        rows.append([f"f{f}", str(fired), f"{max(sums):.2f}", where, str(left_in)])
    return (
        f"Each filter sees {MAP * MAP} patches of {PATCH} by {PATCH} pixels. "
        f"It fires where its sum is above 0.\n{terminal.table(rows, most=len(rows))}\n"
        f"Pooling keeps the largest number in each block of 2 by 2 places. "
        f"That leaves {len(kept):,} of the {MAP * MAP * len(maps):,} numbers."
    )


def check(
    hidden: int | Sequence[int] = UNIT.hidden,
    squash: str = UNIT.squash,
    batch: int = 3,
    seed: int = 1,
) -> None:
    """Find every slope twice, by backpropagation and by nudging, and compare the two."""
    compare_slopes(training.untrained(Recipe(hidden, squash, seed=seed), 10), batch)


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
    shape = "-".join(map(str, net.sizes()))
    print(f"a {shape} network with random weights, and a batch of {len(some)}")
    print(f"{'the steepest slopes':32} {'backpropagation':>16} {'nudging':>12}")
    for name, at in steepest(net, exact):
        print(f"  {name:30} {exact[at]:16.8f} {nudged[at]:12.8f}")
    gap, (fast, slow) = max(abs(a - b) for a, b in zip(exact, nudged)), clock.seconds
    if gap < 1e-4:
        verdict = "they agree"
    elif net.squash in ("bare", "sigmoid", "tanh"):
        verdict = "they do not agree: check digits.SLOPES and digits.backward"
    else:
        verdict = "a nudge crossed a jump or a corner in the activation function"
    print(f"largest difference in {len(exact):,} slopes: {gap:.1e}, so {verdict}")
    print(f"backpropagation: 1 pass forward and 1 back through the batch, {1000 * fast:.1f} ms")
    times = f"{slow / max(fast, 1e-4):,.0f} times as long"  # a browser's clock can read 0
    print(f"nudging: {passes.done:,} passes forward, {1000 * slow:,.0f} ms, {times}")


def steepest(net: Network, slopes: Sequence[float]) -> list[tuple[str, int]]:
    """The name and the place of each layer's three steepest weights, and of its steepest bias."""
    found, start = [], 0
    for kind, (rows, _) in zip(layer_names(net), net.layers):
        for part, each, shown in (("weight", len(rows[0]), 3), ("bias", 1, 1)):
            places = range(start, start + each * len(rows))
            for at in sorted(places, key=lambda at: -abs(slopes[at]))[:shown]:
                neuron, which = divmod(at - start, each)
                name = f"{kind} neuron {neuron}, {part}" + (f" {which}" if part == "weight" else "")
                found.append((name, at))
            start = places.stop
    return found


FLAGS = {
    **train.FLAGS,
    "inputs": flags.numbers("the two inputs", 2, largest=10),
    "label": flags.count("which output is right (default: 0)", 0, 1),
    "number": flags.positional(flags.count("which test picture, from 0", 0, 10**9), "?"),
}
MODES: flags.Modes = {
    "train": train.train,
    "test": test,
    "show": show,
    "check": check,
    "trace": trace.trace,
    "play": play.digits,
}
