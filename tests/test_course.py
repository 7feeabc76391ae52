"""The course checks itself: every solution passes, and each mistake gets the right verdict."""

import inspect
import re

import pytest

from exercises.building import FINALES, REQUIREMENTS
from exercises.false_claims import CLAIMS
from exercises.hints import HINTS
from exercises.predictions import QUESTIONS
from exercises.specimens import SPECIMENS
from exercises.verdicts import CRASHED, DONE, MISSED, NOT_STARTED, PASTED, REJECTS, SLIP, WRONG
from exercises.workbook import STUBS

import learner
from learner import UNWRITTEN, answered, solution, stub

grade = learner.grade

GIVEN = "@given(z=st.floats(allow_nan=False))"
STEP = "assert step(z) == (z > 0)"


def test_every_exercise_has_all_its_parts():
    assert list(HINTS) == list(STUBS)
    assert sorted(STUBS) == sorted([*SPECIMENS, *QUESTIONS, *REQUIREMENTS])
    assert set(CLAIMS) < set(SPECIMENS)
    assert all(len(hints) == 3 for hints in HINTS.values())
    assert all(3 <= len(code.bugs) <= 8 for code in SPECIMENS.values())
    assert all("Where to read:" in stub(name) for name in STUBS)


@pytest.mark.parametrize("name", SPECIMENS)
def test_each_bug_is_one_wrong_line(name):
    code = SPECIMENS[name]
    for bug in code.bugs:
        assert code.marked(bug).count("\n--> ") == 1, bug
        assert inspect.signature(code.planted(bug)) == inspect.signature(code.listing)


def test_each_tool_is_taught_before_a_solution_uses_it():
    for tool in ("assume(", "@st.composite"):
        taught = [tool in stub(name) and "A new tool" in stub(name) for name in STUBS]
        assert taught.index(True) < [tool in solution(name) for name in STUBS].index(True)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in FINALES)) for name in STUBS]
)
def test_the_stub_is_not_started_and_the_solution_is_done(grade, name, pytestconfig):
    assert grade(name, stub(name), tries=1).kind == NOT_STARTED
    seeds = pytestconfig.getoption("--course-seeds")
    few = {"tries": 6} if name in REQUIREMENTS and seeds == 1 else {}
    for seed in range(seeds):
        verdict = grade(name, solution(name), seed, wanted=DONE, **few)
        assert verdict.kind == DONE, (seed, verdict.detail)


@pytest.mark.parametrize("name", SPECIMENS)
def test_an_always_true_and_an_always_false_test_both_fail(grade, name):
    always_true = grade(name, UNWRITTEN.sub("assert True", stub(name)), tries=2)
    assert always_true.kind == (WRONG if name in CLAIMS else MISSED)
    assert grade(name, UNWRITTEN.sub("assert False", stub(name)), tries=2).kind == REJECTS


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_prediction_is_checked(grade, name):
    for question in QUESTIONS[name]:
        for guess in ("-7", "'tanh'", "['tanh']", "[]"):
            verdict = grade(name, f"{solution(name)}\n{question.name} = {guess}")
            assert verdict.kind == WRONG
            assert verdict.detail.startswith(question.name)


@pytest.mark.parametrize(
    ("name", "guess", "said"),
    [
        ("gentle_gain", "COUNTS = [2, 201, 200, 101]", "Item 3, 200, is not right."),
        ("gentle_gain", "COUNTS = [2, 201]", "It should be a list of 4 items."),
        ("gentle_gain", "LARGEST_TURN = '0.46'", "It should be one number."),
        ("gentle_gate", "STILL_RIGHT = ['Step', 'relu']", "'relu' should not be in the list."),
        ("gentle_gate", "STILL_RIGHT = []", "A name is missing."),
    ],
)
def test_a_wrong_prediction_says_which_item_is_off(grade, name, guess, said):
    assert grade(name, f"{solution(name)}\n{guess}").detail.splitlines()[1] == said


@pytest.mark.parametrize("name", CLAIMS)
def test_the_checkers_own_counterexamples_are_real(name):
    assert CLAIMS[name].broken_by(**CLAIMS[name].breaks_at)
    assert not any(CLAIMS[name].broken_by(**fine) for fine in CLAIMS[name].holds_at)


def never_one(strategy, *bodies):
    return answered("never_one", *bodies).replace("st.floats(-5, 5)", strategy)


