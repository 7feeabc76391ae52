"""What a widget is made of: words, pictures and controls, as dictionaries for the web page."""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import raster
from lessonkit.charts.canvas import Point, Sketch
from raster import Buffer, Color

Part = dict[str, Any]
CLEAR_PAPER = raster.chunk(b"tRNS", b"\0\xff" * 3)  # in a PNG file: white is see-through
HEADER = 33  # bytes of a PNG file that must come before that


class BadEvent(ValueError):
    """An event that the web page would never send."""


@dataclass
class Action:
    """What a control does with the value that an event brings."""

    name: str
    act: Callable[[Any], None]


def number(value: object, low: float, high: float) -> float:
    """An event's value, which must be a number in this range."""
    if not isinstance(value, (int, float)) or not low <= value <= high:
        raise BadEvent(f"the value must be a number from {low:g} to {high:g}")
    return value


def spot(value: object, width: int, height: int) -> Point:
    """An event's value, which must be a place in a picture of this size."""
    if not isinstance(value, list) or len(value) != 2:
        raise BadEvent("a place must be two numbers")
    return number(value[0], 0, width), number(value[1], 0, height)


# ---- Words and pictures


def panel(heading: str, *parts: Part, share: float = 1) -> Part:
    """Parts, one under another. `share` says how wide it is beside the other panels."""
    return {"kind": "panel", "heading": heading, "parts": parts, "share": share}


def row(*parts: Part) -> Part:
    """Parts, side by side."""
    return {"kind": "row", "parts": parts}


def text(words: str, style: str = "note") -> Part:
    """Words in one of the styles: note, status, big, good or bad."""
    return {"kind": "text", "words": words, "style": style}


def score(label: str, figure: str, color: Color, note: str = "") -> Part:
    """A large figure, with what it is above it and a note below it."""
    return {"kind": "score", "label": label, "figure": figure, "color": color, "note": note}


def table(head: Sequence[str], rows: Iterable[tuple[str, Sequence[object]]]) -> Part:
    """A table. Each row is a style and its cells."""
    lines = [{"style": style, "cells": list(map(str, cells))} for style, cells in rows]
    return {"kind": "table", "head": head, "rows": lines}


def address(pixels: Buffer) -> str:
    """A picture as an address that holds its PNG file, so that it needs no request of its own."""
    png = pixels.png(effort=1)
    png = png[:HEADER] + CLEAR_PAPER + png[HEADER:]
    return "data:image/png;base64," + base64.b64encode(png).decode()


def picture(sketch: Sketch, alt: str) -> Part:
    """A sketch, with `alt` to say what it shows to someone who cannot see it."""
    words = {"alt": alt, "words": sketch.words, "legend": sketch.meanings}
    return {"kind": "picture", "image": address(sketch), **sketch.size, **words}


# ---- Controls


def button(label: str, act: Callable[[], None], *keys: str, main: bool = False) -> Part:
    """A button, and keys that press it."""
    action = Action(label, lambda _: act())
    return {"kind": "button", "label": label, "name": action, "keys": keys, "main": main}


def slider(
    label: str, value: float, low: float, high: float, step: float, act: Callable[[float], None]
) -> Part:
    """A number between two ends."""
    action = Action(label, lambda to: act(number(to, low, high)))
    ends = {"min": low, "max": high, "step": step}
    return {"kind": "slider", "label": label, "name": action, "value": value, "ends": ends}


def choice(label: str, options: Mapping[str, Any], value: Any, act: Callable[[Any], None]) -> Part:
    """A menu of a few values, by name."""

    def choose(name: object) -> None:
        if not isinstance(name, str) or name not in options:
            raise BadEvent(f"that is not a choice of {label}")
        act(options[name])

    chosen = next(name for name in options if options[name] == value)
    action = Action(label, choose)
    return {"kind": "menu", "label": label, "name": action, "options": [*options], "value": chosen}


def chips(label: str, names: Iterable[str], value: str, act: Callable[[str], None]) -> Part:
    """A choice of names that are all in view at once."""
    return {**choice(label, {name: name for name in names}, value, act), "kind": "chips"}
