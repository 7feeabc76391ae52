"""The one CSV reader: numbers as people write them, and a file's header and rows."""

from __future__ import annotations

import csv
import io
import itertools
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lessonkit.datasets.items import Remarks
from lessonkit.disk.members import Member
from lessonkit.text import progress
from lessonkit.text.messages import Refusal, class_name

# ---- What a cell holds

LARGEST = 1e100  # so that sums and squares stay finite
MISSING = {"", "?", "-", "--", ".", "na", "n/a", "#n/a", "#div/0!", "nan", "null", "missing"}
DECORATION = re.compile(r"[$€£¥₹]|^(?:Rs|रु|रू)\.?|%$|(?<=\d)[\s'’](?=\d{3}(?!\d))")
OWING = re.compile(r"^\((.+)\)$|^(.+)-$")  # how accounts write a negative number
UNIT = re.compile(r"(?<=\d)\s*((?:[^\W\d_]|[°/.²³\"\u0900-\u0963]){1,12}|[ckm]?m[23])$")
OTHER = {".": ",", ",": "."}  # beside each decimal mark, the one that may part the thousands
FORMS = {  # groups of two digits are for lakhs and crores, as in 1,25,000
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d?\d?(?:\{other}\d\d\d?)*\{other}\d{{3}})(?:\{mark}\d+|\.)?"
        rf"|\{mark}\d+)(?:[eE][-+]?\d+)?"
    )
    for mark, other in OTHER.items()
}


def read_with(mark: str, cell: str) -> float:
    """A cell's value if this is its decimal mark, or NaN (not a number) if it cannot be."""
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    text = DECORATION.sub("", OWING.sub(r"-\1\2", text)).strip()
    if not FORMS[mark].fullmatch(text):
        return math.nan
    return float(text.replace(OTHER[mark], "").replace(",", "."))


@lru_cache(maxsize=2**16)  # a file of pixels has the same few cells over and over
def number(cell: str, mark: str = ".") -> float:
    """A cell's value, or NaN. Only a cell that can be read in two ways needs the decimal mark.

    >>> number("1,5"), number("1,500"), number("1,500", ","), number("Rs 1,25,000"), number("n/a")
    (1.5, 1500.0, 1.5, 125000.0, nan)
    """
    try:
        value = float(cell.replace(mark, ".")) if OTHER[mark] not in cell else math.nan
    except ValueError:
        value = math.nan
    for guess in (mark, OTHER[mark]):
        value = read_with(guess, cell) if math.isnan(value) else value
    return value if abs(value) < LARGEST else math.nan


@lru_cache(maxsize=2**16)
def measure(cell: str, mark: str = ".") -> tuple[float, str]:
    """A cell's value or NaN, and the unit after it in one spelling.

    >>> measure("172 cm"), measure("2,5 Kgs"), measure("1e3")
    ((172.0, 'cm'), (2.5, 'kg'), (1000.0, ''))
    """
    if math.isnan(value := number(cell, mark)) and (unit := UNIT.search(cell.rstrip())):
        return number(cell[: unit.start()], mark), re.sub(r"(?<=\w)s?\.?$", "", unit[1].lower())
    return value, ""


def is_number(cell: str) -> bool:
    """Does this cell hold a number, with or without a unit?"""
    return not math.isnan(measure(cell)[0])


def decimal_mark(cells: Collection[str], separator: str) -> str:
    """The decimal mark that most cells prove. 1,500 proves nothing, but 1,5 and 0,500 do."""
    numbers = [UNIT.sub("", cell.rstrip()) for cell in cells if "," in cell or "." in cell]
    if not any("," in cell for cell in numbers):
        return "."
    points, commas = (sum(not math.isnan(read_with(m, cell)) for cell in numbers) for m in OTHER)
    return "," if commas > points or (commas == points and separator == ";") else "."


def class_in(cell: str) -> str:
    """The class that a label names. NumPy and spreadsheets may write the label 7 as a float.

    >>> class_in("7.000e+00"), class_in("07"), class_in("7.5")
    ('7', '07', '7.5')
    """
    name = class_name(cell)
    as_float = re.fullmatch(r"-?\d+([.,]0+|([.,]\d+)?[eE]\+\d\d)", name, re.A)
    value = float(name.replace(",", ".")) if as_float else math.nan
    return str(int(value)) if value.is_integer() else name


