"""Serves one widget to the user's own browser, on this computer only.

Every address begins with a random secret. The web page holds one request open for as long as its
tab is, and that is how the server knows when to end.
"""

from __future__ import annotations

import contextlib
import secrets
import threading
import time
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer

from lessonkit.training import interrupts
from lessonkit.widgets import BadEvent, Widget

MOST_BYTES = 200_000  # of an event. The longest stroke that the web page sends takes a third.
BEAT, PATIENCE = 0.25, 3.0  # seconds between looks at a tab, and for a reloaded one to come back
FILES = {"": "index.html", **{name: name for name in ("serve.js", "widget.js", "widget.css")}}
KINDS = {".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css"}
POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"  # no outside request


class Server(ThreadingTCPServer):
    """Each connection has a thread, but the widget is given one event at a time."""

    daemon_threads = True

    def __init__(self, widget: Widget) -> None:
        super().__init__(("127.0.0.1", 0), Visit)
        self.widget, self.turn = widget, threading.Lock()
        self.secret = secrets.token_urlsafe(16)
        self.address = f"http://127.0.0.1:{self.server_address[1]}/{self.secret}/"
        self.timeout = BEAT
        self.unseen: int | None = None  # beats since a tab was last seen, once one has been
        self.ended = False
        self.failure: Exception | None = None

    def wait(self) -> None:
        """Take requests until the last tab has closed. An error in the widget is raised here."""
        while not self.failure and (self.unseen or 0) * BEAT < PATIENCE:
            self.handle_request()
        if self.failure:
            raise self.failure

    def handle_timeout(self) -> None:
        if self.unseen is not None:
            self.unseen += 1


class Visit(BaseHTTPRequestHandler):
    """One connection from the browser."""

    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or a small reply would wait for more to join it

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the tab has closed
            super().handle()

    def log_message(self, *_: object, **__: object) -> None:
        """The terminal is for results."""

    def wanted(self) -> str | None:
        """What the address asks for, if it begins with the secret."""
        secret, slash, name = self.path[1:].partition("/")
        known = secrets.compare_digest(secret.encode(), self.server.secret.encode())
        return name if known and slash else None

    def do_GET(self) -> None:
        name = self.wanted()
        if name == "here":
            self.stay()
        elif name in FILES:
            file = Path(__file__).parent / "web" / FILES[name]
            self.reply(KINDS[file.suffix], file.read_bytes())
        else:
            self.send_error(HTTPStatus.FORBIDDEN, "Use the whole address that the terminal shows")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.wanted() != "event":
            return self.send_error(HTTPStatus.FORBIDDEN)
        if not (length.isdecimal() and len(length) < 10 and int(length) <= MOST_BYTES):
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        event = self.rfile.read(int(length)).decode(errors="replace")
        with self.server.turn:
            if self.server.ended:
                return self.send_error(HTTPStatus.GONE)
            try:
                answer = self.server.widget.answer(event)
            except BadEvent:
                return self.send_error(HTTPStatus.BAD_REQUEST)
            except Exception as failure:  # perhaps in a lesson that the pupil has changed
                self.server.failure = failure
                return self.send_error(HTTPStatus.INTERNAL_SERVER_ERROR)
        return self.reply("application/json", answer.encode())

    def reply(self, kind: str, body: bytes = b"") -> None:
        """Send a whole reply. With no body, it begins one that lasts as long as the connection."""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Cache-Control", "no-store")
        self.send_header(*("Content-Length", str(len(body))) if body else ("Connection", "close"))
        self.end_headers()
        self.wfile.write(body)

    def stay(self) -> None:
        """Go on writing to a tab. Once it has closed, writing fails."""
        self.reply("text/event-stream")
        while not self.server.ended:
            self.wfile.write(b"retry: 500\n\n")  # milliseconds before the browser connects again
            self.server.unseen = 0
            time.sleep(BEAT)


def serve(widget: Widget) -> None:
    """Open a widget in the browser. However it ends, the widget is closed."""
    with Server(widget) as server, interrupts.guarded() as guard:
        try:
            print(f"{widget.title} is at {server.address}")
            print("If no browser opens, copy that address into one.")
            print("To end, close its tab or press Ctrl-C.", flush=True)
            # With some browsers, opening returns only when the browser ends.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            server.wait()
        finally:
            guard.holding = True
            with server.turn:
                server.ended = True
                widget.close()
