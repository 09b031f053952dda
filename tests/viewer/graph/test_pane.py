import sys
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from statecharts.schemas import as_yaml
from statecharts.viewer.graph import FactBox, GraphPane
from statecharts.viewer.graph.highlight import Emphasis
from statecharts.viewer.graph.layout.geometry import length_of, point_along
from statecharts.viewer.graph.scene import Shape
from statecharts.viewer.theme import LIGHT

CHART = """
    params: {odds: 0.25}
    states:
      awake:
        on: {faint: {to: asleep}}
        states:
          walk:
            doc: <b>Strolls</b> about.
            timeout: {after: 5 ticks, to: run}
          run:
            timeout: {after: 20 ticks, to: walk}
      asleep:
        timeout: {every: 1, chance: odds, to: awake}
    """


class Rig:
    """A shown pane, worked as a user would."""

    def __init__(self, qtbot, controller, size):
        self.qtbot, self.controller, self.session = qtbot, controller, controller.session
        self.pane = GraphPane(controller)
        self.canvas, self.controls = self.pane.canvas, self.pane.controls
        self.sources = []
        controller.source_requested.connect(lambda span: self.sources.append(span.line))
        qtbot.addWidget(self.pane)
        self.pane.resize(*size)
        self.pane.show()
        self.step(1)

    def settle(self):
        self.controller.frame(0.25)
        while self.pane.is_busy:
            self.controller.frame(0.25)
        self.controller.frame(0.25)
        QApplication.processEvents()

    def step(self, ticks):
        self.session.step(ticks)
        self.settle()

    def press(self, button):
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def click(self, point):
        where = self.canvas.pixel_of(point)
        self.qtbot.mouseClick(self.canvas.viewport(), Qt.MouseButton.LeftButton, pos=where)
        self.settle()

    def node(self, text):
        return next(each for each in self.canvas.shown.nodes if each.text == text)

    def path(self, source, target):
        return next(
            it for it in self.canvas.shown.paths if (it.source, it.target) == (source, target)
        )

    def colour_of(self, text):
        rect = self.node(text).rect
        pixel = self.canvas.pixel_of((rect.right - 3, rect.centre[1]))
        return self.canvas.grab().toImage().pixelColor(pixel)

    @property
    def places(self):
        return {each.key: each.rect for each in self.canvas.shown.nodes}

    @property
    def card(self):
        return next(each.text for each in self.canvas.shown.nodes if each.shape is Shape.CARD)

    @property
    def taken(self):
        highlight, paths = self.canvas.highlight, self.canvas.shown.paths
        return [(it.source, it.target) for it in paths if highlight.emphasis(it) is Emphasis.TAKEN]


@pytest.fixture
def show(qtbot, open_controller):
    return lambda target, size=(600, 400): Rig(qtbot, open_controller(str(target)), size)


@pytest.fixture
def rig(show, write):
    return show(write(CHART))


@pytest.fixture
def edit(rig, write):
    def edit(old, new):
        write(CHART.replace(old, new))
        rig.session.reload()
        rig.settle()

    return edit


def test_the_active_state_and_the_edge_just_taken_are_highlighted(rig):
    assert rig.colour_of("walk") == rig.controller.colour("walk")
    assert rig.taken == []
    rig.step(10)
    assert rig.colour_of("run") == rig.controller.colour("run")
    assert rig.colour_of("walk") != rig.controller.colour("walk")
    assert rig.taken == [("walk", "run")]


def test_an_inherited_transition_is_highlighted_where_it_is_written(rig):
    rig.session.send("faint")
    rig.step(1)
    assert rig.taken == [("any awake", "asleep")]


def test_the_light_follows_a_rewind(rig):
    rig.step(27)
    assert rig.taken == [("run", "walk")]
    rig.session.seek(12)
    rig.settle()
    assert rig.taken == [("walk", "run")]


def test_states_are_tinted_by_the_time_spent_in_them_until_that_is_switched_off(rig):
    rig.step(27)
    assert rig.colour_of("run") != rig.colour_of("asleep")
    rig.press(rig.controls.heat)
    assert rig.colour_of("run") == rig.colour_of("asleep")


def test_in_play_the_tint_follows_once_a_second_and_catches_up_at_a_pause(show, write, monkeypatch):
    monkeypatch.setattr("statecharts.viewer.controller._THROTTLE_SECONDS", 0)
    rig = show(write(CHART.replace("20 ticks", "200 ticks")))
    rig.step(5)
    rig.session.play()
    tints = []
    for _ in range(15):
        rig.controller.frame(0.1)
        tints.append(rig.canvas.highlight.heat["walk"])
    assert 1 <= sum(old != new for old, new in pairwise(tints)) <= 2
    rig.session.pause()
    rig.controller.sync()
    assert rig.canvas.highlight.heat["walk"] < tints[-1]


