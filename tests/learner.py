"""What the course's tests share: its files, and a learner's folder to grade them in."""

import re
import shutil
from pathlib import Path

import pytest

from exercises import checker, worker
from exercises.workbook import HERE, STUBS, ours

COURSE = "exercises/__main__.py"
UNWRITTEN = re.compile(r"raise NotImplementedError.*")


def stub(name):
    return STUBS[name].read_text()


def solution(name):
    return ours(name).read_text()


def answered(name, *bodies):
    """A stub with these in place of its `raise` lines, in order."""
    left = list(bodies)
    return UNWRITTEN.sub(lambda line: left.pop(0) if left else line[0], stub(name))


def save(name, text):
    path = Path("my_exercises", STUBS[name].name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


@pytest.fixture
def grade(tmp_path_factory, monkeypatch, pytestconfig):
    """Grades a text, in this process. The earlier files are ours, but for any in `beside`.

    Unless --course-seeds is above 1, it takes fewer tries than the course, and shrinks if asked.
    A few tries may be unlucky. If they do not give the verdict `wanted`, it takes them all.
    """
    thorough = pytestconfig.getoption("--course-seeds") > 1
    full = checker.TRIES
    usual, phases = checker.TRIES if thorough else 30, checker.PHASES
    if not (folder := tmp_path_factory.getbasetemp() / "course").exists():
        shutil.copytree(HERE / "solutions", folder, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(checker, "TRIES", usual)
    monkeypatch.setattr("os.fsync", lambda file: None)
    monkeypatch.setattr(worker, "check_apart", checker.check)

    def grade(name, text, seed=0, tries=usual, shrink=False, beside=(), wanted=None, said=""):
        whole = text
        monkeypatch.setattr(checker, "PHASES", phases if shrink or thorough else phases[:-1])
        monkeypatch.setattr(checker, "TRIES", tries)
        if tries < usual:
            text = re.sub(r"(?<=max_examples=)\d+", str(tries), text)
        texts = {name: text, **dict(beside)}
        for one in texts:
            (folder / STUBS[one].name).write_text(texts[one])
        verdict = checker.check(name, folder / STUBS[name].name, folder, seed)
        for one in texts:
            (folder / STUBS[one].name).write_text(solution(one))
        if wanted and (verdict.kind != wanted or said not in verdict.detail):
            return grade(name, whole, seed, full, True, beside)
        return verdict

    return grade


@pytest.fixture
def few_digits(monkeypatch, some_digits):
    """Training as the course does it, on fewer digits."""
    few = some_digits[:200], some_digits[200:]
    monkeypatch.setattr("lessonkit.load_digits", lambda examples: few)
