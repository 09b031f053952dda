"""From a chart's files to a `CompileResult`."""

import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from statecharts.schemas import (
    Assembler,
    ChartError,
    ChartModel,
    Code,
    Dependencies,
    Diagnostic,
    Map,
    Report,
    World,
    budgeted,
    chart_error,
    declaration_of,
    find_file,
    importers,
    relative_path,
    salvage,
)

from ..garbage import collector_paused
from ..model.chart import Chart
from ..model.definitions import Definition
from ..model.symbols import SymbolIndex
from .allowances import read_allowances
from .checks import check_cycles, value_checks
from .definitions import check_definitions, hide_definitions, read_definitions, with_usage
from .events import declare_events
from .incremental import CompileCache, are_the_same, compile_states
from .indexer import Indexer
from .missing_world import with_missing_world
from .params import declare_params, report_unread, state_parameters, yield_newer_params
from .persistence import persisted_vars
from .rules import read_rules
from .scope import Environment
from .sprites import sprite_checks
from .state_tree import build_tree
from .step_compiler import StepCompiler
from .worlds import WorldChoice, named_world, world_class

_MAX_CACHED_CHARTS = 4
_Kept = TypeVar("_Kept")


@dataclass(frozen=True)
class CompileResult:
    chart: Chart | None
    """None if there is an error."""
    diagnostics: tuple[Diagnostic, ...]
    dependencies: Dependencies
    """The files that were read, or tried."""
    _build_index: Callable[[], SymbolIndex] = field(repr=False)

    @cached_property
    def index(self) -> SymbolIndex:
        """With errors, it holds as much as the compiler could resolve."""
        with collector_paused():
            return self._build_index()

    def chart_or_raise(self) -> Chart:
        if self.chart is None:
            raise ChartError(self.diagnostics)
        return self.chart


class _Draft(NamedTuple):
    """A chart of unsaved text. An edit is checked before it is saved, and need not be again."""

    chart: Chart
    documents: list[Map]
    indexer: Indexer

    def is_saved(self, assembler: Assembler, world: type[World] | None) -> bool:
        """Not if it read other files too, such as sprites, which may have changed since."""
        return (
            self.chart.given_world is world
            and self.chart.dependencies.files.keys() == assembler.read.files.keys()
            and are_the_same(self.documents, assembler.documents)
        )


