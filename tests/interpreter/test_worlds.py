import io
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

import numpy as np
import pytest

import statecharts
from statecharts import Event, Fact, Param, World, Writable, query, routine
from statecharts.interpreter import TraceWriter
from statecharts.schemas import Angle


class Fall(StrEnum):
    FALLING = auto()
    LANDED = auto()


@dataclass
class Floor:
    height: Fact[float] = 0.0


class Ball(World):
    events: ClassVar = {"kick": {"speed": float}, "bounce": {}}
    height: Writable[float] = 10.0
    floor: Fact[Floor]
    gravity: Param[float] = 4.0
    secret = "hidden"

    def __init__(self):
        self.floor = Floor()

    @property
    def is_high(self) -> Fact[bool]:
        return self.height > 5

    @routine
    def fall(self, scale: float = 1.0) -> Fall:
        self.height = max(self.floor.height, self.height - self.gravity * scale)
        if self.height > self.floor.height:
            return Fall.FALLING
        self.raise_event(Event("bounce"))
        return Fall.LANDED

    @query
    def above(self, level: float) -> bool:
        return self.height > level

    def unmarked(self):
        raise AssertionError


class Compass(World):
    number = np.float32
    yaw: Writable[Angle] = 0x7000
    speed: Writable[np.float32] = np.float32(0)
    count: Writable[int] = 0


FALLING = """
    states:
      air:
        params: {gravity: 6}
        tick:
          match: fall()
          cases: {landed: {to: down}}
      down: {on: {bounce: {log: gravity}}}
"""


def test_a_chart_drives_its_world_and_the_world_follows_overridden_params(simulate):
    simulation = simulate(FALLING, world=Ball)
    assert (simulation.step().state, simulation.world.height) == (("air",), 4)
    assert (simulation.step().state, simulation.world.gravity) == (("down",), 4)
    assert simulation.step().notes == ("4.0",)


def test_snapshots_and_traces_of_a_world_come_for_free(simulate):
    simulation, text = simulate(FALLING, world=Ball), io.StringIO()
    saved, writer = simulation.snapshot(), TraceWriter(simulation, text)
    simulation.step()
    simulation.restore(saved)
    writer.write(simulation.step())
    assert text.getvalue() == (
        "tick,state,active,exited,entered,height,is_high\n0,air,air,,air,4.0,false\n"
    )


def test_a_param_that_is_kept_in_a_slot_has_no_default(load):
    class Compact(World):
        __slots__ = ("gravity",)
        gravity: Param[float]

    with pytest.raises(statecharts.ChartError, match="gravity"):
        load("states: {a: {}}", world=Compact)
    chart = load("params: {gravity: 2}\nstates: {a: {}}", world=Compact)
    assert statecharts.Simulation(chart).world.gravity == 2


def test_an_instance_is_used_as_it_is(load):
    ball = Ball()
    statecharts.Simulation(load(FALLING, world=Ball), world=ball).step()
    assert ball.height == 4


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("fal()", "did you mean 'fall'"),
        ("unmarked()", "unknown routine"),
        ("{log: secret}", "unknown name"),
        ("{log: floor.__class__}", "unknown name"),
        ("floor.height = 1", "cannot be assigned"),
        ("fall(speed=1)", "write fall(scale)"),
        ("fall('x')", "expected a number"),
        ("{match: fall(), cases: {landd: []}}", "did you mean 'landed'"),
        ("{when: fall(), log: 1}", "always true"),
    ],
)
def test_charts_are_checked_against_the_declaration(problem, step, words):
    assert words in problem(f"states: {{a: {{tick: [{step}]}}}}", world=Ball).headline


def test_declared_events_are_checked_in_charts_and_when_sent(problem, simulate):
    chart = "states: {a: {on: {kick: height = event.%s}}}"
    assert "did you mean 'speed'" in problem(chart % "sped", world=Ball).headline
    with pytest.raises(statecharts.ChartError, match="needs the field 'speed'"):
        simulate(chart % "speed", world=Ball).send("kick")


def test_looking_may_call_a_query_but_no_routine(simulate):
    simulation = simulate(FALLING, world=Ball)
    assert simulation.evaluate("above(9)") is True
    with pytest.raises(statecharts.ChartError, match="changes the world"):
        simulation.evaluate("fall() == landed")


def test_a_var_cannot_take_a_columns_name(problem):
    for name in ("height", "tick"):
        found = problem(f"{{vars: {{{name}: 1}}, states: {{a: {{}}}}}}", world=Ball)
        assert "already a column" in found.message


def test_a_chart_file_cannot_name_code_to_import(problem):
    assert "unknown world" in problem("{world: 'os:getcwd', states: {a: {}}}").message


def test_a_caller_can_name_a_world_by_module(write, load, monkeypatch):
    source = "import statecharts\nclass Lamp(statecharts.World):\n  lit: statecharts.Fact[int] = 3"
    monkeypatch.syspath_prepend(write(source, "lamp_world.py").parent)
    chart = load("states: {a: {tick: {log: lit}}}", world="lamp_world:Lamp")
    assert statecharts.Simulation(chart).step().notes == ("3",)


@pytest.mark.parametrize(
    ("step", "fact", "value"),
    [
        ("speed = 0.1 + 0.2", "speed", np.float32(0.1) + np.float32(0.2)),
        ("speed = 1 / 3 * tenth", "speed", np.float32(1) / np.float32(3) * np.float32(0.1)),
        ("speed = 16777216.0 + 1 - 16777216", "speed", 0),
        ("yaw += 0x2000", "yaw", -0x7000),
        ("count = yaw + 0x2000", "count", -0x7000),
        ("count = yaw * 2", "count", 0xE000),
        ("count = -2.9", "count", -2),
    ],
)
def test_numbers_follow_the_worlds_type_and_angles_wrap(simulate, step, fact, value):
    chart = f"{{params: {{tenth: 0.1}}, states: {{a: {{tick: {step}}}}}}}"
    simulation = simulate(chart, world=Compass)
    simulation.step()
    assert getattr(simulation.world, fact) == value
    assert type(simulation.world.speed) is np.float32


def test_a_platformer_chart_with_no_level_stands_on_a_bare_floor(simulate):
    simulation = simulate(
        "{world: platformer, states: {a: {tick: {log: floor.exists and y == 0}}}}"
    )
    assert simulation.step().notes == ("true",)
