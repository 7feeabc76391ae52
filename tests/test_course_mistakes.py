"""The mistakes that learners are likely to make, and other right answers that they may write.

Each row is an exercise, a part of our answer, and what takes its place.
"""

import re

import pytest

from exercises import finales
from exercises.false_claims import CLAIMS
from exercises.predictions import QUESTIONS
from exercises.specimens import SPECIMENS
from exercises.verdicts import DONE, MISSED, WRONG
from exercises.workbook import STUBS

import learner
from learner import solution

grade, few_digits = learner.grade, learner.few_digits

SYMMETRY = "abs(sigmoid(z) + sigmoid(-z) - 1) < 1e-9"
RATIO = "math.isclose(high, math.e * low)"
DISTANCE = "abs((x - x0) * dy - (y - y0) * dx)"
LAYER = "layer(inputs, [w for row in rows for w in row], biases)"
COLLAPSE = "layer(inputs, *collapse(below, above)) == layer(layer(inputs, *below), *above)"
MARGINS = "blank + [bytes(margin) + row + bytes(margin) for row in drawing] + blank"

# Tests that check too little, and the bug that each one misses.
WEAK = [
    ("step", "step(z) == 1", "step(z) > 0", "answers the sum itself"),
    ("step", "step(z) == 0", "step(z) <= 0", "answers -1"),
    ("relu", "== (0 if z < 0 else z)", ">= 0", "folds negative sums"),
    ("relu", "relu(z) == (0 if z < 0 else z)", "relu(z) >= z if z > 0 else not relu(z)", "doubles"),
    ("sigmoid", "0 <= sigmoid(z) <= 1", "True", "runs from -0.5 to 1.5"),
    ("sigmoid", SYMMETRY, "sigmoid(z) + sigmoid(-z) - 1 < 1e-9", "moved to the right"),
    ("sigmoid", SYMMETRY, "1 - sigmoid(z) - sigmoid(-z) < 1e-9", "moved to the left"),
    ("sigmoid", "< sigmoid(z + 1)", "<= sigmoid(z + 1)", "always says one half"),
    ("tanh", "abs(", "(", "1 too low"),
    ("tanh", "abs(", "-(", "1 too high"),
    ("tanh", "1e-9", "0.1", "rounds its answer"),
    ("weighted_sum", "bias) ==", "bias) - 1e-9 <", "1 too low"),
    ("best", "score <= scores[at]", "True", "never looks at the last"),
    ("best", "score < scores[at]", "score <= scores[at]", "scores that tie"),
    ("never_one", "-30 <= z <= 30", "-5 <= z <= 5", "jumps to 0"),
    ("no_ties", "tanh(z) < tanh", "tanh(z) <= tanh", "is flat"),
    ("nudge_back", "abs(", "(", "away twice"),
    ("nudge_back", "1e-12", "1e-5", "six decimals"),
    ("softmax", RATIO, "high > low", "uses 2 in place of e"),
    ("softmax", RATIO, "math.e * low - high < 1e-9", "uses 3 in place of e"),
    ("softmax", "math.isclose(sum(chances(scores)), 1)", "sum(chances(scores)) < 1.001", "half"),
    ("adds_to_one", "abs(", "(", "version that"),
    ("adds_to_one", "abs(", "-(", "a millionth too large"),
    ("bearings", "count(gain) < 201", "count(gain) <= 201", "ignores the gain"),
    ("layer", f"{LAYER} == sums", f"sum({LAYER}) == sum(sums)", "reverse order"),
    ("collapse", COLLAPSE, COLLAPSE.replace(" ==", "[0] ==") + "[0]", "first output's bias"),
    ("crop", MARGINS, "[bytes(3)] * margin + drawing + [bytes(3)] * margin", "only the top"),
    ("line", "pixels[:1] == [(x0, y0)]", "True", "starts one pixel late"),
    ("line", "max(abs(bx - ax), abs(by - ay)) == 1", "max(bx - ax, by - ay) <= 1", "jumps"),
    ("line", DISTANCE, DISTANCE[3:], "side of the true line"),
    ("slopes", "abs(", "(", "1 too low"),
    ("backprop", "abs(", "(", "takes 1 from"),
    ("backprop", "zip(fast, slow)", "zip(fast[:8], slow)", "the output's bias"),
    ("any_order", "EXACT_TENTHS = st.integers(-10,", "EXACT_TENTHS = st.integers(0,", "version"),
    ("bare_xor", "both ==", "both <=", "takes 1 from"),
]

