"""What `play`, `draw` and `collect` do. A widget is plain Python, and a web page shows it.

The web page sends an event, such as {"name": "bias", "value": 1.5}. The widget acts on it, and
replies with all that is to be seen. docs/widgets.md lists the events and the replies.
"""

from __future__ import annotations

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

from lessonkit.charts.canvas import Sketch
from lessonkit.widgets.parts import Action, BadEvent, Part


class Widget(ABC):
    """Each kind of widget says how it looks now. Its controls say what an event does."""

    title: str
    about: str  # a sentence or two on what to do

    def __init__(self) -> None:
        self.actions: dict[str, Callable[[Any], None]] = {}
        self.still = True  # nothing is moving, so there is time to draw finely
        self.wrote = False

    @abstractmethod
    def panels(self) -> list[Part]:
        """What there is to see. Panels sit side by side if there is room, and stack if not."""

    def bar(self) -> list[Part]:
        """The controls that go above the panels."""
        return []

    def busy(self) -> bool:
        """Is there work for the next tick?"""
        return False

    def work(self) -> None:  # noqa: B027
        """Do a moment's work."""

    def close(self) -> None:  # noqa: B027
        """Keep whatever would be lost, and say any last words."""

    def setter(self, name: str) -> Callable[[Any], None]:
        """An action that only keeps its value, under this name."""
        return partial(setattr, self, name)

    def sketch(self, width: int, height: int) -> Sketch:
        """A sketch to draw on: a quick one now, or a sharp one when nothing is moving."""
        return Sketch(width, height, zoom=2 if self.still else 1)

    def answer(self, event: str) -> str:
        """Act on an event, and give the reply. Both are JSON."""
        try:
            told = json.loads(event)
            name, value = told["name"], told.get("value")
            act = None if name in ("look", "tick") else self.actions[name]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise BadEvent("that is not an event of this widget") from None
        self.wrote = False
        if act:
            act(value)
        elif name == "tick" and self.busy():
            self.work()
        self.still = name == "look" and not self.busy()
        view = {"title": self.title, "about": self.about, "bar": self.bar()}
        after = "tick" if self.busy() else None if self.still else "look"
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
