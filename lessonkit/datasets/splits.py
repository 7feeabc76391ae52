"""Which pictures to train on and which to test on, so that no picture or writer is in both."""

from __future__ import annotations

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from hashlib import sha256
from operator import attrgetter
from typing import NamedTuple, TypeVar

from lessonkit.datasets.classes import in_order
from lessonkit.datasets.folders import SPARE
from lessonkit.datasets.items import BUNDLED, TEST, TRAIN, Item, Remarks, Sets, counted, flat
from lessonkit.text.messages import Refusal, listed

TEST_SHARE = 5  # a set with no test split of its own gives up one picture, or writer, in five
FEWEST_WRITERS = 3
REPEATS, LEAKS = "repeat(s) of another picture", "test picture(s) also in training"
Thing = TypeVar("Thing")
label_of = attrgetter("label")


class Split(NamedTuple):
    """A set in two parts, or several sets that were split as one."""

    origins: list[str]
    train: dict[str, list[Item]]  # by class, in the order in which to take them
    test: list[Item]
    how: str  # where the test part came from, for the user


def by_class(things: Iterable[Thing], class_of: Callable[[Thing], str]) -> dict[str, list[Thing]]:
    """Each class's things, shuffled the same way in every run."""
    groups: dict[str, list[Thing]] = defaultdict(list)
    for thing in things:
        groups[class_of(thing)].append(thing)
    ordered, rng = {name: groups[name] for name in in_order(groups)}, random.Random(0)
    for group in ordered.values():
        rng.shuffle(group)
    return ordered


def dealt(groups: Iterable[Sequence[Thing]], most: int | None = None) -> list[Thing]:
    """One of each group in turn, so that any leading slice is even across them.

    >>> dealt(["abc", "x", "12"], 5)
    ['a', 'x', '1', 'b', '2']
    """
    turns = (one for turn in itertools.zip_longest(*groups) for one in turn if one is not None)
    return list(itertools.islice(turns, most))


def sample(things: Sequence[Thing], most: int) -> list[Thing]:
    """At most this many of the things, drawn from all over, and the same ones in every run."""
    if len(things) <= most:
        return list(things)
    return [things[at] for at in sorted(random.Random(0).sample(range(len(things)), most))]


def picture_number(number: int, pictures: Sequence[Thing]) -> Thing:
    """The one picture that a user asked for."""
    if number >= len(pictures):
        raise Refusal(f"there is no picture {number}; give 0 to {len(pictures) - 1}")
    return pictures[number]


