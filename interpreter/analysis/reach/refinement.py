"""Hill climbing, as a job: edit a run's input at random, and keep each edit that is no worse."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice, repeat

from ...garbage import collecting_seldom
from ...scenarios.plan import ScenePlan
from .guide import Guide
from .mutations import Mutator, log_uniform
from .player import Tape
from .question import MET, WORST
from .rows import Row
from .survey import Briefing, Findings, Moment, Survey

_OVERRUN_TICKS = 30
"""At most this long after its input ends, an edited run is still watched."""
_MAX_LAG, _LEEWAY_TICKS = 4, 4
"""It may be this many ticks behind, and further by this many ticks' typical change."""
_GUIDED_RATE, _MAX_UNGUIDED = 0.5, 40
"""How often only an edit's first ticks are played, and then the old input as a guide."""


@dataclass(frozen=True)
class Refinement:
    briefing: Briefing
    snapshot: bytes
    rows: Sequence[Row]

    @collecting_seldom()
    def play(self, plan: ScenePlan, advance: Callable[[int], object]) -> Findings:
        survey = Survey(plan, self.briefing, starts=1)
        player, random = survey.player, survey.random
        player.load(self.snapshot)
        tape, mutator = Tape(player, self.rows), Mutator(player.problem, random)
        limit, max_gaps = player.max_ticks, self._max_gaps(tape)
        while tape.rows and not (self.briefing.stops_at_goal and tape.score.outcome == MET):
            length = len(tape.rows)
            if tape.score.outcome == MET and player.problem.criteria.is_race:
                player.max_ticks = min(limit, tape.score.ticks)
            # Late edits are cheap to try, and have less after them to upset.
            is_late = random.random() < 0.5
            position = length - log_uniform(length, random) if is_late else random.randrange(length)
            # Enough must be left to seek, to try the edit, and to survey the outcome.
            if player.tried + 4 * length + _OVERRUN_TICKS > survey.allowance:
                break
            tape.seek(position)
            tail = mutator.tail(tape.rows, position, player.simulation.active)
            most = max(len(tail), length - position) + log_uniform(_OVERRUN_TICKS, random)
            room = (survey.allowance - player.tried - position) // 2
            if random.random() < _GUIDED_RATE:
                del tail[log_uniform(_MAX_UNGUIDED, random) :]
                rest = Guide(tape.rows, tape.states, position + len(tail)).follow(player.simulation)
            else:
                rest = repeat(Row((tail or tape.rows)[-1].values))
            take = tape.audition(islice(chain(tail, rest), min(most, room)), max_gaps[position:])
            if take.score <= tape.score:
                tape.splice(position, take)
                max_gaps = self._max_gaps(tape)
        tape.seek(0)
        survey.follow(Moment(0, (), 0, WORST), tape.rows)
        return survey.finish()

    def _max_gaps(self, tape: Tape) -> list[float]:
        """Against the clock, an edited run that has fallen far behind is dropped."""
        if self.briefing.max_ticks == math.inf or tape.score.cost:
            return []
        leeway = self.briefing.scales.gap * _LEEWAY_TICKS
        worst_ahead = [*accumulate(reversed(tape.gaps), max)][::-1]
        return [gap + leeway for gap in worst_ahead[:1] * _MAX_LAG + worst_ahead]
