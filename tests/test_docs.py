"""The docs are true: their quick commands print what is shown, and all that they name exists."""

import doctest
import importlib
import re
import shlex
import shutil

import pytest

import digits
from lessonkit.commands import parser
from lessonkit.disk import SAMPLES

from conftest import ROOT, commands_of

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page: page.read_text(encoding="utf-8") for page in PAGES}
LESSONS = {path.stem for path in ROOT.glob("*.py")}
PLANS = ROOT / "docs/teachers.md"
NUMBER = r"-?\d(?:[\d,.]*\d)?"


def shown_in(text):
    """Each command in the console blocks, with what it is shown to print."""
    blocks = re.findall(r"```console\n(.*?)```", text, re.S)
    return re.findall(r"^\$ python (.*)\n((?:[^$].*\n|\n)*)", "".join(blocks), re.M)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page == PLANS))
        for page in PAGES
        if shown_in(TEXT[page])
    ],
)
def test_each_console_block_shows_what_its_command_prints(run, page):
    shutil.copytree(SAMPLES, "lessonkit/samples")
    for command, shown in shown_in(TEXT[page]):
        printed = "\n".join(run(command).lines).replace("\\", "/") + "\n"
        lines = [r"(.*\n)*" if s == "..." else re.escape(s) + "\n" for s in shown.splitlines()]
        assert re.fullmatch("".join(lines), printed), f"{command}\n{printed}"


def test_every_number_in_a_lessons_answers_is_in_its_console_block():
    lessons = [part for part in TEXT[PLANS].split("\n## ") if "**Answers.**" in part]
    assert len(lessons) == 9
    for lesson in lessons:
        block = "".join(map("\n".join, shown_in(lesson)))
        answers = lesson.partition("**Answers.**")[2]
        assert set(re.findall(NUMBER, answers)) <= set(re.findall(NUMBER, block)), lesson[:30]


def test_the_python_page_runs_as_shown(run, monkeypatch):
    shutil.copytree(SAMPLES, "lessonkit/samples")
    for table in (digits.SQUASHES, digits.SLOPES):  # so that the page's squash is taken out again
        monkeypatch.setitem(table, "leaky", None)
        del table["leaky"]
    page = TEXT[ROOT / "docs/python.md"].replace("```", "")
    test = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(test)
    assert (failed, tried > 15) == (0, True)


def test_every_command_in_the_docs_and_the_help_is_understood(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    helps = [importlib.import_module(name).__doc__ for name in LESSONS - {"raster"}]
    commands = re.findall(
        r"(?:python|pypy3) (\w+)\.py([^`\n#]*)", "\n".join([*TEXT.values(), *helps])
    )
    assert len(commands) > 80
    for name, rest in commands:
        if name in LESSONS - {"raster"} and "--help" not in rest:
            lesson = commands_of(name)
            typed = parser.split(shlex.split(rest), lesson.FLAGS, len(lesson.MODES) > 1)
            mode = typed.mode or next(iter(lesson.MODES))
            if typed.plain or typed.options:  # or else the prose only names a mode
                parser.arguments(typed, lesson.FLAGS, lesson.MODES, mode)


def test_every_mode_and_flag_is_in_the_reference():
    reference = TEXT[ROOT / "docs/commands.md"]
    for name in LESSONS - {"raster"}:
        lesson = commands_of(name)
        section = reference.partition(f"## {name}.py")[2].partition("\n## ")[0]
        for mode_name, mode in lesson.MODES.items():
            assert len(lesson.MODES) == 1 or f"`{mode_name}" in section, (name, mode_name)
            for flag in parser.defaults(mode, lesson.FLAGS):
                assert lesson.FLAGS[flag].positional or f"--{flag}" in section, (name, flag)


def test_every_function_and_link_in_the_docs_exists():
    for page, text in TEXT.items():
        for name, attributes in re.findall(r"`(\w+)\.((?!py\b)[\w.]+)`", text):
            if name in LESSONS:
                found = importlib.import_module(name)
                for attribute in attributes.split("."):
                    assert hasattr(found, attribute), (page.name, name, attributes)
                    found = getattr(found, attribute)
        for link in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (page.parent / link).exists(), (page.name, link)


def test_every_name_in_the_changelogs_upgrade_steps_can_be_imported():
    text = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    named = re.findall(r"from (lessonkit[\w.]+) import (\w+)", text)
    named += re.findall(r"`(lessonkit\.(?:\w+\.)*\w+)\.(\w+)[`(]", text)
    assert len(named) > 6
    for module, name in named:
        assert hasattr(importlib.import_module(module), name), (module, name)
