"""6. Checking an answer without finding it: the best action.

The claim: best(scores) is the place of the highest score, and of the earliest if several tie.
Where: the chapter's "The idle hidden row".

It is often easier to check an answer than to find one. Take the place that `best`
returns, and say what must be true of the scores before it and after it.

The strategy below reaches too little to catch every bug.
"""

from hypothesis import given
from hypothesis import strategies as st


@given(scores=st.lists(st.integers(0, 9), min_size=1, max_size=6))
def test_best(best, scores):
    raise NotImplementedError
