"""conv.py's modes and flags."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from conv import FILTERS, USUAL, ConvNetwork, Recipe
from lessonkit import datasets, training
from lessonkit.commands import digits as shared
from lessonkit.commands import flags, loading
from lessonkit.text.advice import command
from lessonkit.text.messages import Refusal

MOST_FILTERS = 256
JIGGLED = shared.Job(jiggle=True)


def train(
    filters: int = FILTERS,
    recipe: Recipe = USUAL,
    job: shared.Job = JIGGLED,
    typed: Collection[str] = (),
) -> None:
    """Train a new convolutional network, or go on from --model, and score it on unseen pictures."""
    shared.train_with(filters, recipe, job, typed)


def show(
    number: int = 4,
    model: Path | None = None,
    data: Sequence[Path] = (),
    classes: Sequence[str] = (),
    shot: Path | None = None,
) -> None:
    """The filters, where each fires on one test picture, and what pooling keeps."""
    saved = loading.model(model)
    if not isinstance(saved.net, ConvNetwork):
        cure = f"use {command('digits')} show, or make one with {command('conv')} train --save"
        raise Refusal(f"{model} has no filters; {cure}")
    found = loading.announced(datasets.for_testing(data, classes, saved, number))
    shared.follow(saved.net, found.testing[0], found.classes, shot)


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
    "filters": flags.count("how many small shapes to look for", 1, MOST_FILTERS),
    "jiggle": flags.switch("turn, slant and bend each picture, and vary its pen (default: on)"),
    "skip-known": flags.switch("no backward pass for an example that it knows well (default: on)"),
    "no-skip-known": flags.switch_off("learn from every example", "skip-known"),
}
MODES: flags.Modes = {"train": train, "show": show, "check": check}
