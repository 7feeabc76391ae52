from lessonkit.charts.networks import one_line, two_lines

__all__ = ["one_line", "two_lines"]
