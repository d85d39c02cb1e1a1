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
_UNBOUND = (staticmethod, classmethod)


class OwnTest(BaseException):
    """Ends the statement in which the file tries its function on a case of its own."""


class Guard:
    """Stands in for the function while the file loads."""

    is_on = has_fired = False

    def __init__(self, function: "Any") -> None:
        self.function = function

    def __call__(self, *arguments: object, **named: object) -> object:
        if Guard.is_on and arguments and isinstance(arguments[-1], str):
            Guard.has_fired = True
            raise OwnTest
        return self.function(*arguments, **named)

    def __get__(self, instance: object, owner: type) -> "Guard":
        return Guard(self.function.__get__(instance, owner))

    def __getattr__(self, attribute: str) -> object:
        return getattr(self.function, attribute)


def statements() -> "Iterator[tuple[Any, CodeType]]":
    with open(path, "rb") as file:
        tree: Any = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    for node in tree.body:
        parts = [node]
        if isinstance(node, _ast.Import):  # One missing module must not take the others along.
            place = {"lineno": node.lineno, "col_offset": node.col_offset}
            parts = [_ast.Import([alias], **place) for alias in node.names]
        for part in parts:
            yield part, compile(_ast.Module([*futures, part], []), path, "exec")


def names_read(code: "CodeType") -> "set[str]":
    """By the functions and classes that it defines."""
    inner = [each for each in code.co_consts if isinstance(each, type(code))]
    return {word for each in inner for word in (*each.co_names, *names_read(each))}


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
    functions = (code for node, code in steps if isinstance(node, _DEFINITIONS))
    needed = {word for code in functions for word in names_read(code)}
    for node, code in steps:
        imported = {word.partition(".")[0] for word in code.co_names[:1]} & _TEST_LIBRARIES
        if imported and isinstance(node, _ast.Import) and not imported & needed:
            continue
        owner = find_owner()
        if owner and not isinstance(vars(owner)[name], Guard):
            setattr(owner, name, Guard(vars(owner)[name]))
        # A table that the functions read is no test, even if the function fills it.
        Guard.is_on = not any(getattr(t, "id", "") in needed for t in getattr(node, "targets", ()))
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
        print(function(src.removesuffix("\n")), file=answers)
