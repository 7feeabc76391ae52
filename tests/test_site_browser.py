"""The built site in Chromium, at a phone's size. `.ci/site` builds it, and sets NEURONS_SITE."""

import gzip
import io
import os
import random
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from lessonkit.disk import SAMPLES
from tools.site_visit import PHONE, Host, Tab, chromium

from conftest import ROOT

pytestmark = pytest.mark.skipif(not os.environ.get("NEURONS_SITE"), reason="run by .ci/site")
SHEETS = (ROOT / "docs/worksheets.md").read_text(encoding="utf-8").split("\n## ")[1:]
SHAPES = {  # one stroke each, in parts of the pad
    "cat": [(0.2, 0.8), (0.2, 0.2), (0.5, 0.5), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)],
    "fish": [(0.1, 0.5), (0.5, 0.35), (0.9, 0.65), (0.9, 0.35), (0.5, 0.65), (0.1, 0.5)],
    "house": [(0.2, 0.9), (0.2, 0.5), (0.5, 0.1), (0.8, 0.5), (0.8, 0.9), (0.2, 0.9)],
    "7": [(0.3, 0.2), (0.7, 0.2), (0.45, 0.85)],
}
QUICK_MODEL = "python digits.py train --examples 100 --epochs 1 --hidden 2 --save mine.json"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def host(tmp_path):
    """A plain host, which has the site in a subfolder."""
    shutil.copytree(os.environ["NEURONS_SITE"], tmp_path / "host/school/unit")
    with Host(tmp_path / "host") as host:
        host.site, host.folder = f"{host.address}school/unit/", tmp_path / "host/school/unit"
        yield host


@pytest.fixture
def phone(browser, host):
    """Opens tabs on one phone. None may raise an error, or ask anything of another host."""
    context = browser.new_context(viewport=PHONE, has_touch=True)
    tabs, asked = [], []
    context.on("request", lambda request: asked.append(request.url))

    def new_tab(address=host.site):
        tabs.append(Tab(context, address))
        return tabs[-1]

    new_tab.context = context
    yield new_tab
    context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert [a for a in asked if not a.startswith((host.site, "blob:", "data:", "file:"))] == []


def saved_work(tab, folder, name="Asha"):
    tab.go("work")
    tab.typed = name
    with tab.page.expect_download() as download:
        tab.press("Save my work")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def edit(tab, name, text=None):
    tab.go(f"edit/{name}")
    tab.page.locator("#file-name", has_text=name).wait_for()
    editor = tab.page.locator(".cm-content")
    editor.wait_for()
    if text is not None:
        editor.press("Control+a")
        tab.page.keyboard.insert_text(text)
        tab.page.locator("#saved", has_text="Saved").wait_for()
    return editor


def run_file(tab):
    tab.press("Run", runner := tab.page.locator("#file-run .runner"))
    return tab.ended(runner)


def at_rest(widget):
    widget.locator("[data-next=rest]").wait_for()


def draw(tab, widget, shape, rng=random.Random(1)):  # noqa: B008
    (pad := widget.locator(".surface")).scroll_into_view_if_needed()
    box = pad.bounding_box()
    for at, spot in enumerate(SHAPES[shape]):
        x, y = (part + rng.uniform(-0.06, 0.06) for part in spot)
        tab.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        if not at:
            tab.page.mouse.down()
    tab.page.mouse.up()


def collect(tab, widget, count):
    """The widget asks for the classes in turn."""
    for at in range(count):
        before = widget.inner_text()
        draw(tab, widget, ["cat", "fish", "house"][at % 3])
        widget.get_by_role("button", name=re.compile("^Save")).click()
        changed = "([widget, before]) => widget.innerText !== before"
        tab.page.wait_for_function(changed, arg=[widget.element_handle(), before])
        at_rest(widget)


def work(tab, widget, line):
    """Do with a widget what its worksheet asks."""
    at_rest(widget)
    if "gate.py" in line:
        widget.get_by_label("bias").fill("-1.5")
        widget.get_by_text("4 of 4").wait_for()
    elif "momo.py" in line:
        tab.press("Step", widget)
        widget.get_by_text("140.2").first.wait_for()
    elif "digits.py" in line:
        tab.press("Start", widget)
        reached = "80.8%" if "--examples 100" in line else "Epoch 2"  # the end, or well begun
        widget.get_by_text(reached).first.wait_for()
    elif "collect" in line:
        collect(tab, widget, 15 if "--writer" in line else 6)
    else:
        draw(tab, widget, shape := "house" if "shapes" in line else "7")
        widget.locator(".good", has_text=shape).wait_for()


