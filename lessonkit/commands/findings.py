"""The tables that examine.py prints, and the conclusions that their numbers allow."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from digits import Example, Score
from lessonkit.disk.members import Member
from lessonkit.text.terminal import side_by_side, table
from lessonkit.training.scores import Answer, Scores

Item = TypeVar("Item")
MOST_ROWS = 12
TRIAL_HEAD = "\n              examples  parameters   epoch  training    test     gap"
CURES = {"more data": "More data", "8 hidden": "A smaller network", "stop early": "Stopping early"}


class Trial(NamedTuple):
    """One of the overfitting experiment's runs."""

    name: str
    examples: int
    parameters: int
    epoch: int
    train: Score
    test: Score

    def gap(self) -> float:
        """Points of accuracy by which training is ahead of test."""
        return 100 * (self.train.accuracy - self.test.accuracy)

    def row(self) -> str:
        """Its line in the table."""
        return (
            f"  {self.name:11} {self.examples:8,} {self.parameters:11,} {self.epoch:7} "
            f"{self.train.accuracy:9.1%} {self.test.accuracy:7.1%} {self.gap():7.1f}"
        )

    def summary(self) -> tuple[str, float, float]:
        """Its name and its two accuracies, for the picture."""
        name = f"{self.examples:,} examples"
        if self.name not in ("few", "more data"):
            name = f"{self.examples:,}, {self.name}"
        return name, self.train.accuracy, self.test.accuracy


def change(before: Score, after: Score) -> str:
    """Whether a score rose or fell by more than the luck of the test pictures would explain.

    >>> change(Score(700, 1000, 0), Score(900, 1000, 0)), change(Score(7, 10, 0), Score(9, 10, 0))
    ('helped', 'made no clear difference')
    """
    luck = 2 * math.sqrt(sum(s.accuracy * (1 - s.accuracy) / s.out_of for s in (before, after)))
    gain = after.accuracy - before.accuracy
    return "made no clear difference" if abs(gain) <= luck else "helped" if gain > 0 else "hurt"


def on_overfitting(trials: Sequence[Trial], epochs: Sequence[Scores]) -> str:
    """What the runs showed."""
    base = trials[0]
    top = max(row.train.right for row in epochs)
    peak = next(k for k, row in enumerate(epochs) if row.train.right == top)
    later = 100 * (epochs[-1].test.accuracy - epochs[peak].test.accuracy)
    lines = [
        f"\nWith {base.examples:,} examples the gap is {base.gap():.1f} points. Training accuracy "
        f"peaked at epoch {peak},",
        f"and the {len(epochs) - peak - 1} epochs after it moved the test by {later:+.1f} points.",
    ]
    last = {trial.name: trial for trial in trials}
    for name, cure in CURES.items():
        if trial := last.get(name):
            gain = 100 * (trial.test.accuracy - base.test.accuracy)
            lines.append(
                f"  {cure} {change(base.test, trial.test)}: "
                f"test {gain:+.1f} points, gap {trial.gap():.1f}."
            )
        else:
            lines.append(f"  {cure} was not tried: there are too few pictures.")
    return "\n".join(lines)


def stencil_table(
    names: Sequence[str], votes: Sequence[str], rows: Sequence[Sequence[float]]
) -> str:
    """For each neuron, the pixels where ink counts most for it and most against it."""

    def at(row: Sequence[float], weight: float) -> str:
        down, across = divmod(list(row).index(weight), math.isqrt(len(row)))
        return f"{weight:+.2f} at {across:2},{down:2}"

    head = ["neuron", "votes most for", "most for, at x,y", "most against"]
    body = [[n, v, at(row, max(row)), at(row, min(row))] for n, v, row in zip(names, votes, rows)]
    return table([row if any(votes) else row[:1] + row[2:] for row in [head, *body]], most=33)


def disputes(wrong: Sequence[Answer], classes: Sequence[str]) -> str:
    """The first few pictures whose answer is not their label."""
    rows = [
        [name, classes[label], classes[said], f"{chance:.1%}"]
        for (_, label, name, _), said, chance in wrong[:10]
    ]
    return table([["the surest", "label", "answer", "chance"], *rows]) if rows else "  none"


