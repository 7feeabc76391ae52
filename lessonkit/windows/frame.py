"""The name that tests/test_command_line.py still uses to stop a widget from opening."""


def new_window() -> None:
    """Do nothing."""
