"""From a goal to a scenario that reaches it, or to an account of how near the search came."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from statecharts.schemas import Code, chart_error

from ...garbage import collecting_seldom
from ...graphs import transition_label
from ...runtime.records import RunError, state_of
from ...scenarios.conditions import InState
from ...scenarios.plan import ScenePlan
from ...scenarios.scenario import Scenario
from ...scenarios.writer import scripted
from ..workers import JobQueue
from .planner import Planner
from .player import Player, Problem, Tape
from .question import Objective, Question
from .rows import Row
from .search import Search
from .shrink import Shrinker
from .tree import SearchNode

BUDGET = 2_000_000
MAX_GIVEN_TICKS = 1_000_000
_UNTIMED_TAIL_SECONDS = 10
"""How long the last input of a scenario with no length is held."""


@dataclass(frozen=True)
class Result:
    """Of a run that meets the goal."""

    tick: int
    value: float | None
    """The objective's, in that tick."""


@dataclass(frozen=True)
class Solution(Result):
    scenario: Scenario
    """Its last tick meets the goal."""
    expectations: tuple[dict[str, Any], ...]
    """The goal and the conditions, as entries of `expect`."""
    states: tuple[str, ...]
    """Those on the way."""
    tried: int
    before: Result | None
    """The best of the input that was to be improved, if that meets the goal."""


@dataclass(frozen=True)
class NearestMiss:
    nearest: str
    remaining: tuple[str, ...]
    """The transitions that the graph says would lead on from there."""
    seen: tuple[str, ...]
    tried: int
    failure: RunError | None
    """The first error of the chart's that the search ran into."""


@collecting_seldom()
def reach(
    scenario: Scenario,
    goal: str,
    budget: int = BUDGET,
    on_progress: Callable[[int], object] = lambda _: None,
    *,
    objective: Objective | None = None,
    always: Sequence[str] = (),
    improves: bool = False,
    jobs: JobQueue[Any] | None = None,
) -> Solution | NearestMiss:
    """Searches from the scenario's start, for `budget` ticks.

    The scenario's own input is used only if it `improves`; the objective is then the tick, unless
    another is given. `jobs` must play this scenario. By default the work is done in this process.
    """
    objective = objective or (Objective("tick") if improves else None)
    question = Question(goal, objective, tuple(always))
    planner = Planner(scenario, question)
    given = planner.problem.controller.rows_of(scenario, _length(scenario)) if improves else []
    search = Search(planner, budget, has_objective=bool(objective))
    search.run(jobs or JobQueue(ScenePlan.of(scenario)), given, on_progress)
    if not planner.best or not planner.best.score.is_solution:
        return _miss(planner, scenario, question, search.tried)
    player, before = Player(scenario, question), None
    own = Tape(player, given)
    if own.score.is_solution:
        own.seek(len(own.rows))
        before = Result(len(own.rows) - 1, player.problem.criteria.value(player.simulation))
    found = Shrinker(Player(scenario, question), planner.best.path()).run(search.tried)
    rows = own.rows if before and own.score.merit <= found.score.merit else found.rows
    return _verified(scenario, question, rows, search.tried, before)


def _length(scenario: Scenario) -> int:
    if not scenario.inputs.ticks and not scenario.events:
        message, advice = "there is no input to improve", "give it a scenario that has some"
        raise chart_error(Code.INVALID_VALUE, None, message, advice)
    last = max((*scenario.inputs.ticks, *scenario.events))
    ticks = scenario.ticks or last + math.ceil(_UNTIMED_TAIL_SECONDS * scenario.chart.rate)
    if ticks > MAX_GIVEN_TICKS:
        message = f"the run to improve is past the limit of {MAX_GIVEN_TICKS:,} ticks"
        raise chart_error(Code.INVALID_VALUE, None, message, "give it fewer 'ticks'")
    return ticks


def _verified(
    scenario: Scenario, question: Question, rows: Sequence[Row], tried: int, before: Result | None
) -> Solution:
    """Plays it as `run` would, with no snapshots."""
    problem = Problem.of(scenario.chart, question)
    criteria, goal = problem.criteria, problem.criteria.goal
    found = scripted(scenario, problem.controller.tick_inputs(rows))
    simulation, ticks, is_sound = found.begin(), [], True
    for tick in found.play(simulation):
        ticks.append(tick)
        is_sound &= all(each.value(simulation, tick) for each in criteria.always)
    last = ticks[-1]
    if not (is_sound and goal.occurs(simulation, last)):
        message = "the input that the search found does not work from the start"
        advice = "the world's snapshot() must save all that changes in a run"
        raise chart_error(Code.INTERNAL_ERROR, None, message, advice)
    # A run with an objective may also meet the goal before its end.
    when = "by" if criteria.is_race or not goal.value(simulation, last) else "at"
    expectations: tuple[dict[str, Any], ...] = (
        {when: last.number, "state" if isinstance(goal, InState) else "that": goal.text},
        *({"always": each.text} for each in criteria.always),
    )
    states = tuple(name for name, _ in groupby(map(state_of, ticks)))
    value = criteria.value(simulation)
    return Solution(last.number, value, found, expectations, states, tried, before)


def _miss(planner: Planner, scenario: Scenario, question: Question, tried: int) -> NearestMiss:
    criteria = planner.problem.criteria
    failure = _replayed(scenario, question, planner.failure).failure
    seen = tuple(name for name in scenario.chart.states if name in planner.seen)
    if not planner.best:
        if failure:
            raise failure
        kept = " and ".join(each.text for each in criteria.always)
        return NearestMiss(f"no first tick keeps to {kept}", (), seen, tried, None)
    player = _replayed(scenario, question, planner.best)
    remaining = [
        f"{edge.source.name} -> {edge.target.name}: "
        f"{transition_label(edge.transition)} ({edge.transition.span})"
        for edge in criteria.heuristic.shortest_path(player.simulation.active)
    ]
    evidence = criteria.goal.evidence(player.simulation, player.last)
    nearest = f"after tick {player.last.number}, {evidence}"
    if planner.best.score.transitions == math.inf:
        nearest += ", and no transition leads to the goal from any state that was seen"
    elif remaining:
        nearest += f", {len(remaining)} transition{'s' * (len(remaining) != 1)} away"
    return NearestMiss(nearest, tuple(remaining), seen, tried, failure)


def _replayed(scenario: Scenario, question: Question, node: SearchNode | None) -> Player:
    player = Player(scenario, question)
    for row in node.path() if node else ():
        player.step(row)
    return player
