"""The lessons and the kit's four functions, used from a program of your own."""

from copy import deepcopy
from pathlib import Path

import pytest

import conv
import digits
import lessonkit
from digits import Recipe
from lessonkit.disk import SAMPLES
from lessonkit.text.messages import Refusal

from makers import shape_folders


def among(names, examples):
    """Examples as a set of only these classes would give them."""
    chosen = [one for one in examples if one.class_name in names]
    return [one._replace(label=names.index(one.class_name)) for one in chosen]


@pytest.mark.parametrize(
    ("make", "recipe", "rate"),
    [
        (digits.untrained, Recipe(3, "relu"), 0.4),
        (digits.untrained, Recipe(0), 0.5),
        (conv.untrained, Recipe(3, "relu"), 0.24),
    ],
)
def test_training_takes_the_rate_that_suits_the_network(some_digits, make, recipe, rate):
    by_default, by_hand = make(recipe, 10), make(recipe, 10)
    digits.train(by_default, some_digits[:10], Recipe(epochs=1))
    digits.train(by_hand, some_digits[:10], Recipe(epochs=1, rate=rate))
    assert by_default == by_hand != make(recipe, 10)


@pytest.mark.slow
def test_three_more_epochs_do_not_ruin_the_bundled_reader(some_digits):
    net = lessonkit.load().net
    digits.train(net, some_digits[:200], Recipe(epochs=3))
    assert digits.score(net, some_digits[200:]).accuracy > 0.97


def test_a_folders_class_names_are_saved_from_any_list_of_its_examples(run):
    training, testing = lessonkit.load_digits(data=shape_folders(Path("d"), each=3, names="358"))
    for examples in training[:1], training + testing, iter(testing):
        lessonkit.save(digits.untrained(Recipe(0), 3), "m.json", examples)
        assert lessonkit.load("m.json").classes == ["3", "5", "8"]
    with pytest.raises(Refusal, match="add classes="):
        lessonkit.save(digits.untrained(Recipe(0), 3), "m.json", [training[0]])


def test_a_loaded_network_is_scored_and_taught_by_the_names_of_the_classes(some_digits):
    some, reader = among(["3", "5", "8"], some_digits[:30]), lessonkit.load().net
    assert digits.score(reader, some).accuracy > 0.85
    by_name, by_number = deepcopy(reader), deepcopy(reader)
    digits.learn(by_name, some, 0.1)
    digits.learn(by_number, [digits.Example(one.inputs, int(one.class_name)) for one in some], 0.1)
    assert by_name == by_number != reader
    with pytest.raises(ValueError, match="has no class 'cat'"):
        digits.score(reader, [*some, some[0]._replace(class_name="cat")])


def test_a_network_learns_the_names_of_its_classes_and_refuses_strangers(some_digits):
    net, some = digits.untrained(Recipe(0), 10), among(["3", "5", "8"], some_digits[:50])
    digits.train(net, some_digits[:50])
    assert digits.score(net, some).accuracy > 0.9
    with pytest.raises(ValueError, match="has no class 'digit_3'"):
        digits.score(net, [one._replace(class_name=f"digit_{one.class_name}") for one in some])


def test_a_network_saved_with_new_names_is_still_scored_by_number(run, some_digits):
    net = digits.untrained(Recipe(0), 10)
    digits.train(net, some_digits[:50])
    lessonkit.save(net, "m.json", some_digits[:50], classes="abcdefghij")
    assert digits.score(lessonkit.load("m.json").net, some_digits[:50]).accuracy > 0.9
    lessonkit.save(net, "m.json", some_digits[:50])
    assert lessonkit.load("m.json").classes == list("abcdefghij")


def test_a_network_that_is_saved_again_keeps_all_its_earlier_pictures(run, some_digits):
    first = digits.untrained(Recipe(0), 10)
    lessonkit.save(first, "a.json", some_digits[:10])
    lessonkit.save(first, "a.json", some_digits[10:20])
    lessonkit.save(deepcopy(lessonkit.load("a.json").net), "b.json", some_digits[20:30])
    before, after = lessonkit.load("a.json"), lessonkit.load("b.json")
    assert [one for one in some_digits if one.inputs in after.record] == some_digits[:30]
    assert after.mean_ink == before.mean_ink


def test_the_word_bundled_is_known():
    assert lessonkit.load_digits(10, "bundled")[0] == lessonkit.load_digits(10)[0]
    assert lessonkit.load("bundled") == lessonkit.load()


NET, SEVEN = digits.untrained(Recipe(0), 2), SAMPLES / "seven.png"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        *(("load_digits", [bad]) for bad in (0, -5, 2.5, "many", None, True)),
        *(("load_digits", [10, bad]) for bad in (7, "", "nowhere", ["a"], "x" * 5000, "a\0")),
        *(("load", [bad]) for bad in (7, "", ".", "no.json", SEVEN, "x" * 5000, b"m.json")),
        *(("save", [bad, "m.json", []]) for bad in (None, "net", lessonkit.load())),
        *(
            ("save", [NET, bad, []])
            for bad in (None, 7, "", ".", "bundled", SEVEN / "m.json", SEVEN)
        ),
        *(("save", [NET, "m.json", bad]) for bad in (None, 7, "abc", [[1, 2]], ([], []))),
        *(("save", [NET, "m.json", [], bad]) for bad in (7, "abc", "aa", [1, 2], ["a", "\n\0"])),
        *(("read_file", [bad]) for bad in (None, 7, "", ".", "no.png", "x" * 5000, __file__)),
        *(("read_file", [SEVEN, bad]) for bad in (NET, "m.json", 0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_argument_is_a_refusal(run, name, arguments):
    with pytest.raises(Refusal):
        getattr(lessonkit, name)(*arguments)
    assert not list(Path().iterdir())
