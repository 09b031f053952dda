"""The one `transitions.Machine` of a compiled chart, through which every microstep goes.

It is flat: a state for each configuration reached and a transition for each microstep taken, both
added on first use. Characters are never added to it as models, which would cost 69 kB each.
They may be on different threads: whatever changes the machine holds a lock.
"""

import threading
from itertools import count
from typing import Any, Protocol

from transitions import Event, Machine

from ..backends.python import Function, block_function, value_function
from ..model.chart import Chart, State
from ..model.steps import Block, Expression
from .compiled_microstep import CompiledMicrostep
from .configuration import Configuration
from .input_checker import InputChecker
from .microstep import EnabledTransition, Histories, Selection, in_order, plan_microstep
from .operations import OperationCompiler

# Parallel regions multiply configurations without bound, so the cache is cleared at this size, or
# at four for each state of a larger chart.
MAX_CACHED_MICROSTEPS = 4096


class Model(Protocol):
    """A model, as `transitions` uses the word. `state` is the name of its configuration."""

    state: str
    configuration: Configuration

    def execute(self, compiled: CompiledMicrostep) -> None: ...


class _MicrostepEvent(Event):
    """Has one transition. The stock class spends most of its time on empty lists of callbacks."""

    def trigger(self, model: Model, compiled: CompiledMicrostep) -> bool:  # type: ignore[override]
        (transition,) = self.transitions[model.state]
        model.state = transition.dest  # type: ignore[assignment]
        model.execute(compiled)
        return True


class _Machine(Machine):
    event_cls = _MicrostepEvent


class Engine:
    def __init__(self, chart: Chart, probing: bool) -> None:
        self.chart = chart
        self.inputs = InputChecker(chart.world.Input)
        self._probing = probing
        self._functions: dict[object, Function] = {}
        self._configurations: dict[tuple[State, ...], Configuration] = {}
        self._operations = OperationCompiler(self)
        self._lock = threading.RLock()
        self.capacity = max(MAX_CACHED_MICROSTEPS, 4 * len(chart.states))
        self._triggers = count()
        self._clear_cache()
        self.empty = self._configuration(())
        """Where a character is before it starts."""
        self.initial = (EnabledTransition((), (chart.root,), keeps_active=True),)
        before, after = chart.root.before_tick, chart.root.after_tick
        self.before_tick = self.function(before) if before else None
        self.after_tick = self.function(after) if after else None

    @classmethod
    def of(cls, chart: Chart, probing: bool = False) -> "Engine":
        return chart.memo((cls, probing), lambda: cls(chart, probing))

    def _clear_cache(self) -> None:
        for configuration in self._configurations.values():
            configuration.microsteps.clear()
            configuration.history_reads.clear()
        self._configurations.clear()
        self._microstep_count = 0
        self.machine = _Machine(model=None, initial=None, auto_transitions=False)

    def function(self, block: Block) -> Function:
        if (function := self._functions.get(block)) is None:
            function = block_function(block, self.chart.declaration, self._probing)
            function = self._functions.setdefault(block, function)
        return function

    def evaluator(self, owner: object, expression: Expression) -> Function:
        if (function := self._functions.get(owner)) is None:
            function = self._functions[owner] = value_function(expression, self.chart.declaration)
        return function

    def _configuration(self, states: tuple[State, ...]) -> Configuration:
        if (found := self._configurations.get(states)) is None:
            found = self._configurations[states] = Configuration(states, self.function)
            self.machine.add_state(found.name)
        return found

    def microstep(
        self, source: Configuration, selected: Selection, histories: Histories
    ) -> CompiledMicrostep:
        compiled = source.microsteps.get(selected)
        if compiled is None and (read := source.history_reads.get(selected)):
            compiled = source.microsteps.get((selected, read, *map(histories.get, read)))
        if compiled is None:
            with self._lock:
                return self._compile(source, selected, histories)
        return compiled

    def _compile(
        self, source: Configuration, selected: Selection, histories: Histories
    ) -> CompiledMicrostep:
        if self._microstep_count >= self.capacity:
            self._clear_cache()
        # A character may still be in a configuration that was cleared from the cache.
        if self._configurations.setdefault(source.states, source) is not source:
            return self.microstep(self._configurations[source.states], selected, histories)
        if source.name not in self.machine.states:
            self.machine.add_state(source.name)
        microstep = plan_microstep(source.states, selected, histories)
        destination = self._configuration(microstep.active)
        operations = self._operations.compile(microstep, source, destination)
        compiled = CompiledMicrostep.of(microstep, operations, destination)
        trigger = str(next(self._triggers))
        self.machine.add_transition(trigger, source.name, destination.name)
        compiled.trigger = self.machine.events[trigger].trigger
        key: Any = selected
        if microstep.read_history:
            read = in_order(microstep.read_history.union(source.history_reads.get(selected, ())))
            source.history_reads[selected] = read
            key = (selected, read, *map(histories.get, read))
        source.microsteps[key] = compiled
        self._microstep_count += 1
        return compiled

    def set_configuration(self, model: Model, states: tuple[State, ...]) -> None:
        """Puts a character in a configuration, exiting and entering nothing."""
        with self._lock:
            model.configuration = self._configuration(states)
        model.state = model.configuration.name