# ---- From a file to its lines

SEPARATORS = "\t;,| "  # the first wins a tie
HEAD = 50  # lines that show how a file is laid out
JOIN = "\x1f"  # between the cells of a line that is kept; one string takes far less memory


class Line(NamedTuple):
    """One line of a file, up to its last cell that is not empty."""

    line: int  # its number, from 1
    joined: str

    def cells(self) -> list[str]:
        return self.joined.split(JOIN)

    def cell(self, column: int) -> str:
        """One cell, without the cost of splitting them all."""
        return "".join(self.joined.split(JOIN, column + 1)[column : column + 1])

    def width(self) -> int:
        return self.joined.count(JOIN) + 1


def parsed(texts: Iterable[str], separator: str) -> Iterator[Line]:
    """The lines that are not empty."""
    if separator == " ":  # columns lined up by eye
        texts = (text.strip() for text in texts)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            yield Line(reader.line_num, JOIN.join(cells))


def separator_of(head: Sequence[str]) -> str:
    """The separator that cuts out the most numbers, and leaves the fewest cells uncut."""

    def merit(separator: str) -> int:
        cells = [cell for line in parsed(head, separator) for cell in line.cells()]
        others = [cell for cell in cells if math.isnan(number(cell))]
        return len(cells) - len(others) - 2 * sum(bool(re.search("[\t;,|]", c)) for c in others)

    present = [one for one in SEPARATORS if 2 * sum(one in text for text in head) >= len(head)]
    return max(present, key=merit, default=",")


def single_tabs(lines: list[Line]) -> list[Line]:
    """The lines without the extra tabs that line up columns. A line with a gap keeps its tabs."""
    tight = [Line(one.line, re.sub(f"{JOIN}{JOIN}+", JOIN, one.joined)) for one in lines]
    width = max(map(Line.width, tight), default=0)
    if len({one.width() for one, cut in zip(lines, tight) if cut.width() == width}) == 1:
        return lines  # every full line has the same empty cells, so they are empty columns
    return [cut if cut.width() == width else one for one, cut in zip(lines, tight)]


def lines_in(member: Member) -> tuple[list[Line], str]:
    """All of a file's lines, and the separator between their cells."""
    with member.open() as file, progress.Bar("reading", member.size) as bar:
        text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
        try:
            head = list(itertools.islice(text, HEAD))
            separator, lines = separator_of([one for one in head if one.strip()][-10:]), []
            for line in parsed(itertools.chain(head, text), separator):
                lines.append(line)
                if len(lines) % 100 == 0:
                    bar.advance(file.tell() - bar.done)
        except UnicodeDecodeError:
            raise Refusal(f"{member.shown} is not UTF-8 text; save it as 'CSV UTF-8'") from None
        except csv.Error as error:
            raise Refusal(f"{member.shown} is not a CSV file ({error}); save it as one") from None
    return single_tabs(lines) if separator == "\t" else lines, separator


# ---- Which lines are rows? A title, a header, totals and a note are not

LABEL_NAMES = {"label", "labels", "class", "target", "digit", "character", "category"}
ID_NAME = re.compile(
    r"|#|row(s|names)?|index|unnamed: 0|s\.? ?n\.?|(sr|sl|s)?\.?[-_ ]?no\.?|roll"
    r"|(roll|serial|sample|row|id)[-_. ]?(no\.?|number)"
    r"|(.*[-_. ]|image|student|pupil|user|customer|patient|passenger)?id"
)
TOTAL_NAME = re.compile(r"(grand |sub)?totals?|sum|average|mean", re.I)


class Sheet(NamedTuple):
    """What a CSV file holds."""

    header: list[str]  # a name for each column, or none at all
    rows: list[Line]
    width: int
    mark: str  # the decimal mark


