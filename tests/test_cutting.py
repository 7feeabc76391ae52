"""handwriting.py cut: pages to folders of labelled pictures."""

import math
import shutil
from pathlib import Path

import pytest

import handwriting
import lessonkit
import tidy
from lessonkit import pages, pictures, png
from lessonkit.charts.canvas import Canvas
from lessonkit.disk import files
from lessonkit.pages.blobs import blobs
from tools.draw_samples import DIGITS, exercise_book, write


def page(name, *rows):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(exercise_book(rows, 30).png())


def saved(folder="out"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def classes(folder="out"):
    return sorted("/".join(path.parts[1:-1]) for path in saved(folder))


def test_each_row_says_0_to_9_and_the_page_names_the_writer(run):
    page("Zoë.png", "0123456789", "0123456789")
    assert "20 new pictures" in run("handwriting.py cut Zoë.png --into out").lines[0]
    assert classes() == sorted(f"Zoë/{digit}" for digit in "0123456789" * 2)
    assert Path("labels.png").exists()
    marks = pages.apart(pictures.read(Path("Zoë.png")))
    for path, content in saved().items():
        row, place = map(int, path.stem.partition("row")[2].split("-"))
        assert path.parent.name == str(place - 1)
        assert list(png.chunks(content)) == [b"IHDR", b"IDAT", b"IEND"]
        on_page = tidy.inputs(marks[row - 1][place - 1].ink, 0.13)
        again = handwriting.seen(pictures.decode(content), 0.13)
        assert math.dist(again, on_page) < 0.1 * math.hypot(*on_page)


def test_across_and_down_give_other_classes(run):
    page("a.png", "207", "638")
    assert run("handwriting.py cut a.png --into out --across Cat,dog,cat").lines
    assert classes() == ["a/Cat"] * 4 + ["a/dog"] * 2
    page("b.png", "222", "77")
    assert run("handwriting.py cut b.png --into down --down 2,7").lines
    assert [lessonkit.read_file(path)[0] for path in sorted(saved("down"))] == list("22277")
    assert classes("down") == ["b/2"] * 3 + ["b/7"] * 2


def test_a_row_with_the_wrong_count_is_named_and_left_out(run):
    page("a.png", "207", "63", "2078", "207")
    result = run("handwriting.py cut a.png --into out --across 2,0,7")
    assert result.err.splitlines() == [
        "a.png: row 2 has 2 marks, not 3; left out",
        "a.png: row 3 has 4 marks, not 3; left out",
    ]
    assert (result.status, len(saved())) == (0, 6)
    assert "has 4 (with 3, 2, 4, 3" in run("handwriting.py cut a.png --into x --down a,b").refusal()
    assert run("handwriting.py cut a.png --into x").status == 2
    assert not Path("x").exists()


def test_cutting_again_adds_nothing_and_overwrites_nothing(run):
    page("a.png", "207", "207")
    assert run("handwriting.py cut a.png --into out --across 2,0,7").lines
    edited, deleted, *_ = saved()
    edited.write_bytes(b"retouched")
    deleted.unlink()
    before = saved()
    shutil.copy("a.png", "a - Copy.png")
    for again in ("a.png --across 2,0,7", "a.png --down x,y", "a*Copy.png --across 2,0,7"):
        assert "6 were cut before" in run(f"handwriting.py cut {again} --into out").out
    assert saved() == before
    page("more/a.png", "027")
    assert run("handwriting.py cut more --into out --across 0,2,7").lines
    assert len(saved()) == 8 and before.items() < saved().items()


def test_a_cut_that_fails_leaves_no_half_row(run, monkeypatch):
    page("a.png", "207")
    write_whole = files.write_whole

    def full(path, content):
        if path.parent.name == "7":
            raise OSError(28, "No space left on device")
        write_whole(path, content)

    monkeypatch.setattr(files, "write_whole", full)
    assert "No space" in run("handwriting.py cut a.png --into out --across 2,0,7").err
    assert not saved()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a.png", "--into"),
        ("a.png --into out --across a,b --down a", "keep the one"),
        ("a.png --into out --across a,../b", "cannot be called"),
        ("a.png --into out --down con", "cannot be called"),
        ("...png --into out --down a", "rename the page"),
        ("a.png --into . --down a", "two folders"),
        ("...png a.png --into out --down a --shot a.png", "replace"),
    ],
)
def test_what_cannot_be_done_is_refused(run, words, cause):
    page("a.png", "20")
    page("...png", "20")
    assert cause in run(f"handwriting.py cut {words}").refusal()
    assert len(saved(".")) == 2


def test_a_drawing_keeps_what_is_inside_it(run):
    faces = Canvas(300, 140)
    for x in (20, 160):
        write(faces, DIGITS[0], (x, 20), 100, 0, 3)
        write(faces, DIGITS[1], (x + 34, 55), 30, 0, 3)
    Path("a.png").write_bytes(faces.png())
    assert run("handwriting.py cut a.png --into out --across face,mask").lines
    assert [len(blobs(pages.writing(pictures.read(path)), 99)) for path in saved()] == [2, 2]
