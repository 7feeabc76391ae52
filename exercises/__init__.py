"""The course: test a network's parts, then build them. `python -m exercises` runs it."""
