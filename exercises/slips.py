"""Slips that Python accepts without a word, found by reading a file and not by running it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator


def called(node: ast.AST) -> str:
    """The last word of a name or a call: `just`, for st.just(1)."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def slips(tree: ast.Module, in_tests: bool) -> Iterator[str]:
    """Each place where a file cannot mean what it says."""
    defined: dict[str, int] = {}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            if node.name in defined:
                yield (
                    f"Lines {defined[node.name]} and {node.lineno} both define {node.name}, and "
                    "Python keeps only the later one. Rename one, or delete it."
                )
            defined[node.name] = node.lineno
            for given in (above for above in node.decorator_list if called(above) == "given"):
                if not isinstance(given, ast.Call):
                    yield f"Line {given.lineno}: @given needs strategies: @given(z=st.floats(0, 1))"
                if not node.name.startswith("test"):
                    yield f"Line {node.lineno}: {node.name} is not run. Begin its name with test_."
    for part in ast.walk(tree):
        if isinstance(part, ast.Expr) and is_question(part.value):
            cure = "Put `assert` before it." if in_tests else "Did you mean `=`, or `return`?"
            yield f"Line {part.lineno} compares two things, but does not use the answer. {cure}"
        if isinstance(part, ast.Assert) and isinstance(part.test, ast.Tuple):
            yield f"Line {part.lineno}: assert (a, b) is always true. Take the brackets off."
    for line in keyboard_lines(tree):
        yield (
            f"Line {line} uses `input`, which is Python's function for reading the keyboard.\n"
            "The course cannot type an answer. It gives your function its inputs as arguments."
        )


def keyboard_lines(tree: ast.Module) -> list[int]:
    """Where Python's own `input` is used, outside the lines for running the file by itself."""
    parts = [part for part in tree.body if "__main__" not in ast.dump(getattr(part, "test", part))]
    uses = [node for part in parts for node in ast.walk(part) if called(node) == "input"]
    is_own = any(getattr(node, "arg", "") == "input" for node in ast.walk(tree)) or any(
        isinstance(getattr(node, "ctx", None), ast.Store) for node in uses
    )
    return [] if is_own else sorted({node.lineno for node in uses if isinstance(node, ast.Name)})


def is_question(node: ast.expr) -> bool:
    """Is this something whose only use is to be true or false?"""
    if isinstance(node, ast.BoolOp):
        return all(map(is_question, node.values))
    return isinstance(node, ast.Compare) or called(node) in ("isclose", "all", "any")


def without_abs(tree: ast.Module) -> Iterator[str]:
    """Each place that asks whether a difference is small, and would accept a negative one."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Lt, ast.LtE)):
            difference = isinstance(node.left, ast.BinOp) and isinstance(node.left.op, ast.Sub)
            if difference and isinstance(node.comparators[0], ast.Constant):
                yield (
                    f"In line {node.lineno}, {ast.unparse(node.left)} may be far below zero, "
                    "and that would pass. Put abs() round it."
                )


def typed_in(tree: ast.Module) -> list[object]:
    """The values that test_claim may be handed straight from st.just or st.sampled_from."""
    named = {called(node.targets[0]): node.value for node in tree.body if type(node) is ast.Assign}
    values: list[object] = []
    others = re.compile("test(?!_claim$)")
    parts = [part for part in tree.body if not others.match(getattr(part, "name", ""))]
    for node in (node for part in parts for node in ast.walk(part)):
        if isinstance(node, ast.Call) and called(node) in ("just", "sampled_from") and node.args:
            try:
                value = ast.literal_eval(named.get(called(node.args[0]), node.args[0]))
            except ValueError:  # it is worked out, not typed
                continue
            values += [value] if called(node) == "just" else value
    return values
