"""Go-Explore's step, as a job: return to some moments, and play on from them at random."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from ...garbage import collecting_seldom
from ...runtime.records import Frozen
from ...scenarios.plan import ScenePlan
from .aims import DULL, HOPELESS, PROGRESS, Aim, Approach, Judge
from .guide import Guide
from .mutations import log_uniform
from .question import Score
from .random_input import Policy
from .rows import Row, Values
from .survey import Briefing, Findings, Moment, Survey

TICKS_PER_START = 160
"""What each start is given. It gets as much again whenever it makes progress."""

_ROLLOUT_TICKS = 100
_EVENT_RATES = (0.0, 0.03, 0.1, 0.5, 1.0)
_INHERIT_RATE, _BORROW_RATE = 0.35, 0.3
"""How often a rollout takes the policy that led to it, or one that has worked elsewhere."""
_MIN_CHARGE = 20
"""What a rollout that ends at once takes of its start's ticks."""
_VARY_RATE = 0.5
_GUIDED_RATE, _STEERING_TICKS = 0.5, 20
_WANDER_RATE = 0.5


class Tactics(NamedTuple):
    """How to play on from a moment."""

    aim: Aim = Approach()
    policies: Sequence[Policy] = ()
    """Some that have worked elsewhere."""
    patience: int = 25
    """A rollout ends early after this many dull ticks."""
    persists: bool = False
    """A rollout that makes progress is left to run on, since its policy may make more."""
    wanders: bool = False
    """It may move on to a new cell that is no better than where it was."""
    guide: Guide | None = None
    """How a solution went on from the same place."""


class Start(NamedTuple):
    snapshot: bytes
    approach: Sequence[Row]
    """From the snapshot to the moment."""
    score: Score
    held: Values
    policy: Policy
    then: Tactics | list[Row]
    """Or else the very rows to play."""


@dataclass(frozen=True)
class Exploration:
    briefing: Briefing
    starts: Sequence[Start]

    @collecting_seldom()
    def play(self, plan: ScenePlan, advance: Callable[[int], object]) -> Findings:
        survey = Survey(plan, self.briefing, len(self.starts))
        player = survey.player
        for index, start in enumerate(self.starts):
            if player.tried + len(start.approach) >= survey.allowance:
                break
            player.load(start.snapshot)
            if start.approach:
                for row in start.approach:
                    player.step(row)
                survey.findings.snapshots[index] = player.save()
            here = Moment(index, (), 0, start.score, start.policy)
            if isinstance(start.then, Tactics):
                _Walk(survey, start, start.then, here).run()
            else:
                survey.follow(here, start.then)
        return survey.finish()


class _Walk:
    """Rollouts from one start. It moves on to what they find, so progress needs no round trip."""

    def __init__(self, survey: Survey, start: Start, tactics: Tactics, here: Moment) -> None:
        self._survey, self._start, self._tactics = survey, start, tactics
        self._here, self._bookmark = here, survey.player.bookmark()

    def run(self) -> None:
        survey, player = self._survey, self._survey.player
        aim = self._tactics.aim.begin(survey, self._here.score)
        left, index = TICKS_PER_START, self._here.base
        while True:
            before = player.tried
            if self._rollout(aim):
                survey.findings.gainers.add(index)
                # Progress that ran into the goal, or out of time, has nowhere to go.
                left = 0 if player.is_over else TICKS_PER_START
            else:
                left -= max(player.tried - before, _MIN_CHARGE)
            if left <= 0 or survey.is_spent:
                return
            player.return_to(self._bookmark)

    def _rollout(self, judge: Judge) -> bool:
        """Returns whether it made progress."""
        survey, player, tactics = self._survey, self._survey.player, self._tactics
        policy, patience = self._policy(), tactics.patience
        survey.begin(self._here, policy)
        has_gained, stale, left = False, 0, max(_ROLLOUT_TICKS, patience)
        wanders = tactics.wanders and survey.random.random() < _WANDER_RATE
        for row in islice(self._rows(policy), survey.allowance - player.tried):
            moment = survey.step(row)
            if player.is_over:
                break
            verdict = judge(moment)
            if verdict is HOPELESS:
                break
            if verdict is not DULL:
                stale = 0
            if verdict is PROGRESS:
                has_gained, wanders = True, False
                if tactics.persists:
                    left = patience = _ROLLOUT_TICKS
            if moment and (verdict is PROGRESS or (wanders and survey.is_new)):
                self._here, self._bookmark = moment, player.bookmark()
            # A rollout lasts through a freeze, to see what comes of it.
            journal = player.last.journal
            if not (journal and Frozen in map(type, journal)):
                stale, left = stale + 1, left - 1
            if stale > patience or not left:
                break
        return has_gained

    def _policy(self) -> Policy:
        random, inputs = self._survey.random, self._survey.player.problem.inputs
        rolled, policy = random.random(), self._here.policy
        if rolled >= _INHERIT_RATE:
            borrows = self._tactics.policies and rolled < _INHERIT_RATE + _BORROW_RATE
            policy = random.choice(self._tactics.policies) if borrows else ()
        if not policy:
            return inputs.policy(random)
        return inputs.varied(policy, random) if random.random() < _VARY_RATE else policy

    def _rows(self, policy: Policy) -> Iterator[Row]:
        player, random, here = self._survey.player, self._survey.random, self._here
        held = here.rows[here.length - 1].values if here.length else self._start.held
        guide, events = self._tactics.guide, player.problem.events
        if guide:
            position = guide.position + here.score.ticks - self._start.score.ticks
            if (ahead := guide.rows[position:][:_STEERING_TICKS]) and random.random() < 0.7:
                held = random.choice(ahead).values
        rows = player.problem.inputs.rollout(held, policy, random)
        if guide and random.random() < _GUIDED_RATE:
            free = log_uniform(_STEERING_TICKS, random) - 1
            rest = guide._replace(position=position + free).follow(player.simulation)
            return chain(islice(rows, free), rest)
        # Where there are controls, they do most of the work.
        if not events or (policy and random.random() < 0.5):
            return rows
        rate, simulation = random.choice(_EVENT_RATES), player.simulation
        muted = events.some_names(random)
        return (
            Row(row.values, events.draw(simulation.active, random, muted))
            if random.random() < rate
            else row
            for row in rows
        )
