"""Trained networks as JSON files, with a record of their pictures. See docs/models.md."""

from __future__ import annotations

import gzip
import json
import math
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import conv
import digits
import tidy
from conv import BLOCKS, PATCH
from digits import PIXELS, Example, Network
from lessonkit.disk import DATA, files
from lessonkit.text.messages import Refusal, class_name
from neuron import weight_count
from squash import SQUASHES

FORMAT, VERSION = "neurons-by-hand model", 3
MOST_BYTES = 200_000_000
LARGEST_WEIGHT = 1e12  # far beyond any trained weight
PRINT = 6  # bytes in a fingerprint: among a million, a stranger matches once in 280 million
IDX_HEADER = 16
CURE = "make one with digits.py train --save"

# ---- A network's weights


def filters_of(net: Network) -> int:
    """How many filters a network has, if any. It may come from a pupil's copy of conv.py."""
    return len(net.layers[0][0]) if hasattr(net, "rest") else 0


def hidden_of(net: Network) -> list[int]:
    """The neurons in each hidden layer. Filters do not count."""
    return net.sizes()[2 if filters_of(net) else 1 : -1]


def parameters(sizes: Sequence[int], filters: int = 0) -> int:
    """How many weights and biases a network has. Filters are the first layer, if there are any.

    >>> parameters([196, 32, 10]), parameters([196, 200, 10], filters=8)
    (6634, 2218)
    """
    if filters:
        return weight_count(PATCH * PATCH, filters) + weight_count(*sizes[1:])
    return weight_count(*sizes)


def in_range(weights: Sequence[float]) -> bool:
    """Is every weight a number of a usable size?"""
    return all(abs(weight) <= LARGEST_WEIGHT for weight in weights)  # NaN fails this too


def rounded(weights: Sequence[float]) -> list[float]:
    """Each weight to four decimals, as a model file keeps it."""
    return [weight and round(weight, 4) for weight in weights]  # PyPy would round -0.0 to 0.0


def put_back(net: Network, weights: Iterable[float]) -> None:
    """Give a network these weights, in the order of digits.weights_of."""
    numbers = iter(weights)
    for rows, biases in net.layers:
        for row in [*rows, biases]:
            row[:] = islice(numbers, len(row))


# ---- The record of the pictures that a model trained on, which no score may count


class Pixels(bytes):
    """A network's inputs, which remember how they were made from a picture."""

    source: bytes = b""  # stands for the picture as it was stored, before its ink was found
    mean_ink: float | None = None  # what its pen was thickened to
    stretched = False


def keys_of(pixels: bytes) -> list[bytes]:
    """What a picture is known by."""
    return [pixels, pixels.source] if isinstance(pixels, Pixels) and pixels.source else [pixels]


@cache
def bundled_places() -> dict[bytes, int]:
    """Each bundled training digit, with its place in its file."""
    whole = gzip.decompress((DATA / "train-images-idx3-ubyte.gz").read_bytes())
    return {pixels: at for at, pixels in enumerate(tidy.rows_of(whole[IDX_HEADER:], PIXELS))}


def fingerprint(key: bytes) -> bytes:
    """A few bytes that stand for a picture, and from which it cannot be drawn again."""
    return sha256(key).digest()[:PRINT]


