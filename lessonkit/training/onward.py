"""Going on from a network that is already trained."""

from __future__ import annotations

from collections.abc import Collection

from digits import Network, Recipe
from lessonkit.models.weights import filters_of, hidden_of
from lessonkit.text.messages import Refusal

RATE_SHARE = 0.05  # of a new network's rate: long steps would undo what it knows


def recipe_for(net: Network, recipe: Recipe, filters: int, typed: Collection[str]) -> Recipe:
    """A recipe with the network's own shape. A flag that says otherwise is refused."""
    hidden = hidden_of(net)
    contradicts = {
        "hidden": recipe.sizes(0)[1:-1] != hidden,
        "squash": recipe.squash != net.squash,
        "filters": filters != filters_of(net),
    }
    if name := next(filter(contradicts.get, sorted(typed)), None):
        flag = "--hidden or --layers" if name == "hidden" else f"--{name}"
        raise Refusal(f"the model is {net}, and going on cannot change that; leave out {flag}")
    return OnwardRecipe(*recipe._replace(hidden=tuple(hidden), squash=net.squash))


class OnwardRecipe(Recipe):
    """The choices of digits.py, for a network that has only a little left to learn."""

    def usual_rate(self) -> float:
        return round(RATE_SHARE * super().usual_rate(), 4)
