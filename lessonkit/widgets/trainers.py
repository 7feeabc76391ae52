"""The widgets in which a network trains: the unit's digits, and the playground."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from typing import Any

import digits
import playground
from digits import SLOPES, Example, Network, Recipe, Score, hidden_sizes, weights_of
from lessonkit import training, widgets
from lessonkit.charts import learning, regions
from lessonkit.charts.axes import tick_text
from lessonkit.charts.canvas import Sketch, width_of
from lessonkit.charts.colors import BLUE, INK, RED
from lessonkit.datasets import Found, sample
from lessonkit.datasets.points import BLANK, Points, of_shape
from lessonkit.models import Model, Record, in_range, put_back, rounded
from lessonkit.text.messages import Refusal
from lessonkit.training import Plan, Run
from lessonkit.training.scores import FEWEST_SCORED, Log, Scores, handfuls, total
from lessonkit.widgets import Action, Part, Widget, button, panel, picture, row, score, text
from lessonkit.widgets.pads import Handwriting
from raster import Color, Rect

Planner = Callable[[Recipe, int], Plan]  # a command's plan for a recipe and so many examples
COUNTS = (100, 500, 2000, 10_000)  # the numbers of digits on offer
SQUASHES = {{"bare": "none", "relu": "ReLU"}.get(name, name): name for name in SLOPES}
BLAME = (
    "A neuron's blame is how much the loss changes when its sum changes a little. "
    "A layer that gets almost no blame cannot learn."
)


def among(*values: Any) -> dict[str, Any]:
    """Numbers to choose from, or sizes of layers, in order and by name.

    >>> among(100, 2000, 500), among((8,), (3, 3))
    ({'100': 100, '500': 500, '2,000': 2000}, {'3,3': (3, 3), '8': (8,)})
    """
    each = sorted(set(values))
    return {",".join(map(str, v)) if isinstance(v, tuple) else f"{v:,.12g}": v for v in each}


def scored(net: Network, examples: Sequence[Example]) -> Generator[bool, None, Score]:
    """A network's score, worked out a little at a time."""
    marks = []
    for some in handfuls(examples):
        marks.append(digits.score(net, some))
        yield False
    return total(marks)


