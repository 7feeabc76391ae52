"""A table's columns: what each holds, which is the label, and which are a network's inputs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from lessonkit.datasets import sheets
from lessonkit.datasets.items import Remarks
from lessonkit.disk import members
from lessonkit.text.advice import quoted
from lessonkit.text.messages import Refusal, listed, natural

MOST_BYTES = 30_000_000
FEW = 30  # more different words than this are names or codes
FAR = 10  # a slip lies this many times further from the other numbers than they lie apart
IS_ID = "it seems to be an id. If it is a measurement, give it another name in a header"
TRUTHS = {"true": (1.0, ""), "false": (0.0, "")}


class Cells:
    """One column of a file: its name, and its cells from top to bottom. A missing cell is empty."""

    def __init__(self, name: str, cells: Sequence[str], mark: str = ".") -> None:
        missing = sheets.MISSING - {"-"} if "+" in cells else sheets.MISSING
        self.name, self.cells = name, ["" if c.lower() in missing else c for c in cells]
        self.counts = Counter(filter(None, self.cells))
        self.filled = sum(self.counts.values())
        read = {c: TRUTHS.get(c.lower()) or sheets.measure(c, mark) for c in self.counts}
        self.units = Counter(unit for value, unit in read.values() if unit and value == value)
        units = ["", *(unit for unit, _ in self.units.most_common(1))]
        self.value_of = {c: x for c, (x, unit) in read.items() if x == x and unit in units}
        # Among numbers, a word is a slip if it is rare, or if it is one word such as "absent".
        odd = [self.counts[cell] for cell in read if cell not in self.value_of]
        slips = sum(odd) <= max(1, self.filled / 20) or (len(odd) <= 2 and len(read) > 10)
        self.is_numbers = slips and 2 * sum(odd) < self.filled
        numbers = set(self.value_of.values())
        self.is_whole = self.is_numbers and all(map(float.is_integer, numbers))
        self.kinds = len(numbers if self.is_numbers else set(map(str.casefold, read)))
        self.repeats = self.kinds <= max(3, self.filled / 2)

    @cached_property
    def word_of(self) -> dict[str, str]:
        """One spelling for each cell. Of `Oak` and `oak`, the commoner one stands for both."""
        names = {cell: sheets.class_in(cell) for cell, _ in self.counts.most_common()}
        usual = {name.casefold(): name for name in reversed(names.values())}
        return {cell: usual[name.casefold()] for cell, name in names.items()}

    def words(self) -> list[str]:
        """Its different words, in order."""
        return sorted(set(self.word_of.values()), key=natural)

    def holds_classes(self) -> bool:
        """Does it hold some words, or a few whole numbers, each of them over and over?"""
        few = not self.is_numbers or (self.is_whole and self.kinds <= FEW)
        return few and self.repeats and self.kinds > 1 and 2 * self.filled >= len(self.cells)

    def forget_slips(self) -> None:
        """Forget the few numbers that are far from all the others, like a height of 17000 cm."""
        values = sorted(set(self.value_of.values()))
        if len(values) < 5 or self.filled < 15:
            return
        rare = max(1, len(values) // 8)
        low, high = values[rare], values[-1 - rare]
        for value in values[-rare:]:
            high = value if value - high <= FAR * (high - low) else high
        for value in reversed(values[:rare]):
            tiny = 0 < value < low / 30 and high < 5 * low
            low = value if low - value <= FAR * (high - low) and not tiny else low
        slips = [cell for cell, value in self.value_of.items() if not low <= value <= high]
        if sum(self.counts[cell] for cell in slips) <= 2 + self.filled / 50:
            for cell in slips:
                del self.value_of[cell]


def file_at(path: Path) -> members.Member:
    """The file at a path, or the one CSV file in a folder or an archive."""
    found = members.at(path)
    if not isinstance(found, list):
        if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
            raise Refusal(f"{path} is a spreadsheet; save it as 'CSV UTF-8'")
        return found
    files = [one for one in found if one.name.lower().endswith((".csv", ".tsv", ".data"))]
    if len(files) != 1:
        like = f", like {max(files, key=lambda file: file.size).shown}" if files else ""
        raise Refusal(f"{path} holds {len(files)} CSV files; name one table{like}")
    return files[0]


def read(path: Path, remarks: Remarks) -> tuple[sheets.Sheet, list[Cells]]:
    """A table's file, and its columns. No two of them have the same name."""
    sheet = sheets.read(file_at(path), MOST_BYTES, remarks)
    if long := next((row for row in sheet.rows if row.width() > sheet.width), None):
        raise Refusal(
            f"{path}, line {long.line}, has {long.width()} values but other lines have "
            f"{sheet.width}; mend that line or remove it"
        )
    rows = (row.cells() + [""] * (sheet.width - row.width()) for row in sheet.rows)
    columns: dict[str, Cells] = {}
    for k, (name, cells) in enumerate(zip(sheet.header or [""] * sheet.width, zip(*rows)), 1):
        name = " ".join(name.strip("'").split())
        if not name or name.casefold() in columns:
            name = f"{name} (column {k})" if name else f"column {k}"
        columns[name.casefold()] = Cells(name, [cell.strip() for cell in cells], sheet.mark)
    return sheet, list(columns.values())


def called(name: str, columns: Sequence[Cells], flag: str) -> Cells:
    """The column that a flag names, by its name or by its number from 1."""
    known = {str(k): column for k, column in enumerate(columns, 1)}
    known.update((column.name.casefold(), column) for column in columns)
    if column := known.get(" ".join(name.split()).casefold()):
        return column
    raise Refusal(
        f"{flag}: the table has no column {name[:40]!r}; give a number from 1 to {len(columns)}, "
        f"or one of these names: {listed([column.name for column in columns], FEW)}"
    )


