from lessonkit.charts.learning import plain

__all__ = ["plain"]
