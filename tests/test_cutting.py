"""handwriting.py cut: pages to folders of labelled pictures."""

import math
import os
import re
import shutil
from pathlib import Path

import pytest

import handwriting
import lessonkit
import tidy
from lessonkit import pages, pictures, png
from lessonkit.charts.canvas import Canvas
from lessonkit.charts.colors import BLUE, RED
from lessonkit.disk import files
from lessonkit.pages import reading
from lessonkit.pages.blobs import blobs
from lessonkit.pages.reading import bundled
from lessonkit.pictures.grids import turned
from tools.draw_samples import DIGITS, exercise_book, write

import makers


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
    marks = reading.apart(pictures.read(Path("Zoë.png"))).rows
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
    assert [lessonkit.read_file(path, bundled())[0] for path in sorted(saved("down"))] == list(
        "22277"
    )
    assert classes("down") == ["b/2"] * 3 + ["b/7"] * 2


def test_a_row_with_the_wrong_count_is_named_and_left_out(run):
    page("a.png", "207", "63", "2078", "207")
    result = run("handwriting.py cut a.png --into out --across 2,0,7")
    assert result.err.splitlines() == [
        "a.png: row 2 has 2 marks, not 3; it is left out",
        "a.png: row 3 has 4 marks, not 3; it is left out",
    ]
    assert (result.status, len(saved())) == (0, 6)
    assert "has 4 (with 3, 2, 4, 3" in run("handwriting.py cut a.png --into x --down a,b").refusal()
    assert run("handwriting.py cut a.png --into x").status == 2
    assert not Path("x").exists()


def test_a_page_with_no_row_that_fits_gets_one_line(run):
    page("a.png", "207", "63", "2078")
    line = run("handwriting.py cut a.png --into out").refusal()
    assert "no row has 10 marks (they have 3, 2, 4)" in line and "sideways" in line
    assert "crop off any name" in run("handwriting.py cut a.png --into out --down 6,2").refusal()


def test_a_date_with_ten_marks_is_left_out(run):
    page("a.png", "0210112027", "0123456789")
    assert "row 1 says 0210112027" in run("handwriting.py cut a.png --into out").err
    assert {path.name.split("-")[1] for path in saved()} == {"row2"}


@pytest.mark.parametrize(
    ("rows", "flag"),
    [(["0123456789"], ""), (["00", "11", "22", "33", "44", "55", "66"], "--down 0,1,2,3,4,5,6")],
)
def test_a_mirrored_page_is_left_out_unless_it_is_not_checked(run, rows, flag):
    mirrored = pictures.decode(exercise_book(rows, 30).png())[::-1]
    Path("a.png").write_bytes(makers.grey_png(mirrored))
    line = run(f"handwriting.py cut a.png --into out {flag}").refusal()
    assert "but they read as" in line and not saved()
    assert run(f"handwriting.py cut a.png --into out --no-check {flag}").lines
    assert len(saved()) == len("".join(rows))


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_page_that_lies_any_way_up_is_read_and_cut_as_an_upright_one(run, turns):
    page("upright/a.png", "23457", "23457")
    Path("a.png").write_bytes(makers.grey_png(turned(pictures.read(Path("upright/a.png")), turns)))
    lines = run("handwriting.py read a.png --shot read.png").lines
    assert lines[1] == run("handwriting.py read upright/a.png").lines[1].replace(
        f"upright{os.sep}", ""
    )
    assert ("upside down" if turns == 2 else "sideways") in lines[2]
    assert run("handwriting.py cut a.png --into out --across 2,3,4,5,7").lines
    assert [lessonkit.read_file(path, bundled())[0] for path in saved()] == [
        p.parent.name for p in saved()
    ]
    assert len(saved()) == 10


@pytest.mark.parametrize("turns", [1, 2, 3])
@pytest.mark.parametrize(("rows", "flag"), [(["27"], "--across 2,7"), (["44", "77"], "--down 4,7")])
def test_a_page_of_few_classes_is_turned_to_agree_with_its_labels(run, rows, flag, turns):
    upright = pictures.decode(exercise_book(rows, 30).png())
    Path("a.png").write_bytes(makers.grey_png(turned(upright, turns)))
    assert "so it was turned" in run(f"handwriting.py cut a.png --into out {flag}").out
    read = [lessonkit.read_file(path, bundled())[0] for path in sorted(saved())]
    assert read == [path.parent.name for path in sorted(saved())] == list("".join(rows))


@pytest.mark.parametrize("wrong", ["0123457689", "0123467899", "0173456289"])
def test_a_row_that_says_something_else_is_printed_and_left_out(run, wrong):
    page("a.png", "0123456789", wrong)
    assert f"row 2 says {wrong}, not 0123456789" in run("handwriting.py cut a.png --into out").err
    assert [path.name.split("-")[1] for path in saved()] == ["row1"] * 10


def test_rows_that_have_changed_places_are_left_out(run):
    page("a.png", "00", "33", "22", "44", "55")
    assert (
        "row 2 says 33, not 22" in run("handwriting.py cut a.png --into out --down 0,2,3,4,5").err
    )
    assert set(classes()) == {"a/0", "a/4", "a/5"}


