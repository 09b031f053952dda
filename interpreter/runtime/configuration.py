"""A configuration: a legal set of active states, and the step lists that it runs."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..backends.python import Function
from ..model.chart import State
from ..model.steps import Block, Deferral
from .active_set import ActiveSet
from .microstep import Selection

if TYPE_CHECKING:
    from .compiled_microstep import CompiledMicrostep

BlockCompiler = Callable[[Block], Function]

_MAX_CACHED_EVENTS = 256  # A caller may send any number of different names.


@dataclass(frozen=True, slots=True, eq=False)
class Task:
    """A state's `cancels` or `tick`."""

    function: Function
    state: State
    is_cancels: bool

    @property
    def key(self) -> tuple[State, bool]:
        """The same in every configuration."""
        return self.state, self.is_cancels


Candidates = tuple[tuple[Function, ...], ...]
"""For each active atomic state, the step lists that may enable a transition, innermost first."""


class Configuration:
    def __init__(self, states: tuple[State, ...], function_of: BlockCompiler) -> None:
        self.states = states
        self.active_set = ActiveSet.of(states)
        self.active = tuple(state.name for state in states if state.parent)
        self.var_keys = [each.key for state in states for each in state.vars.values()]
        self.state_var_keys: dict[str, list[str]] = {}
        """By name, the keys of the states' vars, which a transition's `with` can set."""
        for variable in (each for state in states[1:] for each in state.vars.values()):
            self.state_var_keys.setdefault(variable.name, []).append(variable.key)
        self.name = " ".join(("/", *self.active))
        actions = [state for state in states if state.is_action]
        inner = [*actions[1:], None]
        self.actions = tuple(
            state.name
            for state, following in zip(actions, inner, strict=False)
            if not (following and state.contains(following))
        )
        self.is_final = bool(states) and is_done(states[0], completed_groups(states))
        self.microsteps: dict[Any, CompiledMicrostep] = {}
        self.history_reads: dict[Selection, tuple[State, ...]] = {}
        """The history states whose values are part of a key of `microsteps`."""

        running = () if self.is_final else states
        self.tasks = (
            *(Task(function_of(each.cancels), each, True) for each in running if each.cancels),
            *(Task(function_of(each.tick), each, False) for each in running if each.tick),
        )
        self._function_of = function_of
        self._atomic = [state for state in running if not state.children]
        self._handlers: dict[str, Candidates] = {}
        self.deferring = [state for state in running if state.defers]
        self._deferrals: dict[str, tuple[Deferral, ...]] = {}
        self.always = self._candidates(lambda state: [state.always] if state.always else [])

    def handlers_for(self, event: str) -> Candidates:
        if (candidates := self._handlers.get(event)) is None:
            if len(self._handlers) > _MAX_CACHED_EVENTS:
                self._handlers.clear()
            candidates = self._handlers[event] = self._candidates(
                lambda state: [each.block for each in state.handlers_for(event)]
            )
        return candidates

    def deferrals_for(self, event: str) -> tuple[Deferral, ...]:
        if (deferrals := self._deferrals.get(event)) is None:
            if len(self._deferrals) > _MAX_CACHED_EVENTS:
                self._deferrals.clear()
            deferrals = self._deferrals[event] = tuple(
                each for state in self.deferring for each in state.deferrals_for(event)
            )
        return deferrals

    def _candidates(self, blocks_of: Callable[[State], list[Block]]) -> Candidates:
        lists = (
            tuple(
                self._function_of(block)
                for state in leaf.ancestors[::-1]
                for block in blocks_of(state)
            )
            for leaf in self._atomic
        )
        return tuple(dict.fromkeys(filter(None, lists)))


def completed_groups(states: Iterable[State]) -> set[State | None]:
    return {state.parent for state in states if state.final}


def is_done(state: State, completed: Container[State | None]) -> bool:
    """`completed` holds the groups that have an active final child."""
    if state.parallel:
        # Regions are entered in order, so the last is the likeliest to settle it.
        regions = reversed(state.children)
        return bool(state.children) and all(is_done(each, completed) for each in regions)
    return state in completed