def test_a_counterexample_is_not_enough_without_a_fair_test_and_a_repair(grade):
    far, fair = "st.integers(50, 53)", "assert sigmoid(z) < 1"
    assert grade("never_one", never_one(far, "assert False")).kind == REJECTS
    assert grade("never_one", never_one(far, "assert z < 50")).kind == WRONG
    assert grade("never_one", never_one(far, fair, "pass"), tries=5).kind == MISSED
    half = grade("never_one", never_one(far, fair), shrink=True)
    assert half.kind == NOT_STARTED
    assert half.detail.startswith("Hypothesis broke the claim with z=50.")
    infinite = grade("never_one", never_one("st.just(float('inf'))", fair))
    assert infinite.kind == REJECTS
    assert "allow_infinity=False" in infinite.detail


@pytest.mark.parametrize(
    ("strategy", "kind"),
    [
        ("st.just(50.0)", PASTED),
        ("st.just(25 * 2.0)", PASTED),
        ("st.floats(50, 50)", PASTED),
        ("st.sampled_from([0.0, 1.0, 36.74])", PASTED),
        ("st.floats(-5, 5) | st.just(50.0)", PASTED),
        ("st.floats(-5, 5))\n@example(z=50.0", PASTED),
        ("st.floats(-5, 5))\n@example(50.0", PASTED),
        ("st.integers(0, 99))\n@example(z=50.0", NOT_STARTED),
        ("st.just(0) | st.integers(1, 99)", NOT_STARTED),
    ],
)
def test_hypothesis_must_find_the_counterexample(grade, strategy, kind):
    text = never_one(strategy, "assert 0 < sigmoid(z) < 1").replace("given,", "example, given,")
    verdict = grade("never_one", text, tries=20, shrink=True)
    assert verdict.kind == kind
    assert ("Hypothesis broke the claim with z=37." in verdict.detail) == (kind != PASTED)


def test_typed_values_are_fair_if_hypothesis_must_combine_them(grade):
    text = answered("no_ties", "assert a == b or tanh(a) != tanh(b)")
    few, many = (f"st.sampled_from({list(range(low, 22))})" for low in (20, 12))
    assert grade("no_ties", text.replace("st.floats(-1, 1)", few)).kind == PASTED
    assert grade("no_ties", text.replace("st.floats(-1, 1)", many)).kind == NOT_STARTED


def test_a_repair_may_be_given_the_counterexample_that_hypothesis_found(grade):
    text = never_one(
        "st.integers(30, 50)", "assert 0 < sigmoid(z) < 1", "assert 0 < sigmoid(z) <= 1"
    )
    text += "\n@given(z=st.just(37))\ndef test_found(sigmoid, z):\n    assert sigmoid(z) <= 1\n"
    assert grade("never_one", text, shrink=True).kind == DONE


def test_a_test_that_takes_no_function_is_named_when_a_bug_is_missed(grade):
    verdict = grade("step", answered("step", "pass") + "\ndef test_more():\n    assert True\n")
    assert (verdict.kind, "test_more was not given it" in verdict.detail) == (MISSED, True)


def test_a_true_repair_is_accepted(grade):
    text = never_one(
        "st.integers(30, 50)", "assert 0 < sigmoid(z) < 1", "assert 0 < sigmoid(z) <= 1"
    )
    assert grade("never_one", text).kind == DONE


@pytest.mark.parametrize(
    "inking",
    [
        "assume(any(rows[0]) and any(rows[-1]) and all(any(r[x] for r in rows) for x in (0, 2)))",
        "rows[0][0] = rows[-1][-1] = 255",
        "rows = [[255] * 3, *rows, [255] * 3]",
    ],
)
def test_the_crops_own_recipe_is_accepted_however_the_edges_are_inked(grade, inking):
    body = f"""{inking}
    drawing, side = [bytes(row) for row in rows], bytes(margin)
    blank = [bytes(3 + 2 * margin)] * margin
    assert crop(blank + [side + row + side for row in drawing] + blank) == drawing"""
    assert grade("crop", answered("crop", body), wanted=DONE).kind == DONE


def test_a_call_may_use_the_claims_own_keywords(grade):
    text = solution("weighted_sum").replace("weights, bias) ==", "bias=bias, weights=weights) ==")
    assert grade("weighted_sum", text).kind == DONE


