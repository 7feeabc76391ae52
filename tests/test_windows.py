"""The windows, really open on a virtual screen and worked with a real mouse pointer."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lessonkit.commands import gate, momo
from lessonkit.windows import frame

from conftest import ROOT
from makers import SEVEN, SHAPES


@pytest.fixture(scope="session")
def screen():
    """A display of our own, so that nobody's real pointer is moved."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    tkinter = pytest.importorskip("tkinter")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1200x800x24", "-terminate"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    display = ":" + server.stdout.readline().strip()
    tkinter.Tk(screenName=display).destroy()  # Tk stays connected, so the server ends when we do
    return display


class User:
    """Works one open window."""

    def __init__(self, window, shown):
        self.window, self.shown = window, shown
        self.until(window.winfo_viewable)
        window.focus_force()  # the job of a window manager, which this screen lacks

    def until(self, happened):
        deadline = time.monotonic() + 20
        while self.window.update() or not happened():
            assert time.monotonic() < deadline, "the window did not respond"
            time.sleep(0.005)

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)

    def widget(self, name):
        return self.window.nametowidget(name)

    def text(self, name):
        return self.widget(name).cget("text")

    def click(self, widget):
        self.drag(widget, [(widget.winfo_width() // 2, widget.winfo_height() // 2)])

    def drag(self, widget, points):
        for k, (x, y) in enumerate(points):
            press = [] if k else ["mousedown", 1]
            self.do("mousemove", widget.winfo_rootx() + x, widget.winfo_rooty() + y, *press)
            self.window.update()  # or Tk would merge the moves into one
        self.do("mouseup", 1)

    def slide(self, name, value):
        (slider,) = self.widget(f"controls.{name}").winfo_children()
        self.drag(slider, [slider.coords(), slider.coords(value)])

    def draw(self, strokes, scale=2.4):
        for stroke in strokes:
            points = [(20 + round(x * scale), 20 + round(y * scale)) for x, y in stroke]
            self.drag(self.widget("paper"), points)

    def sees(self, picture):
        self.until(lambda: self.shown[-1].pixels == picture.pixels)
        photo, x, y = self.widget("picture").cget("image"), 250, 260
        on_screen = self.window.tk.splitlist(self.window.tk.call(photo, "get", x, y))
        assert bytes(map(int, on_screen)) == picture.get(x, y).to_bytes(3, "big")


@pytest.fixture
def use(run, screen, monkeypatch):
    """Runs a command, and hands its window to a function until that returns."""
    monkeypatch.setenv("DISPLAY", screen)
    shown, show, keep_open = [], frame.show, frame.keep_open
    monkeypatch.setattr(frame, "show", lambda photo, b: (shown.append(b), show(photo, b)))

    def use(command, work):
        def worked(window):
            window.after(0, lambda: (work(User(window, shown)), window.destroy()))
            keep_open(window)

        monkeypatch.setattr(frame, "keep_open", worked)
        return run(command)

    return use


def test_the_gate_follows_its_sliders_and_its_choice(use):
    def work(user):
        user.sees(gate.square("AND", [1, 1], -0.5))
        user.slide("bias", -1.75)
        user.sees(gate.square("AND", [1, 1], -1.75))
        user.slide("weight 2", -2)
        user.click(user.widget("controls.gate").winfo_children()[3])
        user.sees(gate.square("XOR", [1, -2], -1.75))

    assert use("gate.py play", work).status == 0


def test_momo_steps_and_starts_again(use):
    def work(user):
        step, again = user.widget("controls.step").winfo_children()
        for count in (1, 2):
            user.click(step)
            user.sees(momo.bowl(0.05, 100, count))
        user.slide("learning rate", 0.15)
        user.slide("first guess", 200)
        user.sees(momo.bowl(0.15, 200, 2))
        user.click(again)
        user.sees(momo.bowl(0.15, 200, 0))

    assert use("momo.py play", work).status == 0


def test_the_pad_reads_after_every_stroke_with_undo_tidy_and_clear(use):
    def work(user):
        def says(start):
            user.until(lambda: user.text("words").startswith(start))

        user.draw([[(84, 4), (40, 100)]], scale=0.9)
        says("1 (")
        user.draw([SEVEN[0][:2]], scale=0.9)
        says("7 (")
        tidied = user.shown[-1].pixels
        user.click(user.widget("buttons.tidy"))
        user.until(lambda: user.shown[-1].pixels != tidied)
        user.click(user.widget("buttons.tidy"))
        user.click(user.widget("buttons.undo"))
        says("1 (")
        user.click(user.widget("buttons.clear"))
        says("Draw in the square")

    assert use("handwriting.py draw", work).status == 0


def test_collecting_keeps_classes_even_saves_at_once_and_leads_to_a_reader(use, run):
    def collect(names):
        def work(user):
            user.click(user.widget("buttons.save"))
            user.until(lambda: "Not saved" in user.text("status"))
            for name in names:
                assert user.text("words") == f"Draw: {name}"
                before = len(list(Path("d", name).glob("*.png")))
                user.draw(SHAPES[name])
                user.do("key", "Return")
                user.until(lambda n=name, b=before: len(list(Path("d", n).glob("*.png"))) == b + 1)

        return work

    first = use("handwriting.py collect d --classes box,cross,roof", collect([*SHAPES, "box"]))
    assert "d holds box: 2, cross: 1, roof: 1" in first.out
    assert (
        "box: 2, cross: 2, roof: 2"
        in use("handwriting.py collect d", collect(["cross", "roof"])).out
    )
    run("digits.py train --data d --hidden 0 --epochs 20 --save m.json")

    def work(user):
        user.draw(SHAPES["roof"], scale=1.5)
        user.until(lambda: user.text("words").startswith("roof ("))

    assert use("handwriting.py draw --model m.json", work).status == 0


def test_ctrl_c_closes_a_window_quietly(screen):
    env = {**os.environ, "DISPLAY": screen}
    with subprocess.Popen(
        [sys.executable, ROOT / "momo.py", "play"],
        env=env,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "momos"]
        subprocess.run(search, env=env, check=True, timeout=20, capture_output=True)
        child.send_signal(signal.SIGINT)
        assert (child.wait(20), child.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    ("command", "instead"),
    [
        ("gate.py play", "try --gate"),
        ("momo.py play", "--rate"),
        ("handwriting.py draw", "read PICTURE"),
        ("handwriting.py collect d --classes a,b", "paint program"),
    ],
)
def test_without_tk_or_a_display_one_line_says_what_to_do(run, monkeypatch, command, instead):
    if sys.platform == "linux":
        monkeypatch.delenv("DISPLAY", raising=False)
        assert instead in run(command).refusal()
    monkeypatch.setitem(sys.modules, "tkinter", None)
    assert "python3-tk" in run(command).refusal()
    assert instead in run(command).refusal()


@pytest.mark.parametrize(
    "names", ["../up,b", "a/b,c", ".hidden,b", "nul,b", "a,A", "a,,b", "a\x1b,b"]
)
def test_a_class_that_cannot_be_a_folder_is_refused_and_nothing_is_made(run, names):
    assert "class" in run("handwriting.py collect d --classes", names).refusal()
    assert os.listdir() == []
