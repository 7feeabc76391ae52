"""From labels to classes: one spelling for each, those that were asked for, and their numbers."""

from __future__ import annotations

import fnmatch
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from lessonkit.datasets.items import Remarks, Sets
from lessonkit.text.messages import (
    COPY_MARK,
    Refusal,
    class_name,
    folded,
    listed,
    natural,
    original,
)

MOST_CLASSES = 1000
ALPHABET = 5  # with this many letters in both cases, the difference is plainly meant
UNKNOWN = "the pictures have the class {}, but the model knows only {}"
ONE_TO_TEN = {str(number) for number in range(1, 11)}


def in_order(names: Iterable[str]) -> list[str]:
    """Class names in the order of the network's outputs."""
    return sorted(names, key=natural)


def spellings(labels: Counter[str], known: Sequence[str], remarks: Remarks) -> dict[str, str]:
    """Each label's class. Of `Cat`, `cat` and `cat (2)`, the commonest plain one names all."""
    names = {folded(name) for name in (*labels, *known)}
    taught = Counter(original(name, names) for name in known)  # a model may tell twins apart
    twins: dict[str, list[str]] = {}
    for label in sorted(labels, key=lambda n: (bool(COPY_MARK.search(n)), -labels[n], natural(n))):
        key = original(label, names)
        twins.setdefault(f"/{label}" if taught[key] > 1 else key, []).append(label)
    if merged := [" = ".join(group) for group in twins.values() if len(group) > 1]:
        remarks.summary.append(f"took as one class: {listed(merged)}")
    return {label: group[0] for group in twins.values() for label in group}


def picked(names: Sequence[str], patterns: Sequence[str]) -> set[str]:
    """The classes that --classes asks for, or all of them."""
    wanted = set() if patterns else set(names)
    for pattern in map(class_name, patterns):
        matches = [name for name in names if folded(name) == folded(pattern)]
        matches = matches or [name for name in names if fnmatch.fnmatchcase(name, pattern)]
        if not matches:
            raise Refusal(f"--classes: nothing is called {pattern!r}; choose from {listed(names)}")
        wanted.update(matches)
    return wanted


def chosen(
    labels: Counter[str], patterns: Sequence[str], known: Sequence[str], remarks: Remarks
) -> dict[str, str]:
    """The class of each label that is wanted."""
    class_of = spellings(labels, known, remarks)
    names = in_order(set(class_of.values()))
    wanted = picked(names, patterns)
    if len(wanted) > MOST_CLASSES:
        raise Refusal(
            f"there are {len(wanted):,} classes and the limit is {MOST_CLASSES:,}; "
            "check the labels, or use fewer"
        )
    return {label: name for label, name in class_of.items() if name in wanted}


def wanted(sets: Sets, patterns: Sequence[str], known: Sequence[str], remarks: Remarks) -> Sets:
    """What some sets hold of the wanted classes, with each label spelt as its class is."""
    labels = Counter([item.label for items in sets.values() for item in items])
    if not labels:
        raise Refusal("there are no drawings there; draw some with handwriting.py collect")
    question(labels, known, remarks)
    class_of = chosen(labels, patterns, known, remarks)
    if any(class_of.get(label) != label for label in labels):
        sets = {name: [item for item in sets[name] if item.label in class_of] for name in sets}
        for item in (item for items in sets.values() for item in items):
            item.label = class_of[item.label]
    for name in (name for name, items in sets.items() if not items):
        remarks.leave_out("sets with no pictures of these classes", name)
    return {name: items for name, items in sets.items() if items}


def question(names: Collection[str], known: Sequence[str], remarks: Remarks) -> None:
    """Point out labels of pictures that may not mean what they are taken to."""
    if set(names) == ONE_TO_TEN and set(known) != ONE_TO_TEN:
        remarks.warnings.append(
            "the labels run from 1 to 10, not 0 to 9; if these are digits, then 10 means 0 or "
            "every label is one too high, so renumber them"
        )
    letters = [name for name in sorted(names) if len(name) == 1]
    cased = [f"{big} and {big.lower()}" for big in letters if big != big.lower() in letters]
    if 0 < len(cased) < ALPHABET:
        remarks.warnings.append(
            f"took capital and small letters as different classes: {listed(cased)}; "
            "if they are the same, give them one name"
        )


def two_or_more(names: Collection[str]) -> list[str]:
    """The classes of a new network, in order."""
    if len(names) < 2:
        raise Refusal(f"there is only the class {min(names)}; a network needs two to tell apart")
    return in_order(names)


def numbered(
    names: Collection[str], known: Sequence[str], lacking: str = UNKNOWN
) -> dict[str, int]:
    """Each class's place among a network's outputs. A class that has none is refused."""
    exact = {name: number for number, name in enumerate(known)}
    loose = {folded(name): number for name, number in exact.items()}
    found = {name: exact.get(name, loose.get(original(name, loose), -1)) for name in names}
    if strangers := in_order(name for name in names if found[name] < 0):
        raise Refusal(
            lacking.format(listed(strangers, 4), listed(known))
            + "; pick classes with --classes, or train a new network on these too"
        )
    return found
