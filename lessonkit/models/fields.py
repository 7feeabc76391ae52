"""What each field of a model file must hold."""

from __future__ import annotations

from typing import Any

from conv import BLOCKS
from digits import PIXELS
from lessonkit.models.record import Record
from lessonkit.models.weights import in_range, parameters


def is_list_of(value: object, *kinds: type) -> bool:
    """Is this a list of just these kinds of thing? True and False are not numbers."""
    return isinstance(value, list) and set(map(type, value)) <= set(kinds)


def is_record(value: object) -> bool:
    """Is this a record of training pictures?"""
    try:
        Record.from_stored(value)
    except (ValueError, TypeError, KeyError):
        return False
    return True


def fault_in(stored: dict[str, Any]) -> str:
    """The name of the first field that is missing or wrong, or nothing."""
    field: Any = stored.get
    sizes, classes, weights = field("sizes"), field("classes"), field("weights")
    if not (is_list_of(sizes, int) and len(sizes) >= 2 and min(sizes) > 0):
        return "sizes"
    if type(filters := field("filters")) is not int:
        return "filters"
    sound = {
        "filters": not filters or (len(sizes) > 2 and sizes[:2] == [PIXELS, filters * len(BLOCKS)]),
        "squash": isinstance(field("squash"), str),
        "classes": is_list_of(classes, str) and len(set(classes)) == len(classes) == sizes[-1],
        "mean_ink": type(field("mean_ink")) in (int, float) and 0 <= field("mean_ink") <= 1,
        "trained": isinstance(field("trained"), dict),
        "record": is_record(field("record")),
        "weights": is_list_of(weights, int, float)
        and len(weights) == parameters(sizes, filters)
        and in_range(weights),
    }
    return next((name for name, fine in sound.items() if not fine), "")
