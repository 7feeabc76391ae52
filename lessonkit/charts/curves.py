"""The name that commands/squash.py still uses."""

from lessonkit.charts.networks import sigmoid_chart

__all__ = ["sigmoid_chart"]
