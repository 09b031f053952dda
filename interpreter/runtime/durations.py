"""Turns durations into ticks."""

from math import floor
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .run import Run

MAX_TICKS = 2**52
"""Longer than any run, and still exact in a JSON reader that has only doubles."""
_LONGEST = float(MAX_TICKS)  # A float is slow to compare with an integer.


def to_ticks(run: "Run", length: Any, in_ticks: bool) -> int:
    """The nearest whole number, from 0 up. A range uses up one random number."""
    length = run.rng.draw(length) if isinstance(length, tuple) else float(length)
    ticks = length if in_ticks else length * run.engine.chart.rate
    # The epsilon keeps a half tick, such as 0.35 s at 30 a second, from rounding down by accident.
    return 0 if ticks < 0.0 else floor(ticks + 0.5 + 1e-9) if ticks < _LONGEST else MAX_TICKS
