"""The pictures of one training run: split, drawn, decoded, and split again if they had copies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from lessonkit.datasets import classes, copies, splits
from lessonkit.datasets.examples import Decoder, Inputs
from lessonkit.datasets.remarks import Remarks
from lessonkit.datasets.splits import Contents, Split
from lessonkit.text.messages import Refusal, listed

MOST_SEARCHED = 10_000  # pictures that a run does not use, decoded only to look for copies


class Selection(NamedTuple):
    """Some sets, each with its split and its test pictures, and the training pictures of all."""

    sets: Sequence[Contents]
    splits: list[Split]
    tests: list[Inputs]
    train: Inputs
    mean_ink: float
    repeats: int = 0  # pictures that repeat another, whether they were left out or not
    overlap: int = 0  # a set's own test pictures that were left out as copies

    def used(self) -> Inputs:
        """Every picture that was decoded for the run."""
        return sum(self.tests, self.train)

    def classes(self) -> list[str]:
        """The classes that have pictures to train on."""
        return classes.in_order({name for split in self.splits for name in split.train})


def selected(
    sets: Sequence[Contents], count: int, tests: int, mean_ink: float | None, decoder: Decoder
) -> Selection:
    """Up to `count` pictures to train on and `tests` to test on, as if no set had any copies."""

    def attempt(sets: Sequence[Contents]) -> Selection:
        parts = [splits.split(one) for one in sets]
        drawn = splits.drawn(parts, count)
        ink = decoder.mean_ink(drawn) if mean_ink is None else mean_ink
        train = decoder.inputs(drawn, ink)
        testing = [decoder.inputs(splits.sample(part.test, tests), ink) for part in parts]
        return Selection(sets, parts, testing, train, ink)

    first = attempt(sets)
    if not copies.repeats_in(first.used()):
        return first
    used = {entry for entry, _ in first.used()}
    searched = []  # where there is one copy there are more, among the pictures not yet decoded
    for one in sets:
        entries = one.rest + one.test
        if sum(entry not in used for entry in entries) <= MOST_SEARCHED:
            searched += entries
    inputs = decoder.inputs(searched, first.mean_ink)
    cleaned, overlap = copies.without_copies(sets, inputs, decoder.remarks)
    before, after = (sum(len(one.rest + one.test) for one in some) for some in (sets, cleaned))
    second = attempt(cleaned) if after < before else first
    repeats = before - after + copies.repeats_in(second.used())
    return second._replace(repeats=repeats, overlap=overlap)


def describe(selection: Selection, count: int, remarks: Remarks) -> None:
    """Say what was taken from each set, and which classes go short."""
    names, lines = selection.classes(), []
    on_offer = [sum(map(len, split.train.values())) for split in selection.splits]
    for one, split, have in zip(selection.sets, selection.splits, on_offer):
        piles = {pile for _, pile, _ in one.rest or one.test}
        taken = sum(pile in piles for (_, pile, _), _ in selection.train)
        used = f"{taken:,} pictures"
        if count < sum(on_offer):
            rest = " (--examples all takes the rest)" if taken < have else ""
            used = f"{taken:,} of {have:,} pictures{rest}"
        whose = f"{one.name}: " if len(selection.sets) > 1 else ""
        lines.append(f"{whose}{used} for training, {split.how}")
    loaded = " and ".join(one.name for one in selection.sets)
    kinds = f"{len(names)} class{'es' * (len(names) > 1)}"
    remarks.summary[:0] = [f"loaded {loaded}, {kinds}: {listed(names)}", *lines]

    if count < len(names):
        remarks.warnings.append(
            f"too few --examples to go round, so none of: {listed(names[count:])}"
        )
    tested = {entry[0] for split in selection.splits for entry in split.test}
    if not tested:
        raise Refusal("each class has one picture, which leaves none to test on; add more")
    if untested := [name for name in names if name not in tested]:
        remarks.warnings.append(
            f"too few pictures, so trained on but not tested: {listed(untested)}"
        )
