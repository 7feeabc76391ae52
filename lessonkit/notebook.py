"""Four functions for a notebook, a REPL or a program of your own."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from digits import PIXELS, Example, Network, class_names
from lessonkit import datasets, models, pictures
from lessonkit.disk import READER, files, is_bundled
from lessonkit.models import Model, Pixels, Record
from lessonkit.pages.reading import read
from lessonkit.text.messages import Refusal, class_name, one_line, warn

PAST = "lessonkit_past"  # an attribute of a network: the model that it was last loaded or saved as


class Examples(list[Example]):
    """A list of examples that knows what their labels stand for. So does a slice of it."""

    def __init__(self, examples: Iterable[Example], classes: Sequence[str]) -> None:
        super().__init__(examples)
        self.classes = list(classes)

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        return Examples(found, self.classes) if isinstance(at, slice) else found


def require(fine: object, name: str, value: object, wanted: str) -> None:
    """Refuse an argument that is not what it must be."""
    if not fine:
        raise Refusal(f"{name} must be {wanted}, and {repr(value)[:60]} is not")


@contextlib.contextmanager
def file_at(name: str, word: Any) -> Iterator[Path]:
    """An argument as a path. Any trouble with that file is a refusal."""
    is_path = isinstance(word, (str, PathLike)) and str(word).strip() and "\0" not in str(word)
    require(is_path, name, word, "a path")
    try:
        yield files.at_home(word)
    except OSError as error:
        raise Refusal(one_line(error)) from None


def load_digits(
    examples: int = datasets.EXAMPLES, data: str | PathLike[str] | None = None
) -> tuple[Examples, Examples]:
    """Pictures to train on and pictures to test on: the bundled digits, or a set of your own."""
    require(type(examples) is int and examples > 0, "examples", examples, "a whole number above 0")
    if data is None or is_bundled(data):
        found = datasets.for_training(count=examples)
    else:
        with file_at("data", data) as path:
            found = datasets.for_training([path], count=examples)
    for warning in found.warnings:
        warn(warning)
    return Examples(found.training, found.classes), Examples(found.testing, found.classes)


def save(
    net: Network,
    path: str | PathLike[str],
    trained_on: Iterable[Example],
    classes: Sequence[str] = (),
) -> None:
    """Keep a network in a file. Its record gains these examples, and keeps any earlier ones."""
    # A copy of digits.py has a Network and an Example of its own, so they are known by their parts.
    require(hasattr(net, "layers"), "net", net, "a network, such as a model's .net")
    require(isinstance(trained_on, Iterable), "trained_on", trained_on, "a list of examples")
    require(isinstance(classes, Iterable), "classes", classes, "a list of names")
    require(not is_bundled(path), "path", path, "a name other than our reader's")
    examples = list(trained_on)
    for one in examples:
        require(hasattr(one, "class_name"), "each of trained_on", one, "a digits.Example")
    outputs = net.sizes()[-1]
    names = list(classes or net.classes or getattr(trained_on, "classes", ()))
    names = names or class_names(examples, outputs)
    if not names and any(one.class_name not in ("", str(one.label)) for one in examples):
        raise Refusal("the examples do not give each output one name; add classes=[...]")
    names = names or [str(label) for label in range(outputs)]
    sound = models.is_list_of(names, str) and len(set(names)) == len(names) == outputs
    require(sound, "classes", names, f"{outputs} different names, one for each output")

    notes: dict[str, Any] = {"examples": len(examples)}
    if past := getattr(net, PAST, None):
        notes["earlier"] = past.trained
    model = past or new_model(net, examples)
    names, record = [class_name(name) for name in names], model.record.adding(examples)
    model = model._replace(net=net, classes=names, trained=notes, record=record)
    with file_at("path", path) as file:
        if said := models.save(model, files.writable(file)):
            warn(said)
    net.classes = names
    setattr(net, PAST, model)


def new_model(net: Network, examples: Sequence[Example]) -> Model:
    """A model that will make a drawing like these examples."""
    seen = [one.inputs for one in examples if isinstance(one.inputs, bytes)]
    made = [pixels for pixels in seen if isinstance(pixels, Pixels)]
    own_ink = sum(map(sum, seen)) / (255 * PIXELS * max(1, len(seen)))
    mean_ink = next((pixels.mean_ink for pixels in made if pixels.mean_ink is not None), own_ink)
    return Model(net, (), mean_ink, {}, Record(), any(pixels.stretched for pixels in made))


def load(path: str | PathLike[str] | None = None) -> Model:
    """The model in a file, or the bundled reader. Its network is its `net`."""
    with file_at("path", READER if path is None or is_bundled(path) else path) as file:
        model = models.load(file)
    setattr(model.net, PAST, model)
    return model


def read_file(path: str | PathLike[str], model: Model | None = None) -> tuple[str, float]:
    """What a model, or the bundled reader, reads in a picture file, and its least chance."""
    model = load() if model is None else model
    require(isinstance(model, Model), "model", model, "what lessonkit.load returns")
    with file_at("path", path) as file, pictures.named(path):
        reading = read(pictures.read(file), models.of_pictures(model, "that model"))
    return reading.text, reading.chance