SQUASHED = "squash(weighted_sum(inputs, weights, bias))"
EACH_TERM = "squash(bias) + sum(squash(x * w) for x, w in zip(inputs, weights))"
ROW_SUM = "weighted_sum(inputs, row, bias)"
SHARED_COPY = "for i in range(len(w)):\n        nudged = list(w)"
START = "random.uniform(-0.1, 0.1)"
APPENDED = "            order.append(number)\n"
VISITS = "            for part, _ in number.made_from:\n                visit(part)\n"
SENT = "part.slope + number.slope * local_slope"
MOVED = "weight.value = weight.value - rate * weight.slope"

# Wrong code, and what the verdict must say.
WRONG_CODE = [
    ("own_neuron", "return total", "print(total)", "ends without a `return`"),
    ("own_neuron", "    return total", "        return total", "It should give"),
    ("own_neuron", "return total", "return round(total, 2)", "Did you round"),
    ("own_neuron", "return total", "return round(total, 8)", "Did you round"),
    ("own_neuron", "return squash(", "return (", "calls squash once"),
    ("own_neuron", "return squash(", "return 2 * (", "calls squash once"),
    ("own_neuron", SQUASHED, EACH_TERM, "first adds up"),
    ("own_neuron", SQUASHED, f"squash({SQUASHED})", "calls squash once"),
    ("own_sigmoid", "z < -700", "False", "sigmoid(z=-710.0) raised an error\nOverflowError"),
    ("own_sigmoid", "math.exp(-z)", "2.718 ** -z", "very close"),
    ("own_sigmoid", "return 0.0", "return 1.0", "It should give 0.0"),
    ("own_layer", ROW_SUM, f"round({ROW_SUM}, 2)", "Did you round"),
    ("own_softmax", "score - top", "min(score, 700)", "No score is too high or too low"),
    ("own_softmax", "max(scores)", "max(0, *scores)", "ZeroDivisionError"),
    ("own_softmax", "share / total", "round(share / total, 4)", "Did you round"),
    ("forward", "return said, given", "return given", "forward gives two lists"),
    ("forward", "sigmoid(z) for", "z for", "It should give ([0.5], [0.5, 0.5])"),
    ("forward", "layer(inputs,", "layer(7,", "hidden_biases)]\nwhich led to line 7 of ex27"),
    ("own_slopes", "list(w)", "w", "slopes changed a list that it was given, from [0.0] to"),
    ("own_slopes", "(error(nudged) - error(w)) / 0.0001", "2 * w[i]", "third_of_first"),
    ("own_slopes", "return found", "return [round(x, 2) for x in found]", "Did you round"),
    ("own_slopes", SHARED_COPY, "nudged = list(w)\n    for i in range(len(w)):", "It should give"),
    ("own_slopes", "-math.log", "math.log", "loss(scores=[0.0, 0.0], label=0) gave -0.69"),
    ("output_blame", "list(given)", "given", "Work on a copy"),
    ("output_blame", "blames[label] - 1", "1 - blames[label]", "It should give [-0.5, 0.5]"),
    ("hidden_blame", " * h * (1 - h)", "", "times h * (1 - h)"),
    ("hidden_blame", "row[j]", "row[-1 - j]", "the weight between them"),
    ("hidden_blame", "net[1]", "net[0]", "backpropagate gives what"),
    ("downhill", "row[i] - move", "row[i] + move", ") was called\nIt left rows as"),
    ("downhill", "biases[j] - move", "biases[j]", "It left biases as"),
    ("downhill", "apply(hidden_rows", "(hidden_rows", "It left the hidden layer as"),
    ("train", " for _ in range(neurons)]", "] * neurons", "start alike"),
    ("train", " for _ in range(inputs)]", "] * inputs", "a random number of its own"),
    ("train", START, "random.random()", "weights all have the same sign"),
    ("train", "(-0.1, 0.1)", "(-9, 9)", "The starting weights are large"),
    ("train", "4, 0.1, 1", "4, 0.001, 1", "85%.\nA learning rate of 0.001 is too low"),
    ("train", "    return net", "            return net", "only 1 of the 200 examples"),
    ("train", "HIDDEN, 10)", "HIDDEN, 9)", "10 outputs"),
    ("train", "return net", "pass", "ends without a `return`"),
    ("own_number", "Number(a.value + b.value, [(a, 1), (b, 1)])", "a.value + b.value", "a Number,"),
    ("own_number", "Number(a.value + b.value,", "Number(a + b,", "do not use + or * on a Number"),
    ("own_number", ", [(a, 1), (b, 1)]", "", "It should be a list of pairs"),
    ("own_number", "[(a, 1), (b, 1)]", "[a, b]", "It should be a list of pairs"),
    ("own_number", "(a, 1), (b, 1)", "(a.value, 1), (b.value, 1)", "a, and not a.value"),
    ("own_number", "(a, b.value), (b, a.value)", "(a, b), (b, a)", "slope is a plain number"),
    ("own_number", "(a, b.value), (b, a.value)", "(a, a.value), (b, b.value)", "slope for a"),
    ("own_number", "math.exp(a.value)", "math.exp(a)", "two kinds of number"),
    ("own_number", "[(a, raised)]", "(a, raised)", "It should be a list of pairs"),
    ("own_number", "h * (1 - h)", "a.value * (1 - a.value)", "slope for a should be"),
    ("backward", "number not in order", "True", "more than once"),
    ("backward", "number not in order", "number.value not in [n.value for n in order]", "It gave"),
    ("backward", VISITS + APPENDED, APPENDED + VISITS, "must be in it before"),
    ("backward", "for part, _ in", "for part in", "made_from holds pairs"),
    ("backward", "(result):\n    order = []", "(result, order=[]):", "an earlier call"),
    ("backward", SENT, "number.slope * local_slope", "even if it is used twice"),
    ("backward", SENT, "part.slope + local_slope", "but nudging"),
    ("backward", "reversed(order)", "order", "but nudging"),
    ("backward", "result.slope = 1.0", "pass", "It left c.slope as 0.0"),
    ("backward", "number.slope = 0.0", "pass", "A second call"),
    ("autograd", "scores[label]", "scores[label].value", "Does loss use .value?"),
    ("autograd", "log(total) - scores[label]", "-log(exp(scores[label]) / total)", "not with /"),
    ("autograd", "sigmoid(z) for", "z for", "Its value should be"),
    ("autograd", "    backward(loss(", "    (loss(", "It left the output layer as"),
    ("autograd", MOVED, "weight = weight - rate * weight.slope", "It left the output layer as"),
    ("autograd", MOVED, "weight.value = weight - rate * weight.slope", "Change only its .value"),
    ("autograd", "0.5, 300", "0.5, 3", "The goal is 90% for each.\nTry 300 epochs"),
]  # fmt: skip

