"""What a world's annotations declare. Charts are checked against it."""

import builtins
import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, get_args, get_type_hints

from ..codes import Code
from ..diagnostics import chart_error
from ..sprites import Sprites
from ..types import Kind, Type, convert, plain, type_of
from .world import FactMarker, Newer, OpenFields, Tuned, World

REQUIRED: Any = inspect.Parameter.empty
_KEPT_AS = "__declaration__"
_SUPPORTED = "use bool, int, float, str, Angle, a StrEnum, a Literal of strings, or a tuple of one"


@dataclass(frozen=True)
class FactSpec:
    type: Type
    writable: bool
    stored: bool
    """False for a property, or anything inside one."""
    owner: Any
    """The class that declares it."""
    is_newer: bool = False


@dataclass(frozen=True)
class ParamSpec:
    attribute: str
    type: Type
    default: Any
    sprites: builtins.type[Sprites] | None = None
    """If set, the chart gives a path, and the world is given what this class reads there."""
    is_newer: bool = False


@dataclass(frozen=True, eq=False)
class RoutineSpec:
    function: Callable[..., Any]
    """Takes the world, and then the chart's arguments."""
    signature: inspect.Signature
    """Of the chart's arguments."""
    arguments: Mapping[str, Type]
    result: Type
    has_effects: bool


@dataclass(frozen=True, eq=False)
class Declaration:
    world: type[World]
    facts: Mapping[str, FactSpec]
    params: Mapping[str, ParamSpec]
    routines: Mapping[str, RoutineSpec]
    events: Mapping[str, Mapping[str, Type]]
    columns: tuple[str, ...]

    @cached_property
    def position(self) -> tuple[str, ...]:
        """Those of `x`, `y` and `z` that are numeric facts: they say where the body is."""
        axes = (name for name in "xyz" if name in self.facts)
        return tuple(name for name in axes if self.facts[name].type.is_number)

    def save(self, world: World) -> dict[str, Any]:
        stored = (name for name, fact in self.facts.items() if fact.stored)
        return {name: plain(attrgetter(name)(world)) for name in stored}

    def load(self, world: World, saved: Mapping[str, Any]) -> None:
        for name, fact in self.facts.items():
            if fact.stored and name in saved:
                outer, _, attribute = name.rpartition(".")
                owner = attrgetter(outer)(world) if outer else world
                setattr(owner, attribute, convert(saved[name], fact.type, self.world.number))


def declaration_of(world: type[World]) -> Declaration:
    """Read once, and kept on the class itself; a subclass has its own."""
    if _KEPT_AS not in vars(world):
        setattr(world, _KEPT_AS, _declaration(world))
    declaration: Declaration = getattr(world, _KEPT_AS)
    return declaration


def _declaration(world: type[World]) -> Declaration:
    facts = dict(_facts(world, "", stored=True, around=()))
    params = {
        mark.name or name: _param(world, name, hint)
        for name, hint in _hints(world).items()
        if (mark := _mark(hint, Tuned))
    }
    routines = {
        name: _routine(function)
        for holder in (world, *world.routines)
        for name, function in inspect.getmembers(holder, inspect.isfunction)
        if "has_effects" in function.__dict__
    }
    events = {event: _fields(event, hints) for event, hints in world.events.items()}
    flat = [name for name, fact in facts.items() if "." not in name and not fact.type.item]
    columns = tuple(flat if world.columns is None else world.columns)
    if unknown := [name for name in columns if name not in facts]:
        raise chart_error(
            Code.INVALID_WORLD, None, f"the column '{unknown[0]}' of {world.__name__} is not a fact"
        )
    return Declaration(world, facts, params, routines, events, columns)


def _fields(event: str, hints: Mapping[str, Any]) -> Mapping[str, Type]:
    fields = {field: _type(hint, f"{event}.{field}") for field, hint in hints.items()}
    return OpenFields(fields) if isinstance(hints, OpenFields) else fields


def _param(world: type[World], name: str, hint: Any) -> ParamSpec:
    declared = get_args(hint)[0]
    if inspect.isclass(declared) and issubclass(declared, Sprites):
        return ParamSpec(name, Type(Kind.STRING), "", declared)
    has_default = any(name in vars(each) for each in world.__mro__ if each is not World)
    default = getattr(world, name) if has_default else REQUIRED
    if inspect.ismemberdescriptor(default):  # A slot.
        default = REQUIRED
    return ParamSpec(name, _type(hint, name), default, is_newer=bool(_mark(hint, Newer)))


def _hints(holder: Any) -> dict[str, Any]:
    try:
        hints = get_type_hints(holder, include_extras=True)
    except NameError as error:
        raise chart_error(
            Code.INVALID_WORLD, None, f"cannot read the annotations of {holder.__name__}: {error}"
        ) from error
    # A fact that has the name of one of World's members keeps its written place among the columns.
    owners = (each for each in reversed(getattr(holder, "__mro__", ())) if each is not World)
    written = [name for each in owners for name in inspect.get_annotations(each) if name in hints]
    return {name: hints[name] for name in (*written, *hints)}


def _mark(hint: Any, kind: type) -> Any:
    return next((each for each in getattr(hint, "__metadata__", ()) if type(each) is kind), None)


def _type(hint: Any, name: str) -> Type:
    if declared := type_of(hint):
        return declared
    raise chart_error(
        Code.INVALID_WORLD, None, f"charts cannot use the type of '{name}', {hint}", _SUPPORTED
    )


def _facts(
    owner: type, prefix: str, stored: bool, around: tuple[type, ...]
) -> Iterator[tuple[str, FactSpec]]:
    properties = {
        name: _hints(member.fget).get("return")
        for name, member in inspect.getmembers(owner, lambda each: isinstance(each, property))
    }
    for name, hint in (_hints(owner) | properties).items():
        if not (mark := _mark(hint, FactMarker)):
            continue
        is_stored = stored and name not in properties
        inner = get_args(hint)[0]
        inner = next(iter(get_args(inner)), inner)  # Past `| None`.
        if type_of(hint) is None and isinstance(inner, type):
            if inner in around:
                continue
            nested = list(_facts(inner, f"{prefix}{name}.", is_stored, (*around, owner)))
            if nested:
                yield from nested
                continue
        is_newer = bool(_mark(hint, Newer))
        yield prefix + name, FactSpec(_type(hint, name), mark.writable, is_stored, owner, is_newer)


def _routine(function: Callable[..., Any]) -> RoutineSpec:
    # The world's own annotation is not resolved: it often names a class imported only for typing.
    _, *parameters = inspect.signature(function).parameters.values()
    wanted = {"return", *(each.name for each in parameters)}
    annotations = {key: hint for key, hint in function.__annotations__.items() if key in wanted}
    holder = type(function.__name__, (), {"__annotations__": annotations})
    holder.__module__ = function.__module__
    hints = _hints(holder)
    arguments = {
        each.name: _type(hints.get(each.name, "missing"), f"{function.__name__}({each.name})")
        for each in parameters
    }
    result = _type(hints["return"], function.__name__) if "return" in hints else Type(Kind.NONE)
    has_effects = function.__dict__["has_effects"]
    return RoutineSpec(function, inspect.Signature(parameters), arguments, result, has_effects)
