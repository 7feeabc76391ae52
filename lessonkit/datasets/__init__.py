"""The loader: from IDX files, CSV files, folders and zips to examples. Nothing here prints.

A path becomes `items` (`sources` picks the reader), and their labels become `classes`. Then
`splits` parts them, and `decoding` makes inputs of only those that a run uses.
"""

from __future__ import annotations

import dataclasses
import gc
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from digits import Example
from lessonkit.datasets import classes, sources, splits
from lessonkit.datasets.decoding import MOST_JUDGED, Decoder
from lessonkit.datasets.items import BUNDLED, TEST, TRAIN, Found, Item, Remarks, Sets, counted, flat
from lessonkit.datasets.splits import Split, label_of, picture_number, sample
from lessonkit.models import Model
from lessonkit.text.messages import Refusal, listed

__all__ = ["ALL", "EXAMPLES", "Found", "for_testing", "for_training", "sample"]

EXAMPLES, ALL = 2000, sys.maxsize  # as many as the unit trains on, and as many as there are
MOST_SEARCHED = 10_000  # pictures that a run does not use, decoded only to look for copies
OURS = (BUNDLED, TEST)
DROWNS = 4  # a set with this many times the others' test pictures would be the whole score


def for_training(
    paths: Sequence[Path] = (),
    patterns: Sequence[str] = (),
    count: int = EXAMPLES,
    tests: int = ALL,
    start: Model | None = None,
) -> Found:
    """Up to `count` examples to learn from, and up to `tests` others. No paths means our digits.

    To go on from a model, give it as `start`. The pictures are then prepared as its own were.
    """
    with ExitStack() as afterwards, Remarks() as remarks:
        if not paths and gc.isenabled():
            gc.disable()  # or the collector would look through 70,000 new items, again and again
            afterwards.callback(gc.enable)
        sets = sources.read(paths, "" if tests else TRAIN, remarks)
        sets = classes.wanted(sets, patterns, start.classes if start else (), remarks)
        parts, decoder = splits.split(sets, tests), Decoder(remarks, start)
        names = list(start.classes) if start else new_classes(parts)
        for part in parts:
            if not start and part.origins != [BUNDLED]:
                first = splits.dealt(part.train.values(), MOST_JUDGED)
                decoder.notice_stretching(together(part.origins), first)
        train, test = taken(parts, count, tests, decoder)

        # Our own digits are all different, so only other sets are checked for copies.
        if paths and splits.originals(used := train + flat(test), any_class=True):
            sets = splits.without_copies(sets, decoder.decoded(searchable(sets, used)), remarks)
            if remarks.left_out[splits.REPEATS] or remarks.left_out[splits.LEAKS]:
                train, test = taken(parts := splits.split(sets, tests), count, tests, decoder)

        describe(parts, train, count, tests, remarks)
        if start and start.record.partial:
            remarks.summary.append("the model has no record, so it may have seen the test pictures")
        testing = sample(scored(test, train if paths else [], start, remarks), tests)
        if tests and not testing:
            raise Refusal("every test picture has been trained on; add new pictures to test on")
        return found(train, testing, names, parts, decoder)


def for_testing(
    paths: Sequence[Path], patterns: Sequence[str], model: Model, only: int | None = None
) -> Found:
    """Each set's test split, or all of the set, without the pictures that the model trained on.

    `only` takes the one picture with that number, to look at, even if it was trained on.
    """
    with Remarks() as remarks:
        sets = classes.wanted(sources.read(paths, TEST, remarks), patterns, model.classes, remarks)
        remarks.summary[:0] = offered(sets, model)
        decoder, items = Decoder(remarks, model), flat(sets)
        test = usable = decoder.decoded(items if only is None else [picture_number(only, items)])
        if only is None:
            test = scored(splits.without(sets, decoder.unusable), [], model, remarks)
        if not test:
            raise Refusal(
                f"the model trained on all {len(usable):,} of these pictures, "
                "so a score would mean nothing; give --data some new ones"
            )
    return found([], test, list(model.classes), [], decoder)


def together(names: Sequence[str]) -> str:
    """The names of some sets, for a message."""
    return " and ".join(names) if len(names) < 3 else listed(names, 3)


def new_classes(parts: Sequence[Split]) -> list[str]:
    """The classes of a new network, in order."""
    names = classes.in_order({name for part in parts for name in part.train})
    if len(names) < 2:
        raise Refusal(f"there is only the class {names[0]}; a network needs two to tell apart")
    if untaught := {item.label for part in parts for item in part.test} - set(names):
        raise Refusal(
            f"the test pictures have the class {listed(classes.in_order(untaught), 4)}, but the "
            f"training pictures have only {listed(names)}; add some, or pick with --classes"
        )
    return names


def taken(parts: list[Split], count: int, tests: int, decoder: Decoder) -> tuple[list[Item], Sets]:
    """Pictures to train on, even across the classes and then across the sets; and some to test."""
    drawn = splits.dealt(splits.in_turn([part.train for part in parts], count).values(), count)
    decoder.measure(drawn)
    train = decoder.decoded(drawn)
    return train, {together(p.origins): decoder.decoded(sample(p.test, tests)) for p in parts}


