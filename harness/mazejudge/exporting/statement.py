"""A problem's statement, and plain Markdown as the LaTeX that legacy Kattis packages need."""

import re
from pathlib import Path

from mazejudge.base.files import read_bytes
from mazejudge.base.text import decode
from mazejudge.exporting.package import ExportedPackage

_SPECIAL = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
_INLINE = re.compile(r"(\$[^$]+\$)|`([^`]+)`|\*\*(.+?)\*\*|\*(\S.*?)\*|(.)", re.S)
_BLOCK = re.compile(r"(?ms)^```[^\n]*\n(.*?)^```$|^#+ ([^\n]+)|((?:^(?!#+ |```)[^\n]+\n?)+)")
_BEYOND_US = re.compile(r"(?m)^\||\]\(")


def statement(package: ExportedPackage, as_latex: bool) -> tuple[str, bytes]:
    """Its suffix and its text, without a title in Markdown: formats keep that elsewhere."""
    given = package.loaded.problem and package.loaded.problem.statement
    text = "The statement has yet to be written.\n"
    if not given:
        package.notes.append("the problem has no statement, so the package's is a placeholder")
    elif Path(given).suffix == ".tex":
        return ".tex", read_bytes(given)
    else:
        text = re.sub(r"\A\s*# .*\n+", "", decode(read_bytes(given))[0].replace("\r\n", "\n"))
    if not as_latex:
        return ".md", text.encode()
    if _BEYOND_US.search(text):
        package.notes.append("the statement's tables, links and pictures are not turned into LaTeX")
    blocks = [f"\\problemname{{{_escaped(package.title)}}}", *map(_block, _BLOCK.finditer(text))]
    return ".tex", ("\n\n".join(blocks) + "\n").encode()


def _block(match: re.Match[str]) -> str:
    code, heading, paragraph = match.groups()
    if code is not None:
        return f"\\begin{{verbatim}}\n{code}\\end{{verbatim}}"
    if heading:
        return f"\\section*{{{_inline(heading)}}}"
    lead, *items = map(_inline, re.split(r"(?m)^[-*] ", paragraph))
    listed = "".join(f"\\item {item}\n" for item in items)
    return f"{lead}\n\\begin{{itemize}}\n{listed}\\end{{itemize}}".strip() if items else lead


def _inline(text: str) -> str:
    def convert(match: re.Match[str]) -> str:
        formula, code, bold, slanted, char = match.groups()
        if code:
            return f"\\texttt{{{_escaped(code)}}}"
        if bold or slanted:
            return f"\\{'textbf' if bold else 'emph'}{{{_inline(bold or slanted)}}}"
        return formula or _escaped(char)

    return _INLINE.sub(convert, text.strip())


def _escaped(text: str) -> str:
    return "".join(_SPECIAL.get(char, char) for char in text)
