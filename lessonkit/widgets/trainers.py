"""The widgets in which a network trains: the unit's digits, and the playground."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from time import monotonic

import digits
import playground
from digits import SLOPES, Example, Network, Recipe, Score, hidden_sizes, weights_of
from lessonkit import training
from lessonkit.charts import fields, learning, regions
from lessonkit.charts.axes import tick_text
from lessonkit.charts.canvas import BLUE, INK, RED, Sketch, width_of
from lessonkit.datasets import Found, sample
from lessonkit.datasets.points import BLANK, Points, of_shape
from lessonkit.models import Model, Record, in_range, put_back, rounded
from lessonkit.text.messages import Refusal
from lessonkit.training import Plan, Run
from lessonkit.training.scores import AT_A_TIME, FEWEST_SCORED, MOST_SCORED, Log, Scores
from lessonkit.widgets import Widget, parts
from lessonkit.widgets.pads import Reader
from lessonkit.widgets.parts import Action, Part, button, choice, panel, picture, row, score, text
from raster import Buffer, Color, Rect

Planner = Callable[[Recipe, int], Plan]  # a command's plan for a recipe and so many examples
SHORTEST_TICK, LONGEST_TICK = 0.015, 0.2  # seconds of work between two pictures
COUNTS = (100, 500, 2000, 10_000)  # the numbers of digits on offer
BLAME = (
    "A neuron's blame is how much the loss changes when its sum changes a little. "
    "A layer that gets almost no blame cannot learn."
)


def among(usual: Iterable[float], typed: float) -> dict[str, float]:
    """Numbers to choose from, with the one that was typed in its place among them.

    >>> among([100, 2000], 500)
    {'100': 100, '500': 500, '2,000': 2000}
    """
    return {f"{value:,.12g}": value for value in sorted({*usual, typed})}


def layers_among(usual: Iterable[int], typed: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
    """The same for the sizes of hidden layers, of which several may have been typed."""
    every = {typed, *((size,) for size in usual)}
    return {",".join(map(str, sizes)): sizes for sizes in sorted(every)}


def scored(net: Network, examples: Sequence[Example]) -> Generator[bool, None, Score]:
    """A network's score, worked out a little at a time."""
    right, loss = 0, 0.0
    for at in range(0, len(examples), AT_A_TIME):
        part = digits.score(net, examples[at : at + AT_A_TIME])
        right, loss = right + part.right, loss + part.loss * part.out_of
        yield False
    return Score(right, len(examples), loss / len(examples))


