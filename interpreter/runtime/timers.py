"""One character's running timeouts."""

from heapq import heappop, heappush
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from statecharts.schemas import TimerSnapshot, plain

from ..backends.python import Function
from ..compiler.checks import overriding
from ..model.chart import State
from ..model.steps import Timeout
from .durations import to_ticks

if TYPE_CHECKING:
    from .engine import Engine
    from .run import Run

NEVER = 2**62

_Fields: TypeAlias = tuple[int, int, int, Timeout, int, int, int]
"""A `Timer` as it is kept: a plain tuple takes under a third of the time to make."""


class Timer(NamedTuple):
    """Timers sort in the order in which they fire."""

    due: int
    """`NEVER` once it is spent."""
    state_order: int
    timeout_index: int
    timeout: Timeout
    started: int
    ticks: int
    rng_position: int


class Timers:
    __slots__ = ("_deadlines", "_failures", "_timers", "next_due")

    def __init__(self) -> None:
        self._timers: dict[Timeout, _Fields] = {}
        self._deadlines: list[_Fields] = []
        """A heap. A timer stays in it after it is cancelled, and is skipped."""
        self._failures: dict[State, Exception] = {}
        self.next_due = NEVER
        """No later than the earliest deadline."""

    def copy(self) -> "Timers":
        twin = object.__new__(Timers)
        twin._timers, twin._deadlines = self._timers.copy(), self._deadlines.copy()
        twin._failures, twin.next_due = self._failures.copy(), self.next_due
        return twin

    def fail(self, timeout: Timeout, error: Exception) -> None:
        """A duration that fails is an error only for `check`, as the state may be left at once."""
        self._failures.setdefault(timeout.state, error)

    def check(self) -> None:
        """Raises the error of a state that is still active, and whose duration failed."""
        if self._failures:
            errors, self._failures = self._failures, {}
            raise next(iter(errors.values()))

    def cancel(self, state: State) -> None:
        for timeout in state.timeouts:
            self._timers.pop(timeout, None)
        if len(self._deadlines) > 2 * len(self._timers) + 32:
            self._deadlines = sorted(self._timers.values())
            self.next_due = self._deadlines[0][0] if self._deadlines else NEVER
        if self._failures:
            self._failures.pop(state, None)

    def pop_due(self, now: int) -> Timeout | None:
        """The timeout to fire next, if any is due. It is spent, or starts its next period."""
        deadlines = self._deadlines
        while self.next_due <= now:
            timer = heappop(deadlines)
            self.next_due = deadlines[0][0] if deadlines else NEVER
            _, _, _, timeout, _, ticks, position = timer
            if self._timers.get(timeout) is timer:
                if timeout.repeats:
                    self.schedule(timeout, now + ticks, now, ticks, position)
                else:
                    self._timers[timeout] = (NEVER, *timer[1:])
                return timeout
        return None

    def spent(self) -> dict[Timeout, Timer]:
        timers = map(Timer._make, self._timers.values())
        return {each.timeout: each for each in timers if each.due == NEVER}

    def running(self) -> dict[Timeout, Timer]:
        timers = map(Timer._make, sorted(self._timers.values()))
        return {each.timeout: each for each in timers if each.due < NEVER}

    def _of(self, state: State) -> list[Timer]:
        return [Timer._make(self._timers[it]) for it in state.timeouts if it in self._timers]

    def save(self, run: "Run", state: State) -> list[TimerSnapshot]:
        return [
            TimerSnapshot(
                duration=timer.timeout.block.trigger,
                basis=_basis(run, timer.timeout),
                rate=run.engine.chart.rate,
                stream=timer.rng_position,
                ticks=timer.ticks,
                age=run.clock - timer.started,
                spent=timer.due == NEVER,
            )
            for timer in self._of(state)
        ]

    def restore(self, run: "Run", state: State, snapshots: list[TimerSnapshot]) -> None:
        """Sets a state's timers from snapshots, which may be of another version of the chart."""
        for timeout, snapshot in _pair_with_snapshots(state.timeouts, snapshots).items():
            if snapshot is None:
                timer_starter(run.engine, timeout)(run)
                continue
            scale = 1 if timeout.in_ticks else run.engine.chart.rate / snapshot.rate
            ticks, started = max(1, snapshot.ticks), run.clock - round(snapshot.age * scale)
            basis = timeout.block.trigger, _basis(run, timeout), 1
            if (snapshot.duration, snapshot.basis, scale) != basis:
                position, run.rng.position = run.rng.position, snapshot.stream
                try:
                    ticks = _ticks(run, timeout, run.engine.evaluator(timeout, timeout.duration))
                finally:
                    run.rng.position = position
            due = NEVER if snapshot.spent and not timeout.repeats else started + ticks
            self.schedule(timeout, due, started, ticks, snapshot.stream)

    def postpone(self, state: State, earliest: int) -> None:
        """Like new timers, those that resume never fire in the tick that enters their state."""
        for due, _, _, timeout, started, ticks, position in self._of(state):
            if (late := earliest - due) > 0:
                self.schedule(timeout, earliest, started + late, ticks, position)

    def schedule(self, timeout: Timeout, due: int, started: int, ticks: int, position: int) -> None:
        timer = due, timeout.state.order, timeout.index, timeout, started, ticks, position
        self._timers[timeout] = timer
        heappush(self._deadlines, timer)
        if due < self.next_due:
            self.next_due = due


def timer_starter(engine: "Engine", timeout: Timeout) -> Function:
    """The timer counts from when its state was entered."""
    duration, name = engine.evaluator(timeout, timeout.duration), timeout.state.name

    def start_timer(run: "Run") -> None:
        position, started = run.rng.position, run.entered_at[name]
        try:
            ticks = _ticks(run, timeout, duration)
        except Exception as error:
            run.timers.fail(timeout, error)
            run.has_backlog = True
        else:
            run.timers.schedule(timeout, started + ticks, started, ticks, position)

    return start_timer


def _ticks(run: "Run", timeout: Timeout, duration: Function) -> int:
    return to_ticks(run, duration(run), timeout.in_ticks) or 1


def _basis(run: "Run", timeout: Timeout) -> str:
    values = run.param_table.within(overriding(timeout.state.ancestors)).values
    return repr({name: plain(values[name]) for name in sorted(timeout.duration.params)})


def _pair_with_snapshots(
    timeouts: tuple[Timeout, ...], snapshots: list[TimerSnapshot]
) -> dict[Timeout, TimerSnapshot | None]:
    """Pairs those whose durations are written alike, and then the others in order."""
    left = dict(enumerate(snapshots))
    places: dict[str, list[int]] = {}
    for place, snapshot in reversed(left.items()):
        places.setdefault(snapshot.duration, []).append(place)
    pairs: dict[Timeout, TimerSnapshot | None] = {}
    for timeout in timeouts:
        same = places.get(timeout.block.trigger)
        pairs[timeout] = left.pop(same.pop()) if same else None
    others = iter(left.values())
    return {timeout: snapshot or next(others, None) for timeout, snapshot in pairs.items()}
