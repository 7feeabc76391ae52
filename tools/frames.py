"""One event for each widget, from its JSON to the reply's JSON, for the benchmark to time."""

from __future__ import annotations

import contextlib
import io
import json
from collections.abc import Callable

from lessonkit.commands import momo, play, playground
from lessonkit.widgets import Widget


class Host(io.StringIO):
    """Standard output that takes a command's widget, as the site's does."""

    def show_widget(self, widget: Widget) -> None:
        """Keep the widget."""
        self.widget = widget


def opened(mode: Callable[[], None]) -> Callable[..., str]:
    """Run a mode, and return a function that sends its widget an event."""
    with contextlib.redirect_stdout(Host()) as host:
        mode()

    def send(name: str, value: object = None) -> str:
        return host.widget.answer(json.dumps({"name": name, "value": value}))

    send("look")
    return send


def frames() -> dict[str, Callable[[], object]]:
    """For each widget, a function that makes it answer one event."""
    gate, bowl, sliding = opened(play.gate), opened(momo.play), opened(play.conv)
    for _ in range(10):
        bowl("Step")

    def written(sevens: int) -> Callable[[], object]:
        send = opened(play.draw)
        lefts = range(40, 140 * sevens, 140)  # they lean differently, as copies are read only once
        strokes = [[(x, 90), (x + 90, 90), (x + 40 - x // 15, 250)] for x in lefts]
        for stroke in strokes:
            send("pad", stroke)
        return lambda: send("pad", strokes[-1])

    def training(mode: Callable[[], None]) -> Callable[[], object]:
        send = opened(mode)
        send("Start")
        return lambda: send("tick")

    weights, rates = iter(range(10**9)), iter(range(10**9))  # so that no two frames are alike
    return {
        "gate.py play, a slider": lambda: gate("weight 1", next(weights) % 24 / 4 - 3),
        "momo.py play, a slider": lambda: bowl("learning rate", 0.005 * (1 + next(rates) % 26)),
        "conv.py play, a step": lambda: sliding("Step"),
        "handwriting.py draw, one digit": written(1),
        "handwriting.py draw, four digits": written(4),
        "playground.py play, training": training(playground.play),
        "digits.py play, training": training(play.digits),
    }
