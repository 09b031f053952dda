"""The events that a user can send to a chart, and the fields to ask them for."""

from statecharts.schemas import Kind, OpenFields, Type

from ..model.chart import Chart


def events_of(chart: Chart) -> dict[str, dict[str, Type]]:
    """Each event's fields: as they are declared, or else those that its handlers read."""
    declared = chart.events
    found: dict[str, dict[str, Type]] = {}
    for state in chart.all_states:
        for handler in state.on:
            read = [field for field, _ in handler.fields_read()]
            for name in handler.events:
                if name != "*" and name.split(".")[0] != "done":
                    found.setdefault(name, {}).update(dict.fromkeys(read, Type(Kind.ANY)))
    for name, fields in declared.items():
        own = found.get(name, {}) if isinstance(fields, OpenFields) else {}
        found[name] = {**fields, **{key: own[key] for key in own if key not in fields}}
    return found