@pytest.mark.parametrize("pauses", [False, True])
def test_in_play_a_new_neighbourhood_is_painted_once_and_not_in_the_frame_that_made_it(
    rig, monkeypatch, pauses
):
    rig.press(rig.controls.near)
    rig.settle()
    painted = []
    monkeypatch.setattr(rig.canvas, "draw", lambda _: painted.append(rig.card))

    def frame():
        rig.controller.frame(1 / 60)
        for _ in range(3):
            QApplication.processEvents()

    rig.session.play()
    while rig.card != "run":
        frame()
    assert "run" not in painted
    if pauses:
        rig.session.pause()
    for _ in range(1 if pauses else 4):
        frame()
    assert painted.count("run") == 1


def test_the_chart_is_laid_out_afresh_if_the_pane_was_reshaped_in_the_nearby_view(show):
    stayed, left = show("pet", (1100, 300)), show("pet", (1100, 300))
    before = stayed.places
    left.press(left.controls.near)
    for rig in (stayed, left):
        rig.pane.resize(600, 1000)
    stayed.qtbot.wait(500)
    left.press(left.controls.whole)
    stayed.settle()
    assert left.places == stayed.places != before


def test_labels_give_the_odds_in_force(rig):
    assert rig.path("asleep", "walk").label == "25%"
    rig.session.set_param("odds", 0.5)
    rig.settle()
    assert rig.path("asleep", "walk").label == "50%"
    labelled = rig.canvas.grab().toImage()
    rig.press(rig.controls.labels)
    assert rig.canvas.grab().toImage() != labelled


def test_clicking_a_state_or_an_edge_goes_to_its_source(rig):
    rig.click(rig.node("run").rect.centre)
    assert (rig.controller.selected, rig.sources) == ("run", [9])
    points = rig.path("asleep", "walk").points
    rig.click(point_along(points, length_of(points) / 2))
    assert rig.sources == [9, 12]
    rig.click((-8, -8))
    assert rig.controller.selected is None


def test_a_tooltip_keeps_a_docs_markup_as_text(rig):
    where = QPointF(rig.canvas.pixel_of(rig.node("walk").rect.centre))
    buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    on_screen = rig.canvas.viewport().mapToGlobal(where)
    move = QMouseEvent(QMouseEvent.Type.MouseMove, where, on_screen, buttons, buttons, keys)
    QApplication.sendEvent(rig.canvas.viewport(), move)
    tips = [each.toolTip() for each in rig.canvas.items()]
    assert any("&lt;b&gt;Strolls" in tip for tip in tips)


def test_a_group_folds_and_opens_again_as_it_was(rig):
    before = rig.places
    rig.click(rig.canvas.shown.frames[0].handle.centre)
    assert rig.places.keys() == {"awake", "asleep"}
    assert rig.colour_of("awake") == rig.controller.colour("walk")
    rig.click(rig.node("awake").rect.centre)
    assert rig.places == before


def test_states_keep_their_places_when_a_transition_is_edited(rig, edit):
    before = rig.places
    edit("20 ticks, to: walk", "20 ticks, to: asleep")
    assert rig.path("run", "asleep")
    assert rig.places == before


def test_states_keep_their_places_when_one_is_added(rig, edit):
    before = rig.places
    edit("      asleep:\n", "      dead: {}\n      asleep:\n")
    assert rig.places.keys() - before.keys() == {"dead"}
    assert before.items() <= rig.places.items()


def test_a_reload_may_take_away_the_selected_state_and_a_param(rig, write):
    rig.press(rig.controls.near)
    rig.controller.select("asleep")
    write("{params: {wait: 2}, states: {new: {timeout: {after: wait, to: new}}}}")
    rig.session.reload()
    rig.step(1)
    assert rig.card == "new"


def test_the_wheel_zooms_and_fit_undoes_it(rig):
    fitted, where = rig.canvas.zoom, QPointF(300, 200)
    buttons, keys, phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase
    on_screen = rig.canvas.viewport().mapToGlobal(where)
    turn = QWheelEvent(
        where, on_screen, QPoint(), QPoint(0, 120), buttons, keys, phase.NoScrollPhase, False
    )
    QApplication.sendEvent(rig.canvas.viewport(), turn)
    rig.step(10)
    assert rig.canvas.zoom > fitted * 1.1
    rig.press(rig.controls.fit)
    assert rig.canvas.zoom == pytest.approx(fitted)


def test_nothing_is_painted_while_nothing_changes(rig, monkeypatch):
    rig.press(rig.controls.heat)
    rig.step(6)
    paints = []
    monkeypatch.setattr(rig.canvas, "draw", paints.append)
    for _ in range(10):
        rig.step(1)
    assert not paints
    rig.step(10)
    assert paints


def test_it_follows_the_theme(rig):
    rig.controller.set_theme(LIGHT)
    assert rig.colour_of("asleep").name() == LIGHT.base


