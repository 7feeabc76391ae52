"""What an error tells about a learner's file: the lines that led to it, and an assert's sides."""

from __future__ import annotations

import ast
import contextlib
import linecache
import traceback
from pathlib import Path
from types import FrameType
from typing import Any

from exercises.properties import Printed, near

ROUNDING = 1e-12  # numbers that are this close differ only by rounding
DEEPEST = 50  # calls to show; beyond that a recursion only repeats itself


def frames(error: BaseException, path: Path) -> list[tuple[FrameType, int]]:
    """The steps towards an error that were in the learner's folder, each with its line."""
    # Hypothesis gives its own wrapper the place of a test's `def`. Its globals tell the two apart.
    steps = traceback.walk_tb(error.__traceback__)
    return [s for s in steps if Path(s[0].f_globals.get("__file__") or "").parent == path.parent]


def place(error: BaseException, path: Path) -> str:
    """The lines of the learner's files that led to an error. The fault may be in any of them."""
    lines = {}
    for frame, line in frames(error, path)[:DEEPEST]:
        file = Path(frame.f_code.co_filename)
        where = f"line {line}" if file == path else f"line {line} of {file.name}"
        lines[where] = f"{where}: {linecache.getline(str(file), line).strip()}"
    return "\nwhich led to ".join(lines.values())


def comparisons(test: ast.expr) -> list[tuple[ast.expr, ast.expr, ast.expr]]:
    """Each comparison that must be true for an assert to pass, with its left and right sides."""
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        return [one for part in test.values for one in comparisons(part)]
    if isinstance(test, ast.Compare):
        parts = zip([test.left, *test.comparators], test.ops, test.comparators)
        return [(ast.Compare(left, [op], [right]), left, right) for left, op, right in parts]
    if isinstance(test, ast.Call) and ast.unparse(test.func).endswith("isclose"):
        return [(test, test.args[0], test.args[1])]
    return []


def false_comparison(error: BaseException, path: Path) -> tuple[str, Any, Any] | None:
    """The comparison on which an assert failed, and the values of its sides, if it has one."""
    with contextlib.suppress(Exception), contextlib.redirect_stdout(Printed()):
        frame, line = frames(error, path)[-1]
        names = {**frame.f_globals, **frame.f_locals}
        for node in ast.walk(ast.parse(Path(frame.f_code.co_filename).read_bytes())):
            if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
                for parts in comparisons(node.test):
                    holds, left, right = (eval(ast.unparse(part), names) for part in parts)
                    if not holds:
                        return ast.unparse(parts[0]), left, right
    return None


def sides(error: BaseException, path: Path, may_round: bool) -> list[str]:
    """Both sides of the comparison that failed, and whether rounding explains it."""
    if not (found := false_comparison(error, path)):
        return []
    comparison, left, right = found
    lines = [f"In {comparison}, the left side is {left!r} and the right side is {right!r}."]
    with contextlib.suppress(TypeError):  # the sides need not be numbers
        if may_round and left != right and near(left, right, ROUNDING):
            lines += [
                "The two sides differ only by rounding. A float keeps only about 16 digits.",
                "Allow a small gap: assert abs(left - right) < 1e-9",
            ]
        elif may_round and left == right and float in (type(left), type(right)):
            lines += [
                "A float keeps only about 16 digits, so rounding can make two answers equal.",
                "Use inputs that are not very large and not very close, or allow equal answers.",
            ]
    return lines
