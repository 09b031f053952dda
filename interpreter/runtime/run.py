"""One character's state in one chart, and the event loop and microsteps that change it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from statecharts.schemas import Event, StateSnapshot, World, limits, plain

from ..backends.python import CALL_COST, Function, TransitionRequest
from ..model.chart import State
from ..model.params import Params
from ..model.steps import Choose, Transition, prefixes
from .compiled_microstep import CompiledMicrostep
from .configuration import Candidates, Configuration
from .deferred import DeferredEvent, defer, drop_expired, lifetime
from .durations import to_ticks
from .engine import Engine
from .errors import to_run_error, too_many_events, too_many_transitions, too_much_work
from .intrinsics import SENDER, EvaluationError
from .microstep import Selection
from .outbox import Outbox
from .records import Emission, Frozen, JournalEntry, Note, TransitionRecord
from .rng import Rng, without_repeat
from .timers import Timers

NO_EVENT = Event("")

_NO_VARS: Mapping[str, Any] = {}
_OFFER_COST = 20
_CHARACTERS_PER_OPERATION = 20
_MAX_REMEMBERED_EVENTS = 1024  # Beyond those that the chart passes to `since`.


class Run:
    """What SCXML calls a session. Generated code reads its attributes directly."""

    __slots__ = (
        *("engine", "param_table", "world", "rng", "timers", "probe", "tick", "state"),
        *("configuration", "active_set", "params", "vars", "previous", "event", "entered_at"),
        *("histories", "resumable", "external_queue", "internal_queue", "journal", "microsteps"),
        *("dirty", "clock", "exited_at", "arrived_at", "picks", "deferred", "outbox"),
        *("freeze_ticks", "is_frozen", "has_backlog", "start_vars", "given"),
        *("_internal_event_count", "_offers", "_work", "_work_tick"),
    )
    state: str
    configuration: Configuration

    def __init__(self, engine: Engine, param_table: Params, world: World, seed: int) -> None:
        self.engine = engine
        self.param_table = param_table
        self.world = world
        self.rng = Rng(seed)
        self.timers = Timers()
        self.probe: Any = None
        self.tick = 0
        """The tick that is under way; between ticks, the next."""
        self.clock = 0
        """Like `tick`, but it stops during a freeze. Every age and deadline goes by it."""
        self.start_vars = _NO_VARS
        """What the chart's own vars start as, in place of their defaults."""
        self.vars: dict[str, Any] = {}
        self.previous = engine.chart.root
        self.event = NO_EVENT
        self.entered_at: dict[str, int] = {}
        self.exited_at: dict[str, int] = {}
        self.arrived_at: dict[str, int] = {}
        self.picks: dict[str, int] = {}
        """The last option of each `choose` with `repeat: false`."""
        self.histories: dict[State, tuple[State, ...]] = {}
        self.resumable: dict[State, Mapping[str, StateSnapshot]] = {}
        self.external_queue: list[Event] = []
        """Events from the caller or the world, waiting for a tick to handle them."""
        self.internal_queue: list[Event] = []
        """The internal queue: `raise` and `done.state` events, handled before any external one."""
        self.deferred: dict[DeferredEvent, None] = {}
        """The oldest first."""
        self.outbox = Outbox()
        self.freeze_ticks = 0
        """The frozen ticks to come, with this one if it is frozen."""
        self.is_frozen = False
        self.has_backlog = False
        """The end of the tick has something to see to, even if the journal is empty."""
        self.journal: list[JournalEntry] = []
        self.microsteps: list[CompiledMicrostep] = []
        """This tick's microsteps that count toward the limit on transitions."""
        self.dirty = True
        """A microstep was taken, or an active state has `always`: the tick's fast path is off."""
        self.given = _NO_VARS
        """The vars that the transitions of the microstep under way set by `with`."""
        self._internal_event_count = 0
        self._offers: list[DeferredEvent] = []
        """The deferred events that wait for an offer, the oldest last."""
        self._work = self._work_tick = 0
        self.configuration, self.state = engine.empty, engine.empty.name
        self.active_set = self.configuration.active_set

    def copy(self, param_table: Params, world: World) -> "Run":
        """An independent run that is at the same point, which must be between ticks."""
        twin = object.__new__(Run)
        twin.engine, twin.param_table, twin.world = self.engine, param_table, world
        twin.params, twin.start_vars, twin.probe = self.params, self.start_vars, None
        twin.state, twin.configuration = self.state, self.configuration
        twin.active_set, twin.previous, twin.event = self.active_set, self.previous, self.event
        twin.tick, twin.clock = self.tick, self.clock
        twin.freeze_ticks, twin.is_frozen = self.freeze_ticks, self.is_frozen
        twin.dirty, twin.has_backlog = self.dirty, self.has_backlog
        twin.rng, twin.timers, twin.outbox = self.rng.copy(), self.timers.copy(), self.outbox.copy()
        twin.vars, twin.picks = self.vars.copy(), self.picks.copy()
        twin.entered_at, twin.exited_at = self.entered_at.copy(), self.exited_at.copy()
        twin.arrived_at = self.arrived_at.copy()
        twin.histories, twin.resumable = self.histories.copy(), self.resumable.copy()
        twin.external_queue, twin.internal_queue = self.external_queue.copy(), []
        twin.deferred = dict.fromkeys(map(replace, self.deferred))
        twin.journal, twin.microsteps = self.journal.copy(), self.microsteps.copy()
        twin.given, twin._offers = _NO_VARS, []
        twin._internal_event_count = self._internal_event_count
        twin._work, twin._work_tick = self._work, self._work_tick
        return twin

    @property
    def last_tick(self) -> int:
        return self.tick - 1

    def set_configuration(self, states: tuple[State, ...]) -> None:
        self.engine.set_configuration(self, states)
        self.active_set = self.configuration.active_set
        self.apply_params()

    def apply_params(self) -> None:
        self.params, attributes = self.param_table.within(self.active_set.overriding)
        world = self.world
        for name, value in attributes:
            setattr(world, name, value)

    def ticks_in_state(self, name: str) -> int:
        return max(0, self.clock - self.entered_at.get(name, self.clock))

    def ticks_since_event(self, name: str) -> int | None:
        return max(0, self.clock - self.arrived_at[name]) if name in self.arrived_at else None

    def ticks_since_exit(self, name: str) -> int | None:
        return max(0, self.clock - self.exited_at[name]) if name in self.exited_at else None

    def evaluate(self, function: Function, *, is_between_ticks: bool) -> Any:
        """The value of a watch expression; None if it reads a var that has none yet."""
        now = self.clock
        if is_between_ticks:
            self.clock -= 1  # Like `tick`, ages are those of the tick that has just run.
        try:
            return plain(function(self))
        except KeyError:
            return None
        except Exception as error:
            raise to_run_error(error, self) from error
        finally:
            self.clock = now

    def spend(self, operations: int) -> None:
        """Counts work toward the tick's limit."""
        if self._work_tick != self.tick:
            self._work, self._work_tick = 0, self.tick
        self._work += operations
        if self._work > limits.MAX_WORK_PER_TICK:
            raise too_much_work()

    def log(self, value: Any) -> None:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if isinstance(plain(value), float):
            text = str(float(text))  # Where numpy turns to an exponent depends on its version.
        self.spend(len(text) // _CHARACTERS_PER_OPERATION)
        self.journal.append(Note(text))

    def count_text(self, event: Event) -> Event:
        length = sum(len(each) for each in event.fields.values() if isinstance(each, str))
        self.spend(length // _CHARACTERS_PER_OPERATION)
        return event

    def emit(self, event: Event) -> None:
        self.journal.append(Emission(_plain_event(event)))

    def send(self, event: Event, target: str | None, delay: Any, in_ticks: bool) -> None:
        self.has_backlog = True
        due = self.clock + max(1, to_ticks(self, delay, in_ticks))
        self.outbox.add(due, event, None if target is None else str(target))

    def cancel_send(self, name: str) -> None:
        self.spend(len(self.outbox))
        self.outbox.cancel(name)

    def freeze(self, length: Any, in_ticks: bool) -> None:
        self.freeze_ticks = max(self.freeze_ticks, to_ticks(self, length, in_ticks))
        self.has_backlog = True

    def open_shares(self, choose: Choose, memory: str, shares: list[Any]) -> list[Any]:
        return without_repeat(choose, shares, self.picks.get(memory))

    def remember_pick(self, memory: str, index: int | None) -> int | None:
        if index is not None:
            self.picks[memory] = index
        return index

    def stand_still(self) -> None:
        """All that a frozen tick does."""
        if len(self.external_queue) > limits.MAX_WAITING_EVENTS:
            self.freeze_ticks, self.is_frozen = 0, False
            limit = f"the limit of {limits.MAX_WAITING_EVENTS:,} events"
            raise EvaluationError(f"a freeze kept more than {limit} waiting", advice="shorten it")
        self.freeze_ticks -= 1
        self.journal.append(Frozen(self.freeze_ticks))

    def end_tick(self, actor: str | None) -> tuple[JournalEntry, ...]:
        """Readies the next tick, whose time the clock already shows. Returns this one's journal."""
        if self.has_backlog:
            self._post_due(actor)
            drop_expired(self, self.clock)
            self.is_frozen = self.freeze_ticks > 0
            self.has_backlog = bool(self.is_frozen or self.deferred or self.outbox)
            self.dirty |= bool(self.deferred)
        journal = tuple(self.journal)
        self.journal.clear()
        self.microsteps.clear()
        self._internal_event_count = 0
        return journal

    def abort_tick(self) -> None:
        """After an error. Transitions and emissions stay in the journal, for the next record."""
        self.journal = [
            each
            for each in self.journal
            if isinstance(each, Emission) or (isinstance(each, TransitionRecord) and each.entered)
        ]
        self.microsteps.clear()
        self.internal_queue.clear()
        self._offers.clear()
        self._internal_event_count = self._work = 0
        self.dirty = True

    def _post_due(self, actor: str | None) -> None:
        for _, _, event, target in self.outbox.pop_due(self.clock):
            if actor is not None:
                event = Event(event.name, {**event.fields, SENDER: actor})
            if target is None:
                self.external_queue.append(event)
            else:
                self.journal.append(Emission(_plain_event(event), target, bool(actor and target)))

    def note_arrival(self, name: str) -> None:
        if name not in self.arrived_at and len(self.arrived_at) >= _MAX_REMEMBERED_EVENTS:
            self._forget_arrivals()
        self.arrived_at[name] = self.clock
        if "." in name:
            self.arrived_at.update(dict.fromkeys(prefixes(name), self.clock))

    def _forget_arrivals(self) -> None:
        """A caller may send any number of different names."""
        timed = self.engine.chart.timed_events
        if len(self.arrived_at) >= _MAX_REMEMBERED_EVENTS + 2 * len(timed):
            self.arrived_at = {name: at for name, at in self.arrived_at.items() if name in timed}

    def take_transition(self, request: TransitionRequest) -> None:
        """Takes the transition that a step list requested, then runs to completion."""
        if request.transition:
            self.take_microstep((request.transition,), (request,))
        if self.internal_queue or self.configuration.always or self._offers:
            self.run_to_completion()

    def macrostep(self, event: Event) -> None:
        """Dispatches an external event, then runs to completion."""
        self._dispatch(event)
        self.run_to_completion()

    def offer_deferred(self) -> None:
        """Has the next run to completion offer every deferred event again."""
        self.spend(len(self.deferred))
        self._offers = [*reversed(self.deferred)]

    def run_to_completion(self) -> None:
        """Takes `always` transitions, then internal events, then offers, until none is left."""
        while True:
            always = self.configuration.always
            if always and (request := self._select(always)) and request.transition:
                continue
            if self.internal_queue:
                self._internal_event_count += 1
                if self._internal_event_count > limits.MAX_EVENTS_PER_TICK:
                    raise too_many_events(self.journal, self.configuration.states)
                self._dispatch(self.internal_queue.pop(0))
            elif not (self._offers and self._offer_until_taken()):
                break
        self.event = NO_EVENT

    def _dispatch(self, event: Event) -> None:
        self.event = event
        self.journal.append(event)
        name, configuration = event[0], self.configuration
        self.note_arrival(name)
        if (candidates := configuration.handlers_for(name)) and self._select(candidates):
            return
        if configuration.deferring and (deferrals := configuration.deferrals_for(name)):
            defer(self, event, deferrals)

    def _offer_until_taken(self) -> bool:
        """Offers deferred events, the oldest first. False if nothing came of any."""
        while self._offers:
            kept = self._offers.pop()
            if kept in self.deferred and (self._offer(kept) or self.internal_queue):
                return True
        return False

    def _offer(self, kept: DeferredEvent) -> bool:
        """If it is taken, it is in the journal again, before what it caused."""
        self.event = event = kept.event
        self.journal.append(event)
        place, stays = len(self.journal) - 1, False
        try:
            self.spend(_OFFER_COST)
            candidates = self.configuration.handlers_for(event.name)
            if candidates and self._select(candidates):
                return True
            del self.journal[place]
            kept.lifetime = lifetime(self, self.configuration.deferrals_for(event.name))
            stays = self.clock - kept.arrived <= kept.lifetime
            return False
        finally:
            if not stays:  # Also if it failed, or it would fail every tick.
                del self.deferred[kept]

    def _select(self, candidates: Candidates) -> TransitionRequest | None:
        """Takes each atomic state's first enabled transition, as one microstep.

        Returns one of the alternatives taken: one with a transition, if there is any. A step list
        that several regions inherit runs only once.
        """
        if len(candidates) == 1 and len(candidates[0]) <= 2:
            for function in candidates[0]:
                request: TransitionRequest | None = function(self)
                if request:
                    if request.transition:
                        self.take_microstep((request.transition,), (request,))
                    return request
            return None
        answers: dict[Function, TransitionRequest | None] = {}
        for functions in candidates:
            for function in functions:
                if function not in answers:
                    answers[function] = function(self)
                if answers[function]:
                    break
        self.spend(CALL_COST * (len(answers) + len(candidates)))
        requests = [request for request in answers.values() if request]
        selected = tuple(request.transition for request in requests if request.transition)
        if not selected:
            return requests[0] if requests else None
        self.take_microstep(selected, requests)
        return next(request for request in requests if request.transition)

    def take_microstep(
        self, selected: Selection, requests: Sequence[TransitionRequest] = ()
    ) -> None:
        compiled = self.engine.microstep(self.configuration, selected, self.histories)
        if compiled.microstep.redirects:
            requests = list(requests)
            compiled = self._follow_redirects(compiled, requests)
        self.given = _NO_VARS
        for request in requests:
            if request.given and request.transition in compiled.record.transitions:
                self.given = {**self.given, **request.given} if self.given else request.given
        if compiled.counts_toward_limit:
            self.microsteps.append(compiled)
            if len(self.microsteps) > limits.MAX_TRANSITIONS_PER_TICK:
                raise too_many_transitions(self.microsteps)
        if compiled.cost:
            self.spend(compiled.cost)
        if self.deferred and compiled.microstep.entries:
            self.offer_deferred()
        self.journal.append(compiled.record)
        self.dirty = True
        compiled.trigger(self, compiled)

    def _follow_redirects(
        self, compiled: CompiledMicrostep, requests: list[TransitionRequest]
    ) -> CompiledMicrostep:
        resolved: set[State] = set()
        taken: Counter[Transition] = Counter()
        pending = iter(compiled.microstep.redirects)
        while found := next((each for each in pending if each[1] not in resolved), None):
            enabled, state = found
            assert state.redirect
            request = self.engine.function(state.redirect)(self)
            if not request or any(map(state.contains, request.transition.targets)):
                resolved.add(state)
            if not request:
                continue
            requests.append(request)
            taken[request.transition] += 1
            if taken[request.transition] > limits.MAX_TRANSITIONS_PER_TICK // 10:
                names = " -> ".join(dict.fromkeys(transition.source.name for transition in taken))
                raise EvaluationError(f"redirects form a cycle: {names}", request.transition.span)
            selected = (
                enabled.redirected(state, request.transition) if each == enabled else each
                for each in compiled.microstep.domains
            )
            compiled = self.engine.microstep(self.configuration, tuple(selected), self.histories)
            self.spend(compiled.cost)
            pending = iter(compiled.microstep.redirects)
        return compiled

    def execute(self, compiled: CompiledMicrostep) -> None:
        """The machine calls this. An error waits for the end, so the configuration stays legal."""
        first_error = None
        for active_set, operation in compiled.operations:
            self.active_set = active_set
            try:
                operation(self)
            except Exception as error:
                first_error = first_error or error
        self.active_set = compiled.destination.active_set
        if first_error:
            raise first_error


def _plain_event(event: Event) -> Event:
    return Event(event.name, {name: plain(value) for name, value in event.fields.items()})
