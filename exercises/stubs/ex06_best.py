"""6. Checking an answer without finding it: the best action.

The claim: best(scores) is the place of the highest score, and of the earliest if several tie.
Where: the chapter's "The idle hidden row".

It is often easier to check an answer than to find one. Take the place that `best`
returns, and say what must be true of the scores before it and after it.

A new tool, which later exercises call for: assume(condition) throws an input away unless
the condition is true, and hypothesis picks another. A second test could be about ties:

    assume(scores.count(max(scores)) > 1)
    assert best(scores) < len(scores) - 1  # the last place never wins a tie

Assume only what is often true, or hypothesis will run out of tries.

The strategy below reaches too little to catch every bug.
"""

if __name__ == "__main__":
    raise SystemExit("To check this file, run: python -m exercises 6")

from hypothesis import assume, given
from hypothesis import strategies as st


@given(scores=st.lists(st.integers(0, 9), min_size=1, max_size=6))
def test_best(best, scores):
    raise NotImplementedError
