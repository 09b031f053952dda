"""The screens and windows at one moment, and the events that change them."""

from collections.abc import Iterator, Mapping
from math import hypot, isnan
from typing import Any, NamedTuple, Self

from statecharts.schemas import Event

from .level import MAX_COORDINATE, Area, DesktopLevel


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def coordinate(given: object, otherwise: float) -> float:
    """`given`, within the limits of a level, if it is a number."""
    if not isinstance(given, int | float) or isnan(given):
        return otherwise
    return float(clamp(given, -MAX_COORDINATE, MAX_COORDINATE))


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def of(cls, area: Area) -> Self:
        return cls(float(area.x), float(area.y), float(area.width), float(area.height))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        return clamp(x, self.x, self.right), clamp(y, self.y, self.bottom)

    def distance(self, x: float, y: float) -> float:
        near_x, near_y = self.nearest(x, y)
        return hypot(x - near_x, y - near_y)

    def edited(self, fields: Mapping[str, Any]) -> "Rect":
        """With whichever of `x`, `y`, `width` and `height` an event gives."""
        x, y, width, height = (
            coordinate(fields.get(name), old) for name, old in zip(self._fields, self, strict=True)
        )
        return Rect(x, y, max(width, 0.0), max(height, 0.0))


_RECT_FIELDS = dict.fromkeys(Rect._fields, float | None)
LAYOUT_EVENTS: Mapping[str, Mapping[str, Any]] = {
    "open_window": {"id": str, **_RECT_FIELDS},
    "move_window": {"id": str, **_RECT_FIELDS},
    "raise_window": {"id": str},
    "close_window": {"id": str},
    "set_screen": {"index": int, **_RECT_FIELDS},
    "remove_screen": {"index": int},
}


class DesktopLayout(NamedTuple):
    """There is always a screen. Windows are listed front to back, each with its id."""

    screens: tuple[Rect, ...]
    windows: tuple[tuple[str, Rect], ...] = ()

    @staticmethod
    def of(level: DesktopLevel) -> "DesktopLayout":
        windows = tuple((window.id, Rect.of(window)) for window in level.windows)
        return DesktopLayout(tuple(map(Rect.of, level.screens)), windows)

    def __hash__(self) -> int:
        """Hashing every coordinate would cost more than searching a small cache."""
        return len(self.windows)

    def window(self, name: str) -> Rect | None:
        return next((frame for each, frame in self.windows if each == name), None)

    def has_floor_under(self, x: float, y: float) -> bool:
        for left, top, width, height in self.screens:
            if left <= x <= left + width and y <= top + height:
                return True
        return False

    def nearest_screen(self, x: float, y: float) -> Rect:
        return min(self.screens, key=lambda screen: screen.distance(x, y))

    def after(self, event: Event) -> "DesktopLayout":
        """The layout after one of `LAYOUT_EVENTS`. An unknown window or screen is ignored."""
        if "index" in LAYOUT_EVENTS[event.name]:
            return self._replace(screens=self._screens_after(event))
        return self._replace(windows=self._windows_after(event))

    def events_toward(self, other: "DesktopLayout") -> Iterator[Event]:
        """The events that turn this layout into `other`."""
        for index, screen in enumerate(other.screens):
            if self.screens[index : index + 1] != (screen,):
                yield Event("set_screen", {"index": index, **screen._asdict()})
        for index in reversed(range(len(other.screens), len(self.screens))):
            yield Event("remove_screen", {"index": index})

        old, new = dict(self.windows), dict(other.windows)
        yield from (Event("close_window", {"id": name}) for name in old if name not in new)
        # From the back, windows stay put for as long as they keep their order. The rest are
        # brought to the front in turn.
        unmoved = reversed(old)
        for name, frame in reversed(other.windows):
            keeps_its_place = name in unmoved
            if name not in old:
                yield Event("open_window", {"id": name, **frame._asdict()})
                continue
            if frame != old[name]:
                yield Event("move_window", {"id": name, **frame._asdict()})
            if not keeps_its_place:
                yield Event("raise_window", {"id": name})

    def _windows_after(self, event: Event) -> tuple[tuple[str, Rect], ...]:
        name = str(event.fields["id"])
        frame = self.window(name)
        others = tuple(each for each in self.windows if each[0] != name)
        if event.name == "open_window":
            return ((name, (frame or self._new_frame()).edited(event.fields)), *others)
        if frame is None or event.name == "close_window":
            return others
        if event.name == "raise_window":
            return ((name, frame), *others)
        return tuple((dict(self.windows) | {name: frame.edited(event.fields)}).items())

    def _screens_after(self, event: Event) -> tuple[Rect, ...]:
        index = event.fields["index"]
        if not 0 <= index <= len(self.screens):
            return self.screens
        before, rest = self.screens[:index], self.screens[index + 1 :]
        if event.name == "remove_screen":
            return (*before, *rest) or self.screens
        screen = self.screens[min(index, len(self.screens) - 1)].edited(event.fields)
        return (*before, screen, *rest) if screen.width and screen.height else self.screens

    def _new_frame(self) -> Rect:
        x, y, width, height = self.screens[0]
        return Rect(x + width / 3, y + height / 3, width / 3, height / 3)
