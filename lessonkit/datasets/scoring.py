"""Which test pictures a score may count."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.datasets.examples import Inputs
from lessonkit.datasets.piles import Entry
from lessonkit.datasets.remarks import Remarks, counted
from lessonkit.datasets.splits import Contents, by_class, dealt
from lessonkit.models import Model, Record

DROWNS = 4  # a set with this many times the others' test pictures would be the whole score


def size(tests: Sequence[Inputs]) -> int:
    """How many test pictures some sets have between them."""
    return sum(map(len, tests))


def unseen(
    tests: Sequence[Inputs], seen: set[bytes] | Record, why: str, remarks: Remarks
) -> list[Inputs]:
    """Each set's test pictures, less those that a network has seen."""
    kept = [[(entry, pixels) for entry, pixels in test if pixels not in seen] for test in tests]
    if lost := size(tests) - size(kept):
        remarks.summary.append(f"left out of the score: {counted(lost, 'picture')} {why}")
    return kept


def once_each(tests: Sequence[Inputs], remarks: Remarks) -> list[Inputs]:
    """Each set's test pictures, less those that repeat an earlier one of the same class."""
    first: dict[tuple[str, bytes], Entry] = {}
    kept = [[(e, x) for e, x in test if first.setdefault((e[0], x), e) == e] for test in tests]
    if lost := size(tests) - size(kept):
        repeats = counted(lost, "repeat")
        remarks.summary.append(f"left out of the score: {repeats} of another picture")
    return kept


def joined(tests: Sequence[Inputs], names: Sequence[str], remarks: Remarks) -> Inputs:
    """Several sets' test pictures as one. A set that would drown the others only matches them."""
    total, taken = size(tests), []
    pooled: Inputs = []
    for test, name in zip(tests, names):
        others, cut = total - len(test), ""
        if 0 < DROWNS * others < len(test):
            cut = f" (of {len(test):,}, so as not to drown the rest)"
            groups = by_class((entry[0], entry, pixels) for entry, pixels in test)
            test = [(e, x) for _, e, x in dealt(groups.values(), max(others, len(groups)))]
        pooled += test
        taken.append(f"{len(test):,} from {name}{cut}")
    if len(tests) > 1:
        remarks.summary.append(f"the score is on {' and '.join(taken)}")
    return pooled


def scored(
    tests: Sequence[Inputs], sets: Sequence[Contents], model: Model | None, remarks: Remarks
) -> Inputs:
    """The pictures of one fair score, from each set's test pictures."""
    if model:
        tests = unseen(tests, model.record, "that the model trained on", remarks)
    return joined(once_each(tests, remarks), [one.name for one in sets], remarks)
