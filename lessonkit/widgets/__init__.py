"""What `play`, `draw` and `collect` do. A widget is plain Python, and a web page shows it.

The web page sends an event, such as {"name": "bias", "value": 1.5}. The widget acts on it, and
replies with all that is to be seen. docs/widgets.md lists the events and the replies.
"""

from __future__ import annotations

import base64
import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any

import raster
from lessonkit.charts.canvas import Point, Sketch
from raster import Buffer, Color

Part = dict[str, Any]  # words, a picture or a control, as the web page takes it
SHORTEST_TICK, LONGEST_TICK = 0.015, 0.2  # seconds of work between two pictures
CLEAR_PAPER = raster.chunk(b"tRNS", b"\0\xff" * 3)  # in a PNG file: white is see-through
HEADER = 33  # bytes of a PNG file that must come before that


class BadEvent(ValueError):
    """An event that the web page would never send."""


@dataclass
class Action:
    """What a control does with the value that an event brings."""

    name: str
    act: Callable[[Any], None]


class Widget(ABC):
    """Each kind of widget says how it looks now. Its controls say what an event does."""

    title: str
    about: str  # a sentence or two on what to do

    def __init__(self) -> None:
        self.actions: dict[str, Callable[[Any], None]] = {"look": lambda _: None}
        self.actions["tick"] = lambda _: self.tick()
        self.job: Iterator[bool] | None = None  # work for the ticks. True asks for a picture now.
        self.worked = monotonic()  # when the last tick ended
        self.zoom = 2  # of the sketches. It is 1 while anything moves, to be quick.
        self.wrote = False

    @abstractmethod
    def panels(self) -> list[Part]:
        """What there is to see. Panels sit side by side if there is room, and stack if not."""

    def bar(self) -> list[Part]:
        """The controls that go above the panels."""
        return []

    def close(self) -> None:  # noqa: B027
        """Keep whatever would be lost, and say any last words."""

    def setter(self, name: str) -> Callable[[Any], None]:
        """An action that only keeps its value, under this name."""
        return partial(setattr, self, name)

    def tick(self) -> None:
        """Do a moment of the job. A computer that is slow to draw works longer between pictures."""
        now = monotonic()
        until = now + min(max(SHORTEST_TICK, 0.6 * (now - self.worked)), LONGEST_TICK)
        for worth_showing in self.job or []:
            self.worked = monotonic()
            if worth_showing or self.worked > until:
                return
        self.job = None

    def answer(self, event: str) -> str:
        """Act on an event, and give the reply. Both are JSON."""
        try:
            told = json.loads(event)
            act = self.actions[told["name"]]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise BadEvent("that is not an event of this widget") from None
        self.wrote = False
        act(told.get("value"))
        self.zoom = 2 if told["name"] == "look" and not self.job else 1
        view = {"title": self.title, "about": self.about, "bar": self.bar()}
        after = "tick" if self.job else "look" if self.zoom == 1 else None
        reply = {**view, "panels": self.panels(), "next": after, "wrote": self.wrote}
        return json.dumps(reply, default=self.offer)

    def offer(self, action: Action) -> str:
        """Note what a control in the reply does. The web page is told only its name."""
        self.actions[action.name] = action.act
        return action.name


def show(widget: Widget) -> None:
    """Show a widget in the browser until its tab closes, unless standard output can show it."""
    if host := getattr(sys.stdout, "show_widget", None):
        host(widget)
    else:
        from lessonkit.widgets.server import serve  # only here: the site has no sockets

        serve(widget)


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
