"""The learner's folder: their copies of the exercises, and notes of what has passed."""

from __future__ import annotations

import ast
import functools
import hashlib
import re
from pathlib import Path

from exercises import worker
from exercises.verdicts import DONE, MISSED, NOT_STARTED, PASTED, WRONG, Verdict
from lessonkit.disk import files
from lessonkit.text.advice import command, python

HERE = Path(__file__).resolve().parent
STUBS = {stub.stem[5:]: stub for stub in sorted((HERE / "stubs").glob("ex*.py"))}
TRACKS = {"Write the tests": list(STUBS)[:24], "Build the network": list(STUBS)[24:]}
# Here "not right yet" proves a mistake. Elsewhere a right file may be unlucky, or train slowly.
PROVABLE = set(TRACKS["Build the network"]) - {"train", "autograd"}
# The checks of these exercises use earlier files, whether or not the learner's file imports them.
CHECKED_WITH = {"backward": [b"own_number"], "autograd": [b"backward", b"hidden_blame"]}
PASSED = b"done, edition 3"  # what a note holds. Earlier editions checked less, and wrote less.


def number(name: str) -> int:
    """An exercise's place in the course."""
    return list(STUBS).index(name) + 1


def folder() -> Path:
    """Where the copies are, whether the course is run from that folder or the one above it."""
    usual = Path("my_exercises")
    return Path() if Path.cwd().name == usual.name and not usual.exists() else usual


def pastable(text: str) -> str:
    """Our text, with each command spelt as this user must type it."""
    pattern = r"\bpython(?: (\w+)\.py|(?= -m ))"
    return re.sub(pattern, lambda found: command(found[1]) if found[1] else python(), text)


def copied(original: Path) -> Path:
    """The learner's copy of one of our files. It is made if it is missing, and never replaced."""
    copy = folder() / original.name
    if not copy.exists():
        text = original.read_text(encoding="utf-8")
        if not re.search(r'["\\]', command("digits")):  # those would break the file's strings
            text = pastable(text)
        copy.parent.mkdir(exist_ok=True)
        with copy.open("xb") as file:  # an editor may be saving it at this very moment
            file.write(text.encode())
    return copy


def mine(name: str) -> Path:
    """The learner's copy of an exercise."""
    return copied(STUBS[name])


def ours(name: str) -> Path:
    """Our answer to an exercise. A teacher may have deleted it."""
    return HERE / "solutions" / STUBS[name].name


def lay_out() -> None:
    """Begin a run of the course: make every copy that is missing."""
    checked.cache_clear()  # in a browser, one process serves every run
    for original in (*STUBS.values(), HERE / "conftest.py"):
        copied(original)


def needs(name: str) -> list[str]:
    """The earlier exercises whose files this one imports, or is checked with."""
    imported = re.findall(rb"^\s*(?:from|import) +ex\d\d_(\w+)", mine(name).read_bytes(), re.M)
    imported += CHECKED_WITH.get(name, [])
    return [other for other in list(STUBS)[: number(name) - 1] if other.encode() in imported]


def content(name: str) -> bytes:
    """All that a verdict depends on: the file, and the files that it builds on."""
    return mine(name).read_bytes() + b"".join(map(content, needs(name)))


def untouched(name: str) -> bool:
    """Is the copy's code still the stub's? Its words and imports may be an earlier version's."""

    def code(path: Path) -> list[str]:
        body = ast.parse(path.read_bytes()).body[1:]
        for part in body:
            if isinstance(part, ast.FunctionDef) and ast.get_docstring(part):
                del part.body[0]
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
    """The verdict on the learner's copy. A pass stands, unless the file is proved wrong."""
    if untouched(name):
        return Verdict(NOT_STARTED)
    for earlier in needs(name):
        if (first := verdict_on(earlier)).kind != DONE:
            return first if first.waits_for else Verdict(NOT_STARTED, waits_for=earlier)
    digest = hashlib.sha256(content(name)).hexdigest()[:16]
    note = folder() / ".notes" / f"{name}-passed-{digest}"
    passed = note.exists()
    if passed and not afresh and not is_doubtful(name, note.read_bytes()):
        return Verdict(DONE)
    verdict = checked(name, mine(name).absolute(), digest)
    if passed and (verdict.kind == PASTED or (verdict.kind == WRONG and name in PROVABLE)):
        news = "This file passed before, but the course now checks more carefully."
        return verdict._replace(detail=f"{news}\n{verdict.detail}")
    if not passed and verdict.kind != DONE:
        return verdict
    files.write_whole(note, PASSED)
    if passed and not afresh:
        return Verdict(DONE)
    if verdict.kind == DONE:
        return verdict
    better = f"\nYou could still improve it. {verdict.detail}" * (verdict.kind == MISSED)
    return Verdict(DONE, f"This file passed before, and has not changed since.{better}")


def is_doubtful(name: str, note: bytes) -> bool:
    """Could the edition that wrote this note have passed a file that is certainly wrong?"""
    may_be_pasted = not note and b"test_claim" in content(name)
    return may_be_pasted or (note != PASSED and name in PROVABLE)


def one_more_hint(name: str, most: int) -> int:
    """Note that another hint has been taken, and say how many that makes."""
    note = folder() / ".notes" / f"{name}-hints"
    taken = min(len(note.read_bytes()) + 1 if note.exists() else 1, most)
    files.write_whole(note, b"." * taken)
    return taken
