"""The tables that examine.py prints, and what their numbers show."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from digits import Example, Score
from lessonkit.datasets.items import counted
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
        """The training accuracy minus the test accuracy, in points."""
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
    """Did a score rise or fall? A small change may only be chance, in the choice of test pictures.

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
        "\nThe gap is the training accuracy minus the test accuracy.",
        f"With {base.examples:,} examples, the gap is {base.gap():.1f} points.",
        f"The training accuracy reached its highest value at epoch {peak}.",
        f"In the {counted(len(epochs) - peak - 1, 'epoch')} after that, "
        f"the test accuracy changed by {later:+.1f} points.",
    ]
    last = {trial.name: trial for trial in trials}
    for name, cure in CURES.items():
        if trial := last.get(name):
            gain = 100 * (trial.test.accuracy - base.test.accuracy)
            lines.append(
                f"  {cure} {change(base.test, trial.test)}. "
                f"The test accuracy changed by {gain:+.1f} points."
            )
        else:
            lines.append(f"  {cure} was not tried, because there are too few pictures.")
    return "\n".join(lines)


def stencil_table(
    names: Sequence[str], votes: Sequence[str], rows: Sequence[Sequence[float]]
) -> str:
    """Each neuron's largest and smallest weight, and the pixels that they belong to."""

    def at(row: Sequence[float], weight: float) -> str:
        down, across = divmod(list(row).index(weight), math.isqrt(len(row)))
        return f"{weight:+.2f} at {across:2},{down:2}"

    head = ["neuron", "votes most for", "largest weight, at x,y", "smallest weight"]
    body = [[n, v, at(row, max(row)), at(row, min(row))] for n, v, row in zip(names, votes, rows)]
    return table([row if any(votes) else row[:1] + row[2:] for row in [head, *body]], most=33)


def disputes(wrong: Sequence[Answer], classes: Sequence[str]) -> str:
    """The first few pictures whose answer is not their label."""
    rows = [
        [name, classes[label], classes[said], f"{chance:.1%}"]
        for (_, label, name, _), said, chance in wrong[:10]
    ]
    return table([["picture", "label", "answer", "chance"], *rows])


def confusion_table(confusion: Counter[tuple[int, int]], classes: Sequence[str]) -> str:
    """Which class was read as which. With many classes, only the commonest mistakes are shown."""
    errors = [(pair, n) for pair, n in confusion.most_common() if pair[0] != pair[1]]
    if len(classes) <= MOST_ROWS:
        every = range(len(classes))
        rows = [[classes[t], *(confusion[t, said] or "." for said in every)] for t in every]
        text = "Each row is a label, and each column is an answer:\n" + table(
            [["", *classes], *rows]
        )
    else:
        rows = [[classes[t], classes[said], n] for (t, said), n in errors[:MOST_ROWS]]
        text = "These are the commonest mistakes:\n" + table([["label", "answer", "count"], *rows])
    if errors and errors[0][1] > max((n for _, n in errors[1:]), default=0):
        (truth, said), count = errors[0]
        mistake = f"{classes[truth]} read as {classes[said]}"
        text += f"\nThe commonest mistake is {mistake}. It happens {counted(count, 'time')}."
    return "\n" + text


def sureness(given: Sequence[Answer]) -> str:
    """How often the network is right when it is very sure."""
    rows: list[list[object]] = [["its chance", "answers", "average chance", "right", "wrong"]]
    for least in (0.9, 0.99):
        sure = [answer for answer in given if answer.chance >= least]
        wrong = sum(answer.is_wrong for answer in sure)
        shares = (math.fsum(answer.chance for answer in sure), len(sure) - wrong)
        average, right = (f"{share / len(sure):.1%}" if sure else "-" for share in shares)
        rows.append([f"{least:.0%} or more", f"{len(sure):,}", average, right, f"{wrong:,}"])
    return f"\nIs the network right when it is very sure?\n{table(rows)}"


def contest(
    by_match: Sequence[bool],
    by_net: Sequence[bool],
    seconds: Sequence[float],
    kept: tuple[int, int],
) -> str:
    """Nearest neighbors beside the network. The lists say which test pictures each got right."""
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
        winner = "That difference could be chance, so neither wins."
    else:
        winner = "Nearest neighbors wins." if only_match > only_net else "The network wins."
    return (
        f"\n{table(rows)}\n\n"
        f"Only nearest neighbors was right about {counted(only_match, 'picture')}.\n"
        f"Only the network was right about {counted(only_net, 'picture')}.\n{winner}"
    )


def some_of_each(items: Sequence[Item], right: Sequence[bool]) -> list[Item]:
    """Up to ten items to show, with some that went wrong among them."""
    wrong = [item for item, fine in zip(items, right) if not fine][:4]
    return [item for item, fine in zip(items, right) if fine][: 10 - len(wrong)] + wrong


def matched(asked: Example, found: Example, classes: Sequence[str]) -> str:
    """A test picture beside the training picture that it was matched with."""
    pictures = side_by_side(
        ["a test picture", "the nearest training picture"],
        [bytes(asked.inputs), bytes(found.inputs)],
    )
    first, second = (f"{one.name} ({classes[one.label]})" for one in (asked, found))
    return f"\n{pictures}\nThe nearest picture to {first} is {second}."


def stated_source(notes: Sequence[Member]) -> str:
    """The opening lines of what a data set says about itself."""
    lines = []
    for note in notes[:2]:
        with note.open() as file:
            text = file.read(2000).decode("utf-8-sig", "replace")
        said = ["".join(filter(str.isprintable, line))[:200] for line in text.splitlines()]
        lines += [
            f"  Its {note.parts[-1]} begins like this:",
            *[f"    {line}" for line in said if line][:4],
        ]
    return (
        "\n".join(lines)
        or "  It has no README or licence. Add one that says who collected it, and why."
    )


def doubts(suspects: Sequence[Answer], judge: str, classes: Sequence[str]) -> str:
    """The labels that are worth a second look, and why."""
    if not suspects:
        return "  No label stands out as doubtful."
    return (
        f"  For these pictures, a new network and {judge} both give the same other answer.\n"
        "  The label may be wrong, or the writing may only be unusual. Look at each picture.\n"
        + disputes(suspects, classes)
    )


def class_table(
    sizes: Mapping[str, tuple[int, int]], given: Sequence[Answer], classes: Sequence[str]
) -> str:
    """How many pictures each class has in the whole set, and how hard it is to read."""
    asked = Counter(classes[answer.example.label] for answer in given)
    wrong = Counter(classes[answer.example.label] for answer in given if answer.is_wrong)
    rows = [
        [
            name,
            f"{train:,}",
            f"{test:,}",
            f"{wrong[name] / asked[name]:.1%}" if asked[name] else "-",
        ]
        for name, (train, test) in sizes.items()
    ]
    total = {name: sum(pair) for name, pair in sizes.items()}
    most, least = (pick(total, key=total.__getitem__) for pick in (max, min))
    balance = f"  Every class has {counted(total[most], 'picture')}."
    if total[most] > total[least]:
        verdict = "fairly even" if total[most] <= 1.5 * total[least] else "uneven"
        balance = (
            f"  The smallest class is {least}, with {counted(total[least], 'picture')}. "
            f"The largest is {most}, with {total[most]:,}.\n  So the classes are {verdict}."
        )
    return (
        "  These counts are for the whole set.\n"
        f"{table([['class', 'training', 'test', 'misread by a new network'], *rows])}\n{balance}\n"
        "  A count cannot show who is missing. To learn that, test the network on new people."
    )
