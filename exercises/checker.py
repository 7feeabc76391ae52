"""Runs a learner's file, and hands it to the grader for its kind of exercise."""

from __future__ import annotations

import ast
import contextlib
import importlib.util
import io
import linecache
import re
import sys
from collections.abc import Iterator
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis.configuration import set_hypothesis_home_dir

from exercises import building, predictions, testing, watchdog
from exercises.failures import place
from exercises.properties import Printed
from exercises.slips import slips
from exercises.specimens import SPECIMENS
from exercises.verdicts import CRASHED, DONE, NOT_STARTED, SLIP, WRONG, Verdict, saying

TRIES = 300  # inputs for each version of the code, unless a test has @settings of its own
PHASES = [Phase.explicit, Phase.generate, Phase.shrink]


@contextlib.contextmanager
def course_settings(scratch: Path) -> Iterator[None]:
    """Hypothesis as the course uses it: with no memory of earlier runs, and no clock."""
    set_hypothesis_home_dir(scratch)
    hypothesis.settings.register_profile("before the course", hypothesis.settings.default)
    hypothesis.settings.register_profile(
        "course",
        max_examples=TRIES,
        database=None,
        deadline=None,
        derandomize=False,
        phases=PHASES,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    hypothesis.settings.load_profile("course")
    try:
        yield
    finally:
        hypothesis.settings.load_profile("before the course")


def warm_up() -> None:
    """Hypothesis is slow the first time, which must not be counted against the learner."""
    hypothesis.find(hypothesis.strategies.floats(), lambda z: True, settings=hypothesis.settings())


class Uncached(SourceFileLoader):
    """Imports from the source. Cached bytecode can be stale if a file is saved twice a second."""

    def exec_module(self, module: ModuleType) -> None:
        tree = ast.parse(self.get_data(self.path), self.path)
        if watchdog.in_browser():
            tree, vars(module)["__in_time__"] = watchdog.timed(tree), watchdog.in_time
        exec(compile(tree, self.path, "exec", dont_inherit=True), vars(module))


def names_in(path: Path) -> dict[str, Any]:
    """Run a learner's file, and give all that it defines."""
    loader = Uncached(path.stem, str(path))
    spec = importlib.util.spec_from_loader(path.stem, loader)
    assert spec
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    finally:
        del sys.modules[path.stem]  # or hypothesis would take its inputs from the file's numbers
    return vars(module)


def forget(folder: Path) -> None:
    """Forget all that Python has read from the learner's folder."""
    linecache.clearcache()
    for file in folder.glob("*.py"):
        source = getattr(sys.modules.get(file.stem), "__file__", None)
        if source and Path(source).absolute() == file:
            del sys.modules[file.stem]


@contextlib.contextmanager
def earlier_files(folder: Path) -> Iterator[None]:
    """Lets a file import the files beside it, as they are now. It gets no keyboard to wait for."""
    forget(folder)
    sys.path.append(str(folder))
    sys.path_importer_cache[str(folder)] = FileFinder(str(folder), (Uncached, [".py"]))
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = keyboard
        sys.path.remove(str(folder))
        forget(folder)


def graded(name: str, path: Path, seed: int) -> Verdict:
    """The verdict on what a file does when it is run."""
    try:
        with contextlib.redirect_stdout(Printed()):
            found = names_in(path)
        if name in predictions.QUESTIONS:
            return predictions.graded(name, found)
        if name in building.REQUIREMENTS:
            return building.graded(name, found, path, seed)
        return testing.graded(name, found, path, seed)
    except NotImplementedError as error:
        return saying(NOT_STARTED, str(error), place(error, path))
    except (Exception, SystemExit) as error:
        kind = CRASHED if name in SPECIMENS else WRONG
        return saying(kind, f"{type(error).__name__}: {error}", place(error, path))


def check(name: str, path: Path, scratch: Path, seed: int = 0) -> Verdict:
    """The verdict on one exercise's file. The same file and seed always get the same one."""
    path = path.absolute()
    try:
        tree = ast.parse(path.read_bytes(), path.name)
        compile(tree, path.name, "exec")  # some errors, such as a stray `return`, show only now
    except (SyntaxError, ValueError) as error:
        advice = "Save the file as UTF-8." if re.search("(?i)utf-8|null bytes", str(error)) else ""
        line = (getattr(error, "text", "") or "").strip()
        return saying(
            SLIP, f"Python cannot read the file. {type(error).__name__}: {error}", line, advice
        )
    with course_settings(scratch), earlier_files(path.parent):
        verdict = graded(name, path, seed)
    found = list(slips(tree, in_tests=name in SPECIMENS))
    if found and verdict.kind != DONE:  # what it did is no guide to what was meant
        return saying(SLIP, *found)
    return verdict._replace(detail="\n".join([verdict.detail, *found]).strip())
