"""Prints a checked step list as a Python function.

The function takes the run. It returns None at the end of its list, or a `TransitionRequest`.
As it goes, it counts its steps and the nodes of their expressions toward the tick's limit on work.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from types import CodeType, TracebackType
from typing import Any, NamedTuple, TypeAlias, assert_never

from statecharts.schemas import Declaration, Event, Kind, Span, Then

from ...model.expressions import walk_nodes
from ...model.steps import (
    Block,
    CancelSend,
    Choose,
    Do,
    Duration,
    Emit,
    Expression,
    Freeze,
    If,
    Leave,
    Log,
    Match,
    Option,
    Phase,
    Raise,
    Send,
    Step,
    Steps,
    Transition,
    TransitionStep,
    Use,
    walk,
)
from .expressions import ExpressionPrinter

CALL_COST = 4
"""What a caller counts for running a step list. A long list counts the rest itself."""

_RECORD_COST = 40  # A note or an event, which the tick keeps in memory.
_MAX_UNCOUNTED_WORK = 200  # Most lists do less, and so pay nothing for counting.
_MAX_CHAINED_BRANCHES = 8  # Python's compiler recurses on each `elif`.
_BRANCHES_PER_GROUP = 64
_SPANS = "__spans__"
_READ_PARAMS = "p = run.params"  # Again after each transition, which may override some.
_PROLOGUE = {"v[": "v = run.vars", "p[": _READ_PARAMS, "w": "w = run.world"}


class TransitionRequest(NamedTuple):
    transition: Transition | None
    given: Mapping[str, Any] | None = None
    then: Then | None = None


Function: TypeAlias = Callable[[Any], Any]


def block_function(block: Block, declaration: Declaration, probing: bool) -> Function:
    printer = _StepPrinter(
        declaration, block if probing else None, block.phase is Phase.BEFORE_TICK
    )
    if probing:
        printer.line(0, f"run.probe.open({printer.refer(block)})", None)
    printer.steps(block.steps, 0)
    return printer.finish()


def value_function(expression: Expression, declaration: Declaration) -> Function:
    printer = _StepPrinter(declaration, None)
    printer.line(0, f"return {printer.code(expression)}", expression.span)
    return printer.finish()


def place_in(traceback: TracebackType | None) -> Span | None:
    """The span in a chart of the innermost generated line that a traceback passes through."""
    span = None
    while traceback:
        if spans := traceback.tb_frame.f_globals.get(_SPANS):
            span = spans.get(traceback.tb_lineno) or span
        traceback = traceback.tb_next
    return span


@lru_cache(maxsize=4096)
def _compile(source: str) -> CodeType:
    return compile(source, "<chart>", "exec")


class _StepPrinter:
    def __init__(
        self, declaration: Declaration, probing: Block | None, isolates: bool = False
    ) -> None:
        self.declaration = declaration
        self.probing = probing
        """The block that the code reports to a probe about, if it does."""
        self.isolates = isolates
        """A `to` in a rule ends only that rule, which is then a function of its own."""
        self.globals: dict[str, Any] = {"__builtins__": {}}
        self.expressions = ExpressionPrinter(declaration, self.globals)
        self.guards = ExpressionPrinter(declaration, self.globals, probing is not None)
        self.lines: list[tuple[str, Span | None]] = []
        self.breaks = 0
        self.uncounted = 0
        """The most work that the code can have done here, since it last counted."""

    def refer(self, value: object) -> str:
        return self.expressions.refer(value)

    def line(self, indent: int, text: str, span: Span | None) -> None:
        self.lines.append((" " * (indent + 1) + text, span))

    def finish(self) -> Function:
        if not any("p[" in text for text, _ in self.lines):
            self.lines = [each for each in self.lines if each[0].strip() != _READ_PARAMS]
        body = "\n".join(text for text, _ in self.lines)
        prologue = "; ".join(line for mark, line in _PROLOGUE.items() if mark in body) or "pass"
        code = _compile(f"def steps(run):\n {prologue}\n{body}")
        self.globals[_SPANS] = {number: span for number, (_, span) in enumerate(self.lines, 3)}
        exec(code, self.globals)
        function: Function = self.globals.pop("steps")
        return function

    def code(self, expression: Expression) -> str:
        return self.expressions.code(expression.root)

    def probed(self, method: str, subject: object, code: str) -> str:
        """`code`, with its value passing through the probe if there is one."""
        if not self.probing:
            return code
        return f"run.probe.{method}({self.refer(self.probing)}, {self.refer(subject)}, {code})"

    def mapping(self, expressions: Mapping[str, Expression]) -> str:
        return (
            "{"
            + ", ".join(f"{key!r}: {self.code(each)}" for key, each in expressions.items())
            + "}"
        )

    def record(self, kind: type[tuple[Any, ...]], fields: str) -> str:
        """Makes a named tuple, at half the cost of calling its class."""
        return f"{self.refer(tuple.__new__)}({self.refer(kind)}, ({fields}))"

    def event(self, step: Raise | Emit | Send) -> str:
        event = self.record(Event, f"{step.name!r}, {self.mapping(step.fields)}")
        makes_text = any(
            each.type.kind is Kind.STRING and each.root.children() for each in step.fields.values()
        )
        return f"run.count_text({event})" if makes_text else event

    def duration(self, duration: Duration | None) -> str:
        """Two arguments: a length, and whether it is in ticks."""
        return f"{self.code(duration.length)}, {duration.in_ticks}" if duration else "1, True"

    def count(self, step: Step, indent: int) -> None:
        expressions = list(step.expressions())
        self.uncounted += 1 + sum(1 for each in expressions for _ in walk_nodes(each.root))
        if isinstance(step, Log | Raise | Emit | Send):
            self.uncounted += _RECORD_COST
        elif isinstance(step, Choose):
            self.uncounted += 10 * len(step.options)
        if self.uncounted > _MAX_UNCOUNTED_WORK:
            span = expressions[0].span if expressions else getattr(step, "span", None)
            self.line(indent, f"run.spend({self.uncounted})", span)
            self.uncounted = 0

    def branch(self, steps: Steps, indent: int, uncounted: int) -> None:
        """Steps that may be skipped. `uncounted` is as it was before their test."""
        others, self.uncounted = self.uncounted, uncounted
        self.steps(steps, indent)
        leaves = steps and isinstance(steps[-1], TransitionStep) and not steps[-1].then
        self.uncounted = others if leaves else max(others, self.uncounted)

    def steps(self, steps: Steps, indent: int) -> None:
        start = len(self.lines)
        for step in steps:
            self.count(step, indent)
            self.step(step, indent)
        if len(self.lines) == start:
            self.line(indent, "pass", None)

    def step(self, step: Step, indent: int) -> None:
        match step:
            case Do():
                self.line(indent, self.code(step.statement), step.statement.span)
            case Log():
                self.line(indent, f"run.log({self.code(step.value)})", step.value.span)
            case Raise():
                self.line(indent, f"run.internal_queue.append({self.event(step)})", step.span)
            case Emit():
                self.line(indent, f"run.emit({self.event(step)})", step.span)
            case Send():
                target = self.code(step.target) if step.target else None
                arguments = f"{self.event(step)}, {target}, {self.duration(step.delay)}"
                self.line(indent, f"run.send({arguments})", step.span)
            case CancelSend():
                self.line(indent, f"run.cancel_send({step.name!r})", step.span)
            case Freeze():
                self.line(indent, f"run.freeze({self.duration(step.duration)})", step.span)
            case TransitionStep():
                self.transition(step, indent)
            case Leave(then="return"):
                self.leave_rule(indent)
            case Leave():
                self.line(
                    indent,
                    f"return {self.refer(TransitionRequest(None, None, step.then))}",
                    step.span,
                )
            case If():
                span = (step.when or step.chance or step).span
                self.line(indent, f"if {self.guard(step)}:", span)
                uncounted = self.uncounted
                self.branch(step.steps, indent + 1, uncounted)
                if step.otherwise:
                    self.line(indent, "else:", None)
                    self.branch(step.otherwise, indent + 1, uncounted)
            case Choose():
                self.choose(step, indent)
            case Match():
                self.match(step, indent)
            case Use():
                self.use(step, indent)
            case _:
                assert_never(step)

    def guard(self, step: If | Option) -> str:
        tests = [self.guards.condition(step.when.root)] if step.when else []
        if step.chance:
            odds = self.probed("odds", step, self.code(step.chance))
            tests.append(f"run.rng.roll() < {odds}")
        return self.probed("verdict", step, " and ".join(tests) or "True")

    def transition(self, step: TransitionStep, indent: int) -> None:
        transition = step.transition
        continues = step.then in ("continue", "return")
        then = None if continues else step.then
        if transition.given:
            arguments = f"{self.refer(transition)}, {self.mapping(transition.given)}, {then!r}"
            request = self.record(TransitionRequest, arguments)
        else:
            request = self.refer(TransitionRequest(transition, None, then))
        request = self.probed("verdict", step, request)
        span = next((each.span for each in transition.given.values()), transition.span)
        if continues:
            self.line(indent, f"run.take_transition({request})", span)
            self.line(indent, _READ_PARAMS, span)
        else:
            self.line(indent, f"return {request}", span)
        if step.then == "return":
            self.leave_rule(indent)

    def leave_rule(self, indent: int) -> None:
        self.breaks += 1
        self.line(indent, "break", None)

    def chain(self, subject: str, cases: list[tuple[str, Steps]], span: Span, indent: int) -> None:
        # Every test of `m` comes before any branch runs, so nested branches may reuse the name.
        self.line(indent, f"m = {subject}", span)
        uncounted = self.uncounted
        for index, (test, steps) in enumerate(cases):
            self.line(indent, f"{'elif' if index else 'if'} {test}:", span)
            self.branch(steps, indent + 1, uncounted)

    def switch(self, index: str, branches: Sequence[Steps], span: Span, indent: int) -> None:
        """Runs the branch that the code `index` numbers, if that is not None."""
        if len(branches) <= _MAX_CHAINED_BRANCHES:
            self.chain(index, [(f"m == {i}", it) for i, it in enumerate(branches)], span, indent)
            return
        name = f"m{indent}"
        self.line(indent, f"{name} = {index}", span)
        self.uncounted += _BRANCHES_PER_GROUP + len(branches) // _BRANCHES_PER_GROUP
        uncounted, is_grouped = self.uncounted, len(branches) > _BRANCHES_PER_GROUP
        for number, steps in enumerate(branches):
            if is_grouped and number % _BRANCHES_PER_GROUP == 0:
                group = frozenset(range(number, number + _BRANCHES_PER_GROUP))
                self.line(indent, f"if {name} in {self.refer(group)}:", span)
            self.line(indent + is_grouped, f"if {name} == {number}:", span)
            self.branch(steps, indent + is_grouped + 1, uncounted)

    def choose(self, step: Choose, indent: int) -> None:
        shares = ", ".join(
            f"({self.code(option.share) if option.share else 1} if {self.guard(option)} else None)"
            for option in step.options
        )
        choose, listed = self.refer(step), f"[{shares}]"
        if step.memory:
            listed = f"run.open_shares({choose}, {step.memory!r}, {listed})"
        chosen = f"run.rng.choose({choose}, {self.probed('shares', step, listed)})"
        if step.memory:
            chosen = f"run.remember_pick({step.memory!r}, {chosen})"
        self.switch(self.probed("outcome", step, chosen), step.children(), step.span, indent)

    def match(self, step: Match, indent: int) -> None:
        subject, span = self.probed("outcome", step, self.code(step.subject)), step.subject.span
        if len(step.cases) <= _MAX_CHAINED_BRANCHES:
            tests = (
                f"m in {self.refer(frozenset(each.values))}" if each.values else "True"
                for each in step.cases
            )
            self.chain(subject, list(zip(tests, step.children(), strict=True)), span, indent)
            return
        numbers = {value: number for number, case in enumerate(step.cases) for value in case.values}
        otherwise = None if step.cases[-1].values else len(step.cases) - 1
        index = f"{self.refer(numbers.get)}({subject}, {otherwise})"
        self.switch(index, step.children(), span, indent)

    def use(self, step: Use, indent: int) -> None:
        if not self.isolates:
            self.inline(step, indent)
        elif any(map(_ends_the_list, walk(step.steps))):
            rule = _StepPrinter(self.declaration, self.probing)
            rule.inline(step, 0)
            self.line(indent, f"if m := {self.refer(rule.finish())}(run):", step.span)
            self.line(indent + 1, "if m.then: return m", step.span)
            self.line(indent + 1, "run.take_transition(m)", step.span)
            self.line(indent, _READ_PARAMS, step.span)
        else:  # It needs no function, though it counts its work as if it had one.
            uncounted, self.uncounted, self.isolates = self.uncounted, 0, False
            self.inline(step, indent)
            self.uncounted, self.isolates = uncounted, True

    def inline(self, step: Use, indent: int) -> None:
        start, outer_breaks, self.breaks = len(self.lines), self.breaks, 0
        self.steps(step.steps, indent)
        if self.breaks:
            body = [(f" {text}", span) for text, span in self.lines[start:]]
            del self.lines[start:]
            self.line(indent, "while True:", None)
            self.lines += body
            self.line(indent + 1, "break", None)
        self.breaks = outer_breaks


def _ends_the_list(step: Step) -> bool:
    if isinstance(step, Leave):
        return step.then != "return"
    return isinstance(step, TransitionStep) and step.then not in ("continue", "return")
