"""Call a Python file's function on each case. Cases come on descriptor 4 and answers leave on 3.

The file runs one statement at a time, so that one which fails or tests costs only itself.
"""

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any

path, data, protocol = sys.argv[1:]
name = os.environ.get("JUDGE_FUNCTION", "solve")
sys.argv, sys.path[0] = [path, data], os.path.dirname(path)
module = sys.modules["solution"] = type(sys)("solution")
module.__file__ = path
scope = vars(module)
_TEST_LIBRARIES = {"doctest", "hypothesis", "nose", "pytest", "unittest"}
_NOTES = 3
_DEFINITIONS = (_ast.FunctionDef, _ast.ClassDef)
_TABLES = (dict, list, set)
_UNBOUND = (staticmethod, classmethod)


class OwnTest(BaseException):
    """Ends the statement in which the file tries its function on a case of its own."""


class Guard:
    """Stands in for the function while the file loads."""

    is_on = has_fired = False
    function: "Any"

    def __init__(self, function: "Any") -> None:
        vars(self)["function"] = function

    def __call__(self, *arguments: object, **named: object) -> object:
        if Guard.is_on and arguments and isinstance(arguments[-1], str):
            Guard.has_fired = True
            raise OwnTest
        return self.function(*arguments, **named)

    def __get__(self, instance: object, owner: type) -> "Guard":
        return Guard(self.function.__get__(instance, owner))

    def __getattr__(self, attribute: str) -> object:
        return getattr(self.function, attribute)

    def __setattr__(self, attribute: str, value: object) -> None:
        setattr(self.function, attribute, value)


def statements() -> "Iterator[tuple[Any, CodeType]]":
    with open(path, "rb") as file:
        tree: Any = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    for node in tree.body:
        parts = [node]
        if isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Constant):
            parts = parts if node is tree.body[0] else []  # Alone, it would be the docstring.
        if isinstance(node, _ast.Import):  # One missing module must not take the others along.
            place = {"lineno": node.lineno, "col_offset": node.col_offset}
            parts = [_ast.Import([alias], **place) for alias in node.names]
        for part in parts:
            yield part, compile(_ast.Module([*futures, part], []), path, "exec")


def walk(node: "Any") -> "Iterator[Any]":
    """As in the `ast` module, which takes longer to import than most solutions take to run."""
    pending = [node]
    while pending:
        if isinstance(item := pending.pop(), list):
            pending += item
        elif isinstance(item, _ast.AST):
            yield item
            pending += vars(item).values()


def names_needed(nodes: "list[Any]") -> "set[str]":
    """Those that the function uses, itself or through the file's other functions and classes."""
    uses: dict[str, set[str]] = {}
    for node in nodes:
        if isinstance(node, _DEFINITIONS) or isinstance(getattr(node, "value", 0), _ast.Lambda):
            parts = list(walk(node))
            words = {part.id for part in parts if isinstance(part, _ast.Name)}
            own = {part.arg for part in parts if isinstance(part, _ast.arg)}
            own |= {part.id for part in parts if is_stored(part)}
            own -= {word for part in parts if isinstance(part, _ast.Global) for word in part.names}
            defined = [part.name for part in parts if isinstance(part, _DEFINITIONS)]
            for word in defined or own:
                uses.setdefault(word, set()).update(words - own)
    needed: set[str] = set()
    pending = [name]
    while pending:
        fresh = uses.get(pending.pop(), set()) - needed
        needed |= fresh
        pending += fresh
    return needed


def is_stored(node: "Any") -> bool:
    return isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store)


def fills_table(node: "Any", needed: "set[str]") -> bool:
    """Whether it may change what the function reads. Then it is no test, even if it calls that."""
    names = (part for part in walk(node) if isinstance(part, _ast.Name) and part.id in needed)
    return any(is_stored(part) or isinstance(scope.get(part.id), _TABLES) for part in names)


def find_owner() -> "Any":
    """The module if it has the function, or else the one class of its own that does."""
    if name in scope:
        return module
    classes = (each for each in scope.values() if isinstance(each, type))
    owners = [each for each in classes if each.__module__ == "solution" and name in vars(each)]
    return owners[0] if len(owners) == 1 else None


def load() -> "list[str]":
    """Returns what failed."""
    steps, failures = list(statements()), []
    needed = names_needed([node for node, _ in steps])
    for node, code in steps:
        imported = {word.partition(".")[0] for word in code.co_names[:1]} & _TEST_LIBRARIES
        if imported and isinstance(node, _ast.Import) and not imported & needed:
            continue
        owner = find_owner()
        if owner and not isinstance(vars(owner)[name], Guard):
            setattr(owner, name, Guard(vars(owner)[name]))
        Guard.is_on = not (owner and fills_table(node, needed))
        try:
            exec(code, scope)
        except OwnTest:
            pass
        except SystemExit:  # A file that checks itself may exit once it has.
            if find_owner():
                break
        except Exception as error:
            if not (Guard.has_fired or any(word in str(error) for word in _TEST_LIBRARIES)):
                failures.append(f"line {node.lineno} was passed over: {error!r}"[:300])
    Guard.is_on = False
    return failures


def find_function() -> "Any":
    if not (owner := find_owner()):
        sys.exit(f"The judge was to call {name}(), but the file defines no such function.")
    if isinstance(found := vars(owner)[name], Guard):
        setattr(owner, name, found := found.function)
    if owner is module or isinstance(found, _UNBOUND):
        return getattr(owner, name)
    return lambda src: getattr(owner(), name)(src)


for failure in load()[:_NOTES]:
    print(f"{path}: {failure}", file=sys.stderr)
function = find_function()
with open(4, encoding="utf-8", newline="\n") as cases, open(3, "w", encoding="utf-8") as answers:
    for src in cases if protocol == "lines" else [cases.read()]:
        if (answer := function(src.removesuffix("\n"))) is None:
            print(f"{name}() returned None. Return the answer; do not print it.", file=sys.stderr)
        print(answer, file=answers)
