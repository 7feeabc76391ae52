"""Trained networks as JSON files. docs/data.md describes the format."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lessonkit import DATA, Refusal, files
from lessonkit.datasets.piles import class_name

FORMAT, VERSION = "neurons-by-hand model", 1
READER = DATA / "reader.json"
DEFAULT_NAME = Path("my-network.json")
MOST_BYTES = 500_000_000
LARGEST_WEIGHT = 1e12  # far beyond any trained weight, and no sum of such weights overflows


class Model(NamedTuple):
    """All that is kept of a training run."""

    sizes: Sequence[int]
    squash: str
    classes: Sequence[str]
    mean_ink: float
    trained: dict[str, Any]
    weights: Sequence[float]


def parameters(sizes: Sequence[int]) -> int:
    """How many weights and biases a network has.

    >>> parameters([196, 32, 10])
    6634
    """
    return sum((below + 1) * above for below, above in zip(sizes, sizes[1:]))


def destination(word: str) -> Path:
    """Where --save will write, checked before training. Only a model is ever replaced."""
    if word.endswith(("/", os.sep)):
        raise Refusal(f"{word} is a folder; add a file's name, like {word}mine.json")
    path = files.writable(files.at_home(word) if word else files.unused(DEFAULT_NAME))
    if path.exists():
        with path.open("rb") as file:
            start = file.read(4096)
        if start and FORMAT.encode() not in start:
            raise Refusal(f"{path} is not a model, so it will not be replaced; choose another name")
    return path


def save(model: Model, path: Path, finished: bool = True) -> Path:
    """Write a model and return where it went. An unfinished one replaces nothing."""
    if not in_range(model.weights):
        raise Refusal("the network blew up, so it was not saved; try a smaller --rate")
    if not finished and path.exists():
        path = files.unused(path.with_stem(f"{path.stem}-unfinished"))
    fields = {"format": FORMAT, "version": VERSION, **model._asdict()}
    lines = [
        f'"{name}":{json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))}'
        for name, value in fields.items()
    ]
    files.write_whole(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="replace"))
    return path


def load(path: Path | None, inputs: int, squashes: Collection[str]) -> Model:
    """The model in a file, or the bundled reader, once every part of it has been checked."""
    if path is None:
        print("no --model was given, so this is the bundled digit reader")
        path = READER
    cure = "make one with digits.py train --save"
    if not path.is_file():
        raise Refusal(f"there is no model at {path}; {cure}")
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(f"{path} is over {MOST_BYTES // 10**6} MB, too large for a model; {cure}")
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise Refusal(f"{path} is not a model, or is cut short or damaged; {cure}") from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise Refusal(f"{path} is JSON, but not a model; {cure}")
    if type(version := stored.get("version")) is int and version > VERSION:
        raise Refusal(f"{path} is in a newer format, version {version}; update Neurons by Hand")
    model = Model(*map(stored.get, Model._fields))  # type: ignore[arg-type]
    if fault := "version" if version != VERSION else fault_in(model, inputs, squashes):
        raise Refusal(f"{path} is damaged: its {fault!r} is missing or does not fit; {cure}")
    return model._replace(classes=[class_name(name) for name in model.classes])


def is_list_of(value: object, *kinds: type) -> bool:
    """Is this a list of just these kinds of thing? True and False are not numbers."""
    return isinstance(value, list) and set(map(type, value)) <= set(kinds)


def fault_in(model: Model, inputs: int, squashes: Collection[str]) -> str:
    """The name of the first field that is wrong, or nothing."""
    sizes, squash, classes, mean_ink, trained, weights = model
    if not (
        is_list_of(sizes, int) and len(sizes) in (2, 3) and sizes[0] == inputs and min(sizes) > 0
    ):
        return "sizes"
    sound = {
        "squash": isinstance(squash, str) and squash in squashes,
        "classes": is_list_of(classes, str) and len(set(classes)) == len(classes) == sizes[-1],
        "mean_ink": type(mean_ink) in (int, float) and 0 <= mean_ink <= 1,
        "trained": isinstance(trained, dict),
        "weights": is_list_of(weights, int, float)
        and len(weights) == parameters(sizes)
        and in_range(weights),
    }
    return next((name for name, fine in sound.items() if not fine), "")


def in_range(weights: Sequence[float]) -> bool:
    """Is every weight a number of a usable size?"""
    return all(abs(weight) <= LARGEST_WEIGHT for weight in weights)  # NaN fails this too
