"""Every widget in headless Chromium: by touch at a phone's size, and by mouse at a projector's."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import ROOT

api = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.slow
SCREENS = {"phone": (360, 640), "projector": (1920, 1080)}
SEVEN = [(0.4, 0.2), (0.6, 0.2), (0.48, 0.8)]
api.expect.set_options(timeout=20_000)

# What is wrong with the layout and the labels, as a list of sentences.
FAULTS = """() => {
  const faults = [], page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("it scrolls sideways");
  if (innerWidth > 1000 && page.scrollHeight > innerHeight) faults.push("it is too tall");
  const panels = document.querySelector(".panels").getBoundingClientRect();
  if (innerWidth > 1900 && panels.bottom < 0.8 * innerHeight) faults.push("it is too small");
  for (const one of document.querySelectorAll(".widget *")) {
    const box = one.getBoundingClientRect(), words = one.children.length ? "" : one.textContent;
    if (!box.width) continue;
    if (box.left < 0 || box.right > innerWidth) faults.push(`${one.outerHTML} is cut off`);
    if (words && parseFloat(getComputedStyle(one).fontSize) < 12) faults.push(`${words} is tiny`);
    if (one.matches("input, select") && !one.labels.length) faults.push("a control has no label");
    if (one.matches("img:not(.under)") && !one.alt) faults.push("a picture has no words");
    if (one.matches("img") && one.complete && !one.naturalWidth) faults.push("a picture is broken");
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def browser():
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        chromium.close()


class Visitor:
    """Works the web page of a command that is running."""

    def __init__(self, page, child, touch):
        self.page, self.child, self.touch = page, child, touch

    def rest(self):
        self.page.wait_for_selector(".view[data-next=rest]", timeout=60_000)

    def sees(self, words):
        api.expect(self.page.locator(".panels")).to_contain_text(words)

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        button.tap() if self.touch else button.click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def drag(self, selector, shares):
        """Press, move and lift. Each place is a share of the way across the element and down it."""
        target = self.page.locator(selector).first
        target.evaluate("one => one.scrollIntoView({block: 'center'})")
        box = target.bounding_box()
        spots = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares]
        if self.touch:
            screen = self.page.context.new_cdp_session(self.page)
            for k, (x, y) in enumerate(spots):
                touch = {
                    "type": "touchMove" if k else "touchStart",
                    "touchPoints": [{"x": x, "y": y}],
                }
                screen.send("Input.dispatchTouchEvent", touch)
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.move(*spots[0])
            self.page.mouse.down()
            for spot in spots[1:]:
                self.page.mouse.move(*spot)
            self.page.mouse.up()


@pytest.fixture
def visit(browser, tmp_path, monkeypatch):
    """Opens a command's widget. At the end, its layout must be sound and its console empty."""
    monkeypatch.chdir(tmp_path)

    @contextlib.contextmanager
    def visit(command, screen="projector"):
        script, *words = command.split()
        call, env = [sys.executable, ROOT / script, *words], {**os.environ, "BROWSER": "true"}
        (width, height), touch, errors = SCREENS[screen], screen == "phone", []
        context = browser.new_context(viewport={"width": width, "height": height}, has_touch=touch)
        with subprocess.Popen(call, env=env, stdout=subprocess.PIPE, text=True) as child:
            try:
                address = next(line for line in child.stdout if "http://" in line).split()[-1]
                page = context.new_page()
                page.on("pageerror", lambda error: errors.append(error))
                page.on("console", lambda message: errors.append(message.text))
                page.on(
                    "request", lambda r: r.url.startswith((address, "data:")) or errors.append(r)
                )
                page.goto(address)
                visitor = Visitor(page, child, touch)
                visitor.rest()
                yield visitor
                if not page.is_closed():
                    visitor.rest()
                    assert (page.evaluate(FAULTS), errors) == ([], [])
                    page.set_viewport_size({"width": 1024, "height": 768})
                    assert page.evaluate(FAULTS) == []
            finally:
                context.close()
                child.kill()

    return visit


@pytest.mark.parametrize("screen", SCREENS)
def test_the_gate(visit, screen):
    with visit("gate.py play", screen) as user:
        user.drag("[data-name=bias]", [(0.42, 0.5), (0.3, 0.5), (0.26, 0.5)])
        user.sees("AND: 4 of 4 right")
        user.press("XOR")
        user.sees("XOR: 1 of 4 right")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_bowl(visit, screen):
    with visit("momo.py play", screen) as user:
        user.press("Step")
        user.sees("140.25")
        user.page.get_by_label("learning rate").fill("0.15")
        user.sees("It runs away")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_filter(visit, screen):
    with visit("conv.py play", screen) as user:
        user.drag("[data-name=picture]", [(0.1, 0.1), (0.5, 0.5), (0.95, 0.95)])
        user.sees("row 10, column 10")
        user.press("Step")
        user.sees("row 1, column 1.")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_pad(visit, screen):
    with visit("handwriting.py draw", screen) as user:
        user.drag(".pad .surface", SEVEN)
        user.sees("7 (")
        user.drag(".pad .surface", [(0.71, 0.2), (0.7, 0.8)])
        user.sees("71 (")
        user.press("Undo")
        user.sees("7 (")
        assert user.page.locator("polyline").count() == 1


@pytest.mark.parametrize("screen", SCREENS)
def test_the_digits(visit, screen):
    with visit("digits.py play --examples 60 --classes 0,1,7 --epochs 3", screen) as user:
        user.page.get_by_label("hidden neurons", exact=True).select_option("8")
        user.drag(".pad .surface", [(0.3, 0.2), (0.7, 0.2), (0.45, 0.8)])
        user.press("Start")
        user.sees("Done")
        user.sees("196-8-3")
        assert user.page.locator(".layer span").count() == 8


@pytest.mark.parametrize("screen", SCREENS)
def test_the_playground(visit, screen):
    with visit("playground.py play --points 40 --epochs 5", screen) as user:
        user.page.get_by_label("shape").select_option("blank")
        user.sees("Click the square")
        user.drag("[data-name=square]", [(0.3, 0.3)])
        user.press("orange")
        user.drag("[data-name=square]", [(0.8, 0.6)])
        user.press("Start")
        user.sees(re.compile(r"100\.0%on all 2.*Done"))


@pytest.mark.parametrize("screen", SCREENS)
def test_collecting(visit, screen):
    with visit(f"handwriting.py collect d --classes &lt;b&gt;,{'long' * 30}", screen) as user:
        user.sees("Draw: &lt;b&gt;")  # a name stays text
        user.drag(".pad .surface", SEVEN)
        user.press("Save")
        user.sees("Saved as &lt;b&gt;")
        assert len(list(Path("d/&lt;b&gt;").iterdir())) == 1
        user.press("Take back")
        user.sees("Taken out of")


def test_a_reload_keeps_the_drawing_and_closing_the_tab_saves_it(visit):
    with visit("handwriting.py collect d --classes a,b") as user:
        user.drag(".pad .surface", SEVEN)
        user.press("b 0")
        user.sees("Draw: b")
        user.page.reload()
        user.page.wait_for_timeout(4000)  # longer than the server's patience
        assert (user.child.poll(), user.page.locator("polyline").count()) == (None, 1)
        user.page.close()
        assert user.child.wait(30) == 0
    assert len(list(Path("d/b").iterdir())) == 1


def test_the_page_says_when_its_command_has_ended(visit):
    with visit("gate.py play") as user:
        user.child.terminate()
        api.expect(user.page.get_by_role("alert")).to_contain_text("has ended")
        user.page.close()


def test_the_keyboard_alone_draws_and_saves(visit):
    with visit("handwriting.py collect d --classes a,b") as user:
        user.keys("Tab", "Space", *["ArrowDown"] * 6, *["ArrowRight"] * 6, "Space", "Enter")
        user.sees("Saved as a")
        user.keys("Space", *["ArrowUp"] * 6, "Space", "Control+z", "Enter")
        user.sees("Not saved")


def test_the_keyboard_alone_trains_and_adds_a_point(visit):
    with visit("playground.py play --points 20 --layers 2 --epochs 3") as user:
        user.keys("ArrowRight")
        user.sees("epoch1")
        user.keys("Space")
        user.sees("Done")
        user.page.locator("[data-name=square]").focus()
        user.keys("ArrowLeft", "Space", "Home")
        user.sees(re.compile("epoch0.*on all 21"))


def test_a_fast_drag_sends_only_its_latest_position(visit):
    with visit("gate.py play") as user:
        sent = []
        user.page.on("request", lambda request: sent.append(request.post_data_json))
        user.page.get_by_label("bias").evaluate(
            """slider => { for (let to = 3; to >= -1.5; to -= 0.25) {
                 slider.value = to;
                 slider.dispatchEvent(new Event("input", {bubbles: true}));
               } }"""
        )
        user.sees("4 of 4")
        assert [event["value"] for event in sent if event and "value" in event] == [3, -1.5]


def test_the_usual_playground_learns_the_spiral_as_in_the_readme(visit):
    with visit("playground.py play") as user:
        user.page.set_viewport_size({"width": 1024, "height": 720})
        user.keys("Space")
        user.sees("Epoch")
        user.rest()
        user.sees("test100.0%")
        if shot := os.environ.get("NEURONS_SHOT"):
            user.page.screenshot(path=ROOT / shot)
        user.page.set_viewport_size({"width": 1920, "height": 1080})
