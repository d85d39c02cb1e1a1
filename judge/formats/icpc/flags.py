"""The default output validator's flags, to and from the `tokens` checker."""

from pathlib import Path
from typing import Any

from judge.core.errors import mistake
from judge.core.problem import TokensChecker
from judge.formats.icpc.settings import as_number

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = ("float_absolute_tolerance", "float_relative_tolerance")


def checker_of(flags: list[str], package: Path) -> TokensChecker:
    options: dict[str, Any] = {}
    words = (flag.lower() for flag in flags)
    for word in words:
        if word in _SWITCHES:
            options[word] = True
        elif word in (*_TOLERANCES, "float_tolerance"):
            if (tolerance := as_number(next(words, None))) is None:
                raise mistake(package, f"the flag `{word}` has no number", "add one, like 1e-6")
            options |= dict.fromkeys([word] if word in _TOLERANCES else _TOLERANCES, tolerance)
        else:
            cause = f"the default output validator has no flag `{word:.60}`"
            raise mistake(package, cause, "remove it from problem.yaml or the groups' settings")
    return TokensChecker(**options)


def flags_of(checker: TokensChecker) -> list[str]:
    flags = [name for name in _SWITCHES if getattr(checker, name)]
    for name in _TOLERANCES:
        if (tolerance := getattr(checker, name)) is not None:
            flags += [name, repr(tolerance)]
    return flags
