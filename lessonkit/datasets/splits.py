"""Which pictures to train on and which to test on, decoded only when they are used."""

from __future__ import annotations

import fnmatch
import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from lessonkit import pictures
from lessonkit.datasets.piles import Pile
from lessonkit.datasets.sources import Source
from lessonkit.text.messages import Refusal, listed
from lessonkit.text.names import class_name, natural
from lessonkit.text.progress import watched
from tidy import Picture

MOST_CLASSES = 5000
TEST_SHARE = 5  # a set with no test part of its own gives up one picture in five
Entry = tuple[str, Pile, int]  # a picture's class, its pile and its place there
Item = TypeVar("Item")


class Raw(NamedTuple):
    """A picture as its data set holds it, with 0 for paper and 255 for ink."""

    picture: Picture
    label: int
    name: str
    kind: str


@dataclass
class Lot:
    """Some pictures of a set. Going through them decodes them, and names any that is unusable."""

    entries: Sequence[Entry]
    classes: Sequence[str]
    kind: str
    warnings: list[str]
    unusable: int = 0

    def __iter__(self) -> Iterator[Raw]:
        numbers = {name: number for number, name in enumerate(self.classes)}
        self.unusable = 0
        for label, pile, at in watched(self.entries, "loading"):
            try:
                yield Raw(pile.picture(at), numbers[label], pile.name(at), self.kind)
            except pictures.NeedsPillow:
                raise
            except Refusal as refusal:
                self.unusable += 1
                self.warnings.append(f"left out {refusal}")
        if self.unusable == len(self.entries):
            raise Refusal("none of those pictures could be used; mend them or add others")

    def some(self, most: int) -> Lot:
        """The lot with at most this many of its pictures."""
        return Lot(sample(self.entries, most), self.classes, self.kind, self.warnings)

    def only(self, number: int) -> Lot:
        """The lot with just one of its pictures."""
        if number >= len(self.entries):
            raise Refusal(f"there is no picture {number}; give 0 to {len(self.entries) - 1}")
        return Lot([self.entries[number]], self.classes, self.kind, self.warnings)


class Split(NamedTuple):
    """A data set in two parts that share no picture."""

    source: Source
    classes: list[str]
    train: Lot
    test: Lot
    summary: list[str]


def in_order(names: Iterable[str]) -> list[str]:
    """Class names in the order of the network's outputs."""
    return sorted(names, key=natural)


def by_class(entries: Iterable[Entry]) -> list[list[Entry]]:
    """Each class's pictures, shuffled the same way in every run."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry[0], []).append(entry)
    rng = random.Random(0)
    ordered = [groups[name] for name in in_order(groups)]
    for group in ordered:
        rng.shuffle(group)
    return ordered


def dealt(groups: Iterable[list[Entry]]) -> list[Entry]:
    """One of each class in turn, so that any leading slice is even across classes."""
    turns = [(turn, entry) for group in groups for turn, entry in enumerate(group)]
    return [entry for _, entry in sorted(turns, key=lambda pair: pair[0])]


def sample(items: Sequence[Item], most: int) -> list[Item]:
    """At most this many of the items, drawn from all over, and the same ones in every run."""
    if len(items) <= most:
        return list(items)
    return [items[at] for at in sorted(random.Random(0).sample(range(len(items)), most))]


def chosen(
    source: Source, roles: Iterable[str], patterns: Sequence[str]
) -> tuple[list[Entry], list[Entry]]:
    """The pictures of the wanted classes: those not set apart for testing, and those that are."""
    piles = {role: source.piles[role]() for role in roles}
    names = in_order({label for pile in piles.values() for label in set(pile.labels)})
    wanted = set() if patterns else set(names)
    for pattern in map(class_name, patterns):
        matches = [pattern] if pattern in names else fnmatch.filter(names, pattern)
        if not matches:
            raise Refusal(f"--classes: nothing is called {pattern!r}; choose from {listed(names)}")
        wanted.update(matches)
    if len(wanted) > MOST_CLASSES:
        raise Refusal(
            f"{source.name} has {len(wanted):,} classes and the limit is {MOST_CLASSES:,}; "
            "check its labels, or pick some with --classes"
        )
    rest: list[Entry] = []
    test: list[Entry] = []
    for role, pile in piles.items():
        entries = zip(pile.labels, itertools.repeat(pile), itertools.count())
        (test if role == "test" else rest).extend(e for e in entries if e[0] in wanted)
    return rest, test


def check_known(entries: Sequence[Entry], known: Sequence[str], whose: str) -> None:
    """Refuse test pictures of a class that the network has no output for."""
    if strangers := in_order({label for label, _, _ in entries} - set(known)):
        raise Refusal(
            f"the test pictures have {listed(strangers, 4)}, but {whose} only {listed(known)}; "
            "pick classes with --classes, or train on these too"
        )


def split(source: Source, patterns: Sequence[str], count: int) -> Split:
    """Up to `count` pictures to learn from, even across classes, and others to test on."""
    rest, test = chosen(source, source.piles, patterns)
    groups, own_split = by_class(rest or test), bool(rest and test)
    classes = [group[0][0] for group in groups]
    if len(classes) < 2:
        raise Refusal(f"there is only the class {classes[0]}; a network needs two to tell apart")
    if not own_split:
        cuts = [max(1, len(group) // TEST_SHARE) if len(group) > 1 else 0 for group in groups]
        test = dealt(group[:cut] for group, cut in zip(groups, cuts))
        groups = [group[cut:] for group, cut in zip(groups, cuts)]
        if not test:
            raise Refusal("each class has one picture, which leaves none to test on; add more")
        if lonely := [name for name, cut in zip(classes, cuts) if not cut]:
            source.warnings.append(
                f"only one picture, so trained on but not tested: {listed(lonely)}"
            )
    check_known(test, classes, "the training pictures")
    have = sum(map(len, groups))
    train = dealt(group[:count] for group in groups)[:count]
    used = f"{len(train):,} of {have:,} pictures (--examples all takes the rest)"
    if count < len(classes):
        source.warnings.append(
            f"too few --examples to go round, so none of: {listed(classes[count:])}"
        )
    summary = [
        f"loaded {source.name}, {len(classes)} classes: {listed(classes)}",
        f"{used if len(train) < have else f'{have:,} pictures'} for training, "
        + (
            f"its own {len(test):,} for testing"
            if own_split
            else f"{len(test):,} set aside for testing"
        ),
    ]
    train_lot, test_lot = (
        Lot(part, classes, source.kind, source.warnings) for part in (train, test)
    )
    return Split(source, classes, train_lot, test_lot, summary)


def test_part(source: Source, patterns: Sequence[str], known: Sequence[str]) -> Split:
    """A set's own test pictures, or all of its pictures if it has none set apart."""
    rest, test = chosen(source, ["test"] if "test" in source.piles else source.piles, patterns)
    check_known(test or rest, known, "the model knows")
    which = f"its {len(test):,} test pictures"
    if not test:
        which = f"all {len(rest):,} pictures (a fair test if none was trained on)"
    nothing, lot = (Lot(part, known, source.kind, source.warnings) for part in ([], test or rest))
    return Split(source, list(known), nothing, lot, [f"loaded {source.name}: {which}"])
