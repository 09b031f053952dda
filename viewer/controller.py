"""The one object through which panes follow a session, and one another."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QColor, QGuiApplication

from statecharts.interpreter import Renames, Setup, debugger
from statecharts.schemas import ChartError, Span

from .documents import Documents
from .idle_queue import IdleQueue
from .theme import DARK, Theme

_FRAME_MILLISECONDS = 16
_THROTTLE_SECONDS = 0.125


class WorkbenchController(QObject):
    """Panes read and command `session` directly. Each frame, `sync` announces what has changed."""

    opened = Signal()
    focused = Signal()
    """The panes have turned to another actor."""
    chart_changed = Signal()
    files_changed = Signal()
    """Any of the run's charts has been read again, whichever actor is shown."""
    level_changed = Signal()
    params_changed = Signal()
    unsaved_input_changed = Signal()
    problems_changed = Signal()
    expectations_changed = Signal()
    code_changed = Signal()
    """The Python of a world has been edited, or imported again."""
    breakpoints_changed = Signal()
    playing_changed = Signal()
    moved = Signal()
    moved_slowly = Signal()
    """As `moved`, but only a few times a second while the run plays."""
    framed = Signal(float)
    """With the seconds since the last frame."""
    theme_changed = Signal()
    selection_changed = Signal()
    source_requested = Signal(object)
    said = Signal(str)
    refused = Signal(object)
    """With the `ChartError` of something that the user asked for."""

    def __init__(self, session: debugger.Session, theme: Theme = DARK) -> None:
        super().__init__()
        self.session = session
        self.documents = Documents(session)
        self.documents.take_drafts()
        self.documents.renamed.connect(self._on_renamed)
        self.documents.refused.connect(self.refused)
        self._ranks: dict[str, int] = {}
        self._charts = session.charts
        self._rank_states()
        self.theme = replace(theme, ranks=self._ranks)
        self.selected: str | None = None
        self.may_leave: Callable[[], bool] = lambda: True
        """Asks about unsaved edits."""
        self._seen = [value for _, value in self._watched()]
        self._throttled_revision = session.revision
        self._framed_at = self._throttled_at = time.monotonic()
        self._idle = IdleQueue()
        self._timer = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._on_timer)

    def start(self) -> None:
        """Starts the frame timer."""
        self._framed_at = time.monotonic()
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self.documents.undo_stack.clear()  # Qt owns its steps, which would keep the session alive.
        self.session.close()

    def frame(self, seconds: float) -> None:
        revision = self.session.revision
        self.session.advance(seconds)
        self.sync()
        self.framed.emit(seconds)
        self._idle.run_next(is_busy=self.session.revision != revision)

    def when_idle(self, refresh: Callable[[], object]) -> None:
        """Calls `refresh` now or, while the run plays, in a coming frame that has time for it."""
        if self.session.playing:
            self._idle.add(refresh)
        else:
            refresh()

    def sync(self) -> None:
        session = self.session
        if session.charts != self._charts:
            self._charts = session.charts
            self._rank_states()
            self._throttled_at = time.monotonic()  # The edit shows first; explaining it can wait.
        if self.selected is not None and self.selected not in session.chart.states:
            self.select(None)
        for cause, replaced in session.take_replaced_inputs():
            self.documents.keep_input(cause, replaced)
        before, watched = self._seen, self._watched()
        self._seen = [value for _, value in watched]
        for (signal, value), old in zip(watched, before, strict=True):
            if value != old:
                signal.emit()
        now = time.monotonic()
        is_due = not session.playing or now - self._throttled_at >= _THROTTLE_SECONDS
        if is_due and self._throttled_revision != session.revision:
            self._throttled_revision, self._throttled_at = session.revision, now
            self.moved_slowly.emit()
        if not session.playing:
            self._idle.run_all()
        while session.notices:
            self.say(session.notices.popleft())

    def open(self, setup: Setup, ask: bool = True) -> bool:
        """Runs something else. If it cannot be read, the present run stays."""
        if ask and not self.may_leave():
            return False
        self.say(f"Opening {setup.target}. The first time, its world may need to be compiled")
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            return self.attempt(lambda: self.session.open(setup))
        finally:
            QGuiApplication.restoreOverrideCursor()

    def attempt(self, command: Callable[[], object]) -> bool:
        """Runs a user's command, and shows its `ChartError` if it has one."""
        try:
            command()
        except ChartError as error:
            self.refused.emit(error)
            return False
        self.sync()
        return True

    def focus(self, actor: str) -> None:
        self.attempt(lambda: self.session.focus(actor))

    def select(self, state: str | None) -> None:
        if state != self.selected:
            self.selected = state
            self.selection_changed.emit()

    def go_to_source(self, span: Span) -> None:
        self.source_requested.emit(span)

    def say(self, text: str) -> None:
        self.said.emit(text)

    def set_theme(self, theme: Theme) -> None:
        self.theme = replace(theme, ranks=self._ranks)
        self.theme_changed.emit()

    def colour(self, state: str) -> QColor:
        return self.theme.state(state)

    def _on_renamed(self, renames: Renames) -> None:
        """A state keeps its colour, and stays selected."""
        self._ranks.update(
            {
                renames.state(name): rank
                for name, rank in self._ranks.items()
                if renames.state(name) != name
            }
        )
        self.select(self.selected and renames.state(self.selected))

    def _rank_states(self) -> None:
        """Gives each new state the next colour, actions first. An edit recolours none."""
        states = [state for chart in self._charts for state in chart.states.values()]
        if self._ranks.keys().isdisjoint(state.name for state in states):
            self._ranks.clear()
        for state in sorted(states, key=lambda each: not each.is_action):
            self._ranks.setdefault(state.name, len(self._ranks))

    def _on_timer(self) -> None:
        before, self._framed_at = self._framed_at, time.monotonic()
        self.frame(self._framed_at - before)

    def _watched(self) -> list[tuple[SignalInstance, Any]]:
        session, breakpoints = self.session, self.session.breakpoints
        return [
            (self.opened, session.start_count),
            (self.focused, session.actor),
            (self.chart_changed, session.chart),
            (self.files_changed, session.charts),
            (self.level_changed, (session.level,)),  # A tuple compares by identity first.
            (self.params_changed, (session.overrides, session.tuned_params)),
            (self.unsaved_input_changed, (session.unsaved_input,)),
            (self.problems_changed, (session.load_error, session.run_error)),
            (self.expectations_changed, session.expectation_problems),
            (self.code_changed, session.edited_code),
            (
                self.breakpoints_changed,
                (breakpoints.states, breakpoints.conditions, breakpoints.hit),
            ),
            (self.playing_changed, (session.playing, session.speed)),
            (self.moved, session.revision),
        ]
