"""The World contract: what a physics module offers to charts, and when it is called."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType, ModuleType
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from ..codes import Code
from ..diagnostics import Report, chart_error
from ..validation import Model, read_model
from .canvas import Canvas

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class FactMarker:
    """Marks an attribute, or a property's result, as a fact."""

    writable: bool = False


@dataclass(frozen=True)
class Tuned:
    """Marks an attribute as following the chart's param of this name (by default, its own)."""

    name: str = ""


@dataclass(frozen=True, eq=False)
class OneOf:
    """Limits a string to known names, where there are too many for a `Literal` or a `StrEnum`."""

    names: Collection[str]


class Newer:
    """Marks a param or a fact that a world gained after its release, so that a chart may have had
    the name first. It yields to a param of another type that the chart reads, and to a choice."""


class AngleMarker:
    """Marks an integer as a 16-bit angle."""


Fact: TypeAlias = Annotated[T, FactMarker()]
"""Charts may read it. If `T` is a class with facts of its own, they are named `outer.inner`."""
Writable: TypeAlias = Annotated[T, FactMarker(writable=True)]
"""Charts may read and assign it."""
Param: TypeAlias = Annotated[T, Tuned()]
"""Kept equal to the chart's param, as the active states override it."""
Angle: TypeAlias = Annotated[int, AngleMarker]
"""65,536 to a turn, from -0x8000 to 0x7FFF. In charts, sums and differences with one wrap."""


def routine(function: F) -> F:
    """Lets charts call a method. Its annotations are what their calls are checked against."""
    function.__dict__["has_effects"] = True
    return function


def query(function: F) -> F:
    """A routine that changes nothing, so tools may also call it to look at a run."""
    function.__dict__["has_effects"] = False
    return function


class Event(NamedTuple):
    name: str
    fields: Mapping[str, Any] = MappingProxyType({})


class OpenFields(dict[str, Any]):
    """The fields of an event that a world gained after its release.

    A chart that handles it may have had an event of that name first, so it is not held to them.
    """


class Nothing(Model):
    """The level, start or input of a world that takes none."""


class World:
    """One character's body and surroundings. Subclass it, and annotate what charts may use.

    The base class is the world `none`, which has no facts and no routines.
    """

    number: ClassVar[Callable[[Any], Any]] = float
    """The type of every float in a chart."""
    Level: ClassVar[type[Model]] = Nothing
    level_suffixes: ClassVar[Sequence[str]] = ()
    """Suffixes that only its own levels have, such as `.tmx`."""
    Start: ClassVar[type[Model]] = Nothing
    """A scenario's `start`, less `state` and `with`. Every field needs a default."""
    Input: ClassVar[type[Model]] = Nothing
    """One tick's controls. The defaults mean that everything is released."""
    events: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """The events that it takes or raises, with each field's type; `T | None` may be left out."""
    routines: ClassVar[Sequence[ModuleType]] = ()
    """Modules of further routines, which take the world as their first argument."""
    columns: ClassVar[Sequence[str] | None] = None
    """The facts that a trace records. By default, all that are not nested."""
    level_index: ClassVar[str | None] = None
    """The file that stands for a folder which is given as a level."""
    live_start: ClassVar[Mapping[str, Any]] = {}
    """What the window adds to `start` when a person is at the controls."""
    bindings: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Keys and gamepad controls for parts of `Input`, in place of their defaults."""
    input_writers: ClassVar[Mapping[str, Callable[[Sequence[Any]], bytes]]] = {}
    """By suffix, what turns an `Input` for each tick into a file that `read_inputs` reads."""
    y_up: ClassVar[bool] = False
    """Whether y grows toward the top of the picture."""

    ended: bool = False
    """Set it to end the run with this tick."""
    raise_event: Callable[[Event], None]
    """Queues an event for the chart. The simulation provides it, before `begin`."""

    @classmethod
    def read_level(cls, path: Path, report: Report, scale: float | None = None) -> Any:
        """Reads a level, or raises `ChartError`. Warnings go to `report`."""
        if scale is not None:
            report.warn(Code.LEVEL_SCALE, None, f"the scale is ignored: '{path}' has its own units")
        return read_model(path, cls.Level)

    @classmethod
    def read_area(cls, path: Path, area: int, report: Report) -> Any:
        """Reads one of the areas of a level that has several."""
        raise chart_error(Code.INVALID_VALUE, None, "this world's levels have no numbered areas")

    @classmethod
    def level_files(cls, path: Path) -> Sequence[Path]:
        """The other files that a level is read from, to watch and to copy with it.

        It may raise `ChartError`, as `read_level` does.
        """
        return ()

    @classmethod
    def read_inputs(cls, path: Path, frames: range | None = None) -> list[dict[str, Any]] | None:
        """Input rows, each with its `tick`, from a format of the world's own; else None."""
        return None

    @classmethod
    def check_inputs(cls, path: Path, frames: range | None, report: Report) -> None:
        """Warns of what is doubtful in an input file that has been read."""

    def begin(self, level: Any, start: Any) -> None:
        """Called once, with params in place and before any state is entered.

        `level` is None if there is none. Many characters may share it, so leave it unchanged.
        """

    def change_level(self, level: Any) -> None:
        """The level's file was edited during the run. Keep the body where it is."""

    def sense(self, tick: int, controls: Any, events: Sequence[Event]) -> None:
        """Opens a tick: takes its input, and the events that the chart is about to handle."""

    def settle(self) -> None:
        """Closes a tick, after the chart has acted."""

    def draw_level(self, canvas: Canvas) -> None:
        """Draws what stands still. The window keeps the picture until the level changes."""

    def draw(self, canvas: Canvas) -> None:
        """Draws the character, and whatever else moves. It must change nothing."""

    def snapshot(self) -> Any:
        """All that changes in a run, as fresh data that survives JSON. By default, the facts."""
        from .declaration import declaration_of

        return declaration_of(type(self)).save(self)

    def restore(self, saved: Any) -> None:
        """Returns to a snapshot of any character on the same level. Must not keep `saved`."""
        from .declaration import declaration_of

        declaration_of(type(self)).load(self, saved)

    def snapshot_in_memory(self) -> Any:
        """Like `snapshot`, for a checkpoint. It may be any value that later ticks leave unchanged.

        Override it, with `restore_in_memory`, where that is quicker than making plain data.
        """
        return self.snapshot()

    def restore_in_memory(self, saved: Any) -> None:
        """Returns to what `snapshot_in_memory` gave. It may be called again with the same value."""
        self.restore(saved)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # A subclass that extends `snapshot` has state which an inherited shortcut would miss.
        if vars(cls).keys() & {"snapshot", "restore"} and "snapshot_in_memory" not in vars(cls):
            for name in {"snapshot_in_memory", "restore_in_memory"} - vars(cls).keys():
                setattr(cls, name, getattr(World, name))
