"""What a network saw on the pad, and what it took that for."""

from __future__ import annotations

from collections.abc import Sequence

from digits import PIXELS
from lessonkit.charts.canvas import BLUE, GREY, LEFT, RIGHT, Canvas, first_of
from lessonkit.charts.reading import draw_bar, shown_classes
from lessonkit.pages.reading import Answer
from lessonkit.text.terminal import likeliest

WIDTH, HEIGHT = 590, 264
MOST_DIGITS = 11


def picture(answers: Sequence[Answer], classes: Sequence[str]) -> Canvas:
    """One mark with a bar for each class, or several side by side. With none the bars are empty."""
    canvas = Canvas(WIDTH, HEIGHT)
    names = canvas.names(classes, 9)
    if len(answers) > 1:
        shown = draw_several(canvas, answers, names)
    elif answers:
        shown = draw_one(canvas, answers[0].inputs, answers[0].chances, names)
    else:
        shown = draw_one(canvas, bytes(PIXELS), [0.0] * len(classes), names)
    canvas.key = {names[k]: classes[k] for k in sorted(shown) if names[k] in canvas.key}
    return canvas


def draw_one(
    canvas: Canvas, pixels: bytes, chances: Sequence[float], names: Sequence[str]
) -> set[int]:
    """A picture beside its chances. It returns the classes that it named."""
    canvas.label((122, 16), "the network sees", GREY)
    canvas.digit(24, 36, pixels, 14)
    shown = shown_classes(chances)
    for place, k in enumerate(shown):
        y = HEIGHT / 2 + 26 * (place + 0.5 - len(shown) / 2)
        canvas.label((340, y), names[k], align=RIGHT)
        draw_bar(canvas, (350, y), chances[k], 170, chances[k] == max(chances) > 0)
    if len(shown) < len(names):
        canvas.label((24, 250), f"top {len(shown)} of {len(names)}", GREY, align=LEFT)
    return set(shown)


def draw_several(canvas: Canvas, answers: Sequence[Answer], names: Sequence[str]) -> set[int]:
    """Each digit over its answer and chance, and its second guess if it has much of one."""
    some = first_of(MOST_DIGITS, len(answers))
    answers, shown = answers[:MOST_DIGITS], set()
    pitch = min(140, WIDTH // len(answers))
    cell = (pitch - 8) // 14
    top = 100 - 7 * cell
    canvas.label((WIDTH / 2, top - 20), "the network sees" + some, GREY)
    for place, answer in enumerate(answers):
        x, y = round(WIDTH / 2 + pitch * (place + 0.5 - len(answers) / 2)), top + 14 * cell
        first, second = likeliest(answer.chances, 2)
        canvas.digit(x - 7 * cell, top, answer.inputs, cell)
        canvas.label((x, y + 26), names[first], BLUE, size=4)
        canvas.label((x, y + 58), f"{answer.chance:.0%}", BLUE)
        shown.add(first)
        if answer.chances[second] >= 0.05:
            canvas.label((x, y + 84), f"or {names[second]}", GREY)
            shown.add(second)
    return shown
