"""The site's Python, with no browser: running commands, keeping work, and opening files."""

import io
import json
import os
import subprocess
import sys
import zipfile

import pytest

from lessonkit import pictures
from lessonkit.disk import SAMPLES
from tools import build_site
from web import opening, screen, sheets, shell
from web.desk import Desk

from conftest import ROOT

SEVEN = (SAMPLES / "seven.png").read_bytes()
JPEG = b"\xff\xd8\xff\xe0 only the browser looks inside"


class Visit:
    """Stands in for the web page: it shows what is sent, and stores what has changed."""

    def __init__(self, folder, project, stored=()):
        self.shown, self.stored = [], dict(stored)
        self.desk = Desk(folder, project, lambda *shown: self.shown.append(shown))
        self.desk.folder.receive(self.stored)

    def reply(self, job, *arguments, received=None):
        self.stored.update(received or {})
        reply = self.desk.do(job, arguments, received or {})
        self.stored.update(reply["changes"])
        self.stored = {name: kept for name, kept in self.stored.items() if kept is not None}
        return reply

    def do(self, job, *arguments):
        reply = self.reply(job, *arguments)
        assert "refusal" not in reply, reply["refusal"]
        return reply["result"]

    def write(self, name, text):
        self.reply("close", received={name: text.encode()})

    def run(self, line):
        self.shown.clear()
        self.ran = self.do("run", line)
        return "".join(text for kind, text in self.shown if kind in ("text", "warning"))

    def open(self, name, content):
        return self.do("take", name, content, "photos")


@pytest.fixture(scope="module")
def project():
    return build_site.project()


@pytest.fixture(scope="module")
def small_project():
    """Enough of the project for the tests that run none of the kit."""
    return build_site.zipped(build_site.matching("neuron.py", "exercises/stubs/ex01*"))


@pytest.fixture
def visit(tmp_path, small_project):
    return Visit(tmp_path / "one", small_project)


def zip_of(files, marker=opening.FORMAT):
    return build_site.zipped({**files, **({opening.MARKER: marker.encode()} if marker else {})})


@pytest.mark.parametrize(
    "line", ["python a.py 'x y'", " $ Python3  a.py “x y” # note", "a.py\xa0‘x y’", 'py a.py "x y"']
)
def test_a_command_is_understood_as_a_phone_types_it(line):
    assert shell.words_in(line) == ["a.py", "x y"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "names a Python file"),
        ("ls", "names a Python file"),
        ("python nueron.py", "There is no file nueron.py. These files are here: neuron.py"),
        ("python -m pip install pillow", "nothing can be installed"),
        ("python neuron.py 'a", "quotation mark"),
    ],
)
def test_a_command_that_cannot_run_says_why_in_one_line(visit, line, cause):
    said = visit.run(line)
    assert cause in said and said.count("\n") == 1
    assert visit.ran["status"] == 1


def test_a_lesson_shows_its_text_and_picture_and_its_widget_answers(tmp_path, project):
    visit, before = Visit(tmp_path, project), dict(sys.modules)
    assert "3 + 0 + 0 - 2" in visit.run("python neuron.py --bias -2 --shot b.png")
    assert visit.shown[-1] == ("picture", {"name": "b.png", "bytes": visit.stored["b.png"]})
    assert "--bias" in visit.run("python -m neuron --bias x") and visit.ran["status"] == 2

    visit.run("python handwriting.py collect drawings --classes cat,fish")
    assert visit.ran["widget"] and "drawings/fish/" in visit.stored
    visit.do("answer", json.dumps({"name": "look"}))
    visit.do("answer", json.dumps({"name": "pad", "value": [[50, 50], [200, 250], [280, 60]]}))
    visit.do("close")
    assert len([name for name in visit.stored if name.startswith("drawings/cat/")]) == 2
    assert visit.do("answer", json.dumps({"name": "look"})) is None
    assert all(sys.modules[name] is before[name] for name in ("digits", "lessonkit", "__main__"))


def test_every_edit_counts_at_once_even_in_an_imported_file(visit):
    visit.write("mine.py", "import neuron; print(neuron.x)")
    for number in range(3):  # the same size, within one second
        visit.write("neuron.py", f"x = {number}")
        assert visit.run("python mine.py") == f"{number}\n"
    assert visit.ran["edited"] == ["neuron.py"]


def test_an_error_shows_the_pupils_lines_and_offers_the_file(visit):
    visit.write("mine.py", "print('so far', end='')\ninput()")
    said = visit.run("python mine.py")
    assert said.startswith("so far") and 'File "mine.py", line 2' in said
    assert "input() does not work" in said and "runpy" not in said
    assert visit.ran["named"] == ["mine.py"]


