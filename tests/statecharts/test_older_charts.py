"""A chart that extends a bundled one may have names of its own that we have since come to use."""

import pytest

import statecharts
from statecharts.interpreter.ide import events_of
from statecharts.interpreter.lint import chart_warnings
from statecharts.physics.desktop import Desktop
from statecharts.physics.desktop.senses import SENSE_EVENTS
from statecharts.schemas import declaration_of

DESKTOP_PARAMS = declaration_of(Desktop).params
RELEASED_PARAMS = {
    *("rate", "jump.gravity", "jump.max_fall_speed", "jump.air_speed", "jump.min_jump_vy"),
    *("jump.wall_jump_floor_margin", "body.headroom", "body.elbow_room"),
    *("look.colour", "look.size", "look.sprites", "look.frame_rate"),
}
MAXIMISED = {
    "screens": [{"x": 0, "y": 0, "width": 1280, "height": 720}],
    "windows": [{"id": "editor", "x": 0, "y": 0, "width": 1280, "height": 720}],
}


@pytest.fixture
def run(tmp_path):
    def run(text):
        (chart := tmp_path / "mine.yaml").write_text(f"extends: pet\n{text}")
        pet = statecharts.Simulation(statecharts.load(chart), seed=2, level=MAXIMISED)
        return pet, [pet.step().state for _ in range(1500)]

    return run


@pytest.mark.parametrize("section", ["vars", "params"])
def test_own_values_hide_a_built_in_or_a_fact_only_from_own_steps(run, section):
    pet, states = run(f"{section}: {{ticks_in_state: mine, screen_is_tiled: false}}")
    assert states == run("")[1]
    assert (pet.evaluate("ticks_in_state"), pet.evaluate("screen_is_tiled")) == ("mine", False)


@pytest.mark.parametrize("section", ["vars", "params"])
def test_the_names_of_the_pets_definitions_stay_free(run, section):
    names = statecharts.load("pet").definitions
    pet, states = run(f"{section}: {{{', '.join(f'{name}: mine' for name in names)}}}")
    assert states == run("")[1]
    assert {pet.evaluate(name) for name in names} == {"mine"}


def test_a_param_may_have_the_name_of_a_bundled_states_var(run):
    pet, states = run("params: {balked: mine}")
    assert states == run("")[1]
    assert pet.evaluate("balked") == "mine"


@pytest.mark.parametrize("event", SENSE_EVENTS)
def test_an_own_event_keeps_its_fields_though_the_world_now_has_its_name(run, event):
    pet, _ = run(f"vars: {{seen: 0}}\non: {{{event}: {{do: seen = event.mine}}}}")
    pet.send(event, mine=7)
    pet.step()
    assert pet.vars["seen"] == 7


@pytest.mark.parametrize(
    ("event", "field", "value"),
    [
        ("menu_item", "label", 3),
        ("set_clock", "hour", "noon"),
        ("set_clock", "hour", 1.5),
        ("set_idle", "seconds", "long"),
        ("move_pointer", "x", "left"),
    ],
)
def test_an_own_field_keeps_its_type_though_the_world_now_has_its_name(run, event, field, value):
    pet, _ = run(f"""
vars: {{times: 0}}
enter: {{raise: "{event}({field}={value!r})"}}
on: {{{event}: {{when: "event.{field} == {value!r}", do: times += 1}}}}""")
    pet.send(event, **{field: value})
    pet.step()
    assert pet.vars["times"] == 2


def test_the_window_offers_an_open_events_own_fields_after_the_worlds(run):
    pet, _ = run("on: {menu_item: {log: event.mine}}")
    assert list(events_of(pet.chart)["menu_item"]) == ["label", "mine"]


@pytest.mark.parametrize("name", sorted(DESKTOP_PARAMS.keys() - RELEASED_PARAMS))
def test_an_own_param_keeps_its_type_though_the_world_now_has_its_name(run, name):
    group, key = name.split(".")
    text = f"params: {{{group}: {{{key}: mine}}}}\n"
    pet, states = run(text + f"enter: {{log: {name}}}")
    assert states == run("")[1]
    assert pet.evaluate(name) == "mine"
    assert getattr(pet.world, DESKTOP_PARAMS[name].attribute) == DESKTOP_PARAMS[name].default
    with pytest.raises(statecharts.ChartError, match=f"the param '{name}'"):
        run(text)


def test_a_choice_keeps_its_name_though_the_world_now_has_such_a_fact(run):
    pet, _ = run("vars: {cause: {one_of: [chance, spawned_by]}}\nenter: cause = spawned_by")
    assert pet.vars["cause"] == "spawned_by"
    assert pet.evaluate("spawned_by") == ""


def test_a_misspelt_field_of_an_event_that_only_the_world_takes_is_an_error(run):
    with pytest.raises(statecharts.ChartError, match="did you mean 'hour'"):
        run("")[0].send("set_clock", hours=7)


@pytest.mark.parametrize(
    ("more", "warnings"),
    [("", ["did you mean 'label'?"]), ("enter: {raise: menu_item(lable=1)}", [])],
)
def test_reading_a_field_that_nothing_gives_is_a_warning(run, more, warnings):
    pet, _ = run(f"{more}\non: {{menu_item: {{log: event.lable}}}}")
    found = [each for each in chart_warnings(pet.chart) if each.code == "undeclared-field"]
    assert [each.suggestion for each in found] == warnings
