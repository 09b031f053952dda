"""Checks events that come from outside a chart."""

from collections.abc import Mapping
from typing import Any

from statecharts.schemas import (
    Code,
    Event,
    Kind,
    OpenFields,
    Span,
    Type,
    chart_error,
    check_scalar,
    convert,
    plain,
    span_of,
    suggest,
)

from ..compiler.types import type_of_value
from ..model.chart import Chart
from .intrinsics import SENDER


def checked_event(chart: Chart, name: str, fields: Mapping[str, Any], written: Any = None) -> Event:
    """An event whose fields have the types that the world or the chart declares.

    Errors point into `written`, if it came from a file.
    """
    if not isinstance(name, str) or name.split() != [name]:
        raise chart_error(
            Code.INVALID_VALUE,
            span_of(written, ["name"]),
            f"{name!r} cannot be the name of an event",
        )
    declared = chart.events.get(name)
    if not fields and not declared:
        return Event(name)
    checked = {}
    is_open = isinstance(declared, OpenFields) and _is_handled(chart, name)
    for key, value in fields.items():
        span = span_of(written, [key])
        if key == SENDER and key not in (declared or ()):
            checked[SENDER] = _field(chart, key, plain(value), None, span)
            continue
        if declared is not None and key not in declared and not is_open:
            raise chart_error(
                Code.UNKNOWN_FIELD,
                span,
                f"the event '{name}' has no field '{key}'",
                suggest(key, declared),
            )
        wanted = declared.get(key) if declared and not is_open else None
        is_own = wanted and key not in chart.declaration.events.get(name, ())
        if is_own and wanted and wanted.kind is Kind.INT and isinstance(value, float) and value % 1:
            message = f"the field '{key}' should be an integer, not {value}"
            raise chart_error(Code.TYPE_MISMATCH, span, message)
        checked[str(key)] = _field(chart, key, plain(value), wanted, span)
    for key, known in (declared or {}).items():
        if key not in fields and not known.optional and not is_open:
            raise chart_error(
                Code.WRONG_ARGUMENTS,
                span_of(written, []),
                f"the event '{name}' needs the field '{key}'",
            )
    return Event(str(name), checked)


def _is_handled(chart: Chart, name: str) -> bool:
    def is_handled() -> bool:
        return any(state.handlers_for(name) for state in chart.all_states)

    return chart.memo((_is_handled, name), is_handled)


def _field(chart: Chart, key: str, value: Any, wanted: Type | None, span: Span | None) -> Any:
    try:
        check_scalar(value)
    except ValueError as error:
        raise chart_error(Code.TYPE_MISMATCH, span, f"the field '{key}': {error}") from None
    found = type_of_value(value)
    wanted = wanted or found
    is_label = wanted.kind is Kind.STRING and found.kind is Kind.INT  # As in `id: 7`.
    if (
        wanted.kind is not found.kind
        and not (wanted.is_number and found.is_number)
        and not is_label
    ):
        raise chart_error(
            Code.TYPE_MISMATCH, span, f"the field '{key}' should be {wanted.kind}, not {found.kind}"
        )
    if wanted.choices and value not in wanted.choices:
        advice = suggest(str(value), sorted(wanted.choices))
        raise chart_error(
            Code.UNKNOWN_CHOICE, span, f"the field '{key}' cannot be '{value}'", advice
        )
    return convert(value, wanted, chart.world.number)
