"""Which test pictures a score may count."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit.datasets.examples import Inputs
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
    kept = [{e: pixels for e, pixels in test.items() if pixels not in seen} for test in tests]
    if lost := size(tests) - size(kept):
        remarks.summary.append(f"left out of the score: {counted(lost, 'picture')} {why}")
    return kept


def once_each(tests: Sequence[Inputs], remarks: Remarks) -> list[Inputs]:
    """Each set's test pictures, less those that repeat an earlier one of the same class."""
    firsts = {(e[0], pixels): e for test in reversed(tests) for e, pixels in reversed(test.items())}
    if not (lost := size(tests) - len(firsts)):
        return list(tests)
    remarks.summary.append(f"left out of the score: {counted(lost, 'repeat')} of another picture")
    return [{e: pixels for e, pixels in t.items() if firsts[e[0], pixels] == e} for t in tests]


def joined(tests: Sequence[Inputs], names: Sequence[str], remarks: Remarks) -> Inputs:
    """Several sets' test pictures as one. A set that would drown the others only matches them."""
    total, taken = size(tests), []
    pooled: Inputs = {}
    for test, name in zip(tests, names):
        others, entries = total - len(test), list(test)
        if 0 < DROWNS * others < len(test):
            groups = by_class(entries)
            entries = dealt(groups.values(), max(others, len(groups)))
        pooled.update((entry, test[entry]) for entry in entries)
        cut = f" (of {len(test):,}, so as not to drown the rest)" * (len(entries) < len(test))
        taken.append(f"{len(entries):,} from {name}{cut}")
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