@pytest.mark.parametrize(
    ("body", "kind", "said"),
    [
        ("assert step(z) == (z >= 0)", REJECTS, "with z=0.0\nstep(0.0) gave 0\nit fails at line"),
        ("print('saw', z); assert z != 0", REJECTS, "it printed: saw 0.0"),
        ("assert (step(-1), step(0), step(0.5)) == (0, 0, 1)", MISSED, "few inputs you chose"),
        ("step(z); assert (step(-1), step(0), step(0.5)) == (0, 0, 1)", MISSED, "few inputs"),
        ("return step(z) == (z > 0)", CRASHED, "must assert"),
        (f"{STEP}; raise NotImplementedError", NOT_STARTED, "`raise` line"),
        ("assert abs(z) < 9 or step(z) == (z > 0)", MISSED, "a version that waits for a sum"),
        ("assert step.__name__ == 'step'", REJECTS, ""),
        ("assert stpe(z)", CRASHED, "NameError"),
        ("assert step(x=z)", CRASHED, "missing a required argument: 'z'"),
        ("z = float(input())", SLIP, "function for reading the keyboard"),
        (f"input = z; {STEP}; assert input != 0", REJECTS, "with z="),
        ("assert step(z) - (z > 0) < 0.1", MISSED, "Put abs() round it."),
        ("raise SystemExit", CRASHED, "SystemExit"),
        ("assert step(z", SLIP, "SyntaxError"),
        ("step(z) == (z > 0)", SLIP, "Put `assert` before it."),
        ("assert (step(z) == 7, 'why')", SLIP, "always true"),
        ("from hypothesis import assume; assume(False)", SLIP, "throws away every input"),
        (f"{STEP}\n{GIVEN}\ndef test_step(step, z): pass", SLIP, "both define test_step"),
        (f"pass\n{GIVEN}\ndef check(step, z): {STEP}", SLIP, "Begin its name with test_"),
        (f"{STEP}\ndef test_more(step, z): pass", SLIP, "test_more needs a @given line"),
        (f"{STEP}\ndef test_one(step): assert step(1) == 0", REJECTS, "test_one failed\nstep(1)"),
        (f"{STEP}\ndef test_double(): assert 2 * 3 == 3 + 3", DONE, "test_step caught"),
        (f"pass\n{GIVEN}\ndef test_step(step, z): {STEP}", DONE, "both define test_step"),
    ],
)
@pytest.mark.filterwarnings("ignore:assertion is always true")
def test_each_verdict_gives_its_particulars(grade, body, kind, said):
    verdict = grade("step", answered("step", body), tries=10, wanted=kind, said=said)
    assert verdict.kind == kind
    assert said in verdict.detail


@pytest.mark.parametrize(
    ("name", "body", "said"),
    [
        ("tanh", "assert tanh(z) == 2 * sigmoid(2 * z) - 1", "differ only by rounding"),
        ("tanh", "import math; assert math.isclose(tanh(z), 2 * sigmoid(2 * z) - 1)", "only by"),
        ("sigmoid", "assert z == z and sigmoid(z) == 1 - sigmoid(-z)", "differ only by rounding"),
        ("sigmoid", "assert 0 <= sigmoid(z) < 1", "rounding can make two answers equal"),
        ("sigmoid", "assert sigmoid(z) < sigmoid(2 * z)", ""),
        ("tanh", "assert abs(tanh(z) - sigmoid(z)) < 1e-9", ""),
        ("relu", "assert relu(-1 - z) < 0", ""),
    ],
)
def test_a_failed_assert_shows_its_line_and_both_sides_and_names_rounding(grade, name, body, said):
    verdict = grade(name, answered(name, body), shrink=not said, wanted=REJECTS, said=said)
    assert verdict.kind == REJECTS
    assert re.search(
        rf"it fails at line \d+: {re.escape(body)}\nIn .* left side is", verdict.detail
    )
    assert said in verdict.detail
    assert ("rounding" in verdict.detail) == bool(said)


def test_a_verdict_repeats_exactly(grade):
    text = answered("step", "assert step(z) == (z > 0) and not 1e3 < z < 1e300")
    assert grade("step", text) == grade("step", text)


def test_a_missing_or_bare_given_is_named(grade):
    assert grade("step", "").kind == NOT_STARTED
    no_code = stub("step").replace("test_step(step, z)", "test_step(z)")
    assert "must take the function to check first" in grade("step", no_code).detail
    assert "@given" in grade("step", "def test_step(step): assert step(0) == 0").detail
    assert "needs strategies" in grade("step", solution("step").replace(GIVEN, "@given")).detail


def test_the_function_may_come_after_the_inputs(grade):
    assert grade("step", solution("step").replace("(step, z)", "(z, step)")).kind == DONE


def test_a_nan_is_explained(grade):
    text = solution("relu").replace("st.floats(allow_nan=False)", "st.just(float('nan'))")
    assert 'nan means "not a number"' in grade("relu", text).detail


def test_a_pass_says_which_test_caught_which_bug_and_names_the_kind(grade):
    extra = "\ndef test_zero(step):\n    assert step(0) == 0\n"
    lines = grade("step", solution("step") + extra).detail.splitlines()
    assert "  test_step caught the version that waits for a sum above 1" in lines
    assert "  test_step and test_zero caught the version that fires at zero" in lines
    assert lines[-2].endswith("that you needed is a case analysis.")
