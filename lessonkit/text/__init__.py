"""Words on the terminal: tables, verdicts, refusals and progress."""
