"""What programs rely on, as sets of short statements that can be compared between releases.

An offer may never go. A demand may never be added to something that a release already offered.
"""

import argparse
import inspect
import re
from dataclasses import dataclass, field
from importlib import import_module

from django.core.management import get_commands, load_command_class


@dataclass
class Surface:
    offers: set = field(default_factory=set)
    demands: dict = field(default_factory=dict)  # each with the offer that it burdens

    def as_json(self):
        return {"offers": sorted(self.offers), "demands": dict(sorted(self.demands.items()))}

    def broken_by(self, later):
        gone = [f"gone: {offer}" for offer in set(self.offers) - later.offers]
        added = [demand for demand, on in later.demands.items() if on in self.offers]
        return sorted(gone + [f"new: {demand}" for demand in added if demand not in self.demands])


def of_api(document):
    surface = Surface()

    def add_value(where, schema, *, is_sent, inside=()):
        surface.offers.add(where)
        if name := schema.get("$ref", "").rpartition("/")[2]:
            if name not in inside:
                named = document["components"]["schemas"][name]
                add_value(where, named, is_sent=is_sent, inside=(*inside, name))
            return
        for part in (*schema.get("allOf", ()), *schema.get("oneOf", ()), *schema.get("anyOf", ())):
            add_value(where, part, is_sent=is_sent, inside=inside)
        if "type" in schema:
            surface.offers.add(f"{where} is {schema['type']}")
        if is_sent:
            values = [*schema.get("enum", ()), *[None] * schema.get("nullable", False)]
            surface.offers |= {f"{where} may be {value!r}" for value in values}
        elif schema.get("nullable"):
            surface.demands[f"{where} may be None"] = where
        for name in schema.get("required", ()):
            if is_sent:
                surface.demands[f"{where}.{name} is required"] = where
            else:
                surface.offers.add(f"{where}.{name} is always there")
        parts = {f".{name}": part for name, part in schema.get("properties", {}).items()}
        parts |= {"[]": schema.get("items"), ".*": schema.get("additionalProperties")}
        for name, part in parts.items():
            if isinstance(part, dict):
                add_value(where + name, part, is_sent=is_sent, inside=inside)

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            call = f"{method.upper()} {re.sub(r'{[^}]*}', '*', path)}"
            surface.offers |= {call, f"{call} is named {operation['operationId']}"}
            for parameter in operation.get("parameters", ()):
                if parameter["in"] != "path":
                    where = f"{call} {parameter['in']} {parameter['name']}"
                    add_value(where, parameter["schema"], is_sent=True)
                    if parameter.get("required"):
                        surface.demands[f"{where} is required"] = call
            body = operation.get("requestBody", {})
            if body.get("required"):
                surface.demands[f"{call} needs a body"] = call
            for kind, content in body.get("content", {}).items():
                add_value(f"{call} takes {kind} ", content["schema"], is_sent=True)
            for status, answer in operation["responses"].items():
                surface.offers.add(f"{call} gives {status}")
                for kind, content in answer.get("content", {}).items():
                    add_value(f"{call} gives {status} {kind} ", content["schema"], is_sent=False)
    return surface


def parsers():
    return {
        name: load_command_class(app, name).create_parser("gamut", name)
        for name, app in get_commands().items()
        if app in ("api", "clubs", "config", "games", "ratings", "tournaments", "transfer")
    }


def of_commands(parsers):
    surface = Surface()
    for command, parser in parsers.items():
        surface.offers.add(command)
        positions = [action for action in parser._actions if not action.option_strings]
        for action in parser._actions:
            for name in action.option_strings or [f"argument {positions.index(action) + 1}"]:
                where = f"{command} {name}"
                surface.offers.add(f"{where} takes {'no' if action.nargs == 0 else 'a'} value")
                surface.offers |= {f"{where} may be {choice}" for choice in action.choices or ()}
                if action.nargs in ("+", "*") or isinstance(action, argparse._AppendAction):
                    surface.offers.add(f"{where} takes several")
                if action.required:
                    surface.demands[f"{where} is required"] = command
    return surface


def public_names():
    modules = map(import_module, ("games.engines", "games.boards"))
    return {
        f"{module.__name__}.{name}": getattr(module, name) for module in modules for name in module.__all__
    }


def of_names(names):
    surface = Surface()

    def add_signature(name, function):
        for position, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
            where = f"{name}({parameter.name})"
            surface.offers.add(where)
            if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
                surface.offers.add(f"{where} is argument {position}")
            if parameter.default is not parameter.empty:
                surface.offers.add(f"{where} defaults to {parameter.default!r}")
            elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                surface.demands[f"{where} is required"] = name

    def add(name, value):
        surface.offers.add(name)
        if inspect.isfunction(value):
            add_signature(name, value)
        elif isinstance(value, str | int | tuple):
            surface.offers.add(f"{name} = {value!r}")

    for name, value in names.items():
        add(name, value)
        if inspect.isclass(value):
            if inspect.isfunction(value.__init__) or issubclass(value, tuple):
                add_signature(name, value)
            for base in value.__mro__:
                if base.__module__ == "builtins":
                    surface.offers.add(f"{name} is a {base.__name__}")
                    continue
                for member in {*vars(base), *inspect.get_annotations(base)}:
                    if not member.startswith("_"):
                        add(f"{name}.{member}", inspect.getattr_static(value, member, None))
            for member in getattr(value, "__abstractmethods__", ()):
                surface.demands[f"{name}.{member} must be overridden"] = name
    return surface
