from lessonkit.charts.reading import at_work

__all__ = ["at_work"]
