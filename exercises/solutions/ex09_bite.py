"""One answer to exercise 9, bite."""

PICKS = ["bite", "bite", "bite", "bite", "bite"]  # the failure needed every score below zero
RELU_SCORES = [0, 0, 0, 0, 0, 0.40]
