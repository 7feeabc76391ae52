"""Going on from a network that is already trained."""

from __future__ import annotations

from collections.abc import Collection

from conv import ConvNetwork
from digits import Network, Recipe
from lessonkit.text.messages import Refusal

RATE_SHARE = 0.05  # of a new network's rate: long steps would undo what it knows


def recipe_for(net: Network, recipe: Recipe, filters: int, typed: Collection[str]) -> Recipe:
    """A recipe with the network's own shape. A flag that says otherwise is refused."""
    has_filters = isinstance(net, ConvNetwork)
    hidden = [len(rows) for rows, _ in net.layers[has_filters:-1]]
    contradicts = {
        "hidden": recipe.sizes(0)[1:-1] != hidden,
        "squash": recipe.squash != net.squash,
        "filters": filters != len(net.layers[0][0]) * has_filters,
    }
    if name := next(filter(contradicts.get, sorted(typed)), None):
        flag = "--hidden or --layers" if name == "hidden" else f"--{name}"
        raise Refusal(f"the model is {net}, and going on cannot change that; leave out {flag}")
    return OnwardRecipe(*recipe._replace(hidden=tuple(hidden), squash=net.squash))


class OnwardRecipe(Recipe):
    """The choices of digits.py, for a network that has only a little left to learn."""

    def usual_rate(self) -> float:
        return round(RATE_SHARE * super().usual_rate(), 4)
