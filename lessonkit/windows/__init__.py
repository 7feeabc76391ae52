"""Only until commands/playground.py opens its widget itself."""
