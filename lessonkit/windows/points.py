"""The name by which commands/playground.py still opens its widget."""

from typing import Any

import playground
from digits import Recipe
from lessonkit import training, widgets
from lessonkit.widgets import trainers


class Playground:
    def __init__(self, recipe: Recipe, *points: Any) -> None:
        self.widget = trainers.Playground(recipe, plan_for, *points)

    def show(self) -> None:
        widgets.show(self.widget)


def plan_for(recipe: Recipe, count: int) -> training.Plan:
    epochs = recipe.epochs or training.enough_epochs(count, recipe.batch, playground.BATCHES)
    usual = playground.RATES.get(recipe.squash, 0.1) * min(recipe.batch, 10) / 10
    return training.Plan(recipe._replace(epochs=epochs), usual_rate=usual)
