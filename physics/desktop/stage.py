"""What the pets on one desktop see of one another."""

from functools import reduce
from typing import NamedTuple

from statecharts.schemas import Actor, Stage

from ..neighbours import Groups, Point
from .layout import DesktopLayout
from .senses import Senses


class View(NamedTuple):
    """What a pet has been told of the desktop."""

    senses: Senses
    layout: DesktopLayout
    layout_tick: int
    """When an event last changed the layout."""

    def merged(self, other: "View") -> "View":
        newer = other if other.layout_tick > self.layout_tick else self
        return View(self.senses.merged(other.senses), newer.layout, newer.layout_tick)


class Neighbour(NamedTuple):
    """A pet as it was when the tick began."""

    feet: Point
    label: str
    view: View


class DesktopStage(Stage):
    """It keeps nothing of its own, so one pet's snapshot is complete without it."""

    shows_lone_actor = False
    _view: View | None = None
    _groups: Groups | None = None

    def index_actors(self) -> None:
        self._view = self._groups = None

    @property
    def groups(self) -> Groups:
        if self._groups is None:
            self._groups = Groups(self.actors, _tags_and_label)
        return self._groups

    def newest_view(self) -> View | None:
        """The latest that any pet has been told, for those that were not told or not yet there."""
        if self._view is None and self.actors:
            self._view = reduce(View.merged, (actor.body.view for actor in self.actors.values()))
        return self._view


def _tags_and_label(actor: Actor) -> tuple[str, ...]:
    return actor.body.label, *actor.tags