class Trainer(Widget):
    """Start, Step and Reset, and the work that they set going. Its choices begin it again."""

    def __init__(self, recipe: Recipe, planner: Planner) -> None:
        super().__init__()
        self.recipe, self.planner = recipe, planner
        self.wanted: float = 0  # whole epochs still to do. Start asks for endless ones.
        self.worked = monotonic()  # when the last tick ended
        self.begin()

    @abstractmethod
    def untrained(self) -> Network:
        """A network with random weights, as the choices now stand."""

    @abstractmethod
    def examples(self) -> tuple[Sequence[Example], Sequence[Example]]:
        """The examples to train on and to test on."""

    def is_early(self) -> bool:
        """Should the batch that has just been learned get a score of its own?"""
        return False

    def changed(self) -> None:
        """The network has new scores."""

    def begin(self, **changes: object) -> None:
        """Go back to random weights, with these changes to the recipe. Training goes on."""
        self.recipe = self.recipe._replace(**changes)  # type: ignore[arg-type]
        self.net, self.epochs, self.batches_wanted = self.untrained(), 0, 0
        self.history: list[tuple[float, Scores]] = []
        self.carry_on()
        self.changed()

    def carry_on(self) -> None:
        """Keep the weights, and start the plan's epochs afresh, with new scores."""
        examples, self.testing = self.examples()
        self.run = Run(self.net, examples, self.planner(self.recipe, max(1, len(examples))))
        self.samples = Log(examples, self.testing or examples).samples  # those that `train` scores
        self.final: Score | None = None
        self.blown_up, self.wanted = False, self.wanted if examples else 0
        self.job = self.working(score_first=True) if examples else None

    def ask(self, epochs: float, batches: int = 0) -> None:
        """Ask for so many more epochs, or for so many more batches."""
        if self.run.finished and (epochs or batches):
            self.carry_on()
        if self.run.examples:
            self.wanted, self.batches_wanted = epochs, batches
            self.job = self.job or self.working()

    def reset(self) -> None:
        """Go back to the random weights, and wait."""
        self.wanted = 0
        self.begin()

    def busy(self) -> bool:
        return self.job is not None

    def work(self) -> None:
        # A slow computer takes long to draw a picture, so it also trains for longer between two.
        now = monotonic()
        until = now + min(max(SHORTEST_TICK, 0.6 * (now - self.worked)), LONGEST_TICK)
        for worth_showing in self.job or []:
            self.worked = monotonic()
            if worth_showing or self.worked > until:
                return
        self.job = None

    def working(self, score_first: bool = False) -> Iterator[bool]:
        """Do all that has been asked for. It pauses often, with True when there is a new score."""
        run = self.run
        if score_first:
            yield from self.note(self.samples)
        while (self.wanted or self.batches_wanted) and not run.finished:
            try:
                ended = run.step()
                self.blown_up = not in_range(weights_of(self.net))
            except Refusal:
                self.blown_up = True
            if self.blown_up:
                put_back(self.net, run.best_weights)
                run.finished, self.wanted, self.batches_wanted = True, 0, 0
                yield from self.note(self.samples)
                return
            asked, self.batches_wanted = self.batches_wanted, max(0, self.batches_wanted - 1)
            self.epochs, self.wanted = self.epochs + ended, max(0, self.wanted - ended)
            if ended or asked or self.is_early():
                most = MOST_SCORED if self.epochs else FEWEST_SCORED  # epoch 1 has many scores
                yield from self.note([sample(some, most) for some in self.samples])
            yield False
        if run.finished:  # as `train` ends: with the weights rounded, and every test example
            self.wanted = self.batches_wanted = 0
            put_back(self.net, rounded(weights_of(self.net)))
            self.final = yield from scored(self.net, self.testing or run.examples)

    def note(self, samples: Sequence[Sequence[Example]]) -> Iterator[bool]:
        """Add the network's scores to the history."""
        done = self.epochs + self.run.seen / len(self.run.examples)
        at = max([done, *(at for at, _ in self.history[-1:])])  # an epoch may have begun again
        train = yield from scored(self.net, samples[0])
        test = yield from scored(self.net, samples[1])
        self.history.append((at, Scores(train, test, None)))
        self.changed()
        yield True

    def buttons(self) -> list[Part]:
        """Start or Pause, Step and Reset. Pause ends on a batch, so that the scores are its own."""
        running = self.wanted == math.inf
        pause = partial(self.ask, 0, 0 if self.run.finished else 1)
        toggle = pause if running else partial(self.ask, math.inf)
        start = button("Pause" if running else "Start", toggle, "Space", main=True)
        step = button("Step", lambda: self.ask(1 if running else self.wanted + 1), "ArrowRight")
        return [start, step, button("Reset", self.reset, "Home")]

    def squashes(self) -> Part:
        """The choice of an activation function, among all that have a slope."""
        names = {{"bare": "none", "relu": "ReLU"}.get(name, name): name for name in SLOPES}
        chosen = self.recipe.squash
        return choice("activation function", names, chosen, lambda name: self.begin(squash=name))

    def scores(self, color: Color) -> Part:
        """The epoch, and the latest accuracy on each kind of example."""
        shown = [score("epoch", f"{self.epochs:,}", INK)]
        for _, latest in self.history[-1:] if self.run.examples else []:
            kinds = [("training", color, latest.train, self.run.examples)]
            kinds += [("test", RED, self.final or latest.test, self.testing)] * bool(self.testing)
            for name, ink, got, examples in kinds:
                part = "all" if got.out_of >= len(examples) else "a sample of"
                shown.append(score(name, f"{got.accuracy:.1%}", ink, f"on {part} {got.out_of:,}"))
        return row(*shown)

    def status(self) -> Part:
        """A few words on how the run stands."""
        run, batch = self.run, self.recipe.batch
        words = f"The learning rate starts at {run.plan.rates(self.net)[0]:g}. Step is one epoch."
        if not run.examples:
            words = "Click the square to add points."
        elif self.blown_up:
            words = "The weights grew too large, so it stopped. The learning rate is too high."
        elif run.finished:
            words = "Done. Start trains it more." if self.final else "Scoring every test example."
        elif run.seen or self.wanted:
            batches = math.ceil(len(run.examples) / batch)
            words = f"Epoch {self.epochs + 1:,}: batch {run.seen // batch:,} of {batches:,}."
        return {**text(words, "status"), "quiet": self.busy()}


