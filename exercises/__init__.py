"""The property-test course. `python -m exercises` runs it."""
