"""The worksheets can be handed out and followed, and the teachers' page answers every question."""

import re
import shutil
from pathlib import Path

import pytest

from lessonkit.charts.canvas import Canvas
from lessonkit.charts.colors import INK
from lessonkit.disk import SAMPLES

from conftest import ROOT


def sheets_in(name):
    """Each worksheet's part of a doc, under its heading."""
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    return dict(re.findall(r"^## (Worksheet \d: .*?)\n(.*?)(?=^## |\Z)", text, re.M | re.S))


def commands_in(sheet):
    return "".join(re.findall(r"^```sh\n(.*?)^```$", sheet, re.M | re.S)).splitlines()


SHEETS, ANSWERS = sheets_in("worksheets.md"), sheets_in("teachers.md")
each_sheet = pytest.mark.parametrize("title", SHEETS, ids=range(1, 9))
SHAPES = {
    "cat": [(60, 260), (60, 60), (160, 150), (260, 60), (260, 260), (60, 260)],
    "fish": [(30, 160), (130, 110), (290, 200), (290, 120), (130, 210), (30, 160)],
    "house": [(60, 280), (60, 150), (160, 40), (260, 150), (260, 280), (60, 280)],
}


def draw(folder, leans):
    """What a pupil's work at the pad leaves in a folder."""
    for name, corners in SHAPES.items():
        (folder / name).mkdir(parents=True)
        for lean in leans:
            pad, points = Canvas(336, 336), [(x + lean * (160 - y) / 50, y) for x, y in corners]
            for start, end in zip(points, points[1:]):
                pad.stroke(start, end, INK, 14)
            (folder / name / f"{lean}.png").write_bytes(pad.png())


@each_sheet
def test_every_question_is_answered_for_the_teacher_and_not_on_the_sheet(title):
    asked = re.findall(r"^\*\*Question (\w)\.\*\*", SHEETS[title], re.M)
    assert asked == re.findall(r"^- (\w)\. ", ANSWERS[title], re.M) == list("abcdef"[: len(asked)])
    assert "**Aim.**" in SHEETS[title]
    assert not re.search(r"Answers|```console|\d\.\d+%", SHEETS[title])


@each_sheet
def test_each_command_stands_alone_on_its_line_so_that_it_can_have_a_run_button(title):
    commands = commands_in(SHEETS[title])
    assert all(re.fullmatch(r"python \w+\.py[\w ,./-]*", command) for command in commands)
    assert len(commands) == SHEETS[title].count("python ") > 2


@pytest.mark.slow
@each_sheet
def test_each_sheet_runs_in_a_new_folder_with_only_the_samples(run, title):
    shutil.copytree(SAMPLES, "lessonkit/samples")
    draw(Path("drawings/NAME"), range(-10, 10, 2))
    draw(Path("friend"), range(-9, 10, 4))
    for command in commands_in(SHEETS[title].partition("### With your own pages")[0]):
        if not {"play", "draw", "collect"} & set(command.split()):  # the widgets have their tests
            assert run(command.removeprefix("python ")).lines, command


@pytest.mark.slow
def test_the_last_two_sheets_run_on_a_groups_own_pages(run):
    shutil.copytree(SAMPLES / "class", "photos")
    Path("new-photos").mkdir()
    shutil.copy(SAMPLES / "page.png", "new-photos")
    assert run("digits.py train --examples 500 --save mine.json").lines
    for sheet in SHEETS.values():
        for command in commands_in(sheet.partition("### With your own pages")[2]):
            last = run(command.removeprefix("python ")).lines[-1]
    assert re.fullmatch(r"test accuracy .* of 50\)", last)
