"""What went wrong with a training run, and what to try."""

from __future__ import annotations

import math

from digits import Network, Score
from lessonkit.models.weights import hidden_of


def learned_nothing(net: Network, last: Score) -> bool:
    """Is its loss hardly below that of guessing?"""
    return last.loss > 0.9 * math.log(net.sizes()[-1])


def remarks(net: Network, last: Score, rate: float, usual_rate: float) -> list[str]:
    """Nothing if it learned well, as judged by its last score on the training examples."""
    said, guessing = [], math.log(net.sizes()[-1])
    hidden = len(hidden_of(net))  # layers that use the squash
    if net.squash == "step" and hidden:
        said.append(
            "A step is flat, so the hidden layer got no slope and never moved. Try sigmoid."
        )
    odd_rate = not 1 / 3 < rate / usual_rate < 3
    if learned_nothing(net, last) or (odd_rate and last.loss >= 0.4 * guessing):
        if rate > usual_rate:
            advice = f"The steps were too large and it blew up. Try --rate {usual_rate:g}."
        elif rate < usual_rate:
            advice = f"The steps were too small. Try --rate {usual_rate:g}, or more --epochs."
        elif net.squash == "sigmoid" and hidden > 1:
            advice = "Little blame gets back through several sigmoid layers. Try --squash relu."
        else:
            advice = "Try more --epochs or --hidden neurons, and check the labels."
        said.append(
            f"It learned little: loss {last.loss:.2f}, and guessing gets {guessing:.2f}. {advice}"
        )
    return said
