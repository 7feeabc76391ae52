"""The windows: sliders under a picture, the drawing pad, and networks that train as you watch.

Tk is imported only when a window opens, so every other command runs without it.
"""

from lessonkit.windows.sliders import Choice, Counter, Slider, play

__all__ = ["Choice", "Counter", "Slider", "play"]