def one_in_five(
    things: Iterable[Thing], class_of: Callable[[Thing], str]
) -> tuple[dict[str, list[Thing]], list[Thing]]:
    """Each class's things to train on, and a fifth of each to test on. A lone one is trained on."""
    train, test = {}, []
    for name, group in by_class(things, class_of).items():
        cut = max(1, len(group) // TEST_SHARE) if len(group) > 1 else 0
        test.append(group[:cut])
        train[name] = group[cut:]
    return train, dealt(test)


def in_turn(
    parts: Sequence[dict[str, list[Item]]], most: int | None = None
) -> dict[str, list[Item]]:
    """Each class's items from several sets, taken from one set after another."""
    names = in_order({name for part in parts for name in part})
    return {name: dealt([part.get(name, []) for part in parts], most) for name in names}


def test_writers(items: Sequence[Item], placed: dict[str, str]) -> list[str]:
    """The writers to set aside, if there are enough who wrote most of the classes.

    Only a writer's name decides who is chosen, so the same ones are chosen in every run.
    A writer whom another set has `placed` in training or in testing stays there.
    """
    wrote: dict[str, set[str]] = defaultdict(set)
    for item in items:
        wrote[item.writer].add(item.label)
    hands = Counter(name for written in wrote.values() for name in written)
    amounts = Counter(item.writer for item in items)
    able = [writer for writer in wrote if writer and 2 * len(wrote[writer]) > len(hands)]
    aside = [writer for writer in wrote if placed.get(writer) == TEST]
    wanted = max(1, len(able) // TEST_SHARE) if len(able) >= FEWEST_WRITERS else 0
    for writer in sorted(able, key=lambda name: sha256(name.casefold().encode()).digest()):
        # Most of the pictures, and some of every class, must be left to learn from.
        can_go = 2 * amounts[writer] <= len(items) and all(hands[n] > 1 for n in wrote[writer])
        if can_go and writer not in placed and len(aside) < wanted:
            hands.subtract(wrote[writer])
            aside.append(writer)
    return in_order(aside)


def split(sets: Sets, tests: int) -> list[Split]:
    """A set's own split; or else whole writers set aside; or else a fifth of each class."""
    done, rest = [], {}
    for name, items in sets.items():
        train, test = ([item for item in items if item.split == side] for side in (TRAIN, TEST))
        if train and (test or not tests):
            how = f"its own {len(test):,} for testing" if tests else "none for testing"
            done.append(Split([name], by_class(train, label_of), test, how))
        else:
            rest[name] = items
    own = flat({name: sets[name] for name in sets if name not in rest}) if rest else []
    placed = {item.writer: item.split for item in own if item.writer}

    while aside := test_writers(pooled := flat(rest), placed):
        test = [item for item in pooled if item.writer in aside]
        tested = set(map(label_of, test))  # a set with none of these classes waits for its own test
        joined = [name for name, items in rest.items() if tested & set(map(label_of, items))]
        kept = [[item for item in rest.pop(name) if item.writer not in aside] for name in joined]
        how = f"{len(test):,} set aside for testing: all that {listed(aside)} wrote"
        done.append(Split(joined, in_turn([by_class(one, label_of) for one in kept]), test, how))
    for name, items in rest.items():
        groups, test = one_in_five(items, label_of)
        done.append(Split([name], groups, test, f"{len(test):,} set aside for testing"))
    return sorted(done, key=lambda one: list(sets).index(one.origins[0]))


# ---- Copies. Two pictures are copies if they have the same source, or tidy to the same pixels.


def originals(items: Sequence[Item], any_class: bool = False) -> dict[Item, Item]:
    """For each decoded picture that is a copy of an earlier one in its class, that earlier one."""
    if all(item.origin == BUNDLED for item in items):  # these are all different
        return {}
    first: dict[object, Item] = {}
    found: dict[Item, Item] = {}
    for item in items:
        for key in (item.source, item.pixels):
            if (earlier := first.setdefault(key if any_class else (item.label, key), item)) != item:
                found[item] = found.get(earlier, earlier)
    return found


def unite_writers(copies: dict[Item, Item], sets: Sets, remarks: Remarks) -> None:
    """Two sets' writers are one if they share a picture, as when a pupil hands in two zips.

    A picture that most of the sets have does not count. It comes from a sample page.
    """
    holders = defaultdict(list)
    for copy, kept in copies.items():
        if copy.writer and kept.writer and copy.origin != kept.origin:
            holders[kept].append(copy)
    for kept, others in holders.items():
        names = in_order({item.writer for item in (kept, *others)})
        if 1 < len(names) <= max(2, len(sets) / 2):
            remarks.summary.append(f"took as one writer, for a shared picture: {' = '.join(names)}")
            for item in flat(sets):
                item.writer = names[0] if item.writer in names else item.writer


def without_copies(sets: Sets, searched: Sequence[Item], remarks: Remarks) -> Sets:
    """The sets without the copies that are among some of their pictures."""

    def rank(item: Item) -> tuple[int, ...]:
        """The one to keep is for training, is in the largest set, and has the plainest name."""
        size = len(sets[item.origin])
        return item.split == TEST, -size, len(SPARE.findall(item.name)), len(item.name)

    copies = originals(sorted(searched, key=rank))
    leaks = {copy for copy, kept in copies.items() if copy.split == TEST != kept.split}
    remarks.leave_out(LEAKS, [copy.name for copy in copies if copy in leaks])
    remarks.leave_out(REPEATS, [copy.name for copy in copies if copy not in leaks])
    unite_writers(copies, sets, remarks)
    rivals = originals([item for item in searched if item not in copies], any_class=True)
    if pairs := [f"{one.name} = {other.name}" for other, one in rivals.items()]:
        torn = counted(len(pairs), "picture")
        remarks.warnings.append(f"check the labels of {torn} in two classes: {listed(pairs, 3)}")
    return without(sets, copies)


def without(sets: Sets, unwanted: Container[Item]) -> Sets:
    """The sets without some pictures. A set that has no others is left out too."""
    kept = {name: [item for item in items if item not in unwanted] for name, items in sets.items()}
    return {name: items for name, items in kept.items() if items}