def photo(sample, folder, scale=2, sideways=False):
    """A sample page as a phone would save it."""
    from PIL import Image

    page = Image.open(SAMPLES / sample).convert("RGB")
    page, exif = page.resize((page.width * scale, page.height * scale)), Image.Exif()
    if sideways:
        page, exif[0x0112] = page.rotate(90, expand=True), 6
    page.save(path := folder / f"{Path(sample).stem}.jpg", quality=90, exif=exif)
    return path


def test_a_pupil_goes_through_every_worksheet(phone, host, tmp_path):
    albums = {
        "photos": [photo(f"class/writer-{writer}.png", tmp_path) for writer in "abc"],
        "new-photos": [photo("class/writer-d.png", tmp_path, scale=6, sideways=True)],
    }
    tab, said = phone(), {}
    assert len(SHEETS) == 8
    for number, sheet in enumerate(SHEETS, 1):
        tab.page.get_by_role("link", name=f"Worksheet {number}:").click()
        runners = tab.page.locator(f"[data-view=worksheet-{number}] .runner").all()
        lines = [runner.locator("code").text_content() for runner in runners]
        assert lines == re.findall(r"^python .*", sheet, re.M)
        for runner, line in zip(runners, lines):
            if line == "python digits.py train --save mine.json" and number > 5:
                continue  # it is only for a pupil who has lost the file
            if album := runner.locator("code").get_attribute("data-photos"):
                tab.pick("Choose photos", albums[album], runner)
                runner.get_by_text(f"Kept as {album}/writer-").wait_for()
            tab.press("Run", runner)
            said[line] = tab.ended(runner)
            assert runner.get_attribute("data-status") == "0", (line, said[line])
            if runner.get_attribute("data-state") == "Close":
                work(tab, runner.locator(".widget"), line)
            pictures = runner.locator(".frame img").all()
            assert len(pictures) == len(re.findall(r"^wrote .*png", said[line], re.M))
            assert pictures or "--shot" not in line
            assert all(one.evaluate("p => p.decode().then(() => p.width)") for one in pictures)
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360, line
    turned = said["python handwriting.py cut new-photos --into new-people"]
    assert "40 new pictures" in turned and "sideways" not in turned
    assert max(Counter(host.sent).values()) == 1

    native = [sys.executable, ROOT / "digits.py", "train", "--save", "native.json"]
    subprocess.run(native, cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(saved_work(tab, tmp_path)) as archive:
        assert archive.read("mine.json") == (tmp_path / "native.json").read_bytes()
        assert len([n for n in archive.namelist() if re.match(r"drawings/.*png", n)]) == 15


def test_the_first_result_needs_little_and_the_answers_are_left_out(phone, host):
    tab = phone()
    tab.go("chapter")
    tab.press("Run", runner := tab.page.locator("[data-view=chapter] .runner").first)
    assert "bite" in tab.ended(runner)
    files = [Path(file).name if "." in file else "index.html" for file in host.sent]
    assert not [name for name in files if name.startswith(("digits", "editor", "hypothesis"))]
    assert sum(next(host.folder.rglob(name)).stat().st_size for name in files) <= 7_500_000

    names = zipfile.ZipFile(
        io.BytesIO(gzip.decompress(next(host.folder.glob("parts/project*")).read_bytes()))
    ).namelist()
    assert "neuron.py" in names and not [name for name in names if name.startswith("docs")]
    assert "92.23" not in tab.page.content()  # an answer of worksheet 3
    assert tab.page.locator("a[href*=solutions]").count() == 0


def test_the_camera_gives_a_photo_to_read_and_the_rest_of_the_site_can_be_kept(phone, tmp_path):
    tab = phone()
    tab.page.get_by_role("link", name="Read a photo").click()
    runner = tab.page.locator("[data-view=photo] .runner")
    assert runner.locator("input[capture=environment]").count() == 1
    tab.pick("Take a photo", [photo("number.png", tmp_path, sideways=True)], runner)
    runner.get_by_text("Kept as to-read/number.png").wait_for()
    tab.press("Run", runner)
    assert "number.png: 2083" in tab.ended(runner)

    tab.go("work")
    tab.page.get_by_role("button", name="Download the rest").click()
    tab.page.get_by_text("The whole site works with no internet").wait_for()


def test_an_edit_runs_lasts_and_can_be_taken_back(phone):
    tab = phone()
    original = (ROOT / "neuron.py").read_text(encoding="utf-8")
    edit(tab, "neuron.py", original.replace("do not play", "stay at home"))
    assert "stay at home" in (said := run_file(tab)) and "your changed neuron.py" in said
    tab.page.reload()
    assert "stay at home" in tab.run("python neuron.py --bias -2")
    tab.press("Get the original back")
    assert "do not play" in (said := run_file(tab)) and "changed" not in said
    tab.go("work")
    tab.page.get_by_text("You have no files yet.").wait_for()


def test_stop_ends_an_endless_loop_that_prints_and_loses_nothing(phone):
    tab = phone()
    tab.run("python neuron.py --shot before.png")
    tab.go("lessons")
    tab.typed = "loop.py"
    tab.press("New file")
    edit(tab, "loop.py", "n = 0\nwhile True: n += 1; print('line', n)")
    tab.press("Run", runner := tab.page.locator("#file-run .runner"))
    runner.locator("samp.cut").wait_for()
    tab.page.locator("#stop").click()
    assert tab.ended(runner).endswith("Stopped.")
    assert runner.locator("samp span").count() <= 1000

    runner = tab.start("python digits.py train --examples 10000")
    tab.page.locator("#busy-text", has_text=re.compile(r"%, .* left")).wait_for()
    tab.press("Stop", runner)
    assert tab.ended(runner).endswith("Stopped.")
    tab.go("work")
    tab.page.locator("summary").first.wait_for()
    assert tab.page.locator("summary").all_inner_texts() == ["before.png", "loop.py"]


def test_the_course_checks_an_exercise(phone):
    tab = phone()
    tab.run("python -m exercises 1")
    tab.page.get_by_role("link", name="Open my_exercises/ex01_step.py").click()
    solution = (ROOT / "exercises/solutions/ex01_step.py").read_text(encoding="utf-8")
    edit(tab, "my_exercises/ex01_step.py", solution)
    assert "1. step: done" in run_file(tab)
    tab.page.reload()
    assert " 1 of " in tab.run("python -m exercises list")


def test_two_tabs_share_their_work_and_lose_none_until_it_is_cleared(phone, tmp_path):
    one, two = phone(), phone()
    edit(one, "momo.py"), edit(two, "momo.py")
    edit(one, "momo.py", "print('from one')")
    edit(two, "momo.py", "print('from two')")
    copy = re.search(r"kept as (\S+py)", two.page.locator("#notice").inner_text())[1]
    assert one.run("python momo.py").startswith("from two")
    assert two.run(f"python {copy}").startswith("from one")
    one.run("python neuron.py --shot one.png")
    two.run("python neuron.py --shot two.png")
    assert {"one.png", "two.png"} <= set(zipfile.ZipFile(saved_work(one, tmp_path)).namelist())

    with two.page.expect_navigation():
        one.press("Clear my work")
    two.go("work")
    two.page.get_by_text("You have no files yet.").wait_for()


def test_work_that_version_1_stored_opens(phone, host):
    """The layout is spelt out here as docs/site.md gives it. This test must never change."""
    (host.folder / "blank.html").write_text("")
    tab = phone(f"{host.site}blank.html")
    tab.page.evaluate(
        """files => new Promise(done => {
            const request = indexedDB.open("neurons-by-hand", 1);
            request.onupgradeneeded = () => {
                const [bytes, stamps] = ["files", "stamps"].map(
                    name => request.result.createObjectStore(name));
                for (const [name, text] of Object.entries(files)) {
                    bytes.put(new TextEncoder().encode(text), name);
                    stamps.put("12345678", name);
                }
            };
            request.onsuccess = () => done(request.result.close());
        })""",
        {"momo.py": "import os; print(os.listdir('drawings'), 'मोमो')", "drawings/cat/": ""},
    )
    assert phone().run("python momo.py").startswith("['cat'] मोमो")


def test_it_works_offline_and_a_new_version_keeps_the_work(phone, host):
    tab = phone()
    tab.run(QUICK_MODEL)
    tab.page.evaluate("navigator.serviceWorker.ready")

    page, old = host.folder / "index.html", next(host.folder.glob("parts/project*"))
    old.rename(old.with_name("project-new.bin"))
    newer = page.read_text("utf-8").replace(old.name, "project-new.bin")
    page.write_text(newer.replace("Build and train", "Version two: train"), "utf-8")
    tab.page.reload()
    assert "test accuracy" in tab.run("python digits.py test --model mine.json")
    parts = Counter(Path(file).name.partition("-")[0] for file in host.sent if "parts/" in file)
    assert parts == {"worker": 1, "wasm": 1, "stdlib": 1, "digits": 1, "project": 2}

    host.server_close()
    phone.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.close()
    tab = phone()
    assert "Version two" in tab.page.locator(".lead").inner_text()
    assert "test accuracy" in tab.run("python digits.py test --model mine.json")
    assert "Connect to the internet" in tab.run("python -m exercises")


def test_the_single_file_works_with_no_host(phone, host, tmp_path):
    alone = shutil.copy(host.folder / "neurons-by-hand.html", tmp_path)
    tab = phone(Path(alone).as_uri())
    assert "test accuracy" in tab.run(QUICK_MODEL)
    tab.page.reload()
    assert "seven.png: " in tab.run(
        "python handwriting.py read lessonkit/samples/seven.png --model mine.json"
    )
    assert "weighted" in edit(tab, "neuron.py").inner_text()
    assert host.sent == []


def test_a_browser_that_keeps_nothing_says_so_and_still_saves_a_zip(phone, tmp_path):
    phone.context.add_init_script("indexedDB.open = () => { throw new DOMException('blocked') }")
    tab = phone()
    tab.run("python neuron.py --shot kept.png")
    assert "will not keep your work" in tab.page.locator("#not-kept:visible").inner_text()
    tab.press("Stop", runner := tab.start("python xor_train.py --rounds 100000"))
    tab.ended(runner)
    assert "kept.png" in zipfile.ZipFile(saved_work(tab, tmp_path)).namelist()


def test_a_teacher_trains_on_the_zips_of_a_class(phone, tmp_path):
    tab, zips = phone(), []
    for pupil in ("Asha", "Bikash", "Chandra"):
        line = "python handwriting.py collect drawings --classes cat,fish,house --writer NAME"
        tab.ended(runner := tab.start(line))
        at_rest(widget := runner.locator(".widget"))
        collect(tab, widget, 5)
        draw(tab, widget, "house")  # and left on the pad
        if pupil == "Asha":
            edit(tab, "digits.py", "raise SystemExit('code from Asha')")
        zips.append(saved_work(tab, tmp_path, pupil))
        with tab.page.expect_navigation():
            tab.press("Clear my work")

    (damaged := tmp_path / "Dipa.zip").write_bytes(zips[0].read_bytes()[:500])
    assert "Dipa.zip: this zip is damaged" in tab.open([*zips, damaged])
    tab.press("Run", runner := tab.page.locator("#opened .runner"))
    said = tab.ended(runner)
    assert re.search(r"test accuracy .* of 6\)", said), said
    assert re.search("Asha|Bikash|Chandra", said) and "code from" not in said

    tab.open(zips[:1])
    tab.press("Put my files back")
    tab.page.get_by_text("Your files are back.").wait_for()
    assert tab.run("python digits.py").startswith("code from Asha")


def test_a_sheet_prints_without_buttons_on_two_sides_at_most(phone):
    tab = phone()
    for number in range(1, 9):
        tab.go(f"worksheet-{number}")
        pdf = tab.page.pdf(format="A4")
        assert 1 <= len(re.findall(rb"/Type /Page\b", pdf)) <= 2, number
    tab.page.emulate_media(media="print")
    assert tab.page.locator("button:visible").count() == 0
    assert tab.page.locator("code.command:visible").count() == SHEETS[-1].count("\npython ")
