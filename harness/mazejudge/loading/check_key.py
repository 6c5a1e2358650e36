"""Keys a Python `check` by the code that can reach it, so that other edits rerun no solution.

The key covers problem.py's syntax tree, less the statements that provably cannot matter: those
that only bind names, where nothing that stays mentions those names. In any doubt a statement stays.
"""

import ast
import builtins
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mazejudge.base.errors import UsageError
from mazejudge.base.files import read_bytes
from mazejudge.base.reads import ReadLog, are_current, stamp
from mazejudge.model.problem import Provenance

_FOR_CHECKING = ("check", "read")
# Through these, code can reach a name without mentioning it.
_INDIRECT = frozenset(
    """globals vars locals eval exec __import__ import_module modules inspect gc builtins _getframe
    __globals__ __builtins__ __code__ __dict__ __annotations__""".split()  # noqa: SIM905
)
_HARMLESS_CALLS = ("range", "len", "str", "int", "min", "max", "tuple", "enumerate", "zip")


@dataclass(eq=False)
class _CheckLog(ReadLog):
    """Python code may read a file once and remember it, so what one log is told, both are."""

    twin: ReadLog | None = None

    def add(self, stamps: Mapping[str, str]) -> None:
        super().add(stamps)
        if self.twin:
            ReadLog.add(self.twin, stamps)


def with_check_log(
    whole: ReadLog, provenance: Provenance, names: Sequence[str]
) -> tuple[ReadLog, ReadLog]:
    """The log of the whole problem, and that of its `check`. `names` are those of its files."""
    assert provenance.path
    modules = sorted(provenance.modules.values())
    try:
        main, *others = (ast.parse(read_bytes(file)) for file in (provenance.path, *modules))
        is_indirect = any(_mentions(tree) & _INDIRECT for tree in others)
        parts = [*(main.body if is_indirect else _reaching_check(main)), *others]
        code = [ast.dump(part) for part in parts]
    except (SyntaxError, ValueError, RecursionError, UsageError):
        return whole, whole
    if not (whole.file and are_current(provenance.reads)):
        return whole, whole
    place = repr((provenance.path, modules, names, sys.version, sys.prefix, __file__))
    own = ReadLog.open("check", place, *code)
    covered = {str(file) for file in (provenance.path, *modules)}
    stamps = {file: provenance.reads.get(file) or stamp(file) for file in whole.listed - covered}
    own.add(stamps)
    first, second = (_CheckLog(log.key, log.is_new, log.file, log.listed) for log in (whole, own))
    first.twin, second.twin = second, first
    return first, second


def _reaching_check(module: ast.Module) -> list[ast.stmt]:
    statements = module.body[ast.get_docstring(module) is not None :]
    harmless = _harmless_callees(statements)
    kept = _closure([_trimmed(each, harmless) for each in _one_name_each(statements)], harmless)
    mentioned = set().union(*map(_mentions, kept))
    return module.body if mentioned & {"PROBLEM", "__doc__", *_INDIRECT} else kept


def _closure(statements: list[ast.stmt], harmless: set[str]) -> list[ast.stmt]:
    """Those that do more than bind a name, and those that bind a name which they need."""
    binders: dict[str | None, list[ast.stmt]] = {}
    for statement in statements:
        binders.setdefault(_only_binds(statement, harmless), []).append(statement)
    kept = [*binders.pop(None, ()), *binders.pop("PROBLEM", ())]
    for statement in kept:  # It grows meanwhile.
        for name in _mentions(statement):
            kept += binders.pop(name, ())
    chosen = set(kept)
    return [each for each in statements if each in chosen]


def _one_name_each(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for each in statements:
        if isinstance(each, ast.ImportFrom) and each.module == "mazejudge":
            yield from (ast.ImportFrom(each.module, [alias], 0) for alias in each.names)
        else:
            yield each


def _harmless_callees(statements: list[ast.stmt]) -> set[str]:
    """Our own records and a few built-ins, unless the file may give their names another meaning."""
    ours, rebound = set(), set()
    for node in (node for each in statements for node in ast.walk(each)):
        if isinstance(node, ast.ImportFrom) and node.module == "mazejudge":
            ours |= {each.name for each in node.names if each.name.istitle() and not each.asname}
        elif isinstance(node, ast.Import | ast.ImportFrom):
            rebound |= {each.asname or each.name for each in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            rebound.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            rebound.add(node.id)
    return set() if "*" in rebound else ours.union(_HARMLESS_CALLS) - rebound


def _trimmed(statement: ast.stmt, harmless: set[str]) -> ast.stmt:
    """`PROBLEM = Problem(...)` without the arguments that have no part in checking."""
    match statement:
        case ast.Assign([ast.Name("PROBLEM") as target], ast.Call(ast.Name("Problem")) as call):
            if "Problem" in harmless:
                needed = [
                    each
                    for each in call.keywords
                    if each.arg in (None, *_FOR_CHECKING) or _may_act(each.value, harmless)
                ]
                return ast.Assign([target], ast.Call(call.func, call.args, needed))
    return statement


def _only_binds(statement: ast.stmt, harmless: set[str]) -> str | None:
    """The name that it binds, if that is all that running it does."""
    match statement:
        case ast.FunctionDef(name=name, args=arguments, decorator_list=[]):
            return None if _may_act(arguments, harmless) else name
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
            return None if value is None or _may_act(value, harmless) else name
        case ast.ImportFrom("mazejudge", [alias]) if alias.name != "*":
            return alias.asname or alias.name
    return None


def _may_act(node: ast.AST, harmless: set[str]) -> bool:
    """Whether evaluating it may change anything. A lambda's body does not run yet."""
    match node:
        case ast.Lambda(arguments):
            return _may_act(arguments, harmless)
        case ast.NamedExpr():
            return True
        case ast.Call(ast.Name(name), keywords=keywords) if name in harmless:
            if keywords and hasattr(builtins, name):  # As `key=`, it may be given a function.
                return True
        case ast.Call():
            return True
    return any(_may_act(child, harmless) for child in ast.iter_child_nodes(node))


def _mentions(tree: ast.AST) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            names.add(node.target.id)
        elif isinstance(node, ast.Attribute | ast.alias):
            names |= _INDIRECT & {node.attr if isinstance(node, ast.Attribute) else node.name}
    return names
