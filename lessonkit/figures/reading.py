"""Pictures of a network reading one picture."""

from __future__ import annotations

from collections.abc import Sequence

from lessonkit import terminal
from lessonkit.canvas import (
    BLUE,
    GREY,
    INK,
    LEFT,
    PAPER,
    RED,
    RIGHT,
    RULE,
    Canvas,
    Point,
    drawable,
    mix,
    signed,
)
from lessonkit.reports import Layers
from raster import Rect

MOST_BARS, MOST_NEURONS, MOST_FILES = 10, 32, 40


def shown_classes(chances: Sequence[float]) -> list[int]:
    """The classes that get a bar: all of them, or the likeliest if there are many."""
    return sorted(terminal.likeliest(chances, MOST_BARS))


def draw_bar(canvas: Canvas, at: Point, chance: float, length: int, winner: bool) -> None:
    """One class's chance, as a bar and in figures."""
    x, y = round(at[0]), round(at[1])
    canvas.fill_rect(Rect(x, y - 9, x + length, y + 9), mix(PAPER, RULE, 0.5))
    canvas.fill_rect(Rect(x, y - 9, x + round(length * chance), y + 9), BLUE if winner else GREY)
    canvas.label((x + length + 56, y), f"{chance:.0%}", BLUE if winner else GREY, align=RIGHT)


def column(x: int, count: int, top: int = 120, bottom: int = 600) -> list[Point]:
    """Places spread evenly down a line."""
    return [(x, top + (bottom - top) * (k + 0.5) / count) for k in range(count)]


def journey(
    pixels: bytes,
    classes: Sequence[str],
    hid: Sequence[float],
    chances: Sequence[float],
    layers: Layers,
) -> Canvas:
    """The unit's Figure 8.4: pixels, hidden neurons, outputs and chances."""
    sizes = [len(pixels), *(len(rows) for rows, _ in layers)]
    canvas = Canvas(1200, 700, f"One picture's way through {'-'.join(map(str, sizes))}")
    names, answer = canvas.names(classes, 8), terminal.likeliest(chances, 1)[0]
    shown = shown_classes(chances)
    outputs, hidden = column(790, len(shown)), column(520, min(len(hid), MOST_NEURONS))
    for start in column(296, 7, 234, 486):
        for end in hidden or outputs:
            canvas.stroke(start, end, RULE, 1)
    votes = [
        (h * layers[-1][0][k][j], start, end)
        for j, (h, start) in enumerate(zip(hid, hidden))
        for k, end in zip(shown, outputs)
    ]
    loudest = max((abs(vote) for vote, _, _ in votes), default=0) or 1
    for vote, start, end in sorted(votes, key=lambda wire: abs(wire[0])):
        strength = vote / loudest
        canvas.stroke(start, end, signed(strength), 2 if abs(strength) > 0.5 else 1)
    canvas.digit(42, 234, pixels, 18)
    brightest = max([1.0, *map(abs, hid)])
    for h, at in zip(hid, hidden):
        canvas.disc(at, 7, signed(h / brightest), rim=INK)
    for k, (x, y) in zip(shown, outputs):
        canvas.disc((x, y), 13, signed(chances[k]), rim=INK)
        canvas.label((x + 70, y), names[k])
        draw_bar(canvas, (x + 130, y), chances[k], 200, k == answer)
    headings = [(168, f"{len(pixels)} pixels"), (790, f"{len(classes)} outputs")]
    headings.append((1040, "chances, by softmax"))
    if hid:
        some = "" if len(hid) == len(hidden) else f"{len(hidden)} of "
        headings.append((520, f"{some}{len(hid)} hidden neurons"))
        canvas.legend((600, 675), [("high, or a vote for", BLUE), ("below 0, or against", RED)])
    for x, heading in headings:
        canvas.label((x, 90), heading)
    for x, below, above in zip([390, 670] if hid else [540], sizes, sizes[1:]):
        canvas.label((x, 618), f"{below * above:,} weights", GREY)
        canvas.label((x, 640), f"{above} biases", GREY)
    canvas.label((1040, 628), f"answer: {names[answer]}", BLUE, size=3)
    return canvas


def before_and_after(before: bytes, after: bytes) -> Canvas:
    """A page merely made small, and the same page tidied."""
    canvas = Canvas(760, 440, "Tidy: crop, scale, centre")
    for left, pixels, name in ((40, before, "the page, made small"), (440, after, "tidied")):
        canvas.digit(left, 90, pixels, 20)
        canvas.label((left + 140, 400), name)
    canvas.arrow((340, 230), (420, 230), INK)
    return canvas


def verdict(pixels: bytes, classes: Sequence[str], chances: Sequence[float] | None) -> Canvas:
    """What the network saw, and a bar for each class. With no chances the bars are empty."""
    canvas = Canvas(590, 336)
    canvas.label((122, 40), "the network sees", GREY)
    canvas.digit(24, 70, pixels, 14)
    given = chances or [0.0] * len(classes)
    names, shown = canvas.names(classes, 9), shown_classes(given)
    for k, at in zip(shown, column(350, len(shown), 168 - 16 * len(shown), 168 + 16 * len(shown))):
        canvas.label((340, at[1]), names[k], align=RIGHT)
        draw_bar(canvas, at, given[k], 170, given[k] == max(given) > 0)
    if len(shown) < len(classes):
        canvas.label((24, 300), f"top {len(shown)} of {len(classes)}", GREY, align=LEFT)
    return canvas


def readings(
    results: Sequence[tuple[str, bytes, Sequence[float]]], classes: Sequence[str]
) -> Canvas:
    """For each file: its name, what the network saw, and its answer."""
    some = f" (first {MOST_FILES} of {len(results):,})" if len(results) > MOST_FILES else ""
    results = results[:MOST_FILES]
    across = min(len(results), 5)
    canvas = Canvas(max(520, 200 * across + 20), 70 + 240 * -(-len(results) // across))
    canvas.label((canvas.width / 2, 28), "What the network saw" + some, size=3)
    names = canvas.names(classes, 10)
    files = drawable([file for file, _, _ in results], 16)
    for k, (file, (_, pixels, chances)) in enumerate(zip(files, results)):
        x, top = (
            canvas.width // 2 + 200 * (k % across) - 100 * (across - 1),
            90 + 240 * (k // across),
        )
        answer = terminal.likeliest(chances, 1)[0]
        canvas.label((x, top - 16), file, GREY)
        canvas.digit(x - 84, top, pixels, 12)
        canvas.label((x, top + 188), f"{names[answer]} ({chances[answer]:.0%})", BLUE)
    return canvas
