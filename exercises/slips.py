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
            yield f"Line {part.lineno} compares, and does nothing with the answer. {cure}"
        if isinstance(part, ast.Assert) and isinstance(part.test, ast.Tuple):
            yield f"Line {part.lineno}: assert (a, b) is always true. Take the brackets off."


def is_question(node: ast.expr) -> bool:
    """Is this something whose only use is to be true or false?"""
    if isinstance(node, ast.BoolOp):
        return all(map(is_question, node.values))
    return isinstance(node, ast.Compare) or called(node) in ("isclose", "all", "any")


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
