"""Checks the params that a chart declares, and the values that override them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from statecharts.schemas import (
    REQUIRED,
    ChartError,
    Code,
    Kind,
    Report,
    Span,
    Type,
    chart_error,
    check_value,
    duplicate_error,
    plain,
)

from ..backends.evaluator import Evaluator
from ..model.chart import State
from ..model.params import Parameter, Params, flatten, override_name
from ..model.steps import UNKNOWN, Expression
from ..model.symbols import SymbolKind
from ..runtime.intrinsics import EvaluationError
from .parser import check_name
from .references import Reference
from .scope import Environment
from .types import (
    NUMBER,
    TypeCheckError,
    check_assignable,
    check_choices,
    literal_value,
    type_of_value,
)


def declare_params(
    section: Mapping[str, Any], environment: Environment, world_span: Span, report: Report
) -> Params:
    """The chart's own params, and the world's defaults. `environment` learns their types."""
    checker, wanted = _ParamChecker(environment), environment.declaration.params
    parameters: dict[str, Parameter] = {}
    for name, value, name_span, span in flatten(section):
        with report.collecting():
            for part in name.split("."):
                check_name(part, name_span, "a param")
            if name in parameters:
                raise duplicate_error(f"'{name}'", name_span, parameters[name].span)
            known = loosened(wanted[name].type) if name in wanted else None
            parameters[name] = checker.read(name, value, known, span)
    for name, spec in wanted.items():
        if name in parameters or name in environment.definitions or name == "rate":
            continue
        if spec.default is REQUIRED:
            report.error(Code.MISSING_KEY, world_span, f"this world needs the param '{name}'")
        else:
            parameters[name] = checker.read(name, plain(spec.default), loosened(spec.type), None)
    environment.params = {name: each.type for name, each in parameters.items()}
    return Params(environment.declaration, environment.rate, checker, parameters)


def yield_newer_params(
    section: Mapping[str, Any], environment: Environment
) -> dict[str, ChartError]:
    """Takes from the world each of its `Newer` params that the chart gives another type.

    Returns the error that each is, unless the chart turns out to read it.
    """
    checker, wanted = _ParamChecker(environment), environment.declaration.params
    errors = {}
    for name, value, _, span in flatten(section):
        if name in wanted and wanted[name].is_newer:
            try:
                checker.read(name, value, loosened(wanted[name].type), span)
            except ChartError as error:
                errors[name] = error
    if errors:
        kept = {name: spec for name, spec in wanted.items() if name not in errors}
        environment.declaration = replace(environment.declaration, params=kept)
    return errors


def report_unread(
    errors: Mapping[str, ChartError], references: Sequence[Reference], report: Report
) -> None:
    for name, error in errors.items():
        if not any(each.kind is SymbolKind.PARAM and each.name == name for each in references):
            report.add(error.problems)


def state_parameters(states: Iterable[State], params: Params) -> Iterator[Parameter]:
    """Each override that is a plain value, so that it can be tuned."""
    for state in states:
        for name, override in state.params.items():
            if not override.params and override.value is not UNKNOWN:
                key = override_name(name, state.name)
                yield Parameter(key, override.value, params[name].type, override.span)


@dataclass(frozen=True)
class _ParamChecker:
    """The `ParamSemantics` of one chart."""

    environment: Environment

    def read(self, name: str, value: Any, wanted: Type | None, span: Span | None) -> Parameter:
        environment = self.environment
        try:
            check_value(value)
            items = [
                literal_value(plain(each), environment)
                for each in (value if isinstance(value, list) else [value])
            ]
            is_list = isinstance(value, list)
            if wanted and wanted.item and wanted.item.is_number and not is_list:
                items, is_list = items * 2, True  # One number is a range with no spread.
            value = tuple(items) if is_list else items[0]
            known = wanted or loosened(type_of_value(value))
            check_assignable(type_of_value(value), known)
            check_choices(items, known.item or known)
        except (ValueError, TypeCheckError) as error:
            raise chart_error(
                Code.INVALID_VALUE, span, f"the param '{name}': {error.args[0]}", *error.args[1:]
            ) from None
        return Parameter(name, value, known, span)

    def evaluate(self, expression: Expression, values: Mapping[str, Any]) -> Any:
        try:
            return Evaluator(self.environment.number, values).value(expression.root)
        except ZeroDivisionError:
            raise chart_error(Code.ARITHMETIC, expression.span, "this divides by zero") from None
        except (EvaluationError, ArithmeticError, ValueError) as error:
            raise chart_error(Code.ARITHMETIC, expression.span, str(error)) from None


def loosened(known: Type) -> Type:
    """A param that is written as 4 may be tuned to 4.5."""
    if known.item:
        return Type(Kind.LIST, item=loosened(known.item))
    return NUMBER if known.is_number else known._replace(enum=None)
