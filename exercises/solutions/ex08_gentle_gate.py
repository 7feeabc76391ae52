"""One answer to exercise 8, gentle_gate."""

STILL_RIGHT = ["step"]  # the only one that looks at a sum's sign and not at its size
SIGMOID_GETS = 2  # it now says no to everything
