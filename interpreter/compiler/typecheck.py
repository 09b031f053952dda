"""Checks one expression's names and types, and turns its syntax tree into typed nodes."""

import ast
import re
from dataclasses import replace
from typing import assert_never

from statecharts.schemas import (
    ChartError,
    Code,
    Kind,
    OpenFields,
    Type,
    is_bundled,
    limits,
    suggest,
)

from ..backends.evaluator import Evaluator
from ..model.definitions import Definition
from ..model.expressions import (
    Assignment,
    CallStatement,
    Conditional,
    Constant,
    EventField,
    EventName,
    FactRef,
    FormatString,
    Index,
    ListOf,
    Logical,
    LogicalOperator,
    Node,
    Not,
    ParamRef,
    StateAge,
    Statement,
    TickNumber,
    VarRef,
)
from ..model.steps import Call
from ..model.symbols import SymbolKind
from ..runtime.intrinsics import EvaluationError
from . import operators
from .advice import advice_on_name, advice_on_step, advice_on_string
from .calls import check_call
from .parser import Fragment, SourceText, boolean_named, dotted_name
from .scope import AGES, INLINING, Scope
from .types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    NONE,
    STRING,
    TypeCheckError,
    as_condition,
    as_number,
    bounded,
    check_assignable,
    check_magnitude,
    check_number,
    coerce,
    common_type,
    constant,
    field_type,
    item_type,
)

_Declared = VarRef | FactRef | ParamRef | TickNumber
_FORMAT = re.compile(r"(\.\df|0\dd)?")


