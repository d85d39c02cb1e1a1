"""The everyday part of a TeX statement, as Markdown."""

import re

_ARGUMENT = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_VERBATIM = re.compile(r"\\begin\{verbatim\}\n?(.*?)\n?\\end\{verbatim\}", re.DOTALL)
_MATHS = re.compile(r"(?<!\\)(\$\$[^$]++\$\$|\$[^$]++\$)")
_TITLE = re.compile(rf"\\problemname{_ARGUMENT}")
_RULES = (
    (rf"\\section\*?{_ARGUMENT}", r"\n## \1\n"),
    (rf"\\subsection\*?{_ARGUMENT}", r"\n### \1\n"),
    (r"\\begin\{(Input|Output|Interaction)\}", r"\n## \1\n"),
    (r"\\(?:begin|end)\{(?:Input|Output|Interaction|itemize|enumerate|center|quote)\}", r"\n"),
    (r"``|''", '"'),
    (rf"\\textbf{_ARGUMENT}", r"**\1**"),
    (rf"\\(?:emph|textit){_ARGUMENT}", r"*\1*"),
    (rf"\\texttt{_ARGUMENT}", r"`\1`"),
    (rf"\\includegraphics(?:\[[^\]\n]*+\])?{_ARGUMENT}", r"![](\1)"),
    (rf"\\illustration\{{[\d.]*+\}}{_ARGUMENT}\s*+{_ARGUMENT}", r"![\2](\1)"),
    (r"\\item\b\s*", "- "),
    (r"\\(?:noindent|centering)\b", ""),
    (r"\\l?dots\b(?:\{\})?", "…"),
    (r"(?<!\\)~|\\[, ]", " "),
    (r"\\([%&#_{}])", r"\1"),
    (r"(?m)^[ \t]+", ""),  # Markdown would take an indented line for code.
)


def tex_to_markdown(tex: str) -> tuple[str, str, list[str]]:
    """The title, the text, and the commands that are left in it."""
    held: list[str] = []

    def hold(text: str) -> str:
        held.append(text)
        return f"\0{len(held) - 1}\0"  # Text that was read never has a NUL of its own.

    def restore(text: str) -> str:
        return re.sub("\0(\\d+)\0", lambda found: restore(held[int(found[1])]), text)

    text = _VERBATIM.sub(lambda found: hold(f"\n```\n{found[1]}\n```\n"), tex)
    text = re.sub(r"(?m)^[ \t]*%.*\n?|(?<!\\)%.*", "", text)
    text = re.sub(r"(?<!\\)\\[\[\]]", "$$", re.sub(r"(?<!\\)\\[()]", "$", text))
    text = _MATHS.sub(lambda found: hold(found[0]), text)
    for pattern, replacement in _RULES:
        text = re.sub(pattern, replacement, text)
    title = _TITLE.search(text)
    text = re.sub(r"\n{3,}", "\n\n", _TITLE.sub("", text))
    unknown = sorted(set(re.findall(r"\\begin\{\w+\}|\\(?!end\b)[A-Za-z]+", text)))
    return restore(title[1]) if title else "", restore(text).strip() + "\n", unknown
