"""A table's columns: what each holds, which is the label, and which are a network's inputs."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from lessonkit.datasets import sheets
from lessonkit.datasets.classes import in_order
from lessonkit.datasets.items import Remarks
from lessonkit.disk import members
from lessonkit.text.advice import quoted
from lessonkit.text.messages import Refusal, listed
from lessonkit.text.progress import watched

MOST_BYTES = 30_000_000
FEW = 30  # more different words than this are names or codes
FAR = 10  # the gap between a slip and the other numbers is over this many times their range
CAMEL_ID = re.compile(r"(?<=[a-z])(?=I[dD]$)")  # where the space belongs in StudentID
TRUTHS = {"true": (1.0, ""), "false": (0.0, "")}


def key_of(word: str) -> str:
    """What a word or a name is matched by. Letter case and a final full stop do not count."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).rstrip(".")


class Cells:
    """One column of a file: its name, and its cells from top to bottom. A missing cell is empty."""

    def __init__(self, name: str, cells: Sequence[str], mark: str = ".") -> None:
        missing = sheets.MISSING - {"-"} if "+" in cells else sheets.MISSING
        self.name, self.cells = name, ["" if c.lower() in missing else c for c in cells]
        self.counts = Counter(filter(None, self.cells))
        self.filled = sum(self.counts.values())
        read = {c: TRUTHS.get(c.lower()) or sheets.measure(c, mark) for c in self.counts}
        read = {cell: (x, unit) for cell, (x, unit) in read.items() if not math.isnan(x)}
        self.units = Counter(unit for _, unit in read.values() if unit)
        usual = max(self.units, key=self.units.__getitem__, default="")
        self.value_of = {cell: x for cell, (x, unit) in read.items() if unit in ("", usual)}
        # A column of numbers may have a few typing slips, or a word such as "absent" many times.
        odd = [times for cell, times in self.counts.items() if cell not in self.value_of]
        slips = sum(odd) <= max(1, self.filled / 20) or (len(odd) <= 2 and len(self.counts) > 10)
        self.is_numbers = slips and 2 * sum(odd) < self.filled
        self.is_whole = self.is_numbers and all(map(float.is_integer, self.value_of.values()))
        values = self.value_of.values() if self.is_numbers else map(key_of, self.counts)
        self.kinds = len(set(values))  # how many different values it has
        self.repeats = self.kinds <= max(3, self.filled / 2)
        self.is_id = bool(sheets.ID_NAME.fullmatch(CAMEL_ID.sub(" ", name).lower()))

    @cached_property
    def word_of(self) -> dict[str, str]:
        """One spelling for each cell. Of `Oak` and `oak`, the commoner one stands for both."""
        names = {c: sheets.class_in(" ".join(c.split())) for c, _ in self.counts.most_common()}
        usual = {key_of(name): name for name in reversed(names.values())}
        return {cell: usual[key_of(name)] for cell, name in names.items()}

    def words(self) -> list[str]:
        """Its different words, in order. A column of numbers has none."""
        return [] if self.is_numbers else in_order(set(self.word_of.values()))

    def holds_classes(self) -> bool:
        """Does it hold some words, or a few whole numbers, each of them over and over?"""
        few = not self.is_numbers or (self.is_whole and self.kinds <= FEW)
        return few and self.repeats and self.kinds > 1 and 2 * self.filled >= len(self.cells)

    def why_not_input(self) -> str:
        """Why a network should not learn from it, or nothing."""
        if self.is_id:
            return "it seems to be an id. If it is a measurement, give it another name in a header"
        if 2 * self.filled < len(self.cells):
            return "it is mostly empty"
        if self.kinds == 1:
            return "it never changes"
        if self.is_numbers or (self.repeats and self.kinds <= FEW):
            return ""
        if len(self.units) in (2, 3):
            return f"it holds codes, or it mixes units ({listed(sorted(self.units))})"
        return f"it holds names or codes ({self.kinds:,} different ones)"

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
    named: dict[str, Cells] = {}
    names = watched(sheet.header or [""] * sheet.width, "checking")
    for k, (name, cells) in enumerate(zip(names, zip(*rows)), 1):
        name = " ".join(name.strip("'").split())
        if not name or key_of(name) in named:
            name = f"{name} (column {k})" if name else f"column {k}"
        named[key_of(name)] = Cells(name, [cell.strip() for cell in cells], sheet.mark)
    first, *_ = columns = list(named.values())
    if sheet.header:
        first.is_id |= not sheet.header[0]  # pandas and R give their row numbers no name
    elif first.is_whole and len(columns) > 2:
        share = 0.9 if len(first.cells[-1]) > 4 else 0.97  # a measurement is seldom so long
        first.is_id = first.kinds >= max(5, share * first.filled)
    return sheet, columns


