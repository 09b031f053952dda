"""For the shown tick: each cancel and transition in order, rolls, and timers."""

import time
from collections.abc import Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from statecharts.interpreter import debugger

from ..controller import WorkbenchController
from .breakpoint_bar import BreakpointBar
from .reason_tree import ReasonTree

_REFRESH_SECONDS, _MAX_WAIT_SECONDS = 0.8, 2.2
"""Between explanations while the run plays. One of a large chart takes most of a frame."""
_CHEAP_TICKS = 4


class WhyPane(QWidget):
    def __init__(self, controller: WorkbenchController) -> None:
        super().__init__()
        self._controller = controller
        self._shown_at = 0.0
        self._reasons: Sequence[debugger.Reason] = ()
        self.breakpoint_bar, self.tree = BreakpointBar(controller), ReasonTree(controller)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.breakpoint_bar)
        layout.addWidget(self.tree, 1)
        controller.chart_changed.connect(self._wait_again)
        controller.moved.connect(self._follow)
        controller.playing_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _wait_again(self) -> None:
        """The first explanation of a chart generates its code anew, which would delay the graph."""
        self._shown_at = time.monotonic()

    def _follow(self) -> None:
        session, waited = self._controller.session, time.monotonic() - self._shown_at
        # Explaining replays from the last keyframe before the tick, so it waits for a new one.
        recording = session.recording
        keyframe = recording.keyframe(max(recording.first, session.tick - 1))
        is_cheap = session.tick - keyframe.tick <= _CHEAP_TICKS
        is_due = waited >= (_REFRESH_SECONDS if is_cheap else _MAX_WAIT_SECONDS)
        if self.isVisible() and (is_due or not session.playing):
            self._controller.when_idle(self._refresh)

    def _refresh(self) -> None:
        self._explain()
        self._controller.when_idle(self._present)

    def _explain(self) -> None:
        session, self._shown_at = self._controller.session, time.monotonic()
        if explanation := session.explanation():
            self._reasons = debugger.reasons(explanation, session.chart.rate)
        elif session.is_live and session.tick > session.first:
            detail = "It depended on the game's world, which the workbench cannot repeat."
            self._reasons = [debugger.Reason("This tick cannot be explained", detail=detail)]
        else:
            self._reasons = [debugger.Reason("No tick to explain", detail="Play, or step.")]

    def _present(self) -> None:
        self.tree.present(self._reasons)
