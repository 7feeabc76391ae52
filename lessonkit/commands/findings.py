"""The tables that examine.py prints, and what their numbers show."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from digits import Score
from lessonkit.datasets.items import counted
from lessonkit.datasets.sources import is_note
from lessonkit.disk import DATA, members
from lessonkit.text.messages import listed, natural
from lessonkit.text.terminal import table
from lessonkit.training.scores import Answer, Scores

DOUBT = 0.05  # how often a gap may be called real when it is only chance
TRIAL_HEAD = "\n              examples  parameters   epoch  training    test     gap"
CURES = {"more data": "More data", "8 hidden": "A smaller network", "stop early": "Stopping early"}


def luck(own: Score, other: Score) -> float:
    """How likely it is that chance alone makes one score this much worse: Fisher's exact test.

    >>> round(luck(Score(0, 2, 0), Score(2, 2, 0)), 4)
    0.1667
    """

    def ways(n: int, k: int) -> float:  # the log of n choose k
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    right = own.right + other.right
    every_way = ways(own.out_of + other.out_of, right)
    return math.fsum(
        math.exp(ways(own.out_of, k) + ways(other.out_of, right - k) - every_way)
        for k in range(max(0, right - other.out_of), own.right + 1)
    )


def verdict(first: Score, second: Score, falls: str, same: str, rises: str) -> str:
    """The words that fit the step from one score to another. A small step may only be chance."""
    if luck(first, second) < DOUBT / 2:
        return rises
    return falls if luck(second, first) < DOUBT / 2 else same


def tally(answers: Sequence[Answer]) -> Score:
    """How many answers are right."""
    return Score(sum(not answer.is_wrong for answer in answers), len(answers), 0.0)


def share(score: Score) -> str:
    """A score's accuracy, if it has one."""
    return f"{score.accuracy:.1%}" if score.out_of else "-"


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
            effect = verdict(base.test, trial.test, "hurt", "made no clear difference", "helped")
            lines.append(f"  {cure} {effect}. The test accuracy changed by {gain:+.1f} points.")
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


def commonest_mistakes(confusion: Counter[tuple[int, int]], classes: Sequence[str]) -> str:
    """Which class was most often read as which. The picture has the whole table."""
    rows = [(classes[t], classes[said], n) for (t, said), n in confusion.most_common() if t != said]
    (truth, said, count), *others = rows
    text = "\nThe commonest mistakes are:\n" + table([["label", "answer", "times"], *rows[:10]])
    if all(n < count for *_, n in others):
        mistake = f"{truth} read as {said}"
        text += f"\nThe commonest mistake is {mistake}. It happens {counted(count, 'time')}."
    return text


def sureness(given: Sequence[Answer]) -> str:
    """How often the network is right when it is very sure."""
    rows: list[list[object]] = [["its chance", "answers", "average chance", "right", "wrong"]]
    for least in (0.9, 0.99):
        sure = [answer for answer in given if answer.chance >= least]
        own, claimed = tally(sure), math.fsum(answer.chance for answer in sure)
        average, wrong = f"{claimed / len(sure):.1%}" if sure else "-", len(sure) - own.right
        rows.append([f"{least:.0%} or more", f"{len(sure):,}", average, share(own), f"{wrong:,}"])
    return f"\nIs the network right when it is very sure?\n{table(rows)}"


def contest(
    by_match: Sequence[bool], by_net: Sequence[bool], seconds: Sequence[float], kept: Sequence[int]
) -> str:
    """Nearest neighbors beside the network, from which test pictures each one got right."""
    tests = len(by_net)
    rows = [
        [f"on {tests:,} test pictures", "nearest neighbors", "network"],
        ["accuracy", f"{sum(by_match) / tests:.2%}", f"{sum(by_net) / tests:.2%}"],
        ["time to train", *(f"{time:.2f} s" for time in seconds[0::2])],
        ["time to answer one", *(f"{1000 * time / tests:.2f} ms" for time in seconds[1::2])],
        ["numbers kept", *(f"{count:,}" for count in kept)],
    ]
    # Both read the same pictures, so only those that just one got right count: McNemar's test.
    lead, split = sum(by_match) - sum(by_net), sum(a != b for a, b in zip(by_match, by_net))
    winner = "Nearest neighbors wins." if lead > 0 else "The network wins."
    if abs(lead) <= 2 * math.sqrt(split):
        winner = "The difference in accuracy could be chance, so neither wins."
    return f"\n{table(rows)}\n\n{winner}"


