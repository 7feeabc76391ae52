"""The course checks itself: no trivial test passes an exercise, and every solution does."""

import re
from pathlib import Path

import pytest

from exercises import checker
from exercises.false_claims import CLAIMS
from exercises.hints import HINTS
from exercises.predictions import QUESTIONS
from exercises.specimens import SPECIMENS
from exercises.verdicts import CRASHED, DONE, MISSED, NOT_STARTED, REJECTS

from conftest import ROOT

STUBS = {path.stem[5:]: path for path in sorted((ROOT / "exercises/stubs").glob("ex*.py"))}
COURSE = "exercises/__main__.py"
UNWRITTEN = re.compile(r"raise NotImplementedError.*")


def stub(name):
    return STUBS[name].read_text()


def solution(name):
    return (ROOT / "exercises/solutions" / STUBS[name].name).read_text()


@pytest.fixture
def grade(tmp_path, monkeypatch):
    def grade(name, text, seed=0, tries=checker.TRIES):
        monkeypatch.setattr(checker, "TRIES", tries)
        (tmp_path / "mine.py").write_text(
            re.sub(r"(?<=max_examples=)\d+", str(tries), text) if tries < 50 else text
        )
        return checker.check(name, tmp_path / "mine.py", tmp_path, seed)

    return grade


def test_every_exercise_has_all_its_parts():
    assert list(HINTS) == list(STUBS)
    assert set(STUBS) == set(SPECIMENS) | set(QUESTIONS) >= set(CLAIMS)
    assert len(SPECIMENS) >= 16
    assert all(len(hints) == 3 for hints in HINTS.values())
    assert all(len(s.right) == 2 and 3 <= len(s.bugs) <= 5 for s in SPECIMENS.values())
    assert all("Where:" in stub(name) for name in STUBS)


@pytest.mark.parametrize("name", STUBS)
def test_the_stub_is_not_started_and_the_solution_is_done(grade, name, pytestconfig):
    assert grade(name, stub(name)).kind == NOT_STARTED
    for seed in range(pytestconfig.getoption("--course-seeds")):
        verdict = grade(name, solution(name), seed)
        assert verdict.kind == DONE, (seed, verdict.detail)


@pytest.mark.parametrize("name", SPECIMENS)
def test_an_always_true_and_an_always_false_test_both_fail(grade, name):
    assert grade(name, UNWRITTEN.sub("assert True", stub(name)), tries=5).kind == MISSED
    assert grade(name, UNWRITTEN.sub("assert False", stub(name)), tries=5).kind == REJECTS


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_prediction_is_checked(grade, name):
    for question in QUESTIONS[name]:
        for guess in ("-7", "'tanh'", "['tanh']", "[]"):
            verdict = grade(name, f"{solution(name)}\n{question.name} = {guess}")
            assert verdict.kind == MISSED
            assert verdict.detail.startswith(question.name)


@pytest.mark.parametrize("name", CLAIMS)
def test_the_checkers_own_counterexamples_are_real(name):
    assert CLAIMS[name].broken_by(**CLAIMS[name].breaks_at)
    assert not any(CLAIMS[name].broken_by(**fine) for fine in CLAIMS[name].holds_at)


def test_a_counterexample_is_not_enough_without_a_fair_test_and_a_repair(grade):
    aimed = stub("never_one").replace("st.floats(-5, 5)", "st.just(50.0)")
    assert grade("never_one", UNWRITTEN.sub("assert False", aimed)).kind == REJECTS
    half = UNWRITTEN.sub("assert sigmoid(z) < 1", aimed, count=1)
    verdict = grade("never_one", half)
    assert (verdict.kind, verdict.detail[:38]) == (
        NOT_STARTED,
        "Hypothesis broke the claim with z=50.0",
    )
    assert grade("never_one", UNWRITTEN.sub("pass", half), tries=5).kind == MISSED
    assert grade("never_one", UNWRITTEN.sub("assert z < 50", aimed)).kind == MISSED
    infinite = half.replace("50.0", "float('inf')")
    assert grade("never_one", infinite).kind == REJECTS


@pytest.mark.parametrize(
    ("body", "kind", "said"),
    [
        (
            "assert step(z) == int(z >= 0)",
            REJECTS,
            "with z=0.0\nstep(0.0) gave 0\nit fails at line",
        ),
        ("print('saw', z); assert z != 0", REJECTS, "it printed: saw 0.0"),
        ("assert (step(-1), step(0), step(0.5)) == (0, 0, 1)", MISSED, "few inputs you chose"),
        ("step(z); assert (step(-1), step(0), step(0.5)) == (0, 0, 1)", MISSED, "few inputs"),
        ("return step(z) == (z > 0)", CRASHED, "must assert"),
        ("assert step(z) == (z > 0); raise NotImplementedError", NOT_STARTED, "`raise` line"),
        ("assert z == 0 or step(z) == int(z > 0)", MISSED, "a version that fires at zero"),
        ("assert step.__name__ == 'step'", REJECTS, ""),
        ("assert stpe(z)", CRASHED, "NameError"),
        ("assert step(z", CRASHED, "SyntaxError"),
        ("raise SystemExit", CRASHED, "SystemExit"),
    ],
)
def test_each_verdict_gives_its_particulars_and_repeats_exactly(grade, body, kind, said):
    verdict = grade("step", UNWRITTEN.sub(body, stub("step")))
    assert verdict.kind == kind
    assert said in verdict.detail
    assert grade("step", UNWRITTEN.sub(body, stub("step"))) == verdict


def test_a_file_with_no_property_is_not_started(grade):
    assert grade("step", "").kind == NOT_STARTED
    no_code = stub("step").replace("test_step(step, z)", "test_step(z)")
    assert "must take the function to check first" in grade("step", no_code).detail
    assert "@given" in grade("step", "def test_step(step): assert step(0) == 0").detail


def test_a_learners_first_steps(run):
    first = run(COURSE)
    assert first.lines[0].endswith(f"] 0 of {len(STUBS)} done")
    assert "1. step: not started" in first.lines
    assert [len(run(f"{COURSE} hint").lines) for _ in range(4)] == [2, 3, 4, 4]
    assert "solutions" not in first.out

    mine = Path("my_exercises/ex01_step.py")
    mine.write_text(solution("step"))
    second = run(COURSE)
    assert str(ROOT / "exercises/solutions/ex01_step.py") in second.out
    assert "2. relu: not started" in second.lines
    assert mine.read_text() == solution("step")
    assert [line.split(None, 2)[2] for line in run(f"{COURSE} list").lines[1:3]] == [
        DONE,
        NOT_STARTED,
    ]

    mine.write_text(UNWRITTEN.sub("pass", stub("step")))
    assert all(
        f"1. step: {MISSED}" in run(f"{COURSE} {word}").lines for word in ("1", "step", mine)
    )
    assert "no exercise 'setp'" in run(f"{COURSE} setp").refusal()


def test_without_hypothesis_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert "pip install hypothesis" in run(COURSE).refusal()
