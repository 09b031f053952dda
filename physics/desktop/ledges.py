"""The segments of floor and of window edge that can be stood on or clung to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import hypot
from typing import NamedTuple

from .layout import DesktopLayout, Rect, clamp

Interval = tuple[float, float]

_MIN_LEDGE_LENGTH = 8.0
"""A sliver of edge shorter than this is no foothold."""
_MAXIMISED_SLACK = 2.0


class Surface(StrEnum):
    Desktop = "Desktop"
    WindowTop = "WindowTop"
    WindowWall = "WindowWall"
    WindowUpperCorner = "WindowUpperCorner"
    WindowBottom = "WindowBottom"
    Airborne = "Airborne"
    WindowInterior = "WindowInterior"
    ScreenWall = "ScreenWall"
    Ceiling = "Ceiling"
    WindowUnderside = "WindowUnderside"


class OptionalSurfaces(NamedTuple):
    """The surfaces that exist only for a chart that asks for them."""

    screen_sides: bool = False
    ceiling: bool = False
    undersides: bool = False


_NO_OPTIONS = OptionalSurfaces()


class Footing(StrEnum):
    """Surfaces, by how a body holds itself on them."""

    ground = "ground"
    wall = "wall"
    corner = "corner"
    ceiling = "ceiling"


@dataclass(frozen=True, slots=True)
class Ledge:
    """An unbroken, visible segment of one surface. A corner is a segment of length 0."""

    surface: Surface
    window: str
    """Empty for a floor."""
    line: float
    """The x of a wall, or the y of anything else."""
    low: float
    high: float
    first_stop: float
    last_stop: float
    """The body stops short of `low` and `high` where it would stick out of the screen."""
    side: int = 0
    """The way that a wall or a corner looks out: -1 for a window's left, 1 for its right."""
    is_seam: bool = False
    """The wall of a tiled window. It runs the height of the screen, so it leads nowhere."""

    @property
    def is_wall(self) -> bool:
        return self.surface is Surface.WindowWall or self.surface is Surface.ScreenWall

    @property
    def is_overhead(self) -> bool:
        return self.surface is Surface.Ceiling or self.surface is Surface.WindowUnderside

    @property
    def footing(self) -> Footing:
        if self.is_wall:
            return Footing.wall
        if self.is_overhead:
            return Footing.ceiling
        return Footing.corner if self.side else Footing.ground

    def nearest(self, x: float, y: float, inset: float = 0.0) -> tuple[float, float]:
        """Its point nearest to (x, y), and if it is long enough, `inset` from either end."""
        inset = min(inset, (self.high - self.low) / 2)
        along = clamp(y if self.is_wall else x, self.low + inset, self.high - inset)
        return (self.line, along) if self.is_wall else (along, self.line)

    def distance(self, x: float, y: float) -> float:
        near_x, near_y = self.nearest(x, y)
        return hypot(x - near_x, y - near_y)


def closest(ledges: Iterable[Ledge], x: float, y: float, within: float) -> Ledge | None:
    """The ledge nearest to a point, if it is `within` that distance. The first wins a tie."""
    ledge = min(ledges, key=lambda each: each.distance(x, y), default=None)
    return ledge if ledge and ledge.distance(x, y) <= within else None


def find_ledges(
    layout: DesktopLayout,
    headroom: float,
    elbow_room: float,
    options: OptionalSurfaces = _NO_OPTIONS,
) -> tuple[Ledge, ...]:
    """The screens' ledges first, then each window's from the front window back.

    A top needs `headroom` of screen above it, and a wall `elbow_room` beside it.
    """
    screens = layout.screens
    margin = 0.0 if options.screen_sides else elbow_room
    ledges = list(_floors(screens, margin))
    if options.screen_sides:
        ledges += _screen_walls(screens)
    if options.ceiling:
        ledges += _ceilings(screens, margin)
    bottom = Surface.WindowUnderside if options.undersides else Surface.WindowBottom
    in_front: list[Rect] = []
    for name, frame in layout.windows:
        if min(frame.width, frame.height) >= _MIN_LEDGE_LENGTH and not _is_maximised(
            frame, screens
        ):
            covers = [each for each in in_front if _touch(each, frame)]
            outline = _Outline(name, frame, covers, screens, headroom, elbow_room, margin)
            ledges += outline.ledges(bottom)
        in_front.append(frame)
    return tuple(ledges)


