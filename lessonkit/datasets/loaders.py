"""The two ways to load pictures: for a training run, and to score a model."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from lessonkit.datasets import classes, scoring, selection, sources, splits
from lessonkit.datasets.examples import Decoder, examples_of, writers_of
from lessonkit.datasets.found import Found
from lessonkit.datasets.remarks import Remarks
from lessonkit.datasets.splits import Contents
from lessonkit.models import Model
from lessonkit.text.messages import Refusal

EXAMPLES, ALL = 2000, sys.maxsize  # as many as the unit trains on, and as many as there are


def for_training(
    paths: Sequence[Path] = (),
    patterns: Sequence[str] = (),
    count: int = EXAMPLES,
    tests: int = ALL,
    start: Model | None = None,
) -> Found:
    """Up to `count` examples to learn from, and up to `tests` others. No paths means our digits.

    To go on from a model, give it as `start`: its classes and its mean ink are then used.
    """
    with Remarks() as remarks:
        opened, decoder = sources.all_opened(paths, remarks), Decoder(remarks)
        sets = splits.contents(opened, patterns, start.classes if start else (), remarks)
        names, numbers = outputs(sets, start)
        taken = selection.selected(sets, count, tests, start and start.mean_ink, decoder)
        selection.describe(taken, count, remarks)

        trained_on = {pixels for _, pixels in taken.train}
        apart = scoring.unseen(taken.tests, trained_on, "that training has too", remarks)
        test = scoring.scored(apart, taken.sets, start, remarks)
        if start and start.record.partial:
            remarks.summary.append("the model has no record, so it may have seen the test pictures")
        if tests and not test:
            raise Refusal("every test picture has been trained on; add new pictures to test on")
    return Found(
        training=examples_of(taken.train, numbers),
        testing=splits.sample(examples_of(test, numbers), tests),
        classes=names,
        mean_ink=taken.mean_ink,
        summary=remarks.summary,
        warnings=remarks.warnings,
        writers=writers_of(taken.train + test),
        notes=[note for source in opened for note in source.notes],
        unusable=decoder.unusable,
        repeats=taken.repeats,
        overlap=taken.overlap + scoring.size(taken.tests) - scoring.size(apart),
    )


def outputs(sets: Sequence[Contents], start: Model | None) -> tuple[list[str], dict[str, int]]:
    """The classes of the network to be trained, and the output for each class of the sets."""
    taught = {entry[0] for one in sets for entry in one.rest or one.test}
    present = taught.union(entry[0] for one in sets for entry in one.test)
    if start:
        return list(start.classes), classes.numbered(present, start.classes)
    names = classes.two_or_more(taught)
    lacking = "the test pictures have {}, but the training pictures only {}"
    return names, classes.numbered(present, names, lacking)


def for_testing(
    paths: Sequence[Path], patterns: Sequence[str], model: Model, only: int | None = None
) -> Found:
    """Each set's test split, or all of it, less whatever the model trained on.

    `only` takes the one picture with that number, to look at, even if it was trained on.
    """
    with Remarks() as remarks:
        opened = [source.for_testing() for source in sources.all_opened(paths, remarks)]
        sets, decoder = splits.contents(opened, patterns, model.classes, remarks), Decoder(remarks)
        remarks.summary[:0] = [offered(one, model) for one in sets]
        entries = [entry for one in sets for entry in one.test or one.rest]
        numbers = classes.numbered({entry[0] for entry in entries}, model.classes)
        if only is None:
            parts = [decoder.inputs(one.test or one.rest, model.mean_ink) for one in sets]
            test = scoring.scored(parts, sets, model, remarks)
        else:
            test = decoder.inputs([splits.picture_number(only, entries)], model.mean_ink)
        if not test:
            raise Refusal(
                f"the model trained on all {len(entries) - decoder.unusable:,} of these pictures, "
                "so a score would mean nothing; give --data some new ones"
            )
    return Found(
        training=[],
        testing=examples_of(test, numbers),
        classes=list(model.classes),
        mean_ink=model.mean_ink,
        summary=remarks.summary,
        warnings=remarks.warnings,
        writers=writers_of(test),
        unusable=decoder.unusable,
    )


def offered(one: Contents, model: Model) -> str:
    """Which of a set's pictures a model is to be scored on."""
    if one.test:
        return f"loaded {one.name}: its {len(one.test):,} test pictures"
    caveat = " (a fair test if none was trained on)" if model.record.partial else ""
    return f"loaded {one.name}: all {len(one.rest):,} pictures{caveat}"
