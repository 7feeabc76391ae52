"""Which folders are a set's Train and Test, told from their names."""

from __future__ import annotations

import re
from collections.abc import Collection

from lessonkit.datasets.piles import TEST, TRAIN

Folder = tuple[str, ...]
VALIDATION = "val"
WORD = re.compile(r"(train|test|val)(?:ing|id|idation)?(?:set|data|dataset|image|img)?s?")


def split_named(name: str) -> str:
    """The split that a name has as one of its words, if just one.

    >>> [split_named(name) for name in ("mnistTest", "TRAINING 2", "Trainor", "train_test")]
    ['test', 'train', '', '']
    """
    words = re.findall("[a-z]+", re.sub("(?<=[a-zA-Z])(?=[A-Z][a-z])", " ", name).lower())
    found = {match[1] for match in map(WORD.fullmatch, words) if match}
    return found.pop() if len(found) == 1 else ""


def splits_among(names: Collection[str]) -> dict[str, str]:
    """The split that each of some folders, side by side, is named for.

    With nothing else beside them, `mnisttrain` and `mnisttest` need not keep their words apart.
    With no Train beside her, Val is a pupil.
    """
    run_in = {
        name: split_named(name) or "".join(re.findall("train|test", name.lower())) for name in names
    }
    if set(run_in.values()) - {VALIDATION} == {TRAIN, TEST}:
        return run_in
    named = {name: split_named(name) for name in names}
    meant = (TRAIN, TEST, VALIDATION) if TRAIN in named.values() else (TEST,)
    return {name: split for name, split in named.items() if split in meant}


def split_folders(classes: Collection[Folder]) -> dict[Folder, str]:
    """The splits above some class folders. There must be something to train on and to test on."""
    inside: dict[Folder, set[str]] = {}
    for folder in classes:
        for depth in range(len(folder) - 1):
            inside.setdefault(folder[:depth], set()).add(folder[depth])
    found = {
        (*parent, name): split
        for parent, names in inside.items()
        for name, split in splits_among(names).items()
    }
    if TRAIN in found.values():
        return found if len(set(found.values())) > 1 else {}
    homes = {folder[:-1] for folder in classes}  # a Test may lie among the classes that it tests
    return {f: split for f, split in found.items() if split == TEST and f[:-1] in homes}
