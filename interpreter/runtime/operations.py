"""Compiles a microstep into a flat list of operations, so that taking it decides nothing again."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeAlias

from statecharts.schemas import Event, StateSnapshot

from ..backends.python import Function
from ..model.chart import State
from ..model.steps import Block
from .active_set import ActiveSet, Stages
from .configuration import Configuration, completed_groups, is_done
from .microstep import Histories, Microstep
from .state_snapshots import resume_state, save_state
from .timers import timer_starter

if TYPE_CHECKING:
    from .engine import Engine
    from .run import Run

Operation: TypeAlias = Callable[["Run"], object]
Operations: TypeAlias = tuple[tuple[ActiveSet, Operation], ...]
"""Each with the states that are active while it runs."""


def entry_blocks(state: State) -> list[Block]:
    groups = state.ancestors[:-1] if state.is_action else ()
    return [*filter(None, (*(group.enter_each for group in groups), state.enter))]


class OperationCompiler:
    """The operations that enter a state are made once, for every microstep that enters it."""

    def __init__(self, engine: "Engine") -> None:
        self._engine = engine
        self._entries: dict[State, tuple[Operation, ...]] = {}

    def compile(
        self, microstep: Microstep, source: Configuration, destination: Configuration
    ) -> Operations:
        operations: list[tuple[ActiveSet, Operation]] = []
        active_set = source.active_set
        steps = *self._leaving(microstep, source), *self._arriving(microstep, source, destination)
        for step in (*steps, destination.active_set):
            if not isinstance(step, ActiveSet):
                operations.append((active_set, step))
                continue
            if step.overriding != active_set.overriding:
                operations.append((step, _apply_params))
            active_set = step
        return tuple(operations)

    # These two yield an `ActiveSet` only before operations that can read it.

    def _leaving(
        self, microstep: Microstep, source: Configuration
    ) -> Iterator[ActiveSet | Operation]:
        stages = Stages(source.states, microstep.exits)
        if microstep.recorded:
            yield _record_history(microstep.recorded)
        left = 0
        for index, state in enumerate(microstep.exits):
            if state.exit:
                yield _leave(microstep.exits[left : index + 1])
                yield stages.after(index)
                yield self._engine.function(state.exit)
                left = index + 1
        if rest := microstep.exits[left:]:
            yield _leave(rest)
        if previous := next((each for each in reversed(microstep.exits) if each.is_action), None):
            yield _set_previous(previous)
        if effects := microstep.effects:
            yield stages.after(len(microstep.exits))
            yield from map(self._engine.function, effects)

    def _arriving(
        self, microstep: Microstep, source: Configuration, destination: Configuration
    ) -> Iterator[ActiveSet | Operation]:
        stages = Stages(destination.states, microstep.entries[::-1])
        completed = completed_groups(set(source.states).difference(microstep.exits))
        yield _arrive(destination, tuple(state.name for state in microstep.entries))
        for count, state in enumerate(microstep.entries, 1):
            if state.timeouts or entry_blocks(state):
                yield stages.after(len(microstep.entries) - count)
            if history := microstep.resumed.get(state):
                yield from _resume_or(self._entry(state), history, state)
            else:
                yield from self._entry(state)
            if state.final:
                completed.add(state.parent)
                yield _raise_events(_done_events(state, completed))

    def _entry(self, state: State) -> tuple[Operation, ...]:
        if state not in self._entries:
            engine = self._engine
            self._entries[state] = (
                *([_start_vars(state)] if state.vars else []),
                *map(engine.function, entry_blocks(state)),
                *(timer_starter(engine, timeout) for timeout in state.timeouts),
            )
        return self._entries[state]


def _apply_params(run: "Run") -> None:
    run.apply_params()


def _record_history(recorded: Histories) -> Operation:
    def record(run: "Run") -> None:
        for history, states in recorded.items():
            run.histories[history] = states
            if history.resume:
                run.resumable[history] = {each.name: save_state(run, each) for each in states}

    return record


def _leave(states: tuple[State, ...]) -> Operation:
    def leave(run: "Run") -> None:
        for state in states:
            run.exited_at[state.name] = run.clock
            if state.timeouts:
                run.timers.cancel(state)

    return leave


def _set_previous(state: State) -> Operation:
    def set_previous(run: "Run") -> None:
        run.previous = state

    return set_previous


def _arrive(destination: Configuration, entered: tuple[str, ...]) -> Operation:
    def arrive(run: "Run") -> None:
        run.configuration = destination
        entered_at, now = run.entered_at, run.clock
        for name in entered:
            entered_at[name] = now
        if run.given:
            for name, value in run.given.items():
                for key in destination.state_var_keys.get(name, ()):
                    run.vars[key] = value

    return arrive


def _start_vars(state: State) -> Operation:
    defaults = {each.key: each.default for each in state.vars.values()}

    def start_chart_vars(run: "Run") -> None:
        run.vars |= defaults
        run.vars.update(run.start_vars)

    def start_state_vars(run: "Run") -> None:
        run.vars |= defaults
        if given := run.given:
            for name, variable in state.vars.items():
                if name in given:
                    run.vars[variable.key] = given[name]

    return start_state_vars if state.parent else start_chart_vars


def _resume_or(entry: Iterable[Operation], history: State, state: State) -> Iterator[Operation]:
    """Resumes a state as `history` saved it or, if it did not, enters it afresh."""

    def saved(run: "Run") -> StateSnapshot | None:
        snapshots: Mapping[str, StateSnapshot] = run.resumable.get(history, {})
        return snapshots.get(state.name)

    def resume(run: "Run") -> None:
        if snapshot := saved(run):
            resume_state(run, state, snapshot)

    def unless_saved(operation: Function) -> Operation:
        return lambda run: saved(run) or operation(run)

    yield resume
    yield from map(unless_saved, entry)


def _raise_events(events: tuple[Event, ...]) -> Operation:
    return lambda run: run.internal_queue.extend(events)


def _done_events(final: State, completed: Container[State | None]) -> tuple[Event, ...]:
    done = [] if final.ancestors[-2].parallel else [final.ancestors[-2]]
    while done and (outer := done[-1].parent) and outer.parallel and is_done(outer, completed):
        done.append(outer)
    return tuple(Event(f"done.state.{state.name}") for state in done if state.parent)