def test_the_pet_is_laid_out_over_many_frames_and_fits_a_small_pane(show):
    rig = show("pet")
    assert rig.canvas.zoom > (0.65 if sys.platform == "linux" else 0.6)  # It varies with the font.
    assert sum(bool(it.state.id) and it.shape is Shape.STATE for it in rig.canvas.shown.nodes) == 22
    rig.qtbot.mouseClick(rig.controls.tidy, Qt.MouseButton.LeftButton)
    shown = rig.canvas.shown
    rig.controller.frame(0.001)
    assert rig.pane.is_busy
    assert rig.canvas.shown is shown


def test_regions_without_actions_start_folded_only_in_a_tight_pane(show, write):
    chart = write("""
        parallel: true
        states:
          body: {states: {stand: {id: 1}, sit: {id: 2}}}
          mood: {states: {calm: {}, cross: {}}}
        """)
    assert show(chart).places.keys() == {"stand", "sit", "calm", "cross"}
    assert show(chart, size=(240, 150)).places.keys() == {"stand", "sit", "mood"}


def test_mario_opens_as_a_neighbourhood_that_follows_him_or_the_selection(show):
    rig = show("mario/tour")
    while rig.session.record.state != ("jump",):
        rig.session.step(1)
    rig.settle()
    assert rig.card == "jump"
    assert rig.taken == [(rig.node("walking").key, "")]
    assert rig.canvas.zoom > 0.6

    rig.click(rig.node("ground_pound").rect.centre)
    assert rig.card == "ground_pound"
    rig.press(rig.controls.follow)
    assert rig.card == "jump"

    assert "shocked" in rig.node("before_tick").holds
    rig.click(rig.node("before_tick").rect.centre)
    assert rig.node("shocked")


@pytest.fixture
def large(show, write):
    """In Chart, with its groups folded. Unfolded, it is crowded."""
    groups = {
        group: {"states": {f"{group}_{number}": {} for number in range(38)}}
        for group in ("ground", "air", "ledge")
    }
    groups["air"]["states"]["air_0"] = {"on": {"land": {"to": "ground_0"}}}
    rig = show(write(as_yaml({"states": groups})))
    rig.press(rig.controls.whole)
    return rig


def test_searching_a_large_chart_dims_the_rest_and_opens_the_group_of_the_match(large):
    rig = large
    rig.qtbot.keyClicks(rig.controls.search, "LEDGE_37")
    lit = [it.text for it in rig.canvas.shown.nodes if not rig.canvas.highlight.is_dimmed(it)]
    assert lit == ["ledge"]
    rig.qtbot.keyClick(rig.controls.search, Qt.Key.Key_Return)
    rig.settle()
    assert rig.controller.selected == "ledge_37"
    assert rig.canvas.rect().contains(rig.canvas.pixel_of(rig.node("ledge_37").rect.centre))
    rig.press(rig.controls.unfold)
    assert sum(each.shape is Shape.STATE for each in rig.canvas.shown.nodes) == 3 * 38


def test_a_state_of_a_crowded_graph_is_lit_once_the_pointer_rests_on_it(large):
    large.press(large.controls.unfold)
    canvas, node = large.canvas, large.node("air_0")
    canvas.scene().sigMouseMoved.emit(canvas.mapToScene(canvas.pixel_of(node.rect.centre)))
    assert canvas.highlight.hovered is None
    large.qtbot.waitUntil(lambda: canvas.highlight.hovered == node)
    large.settle()
    assert large.path("air_0", "ground_0")


def click_text(qtbot, box, text):
    cursor = box.document().find(text)
    cursor.setPosition(cursor.position() - 3)
    qtbot.mouseClick(box.viewport(), Qt.MouseButton.LeftButton, pos=box.cursorRect(cursor).center())


def test_the_fact_box_shows_the_active_state_and_its_names_are_links(rig, qtbot):
    qtbot.addWidget(box := FactBox(rig.controller))
    box.show()
    assert "<b>Strolls</b> about." in box.toPlainText()
    click_text(qtbot, box, "on faint of awake")
    assert rig.sources == [4]
    click_text(qtbot, box, "asleep")
    assert rig.controller.selected == "asleep"
    assert box.toPlainText().startswith("● asleep")


def test_the_fact_box_lists_what_all_states_inherit_only_when_asked(open_controller, write, qtbot):
    names = [f"far_{number}" for number in range(7)]
    options = ", ".join(f"{{to: {name}}}" for name in names)
    states = ", ".join(f"{name}: {{}}" for name in names)
    chart = write(f"{{on: {{warp: {{choose: [{options}]}}}}, states: {{home: {{}}, {states}}}}}")
    qtbot.addWidget(box := FactBox(open_controller(str(chart))))
    box.show()
    assert "far_3" not in box.toPlainText()
    click_text(qtbot, box, "7 states")
    assert "far_3" in box.toPlainText()


def test_a_large_chart_is_shown_as_a_draft_until_its_layout_is_done(large):
    large.controls.unfold.click()
    while "air_0" not in large.places:
        large.controller.frame(0)
    assert large.pane.is_busy
    assert not large.canvas.shown.paths
    large.settle()
    assert large.canvas.shown.paths
