"""One answer to exercise 7, gentle_gain."""

COUNTS = [2, 201, 201, 101]  # a smaller weight merges no answers that were apart
LARGEST_TURN = 0.46  # the largest sum is 0.5 * 1