def is_heading(line: Line, below: Sequence[Line], width: int, first: bool) -> bool:
    """Is this line a title or a header? It is if it is unlike the rows below it."""
    cells = [cell.strip().lower() for cell in line.cells()]
    rows = [row.cells() for row in below if row.width() == width and row.joined != line.joined]
    alike = unlike = 0
    for cell, column in zip(cells, zip(*rows)):
        if cell in MISSING:
            continue
        if 2 * sum(map(is_number, column)) > len(column):
            alike, unlike = alike + is_number(cell), unlike + (not is_number(cell))
        else:
            alike += cell in (other.strip().lower() for other in column)
        if cell in LABEL_NAMES and cell not in map(str.lower, column):
            return True
    if len(cells) < width:
        return (unlike >= alike and any(map(str.isalpha, line.joined))) or 3 * len(cells) <= width
    only_words = not alike and not any(is_number(cell) or cell in MISSING for cell in cells)
    values = [number(cell) for cell in cells[1:] if is_number(cell)]  # pandas numbers its columns
    numbered = len(values) > 3 and values in ([*range(k, k + len(values))] for k in (0, 1, 2))
    return unlike > alike or (first and (only_words or numbered))


def header_among(headings: Sequence[Line], rows: Sequence[Line], width: int) -> list[str]:
    """The names of the columns. Of several lines, take one that names a label, or the fullest."""
    lines = [[cell.strip() for cell in line.cells()] for line in reversed(headings)]
    lines = [names for names in lines if len(names) >= width - 1]
    lines = [names for names in lines if LABEL_NAMES & set(map(str.lower, names))] or lines
    names = max(lines, key=lambda names: sum(map(bool, names)), default=[])
    if len(names) == width - 1 > 1:  # R gives no name to its first column, which names the rows
        firsts = {row.cell(0) for row in rows if not abs(number(row.cell(0))) % 1 > 0}
        return ["", *names] if len(firsts) == len(rows) else [*names, ""]
    return names if len(names) >= width else []  # the last columns may be mostly empty


def sums_up(last: Line, rows: Sequence[Line], mark: str) -> bool:
    """Is this a row of totals? It says so, or its largest numbers are their columns' sums."""
    for word in last.cells():
        if TOTAL_NAME.fullmatch(word.strip(" :")) and all(word not in row.joined for row in rows):
            return True
    values = {k: number(cell, mark) for k, cell in enumerate(last.cells()) if is_number(cell)}

    def is_sum(column: int) -> bool:
        above = [value for row in rows if abs(value := number(row.cell(column), mark)) > 0]
        return len(above) > 2 and math.isclose(math.fsum(above), values[column], rel_tol=1e-3)

    largest = sorted(values, key=lambda column: -abs(values[column]))[:3]
    return bool(largest) and all(map(is_sum, largest))


def read(member: Member, most_bytes: int, remarks: Remarks) -> Sheet:
    """The header and the rows of a file, which must have at least one row."""
    if member.size > most_bytes:
        raise Refusal(f"{member.shown} is over {most_bytes // 10**6:,} MB; keep fewer rows")
    lines, separator = lines_in(member)
    head = lines[:HEAD]
    widths = Counter(line.width() for line in head[-10:])
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    headings: list[Line] = []
    for at, line in enumerate(head):
        first = all(above.width() < width for above in headings)
        if not is_heading(line, head[at + 1 :], width, first):
            break
        headings.append(line)
    repeated = {line.joined for line in headings}  # as when two files have been put together
    rows = [line for line in lines if line.joined not in repeated]
    if not rows or len(headings) == HEAD:
        raise Refusal(
            f"{member.shown} has no rows of numbers or words; write one example on each line, "
            "with commas, semicolons or tabs between its cells"
        )
    mark = decimal_mark({cell for row in rows[: 10**5 // width] for cell in row.cells()}, separator)
    while len(rows) > 1:
        is_note = rows[-1].width() == 1 < width and not is_number(rows[-1].joined)
        if not is_note and not sums_up(rows[-1], rows[:-1], mark):
            break
        what = "a note" if is_note else "a row of totals"
        remarks.warnings.append(f"left out {member.shown}, line {rows.pop().line}: it is {what}")
    header = header_among(headings, rows, width)
    return Sheet(header, rows, len(header) or width, mark)
