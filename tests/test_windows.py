"""The windows, really open on a virtual screen and worked with a real mouse pointer."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import digits
from digits import weights_of
from lessonkit import datasets
from lessonkit.charts import regions
from lessonkit.charts.canvas import BLUE, ORANGE
from lessonkit.commands import gate, momo
from lessonkit.datasets.points import of_shape
from lessonkit.disk.drawings import Collection
from lessonkit.windows import frame
from lessonkit.windows.turns import Run

from conftest import ROOT
from makers import SEVEN, SHAPES, shape_folders


@pytest.fixture(scope="session")
def screen():
    """A display of our own, so that nobody's real pointer is moved."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    tkinter = pytest.importorskip("tkinter")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-terminate"]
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
        """The one widget whose path ends in this way."""
        every = [self.window]
        for widget in every:
            every += widget.winfo_children()
        (found,) = (widget for widget in every if str(widget).endswith(f".{name}"))
        return found

    def says(self, name, start):
        self.until(lambda: self.text(name).startswith(start))

    def press(self, name):
        self.click(self.widget(name))

    def choose(self, name, text):
        (button,) = (b for b in self.widget(name).winfo_children() if b.cget("text") == text)
        self.click(button)

    def pick_class(self, place):
        tally = self.widget("tally")
        x, y, _, height = tally.bbox(tally.get_children()[place])
        self.drag(tally, [(x + 30, y + height // 2)])

    def tally(self):
        table = self.widget("tally")
        return {table.item(k, "text"): int(table.set(k, "count")) for k in table.get_children()}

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
        self.window.update()

    def slide(self, name, value):
        (slider,) = self.widget(f"controls.{name}").winfo_children()
        self.drag(slider, [slider.coords(), slider.coords(value)])

    def draw(self, strokes, scale=2.4, left=20):
        for stroke in strokes:
            points = [(left + round(x * scale), 20 + round(y * scale)) for x, y in stroke]
            self.drag(self.widget("paper"), points)

    def sees(self, picture):
        self.until(lambda: self.shown[-1].pixels == picture.pixels)
        photo, x, y = self.widget("picture").cget("image"), 250, 260
        on_screen = self.window.tk.splitlist(self.window.tk.call(photo, "get", x, y))
        assert bytes(map(int, on_screen)) == picture.get(x, y).to_bytes(3, "big")


@pytest.fixture
def use(run, screen, monkeypatch):
    """Runs a command, and hands its window to a function, which closes it or returns None."""
    monkeypatch.setenv("DISPLAY", screen)
    shown, show, keep_open = [], frame.show, frame.keep_open
    monkeypatch.setattr(frame, "show", lambda photo, b: (shown.append(b), show(photo, b)))

    def use(command, work):
        def worked(window):
            window.after(0, lambda: work(User(window, shown)) or window.destroy())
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
        user.draw([[(84, 4), (40, 100)]], scale=1.2, left=170)
        user.says("words", "1 (")
        user.draw([SEVEN[0][:2]], scale=1.2, left=170)
        user.says("words", "7 (")
        tidied = user.shown[-1].pixels
        user.press("tidy")
        user.until(lambda: user.shown[-1].pixels != tidied)
        user.press("tidy")
        user.draw([[(50, 4), (46, 100)]], scale=1.2, left=270)
        user.says("words", "71 (")
        user.press("undo")
        user.says("words", "7 (")
        user.press("clear")
        user.says("words", "Write a digit")
        user.do("key", "ctrl+z")  # brings back what was cleared
        user.says("words", "7 (")
        user.do("key", "BackSpace")
        user.says("words", "Write a digit")
        user.draw([[(0, -4), (9, -15), (80, -15), (30, 100)]], left=170)  # above the page
        user.says("words", "7 (")

    assert use("handwriting.py draw", work).status == 0


def test_the_pad_has_a_key_to_names_that_our_font_lacks(use, run):
    shape_folders(Path("d"), each=3, names=["box", "\u043a\u043e\u0442", "roof"])
    run("digits.py train --data d --hidden 0 --epochs 1 --save m.json")

    def work(user):
        ((drawn, name),) = user.shown[-1].key.items()
        assert (name, user.text("key")) == ("\u043a\u043e\u0442", f"{drawn} {name}")

    assert use("handwriting.py draw --model m.json", work).status == 0


def drawings(folder="d"):
    return sorted(p.parent.relative_to(folder).as_posix() for p in Path(folder).rglob("*.png"))


def test_collecting_keeps_classes_even_saves_at_once_and_leads_to_a_reader(use, run):
    def collect(names):
        def work(user):
            user.click(user.widget("buttons.save"))
            user.until(lambda: "Not saved" in user.text("status"))
            for name in names:
                assert user.text("words") == f"Draw: {name}"
                before = len(list(Path("d", name).glob("*.png")))
                user.draw(SHAPES[name], scale=2.4 - before)  # copies would count as one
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


def test_a_drawing_saved_under_the_wrong_class_is_taken_back_and_moved(use):
    def work(user):
        user.draw(SHAPES["roof"])
        user.press("save")
        user.says("status", "Saved as box")
        content = next(Path("d/ann/box").iterdir()).read_bytes()
        user.draw([[(0, 0), (90, 90)]])
        user.press("take back")  # it would wipe out the new drawing
        user.says("status", "Save or clear")
        user.press("clear")
        user.press("take back")
        user.says("status", "Taken out of box")
        assert (drawings(), user.tally()) == ([], {"box": 0, "roof": 0})
        user.pick_class(1)
        user.says("words", "Draw: roof")
        user.press("save")
        user.until(lambda: user.tally() == {"box": 0, "roof": 1})
        assert next(Path("d/ann/roof").iterdir()).read_bytes() == content
        user.draw(SHAPES["box"])
        user.press("save")
        user.press("take back")  # and closing now must not put it back
        user.says("status", "Taken out of box")

    assert use("handwriting.py collect d --classes box,roof --writer ann", work).status == 0
    assert drawings() == ["ann/roof"]
    for writer, counts in (("ANN", {"box": 0, "roof": 1}), ("bo", {"box": 0, "roof": 0})):
        assert Collection(Path("d"), [], writer).counts == counts


@pytest.mark.parametrize("how", ["Escape", "the close box", signal.SIGINT, signal.SIGTERM], ids=str)
def test_a_drawing_left_on_the_pad_is_saved_however_the_window_closes(use, how):
    def work(user):
        user.draw(SHAPES["cross"][:1])
        if how == "Escape":
            user.do("key", how)
        elif how == "the close box":
            user.window.after(0, user.window.tk.call, user.window.protocol("WM_DELETE_WINDOW"))
        else:
            signal.raise_signal(how)
        return True

    result = use("handwriting.py collect d --classes a,b", work)
    assert (drawings(), result.status) == (["a"], 0 if isinstance(how, str) else 130)
    assert "left on the pad is saved as" in result.out


def test_classes_and_writers_are_not_taken_for_one_another(run):
    shape_folders(Path("d/ann"), each=1)
    shape_folders(Path("e"), each=1)
    assert "add --writer" in run("handwriting.py collect d").refusal()
    assert "is a class" in run("handwriting.py collect e --writer Box").refusal()
    for name in ("", "../up", "nul"):
        assert "--writer" in run("handwriting.py collect d --writer", name).refusal()


def test_a_last_drawing_whose_folder_has_failed_is_kept_elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    collection = Collection(tmp_path / "d", ["a"])
    (tmp_path / "d").touch()
    assert collection.rescue("a", b"drawing").read_bytes() == b"drawing"


@pytest.fixture
def runs(monkeypatch):
    """Every run that a live window has made."""
    made, make = [], Run.__init__
    monkeypatch.setattr(Run, "__init__", lambda run, *a: (made.append(run), make(run, *a))[1])
    return made


def test_the_playground_steps_pauses_resets_and_follows_its_choices(use, runs):
    def work(user):
        first, picture = weights_of(runs[0].net), user.shown[-1].pixels
        user.press("step")
        user.until(lambda: user.shown[-1].pixels != picture)
        assert (runs[0].log.epochs(), user.text("start")) == (1, "Start")
        user.press("start")
        user.until(lambda: runs[0].log.epochs() > 1 and user.text("start") == "Pause")
        user.press("start")
        user.until(lambda: user.text("start") == "Start" and not runs[0].turn)
        user.choose("rate", "0.01")
        user.says("status", "rate 0.01")
        assert len(runs) == 1
        user.press("reset")
        user.until(lambda: user.shown[-1].pixels == picture)
        assert weights_of(runs[-1].net) == first
        for name, text in (("shape", "xor"), ("squash", "tanh"), ("layers", "3"), ("neurons", "2")):
            user.choose(name, text)
        user.until(lambda: f"{runs[-1].net}".startswith("a 2-2-2-2-2 tanh"))
        xor = of_shape("xor", 20, 0.02, 1)
        assert runs[-1].training == xor.ready(xor.training)

    assert use("playground.py play --points 20 --layers 3", work).status == 0


def test_clicked_points_are_drawn_under_the_pointer_and_learned(use, runs):
    def work(user):
        user.choose("shape", "blank")
        user.says("status", "Click the square")
        user.press("start")  # there is nothing to train on yet
        x0, y0, _, _ = regions.map_area(runs[-1].net)
        for name, color, x in (("blue", BLUE, x0 + 100), ("orange", ORANGE, x0 + 300)):
            user.choose("a click adds", name)
            user.drag(user.widget("picture"), [(x, y0 + 75)])
            user.until(lambda x=x, color=color: user.shown[-1].get(x, y0 + 75) == color)
        user.drag(user.widget("picture"), [(x0 - 40, y0 + 75)])  # off the map
        user.do("key", "space")
        user.says("status", "Done")
        assert runs[-1].log.rows[-1].train[:2] == (2, 2)
        user.do("key", "ctrl+z", "ctrl+z")
        user.says("status", "Click the square")

    assert use("playground.py play --points 20 --layers 3 --epochs 4 --rate 1", work).status == 0


def test_a_network_that_blows_up_stops_and_the_window_says_why(use):
    def work(user):
        user.press("start")
        user.says("status", "It blew up")
        assert user.text("start") == "Start"

    assert use("playground.py play --points 20 --layers 3 --rate 1e20", work).status == 0


def test_the_digits_window_trains_the_network_that_train_does_and_reads_with_it(use, runs):
    def work(user):
        assert runs[0].log.rows[0].test.accuracy < 0.3  # the lines start from guessing
        for name, text in (("examples", "100"), ("hidden neurons", "8"), ("squash", "tanh")):
            user.choose(name, text)
        user.press("start")
        user.says("status", "Done")
        user.draw([[(50, 4), (46, 100)]], scale=1.5)
        user.says("words", "1 (")

    assert use("digits.py play --hidden 0 --epochs 3", work).status == 0
    recipe = digits.Recipe(8, "tanh", epochs=3)
    net = digits.untrained(recipe, 10)
    digits.train(net, datasets.for_training(count=100, tests=0).training, recipe)
    assert (weights_of(runs[-1].net), runs[-1].log.epochs()) == (weights_of(net), 3)


def test_apples_old_tk_is_named_as_the_cause(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", SimpleNamespace(TkVersion=8.5))
    monkeypatch.setattr(frame, "sys", SimpleNamespace(platform="darwin"))
    assert "Tk 8.5" in run("momo.py play").refusal()


def test_ctrl_c_closes_a_window_quietly(screen):
    env = {**os.environ, "DISPLAY": screen}
    command = [sys.executable, ROOT / "momo.py", "play"]
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE) as child:
        search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "momos"]
        subprocess.run(search, env=env, check=True, timeout=20, capture_output=True)
        child.send_signal(signal.SIGINT)
        assert (child.wait(20), child.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    ("command", "instead"),
    [
        ("gate.py play", "try --gate"),
        ("momo.py play", "--rate"),
        ("playground.py play", "train --shot"),
        ("digits.py play --examples 10 --classes 0,1", "train --shot"),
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
def test_a_class_that_cannot_be_a_folder_is_refused_and_nothing_is_made(run, monkeypatch, names):
    monkeypatch.setitem(sys.modules, "tkinter", None)  # so that a name let through opens no window
    refusal = run("handwriting.py collect d --classes", names).refusal()
    assert "--classes: " in refusal or "the class name" in refusal
    assert os.listdir() == []
