"""The tables that `examine.py bias` prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from lessonkit.text.messages import listed
from lessonkit.text.terminal import table
from lessonkit.training.answers import Answer
from lessonkit.training.gaps import DOUBT, Gap, luck, tally


def commonest(answers: Iterable[Answer], classes: Sequence[str]) -> str:
    """The mistake that was made most often."""
    pairs = Counter((a.example.label, a.said) for a in answers if a.is_wrong)
    return "".join(f"{classes[t]} read as {classes[s]}: {n}" for (t, s), n in pairs.most_common(1))


def overall(given: Sequence[Answer], usual: Sequence[Answer], classes: Sequence[str]) -> str:
    """All the pictures together, beside all of MNIST's if the network reads digits."""
    own, other = tally(given), tally(usual)
    said = f"\nit reads {own} of these {own.out_of:,} pictures right"
    if usual:
        said += f", and {other} of {other.out_of:,} MNIST test digits"
        said += ": worse than luck can explain" if luck(own, other) < DOUBT else ""
    return said + (f"\nthe commonest mistake is {commonest(given, classes)}" if own.wrong else "")


def gap_table(kind: str, against: str, found: Sequence[Gap], classes: Sequence[str]) -> str:
    """A row for each class or writer, and which of the gaps are real."""
    head = [kind, "pictures", "right", against, "commonest mistake", ""]
    rows = [
        [name, f"{own.out_of:,}", own, other, commonest(answers, classes), "<- not luck" * is_real]
        for name, answers, own, other, is_real in found
    ]
    real = [gap.name for gap in found if gap.is_real]
    verdict = f"Read worse than luck can explain: {listed(real)}."
    if not real:
        verdict = "No gap here is too large to be luck. More pictures can show smaller gaps."
    return f"\n{table([head, *rows])}\n{verdict}"
