"""The state graph: the whole chart or one neighbourhood, lit as the chart runs, to edit."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from statecharts.interpreter import Renames, State, graphs
from statecharts.schemas import ChartError

from ..controller import WorkbenchController
from ..theme import plain_tip
from .arrows import sharing_note, transitions_of
from .canvas import Canvas
from .commands import GraphCommands
from .controls import GraphToolbar
from .drag import Drag
from .entry_edges import EntryEdges
from .focus import shown_state
from .gestures import Gestures
from .highlight import heat_of
from .layout.geometry import Point, Size
from .neighbourhood import neighbourhood
from .outline import MAX_UNFOLDED_STATES
from .overview import Overview, OverviewLayout, folded_at_first
from .pins import Pins
from .scene import EdgePath, Frame, Node, Part, Scene, Shape
from .text import text_width
from .tooltips import names_tooltip, state_tooltip

_WORK_SHARE, _FIRST_WORK_SHARE = 0.4, 0.7
"""Of each frame, while there is a layout to do; and while there is no picture yet."""
_MIN_REDRAW_SECONDS = 0.09
_TINT_SECONDS = 1.0
"""While the run plays, a tint alone is not worth a repaint more often than this."""
_MAX_FRAME_SECONDS = 0.25
_OVERVIEW_MARGIN = 11
_MAX_SHARING_NOTES = 3
_ZOOM_STEP = 1.3
_MAX_RESHAPING = 1.5
_RESIZE_MILLISECONDS = 250


class GraphPane(QWidget):
    KEYS = (
        ("Double-click", "Add a state; rename one; edit an arrow's label"),
        ("Drag a state", "Onto another, add a transition; elsewhere, move it"),
        ("Drag an arrowhead", "Lead the transition to another state"),
        ("F2, Delete", "Rename or delete the selected state"),
        ("+ and -", "Zoom in and out"),
        ("0", "Show all"),
        ("/", "Find a state"),
        ("Esc", "Drop the search and the selection"),
    )

    def __init__(self, controller: WorkbenchController) -> None:
        super().__init__()
        self._controller = controller
        self.controls = GraphToolbar()
        self.canvas = Canvas(controller.theme)
        self.commands = GraphCommands(controller, self.canvas, self._place)
        self._gestures = Gestures(controller, self.canvas, self.commands)
        self._pins = Pins(controller, self)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.controls)
        column.addWidget(self.commands.notice)
        column.addWidget(self.canvas, 1)
        self._overview = Overview(text_width)
        self._entry_edges = EntryEdges()
        self._graph = graphs.graph_of(controller.session.chart)
        self._labels: graphs.Labels | None = None
        self._labelled: object = None
        self._to_reveal: str | None = None
        self._about: frozenset[str] = frozenset()
        self._layout: OverviewLayout | None = None
        self._laid_out_for: Size = (1, 1)
        self._work: Iterator[None] | None = None
        self._draft: Callable[[], Scene] | None = None
        """What to show if the layout that is under way outlasts a frame."""
        self._since_redraw = math.inf
        """Seconds since the picture last followed the run."""
        self._since_tint = math.inf
        self._is_behind = False
        self._folded: frozenset[str] = frozenset()
        self._has_folded = False
        """The user has chosen what is folded."""
        self._opened: dict[str, bool] = {}
        self._path = controller.session.chart.path
        self._reshaping = QTimer(self, singleShot=True, interval=_RESIZE_MILLISECONDS)
        self._begin()
        self._connect()

    def _connect(self) -> None:
        controller, controls, canvas = self._controller, self.controls, self.canvas
        controller.opened.connect(self._on_opened)
        controller.chart_changed.connect(self._on_chart)
        controller.documents.renamed.connect(self._on_renamed)
        controller.params_changed.connect(self._on_params)
        controller.moved.connect(self._on_moved)
        controller.moved_slowly.connect(self._tint_if_due)
        controller.playing_changed.connect(self._tint_if_due)
        controller.framed.connect(self._on_frame)
        controller.selection_changed.connect(self._on_selection)
        controller.theme_changed.connect(self._on_theme)
        controls.near.toggled.connect(self._on_view)
        controls.search.matched.connect(lambda names: canvas.set_highlight(matches=names))
        controls.search.chosen.connect(self._go_to)
        controls.search.missed.connect(controller.say)
        controls.follow.clicked.connect(lambda: controller.select(None))
        controls.unfold.clicked.connect(lambda: self._fold(frozenset()))
        controls.tidy.clicked.connect(lambda: self._pins.put({}, "Tidy the graph"))
        controls.tidy.clicked.connect(self._tidy)
        controls.labels.toggled.connect(lambda is_on: canvas.set_highlight(shows_labels=is_on))
        controls.heat.toggled.connect(self._tint)
        controls.fit.clicked.connect(canvas.fit)
        canvas.clicked.connect(self._on_click)
        canvas.double_clicked.connect(self._gestures.double_click)
        canvas.menu_requested.connect(self._gestures.context_menu)
        canvas.dropped.connect(self._on_drop)
        self._pins.changed.connect(self._lay_out)
        canvas.hovered.connect(self._on_hover)
        canvas.resized.connect(self._on_resize)
        self._reshaping.timeout.connect(self._tidy_if_reshaped)
        keys = {
            "+": lambda: canvas.zoom_by(_ZOOM_STEP),
            "=": lambda: canvas.zoom_by(_ZOOM_STEP),
            "-": lambda: canvas.zoom_by(1 / _ZOOM_STEP),
            "0": canvas.fit,
            "/": controls.search.setFocus,
            "F2": self._gestures.rename_selected,
            "Delete": self._gestures.delete_selected,
            "Escape": self._clear_selection,
        }
        for key, command in keys.items():
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(command)

    @property
    def is_busy(self) -> bool:
        """A layout is under way, and the last picture or a draft stays until it is done."""
        return self._work is not None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._on_moved()
        self._redraw()

    @property
    def _is_near(self) -> bool:
        return self.controls.near.isChecked()

    def _begin(self) -> None:
        chart = self._controller.session.chart
        self._path, self._has_folded, self._opened = chart.path, False, {}
        self._overview.forget()
        self._layout = None
        is_large = len(chart.states) > MAX_UNFOLDED_STATES
        (self.controls.near if is_large else self.controls.whole).setChecked(True)
        self.canvas.is_fitted = True
        self._on_chart()

    def _on_opened(self) -> None:
        self._entry_edges.forget()
        if self._controller.session.chart.path != self._path:
            self._begin()

    def _on_chart(self) -> None:
        self.controls.search.set_names(self._controller.session.chart.states)
        self._lay_out()

    def _on_renamed(self, renames: Renames) -> None:
        self._folded = frozenset(map(renames.state, self._folded))

    def _on_params(self) -> None:
        self._redraw(may_glide=False)

    def _on_theme(self) -> None:
        self.canvas.set_theme(self._controller.theme)

    def _on_view(self) -> None:
        self.canvas.is_fitted, self.canvas.may_move_nodes = True, not self._is_near
        self._lay_out()

    def _lay_out(self) -> None:
        self._work, self._draft = self._laying_out(), None
        self._show_buttons()

    def _laying_out(self) -> Iterator[None]:
        graph = self._graph = graphs.graph_of(self._controller.session.chart)
        yield from graph.preparing()
        if not self._is_near:
            room = self.canvas.room
            if self._overview.is_blank:
                self._laid_out_for = room
                if not self._has_folded:
                    self._folded = folded_at_first(graph.chart, room)
                    self._show_buttons()
            pins = self._pins.positions
            # A small chart's last picture is better to look at, for the moment that it takes.
            is_wanted = not self._layout or len(graph.chart.states) > MAX_UNFOLDED_STATES
            if is_wanted and not self._overview.has_places(self._folded):
                self._draft = partial(self._overview.draft, graph, self._folded, room, pins)
            self._layout = yield from self._overview.lay_out(graph, self._folded, room, pins)
            self._draft = None

    def _on_frame(self, seconds: float) -> None:
        if not self.isVisible():
            return
        self.canvas.advance(seconds)
        self._since_redraw += seconds
        self._since_tint += seconds
        if self._work:
            has_picture = self.canvas.shown.nodes and (self._is_near or self._layout)
            share = _WORK_SHARE if has_picture else _FIRST_WORK_SHARE
            self._work_for(min(seconds, _MAX_FRAME_SECONDS) * share)
        elif self._is_behind:
            self._on_moved()

    def _work_for(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        for _ in self._work or ():
            if time.perf_counter() > deadline:
                self._show_draft()
                return
        self._work = None
        self._on_moved()
        self._redraw()

    def _show_draft(self) -> None:
        if self._draft:
            self.canvas.show_scene(self._draft(), _OVERVIEW_MARGIN, may_glide=False)
            self._draft = self._layout = None

    def _on_moved(self) -> None:
        """While it plays, changes that come faster than the eye can follow are shown together."""
        session = self._controller.session
        self._is_behind = not self.isVisible() or (
            session.playing and self._since_redraw < _MIN_REDRAW_SECONDS
        )
        if not self._is_behind and self._entry_edges.follow(session):
            self._controller.when_idle(self._follow_run)

    def _follow_run(self) -> None:
        session, self._since_redraw = self._controller.session, 0
        self._entry_edges.follow(session)  # It may have run on since this was asked for.
        self.canvas.set_highlight(active=session.record.active, taken=self._entry_edges.transitions)
        is_relabelled = self._labels and self._labels.follow(session.record.active)
        if is_relabelled or self._is_near or self.canvas.shown.is_crowded:
            self._redraw(may_glide=not session.playing)
            self._paint_later()

    def _paint_later(self) -> None:
        """A frame has time to make a scene or to paint it, but not for both."""
        self.canvas.setUpdatesEnabled(False)
        self._controller.when_idle(lambda: self.canvas.setUpdatesEnabled(True))

    def _redraw(self, may_glide: bool = True) -> None:
        controller, canvas = self._controller, self.canvas
        if self._work or not self.isVisible() or self._graph.chart is not controller.session.chart:
            return
        labels = self._current_labels()
        if self._is_near:
            state = shown_state(controller)
            entry = self._entry_edges.edge_into(self._graph, state.name)
            scene = neighbourhood(self._graph, state, entry, labels, canvas.room, self._opened)
            canvas.show_scene(scene, 0, may_glide)
        elif self._layout:
            about = self._about = canvas.highlight.about
            self._work = self._layout.tracing(about, canvas.highlight.taken)
            scene = self._layout.scene(labels, about, canvas.highlight.taken)
            canvas.show_scene(scene, _OVERVIEW_MARGIN, may_glide)
            if self._to_reveal is not None and self._to_reveal in self._layout.places:
                canvas.reveal(self._layout.places[self._to_reveal])
        self._to_reveal = None
        self._tint()

    def _current_labels(self) -> graphs.Labels:
        chart, overrides = self._graph.chart, dict(self._controller.session.overrides)
        if self._labels is None or self._labelled != (chart, overrides):
            self._labelled = chart, overrides
            self._labels = graphs.Labels(chart)
            with suppress(ChartError):  # The overrides may have been made for an older chart.
                params = chart.params.overridden(overrides, is_complete=False)
                self._labels = graphs.Labels(chart, params)
        self._labels.follow(self._controller.session.record.active)
        return self._labels

    def _tint_if_due(self) -> None:
        if not self._controller.session.playing or self._since_tint >= _TINT_SECONDS:
            self._controller.when_idle(self._tint)

    def _tint(self) -> None:
        if not self.isVisible():
            return
        self._since_tint = 0
        spent = self._controller.session.time_spent() if self.controls.heat.isChecked() else {}
        shown = {node.state.name for node in self.canvas.shown.nodes if node.state}
        ticks = {name: spent[name] for name in shown & spent.keys()}
        self.canvas.set_highlight(heat=heat_of(ticks, self._controller.session.tick + 1))

    def _on_resize(self) -> None:
        if self._is_near:
            self._redraw(may_glide=False)
        self._reshaping.start()

    def _tidy_if_reshaped(self) -> None:
        if self._is_near and self._overview.is_blank:
            return
        (width, height), (old_width, old_height) = self.canvas.room, self._laid_out_for
        change = abs(math.log(width / height * old_height / old_width))
        growth = abs(math.log(width * height / old_width / old_height))
        if max(change, growth) > math.log(_MAX_RESHAPING) and self.canvas.is_fitted:
            self._tidy()

    def _tidy(self) -> None:
        self._overview.forget()
        self._on_view()

    def _fold(self, folded: frozenset[str]) -> None:
        self._folded, self._has_folded = folded, True
        self._on_view()

    def _show_buttons(self) -> None:
        controls, is_near = self.controls, self._is_near
        controls.follow.setVisible(is_near and self._controller.selected is not None)
        controls.unfold.setVisible(not is_near and bool(self._folded))
        controls.tidy.setVisible(not is_near)

    def _on_selection(self) -> None:
        self.canvas.set_highlight(selected=self._controller.selected)
        self._show_buttons()
        self._redraw()

    def _clear_selection(self) -> None:
        self.canvas.cancel_drag()
        self.commands.notice.hide()
        self.controls.search.clear()
        self._controller.select(None)

    def _go_to(self, name: str) -> None:
        self._controller.select(name)
        state = self._controller.session.chart.states.get(name)
        if state and not self._is_near:
            self._to_reveal = name
            self._folded -= {each.name for each in state.ancestors[:-1]}
            self._lay_out()

    def _on_click(self, part: Part | None, point: Point) -> None:
        match part:
            case Node(fold=str(fold)):
                self._set_open(fold, True)
            case Frame(fold=str(fold)) if part.handle.holds(point) or not part.state:
                self._set_open(fold, False)
            case Node(state=State() as state) | Frame(state=State() as state):
                self._controller.select(state.name or None)
                self._controller.go_to_source(state.span)
            case EdgePath(span=span) | Frame(span=span) if span:
                self._controller.go_to_source(span)
            case None:
                self._controller.select(None)

    def _on_drop(self, drag: Drag) -> None:
        if drag.target:
            self._gestures.drop(drag, drag.target)
        elif drag.moved and isinstance(drag.part, Node | Frame):
            self._place(drag.part.key, drag.moved.centre, f"Move '{drag.part.text}'")

    def _place(self, key: str, centre: Point, description: str = "") -> None:
        if self._layout and not self._is_near:
            self.canvas.is_fitted = False  # It must stay under the pointer.
            self._pins.put(self._layout.pins_after(key, centre), description)

    def _set_open(self, key: str, is_open: bool) -> None:
        if self._is_near:
            self._opened[key] = is_open
            self._redraw()
        else:
            self._fold(self._folded - {key} if is_open else self._folded | {key})

    def _on_hover(self, part: Part | None) -> None:
        session = self._controller.session
        match part:
            case Node(shape=Shape.ANY, state=State() as group):
                tooltip = names_tooltip(f"any state in {group.name or 'the chart'}", ())
            case Node(state=State() as state) | Frame(state=State() as state):
                ticks = session.time_spent().get(state.name, 0)
                tooltip = state_tooltip(state, ticks / max(session.tick + 1, 1))
            case Node():
                tooltip = names_tooltip(part.text, part.holds)
            case EdgePath():
                shared = (
                    sharing_note(session.chart, it)
                    for it in transitions_of(session.chart, part)[:_MAX_SHARING_NOTES]
                )
                tooltip = "\n".join(dict.fromkeys(filter(None, (part.tooltip, *shared))))
            case _:
                tooltip = part.tooltip if part else ""
        self.canvas.set_tooltip(plain_tip(tooltip))
        if self.canvas.shown.is_crowded and self.canvas.highlight.about != self._about:
            self._redraw()
