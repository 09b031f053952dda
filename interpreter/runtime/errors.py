"""The messages of run-time errors."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from statecharts.schemas import ChartError, Code, Diagnostic, Event, limits

from ..backends.python import place_in
from ..model.chart import State
from ..model.steps import Raise, walk
from .compiled_microstep import CompiledMicrostep
from .intrinsics import EvaluationError
from .records import JournalEntry, RunError
from .world_frames import failing_line

if TYPE_CHECKING:
    from .run import Run


def to_run_error(error: Exception, run: "Run") -> RunError:
    """`error`, with its location in the chart, the state and the tick."""
    span, advice = place_in(error.__traceback__), ""
    if isinstance(error, EvaluationError):
        span, message, advice = error.span or span, str(error), error.advice
    elif isinstance(error, ChartError):
        first = error.problems[0]
        span, message, advice = first.span or span, first.message, first.suggestion
    else:
        message = f"{type(error).__name__}: {error}"
        if in_world := failing_line(error, run.engine.chart.declaration):
            message += f", at {in_world.path}:{in_world.line}" if span else ""
            span = span or in_world
        elif isinstance(error, ZeroDivisionError):
            message = "division by zero"
    states = " ".join(run.configuration.actions or run.configuration.active)
    where = f"in state {states} at tick {run.tick}" if states else f"at tick {run.tick}"
    return RunError(
        [
            Diagnostic(
                Code.RUNTIME_ERROR,
                span or run.engine.chart.root.span,
                f"{message} ({where})",
                advice,
            )
        ]
    )


def _cycle(names: Sequence[str]) -> str:
    """The sequence that repeats at the end of `names`."""
    repeats = (n for n in range(1, len(names) // 2) if names[-n:] == names[-2 * n : -n])
    return " -> ".join(names[-next(repeats, 12) - 1 :])


def too_many_transitions(microsteps: Sequence[CompiledMicrostep]) -> EvaluationError:
    names = [
        (compiled.record.entered or (compiled.record.transitions[0].source.name,))[-1]
        for compiled in microsteps
    ]
    transitions = microsteps[-1].record.transitions
    limit = f"the limit of {limits.MAX_TRANSITIONS_PER_TICK} transitions in a tick"
    return EvaluationError(
        f"past {limit}, in the cycle {_cycle(names)}", transitions[0].span if transitions else None
    )


def too_many_events(journal: Sequence[JournalEntry], active: Sequence[State]) -> EvaluationError:
    names = [each.name for each in journal if isinstance(each, Event)]
    steps = (step for state in active for block in state.blocks() for step in walk(block.steps))
    span = next(
        (step.span for step in steps if isinstance(step, Raise) and step.name == names[-1]), None
    )
    limit = f"the limit of {limits.MAX_EVENTS_PER_TICK:,} raised events in a tick"
    return EvaluationError(f"past {limit}, in the cycle {_cycle(names)}", span)


def too_much_work() -> EvaluationError:
    return EvaluationError(
        f"past the limit of {limits.MAX_WORK_PER_TICK:,} operations in a tick",
        advice="look for events or transitions that run a long list of steps many times",
    )