def stated_source(paths: Sequence[Path]) -> str:
    """The opening lines of what some data sets say about themselves."""
    lines, inside = [], [at for at in map(members.at, paths or [DATA]) if isinstance(at, list)]
    for note in [file for files in inside for file in files if is_note(file)][:2]:
        with note.open() as file:
            text = file.read(2000).decode("utf-8-sig", "replace")
        said = ["".join(filter(str.isprintable, line))[:200] for line in text.splitlines()]
        lines.append(f"  Its {note.name} begins like this:")
        lines += [f"    {line}" for line in said if line][:4]
    return "\n".join(lines) or "  It has no README or licence. Add one that says who collected it."


def doubts(suspects: Sequence[Answer], classes: Sequence[str]) -> str:
    """The labels that are worth a second look, and why."""
    if not suspects:
        return "  No label stands out as doubtful."
    return (
        "  A new network and the three nearest pictures agree on another class for these.\n"
        "  The label may be wrong, or the writing may only be unusual. Look at each picture.\n"
        + disputes(suspects, classes)
    )


def class_table(sizes: Counter[str], given: Mapping[str, Sequence[Answer]]) -> str:
    """How many pictures each class has in the whole set, and how well a new network reads it."""
    names = sorted(sizes, key=natural)
    rows = [[name, f"{sizes[name]:,}", share(tally(given.get(name, [])))] for name in names]
    most, least = (pick(names, key=sizes.__getitem__) for pick in (max, min))
    balance = f"  Every class has {counted(sizes[most], 'picture')}."
    if sizes[most] > sizes[least]:
        even = "fairly even" if sizes[most] <= 1.5 * sizes[least] else "uneven"
        balance = (
            f"  The smallest class is {least}, with {counted(sizes[least], 'picture')}. "
            f"The largest is {most}, with {sizes[most]:,}.\n  So the classes are {even}."
        )
    return (
        f"{table([['class', 'in the whole set', 'read right by a new network'], *rows])}\n"
        f"{balance}\n"
        "  A count cannot show who is missing. To learn that, test the network on new people."
    )


class Gap(NamedTuple):
    """A class or a writer, beside what it is compared with."""

    name: str
    answers: Sequence[Answer]
    own: Score
    other: Score
    is_real: bool


def gaps(
    groups: Mapping[str, Sequence[Answer]], usual: Mapping[str, Sequence[Answer]]
) -> list[Gap]:
    """Each group beside the same group of the usual pictures, or else beside all the others."""
    whole, found = tally([answer for group in groups.values() for answer in group]), []
    for name, group in groups.items():
        own = tally(group)
        rest = Score(whole.right - own.right, whole.out_of - own.out_of, 0.0)
        other = tally(usual.get(name, [])) if usual else rest
        # Among many groups, one is often unlucky. So with more groups, a gap must be larger.
        found.append(Gap(name, group, own, other, luck(own, other) < DOUBT / len(groups)))
    return found


def overall(own: Score, usual: Score) -> str:
    """All the pictures together, beside MNIST's if the network reads digits."""
    lines = ["", f"It reads {share(own)} of these {own.out_of:,} pictures right."]
    if usual.out_of:
        lines.append(f"It reads {share(usual)} of {usual.out_of:,} MNIST test digits right.")
        lines += ["The gap is too large to be chance."] * (luck(own, usual) < DOUBT)
    return "\n".join(lines)


def gap_table(kind: str, has_mnist: bool, found: Sequence[Gap], classes: Sequence[str]) -> str:
    """A row for each class or writer, and which of the gaps are real."""
    beside = "on MNIST" if has_mnist else "the others"
    rows = [[kind, "pictures", "right", beside, "commonest mistake (times)", ""]]
    for name, answers, own, other, is_real in found:
        pairs = Counter((a.example.label, a.said) for a in answers if a.is_wrong).most_common(1)
        mistake = "".join(f"{classes[t]} read as {classes[s]} ({n})" for (t, s), n in pairs)
        mark = "<- much worse" * is_real
        rows.append([name, f"{own.out_of:,}", share(own), share(other), mistake, mark])
    said = "Any gap in this table could be chance. With more pictures, smaller gaps would show."
    if real := listed([gap.name for gap in found if gap.is_real]):
        what = "the writing of" if kind == "writer" else "the pictures of"
        than = "here than in MNIST" if has_mnist else "than the others"
        said = f"It reads {what} {real} much worse {than}. The gap is too large to be chance."
    return f"\n{table(rows)}\n{said}"