def test_a_flood_of_text_is_sent_in_few_messages_and_keeps_its_end(monkeypatch):
    monkeypatch.setattr(screen.time, "monotonic", lambda: 0.0)
    shown = []
    flooded = screen.Screen(lambda kind, text: shown.append(text))
    for number in range(50_000):
        flooded.write("text", f"line {number}\n")
    flooded.send()
    assert len(shown) <= screen.BURST + 1 and len("".join(shown)) < 3 * screen.MOST_WAITING
    assert shown[0] == "line 0\n" and shown[-1].endswith("line 49999\n")


def test_a_progress_bar_is_no_part_of_the_text(visit):
    visit.write("mine.py", "import sys; sys.stderr.write('\\rcut [##..] 50%, 0:01 left')")
    assert visit.run("python mine.py") == ""
    assert visit.shown == [("progress", "cut 50%, 0:01 left")]


def test_only_work_is_stored_and_it_comes_back_after_stop(visit, tmp_path, small_project):
    code = "import os; os.makedirs('a/empty'); open('a/b', 'w').write('c'); os.remove('neuron.py')"
    visit.write("mine.py", code)
    visit.run("python mine.py")
    assert visit.stored == {"mine.py": code.encode(), "a/": b"", "a/empty/": b"", "a/b": b"c"}
    again = Visit(tmp_path / "two", small_project, visit.stored)
    assert again.do("listing", "") == [{"name": "a/", "files": 1}, {"name": "mine.py", "files": 1}]
    assert again.do("content", "neuron.py") == visit.do("content", "neuron.py")

    again.do("rename", "a", "b/c")
    visit.reply("close", received={**dict.fromkeys(visit.stored), **again.stored})
    assert visit.desk.folder.work() == ["b/", "b/c/", "b/c/b", "b/c/empty/", "mine.py"]


def test_a_lesson_that_is_its_original_again_is_not_stored(visit):
    visit.write("neuron.py", "x = 1")
    source = visit.do("source", "neuron.py")
    assert source["text"] == "x = 1" and "neuron.py" in visit.stored
    visit.write("neuron.py", source["original"])
    assert visit.stored == {}


@pytest.mark.parametrize("name", ["neuron.py", "random.py", "../out.py", "/out.py", ""])
def test_a_new_name_may_not_replace_hide_or_leave(visit, name):
    assert visit.reply("create", name)["refusal"] and visit.stored == {}


def test_opening_overwrites_nothing_and_keeps_the_same_file_once(visit):
    names = [visit.open("My model.json", content)["written"] for content in (b"1", b"2", b"1")]
    assert names == [["My-model.json"], ["My-model-2.json"], ["My-model.json"]]
    assert visit.open("neuron.py", b"x = 1")["written"] == ["opened-code/neuron.py"]
    assert visit.open("7.PNG", SEVEN)["written"] == ["photos/7.PNG"]
    assert visit.stored["photos/7.PNG"] == SEVEN


def test_the_zips_of_two_pupils_stay_apart_and_a_second_download_keeps_its_pupil(visit):
    names = ["Asha.zip", "Asha.ZIP", "Asha (1).zip"]
    kept = [visit.open(name, zip_of({name: b""}))["written"][0] for name in names]
    assert kept == ["opened/Asha.zip", "opened/Asha-2.zip", "opened/Asha (1).zip"]


def test_a_zip_is_unpacked_only_for_its_photos(visit):
    pngs = zip_of({"7/a.png": SEVEN}, marker="")
    assert visit.open("set.zip", pngs) == {"written": ["set.zip"], "photos": []}
    mixed = {"7/a.png": SEVEN, "7/b.jpg": JPEG, "run.py": b"", "../c.png": SEVEN}
    assert visit.open("mixed.zip", zip_of(mixed, marker="")) == {
        "written": ["mixed/7/a.png"],
        "photos": [{"name": "mixed/7/b.jpg", "content": JPEG}],
    }


def test_a_decoded_photo_keeps_its_pixels_and_its_transparency(visit):
    def greys(rgba):
        name = visit.do("keep_photo", "photos/a.jpg", 2, bytes(rgba))
        return [list(row) for row in pictures.decode(visit.stored[name])]

    assert greys([9, 9, 9, 255, 200, 200, 200, 255] * 3) == [[9, 200]] * 3
    assert greys([0, 0, 0, 255, 0, 0, 0, 0] * 3) == [[0, 255]] * 3
    assert set(visit.stored) == {"photos/", "photos/a.png", "photos/a-2.png"}


