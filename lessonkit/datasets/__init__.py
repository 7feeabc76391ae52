"""From IDX files, CSV files, folders and archives to examples. Nothing here prints.

A path becomes piles of labelled pictures (`sources`, and a reader for each format). Their labels
become `classes`, `splits` parts them, and only then are those in use decoded (`examples`).
`copies` and `scoring` keep whatever was trained on out of the score.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from digits import Example
from lessonkit.datasets import classes, copies, scoring, selection, sources, splits, tables
from lessonkit.datasets.examples import Decoder, Inputs, examples_of
from lessonkit.datasets.remarks import Remarks, counted
from lessonkit.datasets.splits import sample
from lessonkit.disk.members import Member
from lessonkit.models import Model
from lessonkit.text.messages import Refusal, listed

__all__ = ["ALL", "EXAMPLES", "Found", "for_testing", "for_training", "sample", "table_of_numbers"]

EXAMPLES, ALL = 2000, sys.maxsize  # as many as the unit trains on, and as many as there are
UNKNOWN = "the pictures have {}, but the model knows only {}"
UNTAUGHT = "the test pictures have {}, but the training pictures only {}"


class Found(NamedTuple):
    """What was loaded, and what there is to say about it."""

    training: list[Example]
    testing: list[Example]
    classes: list[str]
    mean_ink: float
    summary: list[str]  # what was taken for what
    warnings: list[str]  # what was left out or looks wrong
    writers: dict[str, str]  # for each example's name, if its set has writers
    notes: Sequence[Member] = ()  # READMEs and licences
    unusable: int = 0  # unreadable or blank files
    repeats: int = 0  # pictures that repeat another
    overlap: int = 0  # those of them that would have been in both training and testing
    columns: Sequence[str] = ()  # what each input is, for a table of numbers


def writers_of(inputs: Inputs) -> dict[str, str]:
    """Who wrote each picture that comes from a set with writers."""
    return {
        pile.name(at): pile.writers[at] or "(no name)" for _, pile, at in inputs if pile.writers
    }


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
        present = {entry[0] for one in sets for part in (one.rest, one.test) for entry in part}
        if start:
            numbers = classes.numbered(present, start.classes, UNKNOWN)
        elif len(present) < 2:
            raise Refusal(f"there is only the class {min(present)}; a network needs two")
        taken = selection.selected(sets, count, tests, start and start.mean_ink, decoder)
        names = list(start.classes) if start else taken.classes()
        if not start:
            numbers = classes.numbered(present, names, UNTAUGHT)
        selection.describe(taken, count, remarks)

        trained_on = set(taken.train.values())
        fair = scoring.unseen(taken.tests, trained_on, "that training has too", remarks)
        overlap = taken.overlap + sum(map(len, taken.tests)) - sum(map(len, fair))
        if start:
            fair = scoring.unseen(fair, start.record, "that the model trained on", remarks)
        if start and start.record.partial:
            remarks.summary.append("the model has no record, so it may have seen the test pictures")
        test = scoring.joined(
            scoring.once_each(fair, remarks), [s.name for s in taken.sets], remarks
        )
        if tests and not test:
            raise Refusal("every test picture has been trained on; add new pictures to test on")
    return Found(
        examples_of(taken.train, numbers),
        sample(examples_of(test, numbers), tests),
        names,
        taken.mean_ink,
        remarks.summary,
        remarks.warnings,
        writers_of(taken.train) | writers_of(test),
        [note for source in opened for note in source.notes],
        decoder.unusable,
        taken.repeats + copies.repeats_in(taken.used()),
        overlap,
    )


def for_testing(
    paths: Sequence[Path], patterns: Sequence[str], model: Model, only: int | None = None
) -> Found:
    """Each set's test split, or all of it, less whatever the model trained on.

    `only` takes the one picture with that number, to look at, even if it was trained on.
    """
    with Remarks() as remarks:
        opened = [source.for_testing() for source in sources.all_opened(paths, remarks)]
        sets, decoder = splits.contents(opened, patterns, model.classes, remarks), Decoder(remarks)
        parts = [one.test or one.rest for one in sets]
        entries = [entry for part in parts for entry in part]
        numbers = classes.numbered({entry[0] for entry in entries}, model.classes, UNKNOWN)
        caveat = " (a fair test if none was trained on)" if model.record.partial else ""
        remarks.summary[:0] = [
            f"loaded {one.name}: "
            + (
                f"its {len(one.test):,} test pictures"
                if one.test
                else f"all {len(one.rest):,} pictures{caveat}"
            )
            for one in sets
        ]
        if only is not None:
            if only >= len(entries):
                raise Refusal(f"there is no picture {only}; give 0 to {len(entries) - 1}")
            test = decoder.inputs([entries[only]], model.mean_ink)
        else:
            decoded = [decoder.inputs(part, model.mean_ink) for part in parts]
            fair = scoring.unseen(decoded, model.record, "that the model trained on", remarks)
            test = scoring.joined(scoring.once_each(fair, remarks), [s.name for s in sets], remarks)
            if not test:
                raise Refusal(
                    f"the model trained on all {sum(map(len, decoded)):,} of these pictures, "
                    "so a score would mean nothing; give --data some new ones"
                )
    testing, names = examples_of(test, numbers), list(model.classes)
    found = Found([], testing, names, model.mean_ink, remarks.summary, remarks.warnings, {})
    return found._replace(writers=writers_of(test), unusable=decoder.unusable)


def table_of_numbers(path: Path) -> Found:
    """A CSV file's rows as examples, unscaled. Rows with the same numbers stay on one side."""
    with Remarks() as remarks:
        table = tables.read(sources.table_file(path), remarks)
        class_of = classes.chosen(Counter(label for _, label, _ in table.rows), (), (), remarks)
        names = classes.in_order(set(class_of.values()))
        if len(names) < 2:
            raise Refusal(f"there is only the class {names[0]}; a network needs two")
        numbers = {label: names.index(name) for label, name in class_of.items()}
        alike: dict[tuple[float, ...], list[Example]] = {}
        for inputs, label, name in table.rows:
            alike.setdefault(tuple(inputs), []).append(Example(inputs, numbers[label], name))
        train, test = splits.one_in_five((names[rows[0].label], rows) for rows in alike.values())
        training, testing = (
            [row for _, rows in side for row in rows]
            for side in (splits.dealt(train.values()), test)
        )
        if not testing:
            raise Refusal("each class has one row, which leaves none to test on; add more")
        if untested := set(names) - {names[row.label] for row in testing}:
            lonely = listed(classes.in_order(untested))
            remarks.warnings.append(f"too few rows, so trained on but not tested: {lonely}")
    remarks.summary[:0] = [
        f"loaded {path}, {len(names)} classes in {table.label}: {listed(names)}",
        f"{counted(len(table.columns), 'input')}: {listed(table.columns)}",
        f"{len(training):,} rows for training, {len(testing):,} set aside for testing",
    ]
    found = Found(training, testing, names, 0.0, remarks.summary, remarks.warnings, {})
    return found._replace(columns=table.columns)