class TypeChecker:
    """Checks one `source`, and notes what it mentions. Its methods raise `ChartError`."""

    def __init__(self, source: SourceText, scope: Scope) -> None:
        self.source = source
        self.scope = scope
        self.environment = scope.environment
        self.params: set[str] = set()
        self.vars: set[str] = set()
        self.calls: list[Call] = []
        self.is_static = True
        self.uses_arguments = not source.is_as_written
        self._parts = 0
        self._depth = 0
        self._in_definition = False

    def value(self, tree: ast.expr, hint: Type | None = None) -> Node:
        """`hint` is the type that would fit. It lets the names of its choices go unquoted."""
        return self._visit(tree, hint, is_condition=False)

    def condition(self, tree: ast.expr) -> Node:
        return self._visit(tree, None, is_condition=True)

    def typed(self, tree: ast.expr, wanted: Type) -> Node:
        node = self.value(tree, wanted)
        try:
            return coerce(node, wanted, self.environment)
        except TypeCheckError as error:
            raise self.source.error(error.code, tree, error.message, error.suggestion) from None

    def statement(self, tree: ast.stmt) -> Statement:
        origin = Fragment(self.source, tree)
        match tree:
            case ast.Expr(ast.Call() as call):
                return CallStatement(NONE, origin, self.value(call))
            case ast.Assign([name], value):
                pass
            case ast.AugAssign(name, operator, operand):
                value = ast.copy_location(ast.BinOp(name, operator, operand), operand)
            case _:
                message = "a step written as text should be an assignment or a call"
                advice = advice_on_step(tree, self.source.text, self.environment)
                raise self.source.error(Code.INVALID_STEP, tree, message, advice)
        target = self._target(name)
        return Assignment(NONE, origin, target, self.typed(value, target.type))

    def fold(self, node: Node, *operands: Node) -> Node:
        """`node` as a constant, if its operands are. A division by zero is left to the run."""
        if not all(isinstance(each, Constant) for each in operands):
            return node
        try:
            value = Evaluator(self.environment.number, {}).value(node)
        except ZeroDivisionError:
            return node
        except (EvaluationError, ArithmeticError, ValueError) as error:
            raise TypeCheckError(Code.ARITHMETIC, str(error)) from None
        if node.type.is_number:
            check_magnitude(value)
        return constant(value, node.origin, self.environment, node.type)

    def _visit(self, tree: ast.expr, hint: Type | None, is_condition: bool) -> Node:
        self._parts += 1
        self.environment.budget.spend(1, self.source.span, INLINING)
        self._depth += 1
        if self._depth > limits.MAX_EXPRESSION_DEPTH:
            raise self.source.too_deep()
        outer = self.source, self.scope
        if isinstance(tree, ast.Name) and tree.id in self.scope.arguments:
            self.uses_arguments = True
            tree, self.source, scope = self.scope.follow(tree, self.source)
            self.scope = self.scope._replace(arguments=scope.arguments)
        try:
            if self._parts > limits.MAX_EXPRESSION_PARTS:
                limit = f"{limits.MAX_EXPRESSION_PARTS:,} parts"
                raise TypeCheckError(
                    Code.LIMIT_EXCEEDED,
                    f"with its arguments and definitions, this is past the limit of {limit}",
                )
            if isinstance(tree, ast.BoolOp):
                node = self._logical(tree)
                return node if is_condition else coerce(node, BOOL, self.environment)
            node = self._check(tree, hint)
            return as_condition(node) if is_condition else node
        except TypeCheckError as error:
            raise self.source.error(error.code, tree, error.message, error.suggestion) from None
        finally:
            self.source, self.scope = outer
            self._depth -= 1

    def _check(self, tree: ast.expr, hint: Type | None) -> Node:
        origin = Fragment(self.source, tree)
        match tree:
            case ast.Name() | ast.Attribute():
                return self._name(dotted_name(tree), origin, hint)
            case ast.Constant(bool() | int() | float() | str() as literal):
                return constant(literal, origin, self.environment)
            case ast.Call():
                return check_call(self, tree, hint)
            case ast.Compare():
                operands = [self.value(tree.left)]
                for each in tree.comparators:
                    operands.append(self.value(each, operands[-1].type))
                return self.fold(operators.comparison(tree.ops, operands, origin), *operands)
            case ast.BinOp():
                left, right = self.value(tree.left), self.value(tree.right)
                return self.fold(operators.binary(tree.op, left, right, origin), left, right)
            case ast.UnaryOp(ast.Not()):
                operand = self.condition(tree.operand)
                return self.fold(Not(BOOL, origin, operand), operand)
            case ast.UnaryOp():
                operand = self.value(tree.operand)
                return self.fold(operators.unary(tree.op, operand, origin), operand)
            case ast.IfExp():
                return self._conditional(tree, origin, hint)
            case ast.List(elements) | ast.Tuple(elements):
                item_hint = hint and (hint.item or hint)
                return self._list([self.value(each, item_hint) for each in elements], origin)
            case ast.JoinedStr():
                return self._format_string(tree, origin)
            case ast.Subscript():
                items, index = self.value(tree.value, hint), as_number(self.value(tree.slice))
                return Index(item_type(items.type), origin, items, index)
        raise TypeCheckError(Code.EXPRESSION_SYNTAX, "charts have no such expression")

    def _logical(self, tree: ast.BoolOp) -> Node:
        origin = Fragment(self.source, tree)
        decisive = isinstance(tree.op, ast.Or)
        operands: list[Node] = []
        for operand in [self.condition(each) for each in tree.values]:
            if not isinstance(operand, Constant):
                operands.append(operand)
            elif operand.value is decisive:
                if not operands:
                    return Constant(BOOL, origin, decisive)
                operands.append(operand)
        if len(operands) < 2:
            return operands[0] if operands else Constant(BOOL, origin, not decisive)
        operator = LogicalOperator.OR if decisive else LogicalOperator.AND
        return Logical(BOOL, origin, operator, tuple(operands))

    def _conditional(self, tree: ast.IfExp, origin: Fragment, hint: Type | None) -> Node:
        test = self.condition(tree.test)
        if_true, if_false = self.value(tree.body, hint), self.value(tree.orelse, hint)
        common = common_type([if_true.type, if_false.type])
        if isinstance(test, Constant):
            return if_true if test.value else if_false
        return Conditional(common, origin, test, if_true, if_false)

    def _list(self, items: list[Node], origin: Fragment) -> Node:
        common = common_type([each.type for each in items])
        if common.kind in (Kind.LIST, Kind.NONE):
            raise TypeCheckError(
                Code.TYPE_MISMATCH, "a list holds only numbers, strings or booleans"
            )
        node = ListOf(Type(Kind.LIST, item=common), origin, tuple(map(bounded, items)))
        return self.fold(node, *items)

    def _format_string(self, tree: ast.JoinedStr, origin: Fragment) -> Node:
        parts, formats = [], []
        for each in tree.values:
            spec = _format_of(each) if isinstance(each, ast.FormattedValue) else ""
            part = self.value(each.value if isinstance(each, ast.FormattedValue) else each)
            if spec:
                check_number(part.type)
            check_assignable(part.type, ANY)
            parts.append(coerce(part, BOOL, self.environment) if part.type == BOOL else part)
            formats.append(spec)
        node = FormatString(STRING, origin, tuple(map(bounded, parts)), tuple(formats))
        return self.fold(node, *parts)

    def _name(self, name: str | None, origin: Fragment, hint: Type | None) -> Node:
        if name is None:
            raise TypeCheckError(Code.UNKNOWN_NAME, "only declared names can follow a '.'")
        if (boolean := boolean_named(name)) is not None:
            return Constant(BOOL, origin, boolean)
        choices = (hint.item or hint).choices or frozenset() if hint else frozenset()
        hidden = self.environment.hidden_definitions.get(name)
        if hidden and name not in choices and is_bundled(self.source.span.path):
            return self._inlined(name, hidden, origin, hint)
        declared = self._declared(name, origin)
        if name in choices and not self._hides_a_choice(declared):
            self.environment.record(None, name, *origin)
            return Constant(STRING, origin, name)
        if declared:
            self._note_use(declared, origin)
            return declared
        if definition := self.environment.definitions.get(name):
            return self._inlined(name, definition, origin, hint)
        if name == "rate":
            return constant(self.environment.rate, origin, self.environment)
        if name in AGES:
            return self._age(name, origin)
        if name.startswith("event."):
            self.is_static = False
            return self._event_field(name.removeprefix("event."), origin)
        if hint and hint.kind is Kind.STRING and not choices:
            advice = advice_on_string(name, self.scope)
        else:
            advice = self._advice_on_name(name, origin, choices)
        raise TypeCheckError(Code.UNKNOWN_NAME, f"unknown name '{name}'", advice)

    def _hides_a_choice(self, declared: _Declared | None) -> bool:
        facts = self.environment.declaration.facts
        is_newer = isinstance(declared, FactRef) and facts[declared.name].is_newer
        return bool(declared and declared.type.kind is Kind.STRING) and not is_newer

    def _inlined(
        self, name: str, definition: Definition, origin: Fragment, hint: Type | None
    ) -> Node:
        self.environment.record(SymbolKind.DEFINITION, name, *origin)
        outer = self.source, self.scope, self._in_definition
        names_use = not self._in_definition and name not in self.environment.faulty_definitions
        self.source = SourceText(definition.text, definition.span)
        self.scope, self._in_definition = self.scope._replace(arguments={}), True
        try:
            return self.value(self.source.expression(), hint)
        except ChartError as error:
            if not names_use:
                raise
            (problem,) = error.problems
            message = f"{problem.message} (as '{name}' is used at {origin.span})"
            raise ChartError([replace(problem, message=message, related=(origin.span,))]) from None
        finally:
            self.source, self.scope, self._in_definition = outer

    def _declared(self, name: str, origin: Fragment) -> _Declared | None:
        variable, param = self.scope.vars.get(name), self.environment.params.get(name)
        if (variable or param) and not self._keeps_bundled_meaning(name):
            if variable:
                return VarRef(variable.type, origin, variable.key)
            if param:
                return ParamRef(param, origin, name)
        if name in self.environment.definitions:
            return None
        if fact := self.environment.declaration.facts.get(name):
            return FactRef(fact.type, origin, name)
        return TickNumber(INT, origin) if name == "tick" and self.scope.is_watch else None

    def _keeps_bundled_meaning(self, name: str) -> bool:
        """A user's var or param hides an age or a bundled fact only from their own steps."""
        fact = self.environment.declaration.facts.get(name)
        is_ours = fact.owner.__module__.startswith("statecharts.physics.") if fact else name in AGES
        return is_ours and is_bundled(self.source.span.path)

    def _note_use(self, node: _Declared, origin: Fragment) -> None:
        self.is_static &= isinstance(node, ParamRef)
        match node:
            case FactRef():
                self.environment.record(SymbolKind.FACT, node.name, *origin)
            case VarRef():
                self.vars.add(node.key)
                self.environment.record(SymbolKind.VAR, node.key, *origin)
            case ParamRef():
                self.params.add(node.name)
                is_defined = node.name in self.environment.definitions
                kind = SymbolKind.DEFINITION if is_defined else SymbolKind.PARAM
                self.environment.record(kind, node.name, *origin)
            case TickNumber():
                pass
            case _:
                assert_never(node)

    def _age(self, name: str, origin: Fragment) -> Node:
        if (state := self.scope.state) is None:
            raise TypeCheckError(
                Code.UNKNOWN_NAME,
                f"'{name}' has a value only in the steps of an active state",
            )
        self.is_static = False
        if name == "ticks_in_state":
            return StateAge(INT, origin, state, None)
        return StateAge(FLOAT, origin, state, self.environment.rate)

    def _event_field(self, name: str, origin: Fragment) -> Node:
        if not self.scope.has_event:
            raise TypeCheckError(
                Code.UNKNOWN_FIELD, "there is no event here", "store its field in a var, under 'on'"
            )
        if name == "name":
            return EventName(STRING, origin)
        fields = self.scope.event_fields
        if not (isinstance(fields, OpenFields | None) or name in fields or name == "sender"):
            raise TypeCheckError(
                Code.UNKNOWN_FIELD,
                f"this event has no field '{name}'",
                suggest(name, ["name", *fields]),
            )
        self.environment.record(SymbolKind.FIELD, name, *origin)
        return EventField(field_type(fields, name), origin, name)

    def _target(self, tree: ast.expr) -> VarRef | FactRef:
        tree, source, _ = self.scope.follow(tree, self.source)
        name, origin = dotted_name(tree), Fragment(source, tree)
        if not name:
            raise source.error(Code.NOT_ASSIGNABLE, tree, "only a var or a fact can be assigned")
        if name in self.environment.definitions:
            message = f"the definition '{name}' cannot be assigned"
            raise source.error(Code.NOT_ASSIGNABLE, tree, message, "use a var")
        if not (target := self._declared(name, origin)):
            advice = self._advice_on_name(name, origin, frozenset())
            raise source.error(Code.UNKNOWN_NAME, tree, f"unknown name '{name}'", advice)
        self._note_use(target, origin)
        if isinstance(target, ParamRef | TickNumber):
            message = f"the param '{name}' cannot be assigned"
            advice = "use a var, or override it in a state's 'params'"
            raise source.error(Code.NOT_ASSIGNABLE, tree, message, advice)
        if isinstance(target, FactRef) and not self.environment.declaration.facts[name].writable:
            message = f"the fact '{name}' cannot be assigned"
            raise source.error(Code.NOT_ASSIGNABLE, tree, message, "the world sets it")
        return target

    def _advice_on_name(self, name: str, origin: Fragment, choices: frozenset[str]) -> str:
        return advice_on_name(
            name, self.scope, choices, lambda bare: self._declared(bare, origin) is not None
        )


def _format_of(value: ast.FormattedValue) -> str:
    """What follows the colon in `{x:.2f}`."""
    pieces = value.format_spec.values if isinstance(value.format_spec, ast.JoinedStr) else []
    spec = "".join(str(getattr(each, "value", each)) for each in pieces)
    if value.conversion != -1 or not _FORMAT.fullmatch(spec):
        advice = "write {x}, {x:.2f} for two decimals, or {x:03d} for three digits"
        raise TypeCheckError(Code.EXPRESSION_SYNTAX, "charts have no such format", advice)
    return spec