SEEN = """order, seen = [], set()
    waiting = [(result, False)]
    while waiting:
        number, ready = waiting.pop()
        if ready:
            order.append(number)
        elif id(number) not in seen:
            seen.add(id(number))
            waiting += [(number, True)] + [(part, False) for part, _ in number.made_from]
    return tuple(order)
"""

RIGHT = [
    ("relu", "st.floats(allow_nan=False)", "st.integers(-10, 10)"),
    ("sigmoid", "0 <= sigmoid(z) <= 1", "0 <= sigmoid(z)"),
    ("sigmoid", "sigmoid(z) < sigmoid(z + 1)", "sigmoid(0) < sigmoid(1)"),
    ("tanh", "1e-9", "0.01"),
    ("best", "all(score <= scores[at] for score in scores[at:])", "scores[at] == max(scores)"),
    ("softmax", RATIO, "abs(high / low - 2.718) < 0.01"),
    ("adds_to_one", "abs(sum(chances(scores)) - 1) < 1e-12", "round(sum(chances(scores)), 9) == 1"),
    ("line", "math.hypot(dx, dy) / 2", "max(abs(dx), abs(dy)) / 2"),
    ("slopes", "0.001", "0.1"),
    ("own_neuron", "total = bias", "return sum(x * w for x, w in zip(inputs, weights)) + bias"),
    ("own_sigmoid", "1 / (1 + math.exp(-z))", "(1 + math.tanh(z / 2)) / 2"),
    ("own_sigmoid", "z < -700", "z < -30"),
    ("own_softmax", "max(scores)", "max(scores) if abs(max(scores)) > 500 else 0"),
    ("own_slopes", "0.0001", "0.001"),
    ("own_slopes", "chances(scores)[label]", "chances(scores)[label] + 1e-12"),
    ("train", START, "random.gauss(0, 0.6)"),
    ("train", START, "random.choice([-0.1, 0.1])"),
    ("own_number", "[(a, 1), (b, 1)]", "([b, 1.0], [a, 1.0])"),
    ("backward", "order = []\n", SEEN),
]  # fmt: skip


