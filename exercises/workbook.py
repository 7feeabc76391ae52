"""The learner's folder: their copies of the exercises, and notes of what has passed."""

from __future__ import annotations

import ast
import functools
import hashlib
import re
from pathlib import Path

from exercises import worker
from exercises.verdicts import DONE, NOT_STARTED, PASTED, Verdict
from lessonkit.disk import files
from lessonkit.text.advice import python

HERE = Path(__file__).resolve().parent
STUBS = {stub.stem[5:]: stub for stub in sorted((HERE / "stubs").glob("ex*.py"))}


def number(name: str) -> int:
    """An exercise's place in the course."""
    return list(STUBS).index(name) + 1


def folder() -> Path:
    """Where the copies are, whether the course is run from that folder or the one above it."""
    usual = Path("my_exercises")
    return Path() if Path.cwd().name == usual.name and not usual.exists() else usual


def copied(original: Path) -> Path:
    """The learner's copy of one of our files. It is made if it is missing, and never replaced."""
    copy = folder() / original.name
    if not copy.exists():
        typed = python() if python().isalnum() else "python"  # a path could break the quotes
        copy.parent.mkdir(exist_ok=True)
        with copy.open("xb") as file:  # an editor may be saving it at this very moment
            file.write(original.read_bytes().replace(b"python ", f"{typed} ".encode()))
    return copy


def mine(name: str) -> Path:
    """The learner's copy of an exercise."""
    return copied(STUBS[name])


def lay_out() -> None:
    """Begin a run of the course: make every copy that is missing."""
    checked.cache_clear()  # in a browser, one process serves every run
    for original in (*STUBS.values(), HERE / "conftest.py"):
        copied(original)


def needs(name: str) -> list[str]:
    """The earlier exercises whose files this one imports."""
    imported = re.findall(rb"^\s*(?:from|import) +ex\d\d_(\w+)", mine(name).read_bytes(), re.M)
    return [other for other in list(STUBS)[: number(name) - 1] if other.encode() in imported]


def content(name: str) -> bytes:
    """All that a verdict depends on: the file, and the files that it builds on."""
    return mine(name).read_bytes() + b"".join(map(content, needs(name)))


def untouched(name: str) -> bool:
    """Is the copy's code still the stub's? Its words and imports may be an earlier version's."""

    def code(path: Path) -> list[str]:
        body = ast.parse(path.read_bytes()).body[1:]
        return [ast.dump(part) for part in body if not isinstance(part, (ast.If, ast.ImportFrom))]

    try:
        return code(mine(name)) == code(STUBS[name])
    except (SyntaxError, ValueError):
        return False


@functools.cache
def checked(name: str, path: Path, digest: str) -> Verdict:
    """The checker's verdict. In one run of the course, one text is checked only once."""
    return worker.check(name, path, scratch=path.parent / ".notes")


def verdict_on(name: str, afresh: bool = False) -> Verdict:
    """The verdict on the learner's copy. One that has passed and not changed stays passed."""
    if untouched(name):
        return Verdict(NOT_STARTED)
    for earlier in needs(name):
        if verdict_on(earlier).kind != DONE:
            cure = (
                f"This file imports {mine(earlier).name}. Finish exercise {number(earlier)} first."
            )
            return Verdict(NOT_STARTED, cure)
    digest = hashlib.sha256(content(name)).hexdigest()[:16]
    note = folder() / ".notes" / f"{name}-passed-{digest}"
    passed = note.exists()
    # An empty note does not vouch that hypothesis found the counterexample to a claim.
    doubtful = passed and not note.read_bytes() and b"test_claim" in content(name)
    if passed and not (afresh or doubtful):
        return Verdict(DONE)
    verdict = checked(name, mine(name).absolute(), digest)
    if passed and verdict.kind not in (DONE, PASTED):
        verdict = Verdict(DONE, "This file passed before, and has not changed since.")
    if verdict.kind != DONE:
        return verdict
    files.write_whole(note, DONE.encode())
    compare = f"Compare yours with {HERE / 'solutions' / STUBS[name].name}"
    return Verdict(DONE, f"{verdict.detail}\n{compare}")


def one_more_hint(name: str, most: int) -> int:
    """Note that another hint has been taken, and say how many that makes."""
    note = folder() / ".notes" / f"{name}-hints"
    taken = min(len(note.read_bytes()) + 1 if note.exists() else 1, most)
    files.write_whole(note, b"." * taken)
    return taken
