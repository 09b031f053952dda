"""The pet's body: where it is, what holds it, and what it can tell about its surroundings."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any

from statecharts.schemas import Fact, Newer, Param, Tuned

from . import targets
from .layout import DesktopLayout
from .ledges import Footing, Ledge, OptionalSurfaces, Surface, closest, find_ledges
from .level import DEFAULT_LEVEL, MAX_COORDINATE
from .senses import Pointer
from .targets import Target

EDGE = 2.0
"""It is at an edge within this many pixels of where it must stop."""
_NO_DISTANCE = float(MAX_COORDINATE)
"""The distance to something that is not there."""
_TARGET_SLACK = 8.0
"""A target that shifts further than this in mid-jump is missed."""
_ROUNDING = 1e-6
_DEFAULT_LAYOUT = DesktopLayout.of(DEFAULT_LEVEL)
_NO_GRIP = Pointer(0.0, 0.0)
_AIRBORNE = Surface.Airborne  # An enum is slow to look its members up.
_BOTTOM_EDGES = (Surface.WindowBottom, Surface.WindowUnderside)
_ledge_params = attrgetter(
    "headroom", "elbow_room", "floor_margin", "has_screen_sides", "has_ceiling", "has_undersides"
)


@lru_cache(maxsize=8)
def _shared_ledges(
    layout: DesktopLayout, params: tuple[Any, ...]
) -> tuple[tuple[Any, ...], tuple[Ledge, ...]]:
    """Pets with the same `_ledge_params` keep one copy of them, and of the ledges."""
    headroom, elbow_room, _, *options = params
    return params, find_ledges(layout, headroom, elbow_room, OptionalSurfaces(*options))


class Facing(StrEnum):
    left = "left"
    right = "right"


class Body:
    # With these in its dictionary too, a pet would be past the 30 attributes that CPython can
    # keep compactly, and take 1 kB more.
    __slots__ = (
        *("x", "y", "vx", "vy", "direction", "surface", "window", "ledge", "target", "tick"),
        *("last_grip", "ticks_to_go", "clear_of", "just_let_go", "layout", "ledges"),
        *("_found_with", "_low_walls", "__dict__"),
    )

    rate: Param[float] = 30.0
    gravity: Annotated[float, Tuned("jump.gravity")] = 900.0
    """Downward acceleration, in pixels a second squared."""
    max_fall_speed: Annotated[float, Tuned("jump.max_fall_speed")] = 1200.0
    """The limit of a fall, in pixels a second. It does not apply to a leap."""
    drag_x: Annotated[float, Tuned("jump.drag_x"), Newer()] = 0.0
    """The share of its sideways speed that a fall loses in a second."""
    drag_y: Annotated[float, Tuned("jump.drag_y"), Newer()] = 0.0
    """The same for its vertical speed."""
    air_speed: Annotated[float, Tuned("jump.air_speed")] = 350.0
    """A leap covers the straight line to its target at this many pixels a second."""
    min_jump_vy: Annotated[float, Tuned("jump.min_jump_vy")] = 200.0
    """A leap takes longer if it would otherwise leave upward more slowly than this."""
    floor_margin: Annotated[float, Tuned("jump.wall_jump_floor_margin")] = 150.0
    """From a floor, only walls that come down to within this many pixels count."""
    headroom: Annotated[float, Tuned("body.headroom")] = 40.0
    """Pixels of screen that a top or a bottom needs above it to be a surface."""
    elbow_room: Annotated[float, Tuned("body.elbow_room")] = 30.0
    """Pixels of screen that a wall needs beside it. Walks stop this far from the side."""
    has_screen_sides: Annotated[bool, Tuned("surfaces.screen_sides"), Newer()] = False
    """Makes each side of the screen a `ScreenWall`. Walks then go right up to it."""
    has_ceiling: Annotated[bool, Tuned("surfaces.ceiling"), Newer()] = False
    """Makes the top of the screen a `Ceiling` to hang from."""
    has_undersides: Annotated[bool, Tuned("surfaces.undersides"), Newer()] = False
    """Makes a window's bottom edge a `WindowUnderside` to hang from, and not a `WindowBottom`."""

    x: Fact[float]
    """Its feet, in pixels from the left."""
    y: Fact[float]
    """Its feet, in pixels from the top."""
    vx: Fact[float]
    """Its speed to the right while in the air, in pixels a second."""
    vy: Fact[float]
    """Its speed downward while in the air, in pixels a second."""
    surface: Fact[Surface]
    """What it is on."""
    window: Fact[str]
    """The id of the window that it is on, or empty."""
    direction: Fact[int]
    """-1 if it faces left, and 1 if it faces right."""

    def __init__(self) -> None:
        self.tick = 0
        self.x = self.y = self.vx = self.vy = 0.0
        self.direction = 1
        self.last_grip = _NO_GRIP
        self.target: Target | None = None
        self.ticks_to_go = 0
        self.clear_of = ""
        self.just_let_go = False
        self.layout = _DEFAULT_LAYOUT
        self.ledges: tuple[Ledge, ...] = ()
        self._found_with: tuple[object, ...] = ()
        self.hold(None)

    @property
    def scene_rate(self) -> float:
        """How fast `tick` counts. That is above `rate` in the company of a faster chart."""
        return self.rate

    @property
    def grip(self) -> Fact[Pointer]:
        """Where `grab`, `drag` and `release` put its feet."""
        return self.last_grip.at(self.tick, self.scene_rate)

    @property
    def facing(self) -> Fact[Facing]:
        """On a wall or a corner, it faces the window."""
        return Facing.right if self.direction > 0 else Facing.left

    @property
    def at_edge(self) -> Fact[bool]:
        """Whether it is within 2 pixels of where it must stop, at either end of its surface."""
        ledge = self.ledge
        if ledge is None:
            return False
        along = self.y if ledge.is_wall else self.x
        return not ledge.first_stop + EDGE < along < ledge.last_stop - EDGE

    @property
    def at_end(self) -> Fact[bool]:
        """Whether it is at an edge and faces outward."""
        ledge = self.ledge
        if ledge is None or ledge.side:
            return False
        if self.direction > 0:
            return self.x >= ledge.last_stop - EDGE
        return self.x <= ledge.first_stop + EDGE

    @property
    def at_wall_top(self) -> Fact[bool]:
        """Whether it can climb no higher."""
        ledge = self.ledge
        return ledge is not None and ledge.is_wall and self.y <= ledge.first_stop + EDGE

    @property
    def at_wall_foot(self) -> Fact[bool]:
        """Whether it can climb no lower."""
        ledge = self.ledge
        return ledge is not None and ledge.is_wall and self.y >= ledge.last_stop - EDGE

    @property
    def wall_ahead(self) -> Fact[float]:
        """From a floor, how far ahead the next wall is that it could jump onto."""
        nearest = _NO_DISTANCE
        for wall in self._low_walls:
            across = (self.x - wall.line) * wall.side
            if wall.side != self.direction and 0 < across < nearest:
                nearest = across
        return nearest

    @property
    def nearest_wall(self) -> Fact[float]:
        """The horizontal distance to the nearest window side that it could jump to.

        From a floor, only low windows count. From a corner, every other window does.
        """
        return min((each.across for each in self.targets()), default=_NO_DISTANCE)

    @property
    def has_target(self) -> Fact[bool]:
        """Whether the target that `take_aim` picked is still there."""
        return self.target is not None

    @property
    def target_dist(self) -> Fact[float]:
        """The horizontal distance to the near side of the target window."""
        return self.target.across if self.target else _NO_DISTANCE

    def targets(self) -> Iterable[Target]:
        if self.ledge and self.surface is Surface.WindowUpperCorner:
            return targets.from_corner(self.layout, self.ledges, self.ledge)
        return targets.from_floor(self._low_walls, self.x, self.y)

    def ledge_at(self, target: Target) -> Ledge | None:
        if target.is_point:
            return self.foothold(target.x, target.y, EDGE)
        ledges = self._ledges_of(target.window, target.surface)
        return closest(ledges, target.x, target.y, _TARGET_SLACK)

    def foothold(self, x: float, y: float, within: float) -> Ledge | None:
        """The nearest ledge that it could land on, which a corner is not."""
        ledges = (each for each in self.ledges if each.footing is not Footing.corner)
        return closest(ledges, x, y, within)

    def look(self, toward: float) -> None:
        if toward:
            self.direction = 1 if toward > 0 else -1

    def hold(self, ledge: Ledge | None) -> None:
        self.ledge = ledge
        self.surface = ledge.surface if ledge else _AIRBORNE
        self.window = ledge.window if ledge else ""
        self._low_walls: Sequence[Ledge] = ()
        if ledge and ledge.surface is Surface.Desktop:
            self._low_walls = targets.low_walls(self.ledges, ledge, self.floor_margin)

    def stand_on(self, ledge: Ledge) -> None:
        self.hold(ledge)
        self.x, self.y = ledge.nearest(self.x, self.y)
        self.vx = self.vy = 0.0
        self.clear_of = ""
        self.look(-ledge.side)

    def leave_surface(self) -> None:
        self.hold(None)
        self.target = None

    def come_on_screen(self) -> None:
        """Moves it to the nearest screen if there is no floor under it."""
        if not self.layout.has_floor_under(self.x, self.y):
            self.x, self.y = self.layout.nearest_screen(self.x, self.y).nearest(self.x, self.y)

    def set_layout(self, layout: DesktopLayout) -> None:
        """Finds the ledges of a layout, and leaves the body as it is."""
        self.layout = layout
        self._found_with, self.ledges = _shared_ledges(layout, _ledge_params(self))

    def has_stale_ledges(self) -> bool:
        """Whether a param that they depend on has changed."""
        return self._found_with != _ledge_params(self)

    def rearrange(self, layout: DesktopLayout) -> None:
        """Moves with its window into a new layout. It loses a surface or a target that is gone."""
        x, y = self._carried_to(layout)
        self.set_layout(layout)
        if old := self.ledge:
            ledges = self._ledges_of(old.window, old.surface)
            if ledge := closest(ledges, x, y, _ROUNDING):
                self.x, self.y = x, y
                self.stand_on(ledge)
            else:
                self.leave_surface()
        if target := self.target:
            self.target = self._followed(target)

    def _followed(self, target: Target) -> Target | None:
        if target.is_point:
            return target
        if self.ledge:
            return targets.nearest(each for each in self.targets() if each.window == target.window)
        return target if self.ledge_at(target) else None

    def _carried_to(self, layout: DesktopLayout) -> tuple[float, float]:
        """Its place on its window's edge, measured from the window's top left."""
        old, new = self.layout.window(self.window), layout.window(self.window)
        if not (self.ledge and old and new) or old == new:
            return self.x, self.y
        x, y = new.nearest(self.x + new.x - old.x, self.y + new.y - old.y)
        return (
            new.right if self.ledge.side > 0 else x,
            new.bottom if self.surface in _BOTTOM_EDGES else y,
        )

    def _ledges_of(self, window: str, surface: Surface) -> list[Ledge]:
        return [each for each in self.ledges if each.window == window and each.surface is surface]