def edited(name, ours, theirs):
    text = solution(name).replace("16, 0.1, 3", "4, 0.1, 1")  # a smaller network for the digits
    assert ours in text
    return text.replace(ours, theirs)


def short(value):
    return re.sub(r"\W+", " ", value)[:24]


def test_every_exercise_has_a_likely_mistake():
    assert {row[0] for row in WEAK + WRONG_CODE} | set(QUESTIONS) == set(STUBS)


@pytest.mark.parametrize(("name", "ours", "theirs", "said"), WEAK, ids=short)
def test_a_weak_test_misses_a_bug(grade, monkeypatch, name, ours, theirs, said):
    code = SPECIMENS[name]
    bugs = {bug: change for bug, change in code.bugs.items() if said in bug}
    monkeypatch.setitem(SPECIMENS, name, code._replace(bugs=bugs))
    monkeypatch.delitem(CLAIMS, name, raising=False)  # only the repair is weak
    text = edited(name, ours, theirs).replace("def test_claim", "def unused")
    verdict = grade(name, re.sub(r"@given.*\ndef unused", "def unused", text), tries=3)
    assert (verdict.kind, said in verdict.detail) == (MISSED, True)


@pytest.mark.parametrize(("name", "ours", "theirs", "said"), WRONG_CODE, ids=short)
def test_wrong_code_is_told_what_is_wrong(grade, few_digits, name, ours, theirs, said):
    names_an_input = re.search(r"[=\[]-?\d", said)
    verdict = grade(
        name, edited(name, ours, theirs), tries=6, shrink=names_an_input, wanted=WRONG, said=said
    )
    assert verdict.kind == WRONG
    assert said in verdict.detail


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [pytest.param(*row, marks=[pytest.mark.slow] * (row[0] in SPECIMENS)) for row in RIGHT],
    ids=short,
)
def test_another_right_answer_passes(grade, few_digits, monkeypatch, name, ours, theirs):
    monkeypatch.setattr(finales, "GOAL", 0)  # there are too few digits to learn from
    assert (
        grade(
            name, edited(name, ours, theirs), tries=30 if name in SPECIMENS else 3, wanted=DONE
        ).kind
        == DONE
    )