class Digits(Trainer):
    """The two accuracy lines, and a pad that is read again whenever they grow."""

    title = "Train a network"
    about = "Write on the pad, and then press Start. Watch the answer change as the network learns."

    def __init__(self, recipe: Recipe, planner: Planner, found: Found, count: int) -> None:
        self.found, self.count = found, min(count, len(found.training))
        self.counts = among([n for n in COUNTS if n <= len(found.training)], self.count)
        recipe = recipe._replace(hidden=(hidden := tuple(hidden_sizes(recipe)) or (0,)))
        self.layers, self.reader = layers_among((0, 8, 32, 100), hidden), Reader(400)
        super().__init__(recipe, planner)

    def untrained(self) -> Network:
        return training.untrained(self.recipe, len(self.found.classes))

    def examples(self) -> tuple[Sequence[Example], Sequence[Example]]:
        return self.found.training[: self.count], self.found.testing

    def is_early(self) -> bool:
        """Each of the first 20 batches is scored, and then fewer and fewer until the epoch ends."""
        batches = self.run.seen // self.recipe.batch
        return not self.epochs and batches % 2 ** (batches // 20).bit_length() == 0

    def changed(self) -> None:
        found = self.found
        self.reader.use(
            Model(self.net, found.classes, found.mean_ink, {}, Record(), found.stretched)
        )

    def choose_count(self, count: float) -> None:
        """Begin again with the first so many examples, which are even across the classes."""
        self.count = int(count)
        self.begin()

    def bar(self) -> list[Part]:
        start, step, reset = self.buttons()
        batch = button("One batch", lambda: self.ask(0, self.batches_wanted + 1))
        hidden = self.recipe.hidden
        return [
            row(start, batch, step, reset),
            choice("examples", self.counts, self.count, self.choose_count),
            choice("hidden neurons", self.layers, hidden, lambda sizes: self.begin(hidden=sizes)),
            self.squashes(),
        ]

    def panels(self) -> list[Part]:
        sketch = self.sketch(460, 360)
        learning.draw_accuracy(sketch, Rect(50, 36, 440, 304), self.history)
        chart = picture(sketch, "Training accuracy and test accuracy, from the start until now.")
        name = str(self.net).replace("a ", "A ", 1).replace(" bare", "").replace("relu", "ReLU")
        accuracy = panel(name, self.scores(BLUE), chart, self.status(), share=1.5)
        return [accuracy, *self.reader.panels(share=1)]


class Playground(Trainer):
    """The points are a shape's or a table's, and then any that were clicked."""

    title = "Playground"
    about = "A network learns which class each place belongs to. Click the square to add points."

    def __init__(
        self,
        recipe: Recipe,
        planner: Planner,
        shape: str,
        count: int,
        noise: float,
        table: Points | None,
    ) -> None:
        self.shape, self.count, self.noise, self.table = shape, count, noise, table
        self.added: dict[str, list[Example]] = {}  # each shape keeps its own
        hidden = tuple(hidden_sizes(recipe))
        self.adding, self.depth = 0, len(hidden)
        self.widths = hidden if len(set(hidden)) > 1 else hidden[:1] or (8,)
        rates = among((0.01, 0.1, 1), recipe.rate or 1)
        self.rates: dict[str, float | None] = {"usual": None, **rates}
        self.noises, self.depths = among((0, 0.02, 0.1), noise), among((0, 1, 2, 3, 6), self.depth)
        self.layers = layers_among((2, 3, 4, 8, 16), self.widths)
        super().__init__(recipe, planner)

    def untrained(self) -> Network:
        self.given: Points = self.table or BLANK
        if not self.table and self.shape in playground.SHAPES:
            self.given = of_shape(self.shape, self.count, self.noise, self.recipe.seed)
        recipe = self.recipe._replace(hidden=tuple(islice(cycle(self.widths), self.depth)))
        return training.untrained(recipe, len(self.given.classes), 2)

    def examples(self) -> tuple[Sequence[Example], Sequence[Example]]:
        """The given points and the clicked ones. They are drawn now, and not in every frame."""
        every = [*self.given.training, *self.added.get(self.shape, [])]
        self.points = points = self.given._replace(training=every)
        left = 14 + max(36, *(width_of(tick_text(y)) for y in regions.axes_of(points)[1].ticks))
        self.area = Rect(left, 34, left + 400, 434)
        sketch = Sketch(left + 416, 488, zoom=2)
        regions.draw_points(
            sketch, self.area, points._replace(columns=sketch.names(points.columns, 30))
        )
        self.labels = {name: k for k, name in enumerate(points.classes[: len(regions.COLORS)])}
        sketch.meanings = [(name, regions.color_of(k)) for name, k in self.labels.items()]
        dots = picture(sketch, "The points, over the class that the network gives to each place.")
        self.dots = {
            **dots,
            "name": Action("square", self.add_point),
            "pointer": "click",
            "step": 16,
        }
        return points.ready(points.training), points.ready(points.testing)

    def choose(self, name: str, value: object) -> None:
        """Begin again with other points or other layers."""
        setattr(self, name, value)
        self.begin()

    def choose_rate(self, rate: float | None) -> None:
        """Carry on at another learning rate."""
        self.recipe = self.recipe._replace(rate=rate)
        self.carry_on()

    def add_point(self, click: object) -> None:
        """Make the place under the pointer one more training example."""
        click = click if isinstance(click, dict) else {}
        x, y = parts.spot(click.get("at"), self.dots["width"], self.dots["height"])
        (left, right), (low, high), area = *self.points.ranges, self.area
        across, up = (x - area.x0) / (area.x1 - area.x0), (area.y1 - y) / (area.y1 - area.y0)
        if 0 <= across <= 1 and 0 <= up <= 1:
            point = left + (right - left) * across, low + (high - low) * up
            label = int(not self.adding) if click.get("other") else self.adding
            self.added.setdefault(self.shape, []).append(Example(point, label))
            self.carry_on()

    def undo(self) -> None:
        """Take off the last point that was clicked."""
        if self.added.get(self.shape):
            self.added[self.shape].pop()
            self.carry_on()

    def bar(self) -> list[Part]:
        shapes = {name: name for name in [*playground.SHAPES, "blank"]}
        made_up = [
            choice("shape", shapes, self.shape, partial(self.choose, "shape")),
            choice("noise", self.noises, self.noise, partial(self.choose, "noise")),
        ]
        return [
            row(*self.buttons()),
            *([] if self.table else made_up),
            choice("layers", self.depths, self.depth, partial(self.choose, "depth")),
            choice("neurons", self.layers, self.widths, partial(self.choose, "widths")),
            self.squashes(),
            choice("learning rate", self.rates, self.recipe.rate, self.choose_rate),
        ]

    def panels(self) -> list[Part]:
        care, side = (regions.STILL, 600) if self.still else (regions.QUICK, 160)
        inputs, passes, blames = regions.survey(self.points, self.net, care)
        colored = Buffer(side, side)
        colored.pixels[:] = regions.colored(passes, side)
        under = {"image": parts.address(colored), "x": self.area.x0, "y": 34, "side": 400}
        adding = choice("a click adds", self.labels, self.adding, self.setter("adding"), "chips")

        network, loss = self.sketch(440, 560), self.sketch(300, 210)
        colors = list(map(regions.color_of, range(len(self.points.classes))))
        fields.draw_network(network, Rect(0, 30, 440, 542), self.net, inputs, passes, colors)
        learning.draw_loss(loss, Rect(56, 34, 278, 154), self.history, bool(self.testing))
        each = [("", [f"layer {k}", f"{b:.7f}"]) for k, b in enumerate(blames[:-1], 1)]
        return [
            panel(
                "What it has learned",
                {**self.dots, "under": under},
                row(adding, button("Undo", self.undo, "Control+Z")),
                text("Dots are for training. Rings are for the test."),
                share=1.3,
            ),
            panel(
                "What each neuron answers",
                picture(network, "Each neuron's answer over the square, and the weights between."),
                text("Each column is one layer. The lines are its heaviest weights."),
                share=1,
            ),
            panel(
                "How it is doing",
                self.scores(INK),
                picture(loss, "The loss, from the start until now. Lower is better."),
                self.status(),
                *([parts.table(["", "mean blame"], each), text(BLAME)] if each else []),
            ),
        ]
