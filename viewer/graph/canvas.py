"""The surface that the graph is drawn on: it pans, zooms, glides and reports the mouse."""

import math
from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication

from ..theme import Theme
from .drag import Drag, is_draggable, paint_drag
from .highlight import Highlight
from .labels import part_at
from .layers import LayerCache
from .layout.geometry import Point, Rect, Size
from .painting import ScenePainter
from .scene import Frame, Node, Part, Scene, Shape
from .style import GraphStyle, pen

_GLIDE_SECONDS = 0.2
_MIN_ZOOM, _MAX_ZOOM = 0.02, 5
_MAX_FITTED_ZOOM = 1.35
_HIT_PIXELS = 4
_REST_MILLISECONDS = 50
_MAX_NODES_WITH_HINT = 8
_HINT = "Double-click to add a state. Drag one state onto another to add a transition."
_EVERYWHERE = QRectF(-1e6, -1e6, 2e6, 2e6)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    clicked = Signal(object, object)
    """With the part under the pointer or None, and the point."""
    double_clicked = Signal(object, object)
    menu_requested = Signal(object, object)
    dropped = Signal(object)
    """With the `Drag`."""
    hovered = Signal(object)
    resized = Signal()

    def __init__(self, theme: Theme) -> None:
        self.is_fitted = False
        super().__init__(background=theme.base)
        self.theme = theme
        self.shown = Scene(Rect(0, 0, 1, 1))
        self.highlight = Highlight()
        self.is_fitted = True
        """The user has not moved the camera, so it follows the scene and the pane's size."""
        self.may_move_nodes = True
        self._pressed: tuple[Part | None, Point] = None, (0, 0)
        self._is_holding = False
        """The button is down on something that can be dragged, so the camera is not."""
        self._drag: Drag | None = None
        self._margin = 0.0
        self._origins: dict[str, Rect] = {}
        self._settled = 1.0
        self._layers = LayerCache()
        self._pointer = QPointF()
        self._resting = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._resting.timeout.connect(lambda: self._hover(self._under(self._pointer)[0]))
        self._box = pg.ViewBox(lockAspect=True, invertY=True, enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self._box.sigRangeChangedManually.connect(self._on_camera_moved)
        self.setCentralItem(self._box)
        self._drawing = _Drawing(self)
        self._box.addItem(self._drawing, ignoreBounds=True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.scene().sigMouseClicked.connect(self._on_click)
        self.scene().sigMouseMoved.connect(self._on_move)

    @property
    def room(self) -> Size:
        return max(self.width(), 1), max(self.height(), 1)

    @property
    def zoom(self) -> float:
        return float(self.room[0] / self._box.viewRect().width())

    def show_scene(self, scene: Scene, margin: float, may_glide: bool) -> None:
        """What was already shown may glide from where it was on the screen."""
        if scene.nodes is not self.shown.nodes:
            before = self._box.viewRect()
            origins = {_identity(each): self.where(each) for each in self.shown.boxes}
            self.shown, self._margin = scene, margin
            if self.is_fitted:
                self.fit()
            self._origins = _reprojected(origins, before, self._box.viewRect())
            moves = any(self._origins.get(_identity(it), it.rect) != it.rect for it in scene.boxes)
            self._settled = 0.0 if moves and may_glide else 1.0
            self.set_highlight(hovered=None)
        self.shown = scene
        self._drawing.update()

    def set_highlight(self, **changes: Any) -> None:
        if (highlight := replace(self.highlight, **changes)) != self.highlight:
            self.highlight = highlight
            self._drawing.update()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.setBackground(theme.base)
        self._drawing.update()

    def set_tooltip(self, markup: str) -> None:
        self._drawing.setToolTip(markup)

    def advance(self, seconds: float) -> None:
        if self._settled < 1:
            self._settled = min(self._settled + seconds / _GLIDE_SECONDS, 1)
            self._drawing.update()

    def where(self, part: Node | Frame) -> Rect:
        if self._settled == 1:
            return part.rect
        origin = self._origins.get(_identity(part), part.rect)
        return origin.toward(part.rect, 1 - (1 - self._settled) ** 3)

    def fit(self) -> None:
        bounds, (width, height) = self.shown.bounds.grown(self._margin), self.room
        zoom = min(width / bounds.width, height / bounds.height, _MAX_FITTED_ZOOM)
        self._look_at(bounds.centre, zoom)
        self.is_fitted = True

    def zoom_by(self, factor: float) -> None:
        self.is_fitted = False
        centre = self._box.viewRect().center()
        self._look_at((centre.x(), centre.y()), self.zoom * factor)

    def reveal(self, rect: Rect) -> None:
        """Moves the camera only if that is off the screen, or too small to read."""
        if self.zoom < 0.6 or not self._box.viewRect().contains(QRectF(*rect)):
            self.is_fitted = False
            self._look_at(rect.centre, max(self.zoom, 0.9))

    def pixel_of(self, point: Point) -> QPoint:
        pixel: QPoint = self.mapFromScene(self._box.mapViewToScene(QPointF(*point)))
        return pixel

    def draw(self, painter: QPainter) -> None:
        painting = ScenePainter(painter, self.theme, self.highlight, self.zoom, self._layers)
        view = Rect(*self._box.viewRect().getRect()).grown(_HIT_PIXELS * 2)
        painting.scene(self.shown, view, self.where, self._settled)
        if self._drag:
            paint_drag(GraphStyle(painter, self.theme), self._drag, self.may_move_nodes)

    def drawForeground(self, painter: QPainter, _: QRectF | QRect) -> None:
        if not self.shown.paths and 0 < len(self.shown.nodes) <= _MAX_NODES_WITH_HINT:
            painter.setPen(pen(self.theme.muted))
            painter.setFont(self.font())
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            area = self.viewport().rect().adjusted(8, 8, -8, -8)
            painter.drawText(area, flags | Qt.TextFlag.TextWordWrap, _HINT)

    def cancel_drag(self) -> None:
        self._drag, self._is_holding = None, False
        self._drawing.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.cancel_drag()
        if event.button() is Qt.MouseButton.LeftButton:
            self._pressed = self._at_pixel(event.position().toPoint())
            self._is_holding = is_draggable(*self._pressed, self.zoom)
        if not self._is_holding and event.button() is not Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        part, start = self._pressed
        if not (self._is_holding and part):
            super().mouseMoveEvent(event)
            return
        over, point = self._at_pixel(event.position().toPoint())
        if self._drag or math.dist(start, point) * self.zoom >= QApplication.startDragDistance():
            self._drag = Drag(part, start, point, over)
            self.set_highlight(hovered=None)
            self._drawing.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, was_holding = self._drag, self._is_holding
        self.cancel_drag()
        if drag:
            self.dropped.emit(drag)
        elif was_holding:
            self.clicked.emit(*self._pressed)
        else:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It is about what the first click hit, which that click may have moved."""
        if event.button() is Qt.MouseButton.LeftButton:
            self.double_clicked.emit(*self._pressed)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_requested.emit(*self._at_pixel(event.pos()))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            if self.is_fitted:
                self.fit()
            self.resized.emit()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(None)

    def _look_at(self, centre: Point, zoom: float) -> None:
        zoom = min(max(zoom, _MIN_ZOOM), _MAX_ZOOM)
        width, height = self.room
        self._box.setRange(QRectF(*Rect.around(centre, (width / zoom, height / zoom))), padding=0)
        self._box.updateMatrix()  # Left until it is painted, this would have it painted again.

    def _on_camera_moved(self) -> None:
        self.is_fitted = False
        if not _MIN_ZOOM <= self.zoom <= _MAX_ZOOM:
            self.zoom_by(1)

    def _at_pixel(self, pixel: QPoint) -> tuple[Part | None, Point]:
        return self._under(self.mapToScene(pixel))

    def _under(self, position: QPointF) -> tuple[Part | None, Point]:
        point = self._box.mapSceneToView(position)
        where = point.x(), point.y()
        return part_at(self.shown, self.highlight, self.zoom, where, _HIT_PIXELS / self.zoom), where

    def _on_click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not event.double():
            self.clicked.emit(*self._under(event.scenePos()))

    def _on_move(self, position: QPointF) -> None:
        """Lighting a state of a crowded scene is slow, so the pointer must rest on it first."""
        self._pointer, part = position, self._under(position)[0]
        if self.shown.is_crowded and part and part != self.highlight.hovered:
            self._resting.start()
        else:
            self._hover(part)

    def _hover(self, part: Part | None) -> None:
        self._resting.stop()
        if part != self.highlight.hovered:
            self.set_highlight(hovered=part)
            shapes = Qt.CursorShape
            self.viewport().setCursor(shapes.PointingHandCursor if part else shapes.ArrowCursor)
            self.hovered.emit(part)


class _Drawing(pg.GraphicsObject):  # type: ignore[misc]
    """The whole scene is one item: hundreds would cost more to keep than to paint."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE

    def paint(self, painter: QPainter, *_: object) -> None:
        self._canvas.draw(painter)


def _identity(part: Node | Frame) -> str:
    """The same for a state wherever it is drawn, and for a group folded or open."""
    is_state = part.state and not (isinstance(part, Node) and part.shape is Shape.ANY)
    return part.state.name if part.state and is_state else f" {part.key}"


def _reprojected(rects: dict[str, Rect], before: QRectF, after: QRectF) -> dict[str, Rect]:
    """The rects that, under the new camera, cover the pixels that these did under the old."""
    if before == after:
        return rects
    scale = after.width() / before.width()
    dx, dy = after.x() - before.x() * scale, after.y() - before.y() * scale
    return {
        key: Rect(x * scale + dx, y * scale + dy, width * scale, height * scale)
        for key, (x, y, width, height) in rects.items()
    }
