"""What playground.py says about a table: what it read, what a score is worth, and `predict`."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import playground
from digits import Score
from lessonkit import models
from lessonkit.commands import flags
from lessonkit.commands.findings import DOUBT, luck
from lessonkit.commands.saving import Kept
from lessonkit.datasets.items import Remarks, counted
from lessonkit.datasets.points import Points, inputs_of, new_rows, of_table
from lessonkit.datasets.tables import Cells
from lessonkit.models import Table
from lessonkit.text.advice import command, quoted
from lessonkit.text.messages import Refusal, listed, warn
from lessonkit.text.progress import watched, wipe
from squash import best

SMALL_TEST = 30  # rows; with fewer, one row moves the score by over 3 points
CURE = "make one with playground.py train --data TABLE.csv --save"
STRANGE = 10  # spreads from a column's mean


def table(
    data: Path | None, label: str | None, ignore: Sequence[str], **made_up: object
) -> Points | None:
    """The table that --data names, if it names one, once the user has been told what it holds."""
    if not data:
        if label or ignore:
            raise Refusal("--label and --ignore name columns of a table; add --data and its file")
        return None
    for flag, value in made_up.items():
        if value is not None:
            raise Refusal(f"--{flag} is for made-up points, and --data gives real ones; keep one")
    with Remarks() as remarks:
        given = of_table(data, label, ignore, remarks)
    for warning in remarks.warnings:
        warn(warning)
    assert given.table
    label, columns, _ = given.table
    names = [f"{name} ({len(words)} words)" if words else name for name, words in columns]
    classes = f"{len(given.classes)} classes: {listed(given.classes)}"
    train, test = len(given.training), len(given.testing)
    print(f"loaded {data}; the label is {label}, with {classes}")
    print(f"{counted(len(given.columns), 'input')}: {listed(names, 20)}")
    print(f"{train:,} rows for training, {test:,} set aside for testing")
    return given


def worth(given: Points, last: Score) -> list[str]:
    """What a table's score means, beside the score of a guess that ignores the inputs."""
    if not given.testing:
        return [
            "The table is too small to set rows aside, so there is no test.",
            "This score is for the rows that it trained on. It says nothing about new rows.",
        ]
    commonest = Counter(one.label for one in given.training).most_common(1)[0][0]
    right = sum(one.label == commonest for one in given.testing)
    share, name = right / last.out_of, given.classes[commonest]
    said = [f"Always answering the commonest class, {name}, would score {share:.2%} in the test."]
    if last.right <= right:
        said.append("The network does no better than that. It has learned nothing useful.")
    elif luck(last._replace(right=right), last) > DOUBT:
        said.append("The network does only a little better. The gap could be chance.")
    if last.out_of < SMALL_TEST:
        said.append(f"A test of only {counted(last.out_of, 'row')} is too small to mean much.")
    return said


def print_uses(kept: Kept | None, given: Points) -> None:
    """Say how to keep the network, or where it is and how to ask it about a row."""
    if not kept:
        print("not saved; add --save FILE.json to keep it, and to ask it about new rows")
    elif kept.path and given.table:
        numbers = iter(given.training[0].inputs)
        values = [
            words[best([next(numbers) for _ in words])] if words else f"{next(numbers):.12g}"
            for _, words in given.table.columns
        ]
        row = ",".join(f'"{value}"' if "," in value else value for value in values)
        start = f"  {command('playground')} predict --model {quoted(kept.path)}"
        print(f"{kept.said}; to use it:\n{start} {quoted(row)}\n{start} --data NEW-ROWS.csv")


def typed_row(words: Sequence[str], table: Table) -> list[float]:
    """The inputs for values that were typed in the order of a model's columns."""
    line = " ".join(" ".join(words).split()).rstrip(",")[: csv.field_size_limit()]
    cells = next(csv.reader([line], skipinitialspace=True), [])
    kinds = [" or ".join(column.words) or "a number" for column in table.columns]
    wanted = listed([f"{column.name} ({kind})" for column, kind in zip(table.columns, kinds)], 40)
    if len(cells) != len(table.columns):
        needs = f"{counted(len(table.columns), 'value')} with commas between them"
        raise Refusal(f"the model needs {needs}, not {len(cells)}; give {wanted}")
    given = [Cells(column.name, [cell.strip()]) for column, cell in zip(table.columns, cells)]
    if isinstance(row := inputs_of(table.columns, given)[0], str):
        raise Refusal(f"{row}; give {wanted}")
    return row


def answer(model: models.Model, table: Table, inputs: Sequence[float]) -> str:
    """A row's class and its chance, with a doubt if the row is unlike those that it learned."""
    scaled = playground.scaled(inputs, table.scale)
    chances = model.net.read(scaled)
    said = f"{model.classes[best(chances)]}, with a chance of {max(chances):.1%}"
    names = [name for name, words in table.columns for _ in words or [""]]
    if far := [name for name, x in zip(names, scaled) if abs(x) > STRANGE]:
        said += f" (do not trust this: {far[0]} is far from the values that it trained on)"
    return said


def predict(
    values: Sequence[str] = (), model: Path | None = None, data: Path | None = None
) -> None:
    """Ask a network that learned a table about a new row, or about each row of a file."""
    if not model:
        raise Refusal(f"predict needs --model; {CURE}")
    try:
        saved = models.load(model)
    except Refusal as refusal:  # its advice is for a model of pictures
        raise Refusal(re.sub(f"(name one.*)?{models.CURE}", CURE, str(refusal))) from None
    if not (table := saved.table):
        raise Refusal(
            f"{model} reads pictures, not rows of a table; use {command('handwriting')} read"
        )
    if values and data:
        raise Refusal("give the values of one row, or --data, but not both")
    if not data:
        print(f"{table.label}: {answer(saved, table, typed_row(values, table))}")
        return
    with Remarks() as remarks:
        rows = new_rows(data, table, remarks)
    for warning in remarks.warnings:
        warn(warning)
    for line, inputs in watched(rows.items(), "predicting"):
        wipe()
        if isinstance(inputs, str):
            print(f"line {line}: no answer, because {inputs}")
        else:
            print(f"line {line}: {answer(saved, table, inputs)}")


FLAGS = {
    "data": flags.path("a table in a CSV file, with one example on each line"),
    "label": flags.Flag(str, "the column to learn: its name, or its number from 1", "NAME"),
    "ignore": flags.Flag(flags.pieces, "columns to leave out, by name or by number", "A,B"),
    "model": flags.DATA_AND_MODEL["model"]._replace(help="a network that train --save has kept"),
    "values": flags.positional(flags.Flag(str, "one row, like 12.5,3.1", "VALUES"), "+"),
}
