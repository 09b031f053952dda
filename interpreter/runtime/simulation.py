"""One character, running one chart in one world."""

import os
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from numbers import Integral
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, TypeAlias

from statecharts.schemas import (
    ChartError,
    Code,
    Event,
    SharedWorld,
    Snapshot,
    World,
    chart_error,
    hooks_of,
    suggest,
    validate,
)

from ..compiler.loader import load
from ..compiler.worlds import WorldChoice, world_class
from ..model.chart import Chart
from ..model.params import Params, dotted
from ..model.reload_channel import ReloadChannel
from . import snapshots
from .chart_file import ChartFile
from .checkpoint import Checkpoint
from .engine import Engine
from .errors import to_run_error
from .events import checked_event
from .lone_stage import LoneStage
from .probe import Explanation, Probe
from .records import Note, RunError, Tick
from .renaming import renamed_snapshot
from .run import Run
from .start import ParsedStart, checked_var, new_world, resolve_level
from .tick import begin_tick, resume_tick, run_block
from .watch_expression import WatchExpression

Subscriber: TypeAlias = Callable[[Tick, Any], None]

_new_record = tuple.__new__
_INTEGERS = int, Integral  # The first is much the quicker to test for.


class Simulation:
    """A character. Its initial states are entered at once, and count as entered in tick 0.

    `level` is a path, a mapping or a level already read. `params` overrides the chart's, nested or
    with dotted names. `world` takes the place of the chart's; an instance is used as it is.
    `start` is as in a scenario.
    """

    _follows_saves = True
    _first_tick = 0

    def __init__(
        self,
        chart: Chart,
        seed: int = 0,
        *,
        level: Any = None,
        params: Mapping[str, Any] | None = None,
        world: WorldChoice | None = None,
        start: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(chart, Chart):
            raise TypeError(f"a simulation needs a chart: pass statecharts.load({chart!r})")
        if not isinstance(seed, _INTEGERS):
            raise TypeError(f"the seed should be an integer, not {seed!r}")
        self._channel = chart.channel if self._follows_saves else ReloadChannel()
        self._version = self._channel.latest
        chart = self._version.chart if self._version else chart
        chart = _for_world(chart, world_class(world)) if world is not None else chart
        self.overrides = dotted(params) if params else {}
        self._stepping = False
        self._pending: Callable[[], object] | None = None
        self._subscribers: tuple[Subscriber, ...] = ()
        param_table = chart.params.overridden(params or {})
        self.level = resolve_level(chart, level)
        self._has_charts_level = level is None
        is_path = level is not None and isinstance(level, (str, os.PathLike))
        self._level_path = Path(level) if is_path else None
        self.seed = int(seed)
        self.start = start or {}
        self._inbox: list[Event] = []
        self.received: tuple[Event, ...] = ()
        """The events that `send` was given for the latest tick."""
        self.sent: tuple[Event, ...] = ()
        """The external events that were queued when the latest tick began."""
        self.actor: str | None = None
        """Its name in a scene, which then delivers what it sends to others."""
        begin = ParsedStart.read(chart, self.start)
        self.world: Any = world if isinstance(world, World) else new_world(chart.world)
        self._has_given_world = self.world is world
        self.world.raise_event = self.post
        run = Run(Engine.of(chart), param_table, self.world, self.seed)
        run.tick = run.clock = self._first_tick
        run.start_vars = begin.vars
        self._set_run(run)
        try:
            self._begin_world(begin.world)
            run.take_microstep(run.engine.initial)
            run.run_to_completion()
            if begin.request:
                run.take_transition(begin.request)
            run.previous = begin.previous or run.previous
            run.timers.check()
        except ChartError:
            raise
        except Exception as error:
            raise to_run_error(error, run) from error
        if begin.snapshot:
            self.restore({**begin.snapshot, "tick": self._first_tick})

    def _begin_world(self, start: Any) -> None:
        self._stage = LoneStage.begin(self.world, self.level)
        self.world.begin(self.level, start)
        if self._stage:
            self._stage.publish()

    @property
    def level_path(self) -> Path | None:
        """The file that its level came from, if that is known."""
        return self.chart.level if self._has_charts_level else self._level_path

    @property
    def chart(self) -> Chart:
        return self._run.engine.chart

    @property
    def tick(self) -> int:
        """The number of the next tick, and so how many have run."""
        return self._run.tick

    @property
    def active(self) -> tuple[str, ...]:
        """The names of the active states, in written order."""
        return self._run.configuration.active

    @property
    def state(self) -> tuple[str, ...]:
        """The names of the innermost active actions."""
        return self._run.configuration.actions

    @property
    def vars(self) -> dict[str, Any]:
        """A copy of the chart's vars, and of those of the active states as `state.var`."""
        held = self._run.vars
        return {key: held[key] for key in self._run.configuration.var_keys}

    @property
    def params(self) -> Mapping[str, Any]:
        """The params in force, by dotted name."""
        return MappingProxyType(self._run.params)

    @property
    def finished(self) -> bool:
        """A final state at the top is active, or the world has ended the run."""
        return self._run.configuration.is_final or bool(self.world.ended)

    def send(self, name: str, /, **fields: Any) -> None:
        """Queues an event, to be handled in the next step."""
        event = checked_event(self.chart, name, fields)
        self._inbox.append(event)
        self._run.external_queue.append(event)

    def post(self, event: Event) -> None:
        """Queues an event that is already checked."""
        self._run.external_queue.append(event)

    def set_var(self, name: str, value: Any) -> None:
        """Sets one of `vars`. Raises `ChartError` if there is none, or the value does not fit."""
        run = self._run
        known = {
            each.key: each for state in run.configuration.states for each in state.vars.values()
        }
        if name not in known:
            message = f"neither the chart nor an active state has the var '{name}'"
            raise chart_error(Code.UNKNOWN_VAR, None, message, suggest(str(name), known))
        run.vars[name] = checked_var(self.chart, known[name], value)

    def step(self, controls: Any = None) -> Tick:
        """Runs one tick. `controls` is the world's input, as a mapping; None releases everything.

        Raises `RunError` if the chart fails. The configuration is then still legal, and the
        next step tries the same tick again from that configuration.
        """
        if self._channel.latest is not self._version:
            self._reload_latest()
        run, world = self._run, self.world
        engine = run.engine
        if controls is None:
            controls = engine.inputs.released
        elif type(controls) is not engine.inputs.model:
            controls = engine.inputs.checked(controls)
        tick = run.tick
        if run.external_queue or self.sent:
            self.sent, self.received, self._inbox = tuple(run.external_queue), (*self._inbox,), []
        self._stepping = True
        try:
            if self._stage:
                self._stage.advance(tick)
            if run.is_frozen:
                world.sense(tick, controls, ())
                run.stand_still()
            else:
                world.sense(tick, controls, self.sent)
                if not (
                    run.dirty
                    or run.external_queue
                    or run.clock >= run.timers.next_due
                    or engine.before_tick
                ) or begin_tick(run):
                    continues = True
                    if tasks := run.configuration.tasks:
                        earlier = len(run.microsteps) if run.microsteps else 0
                        for task in tasks:
                            request = task.function(run)
                            if request or run.dirty or run.internal_queue:
                                continues = resume_tick(run, tasks, task, request, earlier)
                                break
                    if engine.after_tick and continues:
                        run_block(run, engine.after_tick)
                if run.has_backlog:
                    run.timers.check()
                world.settle()
                run.clock += 1
        except Exception as error:
            run.abort_tick()
            raise to_run_error(error, run) from error
        finally:
            self._stepping = False
        configuration = run.configuration
        journal = run.end_tick(self.actor) if run.journal or run.has_backlog else ()
        record = _new_record(Tick, (tick, configuration.active, configuration.actions, journal))
        run.tick = tick + 1
        if self._pending:
            pending, self._pending = self._pending, None
            pending()
        if self._subscribers:
            for subscriber in self._subscribers:
                subscriber(record, controls)
        return record

    def skip_tick(self) -> Tick:
        """Sits out one tick of its scene: only the tick's number changes, and events wait."""
        run = self._run
        self.sent = self.received = ()
        run.tick += 1
        return Tick(run.tick - 1, self.active, self.state, ())

    def _reload_latest(self) -> None:
        self._version = latest = self._channel.latest
        try:
            self.reload(latest.chart if latest else self.chart)
        except ChartError as error:
            self._channel.report(error)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Calls `subscriber` with each step's record and input. Returns `unsubscribe`."""
        self._subscribers += (subscriber,)

        def unsubscribe() -> None:
            self._subscribers = tuple(each for each in self._subscribers if each is not subscriber)

        return unsubscribe

    def snapshot(self) -> dict[str, Any]:
        """All that changes in the run, as plain data that survives JSON."""
        saved = snapshots.save(self._run).model_dump()
        saved["world"] = self.world.snapshot()
        saved["stage"] = self.world.stage.snapshot() if self._stage else None
        return saved

    def checkpoint(self) -> Checkpoint:
        """Like `snapshot` and much quicker, but only for this chart and level, in this process."""
        run, world = self._run, self.world
        return Checkpoint(
            run.copy(run.param_table, world),
            self.level,
            hooks_of(type(world)).snapshot_in_memory(world),
            world.stage.snapshot() if self._stage else None,
            world.ended,
            tuple(self._inbox),
        )

    def restore(self, saved: Mapping[str, Any] | Checkpoint) -> None:
        """Returns to a snapshot or a checkpoint. A snapshot of an edited chart is like a reload."""
        if isinstance(saved, Checkpoint):
            self._restore_checkpoint(saved)
        else:
            self._restore_snapshot(saved)

    def _restore_checkpoint(self, saved: Checkpoint) -> None:
        run, world = self._run, self.world
        is_same_level = saved.level is self.level or saved.level == self.level
        if saved.run.engine is not run.engine or not is_same_level:
            message = "this checkpoint is of another chart or level, or of one from before a reload"
            raise chart_error(Code.INVALID_SNAPSHOT, None, message, "use a snapshot")
        if self._stage and saved.stage is not None:
            world.stage.restore(saved.stage)
        hooks_of(type(world)).restore_in_memory(world, saved.world)
        world.ended = saved.ended
        if self._stage:
            self._stage.publish()
        self._set_run(saved.run.copy(run.param_table, world))
        self._inbox = list(saved.inbox)

    def _restore_snapshot(self, saved: Mapping[str, Any]) -> None:
        snapshot = validate(Snapshot, saved)
        if snapshot.chart != self.chart.name and self.chart.states.keys().isdisjoint(
            snapshot.active
        ):
            raise chart_error(
                Code.INVALID_SNAPSHOT,
                None,
                f"this is a snapshot of another chart, '{snapshot.chart}'",
            )
        undo = self._mark_world(with_stage=bool(self._stage))
        try:
            if self._stage and snapshot.stage is not None:
                self.world.stage.restore(snapshot.stage)
            self.world.restore(snapshot.world)
            self.world.ended = snapshot.ended
            if self._stage:
                self._stage.publish()
            self._replace_run(self._run.engine, self._run.param_table, snapshot)
            self._inbox = []
        except Exception as error:
            undo()
            if isinstance(error, ChartError):
                raise
            raise chart_error(
                Code.INVALID_SNAPSHOT, None, f"this snapshot does not fit the world: {error!r}"
            ) from error

    def reload(self, chart: Chart, *, params: Mapping[str, Any] | None = None) -> tuple[str, ...]:
        """Switches to an edited chart, keeping states, timers, vars, the world and the RNG.

        If it uses the chart's own level, that is updated too. `params` replaces the overrides.
        Returns what the user should be told, which the next tick's record also holds. On a
        `ChartError` the old chart runs on. Called during a tick, it waits for the tick to end.
        """
        if self._stepping:
            self._pending = partial(self.reload, chart, params=params)
            return ()
        renames = chart.renames.since(self.chart.renames)
        if self.chart.given_world:
            chart = _for_world(chart, type(self.world))
        if chart.world is not self.chart.world:
            message = "a running character cannot move to another world"
            raise chart_error(Code.INVALID_WORLD, chart.root.span, message, "restart it")
        overrides = {renames.param(name): value for name, value in self.overrides.items()}
        dropped = [name for name in overrides if name not in chart.params.tunable]
        if params is None:
            params = {name: value for name, value in overrides.items() if name not in dropped}
        level = resolve_level(chart, None) if self._has_charts_level else self.level
        earlier = len(self._run.journal)
        saved = renamed_snapshot(snapshots.save(self._run), renames) if renames else None
        self._replace_run(Engine.of(chart), chart.params.overridden(params), saved)
        self.overrides = dotted(params)
        if level is not None and level != self.level:
            self.change_level(level)
        journal = self._run.journal
        journal += (Note(f"the param '{name}' is gone, and its override") for name in dropped)
        return tuple(each.text for each in journal[earlier:] if isinstance(each, Note))

    def change_level(self, level: Any) -> None:
        """Switches to an edited level, already read. Passing the current level does nothing."""
        if level is not self.level:
            self.level = level
            if self._stage:
                self.world.stage.change_level(level)
            self.world.change_level(level)

    def evaluate(self, expression: str | WatchExpression) -> Any:
        """The value of an expression now; None if it reads a var of a state never yet entered."""
        if isinstance(expression, str):
            expression = WatchExpression.compile(self.chart, expression)
        return self._run.evaluate(expression.function, is_between_ticks=not self._stepping)

    def explain(self, controls: Any = None) -> Explanation:
        """What the next step would do with this input, and why. The run is left as it is."""
        run, events = self._run, (self.sent, self.received, self._inbox)
        undo = self._mark_world(with_stage=isinstance(self.world, SharedWorld))
        self._replace_run(Engine.of(self.chart, probing=True), run.param_table, None)
        probe = self._run.probe = Probe(self._run)
        outside, self._subscribers, self._channel = (
            (self._subscribers, self._channel),
            (),
            ReloadChannel(self._version),
        )
        try:
            return probe.explanation(run.configuration.states, self.step(controls), None)
        except RunError as error:
            return probe.explanation(run.configuration.states, None, error)
        finally:
            undo()
            self.sent, self.received, self._inbox = events
            self._subscribers, self._channel = outside
            self._set_run(run)

    def _mark_world(self, with_stage: bool) -> Callable[[], None]:
        """Returns a function that puts the world back as it is now."""
        world = self.world
        saved, ended = world.snapshot(), world.ended
        if with_stage:
            shared, actors, requests = world.stage.snapshot(), world.stage.actors, [*world.requests]

        def undo() -> None:
            if with_stage:
                world.stage.restore(shared)
                world.stage.actors, world.requests[:] = actors, requests
                world.stage.index_actors()
            world.restore(saved)
            world.ended = ended

        return undo

    def _replace_run(self, engine: Engine, param_table: Params, saved: Snapshot | None) -> None:
        """Restores `saved`, or the present state, into a new run. On an error the old run stays."""
        present = self._run
        saved = saved or snapshots.save(present)
        run = Run(engine, param_table, self.world, 0)
        self._set_run(run)
        try:
            snapshots.restore(run, saved)
        except Exception as error:
            self._set_run(present)
            raise to_run_error(error, run) from error

    def _set_run(self, run: Run) -> None:
        self._run = run
        run.apply_params()

    def __copy__(self) -> Self:
        return deepcopy(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """An independent character. It shares the chart and the level, and has no subscribers."""
        twin = memo[id(self)] = object.__new__(type(self))
        memo.setdefault(id(self.level), self.level)
        own = deepcopy(self._own_state(), memo)
        twin.__setstate__((self.chart, *own))
        twin._channel, twin._version = self._channel, self._version
        return twin

    def __getstate__(self) -> tuple[Any, ...]:
        return ChartFile.of(self.chart), *self._own_state()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        chart, attributes, saved = state
        vars(self).update(attributes)
        self._channel, self._version = ReloadChannel(), None
        self._stepping, self._pending, self._subscribers = False, None, ()
        self.sent, self.received, self._inbox = (), (), []
        tunable = chart.params.tunable
        self.overrides = {name: each for name, each in self.overrides.items() if name in tunable}
        if not self._has_given_world:
            self.world = new_world(chart.world)
            self.world.raise_event = self.post
        self._set_run(Run(Engine.of(chart), chart.params.overridden(self.overrides), self.world, 0))
        if not self._has_given_world:
            self._begin_world(ParsedStart.read(chart, self.start).world)
        self.restore(saved)

    def _own_state(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A world that it made is made again from its snapshot. One that was given is copied."""
        names = ["level", "overrides", "start", "seed", "actor"]
        names += ["_has_charts_level", "_level_path", "_has_given_world"]
        names += ["world", "_stage"] if self._has_given_world else []
        return {name: getattr(self, name) for name in names}, self.snapshot()


class PinnedSimulation(Simulation):
    """It ignores the versions that `watch` publishes, as a replay must."""

    _follows_saves = False

    def __init__(self, *arguments: Any, tick: int = 0, **options: Any) -> None:
        """`tick` is the number of its first tick, for an actor that joins a scene late."""
        self._first_tick = tick
        super().__init__(*arguments, **options)


def _for_world(chart: Chart, world: type[World]) -> Chart:
    """`chart`, checked against `world`."""
    if chart.world is world:
        return chart
    return chart.memo(world, lambda: load(chart.path, world=world))