@dataclass(frozen=True)
class Record:
    """A bit for each bundled training digit, and a fingerprint for any other picture."""

    bundled: bytes = field(default=b"", repr=False)
    others: frozenset[bytes] = field(default=frozenset(), repr=False)
    partial: bool = False  # it began as a version 1 model, whose pictures nobody wrote down

    def __contains__(self, pixels: bytes) -> bool:
        for key in keys_of(pixels):
            at = bundled_places().get(key) if self.bundled else None
            if at is not None and sum(self.bundled[at // 8 : at // 8 + 1]) >> at % 8 & 1:
                return True
            if self.others and fingerprint(key) in self.others:
                return True
        return False

    def adding(self, examples: Iterable[Example]) -> Record:
        """This record with some more pictures in it. Lists of numbers are not recorded."""
        keys = [k for one in examples if isinstance(one.inputs, bytes) for k in keys_of(one.inputs)]
        places = bundled_places() if keys else {}
        bits, others = bytearray(self.bundled.ljust(len(places) // 8 + 1, b"\0")), set(self.others)
        for key in keys:
            if (at := places.get(key)) is None:
                others.add(fingerprint(key))
            else:
                bits[at // 8] |= 1 << at % 8
        return Record(bytes(bits.rstrip(b"\0")), frozenset(others), self.partial)

    def stored(self) -> dict[str, object]:
        """The record as a model file holds it."""
        parts = {"bundled": self.bundled, "others": b"".join(sorted(self.others))}
        stored = {name: b64encode(part).decode() for name, part in parts.items()}
        return {**stored, **({"partial": True} if self.partial else {})}

    @staticmethod
    def from_stored(stored: Any) -> Record:
        """The record that a model file holds."""
        bundled, others = (b64decode(stored[name], validate=True) for name in ("bundled", "others"))
        return Record(bundled, frozenset(tidy.rows_of(others, PRINT)), "partial" in stored)


# ---- A model and its file


class Column(NamedTuple):
    """A column of a table. It gives one input for each of its words, or else one number."""

    name: str
    words: Sequence[str] = ()


class Table(NamedTuple):
    """How a row of a table becomes a network's inputs."""

    label: str  # the name of the column that the network learned
    columns: Sequence[Column]
    scale: list[tuple[float, float]]  # each input's mean and spread, as playground.py has them

    def stored(self) -> dict[str, object]:
        """The table as a model file holds it. JSON has no infinity, so that spread is 0."""
        return {
            "label": self.label,
            "columns": [{"name": name, "words": list(words)} for name, words in self.columns],
            "scale": [[mean, 0 if math.isinf(spread) else spread] for mean, spread in self.scale],
        }

    @staticmethod
    def from_stored(stored: Any) -> Table:
        """The table that a model file holds."""
        columns = [Column(one["name"], tuple(one["words"])) for one in stored["columns"]]
        scale = [(float(mean), float(spread) or math.inf) for mean, spread in stored["scale"]]
        texts = [stored["label"], *(text for name, words in columns for text in (name, *words))]
        inputs = sum(len(words) or 1 for _, words in columns)
        usable = [math.isfinite(mean) and spread > 0 for mean, spread in scale]
        if not is_list_of(texts, str) or usable != [True] * inputs:
            raise ValueError
        return Table(stored["label"], columns, scale)


class Model(NamedTuple):
    """All that is kept of a training run."""

    net: Network
    classes: Sequence[str]
    mean_ink: float
    trained: dict[str, Any]
    record: Record
    stretched: bool = False  # were its training pictures stretched square?
    table: Table | None = None  # only if it reads the rows of a table, and not pictures

    def inputs(self, ink: tidy.Picture, tidied: bool = True) -> bytes:
        """A drawing made like the pictures that this model trained on."""
        return tidy.inputs(ink, self.mean_ink, tidied, self.stretched)


def is_list_of(value: object, *kinds: type) -> bool:
    """Is this a list of just these kinds of thing? True and False are not numbers."""
    return isinstance(value, list) and set(map(type, value)) <= set(kinds)


def opened(kind: type[Record] | type[Table], value: object) -> Any:
    """The record or the table that a field holds, or None if it is damaged."""
    try:
        return kind.from_stored(value)
    except (ValueError, TypeError, KeyError, OverflowError):
        return None


def fault_in(stored: dict[str, Any]) -> str:
    """The name of the first field that is missing or wrong, or nothing."""
    field: Any = stored.get
    sizes, classes, weights = field("sizes"), field("classes"), field("weights")
    if not (is_list_of(sizes, int) and len(sizes) >= 2 and min(sizes) > 0):
        return "sizes"
    if type(filters := field("filters")) is not int:
        return "filters"
    table = opened(Table, field("table"))
    sound = {
        "filters": not filters or (len(sizes) > 2 and sizes[:2] == [PIXELS, filters * len(BLOCKS)]),
        "squash": isinstance(field("squash"), str),
        "classes": is_list_of(classes, str) and len(set(classes)) == len(classes) == sizes[-1],
        "mean_ink": type(field("mean_ink")) in (int, float) and 0 <= field("mean_ink") <= 1,
        "trained": isinstance(field("trained"), dict),
        "record": opened(Record, field("record")),
        "stretched": isinstance(field("stretched"), bool),
        "table": field("table") is None or (table and len(table.scale) == sizes[0]),
        "weights": is_list_of(weights, int, float)
        and len(weights) == parameters(sizes, filters)
        and in_range(weights),
    }
    return next((name for name, fine in sound.items() if not fine), "")


def encoded(model: Model) -> bytes:
    """The bytes of a model's file, a field to a line."""
    weights = digits.weights_of(model.net)
    if not in_range(weights):
        raise Refusal("the network blew up, so it was not saved; try a smaller learning rate")
    stored = {
        "format": FORMAT,
        "version": VERSION,
        "filters": filters_of(model.net),
        "sizes": model.net.sizes(),
        "squash": model.net.squash,
        "classes": list(model.classes),
        "mean_ink": model.mean_ink,
        "stretched": model.stretched,
        "table": model.table and model.table.stored(),
        "trained": model.trained,
        "record": model.record.stored(),
        "weights": rounded(weights),
    }
    if fault := fault_in(stored):
        raise Refusal(f"the network was not saved: its {fault!r} does not fit the rest of it")
    lines = [
        f'"{name}":{json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))}'
        for name, value in stored.items()
    ]
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="replace")


def parsed(path: Path) -> dict[str, Any]:
    """The fields of a file that says it is a model. Any other file is refused unread."""
    if not path.is_file():
        near = path.with_name(f"{path.name}.json") if path.name else path
        cure = f"did you mean {near}?" if near.is_file() else f"name one, or bundled, or {CURE}"
        raise Refusal(f"there is no model at {path}; {cure}")
    damaged = Refusal(f"{path} is not a model, or is cut short or damaged; {CURE}")
    with path.open("rb") as file:
        start = file.read(1000)
        if not start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):  # after any BOM
            raise damaged
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"{path} is over {MOST_BYTES // 10**6} MB, too large for a model; {CURE}")
        try:
            stored: dict[str, Any] = json.loads(start + file.read())
        except (ValueError, RecursionError):
            raise damaged from None
    if stored.get("format") != FORMAT:
        raise Refusal(f"{path} is JSON, but not a model; {CURE}")
    return stored


def load(path: Path) -> Model:
    """The model in a file of any version, once every part of it has been checked."""
    stored = parsed(path)
    version = stored.get("version")
    if type(version) is int and version > VERSION:
        raise Refusal(f"{path} is in a newer format, version {version}; update Neurons by Hand")
    if version == 1:
        stored.update(filters=0, record=Record(partial=True).stored())
    if version in (1, 2):
        stored.update(stretched=False, table=None)
    if fault := fault_in(stored) if version in (1, 2, VERSION) else "version":
        raise Refusal(f"{path} is damaged: its {fault!r} is missing or does not fit; {CURE}")
    if (squash := stored["squash"]) not in SQUASHES:
        cure = "add it to squash.SQUASHES and digits.SLOPES, as where the model was made"
        raise Refusal(
            f"{path} uses the activation function {squash[:40]!r}, which is not here; {cure}"
        )
    network = conv.network if stored["filters"] else digits.network
    net = network(stored["sizes"], stored["weights"], squash)
    net.classes = [class_name(name) for name in stored["classes"]]
    return Model(
        net,
        net.classes,
        stored["mean_ink"],
        stored["trained"],
        Record.from_stored(stored["record"]),
        stored["stretched"],
        opened(Table, stored.get("table")),
    )


def of_pictures(model: Model, name: object) -> Model:
    """The same model, if it reads pictures."""
    if model.table:
        raise Refusal(f"{name} reads rows of a table, not pictures; use playground.py predict")
    if (inputs := model.net.sizes()[0]) != PIXELS:
        raise Refusal(f"{name} takes {inputs} numbers, not a picture; name a model of pictures")
    return model


def replaceable(path: Path) -> Path:
    """The same path, if a model may be written there: only a model is ever replaced."""
    if path.exists() and path.stat().st_size:
        try:
            parsed(path)
        except Refusal:
            cure = "so it will not be replaced; choose another name"
            raise Refusal(f"{path} is not a model, {cure}") from None
    return path


def same_task(old: dict[str, Any], new: Model) -> bool:
    """Do a stored model and a new one have the same classes, and the same data?"""
    trained, record = old.get("trained"), opened(Record, old.get("record")) or Record()
    same_name = isinstance(trained, dict) and trained.get("data") == new.trained.get("data")
    same_pictures = record.others == new.record.others or record.others & new.record.others
    return old.get("classes") == list(new.classes) and same_name and bool(same_pictures)


def save(model: Model, path: Path) -> str:
    """Write a model's file, whole or not at all, and say what became of any model that was there.

    An older model of the same task is replaced. One of another task is kept under a new name.
    """
    content, said = encoded(model), ""
    if replaceable(path).exists() and path.stat().st_size and not same_task(parsed(path), model):
        kept = files.write_new(path.with_stem(f"{path.stem}-old"), path.read_bytes())
        said = f"{path} held a model of other data or other classes. That one is now {kept}."
    files.write_whole(path, content)
    return said
