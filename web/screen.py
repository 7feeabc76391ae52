"""What a command prints, passed on to the web page as text, progress and pictures."""

from __future__ import annotations

import io
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Show = Callable[[str, object], None]  # takes "text", "warning", "progress" or "picture"
BURST, SECONDS = 200, 0.1  # messages that the web page is sent in this time; the rest must wait
MOST_WAITING = 50_000  # characters; of a flood of text, only the end is shown
BAR = re.compile(r"\[[#.]*\] *")


class Screen:
    """Sends each line at once, but never so many that the web page cannot answer Stop."""

    def __init__(self, show: Show) -> None:
        self.show = show
        self.kind, self.waiting = "text", ""
        self.began, self.sent = time.monotonic(), 0
        self.printed = ""  # the end of all that has been sent
        self.widget: Any = None

    def write(self, kind: str, text: str) -> None:
        """Take some text, from standard output or standard error."""
        if kind == "warning" and text.startswith("\r"):
            if self.has_room():
                self.show("progress", BAR.sub("", text).strip())
            return
        if kind != self.kind:
            self.flush()
            self.kind = kind if not self.waiting else self.kind
        overdue = self.waiting and time.monotonic() - self.began > SECONDS  # a line with no end
        self.waiting += text[-MOST_WAITING:]
        if len(self.waiting) > 2 * MOST_WAITING:
            self.waiting = "...\n" + self.waiting[-MOST_WAITING:]
        if "\n" in text or overdue:
            self.flush()

    def has_room(self) -> bool:
        """May one more message be sent just now? If so, it is counted."""
        if (now := time.monotonic()) - self.began > SECONDS:
            self.began, self.sent = now, 0
        self.sent += 1
        return self.sent <= BURST

    def flush(self) -> None:
        """Send the text that is waiting, if there is room."""
        if self.waiting and self.has_room():
            self.send()

    def send(self) -> None:
        """Send the text that is waiting, and each picture that it says was written."""
        text, self.waiting = self.waiting, ""
        self.printed = (self.printed + text)[-MOST_WAITING:]
        self.sent += len(text) // 100  # a long message is as much work as many short ones
        if text:
            self.show(self.kind, text)
        for name in dict.fromkeys(re.findall(r"^wrote (.+\.png)$", text, re.M | re.I)):
            if Path(name).is_file():
                self.show("picture", {"name": name, "bytes": Path(name).read_bytes()})
                self.sent += BURST // 4


class Stream(io.TextIOWrapper):
    """Standard output or standard error. The kit takes it for a terminal."""

    def __init__(self, screen: Screen, kind: str) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        self.screen, self.kind = screen, kind

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self.screen.write(self.kind, text)
        return len(text)

    def flush(self) -> None:
        self.screen.flush()

    def show_widget(self, widget: object) -> None:
        """The kit calls this in place of starting its own server."""
        self.screen.widget = widget


class NoKeyboard(io.StringIO):
    """Standard input. A worker cannot wait for the keyboard."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise EOFError("input() does not work on this site; write the value in your program")
