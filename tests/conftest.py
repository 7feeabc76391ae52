"""What all the tests share: seeded properties, and ways to run a lesson as a user would."""

import os
import runpy
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--course-seeds", type=int, default=1, help="seeds for each course solution")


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


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs `python SCRIPT WORDS...` inside this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(command, *more):
        script, *words = command.split()
        monkeypatch.setattr(sys, "argv", [str(ROOT / script), *words, *map(str, more)])
        capsys.readouterr()
        try:
            runpy.run_path(str(ROOT / script), run_name="__main__")
            status = 0
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def real_data():
    """The folder of outside data that CONTRIBUTING.md describes."""
    if not os.environ.get("NEURONS_DATA"):
        pytest.skip("NEURONS_DATA is not set")
    return Path(os.environ["NEURONS_DATA"]).resolve()


@pytest.fixture(scope="session")
def some_digits():
    """400 bundled training digits, even across the classes."""
    import tidy
    from lessonkit import datasets

    return tidy.training_examples(datasets.for_training(None, (), 400, quiet=True).train)[0]
