"""Matches the name of a file or a folder to one of a contest's problems."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

_WORD = re.compile(r"[0-9]+|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_KINDS = {"problem", "prob", "task", "question", "exercise", "ex", "p", "q", "boj", "문제", "번"}
_DECORATION = re.compile(
    r"(?i)\s*\(\d+\)$|[-_. ]+(v|attempt|try)[-_. ]?\d+$|[-_. ]+(final|sol|solution|main)$"
    r"|^(sol|solution|main)[-_. ]+"
)
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans("łøđðħ\u0131", "loddhi") | str.maketrans({"æ": "ae", "œ": "oe"})
Words = tuple[str, ...]


def folded(text: str) -> str:
    """Its letters and digits, without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    return "".join(char for char in letters if char.isalnum())


def _words(text: str) -> Words:
    return tuple(word.lstrip("0") or "0" for word in map(folded, _WORD.findall(text)))


def _bare(words: Words) -> Words:
    return tuple(word for word in words if word not in _KINDS) or words


class ProblemNames:
    def __init__(self, aliases: Mapping[str, Iterable[str]], is_contest: bool) -> None:
        """`aliases` has each problem's name, with what else it is called."""
        self.names = list(aliases)
        self.is_contest = is_contest
        self._own = {name: _words(name) for name in aliases}
        self._spellings = {
            name: {words for text in (name, *others) for words in _spellings(text)}
            for name, others in aliases.items()
        }

    def exact_match(self, stem: str) -> str | None:
        """The problem that the whole name stands for, as `b`, `problem_B` and `B (1)` do."""
        if stem in self._own:
            return stem
        for words in (_words(stem), _bare(_words(stem)), _bare(_words(_DECORATION.sub("", stem)))):
            text = "".join(words)
            found = [name for name, own in self._own.items() if "".join(own) == text] or [
                name for name, known in self._spellings.items() if text in map("".join, known)
            ]
            if len(found) == 1:
                return found[0]
        return None

    def matches(self, stem: str) -> list[str]:
        """The problems that it mentions, as `ann_B` does. The longest mention counts."""
        if exact := self.exact_match(stem):
            return [exact]
        words = _words(_DECORATION.sub("", stem))
        spans = {
            (start, start + len(spelling), name)
            for name, known in self._spellings.items()
            for spelling in known
            for start in range(len(words))
            if words[start : start + len(spelling)] == spelling
        }
        return sorted(
            {
                name
                for start, end, name in spans
                if not any(a <= start and end <= b and b - a > end - start for a, b, _ in spans)
            }
        )

    def of_path(self, stems: list[str]) -> list[str]:
        """The outermost name that is a problem's counts, or else the innermost mention."""
        exact = next(filter(None, map(self.exact_match, stems)), None)
        return [exact] if exact else next(filter(None, map(self.matches, reversed(stems))), [])

    def without_problem(self, stem: str) -> str:
        """`ann` of `ann_B` or `B-ann`."""
        cuts = [match.span() for match in re.finditer(r"[-_. ]+|(?<=[a-z0-9])(?=[A-Z]$)", stem)]
        for start, end in cuts:
            if start and self.exact_match(stem[end:]):
                return stem[:start]
        for start, end in reversed(cuts):
            if stem[end:] and self.exact_match(stem[:start]):
                return stem[end:]
        return stem


def _spellings(name: str) -> list[Words]:
    """A name such as `A-sum` or `01_sum` also answers to each of its two parts."""
    parts = re.fullmatch(r"(?s)([A-Za-z]\d?|\d+)[-_. ]+(.+)", name)
    texts = [name, *(parts.groups() if parts else ())]
    return [words for text in texts for words in (_words(text), _bare(_words(text))) if words]