class Compiler:
    """Keep one to compile the same chart again: it reuses the states that an edit left alone.

    Threads may share it, and take turns.
    """

    def __init__(self) -> None:
        self._caches: dict[Path, CompileCache] = {}
        self._results: dict[Path, CompileResult] = {}
        self._drafts: dict[Path, _Draft] = {}
        self._lock = threading.RLock()

    def compile(
        self,
        path: Path,
        world: WorldChoice | None = None,
        drafts: Mapping[Path, str] | None = None,
    ) -> CompileResult:
        """`world` replaces the world that the chart names. `drafts` stand in for files' text."""
        report, dependencies, chart = Report(), Dependencies(), None
        assembler = Assembler(report, dependencies, dict(drafts or {}))
        indexer = Indexer(assembler.documents)
        with self._lock, collector_paused(), report.collecting(), budgeted():
            document = assembler.chart(path)
            given_world = world_class(world) if world else None
            draft = self._drafts.pop(path, None)
            if draft and not drafts and draft.is_saved(assembler, given_world):
                chart, indexer = replace(draft.chart, dependencies=dependencies), draft.indexer
                chart.params.sprites.dependencies = dependencies
            else:
                chart = self._compile(document, path, given_world, assembler, indexer)
            if drafts:
                _remember(self._drafts, path, _Draft(chart, assembler.documents, indexer))
        diagnostics = chart.warnings if chart else tuple(report.problems)
        if not (chart or world or any("world" in each for each in assembler.documents)):
            diagnostics = with_missing_world(diagnostics)
        if not (chart or drafts) and (problem := importers.wrong_format(path)):
            diagnostics = (problem,)
        result = CompileResult(chart, diagnostics, dependencies, indexer.build)
        if chart and not drafts:
            with self._lock:
                _remember(self._results, path, result)
        return result

    def result_of(self, chart: Chart) -> CompileResult | None:
        """What a chart came from, if it is the last that this compiler read from its files."""
        result = self._results.get(chart.path)
        return result if result and result.chart and result.chart.root is chart.root else None

    def _compile(
        self,
        document: Map,
        path: Path,
        world: type[World] | None,
        assembler: Assembler,
        indexer: Indexer,
    ) -> Chart:
        report = assembler.report
        for key, kind in (("chart", "scenario"), ("actors", "scene")):
            if key in document and "states" not in document:
                message = f"this is a {kind}, where a chart is needed"
                raise chart_error(Code.WRONG_FILE_KIND, document.key_spans[key], message)
        model = salvage(ChartModel, document, report)
        declaration = declaration_of(
            world or named_world(model.world, model.span("world"), assembler.read)
        )
        flags = {str(name): bits or 0 for name, bits in model.flags.items()}
        environment = indexer.environment = Environment(declaration, model.rate, flags=flags)
        environment.references = indexer.references
        environment.budget = assembler.budget
        own_events = declare_events(model, declaration, report)
        environment.events = {**declaration.events, **own_events}
        environment.own_events = set(own_events)

        environment.definitions = read_definitions(model.node.get("define") or {}, report)
        section = model.node["params"] if model.params else {}
        hide_definitions(model, section, environment)
        mistyped = yield_newer_params(section, environment)
        params = declare_params(section, environment, model.span("world"), report)
        for name in params.keys() & set(declaration.columns):
            message = f"'{name}' is already a fact of the world"
            report.error(Code.NAME_CONFLICT, params[name].span, message, "rename the param")
        own_params = {name for name, each in params.items() if each.span}
        models = indexer.states = build_tree(model, environment, own_params, report)
        check_definitions(params, models, environment, report)
        states = {state.name: state for state in models if state.parent}
        steps = StepCompiler(states, read_rules(model, report), params, environment, report)
        cache = compile_states(models, steps, self._caches.get(path), indexer.references)
        report_unread(mistyped, indexer.references, report)
        params.state_parameters.update((it.name, it) for it in state_parameters(models, params))
        params.checks += (check for state in models for check in value_checks(state))
        params.sprites.dependencies = assembler.read
        params.checks += sprite_checks(declaration, models)
        params.check(report)
        check_cycles(states, report)
        allowances = read_allowances(models, report)
        persist = persisted_vars(model, next(iter(models)), report)
        report.raise_errors()
        _remember(self._caches, path, cache)

        return Chart(
            name=model.name or path.stem,
            path=path,
            rate=model.rate,
            world_name=world.__name__ if world else str(model.world),
            given_world=world,
            declaration=environment.declaration,
            level=relative_path(model.level, model.span("level")) if model.level else None,
            root=next(iter(models)),
            states=states,
            params=params,
            flags=flags,
            rules={name: rule.header.span for name, rule in steps.rules.items()},
            events=environment.events,
            definitions=with_usage(environment, indexer.references),
            hidden_definitions=environment.hidden_definitions,
            templates={
                name: Definition(it.signature.text, it.body.span, it.signature.span, it.is_used)
                for name, it in assembler.templates.items()
            },
            persist=persist,
            author=str(model.author),
            license=str(model.license),
            dependencies=assembler.read,
            allowances=allowances,
            warnings=allowances.filter(report.problems),
        )


def _remember(known: dict[Path, _Kept], path: Path, latest: _Kept) -> None:
    known.pop(path, None)
    known[path] = latest
    if len(known) > _MAX_CACHED_CHARTS:
        del known[next(iter(known))]


def load(chart: str | os.PathLike[str], *, world: WorldChoice | None = None) -> Chart:
    """Loads a bundled chart by name, or a file. Raises `ChartError`, with every problem found.

    `world` takes the place of the world that the chart names.
    """
    return Compiler().compile(find_file(chart), world).chart_or_raise()
