"""Which states a microstep exits and enters, by the W3C SCXML algorithm. Pure functions only."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from ..model.chart import State
from ..model.steps import Block, Transition

Histories: TypeAlias = Mapping[State, tuple[State, ...]]

_ORDER = attrgetter("order")


class EnabledTransition(NamedTuple):
    """A transition selected for a microstep. Each parallel region may contribute one."""

    transitions: tuple[Transition, ...]
    """The transition taken, then any redirects."""
    targets: tuple[State, ...]
    keeps_active: bool = False
    """States that are already active stay so, as at the start and in a reload."""

    def redirected(self, state: State, transition: Transition) -> "EnabledTransition":
        """This transition, with its entry into `state` redirected along `transition`."""
        others = (
            each
            for each in self.targets
            if not state.contains(each) or any(map(each.contains, transition.targets))
        )
        targets = joinable([*transition.targets, *others])
        return EnabledTransition((*self.transitions, transition), targets, self.keeps_active)


Selection: TypeAlias = tuple[Transition | EnabledTransition, ...]
"""What a microstep takes. A transition that is taken as it is written stands for itself."""


def _enabled(selected: Transition | EnabledTransition) -> EnabledTransition:
    if isinstance(selected, Transition):
        return EnabledTransition((selected,), selected.targets)
    return selected


@dataclass(frozen=True)
class Microstep:
    domains: Mapping[EnabledTransition, State | None]
    """Each transition that no other preempts, with its domain; None if it is targetless."""
    exits: tuple[State, ...]
    entries: tuple[State, ...]
    active: tuple[State, ...]
    recorded: Histories
    """The new values of the history states of the exited groups."""
    resumed: Mapping[State, State]
    """Each entered state that a resuming history state restores, with that history state."""
    redirects: tuple[tuple[EnabledTransition, State], ...]
    """The entered states whose `redirect` must run: targets and defaults, not their ancestors."""
    read_history: frozenset[State]
    """The history states that it depends on. It is valid only while their values stay the same."""

    @property
    def transitions(self) -> tuple[Transition, ...]:
        return tuple(each for enabled in self.domains for each in enabled.transitions)

    @property
    def effects(self) -> list[Block]:
        return [each.effect for each in self.transitions if each.effect]


def in_order(states: Iterable[State]) -> tuple[State, ...]:
    return tuple(sorted(states, key=_ORDER))


def joinable(states: Iterable[State]) -> tuple[State, ...]:
    """Those of `states` that can be active together. The earlier wins."""
    kept: dict[State, None] = {}
    active_child: dict[State | None, State] = {}
    for state in states:
        path = {each.parent: each for each in state.ancestors[1:] if not _is_region(each)}
        if all(active_child.get(group, child) is child for group, child in path.items()):
            active_child |= path
            kept[state] = None
    return tuple(kept)


def plan_microstep(
    active: tuple[State, ...], selection: Selection, histories: Histories
) -> Microstep:
    """`active` is in document order."""
    selected, reader = [*map(_enabled, selection)], _HistoryReader(histories)
    if selected[0].keeps_active:
        return _plan_keeping_active(active, selected[0], reader)
    domains = _remove_conflicts(
        {enabled: _transition_domain(enabled, active, reader) for enabled in selected}
    )
    with_targets = {enabled: domain for enabled, domain in domains.items() if domain}
    exits = {state for domain in with_targets.values() for state in _inside(domain, active)}
    reader.recorded = _record_history(exits, active)
    entry_set = _EntrySet(reader)
    for enabled, domain in with_targets.items():
        entry_set.add(enabled, domain)
    return entry_set.microstep(domains, exits, active)


class _HistoryReader:
    """The values of history states, with a note of which were read."""

    def __init__(self, histories: Histories) -> None:
        self._histories = histories
        self.recorded: Histories = {}
        self.read: set[State] = set()

    def value(self, history: State) -> tuple[State, ...]:
        self.read.add(history)
        return self.recorded.get(history, self._histories.get(history, ()))


def _is_region(state: State) -> bool:
    return bool(state.parent and state.parent.parallel)


def _inside(group: State, active: tuple[State, ...]) -> tuple[State, ...]:
    first = bisect_right(active, group.order, key=_ORDER)
    return active[first : bisect_right(active, group.last, first, key=_ORDER)]


def _is_active(state: State, active: tuple[State, ...]) -> bool:
    index = bisect_left(active, state.order, key=_ORDER)
    return index < len(active) and active[index] is state


def _plan_keeping_active(
    active: tuple[State, ...], enabled: EnabledTransition, histories: _HistoryReader
) -> Microstep:
    root, present = enabled.targets[0].ancestors[0], set(active)
    entry_set = _EntrySet(histories)
    entry_set.entered.append(root)
    entry_set.add(enabled, root)
    exits = present - set(entry_set.entered)
    entry_set.entered = [state for state in entry_set.entered if state not in present]
    entry_set.redirects = [each for each in entry_set.redirects if each[1] not in present]
    return entry_set.microstep({enabled: root}, exits, active)


def _effective_targets(targets: Iterable[State], histories: _HistoryReader) -> Iterator[State]:
    for target in targets:
        if target.history:
            yield from _effective_targets(histories.value(target) or target.initial, histories)
        else:
            yield target


def _transition_domain(
    enabled: EnabledTransition, active: tuple[State, ...], histories: _HistoryReader
) -> State | None:
    if not enabled.targets:
        return None
    transition = enabled.transitions[0]
    targets = list(_effective_targets(enabled.targets, histories))
    for state in reversed(transition.source.ancestors[1:]):
        may_stay = not transition.reenter if state is transition.source else not state.parallel
        surrounds = all(state is not each and state.contains(each) for each in targets)
        # After `then: continue`, the source and its groups may already have been left.
        if may_stay and surrounds and _is_active(state, active):
            return state
    return transition.source.ancestors[0]


def _remove_conflicts(
    domains: dict[EnabledTransition, State | None],
) -> dict[EnabledTransition, State | None]:
    """Of two transitions that exit the same state, the inner source wins, or else the earlier."""
    kept: dict[EnabledTransition, State | None] = {}
    by_domain: dict[State, EnabledTransition] = {}
    within: dict[State, dict[State, None]] = {}  # The kept domains that each state contains.
    for enabled, domain in domains.items():
        if domain:
            around = [each for each in domain.ancestors[:-1] if each in by_domain]
            inside, source = within.get(domain, {}), enabled.transitions[0].source
            rivals = (by_domain[each].transitions[0].source for each in chain(around, inside))
            if not all(rival.contains(source) for rival in rivals):
                continue
            for preempted in [*around, *inside]:
                del kept[by_domain.pop(preempted)]
                for state in preempted.ancestors:
                    del within[state][preempted]
            by_domain[domain] = enabled
            for state in domain.ancestors:
                within.setdefault(state, {})[domain] = None
        kept[enabled] = domain
    return kept


def _record_history(exits: Iterable[State], active: tuple[State, ...]) -> Histories:
    return {
        history: tuple(
            state
            for state in _inside(group, active)
            if history.history == "deep" or state.parent is group
        )
        for group in in_order(exits)
        for history in group.histories
    }


class _EntrySet:
    """Computes the states to enter: from a domain down to the targets, then initial states."""

    def __init__(self, histories: _HistoryReader) -> None:
        self.histories = histories
        self.entered: list[State] = []
        self.resumed: dict[State, State] = {}
        self.redirects: list[tuple[EnabledTransition, State]] = []
        self._wanted: dict[State | None, State] = {}
        """Each group's first child on the way to a target."""
        self._passed: set[State] = set()

    def add(self, enabled: EnabledTransition, domain: State) -> None:
        self._want(enabled.targets)
        self._descend(domain, enabled)

    def microstep(
        self,
        domains: Mapping[EnabledTransition, State | None],
        exits: set[State],
        active: tuple[State, ...],
    ) -> Microstep:
        return Microstep(
            domains,
            in_order(exits)[::-1],
            in_order(self.entered),
            in_order({*active} - exits | {*self.entered}),
            self.histories.recorded,
            self.resumed,
            tuple(self.redirects),
            frozenset(self.histories.read),
        )

    def _want(self, targets: tuple[State, ...]) -> None:
        named = set(targets)
        for target in targets:
            if target.history:
                restored = self.histories.value(target)
                self._want(restored or target.initial)
                if target.resume:
                    self.resumed.update(dict.fromkeys(restored, target))
                continue
            for state in target.ancestors:
                if state.order <= self._wanted.get(state.parent, state).order:
                    self._wanted[state.parent] = state
                if state not in named:
                    self._passed.add(state)

    def _descend(self, state: State, enabled: EnabledTransition) -> None:
        if not state.children:
            return
        if state not in self._wanted:
            self._want(state.initial)
        for child in state.children if state.parallel else [self._wanted[state]]:
            self.entered.append(child)
            if child.redirect and child not in self._passed and child not in self.resumed:
                self.redirects.append((enabled, child))
            self._descend(child, enabled)
