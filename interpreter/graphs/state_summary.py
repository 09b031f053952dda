"""What `show` and the window's fact box say about a state, from the chart alone."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ..model.chart import State
from ..model.steps import (
    UNKNOWN,
    Deferral,
    Duration,
    Emit,
    Freeze,
    Phase,
    Send,
    Transition,
    expressions_in,
    walk,
)
from .graph import Graph
from .targets import Resolution


@dataclass(frozen=True)
class NamedTarget:
    """A state that some `to` names, or that a group's default stands for."""

    target: State
    transitions: tuple[Transition, ...]
    onward: tuple[Resolution, ...] = ()
    """Where the target's redirect, or its history, takes the transition on to."""

    @property
    def ends(self) -> tuple[State, ...]:
        return tuple(dict.fromkeys(it.target for it in self.onward))


@dataclass(frozen=True)
class TargetGroup:
    """Consecutive targets in the same named rule, or else in the same list."""

    rule: str
    owner: State
    """The state or group that it is written on, or the root."""
    key: str
    """Where on the owner: `cancels`, `on grab`."""
    is_inherited: bool
    targets: tuple[NamedTarget, ...]

    @property
    def location(self) -> str:
        if not self.is_inherited:
            return self.key
        return f"{self.key} of {self.owner.name or 'the chart'}"

    @property
    def title(self) -> str:
        return self.rule or self.location

    @property
    def heading(self) -> str:
        return f"{self.rule} ({self.location})" if self.rule else self.location


@dataclass(frozen=True)
class StateSummary:
    state: State
    animations: tuple[str, ...]
    defers: tuple[str, ...]
    """What it and its groups keep for later, and for how long."""
    effects: Mapping[str, tuple[str, ...]]
    """What its steps, and those of its details, emit and send, and how long they freeze it."""
    target_groups: tuple[TargetGroup, ...]
    into: tuple[State, ...]
    """In priority order."""
    out_of: tuple[State, ...]

    @property
    def group(self) -> str | None:
        return self.state.ancestors[-2].name or None

    @property
    def properties(self) -> dict[str, tuple[str, ...]]:
        """The rows at the top of the box, but for those with nothing to say."""
        state = self.state
        rows = {
            "Hex": (hex_text(state),),
            "Flags": state.flags,
            "Group": (self.group or "",),
            "Id": (id_text(state),),
            "Kind": _kinds(state),
            "States": tuple(each.name for each in (*state.children, *state.histories)),
            "Template": (state.like,),
            "Animations": self.animations,
            "Defers": self.defers,
            **self.effects,
        }
        return {title: values for title, values in rows.items() if any(values)}

    def as_data(self) -> dict[str, Any]:
        return {
            "name": self.state.name,
            "id": self.state.id,
            "hex": self.state.action_bits,
            "group": self.group,
            "flags": list(self.state.flags),
            "into": [each.name for each in self.into],
            "out_of": [each.name for each in self.out_of],
        }


def summary_of(graph: Graph, state: State) -> StateSummary:
    details = tuple(state.descendants()) if state.is_action else ()
    return StateSummary(
        state,
        animations_in((*state.ancestors[1:], *details)),
        tuple(_deferral(it) for owner in reversed(state.ancestors) for it in owner.defers),
        _effects((state, *details)),
        target_groups_of(graph, state),
        tuple(edge.target for edge in graph.edges_from(state)),
        tuple(edge.source for edge in graph.edges_into(state)),
    )


def hex_text(state: State) -> str:
    return "" if state.action_bits is None else f"0x{state.action_bits:08X}"


def id_text(state: State) -> str:
    return "" if state.id is None else f"0x{state.id:03X}"


def _kinds(state: State) -> tuple[str, ...]:
    kinds = {
        "parallel": state.parallel,
        "final": state.final,
        f"{state.history} history": state.history,
        "redirects": state.redirect,
        "external": state.external,
    }
    return tuple(kind for kind, holds in kinds.items() if holds)


def animations_in(states: Iterable[State]) -> tuple[str, ...]:
    """The written-out first arguments of their calls of routines named `animate...`."""
    names = (
        str(literal)
        for state in states
        for block in state.blocks()
        for expression in expressions_in(block.steps)
        for call in expression.calls
        if call.routine.startswith("animate")
        for literal in call.literals
    )
    return tuple(dict.fromkeys(names))


def _deferral(deferral: Deferral) -> str:
    return deferral.event + (f" for {_duration(deferral.duration)}" if deferral.duration else "")


def _duration(duration: Duration) -> str:
    is_seconds = not duration.in_ticks and duration.length.value is not UNKNOWN
    return duration.text + " s" * is_seconds


def _effects(states: Iterable[State]) -> dict[str, tuple[str, ...]]:
    found: dict[str, dict[str, None]] = {"Emits": {}, "Sends": {}, "Freezes": {}}
    for step in (it for state in states for block in state.blocks() for it in walk(block.steps)):
        if isinstance(step, Emit):
            found["Emits"][step.name] = None
        elif isinstance(step, Send):
            found["Sends"][" ".join(_send_words(step))] = None
        elif isinstance(step, Freeze):
            found["Freezes"][_duration(step.duration)] = None
    return {title: tuple(texts) for title, texts in found.items()}


def _send_words(step: Send) -> Iterator[str]:
    yield step.name
    if target := step.target:
        yield f"to {target.text if target.value is UNKNOWN else target.value}"
    if step.delay:
        yield f"after {_duration(step.delay)}"


def target_groups_of(graph: Graph, state: State) -> tuple[TargetGroup, ...]:
    """Where a state may lead, by the step list or the rule that says so, in priority order."""
    target_groups = []
    listed: dict[tuple[str, State, str], set[State]] = {}
    for origin, resolutions in groupby(
        graph.resolutions_from(state), lambda it: _origin(it.transitions[0], state)
    ):
        known = listed.setdefault(origin, set())
        if targets := tuple(
            each for each in _named_targets(list(resolutions), state) if each.target not in known
        ):
            known.update(each.target for each in targets)
            target_groups.append(TargetGroup(*origin, origin[1] is not state, targets))
    return tuple(target_groups)


def _origin(transition: Transition, state: State) -> tuple[str, State, str]:
    key = f"on {transition.trigger}" if transition.phase is Phase.ON else str(transition.phase)
    return next(iter(transition.rules), ""), transition.source, "history" if state.history else key


def _named_targets(resolutions: list[Resolution], state: State) -> list[NamedTarget]:
    transitions: dict[State, dict[Transition, None]] = {}
    onward: dict[State, list[Resolution]] = {}
    for resolution in resolutions:
        first = resolution.transitions[0]
        history = next((each for each in first.targets if each.history and each is not state), None)
        named = history or (
            resolution.transitions[1].source if resolution.transitions[1:] else resolution.target
        )
        transitions.setdefault(named, {})[first] = None
        if named is not resolution.target:
            onward.setdefault(named, []).append(resolution)
    return [
        NamedTarget(each, tuple(transitions[each]), tuple(onward.get(each, ())))
        for each in transitions
    ]
