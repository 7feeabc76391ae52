"""What `play`, `draw` and `collect` do. A widget is plain Python, and a web page shows it.

The web page sends an event, such as {"name": "bias", "value": 1.5}. The widget acts on it, and
replies with all that is to be seen. docs/widgets.md lists the events and the replies.
"""

from __future__ import annotations

import json
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import Any

from lessonkit.widgets.parts import Action, BadEvent, Part

SHORTEST_TICK, LONGEST_TICK = 0.015, 0.2  # seconds of work between two pictures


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
