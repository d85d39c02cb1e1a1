"""How a comment is written in a file."""

from pathlib import PurePosixPath

_FORMS = {
    suffix: form
    for form, suffixes in {
        "# {}": ["", ".py", ".py3", ".rb", ".pl", ".sh", ".bash", ".ex", ".exs"],
        "-- {}": [".hs", ".lua"],
        "(* {} *)": [".ml"],
        "; {}": [".scm"],
        "// {}": [".c", ".cpp", ".cc", ".cxx", ".c++", ".java", ".kt", ".rs", ".go", ".cs", ".php"],
        "/* {} */": [".js", ".mjs", ".cjs", ".ts"],
    }.items()
    for suffix in suffixes
}


def as_comment(text: str, path: str) -> str | None:
    form = _FORMS.get(PurePosixPath(path).suffix.lower())
    return form and form.format(text)
