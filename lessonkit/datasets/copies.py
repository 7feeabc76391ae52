"""Pictures that a set has twice. Two are copies if a network would be given the same inputs."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.datasets.examples import Inputs
from lessonkit.datasets.folders import SPARE
from lessonkit.datasets.piles import Entry
from lessonkit.datasets.remarks import Remarks, counted
from lessonkit.datasets.splits import Contents
from lessonkit.text.messages import listed


def name_of(entry: Entry) -> str:
    """What to call a picture in a message."""
    return entry[1].name(entry[2])


def repeats_in(inputs: Inputs) -> int:
    """How many of the pictures repeat another."""
    return len(inputs) - len({pixels for _, pixels in inputs})


def originals(sets: Sequence[Contents], inputs: Inputs) -> dict[Entry, Entry]:
    """For each copy, the picture to keep: one for training if possible, with the plainest name."""
    testing = {entry for one in sets for entry in one.test}

    def rank(entry: Entry) -> tuple[bool, int, int]:
        return entry in testing, len(SPARE.findall(name := name_of(entry))), len(name)

    first: dict[tuple[str, bytes], Entry] = {}
    ranked = sorted(inputs, key=lambda pair: rank(pair[0]))
    kept = {entry: first.setdefault((entry[0], pixels), entry) for entry, pixels in ranked}
    return {entry: kept[entry] for entry, _ in inputs if kept[entry] != entry}


def without_copies(
    sets: Sequence[Contents], inputs: Inputs, remarks: Remarks
) -> tuple[list[Contents], int]:
    """The sets without their copies, and how many of those were test pictures that training has."""
    copies = originals(sets, inputs)
    testing = {entry for one in sets for entry in one.test}
    leaks = {copy for copy, kept in copies.items() if copy in testing and kept not in testing}
    name_them([c for c in copies if c in leaks], "test picture", "that training has too", remarks)
    name_them([c for c in copies if c not in leaks], "repeat", "of another picture", remarks)
    question_labels([(entry, pixels) for entry, pixels in inputs if entry not in copies], remarks)
    cleaned = [
        Contents(one.name, *([e for e in part if e not in copies] for part in (one.rest, one.test)))
        for one in sets
    ]
    return [one for one in cleaned if one.rest or one.test], len(leaks)


def name_them(copies: Sequence[Entry], thing: str, why: str, remarks: Remarks) -> None:
    """Say which pictures were left out, if any were."""
    if copies:
        names = listed([name_of(entry) for entry in copies], 3)
        remarks.warnings.append(f"left out {counted(len(copies), thing)} {why}: {names}")


def question_labels(inputs: Inputs, remarks: Remarks) -> None:
    """Point out any picture that is in two classes."""
    first: dict[bytes, Entry] = {}
    rivals = [(first.setdefault(pixels, entry), entry) for entry, pixels in inputs]
    if pairs := [f"{name_of(one)} = {name_of(other)}" for one, other in rivals if one != other]:
        torn = counted(len(pairs), "picture")
        remarks.warnings.append(f"check the labels of {torn} in two classes: {listed(pairs, 3)}")
