"""The desktop world, as charts and the simulation see it."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from math import inf
from typing import Annotated, Any, ClassVar, NamedTuple

from statecharts.schemas import (
    Animation,
    Code,
    Event,
    Fact,
    Newer,
    SharedWorld,
    Tuned,
    chart_error,
    query,
    routine,
)

from ..level_cache import once_per_level
from . import bounds, company, flight, locomotion
from .art import PetSprites, playback_speed
from .body import Body
from .bounds import Bounds, WindowBounds
from .layout import LAYOUT_EVENTS, DesktopLayout, Rect
from .ledges import Footing, Ledge, Surface, closest
from .level import DEFAULT_LEVEL, DesktopLevel, DesktopStart
from .senses import GRIP_EVENTS, LONG_AGO, NEVER, SENSE_EVENTS, Clock, Pointer, Senses
from .stage import DesktopStage, Neighbour, View
from .targets import Target

_START_DEPTH = 0.15
"""Without a start position, it appears this share of the way down the first screen."""
_NO_SENSES = Senses(Pointer(0.0, 0.0))
_SAVED_AS_IS = (
    *("x", "y", "vx", "vy", "direction", "ticks_to_go", "clear_of", "just_let_go"),
    *("animation", "speech", "tick", "animated_at"),
)
_OPTIONAL_IN_SNAPSHOTS = {"hovered": False, "spawned_by": "", "label": "", "layout_tick": NEVER}
"""With the values that they take if a snapshot lacks them."""


class _Opening(NamedTuple):
    """What every pet that starts on a level has in common."""

    layout: DesktopLayout
    senses: Senses
    feet: Pointer
    """Unless the scenario gives a position."""


def _default_position(layout: DesktopLayout) -> tuple[float, float]:
    x, y, width, height = layout.screens[0]
    return x + width / 2, y + height * _START_DEPTH


@once_per_level
def _opening(level: DesktopLevel) -> _Opening:
    layout = DesktopLayout.of(level)
    x, y, width, height = layout.screens[0]
    senses = Senses(Pointer(x + width / 2, y + height / 2))
    return _Opening(layout, senses, Pointer(*_default_position(layout)))


class Desktop(Body, SharedWorld):
    """A small body on screens and windows. Pixels and seconds, with y down."""

    __slots__ = ("_start", "actor", "requests", "senses")

    Level = DesktopLevel
    Start = DesktopStart
    Stage = DesktopStage
    events: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **GRIP_EVENTS,
        **SENSE_EVENTS,
        "play": {"animation": str},
        "hour_change": {},
        **LAYOUT_EVENTS,
    }
    routines = (locomotion, flight, bounds, company)
    columns = ("x", "y", "surface", "window", "facing", "at_edge", "animation", "speech")

    colour: Annotated[str, Tuned("look.colour")] = "#6fcf7c"
    """Of the built-in drawing: `#rrggbb` or an SVG colour name."""
    size: Annotated[float, Tuned("look.size")] = 1.0
    """Scales the drawing or the sprites, from 0.25 to 4."""
    sprites: Annotated[PetSprites, Tuned("look.sprites")] = PetSprites()
    """Its [art](sprites.md), in place of the drawing."""
    frame_rate: Annotated[float, Tuned("look.frame_rate")] = 8.0
    """Frames a second, for sprites that give no durations of their own."""
    floor_lift: Annotated[float, Tuned("look.floor_lift"), Newer()] = 0.0
    """Pixels that its sprites are raised on the `Desktop`, where the screen would cut off toes."""
    opacity: Annotated[float, Tuned("look.opacity"), Newer()] = 1.0
    """From 0 to 1."""
    menu_items: Annotated[tuple[str, ...], Tuned("menu.items"), Newer()] = ()
    """Labels for its menu. Choosing one sends `menu_item`."""
    plain_drag: Annotated[bool, Tuned("input.plain_drag"), Newer()] = False
    """Lets the user pick it up without holding a key."""

    animation: Fact[str] = ""
    """What it is drawn doing."""
    speech: Fact[str] = ""
    """What its bubble says, or empty."""
    hovered: Fact[bool] = False
    """Whether the pointer is over it: from `pointer_enter` until `pointer_leave`."""
    spawned_by: Annotated[Fact[str], Newer()] = ""
    """The name of the pet that spawned it, or empty."""

    stage: DesktopStage
    layout_tick = NEVER
    label = ""
    animated_at = 0

    def __init__(self) -> None:
        super().__init__()
        self.senses = _NO_SENSES
        self._start: DesktopStart | None = None
        """Where the scenario puts it. None once the first tick has begun."""

    @property
    def scene_rate(self) -> float:
        return self.stage.rate or self.rate

    @property
    def pointer(self) -> Fact[Pointer]:
        return self.senses.pointer.at(self.tick, self.scene_rate)

    @property
    def pointer_idle(self) -> Fact[float]:
        """Seconds since the pointer last moved; 1e9 if it never has."""
        pointer = self.senses.pointer
        return (self.tick - pointer.tick) / self.scene_rate if pointer.known else LONG_AGO

    @property
    def clock(self) -> Fact[Clock]:
        return self.senses.clock

    @property
    def user_idle(self) -> Fact[float]:
        """Seconds since the user last did anything."""
        return self.senses.idleness.at(self.tick, self.scene_rate)

    @property
    def screen(self) -> Fact[Bounds]:
        return Bounds(*self.layout.nearest_screen(self.x, self.y))

    @property
    def screen_is_tiled(self) -> Fact[bool]:
        """Whether a window reaches the top of its screen, as maximised and tiled ones do."""
        screen = self.layout.nearest_screen(self.x, self.y)
        top = screen.y + self.headroom
        return any(
            frame.y < top < frame.bottom and screen.x < frame.x + frame.width / 2 < screen.right
            for _, frame in self.layout.windows
        )

    @property
    def active_window(self) -> Fact[WindowBounds]:
        name = self.window or next((each.window for each in self.ledges if each.window), "")
        frame = self.layout.window(name)
        return WindowBounds(*frame, name) if frame else WindowBounds()

    @property
    def window_count(self) -> Fact[int]:
        """How many windows are open, on all screens."""
        return len(self.layout.windows)

    @property
    def tick_length(self) -> Fact[float]:
        """One tick, in seconds."""
        return 1 / self.rate

    @property
    def animation_age(self) -> Fact[float]:
        """Seconds since the animation began."""
        return (self.tick - self.animated_at) / self.scene_rate

    @property
    def animation_frame(self) -> Fact[int]:
        """The sprite frame that shows, from 0."""
        animation = self.sprites.get(self.animation)
        return animation.index_at(self.play_time(animation)) if animation else 0

    @property
    def animation_finished(self) -> Fact[bool]:
        """Whether its sprites have played through once. With none, that takes a tick."""
        if animation := self.sprites.get(self.animation):
            return animation.is_finished_at(self.play_time(animation))
        return self.tick > self.animated_at

    @property
    def shown_animation(self) -> Animation | None:
        """None if it is drawn our way."""
        return self.sprites.get(self.animation) or self.sprites.fallback

    def play_time(self, animation: Animation) -> float:
        """How far an animation has got, in its own seconds."""
        return max(0.0, self.animation_age) * playback_speed(animation, self.frame_rate)

    @query
    def has_animation(self, animation: str) -> bool:
        """Whether its sprites include this animation."""
        return self.sprites.get(animation) is not None

    @query
    def animation_length(self, animation: str) -> float:
        """The seconds that its sprites take to play once; 0 with none, or for an untimed still."""
        found = self.sprites.get(animation)
        if found is None or not (found.is_timed or len(found.frames) > 1):
            return 0.0
        speed = playback_speed(found, self.frame_rate)
        return found.duration / speed if speed else 0.0

    @routine
    def animate(self, animation: str, restart: bool = False) -> None:
        """Plays an animation. One that is already playing goes on, unless `restart` is true."""
        if restart or animation != self.animation:
            self.animation, self.animated_at = animation, self.tick

    @routine
    def say(self, line: str) -> None:
        """Shows a line in its bubble. An empty line hides the bubble."""
        self.speech = line

    @routine
    def start_on(self, footing: Footing, distance: float) -> None:
        """Before the first tick, puts it on the nearest surface of that kind.

        That must be within `distance` of the start position, or it is left in the air. If the
        scenario gives no position, it goes to the middle of the nearest at any distance.
        """
        if self._start is None:
            return
        reach, inset = (distance, 0.0) if self._start.position else (inf, inf)
        self.leave_surface()
        self.x, self.y = self._start_position(self._start)
        ledges = (each for each in self.ledges if each.footing == footing)
        if ledge := closest(ledges, self.x, self.y, reach):
            self.x, self.y = ledge.nearest(self.x, self.y, inset)
            self.stand_on(ledge)

    def begin(self, level: DesktopLevel | None, start: DesktopStart) -> None:
        layout, self.senses, self.last_grip = _opening(level or DEFAULT_LEVEL)
        self.set_layout(layout)
        self.x, self.y = self.last_grip[:2]
        if self.stage.actors or start.position:
            self._catch_up()
            self._place(start)
        self.direction = 1 if start.facing == "right" else -1
        self.spawned_by, self._start = start.spawned_by, start

    def _place(self, start: DesktopStart) -> None:
        x, y = self._start_position(start)
        joins_late = start.spawned_by or self.layout_tick != NEVER
        if not (joins_late or self.layout.has_floor_under(x, y)):
            raise chart_error(
                Code.INVALID_START,
                None,
                f"there is no floor under the start, ({x:g}, {y:g})",
                "start on a screen",
            )
        self.x, self.y, self.last_grip = x, y, Pointer(x, y)
        if joins_late:
            self.come_on_screen()

    def _start_position(self, start: DesktopStart) -> tuple[float, float]:
        if start.position:
            return float(start.position[0]), float(start.position[1])
        return _default_position(self.layout)

    def change_level(self, level: DesktopLevel | None) -> None:
        self.rearrange(_opening(level or DEFAULT_LEVEL).layout)

    def sense(self, tick: int, controls: Any, events: Sequence[Event]) -> None:
        self.tick, self._start = tick, None
        if len(self.stage.actors) > 1:
            self._catch_up()
        if events:
            self._apply_events(events)
        if self.has_stale_ledges():
            self.rearrange(self.layout)

    def public_body(self) -> Neighbour:
        view = View(self.senses, self.layout, self.layout_tick)
        return Neighbour((self.x, self.y), self.label, view)

    def _catch_up(self) -> None:
        """Learns what was sent only to other pets, or before it was spawned."""
        if view := self.stage.newest_view():
            self.senses = self.senses.merged(view.senses)
            if view.layout_tick > self.layout_tick:
                self.layout_tick = view.layout_tick
                self.rearrange(view.layout)

    def _apply_events(self, events: Sequence[Event]) -> None:
        self.senses = self.senses.after(events, self.tick, self.scene_rate)
        layout = self.layout
        moves: list[Mapping[str, Any]] = []
        for event in events:
            if event.name in LAYOUT_EVENTS:
                layout, self.layout_tick = layout.after(event), self.tick
            elif event.name == "grab":
                feet = Rect(self.x, self.y, 0, 0).edited(event.fields)
                self.last_grip, moves = Pointer(feet.x, feet.y, tick=self.tick), []
            elif event.name in GRIP_EVENTS:
                moves.append(event.fields)
            elif event.name in ("pointer_enter", "pointer_leave"):
                self.hovered = event.name == "pointer_enter"
        if moves:
            self.last_grip = self.last_grip.moved(moves, self.tick, self.scene_rate)
        if layout is not self.layout:
            self.rearrange(layout)

    def snapshot(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*_SAVED_AS_IS, *_OPTIONAL_IN_SNAPSHOTS)} | {
            "pointer": list(self.last_grip),
            "senses": self.senses.saved(),
            "screens": [list(screen) for screen in self.layout.screens],
            "windows": [[name, *frame] for name, frame in self.layout.windows],
            "ledge": self.ledge and [self.ledge.surface.value, *astuple(self.ledge)[1:]],
            "target": self.target and [self.target.surface.value, *self.target[1:]],
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        for name in _SAVED_AS_IS:
            setattr(self, name, saved[name])
        for name, default in _OPTIONAL_IN_SNAPSHOTS.items():
            setattr(self, name, saved.get(name, default))
        self.last_grip, self._start = Pointer(*saved["pointer"]), None
        if "senses" in saved:
            self.senses = Senses.restored(saved["senses"])
        screens = tuple(Rect(*screen) for screen in saved["screens"])
        windows = tuple((name, Rect(*frame)) for name, *frame in saved["windows"])
        self.set_layout(DesktopLayout(screens, windows))
        ledge, target = saved["ledge"], saved["target"]
        self.hold(ledge and Ledge(Surface(ledge[0]), *ledge[1:]))
        self.target = target and Target(Surface(target[0]), *target[1:])
