"""neuron.py's flags and picture."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import neuron
from lessonkit import charts
from lessonkit.charts import networks
from lessonkit.commands import flags
from lessonkit.commands.flags import Modes
from lessonkit.text.messages import Refusal


def captain(
    inputs: Sequence[float] | None = None,
    weights: Sequence[float] = tuple(neuron.weights),
    bias: float = neuron.bias,
    shot: Path | None = None,
) -> None:
    """Does the match go ahead? Each weighted sum is written out in full."""
    if (given := len(inputs or neuron.saturdays[0])) != len(weights):
        raise Refusal(
            f"there are {given} inputs and {len(weights)} weights; "
            "give as many --inputs as --weights"
        )
    neuron.captain(inputs, weights, bias)
    if shot:
        charts.write(networks.one_neuron(neuron.names(weights), weights, bias), shot)


FLAGS = {
    "inputs": flags.numbers("one case of your own, in place of the unit's four"),
    "weights": flags.numbers("how much each input counts"),
    "bias": flags.number("the number that is added to the sum, whatever the inputs are"),
    "shot": flags.SHOT,
}
MODES: Modes = {"captain": captain}
BARE = "captain"
