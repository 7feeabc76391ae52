"""Trained networks as JSON files. docs/models.md describes the format."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import conv
import digits
from digits import Network
from lessonkit.disk import files
from lessonkit.models import fields
from lessonkit.models.record import Record
from lessonkit.models.weights import filters_of, in_range, rounded
from lessonkit.text.messages import Refusal, class_name
from squash import SQUASHES

__all__ = ["Model", "Record", "encoded", "load", "replaceable", "save"]

FORMAT, VERSION = "neurons-by-hand model", 2
MOST_BYTES = 200_000_000
CURE = "make one with digits.py train --save"


class Model(NamedTuple):
    """All that is kept of a training run."""

    net: Network
    classes: Sequence[str]
    mean_ink: float
    trained: dict[str, Any]
    record: Record  # of the pictures that it trained on


def encoded(model: Model) -> bytes:
    """The bytes of a model's file, a field to a line."""
    weights = digits.weights_of(model.net)
    if not in_range(weights):
        raise Refusal("the network blew up, so it was not saved; try a smaller rate")
    stored = {
        "format": FORMAT,
        "version": VERSION,
        "filters": filters_of(model.net),
        "sizes": model.net.sizes(),
        "squash": model.net.squash,
        "classes": list(model.classes),
        "mean_ink": model.mean_ink,
        "trained": model.trained,
        "record": model.record.stored(),
        "weights": rounded(weights),
    }
    if fault := fields.fault_in(stored):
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
    if fault := fields.fault_in(stored) if version in (1, VERSION) else "version":
        raise Refusal(f"{path} is damaged: its {fault!r} is missing or does not fit; {CURE}")
    if (squash := stored["squash"]) not in SQUASHES:
        cure = "add it to squash.SQUASHES and digits.SLOPES, as where the model was made"
        raise Refusal(f"{path} uses the squash {squash[:40]!r}, which is not here; {cure}")
    network = conv.network if stored["filters"] else digits.network
    return Model(
        network(stored["sizes"], stored["weights"], squash),
        [class_name(name) for name in stored["classes"]],
        stored["mean_ink"],
        stored["trained"],
        Record.from_stored(stored["record"]),
    )


def replaceable(path: Path) -> Path:
    """The same path, if a model may be written there: only a model is ever replaced."""
    if path.exists() and path.stat().st_size:
        try:
            parsed(path)
        except Refusal:
            cure = "so it will not be replaced; choose another name"
            raise Refusal(f"{path} is not a model, {cure}") from None
    return path


def save(model: Model, path: Path) -> None:
    """Write a model's file, whole or not at all."""
    files.write_whole(replaceable(path), encoded(model))
