"""The rules of types: what fits where, and the conversions and checks that make it fit."""

from collections.abc import Mapping, Sequence
from typing import Any

from statecharts.schemas import Code, Kind, OpenFields, Type, convert, limits, suggest

from ..model.expressions import (
    Check,
    Constant,
    Convert,
    Node,
    Origin,
    Requirement,
    WrapAngle,
)
from .inference import literals_of, may_overflow
from .scope import Environment

BOOL, INT, ANGLE, FLOAT = Type(Kind.BOOL), Type(Kind.INT), Type(Kind.ANGLE), Type(Kind.FLOAT)
NUMBER, STRING, ANY, NONE = Type(Kind.NUMBER), Type(Kind.STRING), Type(Kind.ANY), Type(Kind.NONE)


class TypeCheckError(Exception):
    """A type error, with a message and perhaps advice. The type checker adds its span."""

    def __init__(self, code: Code, message: str, suggestion: str = "") -> None:
        super().__init__(message, suggestion)
        self.code, self.message, self.suggestion = code, message, suggestion


def type_of_value(value: Any) -> Type:
    if isinstance(value, tuple):
        return Type(Kind.LIST, item=common_type([type_of_value(each) for each in value]))
    if isinstance(value, str):
        return STRING
    return BOOL if isinstance(value, bool) else INT if isinstance(value, int) else FLOAT


def common_type(types: list[Type]) -> Type:
    """The type of a value that may be any of these."""
    if not types or ANY in types:
        return ANY
    if len(set(types)) == 1:
        return types[0]
    kinds = {each.kind for each in types}
    if all(each.is_number for each in types):
        return INT if kinds <= {Kind.INT, Kind.ANGLE} else NUMBER
    if len(kinds) > 1:
        raise TypeCheckError(Code.TYPE_MISMATCH, f"this mixes {' with '.join(sorted(kinds))}")
    if kinds == {Kind.LIST}:
        return Type(Kind.LIST, item=common_type([each.item or ANY for each in types]))
    if all(each.choices for each in types):
        return Type(Kind.STRING, frozenset().union(*(each.choices or () for each in types)))
    return Type(types[0].kind)


def item_type(found: Type) -> Type:
    if not found.item:
        raise TypeCheckError(Code.TYPE_MISMATCH, f"expected a list, got {found.kind}")
    return found.item


def check_magnitude(value: Any) -> None:
    if not abs(value) < limits.MAX_NUMBER:
        raise TypeCheckError(
            Code.LIMIT_EXCEEDED, f"this number is past the limit of {limits.MAX_NUMBER:g}"
        )


def check_number(found: Type) -> None:
    if not (found.is_number or found.kind is Kind.ANY):
        advice = "write int(...) for 1 or 0" if found.kind is Kind.BOOL else ""
        raise TypeCheckError(Code.TYPE_MISMATCH, f"expected a number, got {found.kind}", advice)


def check_choices(literals: Sequence[Any], wanted: Type) -> None:
    for literal in literals:
        if wanted.choices and isinstance(literal, str) and literal not in wanted.choices:
            raise TypeCheckError(
                Code.UNKNOWN_CHOICE,
                f"'{literal}' does not fit here",
                suggest(literal, sorted(wanted.choices)),
            )


def check_assignable(found: Type, wanted: Type) -> None:
    if wanted.is_number:
        check_number(found)
    elif wanted.kind is Kind.ANY:
        if found.kind in (Kind.NONE, Kind.LIST):
            raise TypeCheckError(
                Code.TYPE_MISMATCH, f"expected a number, a string or a boolean, got {found.kind}"
            )
    elif found.kind not in (wanted.kind, Kind.ANY):
        raise TypeCheckError(Code.TYPE_MISMATCH, f"expected {wanted.kind}, got {found.kind}")
    if wanted.item and found.item:
        check_assignable(found.item, wanted.item)


def literal_value(value: Any, environment: Environment) -> Any:
    """A value as a run holds it: a float has the world's number type."""
    if type(value) in (int, float):
        check_magnitude(value)
    return environment.number(value) if type(value) is float else value


def constant(
    value: Any, origin: Origin, environment: Environment, known: Type | None = None
) -> Constant:
    value = literal_value(value, environment)
    return Constant(known or type_of_value(value), origin, value)


def as_number(node: Node) -> Node:
    if node.type.is_number:
        return node
    check_number(node.type)
    return Check(NUMBER, node.origin, Requirement.NUMBER, node)


def as_condition(node: Node) -> Node:
    kind, choices = node.type.kind, node.type.choices
    if kind is Kind.BOOL:
        return node
    if kind is Kind.NONE:
        raise TypeCheckError(Code.TYPE_MISMATCH, "this routine gives no result to test")
    if choices and "" not in choices:
        advice = f"compare it, as in '== {min(choices)}', or use 'match'"
        raise TypeCheckError(Code.TYPE_MISMATCH, "this is always true", advice)
    if isinstance(node, Constant):
        return Constant(BOOL, node.origin, bool(node.value))
    return Convert(BOOL, node.origin, node)


def bounded(node: Node) -> Node:
    return Check(node.type, node.origin, Requirement.BOUNDED, node) if may_overflow(node) else node


def coerce(node: Node, wanted: Type, environment: Environment) -> Node:
    """`node` as a var, a fact or a routine's argument of the `wanted` type must have it."""
    check_assignable(node.type, wanted)
    if wanted.choices:
        check_choices(literals_of(node), wanted)
    if isinstance(node, Constant):
        value = convert(node.value, wanted, environment.number)
        return constant(value, node.origin, environment, wanted)
    return _converted(bounded(as_number(node) if wanted.is_number else node), wanted)


def _converted(node: Node, wanted: Type) -> Node:
    found, origin = node.type, node.origin
    match wanted.kind:
        case Kind.BOOL | Kind.ANY if Kind.BOOL in (wanted.kind, found.kind):
            # Also from a boolean: a world's own may be numpy's, or any truthy value.
            return node if isinstance(node, Convert) else Convert(BOOL, origin, node)
        case Kind.INT if found.kind not in (Kind.INT, Kind.ANGLE):
            return Convert(INT, origin, node)
        case Kind.ANGLE if found.kind is not Kind.ANGLE:
            return WrapAngle(ANGLE, origin, Convert(INT, origin, node))
        case Kind.FLOAT if found.kind is not Kind.FLOAT:
            return Convert(FLOAT, origin, node)
        case Kind.LIST:
            return Convert(wanted, origin, node)
        case Kind.STRING:
            fits = not wanted.choices or (found.choices and found.choices <= wanted.choices)
            if not fits or found.kind is Kind.ANY:
                node = Check(Type(Kind.STRING, wanted.choices), origin, Requirement.STRING, node)
            if wanted.enum and found.enum is not wanted.enum:
                node = Convert(wanted, origin, node)
    return node


def field_type(fields: Mapping[str, Type] | None, name: str) -> Type:
    return fields.get(name, ANY) if fields and not isinstance(fields, OpenFields) else ANY
