"""The second track: no planted bug or beginner's mistake passes, and any right answer does."""

import re
import textwrap

import pytest

from exercises import building
from exercises.hints import HINTS
from exercises.requirements import REQUIREMENTS
from exercises.specimens import SPECIMENS
from exercises.verdicts import DONE, NOT_STARTED, SLIP, WRONG

import learner
from learner import answered, solution

grade = learner.grade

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


@pytest.fixture
def few_digits(monkeypatch, some_digits):
    """Training as the course does it, on fewer digits."""
    few = some_digits[:200], some_digits[200:]
    monkeypatch.setattr("lessonkit.load_digits", lambda examples: few)


@pytest.mark.parametrize(("twin", "name"), TWINS.items())
def test_each_planted_bug_fails_as_an_answer(grade, twin, name):
    code = SPECIMENS[twin]
    rest = PRELUDE + solution(name).replace(f"def {code.listing.__name__}(", "def unused(")
    adapter = FROM_ROWS if twin == "layer" else ""
    unplanted = code._replace(bugs={"": ("", "")}).source("")
    assert grade(name, rest + unplanted + adapter, tries=5).kind == DONE
    for bug in code.bugs:
        verdict = grade(name, rest + code.source(bug) + adapter)
        assert (verdict.kind, verdict.detail[:16]) == (WRONG, "This claim broke"), bug


@pytest.mark.parametrize(
    ("name", "right", "wrong", "said"),
    [
        ("own_neuron", "return total", "print(total)", "ends without a `return`"),
        ("own_neuron", "    return total", "        return total", "It should give"),
        ("own_neuron", "return squash(", "return (", "through the squash that it is handed"),
        ("own_sigmoid", "z < -700", "False", "sigmoid(z=-710.0) raised an error\nOverflowError"),
        ("own_softmax", "score - top", "min(score, 700)", "No score is too high or too low"),
        ("forward", "return said, given", "return given", "forward gives two lists"),
        ("forward", "sigmoid(z) for", "z for", "It should give ([0.5], [0.5, 0.5])"),
        ("forward", "layer(inputs,", "layer(7,", "hidden_biases)]\nwhich led to line 7 of ex27"),
        ("own_slopes", "list(w)", "w", "It changed the list [0.0]"),
        ("own_slopes", "(error(nudged) - error(w)) / 0.0001", "2 * w[i]", "three_times_first"),
        ("own_slopes", "-math.log", "math.log", "loss(scores=[0.0, 0.0], label=0) gave -0.69"),
        ("output_blame", "list(given)", "given", "Work on a copy"),
        ("output_blame", "blames[label] - 1", "1 - blames[label]", "It should give [-0.5, 0.5]"),
        ("hidden_blame", " * h * (1 - h)", "", "times its slope"),
        ("hidden_blame", "row[j]", "row[-1 - j]", "the weight between them"),
        ("hidden_blame", "net[1]", "net[0]", "backpropagate("),
        ("downhill", "row[i] - move", "row[i] + move", "It left rows as"),
        ("downhill", "biases[j] - move", "biases[j]", "It left biases as"),
        ("downhill", "apply(hidden_rows", "(hidden_rows", "It left the hidden layer as"),
        ("train", " for _ in range(neurons)]", "] * neurons", "start alike stay alike"),
        ("train", " for _ in range(inputs)]", "] * inputs", "a random number of its own"),
        ("train", "(-0.1, 0.1)", "(-9, 9)", "from -1 to 1"),
        ("train", "HIDDEN, 10)", "HIDDEN, 9)", "There should be 10 outputs"),
        ("train", "return net", "pass", "ends without a `return`"),
    ],
)
def test_a_mistake_names_its_claim_and_its_input(grade, few_digits, name, right, wrong, said):
    assert right in solution(name)
    names_an_input = re.search(r"[=\[]-?\d", said)
    verdict = grade(name, solution(name).replace(right, wrong), tries=15, shrink=names_an_input)
    assert verdict.kind == WRONG
    assert said in verdict.detail


def test_a_network_that_learns_too_little_is_not_done(grade, few_digits):
    verdict = grade("train", solution("train").replace("16, 0.1, 3", "4, 0.001, 1"))
    assert verdict.kind == WRONG
    assert "of 200)\nThe goal is 85%." in verdict.detail


def test_train_is_only_ever_given_all_of_its_examples(grade, few_digits, monkeypatch):
    monkeypatch.setattr(building, "GOAL", 0.3)
    text = solution("train").replace("in examples:", "in random.sample(examples, 200):")
    assert grade("train", text).kind == DONE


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


def test_other_right_answers_pass(grade):
    by_tanh = answered("own_sigmoid", "return (1 + math.tanh(z / 2)) / 2")
    assert grade("own_sigmoid", by_tanh).kind == DONE
    as_the_unit_does = """e, found = error(w), []
    for i in range(len(w)):
        w[i] += 0.0001
        found.append((error(w) - e) / 0.0001)
        w[i] -= 0.0001
    return tuple(found)"""
    text = answered("own_slopes", as_the_unit_does, "return -math.log(chances(scores)[label])")
    assert grade("own_slopes", text).kind == DONE


@pytest.mark.parametrize("name", REQUIREMENTS)
def test_the_last_hint_is_an_answer(grade, name, few_digits, monkeypatch):
    monkeypatch.setattr(building, "GOAL", 0.3)
    code = textwrap.dedent(HINTS[name][-1].split("\n", 1)[1])
    bodies = [part.split(":\n", bool(k))[-1] for k, part in enumerate(code.split("# and in "))]
    text = answered(name, *(body.replace("\n", "\n    ") for body in bodies))
    assert grade(name, text, tries=5).kind == DONE
