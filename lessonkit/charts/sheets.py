"""Sheets of small pictures: stencils, mistakes, pairs to compare, and a data set's contents."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from digits import Example
from lessonkit.charts.canvas import LEFT, RIGHT, Canvas, first_of, width_of
from lessonkit.charts.colors import BLUE, GREY, INK, PAPER, RED, mix, signed
from lessonkit.training.scores import Answer
from raster import Color, Rect

MOST_STENCILS, MOST_CLASSES = 100, 10
WRONG_WIDE = 160  # pixels for each disputed picture
Shown = tuple[Sequence[int], Sequence[str], Color]  # a picture, the lines under it, their colour


def draw_captioned(canvas: Canvas, left: int, top: int, shown: Shown, cell: int = 5) -> None:
    """A tidied picture with lines of words under it. If they are red, it has a red frame."""
    (pixels, lines, color), side = shown, 14 * cell
    canvas.digit(left, top, pixels, cell)
    if color == RED:
        canvas.outline(Rect(left, top, left + side, top + side), RED, 4)
    for k, words in enumerate(lines):
        canvas.label((left + side / 2, top + side + 15 + 20 * k), words, color)


def stencils(title: str, names: Sequence[str], rows: Sequence[Sequence[float]]) -> Canvas:
    """Each neuron's weights as a picture, all on one scale."""
    title += first_of(MOST_STENCILS, len(rows))
    names, rows = names[:MOST_STENCILS], rows[:MOST_STENCILS]
    across, cell = (5, 13) if len(rows) <= 10 else (8, 8) if len(rows) <= 32 else (10, 7)
    across = min(across, len(rows))
    wide, tall, down = 14 * cell + 24, 14 * cell + 44, -(-len(rows) // across)
    canvas = Canvas(max(900, across * wide + 40), down * tall + 125, title)
    sizes = sorted(abs(w) for row in rows for w in row)
    full = sizes[len(sizes) * 99 // 100] or 1  # so that one huge weight does not pale the rest
    for k, (name, row) in enumerate(zip(canvas.names(names, wide // 12), rows)):
        left = (canvas.width - across * wide) // 2 + k % across * wide + 12
        top = 70 + k // across * tall
        canvas.tile(left, top, [signed(w / full) for w in row], 14 * cell // math.isqrt(len(row)))
        canvas.label((left + 7 * cell, top + 14 * cell + 17), name)
    key = [(f"ink here adds (+{full:.2g})", BLUE), ("no effect", PAPER)]
    key.append((f"ink here takes away (-{full:.2g})", RED))
    canvas.legend((canvas.width / 2, canvas.height - 28), key)
    return canvas


def draw_wrong(
    canvas: Canvas, top: int, wrong: Sequence[Answer], classes: Sequence[str], across: int
) -> None:
    """Misread pictures, each over words like "1 read as 9" and the chance."""
    names = canvas.names(classes, 8)
    for k, ((pixels, label, *_), answer, chance) in enumerate(wrong):
        words = [names[label], "read as", names[answer]]
        lines = [" ".join(words)] if width_of(" ".join(words)) < WRONG_WIDE - 8 else words
        x, y = 50 + k % across * WRONG_WIDE, top + k // across * 170
        draw_captioned(canvas, x, y, (pixels, [*lines, f"{chance:.1%} sure"], INK))


def mistakes(
    wrong: Sequence[Answer], classes: Sequence[str], confusion: Mapping[tuple[int, int], int]
) -> Canvas:
    """The most confident mistakes, beside the table of which class was read as which."""
    canvas = Canvas(1320, 650, "Where it fails")
    canvas.label((335, 76), "the mistakes that it is most sure of" if wrong else "no mistakes")
    draw_wrong(canvas, 110, wrong[:12], classes, across=4)

    errors = {pair: count for pair, count in confusion.items() if pair[0] != pair[1]}
    trouble = Counter(k for pair in Counter(errors).elements() for k in pair)
    shown = sorted(sorted(range(len(classes)), key=lambda k: -trouble[k])[:MOST_CLASSES])
    names, left, top, cell = canvas.names(classes, 8), 800, 130, 46 if len(shown) > 4 else 100
    some = "" if len(shown) == len(classes) else f" (the {len(shown)} hardest classes)"
    canvas.label((left + len(shown) * cell / 2, 76), "the answer given" + some)
    canvas.label((left - 12, top - 14), "label", align=RIGHT)
    worst = max(errors.values(), default=1)
    for down, truth in enumerate(shown):
        canvas.label((left - 12, top + (down + 0.5) * cell), names[truth], align=RIGHT)
        small = 1 if width_of(names[truth]) > cell - 4 else 2
        canvas.label((left + (down + 0.5) * cell, top - 14), names[truth], size=small)
        for across, answer in enumerate(shown):
            x, y = left + across * cell, top + down * cell
            count = confusion.get((truth, answer), 0)
            color = mix(PAPER, BLUE, 0.3) if truth == answer else mix(PAPER, RED, count / worst)
            canvas.fill_rect(Rect(x, y, x + cell, y + cell), color)
            size = 1 if width_of(str(count)) > cell else 2
            canvas.label((x + cell / 2, y + cell / 2), str(count or ""), INK, size)
    canvas.outline(Rect(left, top, left + len(shown) * cell, top + len(shown) * cell), GREY)
    key = [("right", mix(PAPER, BLUE, 0.3)), ("wrong", RED)]
    canvas.legend((left + len(shown) * cell / 2, 615), key)
    return canvas


def in_rows(canvas: Canvas, rows: Mapping[str, Sequence[Shown]], red: str) -> Canvas:
    """Rows of pictures to compare, each after its name, and what a red frame means."""
    for down, (name, row) in enumerate(rows.items()):
        canvas.label((150, 130 + 170 * down), name, align=RIGHT)
        for across, shown in enumerate(row):
            draw_captioned(canvas, 170 + 112 * across, 80 + 170 * down, shown, cell=7)
    is_used = any(color == RED for row in rows.values() for *_, color in row)
    canvas.legend((canvas.width / 2, canvas.height - 28), [(red, RED)] * is_used)
    return canvas


def neighbors(pairs: Sequence[tuple[Example, Example]], classes: Sequence[str]) -> Canvas:
    """Ten test pictures, each over the training picture that is most like it. Four may be wrong."""
    wrong = [(asked, found) for asked, found in pairs if asked.label != found.label][:4]
    pairs = [pair for pair in pairs if pair[0].label == pair[1].label][: 10 - len(wrong)] + wrong
    canvas = Canvas(1310, 460, "What nearest neighbors matched")
    names = canvas.names(classes, 8)
    above = [(asked.inputs, [names[asked.label]], INK) for asked, _ in pairs]
    below = [(b.inputs, [names[b.label]], INK if a.label == b.label else RED) for a, b in pairs]
    rows = {"test picture": above, "nearest one": below}
    return in_rows(canvas, rows, "a wrong answer: the nearest picture has another label")


def means(
    own: Mapping[str, Sequence[Answer]], usual: Mapping[str, Sequence[Answer]], worse: Sequence[str]
) -> Canvas:
    """Each class's pictures laid over one another, above MNIST's. Of many, the worst are shown."""

    def accuracy(answers: Sequence[Answer]) -> float:
        return sum(not answer.is_wrong for answer in answers) / len(answers)

    def mean(name: str, answers: Sequence[Answer], color: Color) -> Shown:
        totals = [sum(pixel) for pixel in zip(*(answer.example.inputs for answer in answers))]
        darkest = max(totals, default=0) or 1
        pixels = [255 * total // darkest for total in totals] or [0] * 196
        return pixels, [name, f"{accuracy(answers):.1%}" if answers else "-"], color

    worst = sorted(own, key=lambda name: accuracy(own[name]))[:MOST_CLASSES]
    shown = [name for name in own if name in worst]
    title = "The average picture of each class, and how many were read right"
    canvas = Canvas(max(900, 190 + 112 * len(shown)), 460 if usual else 290, title)
    named = list(zip(shown, canvas.names(shown, 8)))
    rows = {"yours": [mean(short, own[n], RED if n in worse else INK) for n, short in named]}
    if usual:
        rows["MNIST"] = [mean(short, usual.get(n, []), INK) for n, short in named]
    return in_rows(canvas, rows, "read much worse: the gap is too large to be chance")


def contents(
    classes: Sequence[str],
    totals: Sequence[int],
    examples: Sequence[Example],
    suspects: Sequence[Answer],
) -> Canvas:
    """Some pictures of each class with its count in the whole set, over the doubtful labels."""
    shown = min(len(classes), 5 * MOST_CLASSES)
    title = "What is in the data" + first_of(shown, len(classes))
    canvas = Canvas(1120, (330 if suspects else 160) + 48 * shown, title)
    canvas.label((990, 66), "pictures", GREY)
    largest = max(totals)
    for k, name in enumerate(canvas.names(classes[:shown], 10)):
        top, group = 85 + 48 * k, [one.inputs for one in examples if one.label == k]
        canvas.label((130, top + 21), name, align=RIGHT)
        for place, pixels in enumerate(group[:: max(1, len(group) // 15)][:15]):
            canvas.digit(145 + 48 * place, top, pixels, 3)
        end = 885 + round(130 * totals[k] / largest)
        canvas.fill_rect(Rect(885, top + 12, end, top + 30), BLUE)
        canvas.label((end + 8, top + 21), f"{totals[k]:,}", align=LEFT)
    top = 120 + 48 * shown
    doubt = "Look at these. The label may be wrong, or the writing may only be unusual."
    canvas.label((560, top), doubt if suspects else "No label stands out as doubtful.")
    draw_wrong(canvas, top + 30, suspects[:7], classes, across=7)
    return canvas
