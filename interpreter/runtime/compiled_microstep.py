"""A planned microstep, with all that a run needs to take it and to report it."""

from dataclasses import dataclass
from typing import Any

from ..backends.python import CALL_COST
from ..model.chart import State
from ..model.steps import Phase
from .configuration import Configuration
from .microstep import Microstep
from .operations import Operations, entry_blocks
from .records import TransitionRecord

_STATE_COST = 20  # Planning a microstep, for each active state.
_NEGLIGIBLE_COST = 500


@dataclass(eq=False, slots=True)
class CompiledMicrostep:
    microstep: Microstep
    operations: Operations
    destination: Configuration
    regions: frozenset[State]
    """Those in which it enters a state."""
    record: TransitionRecord
    counts_toward_limit: bool
    """The limit is on transitions in a tick. Of targetless ones, only `always` can loop."""
    cost: int
    """What it counts toward the limit on a tick's work; 0 if that is negligible."""
    trigger: Any = None
    """Executes it through the machine."""

    @classmethod
    def of(
        cls, microstep: Microstep, operations: Operations, destination: Configuration
    ) -> "CompiledMicrostep":
        exits, entries, transitions = microstep.exits, microstep.entries, microstep.transitions
        domains = microstep.domains.values() if entries else ()
        record = TransitionRecord(
            tuple(state.name for state in exits),
            tuple(state.name for state in entries if state.parent),
            transitions,
        )
        calls = len(exits) + len(microstep.effects) + sum(map(len, map(entry_blocks, entries)))
        planned = len(destination.states) if entries else 0
        cost = CALL_COST * calls + _STATE_COST * planned
        return cls(
            microstep,
            operations,
            destination,
            frozenset(domain.region for domain in domains if domain),
            record,
            bool(entries) or any(each.phase is Phase.ALWAYS for each in transitions),
            cost if cost > _NEGLIGIBLE_COST else 0,
        )