def called(name: str, columns: Sequence[Cells], flag: str) -> Cells:
    """The column that a flag names, by its name or by its number from 1."""
    known = {str(k): column for k, column in enumerate(columns, 1)}
    known.update((key_of(column.name), column) for column in columns)
    if column := known.get(key_of(name)):
        return column
    raise Refusal(
        f"{flag}: the table has no column {name[:40]!r}; give a number from 1 to {len(columns)}, "
        f"or one of these names: {listed([column.name for column in columns], FEW)}"
    )


def spread_label(columns: Sequence[Cells]) -> Sequence[Cells]:
    """The columns at one end that hold a single 1 in each row: a column for each class."""
    for end in (columns[::-1], columns):
        ones = [0.0] * len(columns[0].cells)
        for count, column in enumerate(end[:-1], 1):
            if set(column.value_of.values()) != {0, 1}:
                break
            ones = [total + column.value_of.get(c, 0) for total, c in zip(ones, column.cells)]
            if set(ones) == {1}:
                return columns[:count] if end is columns else columns[-count:]
    return []


def clear_label(columns: Sequence[Cells], able: Sequence[Cells]) -> Cells | None:
    """An end column of classes, if any others that could hold classes have far more numbers."""
    inner = [column for column in columns if column in able or not column.why_not_input()]
    for end in inner[-1:] + inner[:1] * (len(able) == 1):
        far_more = end.kinds + 1 if key_of(end.name) == "class" else 3 * end.kinds
        if [c for c in able if not c.is_numbers or c.kinds < far_more] == [end] and not end.is_id:
            return end
    return None


def label_among(columns: Sequence[Cells], asked: Cells | None, path: Path) -> Cells:
    """The column that was asked for, or the one that stands out. Any doubt becomes a question."""
    named = [column for column in columns if key_of(column.name) in ("label", "target")]
    able = named or [column for column in columns if column.holds_classes()]
    is_named = len(able) == 1 and key_of(able[0].name) in sheets.LABEL_NAMES
    label = asked or (able[0] if is_named else clear_label(columns, able))
    spread = spread_label([column for column in columns if not column.is_id] or columns)
    if spread and (not label or asked in spread):
        raise Refusal(
            f"{path} seems to spread its label over a column for each class "
            f"({listed([column.name for column in spread])}); write the class's name in one "
            "column, or name one column with --label and leave out the others with --ignore"
        )
    if not label and not able:
        raise Refusal(f"no column of {path} holds a few classes; name the label with --label")
    if not label:
        flags = [f"--label {quoted(column.name.removeprefix('column '))}" for column in able]
        raise Refusal(
            f"which column of {path} is the label, the one that the network should learn? "
            f"Name it in your command, for example: {listed(flags, FEW)}"
        )
    measured = label.is_numbers and not label.is_whole
    if label.kinds > 1000 or (not label.repeats and (measured or label.kinds > FEW)):
        raise Refusal(
            f"the column {label.name!r} has {label.kinds:,} different values, and a label must "
            "hold a few classes; group its values, or name another column with --label"
        )
    return label


def chosen(
    columns: Sequence[Cells], asked: str | None, ignore: Sequence[str], path: Path, remarks: Remarks
) -> tuple[Cells, list[Cells]]:
    """The column of labels, and the columns of inputs. Any other is named."""
    named = None if asked is None else called(asked, columns, "--label")
    unwanted = [called(name, columns, "--ignore") for name in ignore]
    if named in unwanted:
        raise Refusal(f"--label and --ignore both name {asked!r}; keep one of them")
    wanted = [column for column in columns if column not in unwanted]
    if len(wanted) < 2:
        cure = "name fewer with --ignore" if unwanted else "put commas between its cells"
        raise Refusal(f"{path} needs a label and at least one more column; {cure}")
    label, kept = label_among(wanted, named, path), []
    for column in (column for column in wanted if column is not label):
        if cause := column.why_not_input():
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
