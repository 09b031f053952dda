"""What a pet knows of its user: the pointer, the clock, and how long since they did anything."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from statecharts.schemas import Event, Fact, OpenFields

from .layout import clamp, coordinate

NEVER = -1
"""The tick of a reading that no event has set."""
_STILL_AFTER = 0.15
"""A pointer that has not moved for this many seconds has no velocity."""
_CLOCK_RANGES = {
    "hour": range(24),
    "minute": range(60),
    "weekday": range(7),
    "day": range(1, 32),
    "month": range(1, 13),
}
LONG_AGO = 1e9
"""The seconds since something that has never happened, as `since` gives them."""

GRIP_EVENTS = {name: {"x": float | None, "y": float | None} for name in ("grab", "drag", "release")}
SENSE_EVENTS: Mapping[str, Mapping[str, Any]] = {
    "move_pointer": OpenFields(x=float | None, y=float | None),
    "pointer_enter": OpenFields(),
    "pointer_leave": OpenFields(),
    "menu_item": OpenFields(label=str),
    "set_clock": OpenFields.fromkeys(_CLOCK_RANGES, int | None),
    "set_idle": OpenFields(seconds=float),
}
# `click` is not declared, so that a chart which has an event of that name keeps its own fields.
_POINTING = frozenset({"move_pointer", "click"})
_BY_THE_USER = _POINTING | {"menu_item", *GRIP_EVENTS}


class Pointer(NamedTuple):
    x: Fact[float]
    """In pixels from the left."""
    y: Fact[float]
    """In pixels from the top."""
    vx: Fact[float] = 0.0
    """Pixels a second to the right, over its last move. 0 once it has been still for 0.15 s."""
    vy: Fact[float] = 0.0
    """Pixels a second downward."""
    tick: int = NEVER
    """Of its last move."""

    @property
    def known(self) -> Fact[bool]:
        """Whether any event has said where it is."""
        return self.tick != NEVER

    def at(self, tick: int, rate: float) -> "Pointer":
        """As it is in a later tick."""
        is_moving = tick - self.tick <= max(1.0, _STILL_AFTER * rate)
        return self if is_moving else Pointer(self.x, self.y, tick=self.tick)

    def moved(self, moves: Sequence[Mapping[str, Any]], tick: int, rate: float) -> "Pointer":
        """After one tick's events, each of which may give `x` and `y`."""
        x, y = self.x, self.y
        for fields in moves:
            x, y = coordinate(fields.get("x"), x), coordinate(fields.get("y"), y)
        if not self.known:
            is_placed = any("x" in fields or "y" in fields for fields in moves)
            return Pointer(x, y, tick=tick) if is_placed else self
        if (x, y) == (self.x, self.y):
            return self
        gap = tick - self.tick
        per_second = rate / gap if 0 < gap <= _STILL_AFTER * rate else rate
        return Pointer(x, y, (x - self.x) * per_second, (y - self.y) * per_second, tick)


class Clock(NamedTuple):
    hour: Fact[int] = 12
    """From 0 to 23, as the last `set_clock` gave it. The clock does not run by itself."""
    minute: Fact[int] = 0
    """From 0 to 59."""
    weekday: Fact[int] = 0
    """From 0 for Monday to 6 for Sunday."""
    day: Fact[int] = 1
    """Of the month, from 1."""
    month: Fact[int] = 1
    """From 1 to 12."""
    tick: int = NEVER

    def set(self, fields: Mapping[str, Any], tick: int) -> Self:
        """A value outside its range wraps round, so hour 24 is midnight."""
        given = {
            name: values[(int(fields[name]) - values.start) % len(values)]
            for name, values in _CLOCK_RANGES.items()
            if name in fields
        }
        return self._replace(**given, tick=tick)


class Idleness(NamedTuple):
    """The user had been idle for `seconds` in `tick`."""

    seconds: float = 0.0
    tick: int = NEVER

    def at(self, tick: int, rate: float) -> float:
        return self.seconds + max(0, tick - max(self.tick, 0)) / rate


class Senses(NamedTuple):
    """The readings that all pets on a desktop share. Each knows the tick in which it was taken."""

    pointer: Pointer
    clock: Clock = Clock()
    idleness: Idleness = Idleness()

    def after(self, events: Sequence[Event], tick: int, rate: float) -> "Senses":
        pointer, clock, idleness = self
        for name, fields in events:
            if name == "set_clock":
                clock = clock.set(_numbers(fields), tick)
            elif name == "set_idle":
                idleness = Idleness(
                    clamp(_numbers(fields).get("seconds", 0.0), 0.0, LONG_AGO), tick
                )
            elif name in _BY_THE_USER:
                idleness = Idleness(0.0, tick)
        if moves := [fields for name, fields in events if name in _POINTING]:
            pointer = pointer.moved(moves, tick, rate)
        return Senses(pointer, clock, idleness)

    def merged(self, other: "Senses") -> "Senses":
        """With each of the other's readings that is newer."""
        return Senses(
            other.pointer if other.pointer.tick > self.pointer.tick else self.pointer,
            other.clock if other.clock.tick > self.clock.tick else self.clock,
            other.idleness if other.idleness.tick > self.idleness.tick else self.idleness,
        )

    def saved(self) -> list[list[float]]:
        return [list(each) for each in self]

    @classmethod
    def restored(cls, saved: Sequence[Sequence[Any]]) -> Self:
        pointer, clock, idleness = saved
        return cls(Pointer(*pointer), Clock(*clock), Idleness(*idleness))


def _numbers(fields: Mapping[str, Any]) -> dict[str, float]:
    """The fields are open, so a chart may use one for text of its own."""
    return {name: value for name, value in fields.items() if not isinstance(value, str)}
