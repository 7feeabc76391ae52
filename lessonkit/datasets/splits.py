"""Which pictures to train on and which to test on. Nothing is decoded here."""

from __future__ import annotations

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar, cast

from lessonkit.datasets import classes
from lessonkit.datasets.piles import TEST, Entry
from lessonkit.datasets.remarks import Remarks
from lessonkit.datasets.sources import Source
from lessonkit.text.messages import Refusal, listed

TEST_SHARE = 5  # a set with no test split of its own gives up one picture, or writer, in five
FEWEST_WRITERS = 3
Item = TypeVar("Item")
Classed = TypeVar("Classed", bound=tuple[Any, ...])  # anything that starts with its class


class Contents(NamedTuple):
    """One set's pictures as it gives them. `test` is empty if it sets none apart."""

    name: str
    rest: list[Entry]
    test: list[Entry]


class Split(NamedTuple):
    """One set in two parts."""

    train: dict[str, list[Entry]]  # by class, in the order in which to take them
    test: list[Entry]
    how: str  # where the test part came from, for the user


def contents(
    sources: Sequence[Source], patterns: Sequence[str], known: Sequence[str], remarks: Remarks
) -> list[Contents]:
    """What some sets hold of the wanted classes."""
    sets = [{split: read() for split, read in source.piles.items()} for source in sources]
    labels = Counter(itertools.chain(*(pile.labels for piles in sets for pile in piles.values())))
    classes.question(labels, known, remarks)
    class_of = classes.chosen(labels, patterns, known, remarks)
    found = [Contents(source.name, [], []) for source in sources]
    for one, piles in zip(found, sets):
        for split, pile in piles.items():
            entries = zip(map(class_of.get, pile.labels), itertools.repeat(pile), itertools.count())
            wanted = [entry for entry in entries if entry[0] is not None]
            (one.test if split == TEST else one.rest).extend(cast(list[Entry], wanted))
        if not one.rest and not one.test:
            remarks.warnings.append(f"left out {one.name}, which has none of those classes")
    return [one for one in found if one.rest or one.test]


def by_class(items: Iterable[Classed]) -> dict[str, list[Classed]]:
    """Each class's items, shuffled the same way in every run."""
    groups: dict[str, list[Classed]] = defaultdict(list)
    for item in items:
        groups[item[0]].append(item)
    ordered, rng = {name: groups[name] for name in classes.in_order(groups)}, random.Random(0)
    for group in ordered.values():
        rng.shuffle(group)
    return ordered


def dealt(groups: Iterable[Sequence[Item]], most: int | None = None) -> list[Item]:
    """One of each group in turn, so that any leading slice is even across them.

    >>> dealt(["abc", "x", "12"], 5)
    ['a', 'x', '1', 'b', '2']
    """
    turns = (item for turn in itertools.zip_longest(*groups) for item in turn if item is not None)
    return list(itertools.islice(turns, most))


def sample(items: Sequence[Item], most: int) -> list[Item]:
    """At most this many of the items, drawn from all over, and the same ones in every run."""
    if len(items) <= most:
        return list(items)
    return [items[at] for at in sorted(random.Random(0).sample(range(len(items)), most))]


def picture_number(number: int, pictures: Sequence[Item]) -> Item:
    """The one picture that a user asked for."""
    if number >= len(pictures):
        raise Refusal(f"there is no picture {number}; give 0 to {len(pictures) - 1}")
    return pictures[number]


def one_in_five(items: Iterable[Classed]) -> tuple[dict[str, list[Classed]], list[Classed]]:
    """Each class's items to train on, and a fifth of each to test on. A lone one is trained on."""
    train, test = by_class(items), []
    for name, group in train.items():
        cut = max(1, len(group) // TEST_SHARE) if len(group) > 1 else 0
        test.append(group[:cut])
        train[name] = group[cut:]
    return train, dealt(test)


def writer_of(entry: Entry) -> str:
    """Who wrote a picture, or nothing if its set does not say."""
    _, pile, at = entry
    return pile.writers[at] if pile.writers else ""


def test_writers(entries: Sequence[Entry]) -> list[str]:
    """The writers to set aside, if there are enough who wrote most of the classes.

    A name alone fixes its place in the queue, so a new writer moves at most one other.
    """
    wrote: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        wrote[writer_of(entry)].add(entry[0])
    hands = Counter(name for written in wrote.values() for name in written)
    able = [writer for writer in wrote if writer and 2 * len(wrote[writer]) > len(hands)]
    aside: list[str] = []
    for writer in sorted(able, key=lambda name: sha256(name.casefold().encode()).digest()):
        if all(hands[name] > 1 for name in wrote[writer]):  # each class keeps someone to learn from
            hands.subtract(wrote[writer])
            aside.append(writer)
    enough = len(able) >= FEWEST_WRITERS
    return classes.in_order(aside[: max(1, len(able) // TEST_SHARE)]) if enough else []


def split(one: Contents) -> Split:
    """A set's own split; or else whole writers set aside; or else a fifth of each class."""
    if one.rest and one.test:
        return Split(by_class(one.rest), one.test, f"its own {len(one.test):,} for testing")
    entries = one.rest or one.test
    if aside := test_writers(entries):
        test = [entry for entry in entries if writer_of(entry) in aside]
        train = by_class(entry for entry in entries if writer_of(entry) not in aside)
        how = f"{len(test):,} set aside for testing: all that {listed(aside)} wrote"
        return Split(train, test, how)
    train, test = one_in_five(entries)
    return Split(train, test, f"{len(test):,} set aside for testing")


def drawn(splits: Sequence[Split], count: int) -> list[Entry]:
    """Pictures to train on: even across classes, and within each class even across the sets."""
    names = classes.in_order({name for one in splits for name in one.train})
    return dealt((dealt([s.train.get(name, []) for s in splits], count) for name in names), count)