def ids_among(columns: Sequence[Cells], header: Sequence[str]) -> list[Cells]:
    """The columns whose names say that they are ids. Without a name, only the first can be one."""
    first = columns[0]
    if not header:
        share = 0.9 if len(first.cells[-1]) > 4 else 0.97  # measurements are seldom so long
        hardly_repeats = first.is_whole and first.kinds >= max(5, share * first.filled)
        return [first] if hardly_repeats and len(columns) > 2 else []
    names = [re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", column.name).lower() for column in columns]
    named = [column for column, name in zip(columns, names) if sheets.ID_NAME.fullmatch(name)]
    return named if header[0] else [first, *named]


def spread_label(columns: Sequence[Cells]) -> Sequence[Cells]:
    """The columns at one end that hold a single 1 in each row: a column for each class."""
    for end in (columns[::-1], columns):
        ones = [0.0] * len(columns[0].cells)
        for count, column in enumerate(end[:-1], 1):
            if set(column.value_of.values()) != {0, 1}:
                break
            ones = [total + column.value_of.get(c, 0) for total, c in zip(ones, column.cells)]
            if set(ones) == {1}:
                return [column for column in columns if column in end[:count]]
    return []


def could_label(columns: Sequence[Cells], ids: Sequence[Cells]) -> tuple[list[Cells], bool]:
    """The columns that could be the label, and whether the first of them clearly is."""
    if named := [column for column in columns if column.name.lower() in ("label", "target")]:
        return named, len(named) == 1
    able = [column for column in columns if column.holds_classes()]
    inner = [c for c in columns if c in able or not (c in ids or why_not_input(c))]
    end = next((column for column in inner[-1:] + inner[:1] if column in able), None)
    if end is None:
        return able, len(able) == 1 and able[0] not in ids
    clearly_more = end.kinds + 1 if end.name.lower() == "class" else 3 * end.kinds
    rivals = [c for c in able if c is not end and (not c.is_numbers or c.kinds < clearly_more)]
    return ([end, *(c for c in able if c is not end)], not rivals and end not in ids)


def label_among(
    columns: Sequence[Cells], ids: Sequence[Cells], asked: Cells | None, path: Path
) -> Cells:
    """The column that was asked for, or the one that stands out. Any doubt becomes a question."""
    able, is_clear = ([asked], True) if asked else could_label(columns, ids)
    spread = spread_label([c for c in columns if c not in ids] or columns)
    if spread and (not is_clear or asked in spread):
        raise Refusal(
            f"{path} seems to spread its label over a column for each class "
            f"({listed([column.name for column in spread])}); write the class's name in one "
            "column, or name one column with --label and leave out the others with --ignore"
        )
    if not able:
        raise Refusal(f"no column of {path} holds a few classes; name the label with --label NAME")
    if not is_clear:
        flags = [f"--label {quoted(c.name.removeprefix('column '))}" for c in columns if c in able]
        raise Refusal(
            f"which column of {path} is the label, the one that the network should learn? "
            f"Add one of these to your command: {listed(flags, FEW)}"
        )
    label = able[0]
    measured = label.is_numbers and not label.is_whole
    if label.kinds > 1000 or (not label.repeats and (measured or label.kinds > FEW)):
        raise Refusal(
            f"the column {label.name!r} has {label.kinds:,} different values, and a label must "
            "hold a few classes; group its values, or name another column with --label"
        )
    return label


def why_not_input(column: Cells) -> str:
    """Why a network cannot learn from a column, or nothing if it can."""
    if 2 * column.filled < len(column.cells):
        return "it is mostly empty"
    if column.kinds == 1:
        return "it never changes"
    if column.is_numbers or (column.repeats and column.kinds <= FEW):
        return ""
    if len(column.units) in (2, 3):
        return f"it holds codes, or it mixes units ({listed(sorted(column.units))})"
    return f"it holds names or codes ({column.kinds:,} different ones)"


def chosen(
    columns: Sequence[Cells],
    header: Sequence[str],
    asked: str | None,
    ignored: Sequence[str],
    path: Path,
    remarks: Remarks,
) -> tuple[Cells, list[Cells]]:
    """The column of labels, and the columns of inputs. Any other is named."""
    named = called(asked, columns, "--label") if asked else None
    unwanted = [called(name, columns, "--ignore") for name in ignored]
    if named in unwanted:
        raise Refusal(f"--label and --ignore both name {asked!r}; keep one of them")
    ids, wanted = ids_among(columns, header), [c for c in columns if c not in unwanted]
    if len(wanted) < 2:
        cure = "name fewer with --ignore" if unwanted else "put commas between its cells"
        raise Refusal(f"{path} needs a label and at least one more column; {cure}")
    label, kept = label_among(wanted, ids, named, path), []
    for column in (column for column in wanted if column is not label):
        if cause := IS_ID if column in ids else why_not_input(column):
            remarks.warnings.append(f"left out the column {column.name!r}: {cause}")
            continue
        if len(column.cells) >= FEW and column.cells == [str(k + 1) for k in range(column.filled)]:
            remarks.warnings.append(
                f"the column {column.name!r} counts 1, 2, 3 and so on. If it only numbers the "
                f"rows, it can make the score too high, so add --ignore {quoted(column.name)}"
            )
        column.forget_slips()
        kept.append(column)
    if not kept:
        raise Refusal(f"{path} has no column to learn from; add one with numbers or a few words")
    return label, kept