class Trainer(Widget):
    """Start, Step and Reset, and the work that they set going. Its menus begin it again."""

    by_batch = False  # is the first epoch shown batch by batch?
    menus: dict[str, Mapping[str, Any]]  # the options of each menu, by its label
    chosen: dict[str, Any]

    def __init__(self, recipe: Recipe, planner: Planner) -> None:
        super().__init__()
        self.recipe, self.planner = recipe, planner
        self.reset()

    @abstractmethod
    def untrained(self) -> Network:
        """A network with random weights, as the menus now stand."""

    @abstractmethod
    def examples(self) -> tuple[Sequence[Example], Sequence[Example]]:
        """The examples to train on and to test on."""

    def reset(self, wanted: float = 0) -> None:
        """Go back to the random weights."""
        self.wanted = wanted  # batches still to do. Start asks for endless ones.
        self.recipe = self.recipe._replace(squash=self.chosen["activation function"])
        self.net, self.epochs = self.untrained(), 0
        self.history: list[tuple[float, Scores]] = []
        self.carry_on()

    def carry_on(self) -> None:
        """Keep the weights, and start the plan's epochs afresh, with new scores."""
        examples, self.testing = self.examples()
        recipe = self.recipe._replace(rate=self.chosen.get("learning rate", self.recipe.rate))
        self.run = Run(self.net, examples, self.planner(recipe, max(1, len(examples))))
        self.samples = Log(examples, self.testing or examples).samples  # those that `train` scores
        self.batches = math.ceil(len(examples) / recipe.batch)  # in an epoch
        self.final: Score | None = None
        self.trouble = "" if examples else "Click the square to add points."
        self.job, self.wanted = (self.working(True), self.wanted) if examples else (None, 0)

    def choose(self, label: str, value: object) -> None:
        """Take a choice from a menu. Only a new learning rate keeps the weights."""
        self.chosen[label] = value
        self.carry_on() if label == "learning rate" else self.reset(self.wanted)

    def ask(self, batches: float) -> None:
        """Ask for so many more batches."""
        if self.run.finished:
            self.carry_on()
        if self.run.examples:
            self.wanted, self.job = batches, self.job or self.working(False)

    def working(self, score_first: bool) -> Iterator[bool]:
        """Do all that has been asked for. It pauses often, with True when there is a new score."""
        run = self.run
        if score_first:
            yield from self.note()
        while self.wanted and not run.finished:
            try:
                ended = run.step()
                if not in_range(weights_of(self.net)):  # they could not be drawn,
                    run.end_epoch()  # so this puts back the last good ones, and refuses
            except Refusal:
                self.trouble = "The weights grew too large. Try a lower learning rate."
                ended = False
            self.epochs += ended
            self.wanted = 0 if run.finished else self.wanted - 1
            done = run.seen // self.recipe.batch  # all of the first 20 are scored, and then fewer
            early = self.by_batch and not self.epochs and done % 2 ** (done // 20).bit_length() == 0
            if ended or early or not self.wanted:
                yield from self.note()
            yield False
        if run.finished:  # as `train` ends: with the weights rounded, and every test example
            put_back(self.net, rounded(weights_of(self.net)))
            self.final = yield from scored(self.net, self.testing or run.examples)

    def note(self) -> Iterator[bool]:
        """Add the network's scores to the history. Those within the first epoch must be quick."""
        done = self.epochs + self.run.seen / len(self.run.examples)
        at = max([done, *(at for at, _ in self.history[-1:])])  # an epoch may have begun again
        some = [sample(every, FEWEST_SCORED) if 0 < done < 1 else every for every in self.samples]
        train = yield from scored(self.net, some[0])
        test = yield from scored(self.net, some[1])
        self.history.append((at, Scores(train, test, None)))
        yield True

    def bar(self) -> list[Part]:
        """The buttons and the menus. Pause ends on a batch, so that the scores are its own."""
        running = self.wanted == math.inf
        asked = 0 if running else self.wanted
        done = 0 if self.run.finished else self.run.seen // self.recipe.batch
        epoch = asked + self.batches - (done + asked) % max(1, self.batches)
        toggle = partial(self.ask, 1 if running else math.inf)
        start = button("Pause" if running else "Start", toggle, "Space", main=True)
        batch = [button("One batch", partial(self.ask, asked + 1))] * self.by_batch
        step = button("Step", partial(self.ask, epoch), "ArrowRight")
        menus = [
            widgets.choice(label, options, self.chosen[label], partial(self.choose, label))
            for label, options in self.menus.items()
        ]
        return [row(start, *batch, step, button("Reset", self.reset, "Home")), *menus]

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
        run, done = self.run, self.run.seen // self.recipe.batch
        words = f"The learning rate starts at {run.plan.rates(self.net)[0]:g}. Step is one epoch."
        if run.finished:
            words = "Done. Start trains it more." if self.final else "Scoring every test example."
        elif done or self.wanted:
            words = f"Epoch {self.epochs + 1:,}: batch {done:,} of {self.batches:,}."
        return {**text(self.trouble or words, "status"), "quiet": bool(self.job)}


class Digits(Trainer):
    """The two accuracy lines, and a pad that the network reads while it learns."""

    title = "Train a network"
    about = "Write on the pad, and then press Start. Watch the answer change as the network learns."
    by_batch = True

    def __init__(self, recipe: Recipe, planner: Planner, found: Found, count: int) -> None:
        count, hidden = min(count, len(found.training)), tuple(hidden_sizes(recipe)) or (0,)
        self.menus = {
            "examples": among(count, *(n for n in COUNTS if n <= len(found.training))),
            "hidden neurons": among(hidden, (0,), (8,), (32,), (100,)),
            "activation function": SQUASHES,
        }
        self.found, self.chosen = found, dict(zip(self.menus, [count, hidden, recipe.squash]))
        super().__init__(recipe, planner)
        model = Model(self.net, found.classes, found.mean_ink, {}, Record(), found.stretched)
        self.reader = Handwriting(model, width=400)

    def untrained(self) -> Network:
        self.recipe = self.recipe._replace(hidden=self.chosen["hidden neurons"])
        return training.untrained(self.recipe, len(self.found.classes))

    def examples(self) -> tuple[Sequence[Example], Sequence[Example]]:
        return self.found.training[: self.chosen["examples"]], self.found.testing

    def panels(self) -> list[Part]:
        sketch = Sketch(460, 360, self.zoom)
        learning.draw_accuracy(sketch, Rect(50, 36, 440, 304), self.history)
        chart = picture(sketch, "Training accuracy and test accuracy, from the start until now.")
        lines = panel(
            regions.title_of(self.net), self.scores(BLUE), chart, self.status(), share=1.5
        )
        self.reader.model = self.reader.model._replace(net=self.net)
        return [lines, *self.reader.panels(share=1)]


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
        self.count, self.table, hidden = count, table, tuple(hidden_sizes(recipe))
        self.added: dict[str, list[Example]] = {}  # each shape keeps its own
        widths = hidden if len(set(hidden)) > 1 else hidden[:1] or (8,)
        self.menus = {
            "shape": {name: name for name in [*playground.SHAPES, "blank"]},
            "noise": among(noise, 0, 0.02, 0.1),
            "layers": among(len(hidden), 0, 1, 2, 3, 6),
            "neurons": among(widths, (2,), (3,), (4,), (8,), (16,)),
            "activation function": SQUASHES,
            "learning rate": {"usual": None, **among(recipe.rate or 1, 0.01, 0.1, 1)},
        }
        typed = [shape, noise, len(hidden), widths, recipe.squash, recipe.rate]
        self.chosen = dict(zip(self.menus, typed))
        if table:
            del self.menus["shape"], self.menus["noise"]
        self.adding = (table or BLANK).classes[0]
        super().__init__(recipe, planner)

    def untrained(self) -> Network:
        self.given, shape = self.table or BLANK, self.chosen["shape"]
        if not self.table and shape in playground.SHAPES:
            self.given = of_shape(shape, self.count, self.chosen["noise"], self.recipe.seed)
        self.clicked = self.added.setdefault(shape, [])
        hidden = tuple(islice(cycle(self.chosen["neurons"]), self.chosen["layers"]))
        return training.untrained(self.recipe._replace(hidden=hidden), len(self.given.classes), 2)

    def examples(self) -> tuple[Sequence[Example], Sequence[Example]]:
        """The given points and the clicked ones. They are drawn now, and not in every frame."""
        every, columns = [*self.given.training, *self.clicked], self.given.columns
        points = self.given._replace(training=every, columns=[c[:30] for c in columns])
        left = 14 + max(36, *(width_of(tick_text(y)) for y in regions.axes_of(points)[1].ticks))
        self.points, self.area = points, Rect(left, 34, left + 400, 434)
        sketch = Sketch(left + 416, 488, zoom=2)
        regions.draw_points(sketch, self.area, points)
        sketch.meanings = list(zip(points.classes, regions.COLORS))
        self.dots = picture(sketch, "The points, over the class that the network gives each place.")
        self.dots.update(name=Action("square", self.add_point), pointer="click", step=16)
        return points.ready(points.training), points.ready(points.testing)

    def add_point(self, click: object) -> None:
        """Make the place under the pointer one more training example."""
        click = click if isinstance(click, dict) else {}
        x, y = widgets.spot(click.get("at"), self.dots["width"], self.dots["height"])
        shares = (x - self.area.x0) / 400, (self.area.y1 - y) / 400
        if all(0 <= share <= 1 for share in shares):
            point = tuple(a.value(s) for a, s in zip(regions.axes_of(self.points), shares))
            label = self.points.classes.index(self.adding)
            self.clicked.append(Example(point, int(not label) if click.get("other") else label))
            self.carry_on()

    def undo(self) -> None:
        """Take off the last point that was clicked."""
        if self.clicked:
            self.clicked.pop()
            self.carry_on()

    def panels(self) -> list[Part]:
        grid, blamed, side = (51, regions.MOST_BLAMED, 600) if self.zoom > 1 else (21, 30, 160)
        passes, blames = regions.survey(self.points, self.net, grid, blamed)
        colored, network = Sketch(side, side), Sketch(440, 560, self.zoom)
        colored.paste(0, 0, regions.colored(passes, side))
        under = {"image": widgets.address(colored), "x": self.area.x0, "y": 34, "side": 400}
        classes = self.points.classes[: len(regions.COLORS)]
        adding = widgets.chips("a click adds", classes, self.adding, self.setter("adding"))
        tools = row(adding, button("Undo", self.undo, "Control+Z"))
        square = [{**self.dots, "under": under}, tools, text(regions.DOTS * bool(self.testing))]

        regions.draw_network(network, Rect(0, 30, 440, 542), self.net, passes)
        maps = picture(network, "Each neuron's answer over the square, and the weights between.")
        note = text("Each column is one layer. The lines are its heaviest weights.")

        loss = Sketch(300, 210, self.zoom)
        learning.draw_loss(loss, Rect(56, 34, 278, 154), self.history, bool(self.testing))
        chart = picture(loss, "The loss, from the start until now. Lower is better.")
        each = [("", [f"layer {k}", f"{blame:.7f}"]) for k, blame in enumerate(blames, 1)]
        table = [widgets.table(["", "mean blame"], each), text(BLAME)] if each else []
        return [
            panel("What it has learned", *square, share=1.3),
            panel("What each neuron answers", maps, note),
            panel("How it is doing", self.scores(INK), chart, self.status(), *table),
        ]