def searchable(sets: Sets, used: Sequence[Item]) -> list[Item]:
    """All the pictures of each set that it would not take too long to decode."""
    done = Counter(item.origin for item in used)
    return flat({n: items for n, items in sets.items() if len(items) - done[n] <= MOST_SEARCHED})


def known_to(model: Model, items: Sequence[Item]) -> set[Item]:
    """The pictures that a model trained on."""
    # No bundled test digit is a training digit, so that large file need not be opened for them.
    record, others = model.record, dataclasses.replace(model.record, bundled=b"")
    return {i for i in items if i.pixels in (others if (i.origin, i.split) == OURS else record)}


def scored(tests: Sets, train: list[Item], model: Model | None, remarks: Remarks) -> list[Item]:
    """The pictures of one fair score. A set that would outweigh the others only matches them."""
    copies = splits.originals(train + flat(tests), any_class=True)
    trained = set(train if copies else ())
    unfair = {
        "picture(s) that the model trained on": known_to(model, flat(tests)) if model else set(),
        splits.LEAKS: {copy for copy, first in copies.items() if first in trained},
        splits.REPEATS: set(copies),
    }
    for kind, items in unfair.items():
        if items and (lost := items.intersection(flat(tests))):
            tests = splits.without(tests, lost)
            remarks.left_out[kind] += len(lost)
            remarks.summary.append(f"left out of the score: {counted(len(lost), kind)}")
    pooled, shares, total = [], [], len(flat(tests))
    for name, test in tests.items():
        rest, cut = total - len(test), ""
        if 0 < DROWNS * rest < len(test):
            cut = f" (of {len(test):,}, so that the other pictures count as much)"
            groups = splits.by_class(test, label_of)
            test = splits.dealt(groups.values(), max(rest, len(groups)))
        pooled += test
        shares.append(f"{len(test):,} from {name}{cut}")
    if len(shares) > 1:
        remarks.summary.append(f"the pictures in the score are {together(shares)}")
    return pooled


def describe(
    parts: Sequence[Split], train: Sequence[Item], count: int, tests: int, remarks: Remarks
) -> None:
    """Say what was taken from each set, and which classes have too few pictures."""
    names = classes.in_order({name for part in parts for name in part.train})
    origins = [origin for part in parts for origin in part.origins]
    kinds = f"{len(names)} class{'es' * (len(names) > 1)}"
    lines = [f"loaded {together(origins)}, {kinds}: {listed(names)}"]
    given = Counter([item.origin for item in train])
    sizes = [sum(map(len, part.train.values())) for part in parts]
    for part, have in zip(parts, sizes):
        took = sum(given[origin] for origin in part.origins)
        used = f"{took:,} pictures"
        if count < sum(sizes) and took < have:
            used = f"{took:,} of {have:,} pictures (--examples all takes the rest)"
        whose = f"{together(part.origins)}: " if len(parts) > 1 else ""
        lines.append(f"{whose}{used} for training, {part.how}")
    remarks.summary[:0] = lines

    if short := names[count:]:
        remarks.warnings.append(f"with so few --examples, these classes get none: {listed(short)}")
    tested = {item.label for part in parts for item in part.test}
    if tests and not tested:
        raise Refusal("each class has one picture, which leaves none to test on; add more")
    if tests and (untested := [name for name in names if name not in tested]):
        remarks.warnings.append(
            f"these classes have no test pictures, so they are not tested: {listed(untested)}"
        )


def offered(sets: Sets, model: Model) -> list[str]:
    """Which pictures a model is to be scored on."""
    whole = {name: items for name, items in sets.items() if items[0].split != TEST}
    lines = [f"loaded {n}: its {len(sets[n]):,} test pictures" for n in sets if n not in whole]
    caveat = " (a fair test if none was trained on)" if model.record.partial else ""
    all_of = f"loaded {together(list(whole))}: all {len(flat(whole)):,} pictures{caveat}"
    return [*lines, all_of] if whole else lines


def found(
    train: list[Item], test: list[Item], names: list[str], parts: list[Split], decoder: Decoder
) -> Found:
    """Decoded items as examples, with all that there is to say about them."""
    number, remarks = {name: k for k, name in enumerate(names)}, decoder.remarks
    training, testing = (
        [Example(one.pixels, number[one.label], one.name, one.label) for one in items]
        for items in (train, test)
    )
    sizes = Counter([item.label for part in parts for item in part.test])
    for part in parts:
        sizes.update({name: len(items) for name, items in part.train.items()})
    return Found(
        training=training,
        testing=testing,
        classes=names,
        mean_ink=decoder.mean_ink,
        summary=remarks.summary,
        warnings=remarks.warnings,
        writers={item.name: item.writer for item in chain(train, test) if item.writer},
        stretched=decoder.stretched,
        sizes=sizes - Counter(map(label_of, decoder.unusable)),
        left_out=remarks.left_out,
    )
