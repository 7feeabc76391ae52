"""The playground's window: choose a shape and a network, watch it learn, and add points."""

from __future__ import annotations

from itertools import cycle, islice
from typing import TYPE_CHECKING

import playground
from digits import Example, Recipe, hidden_sizes
from lessonkit import training
from lessonkit.charts import regions
from lessonkit.datasets.points import BLANK, Points, of_shape
from lessonkit.text import advice
from lessonkit.windows.live import Live, among, layers_among
from lessonkit.windows.turns import Run

if TYPE_CHECKING:
    import tkinter

LAYERS, NEURONS = (0, 1, 2, 3, 6), (2, 3, 4, 8, 16)
RATES, NOISES = (0.01, 0.1, 1), (0, 0.02, 0.1)


class Playground(Live):
    """The points are a shape's or a table's, and then any that were clicked."""

    def __init__(
        self, recipe: Recipe, shape: str, count: int, noise: float, table: Points | None
    ) -> None:
        instead = f"{advice.command('playground')} train --shot spiral.png"
        super().__init__("Playground", instead, recipe)
        self.shape, self.count, self.noise, self.table = shape, count, noise, table
        self.added: dict[str, list[Example]] = {}  # each shape keeps its own
        self.adding = 0
        self.key: list[str] = []
        hidden = tuple(hidden_sizes(recipe))
        self.depth = len(hidden)
        self.widths = hidden if len(set(hidden)) > 1 else hidden[:1] or (8,)
        self.add_choices()
        self.view.bind("<Button-1>", lambda event: self.add_point(event, self.adding))
        for other in ("<Shift-Button-1>", "<Button-2>", "<Button-3>"):  # a Mac's right button is 2
            self.view.bind(other, lambda event: self.add_point(event, int(not self.adding)))
        self.window.bind("<<Undo>>", lambda _: self.keep(self.added.get(self.shape, [])[:-1]))

    def add_choices(self) -> None:
        """The two rows of buttons. A table has no shape and no noise to choose."""
        shape, noise, rate = self.shape, self.noise, self.recipe.rate or 0
        shapes = {name: name for name in [*playground.SHAPES, "blank"]}
        depths, widths = among(LAYERS, self.depth), layers_among(NEURONS, self.widths)
        rates = {name if x else "usual": x for name, x in among((0, *RATES), rate).items()}
        noises, classes = among(NOISES, noise), (self.table or BLANK).classes
        labels = {name: k for k, name in enumerate(classes[: len(regions.COLORS)])}
        if not self.table:
            self.add_choice(0, "shape", shapes, shape, lambda name: self.scatter(name, self.noise))
        self.add_squashes(0)
        self.add_choice(0, "layers", depths, self.depth, lambda n: self.build(int(n), self.widths))
        self.add_choice(0, "neurons", widths, self.widths, lambda w: self.build(self.depth, w))
        self.add_choice(1, "rate", rates, rate, self.choose_rate)
        if not self.table:
            self.add_choice(1, "noise", noises, noise, lambda n: self.scatter(self.shape, n))
        self.add_choice(1, "a click adds", labels, 0, lambda k: setattr(self, "adding", k))

    def scatter(self, shape: str, noise: float) -> None:
        """Begin again on other points."""
        self.shape, self.noise = shape, noise
        self.remake(self.recipe)

    def build(self, depth: int, widths: tuple[int, ...]) -> None:
        """Begin again with other layers."""
        self.depth, self.widths = depth, widths
        self.remake(self.recipe._replace(hidden=tuple(islice(cycle(widths), depth))))

    def choose_rate(self, rate: float) -> None:
        """Carry on at another rate."""
        self.recipe = self.recipe._replace(rate=rate)
        self.run.change(*self.lesson())

    def add_point(self, event: tkinter.Event[tkinter.Label], label: int) -> None:
        """Make the place under the pointer one more training example."""
        if point := regions.point_at((event.x, event.y), self.given, self.run.net):
            self.keep([*self.added.get(self.shape, []), Example(point, label)])

    def keep(self, added: list[Example]) -> None:
        """Carry on with these as the points that were clicked."""
        self.added[self.shape], self.stale = added, True
        self.run.change(*self.lesson())

    def points(self) -> Points:
        """The given points and the clicked ones."""
        return self.given._replace(training=[*self.given.training, *self.added.get(self.shape, [])])

    def lesson(self) -> tuple[Recipe, list[Example], list[Example]]:
        """The recipe, and the examples to train and to test on."""
        points = self.points()
        recipe, count = self.recipe, max(1, len(points.training))
        recipe = recipe._replace(
            rate=recipe.rate or playground.RATES[recipe.squash] * min(recipe.batch, 10) / 10,
            epochs=recipe.epochs or training.enough_epochs(count, recipe.batch, playground.BATCHES),
        )
        return recipe, points.ready(points.training), points.ready(points.testing)

    def fresh(self) -> Run:
        self.given: Points = self.table or BLANK
        if not self.table and self.shape in playground.SHAPES:
            self.given = of_shape(self.shape, self.count, self.noise, self.recipe.seed)
        return Run(training.untrained(self.recipe, len(self.given.classes), 2), *self.lesson())

    def draw(self) -> None:
        rows = list(self.run.log.rows)  # the training may add one meanwhile
        picture = regions.picture(self.points(), self.run.net, rows, regions.QUICK)
        self.display(picture)
        self.key = [f"{drawn} {name}" for drawn, name in picture.key.items()]

    def state(self) -> str:
        state = super().state() if self.run.training else "Click the square to add points"
        return "    ".join([*self.key[: len(regions.COLORS)], state])
