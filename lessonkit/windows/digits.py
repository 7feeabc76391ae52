"""The unit's training widget: choose a network, watch its two lines grow, and write for it."""

from __future__ import annotations

from digits import Recipe, hidden_sizes
from lessonkit import training
from lessonkit.charts import guesses, live
from lessonkit.datasets import Found
from lessonkit.models import Model, Record
from lessonkit.text import advice
from lessonkit.windows.live import Live, among, layers_among
from lessonkit.windows.reading import Reader
from lessonkit.windows.turns import Run

COUNTS, NEURONS = (100, 500, 2000, 10_000), (0, 8, 32, 100)  # examples and neurons on offer
PAD_HEIGHT = 210


class Digits(Live):
    """The lines on the left. On the right, a pad that is read again after every epoch."""

    def __init__(self, recipe: Recipe, found: Found, examples: int) -> None:
        instead = f"{advice.command('digits')} train --shot learning.png"
        super().__init__("Train a network", instead, recipe)
        import tkinter

        self.found, self.examples = found, min(examples, len(found.training))
        side = tkinter.Frame(self.window, name="side")
        side.grid(row=0, column=1, padx=(0, 12))
        self.reader = Reader(side, guesses.WIDTH, PAD_HEIGHT)
        self.reader.pad.box.pack()
        self.reader.guesses.pack()
        counts = among([n for n in COUNTS if n <= len(found.training)], self.examples)
        self.add_choice(0, "examples", counts, self.examples, self.choose_examples)
        hidden = tuple(hidden_sizes(recipe)) or (0,)
        layers = layers_among(NEURONS, hidden)
        self.add_choice(0, "hidden neurons", layers, hidden, self.choose_layers)
        self.add_squashes(0)

    def choose_examples(self, count: float) -> None:
        """Begin again with the first so many examples, which are even across the classes."""
        self.examples = int(count)
        self.remake(self.recipe)

    def choose_layers(self, sizes: tuple[int, ...]) -> None:
        """Begin again with other hidden neurons."""
        self.remake(self.recipe._replace(hidden=sizes if len(sizes) > 1 else sizes[0]))

    def fresh(self) -> Run:
        net = training.untrained(self.recipe, len(self.found.classes))
        examples = self.found.training[: self.examples]
        recipe = self.recipe._replace(
            rate=self.recipe.rate or net.usual_rate(self.recipe.batch),
            epochs=self.recipe.epochs or training.enough_epochs(len(examples), self.recipe.batch),
        )
        return Run(net, recipe, examples, self.found.testing)

    def draw(self) -> None:
        net, found = self.run.net, self.found
        self.display(live.so_far(net, list(self.run.log.rows)))
        self.reader.read(Model(net, found.classes, found.mean_ink, {}, Record()))
