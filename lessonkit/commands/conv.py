"""conv.py's modes and flags."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from conv import FILTERS, USUAL
from digits import Recipe
from lessonkit import training
from lessonkit.commands import digits as shared
from lessonkit.commands import flags, loading, play, train

MOST_FILTERS = 256


def show(
    number: int = 4,
    model: Path | None = None,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path | None = None,
) -> None:
    """The filters, where each fires on one test picture, and what pooling keeps."""
    net, found = loading.with_filters(model, data, classes, number)
    shared.follow(net, found.testing[0], found.classes, shot)


def check(
    filters: int = 4,
    hidden: int | Sequence[int] = USUAL.hidden,
    squash: str = USUAL.squash,
    batch: int = 3,
    seed: int = 1,
) -> None:
    """Find every slope twice, by backpropagation and by nudging, and compare the two."""
    recipe = Recipe(hidden, squash, seed=seed)
    shared.compare_slopes(training.untrained(recipe, 10, filters=filters), batch)


FLAGS = {
    **shared.FLAGS,
    **train.shape_flags(USUAL),
    "filters": flags.count(f"the number of filters; train makes {FILTERS}", 1, MOST_FILTERS),
    "jiggle": flags.switch("turn, slant and bend each picture, and vary its pen (default: on)"),
    "skip-known": flags.switch("no backward pass for an example that it knows well (default: on)"),
}
MODES: flags.Modes = {
    "train": partial(train.train, jiggle=True, skip_known=True, usual=USUAL, usual_filters=FILTERS),
    "show": show,
    "check": check,
    "play": play.conv,
}