def test_a_work_zip_installs_nothing_until_it_is_put_back(visit, tmp_path, small_project):
    exercise = "my_exercises/ex01_step.py"
    work = {"neuron.py": "x = 1", exercise: "mine", "mine.json": "1", "drawings/cat/": ""}
    for name, text in work.items():
        visit.write(name, text)
    packed = visit.do("pack", "आशा Rai")
    assert packed["name"] == "आशा-Rai.zip"

    other = Visit(tmp_path / "two", small_project)
    other.write("mine.json", "2")
    other.write(exercise, (ROOT / "exercises/stubs/ex01_step.py").read_bytes().decode())
    (name,) = other.open(packed["name"], packed["bytes"])["written"]
    assert name == "opened/आशा-Rai.zip" and "neuron.py" not in other.stored
    assert "mine.json is mine-2.json" in other.do("put_back", name)
    expected = {**work, "mine.json": "2", "mine-2.json": "1"}
    assert {name: other.stored[name].decode() for name in expected} == expected
    assert name not in other.stored


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zip_of({"../out.py": b""}), "outside your folder"),
        (zip_of({"a": b""}, marker="Neurons by Hand work, format 2\n"), "newer version"),
    ],
    ids=["outside", "newer"],
)
def test_a_work_zip_that_is_not_ours_stays_packed(visit, content, cause):
    (name,) = visit.open("a.zip", content)["written"]
    assert cause in visit.reply("put_back", name)["refusal"]
    assert set(visit.stored) == {"opened/", name}


def test_a_damaged_or_huge_zip_is_refused(visit, monkeypatch):
    whole = zip_of({"a": bytes(1000)})
    for damaged in (b"", whole[:-30], whole.replace(bytes(500), b"x" * 500)):
        assert "damaged" in visit.reply("take", "a.zip", damaged, "photos")["refusal"]
    monkeypatch.setattr(opening, "MOST_BYTES", 999)
    assert "zip a part" in visit.reply("take", "a.zip", whole, "photos")["refusal"]
    assert visit.stored == {}


def test_the_digits_and_hypothesis_are_asked_for_only_when_needed(tmp_path):
    script = (  # in a process of its own, since an audit hook cannot be taken away
        "import pathlib, sys; from tools import build_site as b; from web.desk import Desk\n"
        "desk = Desk(pathlib.Path(sys.argv[1]), b.project(), lambda *shown: None); desk.hook()\n"
        "desk.folder.put('a.py', b'import lessonkit; lessonkit.load_digits(10)')\n"
        "needs = lambda line: print(repr(desk.do('run', [line], {})['needs']), end=' ')\n"
        "for line in ('neuron.py --bias 1', '-m exercises', 'a.py'): needs(line)\n"
        "desk.install('digits', b.zipped(b.matching(b.DIGITS))); needs('a.py')\n"
        "print(desk.folder.work())"
    )
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    ran = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a"], cwd=ROOT, env=env, capture_output=True
    )
    assert ran.stdout.split() == b"'' 'hypothesis' 'digits' '' ['a.py']".split(), ran.stderr


def test_the_docs_commands_and_links_are_made_ready_for_the_site():
    page = sheets.dressed(
        '<pre><code class="language-sh">python a.py\npython handwriting.py cut photos --into b\n'
        '</code></pre><a href="teachers.md">answers</a> <a href="glossary.md#x">words</a>'
        "<code>neuron.layer</code> <code>mine.json</code>",
        ROOT,
    )
    assert page == (
        '<code class="command">python a.py</code>\n<code class="command" data-photos="photos">'
        'python handwriting.py cut photos --into b</code>answers <a href="#glossary">words</a>'
        '<a href="#edit/neuron.py?layer"><code>neuron.layer</code></a> <code>mine.json</code>'
    )


def test_the_project_in_the_site_has_every_lesson_and_no_digits(project):
    archive = zipfile.ZipFile(io.BytesIO(project))
    assert {path.name for path in ROOT.glob("*.py")} <= set(archive.namelist())
    assert {archive.read(name) for name in archive.namelist() if name.endswith(".gz")} == {b""}


def test_all_that_the_build_installs_is_pinned_and_names_no_host():
    package = json.loads((ROOT / "package.json").read_text())
    versions = {**package["dependencies"], **package["devDependencies"]}
    assert all(version.replace(".", "").isdigit() for version in versions.values())
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text(encoding="utf-8")
