"""One answer to exercise 6, best."""

from hypothesis import given
from hypothesis import strategies as st


@given(scores=st.lists(st.integers(-3, 3), min_size=1, max_size=6))
def test_best(best, scores):
    at = best(scores)
    assert all(score < scores[at] for score in scores[:at])
    assert all(score <= scores[at] for score in scores[at:])
