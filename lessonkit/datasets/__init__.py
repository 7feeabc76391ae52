"""The loader: from IDX files, CSV files, folders and zips to examples. Nothing here prints.

A path becomes `items` (`sources` picks the reader), and their labels become `classes`. Then
`splits` parts them, and `decoding` makes inputs of only those that a run uses.
"""

from __future__ import annotations

import dataclasses
import gc
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from digits import Example
from lessonkit.datasets import classes, sources, splits
from lessonkit.datasets.decoding import Decoder
from lessonkit.datasets.items import BUNDLED, TEST, TRAIN, Found, Item, Remarks, Sets, counted
from lessonkit.datasets.splits import Split, sample
from lessonkit.models import Model
from lessonkit.text.messages import Refusal, listed

__all__ = ["ALL", "EXAMPLES", "Found", "for_testing", "for_training", "sample"]

EXAMPLES, ALL = 2000, sys.maxsize  # as many as the unit trains on, and as many as there are
MOST_SEARCHED = 10_000  # pictures that a run does not use, decoded only to look for copies
OURS = (BUNDLED, TEST)
DROWNS = 4  # a set with this many times the others' test pictures would be the whole score


class Selection(NamedTuple):
    """The decoded pictures of one training run."""

    parts: list[Split]
    train: list[Item]
    tests: Sets
    mean_ink: float

    def used(self) -> list[Item]:
        return sum(self.tests.values(), self.train)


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
    rest = not paths and gc.isenabled()
    try:
        if rest:  # or the garbage collector would look through 70,000 new items, again and again
            gc.disable()
        with Remarks() as remarks:
            return loaded(paths, patterns, count, tests, start, remarks)
    finally:
        if rest:
            gc.enable()


def loaded(
    paths: Sequence[Path],
    patterns: Sequence[str],
    count: int,
    tests: int,
    start: Model | None,
    remarks: Remarks,
) -> Found:
    """The steps of `for_training`: read, split, decode, and split again if there were copies."""
    sets, notes = sources.read(paths, "" if tests else TRAIN, remarks)
    sets = classes.wanted(sets, patterns, start.classes if start else (), remarks)
    parts = splits.split(sets, tests)
    names, numbers = outputs(parts, start)
    decoder = Decoder(remarks, stretched=bool(start and start.stretched))
    for part in parts:
        if start is None and part.origins != [BUNDLED]:
            queue = splits.dealt(part.train.values())
            for name in part.origins:
                decoder.notice_stretching(name, (one for one in queue if one.origin == name))
    taken = selected(parts, count, tests, start, decoder)

    repeats = overlap = 0
    if splits.has_copies(used := taken.used()):  # there may be more, among those not decoded
        searched = decoder.decoded(searchable(sets, used), taken.mean_ink)
        cleaned, overlap = splits.without_copies(sets, searched, remarks)
        if repeats := size(sets) - size(cleaned):
            taken = selected(splits.split(cleaned, tests), count, tests, start, decoder)
        repeats += len(splits.originals(taken.used(), any_class=True))
        seen = {key for item in taken.train for key in (item.source, item.pixels)}
        why = "found among the training pictures too"
        apart = without(taken.tests, lambda i: bool({i.source, i.pixels} & seen), why, remarks)
        overlap += size(taken.tests) - size(apart)
        taken = taken._replace(tests=apart)

    describe(taken, count, tests, remarks)
    test = scored(taken.tests, start, remarks)
    if start and start.record.partial:
        remarks.summary.append("the model has no record, so it may have seen the test pictures")
    if tests and not test:
        raise Refusal("every test picture has been trained on; add new pictures to test on")
    return Found(
        training=examples_of(taken.train, names, numbers),
        testing=examples_of(sample(test, tests), names, numbers),
        classes=names,
        mean_ink=taken.mean_ink,
        summary=remarks.summary,
        warnings=remarks.warnings,
        writers=writers_of(taken.train + test),
        notes=notes,
        unusable=len(decoder.unusable),
        repeats=repeats,
        overlap=overlap,
        stretched=decoder.stretched,
        sizes=sizes_of(taken.parts, decoder.unusable),
    )


def for_testing(
    paths: Sequence[Path], patterns: Sequence[str], model: Model, only: int | None = None
) -> Found:
    """Each set's test split, or all of the set, without the pictures that the model trained on.

    `only` takes the one picture with that number, to look at, even if it was trained on.
    """
    with Remarks() as remarks:
        sets = classes.wanted(
            sources.read(paths, TEST, remarks)[0], patterns, model.classes, remarks
        )
        remarks.summary[:0] = offered(sets, model)
        items = [item for items in sets.values() for item in items]
        numbers = classes.numbered({item.label for item in items}, model.classes)
        decoder = Decoder(remarks, model.stretched)
        if only is None:
            usable = set(decoder.decoded(items, model.mean_ink))
            decoded = {name: [one for one in some if one in usable] for name, some in sets.items()}
            test = scored(decoded, model, remarks)
        else:
            test = decoder.decoded([splits.picture_number(only, items)], model.mean_ink)
        if not test:
            raise Refusal(
                f"the model trained on all {len(items) - len(decoder.unusable):,} of these "
                "pictures, so a score would mean nothing; give --data some new ones"
            )
    return Found(
        training=[],
        testing=examples_of(test, model.classes, numbers),
        classes=list(model.classes),
        mean_ink=model.mean_ink,
        summary=remarks.summary,
        warnings=remarks.warnings,
        writers=writers_of(test),
        unusable=len(decoder.unusable),
        stretched=model.stretched,
    )


def size(sets: Sets) -> int:
    """How many pictures some sets have between them."""
    return sum(map(len, sets.values()))


