"""Finds the text that is marked for translation, in Python and in templates."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from django.utils.translation.template import templatize

ROOT = Path(__file__).parent.parent
APPS = ("config", "clubs", "games", "ratings", "tournaments", "transfer", "api")

_MARKER = re.compile(r"_|(n?)(p?)gettext(?:_lazy|_noop)?")
_COMMENT = re.compile(r"# Translators: (.*)")
_STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"(?:_|n?p?gettext)\({_STRING}(?:, {_STRING})*(?:, count)?\)")


def marked_messages(root: Path = ROOT) -> Catalog:
    """In the order of the files, so that a page's sentences stand together."""
    catalogue = Catalog()
    for app in APPS:
        for path in sorted((root / app).rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".html") and "migrations" not in path.parts:
                _add(catalogue, path, path.relative_to(root).as_posix())
    return catalogue


def _add(catalogue: Catalog, path: Path, name: str) -> None:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".html":
        text = templatize(text, origin=name)  # which keeps only the calls and the comments, on their lines
    lines = text.split("\n")
    for line, call in _calls_in_template(lines) if path.suffix == ".html" else _calls_in_python(text):
        marker = _MARKER.fullmatch(ast.unparse(call.func).rpartition(".")[2])
        if not marker:
            continue
        arguments = call.args[: 1 + bool(marker[1]) + bool(marker[2])]
        if any(isinstance(each, ast.JoinedStr | ast.IfExp | ast.BinOp) for each in arguments):
            raise ValueError(f"{name}, line {line}: only a plain string can be marked.")
        words = [each.value for each in arguments if isinstance(each, ast.Constant)]
        if words and len(words) == len(arguments):
            context = words.pop(0) if marker[2] else None
            comments = _COMMENT.findall(lines[line - 2]) if line > 1 else []
            message = tuple(words) if marker[1] else words[0]
            catalogue.add(message, locations=[(name, None)], auto_comments=comments, context=context)


def _calls_in_python(text: str) -> list[tuple[int, ast.Call]]:
    nodes = ast.walk(ast.parse(text)) if "gettext" in text else []
    calls = [
        node
        for node in nodes
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute)
    ]
    return [(call.lineno, call) for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset))]


def _calls_in_template(lines: list[str]) -> Iterator[tuple[int, ast.Call]]:
    for number, line in enumerate(lines, 1):
        for found in _CALL.findall(line):
            call = ast.parse(found, mode="eval").body
            assert isinstance(call, ast.Call)
            yield number, call
