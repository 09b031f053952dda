"""What one active state holds, as plain data: for resuming history, snapshots and reloads."""

from typing import TYPE_CHECKING, Any

from statecharts.schemas import Kind, StateSnapshot, plain, stored_values

from ..model.chart import State, Variable

if TYPE_CHECKING:
    from .run import Run


def save_state(run: "Run", state: State) -> StateSnapshot:
    held, types = stored_values({name: plain(run.vars[it.key]) for name, it in state.vars.items()})
    return StateSnapshot(
        age=run.clock - run.entered_at[state.name],
        vars=held,
        types=types,
        timers=run.timers.save(run, state),
    )


def restore_state(run: "Run", state: State, snapshot: StateSnapshot) -> None:
    """The chart may have been edited since: vars that are new, or no longer fit, take defaults."""
    run.entered_at[state.name] = run.clock - snapshot.age
    number, values = run.engine.chart.world.number, snapshot.values()
    for name, variable in state.vars.items():
        value = coerce(values.get(name), variable, number)
        run.vars[variable.key] = variable.default if value is None else value
    run.timers.restore(run, state, snapshot.timers)


def resume_state(run: "Run", state: State, snapshot: StateSnapshot) -> None:
    restore_state(run, state, snapshot)
    run.timers.postpone(state, run.clock + 1)


def coerce(value: Any, variable: Variable, number: Any) -> Any:
    """A plain value converted to the var's type; None if it does not fit."""
    known = variable.type
    if isinstance(value, str):
        fits = known.kind is Kind.STRING and (known.choices is None or value in known.choices)
        return value if fits else None
    if isinstance(value, bool):
        return value if known.kind is Kind.BOOL else None
    if value is None or not known.is_number:
        return None
    return number(value) if isinstance(value, float) or known.kind is Kind.FLOAT else value
