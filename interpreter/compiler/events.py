"""The events that a chart declares, and the checks on the steps that raise, emit or send one."""

import ast
from collections.abc import Mapping

from statecharts.schemas import (
    ChartModel,
    Code,
    Declaration,
    Kind,
    Report,
    Type,
    chart_error,
    suggest,
)

from ..model.steps import Expression
from . import expressions
from .parser import SourceText, check_name
from .rules import split_call
from .scope import Scope
from .types import ANY, BOOL, FLOAT, INT, STRING, field_type

_TYPES = {"bool": BOOL, "int": INT, "float": FLOAT, "str": STRING}


def declare_events(
    model: ChartModel, declaration: Declaration, report: Report
) -> dict[str, Mapping[str, Type]]:
    """The chart's own events. One that the world also declares keeps the world's other fields."""
    events: dict[str, Mapping[str, Type]] = {}
    for name, written in model.events.items():
        fields = events[str(name)] = dict(declaration.events.get(name, {}))
        for field, type_name in (written or {}).items():
            fields[field] = _TYPES[type_name]
            span = model.span("events", name, field, of_key=True)
            with report.collecting():
                check_name(field, span, "a field")
            if field == "name":
                message = "'event.name' is already the name of the event"
                report.error(Code.NAME_CONFLICT, span, message, "give the field another name")
    return events


def check_event(source: SourceText, scope: Scope) -> tuple[str, dict[str, Expression]]:
    """The name and the fields of `name(field=value)`."""
    name, unnamed, named = split_call(source)
    name = scope.word(name, source)
    known = scope.environment.events.get(name, {})
    if unnamed:
        advice = f"write {_usage(name, known or {'field': ANY})}"
        raise chart_error(Code.WRONG_ARGUMENTS, source.span, "an event's fields need names", advice)
    if name in scope.environment.own_events:
        _check_fields(name, named, source, scope)
    return name, {
        key: expressions.typed(source, scope, field_type(known, key), node)
        for key, node in named.items()
    }


def _check_fields(
    name: str, given: Mapping[str, ast.expr], source: SourceText, scope: Scope
) -> None:
    known = scope.environment.events[name]
    for key, node in given.items():
        if key not in known:
            message = f"the event '{name}' has no field '{key}'"
            span = source.span.find(key, after=name) or source.span
            raise chart_error(Code.UNKNOWN_FIELD, span, message, suggest(key, known))
        is_integer = known[key].kind is Kind.INT
        if is_integer and expressions.value(source, scope, node).type.kind is Kind.FLOAT:
            message = f"the field '{key}' should be an integer, not a float"
            raise source.error(Code.TYPE_MISMATCH, node, message, "write int(...) or round(...)")
    for key, wanted in known.items():
        if key not in given and not wanted.optional:
            message = f"the event '{name}' needs the field '{key}'"
            advice = f"write {_usage(name, known)}"
            raise chart_error(Code.WRONG_ARGUMENTS, source.span, message, advice)


def _usage(name: str, fields: Mapping[str, Type]) -> str:
    return f"{name}({', '.join(f'{field}=...' for field in fields)})"
