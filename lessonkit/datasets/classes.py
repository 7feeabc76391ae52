"""From labels to classes: one spelling for each, and those that were asked for."""

from __future__ import annotations

import fnmatch
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from lessonkit.datasets.items import Remarks, Sets, flat
from lessonkit.text.messages import Refusal, class_name, folded, listed, natural, original

MOST_CLASSES = 1000
ALPHABET = 5  # with this many letters in both cases, the difference is plainly meant
ONE_TO_TEN = {str(number) for number in range(1, 11)}


def in_order(names: Iterable[str]) -> list[str]:
    """Class names in the order of the network's outputs."""
    return sorted(names, key=natural)


def spellings(labels: Counter[str], known: Sequence[str] = ()) -> dict[str, str]:
    """One name for `Cat`, `cat` and `cat (2)`: a known one, or else the commonest plain one."""
    names = {folded(name) for name in (*labels, *known)}
    ranked = sorted(labels, key=lambda n: (original(n, names) != folded(n), -labels[n], n))
    usual = {original(name, names): name for name in reversed([*known, *ranked])}
    return {name: name if name in known else usual[original(name, names)] for name in labels}


def picked(names: Sequence[str], patterns: Sequence[str]) -> set[str]:
    """The classes that --classes asks for, or all of them."""
    wanted = set() if patterns else set(names)
    for pattern in map(class_name, patterns):
        matches = [name for name in names if folded(name) == folded(pattern)]
        matches = matches or [name for name in names if fnmatch.fnmatchcase(name, pattern)]
        if not matches:
            raise Refusal(f"--classes: nothing is called {pattern!r}; choose from {listed(names)}")
        wanted.update(matches)
    if len(wanted) > MOST_CLASSES:
        raise Refusal(
            f"there are {len(wanted):,} classes and the limit is {MOST_CLASSES:,}; "
            "check the labels, or use fewer"
        )
    return wanted


def wanted(sets: Sets, patterns: Sequence[str], known: Sequence[str], remarks: Remarks) -> Sets:
    """What some sets hold of the wanted classes, with each label spelt as its class is.

    A model's classes are `known`, and then there may be no others.
    """
    labels = Counter([item.label for item in flat(sets)])
    if not labels:
        raise Refusal("there are no drawings there; draw some with handwriting.py collect")
    question(labels, known, remarks)
    class_of = spellings(labels, known)
    if twins := [f"{name} = {label}" for label, name in class_of.items() if name != label]:
        remarks.summary.append(f"took as one class: {listed(twins)}")
    names = picked(in_order(set(class_of.values())), patterns)
    if known and (strangers := in_order(names - set(known))):
        raise Refusal(
            f"the pictures have the class {listed(strangers, 4)}, but the model knows only "
            f"{listed(known)}; pick classes with --classes, or train a new network on these too"
        )
    if names != set(labels):
        for item in flat(sets):
            item.label = class_of[item.label]
        sets = {name: [item for item in sets[name] if item.label in names] for name in sets}
    remarks.leave_out("set(s) with no pictures of these classes", [n for n in sets if not sets[n]])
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