def test_a_single_disputed_mark_is_kept_and_named_and_shown_first(run):
    page("a.png", "0123456789", "0423456789")
    out = run("handwriting.py cut a.png --into out").out
    ((file, says),) = re.findall(r"Check (.*png): its label is 1, but it looks like (\d)", out)
    assert (len(saved()), says, lessonkit.read_file(file, bundled())[0]) == (20, "4", "4")
    rows = makers.decoded(Path("labels.png").read_bytes())
    red, blue = (blobs([bytes(c == one for c in row) for row in rows], 1) for one in (RED, BLUE))
    frames = [blob.box for blob in red if blob.height > 30]
    assert len(frames) == 2 and min(box.y1 for box in frames) < min(b.box.y0 for b in blue)


@pytest.mark.parametrize(
    ("rows", "flag"),
    [
        (["1234567890"], "--across 1,2,3,4,5,6,7,8,9,0"),
        (["357"] * 2, "--across 3,5,7"),
        (["222", "55"], "--down 2,5"),
    ],
)
def test_a_page_in_another_order_is_refused_with_the_flag_that_fits(run, rows, flag):
    page("a.png", *rows)
    line = run("handwriting.py cut a.png --into out").refusal()
    assert " / ".join(rows) in line and line.split()[-2:] == flag.split()
    assert "--no-check" not in line and not saved()
    assert run(f"handwriting.py cut a.png --into out {flag}").lines
    assert len(saved()) == len("".join(rows))


@pytest.mark.parametrize("flag", ["", "--no-check"])
def test_a_row_in_pencil_is_cut_too(run, flag):
    sheet = Canvas(240, 150)
    for y, ink in ((20, 0), (80, 0xB0B0B0)):
        for x, digit in enumerate((2, 3, 7)):
            write(sheet, DIGITS[digit], (30 + 60 * x, y), 45, ink, 3)
    Path("a.png").write_bytes(sheet.png())
    assert "6 new" in run(f"handwriting.py cut a.png --into out --across 2,3,7 {flag}").out


def test_no_suggested_command_replaces_a_model_or_trains_on_a_test_set(run):
    page("a.png", "27")
    Path("ours.json").touch()
    advice = {
        folder: run(f"handwriting.py cut a.png --across 2,7 --into {folder}").out
        for folder in ("set/Test", "set/Train", "test-pages", "our-class", "new-people")
    }
    trains = [folder for folder, out in advice.items() if re.search(r"py.? train ", out)]
    assert trains == ["set/Train", "our-class"]
    assert "--save ours-2.json" in advice["our-class"]
    assert " test --data new-people" in advice["new-people"]


def test_cutting_again_adds_nothing_and_overwrites_nothing(run):
    page("a.png", "207", "207")
    assert run("handwriting.py cut a.png --into out --across 2,0,7").lines
    for path in Path("out").rglob("*-row1-*"):
        path.unlink()
    next(iter(saved())).write_bytes(b"retouched")
    shutil.copy("a.png", "b.png")
    before = saved(".")
    for again in ("a.png --across 2,0,7", "a.png --down x,y", "b*.png --across 2,0,7"):
        assert "cut before" in run(f"handwriting.py cut {again} --into out").lines[0]
    assert saved(".") == before  # labels.png too


def test_a_copy_mark_means_the_same_writer_and_the_same_name_is_asked_about(run):
    names = ["7A/p10", "7A/p2", "7A/Anna (2)", "7A/anna", "7B/p2", "7B/take (1)", "7B/take (2)"]
    for digit, name in enumerate(names):
        page(f"{name}.png", f"{digit}7")
    result = run("handwriting.py cut 7A 7B --into out --across x,y")
    assert "another page of this name" in result.refusal() and "7B" in result.err
    assert "in pictures" not in result.out  # anna is drawn as anna, both times
    homes = re.findall(r"pictures in out.(.*)", result.out)
    assert homes == ["anna", "anna", "p2", "p10", "take (1)", "take (2)"]
    assert "another page" in run("handwriting.py cut 7B/p2.png --into out --across x,y").refusal()


def test_a_class_and_a_page_never_share_a_stand_in(run):
    page("\u0930\u093e\u092e.png", "17")
    out = run("handwriting.py cut . --into out --across \u0915,\u0916").out
    assert "(A) is \u0915, (C) is \u0916, (E) is \u0930\u093e\u092e" in out
    page("a/1.png", "17")
    page("b/1.png", "71")
    out = run("handwriting.py read \u0930\u093e\u092e.png a b --shot read.png").out
    assert re.findall("in pictures, (.*)", out) == ["(U) is \u0930\u093e\u092e.png"]


@pytest.mark.parametrize("flag", ["", "--shot other.png"])
def test_the_sheet_of_labels_is_never_taken_for_a_page(run, flag):
    page("photos/a.png", "0123456789")
    os.chdir("photos")
    assert run("handwriting.py cut . --into ../out").lines
    page("b.png", "0123456789", "0123456789")
    assert run(f"handwriting.py cut . --into ../out {flag}").lines
    assert sorted(os.listdir("../out")) == ["a", "b"]
    assert "programs drew" in run("handwriting.py cut labels.png --into ../out").refusal()


def test_pages_may_not_lie_among_the_examples(run):
    page("out/a.png", "20")
    assert "two folders" in run("handwriting.py cut out --into out").refusal()


def test_a_folder_called_bundled_is_advised_as_a_folder(run):
    page("a.png", "20")
    assert "--data ./bundled " in run("handwriting.py cut a.png --into bundled --down x").out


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
        ("a.png --into . --down a", "give the examples their own"),
        ("a.png --into out --across 0-9", "commas"),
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
