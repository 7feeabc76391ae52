"""Only until tests/test_command_line.py stops using frame.py."""