@dataclass(frozen=True)
class _Outline:
    """One window, and what may hide its edges."""

    name: str
    frame: Rect
    covers: Sequence[Rect]
    screens: Sequence[Rect]
    headroom: float
    elbow_room: float
    margin: float
    """How far from the side of the screen a walk stops."""

    def ledges(self, bottom_surface: Surface) -> list[Ledge]:
        top, bottom = self.frame.y, self.frame.bottom
        over_top = [each for each in self.covers if each.y <= top < each.bottom]
        over_bottom = [each for each in self.covers if each.y < bottom <= each.bottom]
        tops = list(self._level(Surface.WindowTop, top, over_top))
        walls = [*self._wall(-1), *self._wall(1)]
        corners = [
            Ledge(Surface.WindowUpperCorner, self.name, top, x, x, x, x, wall.side)
            for wall in walls
            for x in [wall.line]
            if wall.low == top and any(x in (each.low, each.high) for each in tops)
        ]
        return [*tops, *self._level(bottom_surface, bottom, over_bottom), *walls, *corners]

    def _level(self, surface: Surface, y: float, covers: Sequence[Rect]) -> Iterator[Ledge]:
        rooms = [(s.x, s.right) for s in self.screens if s.y + self.headroom <= y < s.bottom]
        for room in _joined(rooms):
            interval = max(room[0], self.frame.x), min(room[1], self.frame.right)
            for part in _uncovered(interval, [(each.x, each.right) for each in covers]):
                yield Ledge(surface, self.name, y, *part, *_stops(part, room, self.margin))

    def _wall(self, side: int) -> Iterator[Ledge]:
        x = self.frame.x if side < 0 else self.frame.right
        inside, outside = x - side / 2, x + side * self.elbow_room
        rooms = [
            (screen.y, screen.bottom)
            for screen in self.screens
            if screen.x <= min(x, outside) and max(x, outside) <= screen.right
        ]
        covers = [(each.y, each.bottom) for each in self.covers if each.x < inside < each.right]
        for top, floor in rooms:
            interval = max(top + self.headroom, self.frame.y), min(floor, self.frame.bottom)
            is_seam = max(self.frame.y - top, floor - self.frame.bottom) < self.headroom
            for part in _uncovered(interval, covers):
                yield Ledge(Surface.WindowWall, self.name, x, *part, *part, side, is_seam)


def _floors(screens: Sequence[Rect], margin: float) -> Iterator[Ledge]:
    for y in dict.fromkeys(screen.bottom for screen in screens):
        for interval in _joined([(each.x, each.right) for each in screens if each.bottom == y]):
            yield Ledge(Surface.Desktop, "", y, *interval, *_stops(interval, interval, margin))


def _ceilings(screens: Sequence[Rect], margin: float) -> Iterator[Ledge]:
    """The tops of the screens, except where another screen goes on above."""
    for y in dict.fromkeys(screen.y for screen in screens):
        above = [(each.x, each.right) for each in screens if each.y < y <= each.bottom]
        for room in _joined([(each.x, each.right) for each in screens if each.y == y]):
            for part in _uncovered(room, above):
                yield Ledge(Surface.Ceiling, "", y, *part, *_stops(part, room, margin))


def _screen_walls(screens: Sequence[Rect]) -> Iterator[Ledge]:
    """The sides of the screens, except where another screen goes on beyond."""
    for screen in screens:
        for x, side in (screen.x, 1), (screen.right, -1):
            beyond = [(it.y, it.bottom) for it in screens if it.x < x - side / 2 < it.right]
            for part in _uncovered((screen.y, screen.bottom), beyond):
                yield Ledge(Surface.ScreenWall, "", x, *part, *part, side)


def _stops(interval: Interval, room: Interval, margin: float) -> Interval:
    inset = min(margin, (room[1] - room[0]) / 4)
    return clamp(room[0] + inset, *interval), clamp(room[1] - inset, *interval)


def _joined(intervals: Iterable[Interval]) -> list[Interval]:
    joined: list[Interval] = []
    for low, high in sorted(intervals):
        if joined and low <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return joined


def _uncovered(interval: Interval, covers: Iterable[Interval]) -> Iterator[Interval]:
    low, high = interval
    for start, end in [*sorted(covers), (high, high)]:
        if min(start, high) - low >= _MIN_LEDGE_LENGTH:
            yield low, min(start, high)
        low = max(low, end)


def _touch(a: Rect, b: Rect) -> bool:
    return a.x <= b.right and b.x <= a.right and a.y <= b.bottom and b.y <= a.bottom


def _is_maximised(frame: Rect, screens: Iterable[Rect]) -> bool:
    return any(
        max(
            frame.x - each.x, frame.y - each.y, each.right - frame.right, each.bottom - frame.bottom
        )
        <= _MAXIMISED_SLACK
        for each in screens
    )
