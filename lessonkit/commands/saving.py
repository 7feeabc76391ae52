"""Training that loses nothing: however a run ends, `--save` puts its network somewhere safe."""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Container, Sequence
from pathlib import Path
from typing import NamedTuple

from digits import Example
from lessonkit import models, training
from lessonkit.commands.flags import Flag
from lessonkit.disk import files, is_bundled
from lessonkit.text.messages import Refusal
from lessonkit.training import Plan, interrupts
from lessonkit.training.scores import Log, learned_nothing

DEFAULT_NAME = "my-network.json"


class Destination(NamedTuple):
    """Where a model should go. A name that the user did not choose never replaces anything."""

    path: Path
    chosen: bool


class Kept(NamedTuple):
    """Where a model went, if anywhere, and what to tell the user about that."""

    path: Path | None
    said: str


def destination(word: str) -> Destination:
    """Where --save will write, checked before training."""
    if not word:
        files.writable(files.unused(Path(DEFAULT_NAME)))
        return Destination(Path(DEFAULT_NAME), chosen=False)
    if word.endswith(("/", os.sep)):
        raise Refusal(f"{word} is a folder; add a file's name, like {word}mine.json")
    if is_bundled(word):
        raise Refusal("bundled is the name of our reader; choose another, like mine.json")
    return Destination(models.replaceable(files.writable(files.at_home(word))), chosen=True)


SAVE = Flag(destination, "keep the network in this file", "FILE.json", nargs="?")


def fit_and_keep(
    model: models.Model,
    examples: Sequence[Example],
    data: str,
    plan: Plan,
    log: Log,
    printed: Container[int],
    save: Destination | None,
) -> tuple[int | None, Kept | None]:
    """Train a model on data of this name, and save it. A stopped run ends on no epoch."""
    with interrupts.guarded() as guard:
        try:
            epoch: int | None = training.fit(model.net, examples, plan, log, printed)
            guard.holding = True
        except (KeyboardInterrupt, OSError):  # Ctrl-C, or our output has nowhere to go
            guard.holding, epoch = True, None
        notes = {
            "data": data,
            "examples": len(examples),
            **plan.recipe._replace(rate=plan.rates(model.net)[0])._asdict(),
            "skip_known": plan.skip_known,
            "jiggle": bool(plan.jiggle),
            "stop_early": plan.stop_early,
            "epochs_done": log.epochs(),
            "interrupted": epoch is None,
            **({"earlier": model.trained} if model.trained else {}),
        }
        finished = epoch is not None and not learned_nothing(model.net, log.rows[epoch].train)
        kept = save and keep(
            model._replace(trained=notes, record=model.record.adding(examples)), save, finished
        )
    if epoch is None:
        print(f"interrupted, after {log.epochs()} whole epochs of {plan.recipe.epochs}")
    return epoch, kept


def keep(model: models.Model, wanted: Destination, finished: bool) -> Kept:
    """Save a model. One that was interrupted or learned nothing replaces no other."""
    path, content = wanted.path, models.encoded(model)
    try:
        if not wanted.chosen:
            path = files.write_new(path, content)
        elif finished or not path.exists():
            if said := models.save(model, path):
                return Kept(path, f"{said}\nsaved as {path}")
        else:
            path = files.write_new(path.with_stem(f"{path.stem}-unfinished"), content)
            return Kept(path, f"saved as {path}, so that {wanted.path} stays as it was")
        return Kept(path, f"saved as {path}")
    except OSError as error:
        failure = f"could not save as {wanted.path} ({error.strerror})"
    except Refusal:
        failure = f"could not save as {wanted.path} (it is no longer a model)"
    for folder in (lambda: wanted.path.parent, Path, Path.home, tempfile.gettempdir):
        with contextlib.suppress(OSError, RuntimeError):  # there may be no home folder
            path = files.write_new(Path(folder(), wanted.path.name), content)
            return Kept(path, f"{failure}, so it is saved as {path}")
    return Kept(None, f"{failure}, nor anywhere else; make room, and train again")
