"""6. Checking an answer without finding it: the best action.

The claim: best(scores) is the place of the highest score in the list, counted from 0.
If several scores tie for the highest, it is the place of the first one.
Where to read: the chapter's "The idle hidden row".

It is often easier to check an answer than to find one. Take the place that `best` gives.
Say what must be true of the scores before that place, and of the scores after it.

A new tool, which you will need later: assume(condition). If the condition is false,
hypothesis throws the input away and picks another. A second test could use it for ties:

    assume(scores.count(max(scores)) > 1)
    assert best(scores) < len(scores) - 1  # the last place never wins a tie

Assume only what is often true. Otherwise hypothesis will run out of tries.

The strategy below is too narrow to catch every bug. You must change it.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 6")

from hypothesis import assume, given
from hypothesis import strategies as st


@given(scores=st.lists(st.integers(0, 9), min_size=1, max_size=6))
def test_best(best, scores):
    raise NotImplementedError
