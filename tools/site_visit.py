"""A built site on a plain host, and a pupil who visits it. The tests and the benchmark use both."""

from __future__ import annotations

import contextlib
import functools
import shutil
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from lessonkit.text.messages import Refusal

PHONE = {"width": 360, "height": 640}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE = 600_000  # milliseconds for one command


class Host(ThreadingHTTPServer):
    """Python's own file server, which adds no special header. It notes each file that it sends."""

    def __init__(self, folder: Path) -> None:
        self.sent: list[str] = []
        sent = self.sent

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code: object = "-", size: object = "-") -> None:
                if code == 200:
                    sent.append(self.path.lstrip("/"))

            def log_message(self, *words: object) -> None:
                pass

        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=str(folder)))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()


@contextlib.contextmanager
def chromium() -> Iterator[Any]:
    """The computer's own Chromium, with no window."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise Refusal("this needs Chromium; install it, so that `chromium` is on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """One tab with the site in it."""

    def __init__(self, context: Any, address: str) -> None:
        self.page = context.new_page()
        self.page.set_default_timeout(120_000)
        self.errors: list[str] = []
        self.typed = ""  # the answer to the next question that the site asks
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept(self.typed))
        self.page.goto(address)

    def go(self, view: str) -> None:
        """Follow a link to one of the site's views."""
        self.page.evaluate("view => { location.hash = view }", view)
        self.page.locator(f"[data-view={view.partition('/')[0]}]").wait_for()

    def press(self, label: str, within: Any = None) -> None:
        """Press the button that has just this label."""
        (within or self.page).get_by_role("button", name=label, exact=True).click()

    def start(self, line: str) -> Any:
        """Type a command into the box, and press Enter. Returns the box with its output."""
        box = self.page.get_by_label("Command", exact=True)
        box.fill(line)
        box.press("Enter")
        return self.page.locator("aside .runner")

    def ended(self, runner: Any) -> str:
        """Wait until a command has ended or shown its widget, and return all that it says."""
        ended = "runner => ['Run', 'Close'].includes(runner.dataset.state)"
        self.page.wait_for_function(ended, arg=runner.element_handle(), timeout=PATIENCE)
        return str(runner.locator("> .output").inner_text())

    def run(self, line: str) -> str:
        """Run a command from the box."""
        return self.ended(self.start(line))

    def pick(self, label: str, paths: list[Path], within: Any = None) -> None:
        """Press a button that asks for files, and give it these."""
        with self.page.expect_file_chooser() as chooser:
            self.press(label, within)
        chooser.value.set_files(paths)

    def open(self, paths: list[Path]) -> str:
        """Give files to "Open", and return what the site says once some are kept."""
        self.go("work")
        self.page.evaluate("document.getElementById('opened').replaceChildren()")
        self.pick("Open", paths)
        self.page.locator("#opened .note").first.wait_for()
        return str(self.page.locator("#opened").inner_text())
