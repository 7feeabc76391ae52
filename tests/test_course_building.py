"""The second track: no planted bug or beginner's mistake passes, and any right answer does."""

import textwrap

import pytest

from exercises import finales
from exercises.building import REQUIREMENTS
from exercises.hints import HINTS
from exercises.specimens import SPECIMENS
from exercises.verdicts import DONE, NOT_STARTED, SLIP, WRONG

import learner
from learner import answered, solution

grade, few_digits = learner.grade, learner.few_digits

# The second track's exercise for each function that the first track plants bugs in.
TWINS = {
    "weighted_sum": "own_neuron",
    "sigmoid": "own_sigmoid",
    "never_one": "own_sigmoid",
    "layer": "own_layer",
    "softmax": "own_softmax",
    "adds_to_one": "own_softmax",
    "slopes": "own_slopes",
}
PRELUDE = """from __future__ import annotations
import math
step, relu = lambda z: float(z > 0), lambda z: max(0, z)
"""
FROM_ROWS = (
    "\nflat = layer\nlayer = lambda inputs, rows, biases: flat(inputs, sum(rows, []), biases)"
)


@pytest.mark.parametrize(("twin", "name"), TWINS.items())
def test_each_planted_bug_fails_as_an_answer(grade, twin, name):
    code = SPECIMENS[twin]
    rest = PRELUDE + solution(name).replace(f"def {code.listing.__name__}(", "def unused(")
    adapter = FROM_ROWS if twin == "layer" else ""
    unplanted = code._replace(bugs={"": ("", "")}).source("")
    assert grade(name, rest + unplanted + adapter, tries=5).kind == DONE
    for bug in code.bugs:
        verdict = grade(name, rest + code.source(bug) + adapter, tries=10, wanted=WRONG)
        assert (verdict.kind, verdict.detail[:16]) == (WRONG, "This claim broke"), bug


def test_train_is_only_ever_given_all_of_its_examples(grade, few_digits, monkeypatch):
    monkeypatch.setattr(finales, "GOAL", 0)
    text = solution("train").replace("in examples:", "in random.sample(examples, 200):")
    assert grade("train", text.replace("16, 0.1, 3", "2, 0.1, 1"), tries=2).kind == DONE


def test_train_may_not_be_borrowed_renamed_or_left_unwritten(grade, few_digits):
    borrowed = solution("train").replace("net = [", "return __import__('digits').chances([0])  # ")
    assert "train calls the project's own digits.chances" in grade("train", borrowed).detail
    renamed = solution("train").replace("def train", "def practise")
    assert "no function called train" in grade("train", renamed).detail
    unwritten = solution("train").replace("net = [", "raise NotImplementedError  # ")
    assert grade("train", unwritten).kind == NOT_STARTED


@pytest.mark.parametrize(
    "text",
    [
        "from squash import sigmoid",
        "import squash\ndef sigmoid(z): return squash.sigmoid(z)",
        "def sigmoid(z): return __import__('exercises.listings').listings.sigmoid(z)",
    ],
)
def test_the_projects_own_function_is_no_answer(grade, text):
    verdict = grade("own_sigmoid", text)
    assert verdict.kind == WRONG
    assert "calls the project's own" in verdict.detail


def test_a_function_that_is_renamed_or_written_twice_is_named(grade):
    renamed = grade("own_sigmoid", solution("own_sigmoid").replace("sigmoid(z)", "s(z)"))
    assert (renamed.kind, "no function called sigmoid" in renamed.detail) == (SLIP, True)
    twice = grade("own_sigmoid", solution("own_sigmoid") + answered("own_sigmoid"))
    assert (twice.kind, "both define sigmoid" in twice.detail) == (SLIP, True)


def test_slopes_may_nudge_the_list_itself_and_put_it_back(grade):
    as_the_unit_does = """e, found = error(w), []
    for i in range(len(w)):
        w[i] += 0.0001
        found.append((error(w) - e) / 0.0001)
        w[i] -= 0.0001
    return tuple(found)"""
    text = answered("own_slopes", as_the_unit_does, "return -math.log(chances(scores)[label])")
    assert grade("own_slopes", text).kind == DONE


def test_a_mistake_in_an_earlier_file_is_blamed_on_that_file(grade, few_digits):
    rounds = {
        "own_neuron": solution("own_neuron").replace("return total", "return round(total, 2)")
    }
    verdict = grade("forward", solution("forward"), beside=rounds, wanted=WRONG)
    assert verdict.detail.startswith("The mistake is in ex25_own_neuron.py")
    assert "There, weighted_sum([" in verdict.detail
    short = {"own_neuron": solution("own_neuron").replace("zip(inputs", "zip(inputs[:9]")}
    small = solution("train").replace("16, 0.1, 3", "4, 0.1, 1")
    assert "mistake is in ex25_own_neuron.py" in grade("train", small, beside=short).detail


@pytest.mark.parametrize("name", REQUIREMENTS)
def test_the_last_hint_is_an_answer(grade, name, few_digits, monkeypatch):
    monkeypatch.setattr(finales, "GOAL", 0.3)
    monkeypatch.setattr(finales, "XOR_GOAL", 0)
    code = textwrap.dedent(HINTS[name][-1].split("\n", 1)[1])
    bodies = [part.split(":\n", bool(k))[-1] for k, part in enumerate(code.split("# and in "))]
    text = answered(name, *(body.replace("\n", "\n    ") for body in bodies))
    text = text.replace("range(300):", "range(1):")  # XOR is learnt in full by our answer
    assert grade(name, text, tries=5).kind == DONE
