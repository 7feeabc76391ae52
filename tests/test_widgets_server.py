"""The local server, as a real process on this computer, visited as a browser would visit it."""

import http.client
import json
import re
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest

from lessonkit.widgets.server import MOST_BYTES

from conftest import ROOT

# Runs a command with less patience for a closed tab, and prints in place of opening a browser.
START = """
import webbrowser
webbrowser.open = lambda address: print("opening", address, flush=True)
from lessonkit.commands import parser
from lessonkit.widgets import server
server.BEAT, server.PATIENCE = 0.05, 0.6
{change}
import handwriting
parser.run("", handwriting.FLAGS, handwriting.MODES, "")
"""
STROKE = {"name": "pad", "value": [[40, 40], [200, 250]]}


class Served:
    """`collect`, running in a folder."""

    def __init__(self, folder, change=""):
        words = ["collect", str(folder), "--classes", "a,b"]
        call = [sys.executable, "-c", START.format(change=change), *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        self.child, self.folder = subprocess.Popen(call, cwd=ROOT, text=True, **pipes), folder
        self.printed = self.child.stdout.readline().split()[-1]
        opened = next(line for line in self.child.stdout if line.startswith("opening"))
        self.address = urlsplit(opened.split()[1])
        self.send({"name": "look"})

    def ask(self, name, body=None, path=None, **headers):
        link = http.client.HTTPConnection(self.address.netloc, timeout=30)
        link.request("POST" if body else "GET", (path or self.address.path) + name, body, headers)
        return link.getresponse()

    def send(self, event):
        with self.ask("event", json.dumps(event)) as response:
            return json.load(response)

    def ending(self):
        out, err = self.child.communicate(timeout=30)
        return self.child.returncode, out, err

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.wait()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("served")) as one:
        yield one


def test_it_prints_and_opens_a_secret_address_on_this_computer_only(served):
    assert served.printed == served.address.geturl()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", served.printed)


def test_the_page_and_all_that_it_needs_come_from_the_server(served):
    page = served.ask("")
    assert "default-src 'self'" in page.getheader("Content-Security-Policy")
    names = re.findall(r'(?:src|href)="([\w.]+)"', page.read().decode())
    assert sorted(names) == ["serve.js", "widget.css"]
    for name in [*names, "widget.js"]:
        response = served.ask(name)
        assert response.status == 200
        assert set(re.findall(rb"https?://[\w.]+", response.read())) <= {b"http://www.w3.org"}


def test_a_request_without_the_secret_or_for_any_other_file_is_refused(served):
    secret = served.address.path
    for path in ("/", secret[:-2] + "/", secret[:-1] + "x/", "/%C3%A9/"):
        assert served.ask("", path=path).status == 403
        assert served.ask("here", path=path).status == 403
        assert served.ask("event", '{"name": "look"}', path=path).status == 403
    for name in ("../server.py", "index.html/..", "event"):
        assert served.ask(name).status == 403


def test_a_bad_or_huge_event_is_refused_and_the_widget_goes_on(served):
    assert served.ask("event", b"\xff{").status == 400
    assert served.ask("event", '{"name": "pad", "value": "a"}').status == 400
    for length in (str(MOST_BYTES + 1), "-1", "9" * 5000):
        assert served.ask("event", " ", **{"Content-Length": length}).status == 413
    assert served.send({"name": "look"})["title"] == "Collect drawings"


def test_it_outlives_a_reload_and_a_second_tab_and_ends_when_the_last_tab_closes(tmp_path):
    with Served(tmp_path) as served:
        served.ask("here").close()
        reloaded, second = served.ask("here"), served.ask("here")
        served.send(STROKE)
        second.close()
        time.sleep(1)  # longer than its patience, with no event: a tab in the background
        assert served.child.poll() is None
        reloaded.close()
        status, out, err = served.ending()
    assert (status, err) == (0, "") and "left on the pad is saved as" in out
    assert len(list(tmp_path.glob("a/*.png"))) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="these signals cannot be sent there")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_ctrl_c_ends_it_quietly_and_keeps_the_drawing(tmp_path, name):
    with Served(tmp_path) as served:
        served.send(STROKE)
        served.child.send_signal(getattr(signal, name))
        status, _, err = served.ending()
    assert (status, err, len(list(tmp_path.glob("a/*.png")))) == (130, "", 1)


def test_an_error_in_the_python_is_shown_in_the_terminal_and_keeps_the_drawing(tmp_path):
    change = "from lessonkit.widgets import pads; pads.Pad.undo = lambda pad: 1 / 0"
    with Served(tmp_path, change) as served:
        served.send(STROKE)
        assert served.ask("event", '{"name": "Undo"}').status == 500
        status, _, err = served.ending()
    assert status == 1 and "ZeroDivisionError" in err
    assert len(list(tmp_path.glob("a/*.png"))) == 1