def together(names: Sequence[str]) -> str:
    """The names of some sets, for a message."""
    return " and ".join(names) if len(names) < 3 else listed(names, 3)


def outputs(parts: Sequence[Split], start: Model | None) -> tuple[list[str], dict[str, int]]:
    """The classes of the network to be trained, and the output for each class of the sets."""
    taught = {name for part in parts for name in part.train}
    present = taught.union(item.label for part in parts for item in part.test)
    if start:
        return list(start.classes), classes.numbered(present, start.classes)
    names = classes.two_or_more(taught)
    lacking = "the test pictures have the class {}, but the training pictures have only {}"
    return names, classes.numbered(present, names, lacking)


def selected(
    parts: list[Split], count: int, tests: int, start: Model | None, decoder: Decoder
) -> Selection:
    """Pictures to train on, even across the classes and then across the sets; and some to test."""
    drawn = splits.dealt(splits.in_turn([part.train for part in parts], count).values(), count)
    mean_ink = start.mean_ink if start else decoder.mean_ink(drawn)
    train = decoder.decoded(drawn, mean_ink)
    testing = {together(p.origins): decoder.decoded(sample(p.test, tests), mean_ink) for p in parts}
    return Selection(parts, train, testing, mean_ink)


def searchable(sets: Sets, used: Sequence[Item]) -> list[Item]:
    """All the pictures of each set that it would not take too long to decode."""
    done = Counter(item.origin for item in used)
    small = [items for name, items in sets.items() if len(items) - done[name] <= MOST_SEARCHED]
    return [item for items in small for item in items]


def without(tests: Sets, is_unfair: Callable[[Item], bool], why: str, remarks: Remarks) -> Sets:
    """Each set's test pictures, without those that a score must not count."""
    kept = {name: [item for item in items if not is_unfair(item)] for name, items in tests.items()}
    if lost := size(tests) - size(kept):
        remarks.summary.append(f"left out of the score: {counted(lost, 'picture')} {why}")
    return kept


def known_to(model: Model, items: Sequence[Item]) -> set[Item]:
    """The pictures that a model trained on."""
    # No bundled test digit is a training digit, so that large file need not be opened for them.
    record, others = model.record, dataclasses.replace(model.record, bundled=b"")
    return {i for i in items if i.pixels in (others if (i.origin, i.split) == OURS else record)}


def scored(tests: Sets, model: Model | None, remarks: Remarks) -> list[Item]:
    """The pictures of one fair score. A set that would outweigh the others only matches them."""
    if model:
        known = known_to(model, [item for items in tests.values() for item in items])
        tests = without(tests, known.__contains__, "that the model trained on", remarks)
    if splits.has_copies(every := [item for items in tests.values() for item in items]):
        copies = splits.originals(every)
        tests = without(tests, copies.__contains__, "that came a second time", remarks)
    pooled, taken = [], []
    for name, test in tests.items():
        rest, cut = size(tests) - len(test), ""
        if 0 < DROWNS * rest < len(test):
            cut = f" (of {len(test):,}, so that the other pictures count as much)"
            groups = splits.by_class(test, splits.label_of)
            test = splits.dealt(groups.values(), max(rest, len(groups)))
        pooled += test
        taken += [f"{len(test):,} from {name}{cut}"] if test else []
    if len(tests) > 1 and taken:
        remarks.summary.append(f"the pictures in the score are {together(taken)}")
    return pooled


def describe(taken: Selection, count: int, tests: int, remarks: Remarks) -> None:
    """Say what was taken from each set, and which classes have too few pictures."""
    names = classes.in_order({name for part in taken.parts for name in part.train})
    origins = [origin for part in taken.parts for origin in part.origins]
    kinds = f"{len(names)} class{'es' * (len(names) > 1)}"
    lines = [f"loaded {together(origins)}, {kinds}: {listed(names)}"]
    given = Counter([item.origin for item in taken.train])
    for part in taken.parts:
        took, have = sum(given[origin] for origin in part.origins), size(part.train)
        used = f"{took:,} pictures"
        if count < sum(size(part.train) for part in taken.parts):
            rest = " (--examples all takes the rest)" if took < have else ""
            used = f"{took:,} of {have:,} pictures{rest}"
        whose = f"{together(part.origins)}: " if len(taken.parts) > 1 else ""
        lines.append(f"{whose}{used} for training, {part.how}")
    remarks.summary[:0] = lines

    if count < len(names):
        short = listed(names[count:])
        remarks.warnings.append(f"--examples is so small that these classes get none: {short}")
    tested = {item.label for part in taken.parts for item in part.test}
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
    all_of = f"loaded {together(list(whole))}: all {size(whole):,} pictures{caveat}"
    return [*lines, all_of] if whole else lines


def examples_of(
    items: Sequence[Item], names: Sequence[str], numbers: dict[str, int]
) -> list[Example]:
    """Decoded items, each with the number of its class."""
    return [Example(one.pixels, k := numbers[one.label], one.name, names[k]) for one in items]


def writers_of(items: Sequence[Item]) -> dict[str, str]:
    """Who wrote each picture, where that is known."""
    return {item.name: item.writer for item in items if item.writer}


def sizes_of(parts: Sequence[Split], unusable: set[Item]) -> dict[str, tuple[int, int]]:
    """How many training and test pictures each class has in all, whatever a run takes of them."""
    train: Counter[str] = Counter()
    for part in parts:
        train.update({name: len(items) for name, items in part.train.items()})
    test = Counter([item.label for part in parts for item in part.test])
    if unusable:
        lost = unusable.intersection(item for part in parts for item in part.test)
        test -= Counter(item.label for item in lost)
        train.subtract(item.label for item in unusable - lost)
    return {name: (train[name], test[name]) for name in classes.in_order(train)}
