"""The project's own rules: which file may import which, and examples that are true."""

import ast
import doctest
import importlib
import subprocess
import sys

import pytest

from lessonkit.commands import LESSONS

from conftest import ROOT

ORDER = [*LESSONS, "lessonkit", "examine", "handwriting"]
ROOMS = ["text", "disk", "png", "pictures", "models", "pages", "datasets", "training", "charts"]
ROOMS += ["widgets", "commands", "notebook"]  # from the bottom up
SOURCES = sorted([*ROOT.glob("*.py"), *ROOT.glob("lessonkit/**/*.py")])
NAMES = [
    ".".join(p.relative_to(ROOT).with_suffix("").parts).replace(".__init__", "") for p in SOURCES
]


def imports(path):
    """What a file imports, apart from the lines under `if __name__ == "__main__"`."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    if isinstance(last := tree.body[-1], ast.If) and "__main__" in ast.dump(last.test):
        tree.body.pop()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_the_top_level_holds_the_lessons_and_no_other_module():
    assert {path.stem for path in ROOT.glob("*.py")} == set(ORDER) - {"lessonkit"}


def test_imports_run_one_way():
    for path, name in zip(SOURCES, NAMES):
        own = name.split(".")[0]
        allowed = ORDER[: ORDER.index(own) + 1]
        assert {parts[0] for parts in imports(path)} & set(ORDER) <= set(allowed), name


def test_each_room_of_the_kit_imports_only_the_rooms_below_it():
    in_rooms = [(path, name) for path, name in zip(SOURCES, NAMES) if "." in name]
    assert {name.split(".")[1] for _, name in in_rooms} <= set(ROOMS)
    for path, name in in_rooms:
        used = {parts[1] for parts in imports(path) if parts[0] == "lessonkit"}
        assert used <= set(ROOMS[: ROOMS.index(name.split(".")[1]) + 1]), name


@pytest.mark.skipif(sys.version_info < (3, 10), reason="no list of the standard library")
def test_only_the_standard_library_is_needed():
    used = {(name, module) for path, name in zip(SOURCES, NAMES) for module, *_ in imports(path)}
    outside = {pair for pair in used if pair[1] not in {*sys.stdlib_module_names, *ORDER}}
    assert {(name.split(".")[1], module) for name, module in outside} == {("pictures", "PIL")}


def test_importing_prints_nothing_reads_no_data_and_needs_no_pillow():
    script = (
        "import sys; opened = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and opened.append(str(args[0])))\n"
        f"import {', '.join(NAMES)}\n"
        "print([p for p in opened if p.endswith(('.gz', '.json', '.png'))],"
        " {'PIL'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[] set()\n", "")


def test_the_examples_in_docstrings_are_true():
    results = [doctest.testmod(importlib.import_module(name)) for name in NAMES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 30
