"""The recording as bands of state. Dragging along it rewinds every pane."""

import math
import time
from collections import defaultdict

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolTip, QWidget

from statecharts.interpreter import debugger, testing

from ..controller import WorkbenchController
from ..theme import mix, plain_tip
from .input_lanes import InputLanes, event_names, held
from .timeline_model import TickRange, clock, lanes

_MARGIN = 8
_RULER, _BODY, _GHOST, _SIDE_LANE = 18, 38, 9, 4  # Heights, in pixels.
_FAILS = "expect fails"
_MIN_SECONDS = 5
_MARK_GAP = 70
_SECONDS_BETWEEN_PAINTS = 0.11  # While the run plays.
_MOVES_BETWEEN_PAINTS = 3  # So that slow frames do not make each of them paint, and slower still.
_PIXELS_BETWEEN_PAINTS = 8  # Or half a second, if that comes first.
_MIN_LABELLED_WIDTH = 36
_ELIDE = Qt.TextElideMode.ElideRight
_ZOOM_PER_NOTCH = 0.8
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Timeline(QWidget):
    def __init__(self, controller: WorkbenchController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self._zoom: TickRange | None = None
        self._painted: tuple[object, ...] = ()
        self._painted_at = 0.0
        self.input_lanes = InputLanes()
        self._skipped = 0
        self.setFixedHeight(_RULER + _BODY + 2)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        controller.moved.connect(self._on_moved)
        controller.playing_changed.connect(self._refresh)
        controller.theme_changed.connect(self.update)
        controller.opened.connect(self._start_afresh)
        controller.focused.connect(self._forget_lanes)

    def x_of(self, tick: int) -> float:
        """The middle of a tick."""
        return _MARGIN + self._visible_range().x(tick + 0.5)

    def tick_at(self, x: float) -> int:
        return self._visible_range().tick(x - _MARGIN)

    def _whole(self) -> TickRange:
        session, ghost = self._session, self._session.ghost
        first = session.first + 1
        ticks = max(session.last, ghost.last if ghost else 0) + 1 - first
        least = max(_MIN_SECONDS * session.plan.rate, 20)
        return TickRange(first, max(ticks * 1.01, least), max(1, self.width() - 2 * _MARGIN))

    def _visible_range(self) -> TickRange:
        if self._zoom:
            self._zoom = self._zoom.within(self._whole(), self._session.tick)
        return self._zoom or self._whole()

    def _on_moved(self) -> None:
        """A long recording takes the longest to paint, and a tick barely moves it."""
        session, visible = self._session, self._visible_range()
        pixel = 2 ** round(math.log2(visible.ticks / visible.width))
        stride = max(pixel, min(pixel * _PIXELS_BETWEEN_PAINTS, session.plan.rate / 2))
        looks = (
            session.tick // stride,
            session.recording,
            session.ghost,
            session.pin,
            session.region,
            session.failures,
        )
        self._skipped += 1
        is_due = time.monotonic() - self._painted_at >= _SECONDS_BETWEEN_PAINTS
        is_due &= self._skipped >= _MOVES_BETWEEN_PAINTS
        if (looks != self._painted and is_due) or not session.playing:
            self._painted, self._painted_at, self._skipped = looks, time.monotonic(), 0
            self._controller.when_idle(self._refresh)

    def _show_all(self) -> None:
        self._zoom = None
        self._refresh()

    def _start_afresh(self) -> None:
        self._zoom = None
        self._forget_lanes()

    def _forget_lanes(self) -> None:
        self.input_lanes = InputLanes()
        self._refresh()

    def _refresh(self) -> None:
        self.input_lanes.follow(self._session, self._visible_range())
        self.setFixedHeight(_RULER + _BODY + 2 + self.input_lanes.height)
        self.update()

    def _failure_at(self, position: QPointF) -> testing.Failure | None:
        """The one whose flag is there."""
        flags = zip(self._session.failures, self._failure_flags(), strict=True)
        return next(
            (it for it, flag in flags if flag.translated(_MARGIN, 0).contains(position)), None
        )

    def _failure_flags(self) -> list[QRectF]:
        """One that has not been played yet waits at the right-hand end."""
        visible = self._visible_range()
        places = (min(visible.x(each.tick), visible.width) for each in self._session.failures)
        return [self._flag(x, _FAILS) for x in places]

    def _flag(self, x: float, text: str) -> QRectF:
        width = self.fontMetrics().horizontalAdvance(text) + 6
        return QRectF(x - 1 if x + width < self.width() else x - width + 1, 2, width, _RULER - 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if failure := self._failure_at(event.position()):
            self._go_to(failure)
        else:
            self.mouseMoveEvent(event)

    def _go_to(self, failure: testing.Failure) -> None:
        session = self._session
        session.step(failure.tick - session.tick)
        if failure.actor in session.recording.actors:
            self._controller.focus(failure.actor)
        self._controller.say(failure.problem.message)
        if failure.problem.span:
            self._controller.go_to_source(failure.problem.span)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._session.pause()
            self._session.seek(self.tick_at(event.position().x()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        session, record = self._session, self._session.record
        state = debugger.leading_state(session.chart, record.active, record.state, session.region)
        self._controller.select(state or None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = _ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120)
        zoom = self._visible_range().zoomed(factor, event.position().x() - _MARGIN)
        self._zoom = zoom if zoom.ticks < self._whole().ticks else None
        self._refresh()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        session = self._session
        tick = min(max(self.tick_at(event.pos().x()), session.first), session.last)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(f"Replay edits from tick {tick:,}", lambda: session.set_pin(tick))
        menu.addAction("Replay edits from the start", lambda: session.set_pin(None))
        menu.addAction("Show the whole recording", self._show_all)
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), plain_tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def tip_at(self, position: QPointF) -> str:
        if failure := self._failure_at(position):
            return failure.problem.message
        tick = self.tick_at(position.x())
        if not (found := self._session.records(tick, tick)):
            return ""
        parts = {
            f"tick {tick:,}": " ".join(found[0].state),
            "held": " ".join(held(self._session.inputs.at(tick))),
            "events": event_names(found[0]),
        }
        return "\n".join(f"{name}: {text}" for name, text in parts.items() if text)

    def paintEvent(self, event: QPaintEvent) -> None:
        session, theme, visible = self._session, self._controller.theme, self._visible_range()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.window)
            painter.translate(_MARGIN, 0)
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.88)
            painter.setFont(font)
            self._paint_ruler(painter, visible)
            body = QRectF(0, _RULER, visible.width, self.height() - _RULER - 2)
            painter.fillRect(body, theme.base)
            painter.setClipRect(body)
            self._paint_lanes(painter, visible)
            self.input_lanes.paint(painter, visible, _RULER + _BODY, theme)
            veil = QColor(theme.base)
            veil.setAlphaF(0.5)
            painter.fillRect(body.adjusted(visible.x(session.tick + 1), 0, 0, 0), veil)
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if session.pin is not None:
                self._paint_flag(painter, visible.x(session.pin + 1), "replay", theme.accent)
            if session.divergence is not None:
                self._paint_flag(painter, visible.x(session.divergence), "diverges", theme.warning)
            for failure in session.failures:
                x = min(visible.x(failure.tick), visible.width)
                self._paint_flag(painter, x, _FAILS, theme.error)
            self._paint_playhead(painter, max(0, visible.x(session.tick + 0.5)))

    def _paint_ruler(self, painter: QPainter, visible: TickRange) -> None:
        rate, theme = self._session.plan.rate, self._controller.theme
        painter.setPen(theme.muted)
        failed = (each.tick for each in self._session.failures)
        flagged = (self._session.pin, self._session.divergence, *failed)
        flags = [visible.x(tick) for tick in flagged if tick is not None]
        for second in visible.seconds(rate, _MARK_GAP):
            x = round(visible.x(second * rate))
            painter.fillRect(x, 5, 1, _RULER - 5, theme.border)
            is_clear = all(abs(x - flag) > _MARK_GAP * 0.7 for flag in flags)
            if is_clear and x + _MARK_GAP / 2 < visible.width:
                painter.drawText(QRectF(x + 4, 1, _MARK_GAP, _RULER - 2), _LEFT, clock(second))

    def _paint_lanes(self, painter: QPainter, visible: TickRange) -> None:
        session, ghost = self._session, self._session.ghost
        main, *sides = lanes(session.actor_recording, session.chart, visible, session.region)
        rows = [(bands, _SIDE_LANE, 0.35) for bands in sides]
        if ghost and (recorded := ghost.actors.get(session.actor)):
            rows.append((lanes(recorded, session.chart, visible, session.region)[0], _GHOST, 0.3))
        top, rest = _RULER, _BODY - sum(height + 1 for _, height, _ in rows)
        for bands, height, fade in [(main, rest, 0.0), *rows]:
            boxes: defaultdict[str, list[QRect]] = defaultdict(list)
            lefts, widths = visible.pixels(bands)
            widths = np.maximum(1, widths - (widths > 4))
            for band, left, width in zip(bands, lefts.tolist(), widths.tolist(), strict=True):
                boxes[band.state].append(QRect(left, top, width, height))
            for state, its_boxes in boxes.items():
                self._paint_state(painter, state, its_boxes, fade)
            top += height + 1

    def _paint_state(self, painter: QPainter, state: str, boxes: list[QRect], fade: float) -> None:
        colour = mix(self._controller.colour(state), self._controller.theme.base, fade)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRects(boxes)
        labelled = [] if fade else [box for box in boxes if box.width() > _MIN_LABELLED_WIDTH]
        if not labelled:
            return
        is_pale = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.47
        painter.setPen(QColor("#12141a" if is_pale else "#ffffff"))
        for box in labelled:
            box.adjust(max(0, -box.left()) + 5, 0, -2, 0)
            name = painter.fontMetrics().elidedText(state, _ELIDE, box.width())
            painter.drawText(box, _LEFT, name)

    def _paint_flag(self, painter: QPainter, x: float, text: str, colour: str) -> None:
        flag = self._flag(x, text)
        painter.fillRect(flag, colour)
        painter.fillRect(QRectF(x - 1, 2, 2, self.height() - 4), colour)
        painter.setPen(self._controller.theme.base)
        painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_playhead(self, painter: QPainter, x: float) -> None:
        theme = self._controller.theme
        painter.fillRect(QRectF(x - 2, _RULER, 4, self.height() - _RULER), theme.window)
        painter.fillRect(QRectF(x - 1, _RULER - 4, 2, self.height()), theme.text)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.text))
        corners = ((x - 6, _RULER - 9), (x + 6, _RULER - 9), (x, _RULER - 1))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
