"""What conv.py prints about where each filter fires on one picture."""

from __future__ import annotations

import conv
from conv import MAP, PATCH, Sums
from lessonkit.text.terminal import table
from squash import best


def described(sums: Sums) -> list[str]:
    """A row for each filter, and how many numbers are left after each stage."""
    kept, filters = conv.pool(sums), len(sums[0])
    rows = [["filter", "places where it fires", "largest sum", "around x,y", "kept above 0"]]
    for f, here in enumerate(zip(*sums)):
        top, left = divmod(best(here), MAP)
        fired, left_in = (sum(z > 0 for z in numbers) for numbers in (here, kept[f::filters]))
        where = f"{left + PATCH // 2:2},{top + PATCH // 2:2}"
        rows.append([f"f{f}", str(fired), f"{max(here):.2f}", where, str(left_in)])
    return [
        f"each filter is shown {len(sums)} patches of {PATCH} by {PATCH}, "
        "and fires where its sum is above 0:",
        table(rows, most=len(rows)),
        f"pooling keeps the largest of each 2 by 2: {len(kept):,} of {len(sums) * filters:,} sums",
    ]