def confusion_table(confusion: Counter[tuple[int, int]], classes: Sequence[str]) -> str:
    """What was taken for what: in full for a few classes, the commonest mix-ups for many."""
    errors = [(pair, n) for pair, n in confusion.most_common() if pair[0] != pair[1]]
    if len(classes) <= MOST_ROWS:
        every = range(len(classes))
        rows = [[classes[t], *(confusion[t, said] or "." for said in every)] for t in every]
        text = "\neach row is a label, each column an answer:\n" + table([["", *classes], *rows])
    else:
        rows = [[classes[t], classes[said], n] for (t, said), n in errors[:MOST_ROWS]]
        text = "\nthe commonest mix-ups:\n" + table([["label", "answer", "count"], *rows])
    if errors and errors[0][1] > max((n for _, n in errors[1:]), default=0):
        (truth, said), count = errors[0]
        text += f"\nThe commonest mistake is {classes[truth]} read as {classes[said]}: {count}."
    return text


def sureness(least: float, chances: Sequence[float], wrong: int) -> str:
    """How the answers given with at least some chance turned out."""
    if not chances:
        return f"  at {least:.0%} or more: no answer was so sure"
    return (
        f"  at {least:.0%} or more: {len(chances):,} given, claiming "
        f"{math.fsum(chances) / len(chances):.1%} on average, "
        f"and {1 - wrong / len(chances):.1%} were right ({wrong:,} wrong)"
    )


def contest(
    by_match: Sequence[bool],
    by_net: Sequence[bool],
    seconds: Sequence[float],
    kept: tuple[int, int],
) -> str:
    """Nearest neighbors against the network, from which test pictures each got right."""
    tests = len(by_match)
    rows = [
        [f"on {tests:,} test pictures", "nearest neighbors", "network"],
        ["accuracy", *(f"{sum(right) / tests:.2%}" for right in (by_match, by_net))],
        ["time to train", *(f"{time:.2f} s" for time in seconds[0::2])],
        ["time to answer one", *(f"{1000 * time / tests:.2f} ms" for time in seconds[1::2])],
        ["numbers kept", *(f"{count:,}" for count in kept)],
    ]
    only_match = sum(a and not b for a, b in zip(by_match, by_net))
    only_net = sum(b and not a for a, b in zip(by_match, by_net))
    if abs(only_match - only_net) <= 2 * math.sqrt(only_match + only_net):
        winner = "too close to call"
    else:
        winner = "nearest neighbors wins" if only_match > only_net else "the network wins"
    return (
        f"\n{table(rows)}\n\n{only_match:,} were right by nearest neighbors alone and "
        f"{only_net:,} by the network alone: {winner}."
    )


def some_of_each(items: Sequence[Item], right: Sequence[bool]) -> list[Item]:
    """Up to ten items to show, with some that went wrong among them."""
    wrong = [item for item, fine in zip(items, right) if not fine][:4]
    return [item for item, fine in zip(items, right) if fine][: 10 - len(wrong)] + wrong


def matched(asked: Example, found: Example, classes: Sequence[str]) -> str:
    """A test picture beside the training picture that it was matched with."""
    pictures = side_by_side(
        ["asked about", "its nearest"], [bytes(asked.inputs), bytes(found.inputs)]
    )
    first, second = (f"{one.name} ({classes[one.label]})" for one in (asked, found))
    return f"\n{pictures}\n{first} matched {second}"


def stated_source(notes: Sequence[Member]) -> str:
    """The opening lines of what a data set says about itself."""
    lines = []
    for note in notes[:2]:
        with note.open() as file:
            text = file.read(2000).decode("utf-8-sig", "replace")
        said = ["".join(filter(str.isprintable, line))[:200] for line in text.splitlines()]
        lines += [f"  its {note.parts[-1]} begins:", *[f"    {line}" for line in said if line][:4]]
    return "\n".join(lines) or "  It has no README or licence. Add one: who collected it, and why?"


def class_table(
    classes: Sequence[str],
    training: Sequence[Example],
    testing: Sequence[Example],
    doubted: Sequence[Answer],
) -> str:
    """How many pictures each class has, and how often a network disputes it."""
    train, test = (Counter(one.label for one in part) for part in (training, testing))
    wrong, total = Counter(example.label for example, _, _ in doubted), train + test
    rows = [
        [name, f"{train[k]:,}", f"{test[k]:,}", f"{wrong[k] / max(total[k], 1):.1%}"]
        for k, name in enumerate(classes)
    ]
    most, least = (pick(range(len(classes)), key=total.__getitem__) for pick in (max, min))
    if total[most] == total[least]:
        balance = f"Every class has {total[most]:,}"
    else:
        low, high = (f"{total[k]:,} ({classes[k]})" for k in (least, most))
        balance = f"The classes run from {low} to {high}"
    return (
        f"{table([['class', 'training', 'test', 'disputed'], *rows])}\n"
        f"  {balance}: {'fairly even' if total[most] <= 1.5 * total[least] else 'uneven'}.\n"
        "  Counts cannot tell who was left out. Test it on new people to learn that."
    )
