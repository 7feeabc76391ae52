"""What all the tests share: seeded properties, and ways to run a lesson as a user would."""

import importlib
import os
import runpy
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from lessonkit import datasets
from lessonkit.commands import parser

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ["examine", "handwriting"]
LESSONS = sorted({path.stem for path in ROOT.glob("*.py")} - set(PROGRAMS))
COMMANDS = [name for name in [*LESSONS, *PROGRAMS] if name != "raster"]
PRINT_ALONE = ["neuron", "gate", "momo", "xor_train"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_sessionstart():
    """A shell's background job ignores Ctrl-C, and the tests that press it would wait for ever."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    seeds = "seeds for each course solution; more than 1 implies --slow"
    parser.addoption("--course-seeds", type=int, default=1, help=seeds)
    parser.addoption("--slow", action="store_true", help="also run the slow and real-data tests")


@pytest.hookimpl(tryfirst=True)  # before -m picks by marks
def pytest_collection_modifyitems(config, items):
    thorough = config.getoption("--slow") or config.getoption("--course-seeds") > 1
    for item in items:
        if "real_data" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow") and not thorough:
            item.add_marker(pytest.mark.skip(reason="needs --slow"))


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        assert self.status == 0, self.err
        return self.out.splitlines()

    def refusal(self):
        """The message, which must be one line and come with exit status 2."""
        assert self.status == 2, self.out
        assert len(self.err.splitlines()) == 1, self.err
        return self.err


def commands_of(name):
    """The module with a lesson's or a program's FLAGS and MODES."""
    return importlib.import_module(name if name in PROGRAMS else f"lessonkit.commands.{name}")


def start(script):
    """A lesson's last lines would load the kit afresh, so test_standing_alone.py tries those."""
    name = script.removesuffix(".py")
    if name not in COMMANDS or (name in PRINT_ALONE and not sys.argv[1:]):
        runpy.run_path(str(ROOT / script), run_name="__main__")
    else:
        module, doc = commands_of(name), importlib.import_module(name).__doc__
        parser.run(doc, module.FLAGS, module.MODES, getattr(module, "BARE", ""))


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs `python SCRIPT WORDS...` inside this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)

    def run(command, *more):
        script, *words = command.split()
        monkeypatch.setattr(sys, "argv", [str(ROOT / script), *words, *map(str, more)])
        capsys.readouterr()
        try:
            start(script)
            status = 0
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def briefly(monkeypatch):
    """Sets the epochs of every run that names none, where how well it learns is not the point."""

    def briefly(epochs):
        for module in ("lessonkit.training", "examine"):
            monkeypatch.setattr(f"{module}.enough_epochs", lambda *_: epochs)

    return briefly


@pytest.fixture(scope="session")
def real_data():
    """The folder of outside data that CONTRIBUTING.md describes."""
    if not os.environ.get("NEURONS_DATA"):
        pytest.skip("NEURONS_DATA is not set")
    return Path(os.environ["NEURONS_DATA"]).resolve()


@pytest.fixture(scope="session")
def some_digits():
    """400 bundled training digits, even across the classes."""
    return datasets.for_training(count=400, tests=0).training
