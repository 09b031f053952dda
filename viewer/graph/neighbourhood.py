"""One state between where it comes from and where it leads, as a scene that fits the pane."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from statecharts.interpreter import State, Transition, graphs
from statecharts.schemas import Span, printable

from .layout.geometry import Curve, Rect, Size, bend, rounded
from .scene import TITLE_HEIGHT, EdgePath, Frame, Node, Scene, Shape, transition_key
from .tooltips import edge_tooltip

_MIN_WIDTH, _MIN_HEIGHT = 690, 400
_MARGIN = 8
_ROW_HEIGHT, _PITCH = 19, 21
_INSET = 4
_CAPTION = TITLE_HEIGHT - 2
_SECTION_GAP = 6
_CARD_HEIGHT = 44
_LABEL_HEIGHT = 12
_MIN_ZOOM = 0.66


class _Row(NamedTuple):
    state: State
    transitions: tuple[Transition, ...]
    is_onward: bool = False


@dataclass
class _Section:
    key: str
    title: str
    rows: list[_Row]
    fold_priority: int = 0
    """Sections with more are the first to be folded."""
    tooltip: str = ""
    span: Span | None = None
    is_open: bool = True

    @property
    def height(self) -> float:
        if not self.is_open:
            return _ROW_HEIGHT
        return _CAPTION + _PITCH * len(self.rows) + _INSET - (_PITCH - _ROW_HEIGHT)


def neighbourhood(
    graph: graphs.Graph,
    state: State,
    entry: graphs.Edge | None,
    labels: graphs.Labels,
    pane: Size,
    opened: Mapping[str, bool],
) -> Scene:
    """`opened` has the sections that the user opened or folded; the rest open if there is room."""
    zoom = min(1.0, pane[0] / _MIN_WIDTH, pane[1] / _MIN_HEIGHT)
    width, height = pane[0] / zoom, pane[1] / zoom
    room = height - 2 * _MARGIN
    before = _sources(graph, state, entry)
    after = _targets(graph, state)
    max_height = max(room, min(room * 1.3, pane[1] / _MIN_ZOOM - 2 * _MARGIN))
    tallest = max(_fold_to_fit(each, room, max_height, opened) for each in (before, after))
    growth = max(1, (tallest + 2 * _MARGIN) / height)
    builder = _SceneBuilder(state, labels, (width * growth, height * growth))
    builder.add_sources(before, entry is not None)
    builder.add_targets(after)
    return builder.scene()


def _sources(graph: graphs.Graph, state: State, entry: graphs.Edge | None) -> list[_Section]:
    def rows(edges: list[graphs.Edge]) -> list[_Row]:
        return [
            _Row(it.source, tuple(resolution.transitions[0] for resolution in it.resolutions))
            for it in edges
        ]

    sections = [_Section("came from", "came from", rows([entry]), -1)] if entry else []
    edges = (each for each in graph.edges_into(state) if each != entry)
    by_group = sorted(edges, key=lambda each: each.source.ancestors[-2].order)
    for group, members in groupby(by_group, lambda each: each.source.ancestors[-2]):
        title = group.name or graph.chart.name
        sections.append(_Section(f"out of {title}", title, rows(list(members)), span=group.span))
    return sections


def _targets(graph: graphs.Graph, state: State) -> list[_Section]:
    """The rules that the whole chart inherits make one section, as they are the same for all."""
    sections: list[_Section] = []
    for group in graphs.target_groups_of(graph, state):
        is_chartwide = group.is_inherited and not group.owner.parent
        title = group.key if is_chartwide else group.title
        if not sections or sections[-1].title != title:
            fold_priority = 2 if is_chartwide else int(group.is_inherited)
            tooltip = group.location if is_chartwide else group.heading
            span = group.targets[0].transitions[0].span
            sections.append(_Section(f"into {title}", title, [], fold_priority, tooltip, span))
        sections[-1].rows += (row for item in group.targets for row in _rows(item))
    return sections


def _rows(item: graphs.NamedTarget) -> Iterator[_Row]:
    yield _Row(item.target, item.transitions)
    if not item.target.history:
        redirects: dict[State, list[Transition]] = {}
        for each in item.onward:
            redirects.setdefault(each.target, []).append(each.transitions[-1])
        yield from (_Row(end, tuple(its), is_onward=True) for end, its in redirects.items())


def _fold_to_fit(
    sections: list[_Section], room: float, max_height: float, opened: Mapping[str, bool]
) -> float:
    """Gives the height that is left."""
    for section in sections:
        section.is_open = opened.get(section.key, True)
    free = [it for it in sections if it.key not in opened and it.fold_priority >= 0]
    free.sort(key=lambda each: (-each.fold_priority, -len(each.rows)))
    height = _height(sections)
    # What a state itself says is the point of the view, so that is worth a smaller picture.
    for section in free:
        is_own = section.key.startswith("into") and not section.fold_priority
        if height > (max_height if is_own else room) and len(section.rows) > 1:
            height -= section.height - _ROW_HEIGHT
            section.is_open = False
    return height


def _height(sections: list[_Section]) -> float:
    return sum(each.height + _SECTION_GAP for each in sections) - _SECTION_GAP


class _SceneBuilder:
    def __init__(self, state: State, labels: graphs.Labels, size: Size) -> None:
        self._state = state
        self._labels = labels
        self._bounds = Rect(0, 0, *size)
        width, height = size
        self._column = min(width * 0.235, 215)
        self._card = Rect.around((width * 0.395, height / 2), (self._column * 0.9, _CARD_HEIGHT))
        self._frames: list[Frame] = []
        self._paths: list[EdgePath] = []
        note = graphs.hex_text(state) if state.flags else ""
        self._nodes = [Node("", Shape.CARD, self._card, printable(state.name), state, note)]
        if (group := state.ancestors[-2]).name:
            x, y, width, height = self._card.grown(5)
            rect = Rect(x, y - _CAPTION + 4, width, height + _CAPTION - 4)
            self._frames.append(Frame("", rect, printable(group.name), group, span=group.span))

    def scene(self) -> Scene:
        rects = [*(each.rect for each in self._frames), *(each.rect for each in self._nodes)]
        bounds = Rect.covering([self._bounds, *(each.grown(_MARGIN / 2) for each in rects)])
        return Scene(bounds, tuple(self._frames), tuple(self._nodes), tuple(self._paths))

    def add_sources(self, sections: list[_Section], has_entry: bool) -> None:
        end = self._card.x, self._card.centre[1]
        for index, (node, rows) in enumerate(self._place(sections, _MARGIN)):
            curve = bend((node.rect.right, node.rect.centre[1]), end)
            path = self._path(node, self._nodes[0], curve, rows)
            if has_entry and not index:
                transitions = frozenset(map(transition_key, rows[0].transitions))
                path = replace(
                    path, transitions=transitions, label_rect=self._entry_label(node.rect)
                )
            else:
                path = replace(path, label="")
            self._paths.append(path)

    def _entry_label(self, box: Rect) -> Rect:
        width = self._card.right - box.right - 2 * _MARGIN
        top = min(box.centre[1], self._card.y - _CAPTION) - _LABEL_HEIGHT - 2
        return Rect(box.right + 2 * _MARGIN, top, width, _LABEL_HEIGHT)

    def add_targets(self, sections: list[_Section]) -> None:
        left = self._bounds.right - _MARGIN - self._column
        start = self._card.right, self._card.centre[1]
        knee = start[0] + (left - start[0]) * 0.25
        card = redirecting = self._nodes[0]
        for node, rows in self._place(sections, left):
            end = _, y = node.rect.x, node.rect.centre[1]
            room = Rect(knee, y - _LABEL_HEIGHT - 1, left - 6 - knee, _LABEL_HEIGHT)
            if rows[0].is_onward:
                source, x = redirecting, redirecting.rect.x + 6
                curve = rounded([(x, source.rect.bottom), (x, y), end], 4)
                room = room._replace(y=room.y + 4)
            else:
                source, redirecting = card, node
                curve = (*bend(start, (knee, y)), *bend((knee, y), end)[1:])
            path = self._path(source, node, curve, rows)
            self._paths.append(replace(path, owner=self._state, label_rect=room))

    def _path(self, source: Node, target: Node, curve: Curve, rows: list[_Row]) -> EdgePath:
        transitions = tuple(
            transition
            for row in rows
            if row is rows[0] or not row.is_onward
            for transition in row.transitions
        )
        span = transitions[0].span if transitions else None
        if source.state and target.state:
            label = self._labels.brief(transitions) or "otherwise" * rows[0].is_onward
            tooltip = edge_tooltip(source.state, target.state, transitions, self._labels)
            return EdgePath(source.key, target.key, curve, printable(label), tooltip, span)
        return EdgePath(
            source.key, target.key, curve, printable(self._labels.shared(transitions)), span=span
        )

    def _place(self, sections: list[_Section], x: float) -> Iterator[tuple[Node, list[_Row]]]:
        """Stacks the sections in a column, and gives each node with the rows that it stands for."""
        y = (self._bounds.height - _height(sections)) / 2
        for index, section in enumerate(sections):
            key, title = f"{section.key} {index}", printable(section.title)
            rect = Rect(x, y, self._column, section.height)
            y = rect.bottom + _SECTION_GAP
            if not section.is_open:
                names = tuple(dict.fromkeys(row.state.name for row in section.rows))
                count = str(len(names))
                node = Node(
                    key, Shape.BUNDLE, rect, title, note=count, holds=names, fold=section.key
                )
                self._nodes.append(node)
                yield node, section.rows
                continue
            fold = section.key if len(section.rows) > 1 else None
            self._frames.append(
                Frame(key, rect, title, fold=fold, span=section.span, tooltip=section.tooltip)
            )
            for number, row in enumerate(section.rows):
                indent = _INSET + 16 * row.is_onward
                top = rect.y + _CAPTION + number * _PITCH
                box = Rect(x + indent, top, self._column - indent - _INSET, _ROW_HEIGHT)
                node = Node(
                    f"{key} {number}", Shape.STATE, box, printable(row.state.name), row.state
                )
                self._nodes.append(node)
                yield node, [row]
