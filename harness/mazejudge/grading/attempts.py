"""Sorts one person's files by problem, and finds the programs among them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from mazejudge.base.errors import JudgeError
from mazejudge.base.files import some
from mazejudge.grading.builds import Build, Builder
from mazejudge.grading.listing import natural
from mazejudge.grading.matching import ProblemNames
from mazejudge.grading.person import HandedFile, Person
from mazejudge.grading.results import NOTHING, NOTHING_FOR_IT
from mazejudge.grading.roles import USUAL_MAIN, is_build_script, is_test, without_txt
from mazejudge.grading.sources import Source, copied_sources
from mazejudge.running.languages import Language

MOST_ATTEMPTS = 20
_MOST_CANDIDATES = 200
_TEST_FRAMEWORK = re.compile(
    r"(?m)^[ \t]*(import|from|#[ \t]*include)\b.*\b(unittest|pytest|junit|gtest|catch2|doctest\.h)"
)
_TAKES_INPUT = re.compile(r"\b(input *\(|open *\( *0|stdin|fileinput|scanf|cin\b|System\.in\b)")
_PRINTS = re.compile(r"\b(print *\(|stdout)")
_QUOTED_FILE = re.compile(r"""["'/]([\w-]+\.\w+)(?=["'])""")
_ONLY_DEFINES = re.compile(r"(def|class|import|from|async)\b|[\s#@)\]}\"']|[A-Z_]+\s*=|$")

Attempt = list[Build]
"""One main file, with each set of other files that is worth trying."""


@dataclass
class Handin:
    """What one person handed in for one problem."""

    attempts: list[Attempt] = field(default_factory=list)
    """The earliest first, if the export tells, and otherwise in the order of their names."""
    remarks: list[str] = field(default_factory=list)
    """Without attempts, why there are none."""
    is_our_fault: bool = False
    data: list[HandedFile] = field(default_factory=list)
    """The files that are no sources."""

    def excuses(self, build: Build) -> list[str]:
        """What may explain why it failed, though no test's verdict tells."""
        if not build.main.text().strip():
            return [f"{build.main.place} is empty"]
        texts = [each.text() for each in build.sources] if self.data else []
        quoted = {name for text in texts for name in _QUOTED_FILE.findall(text)}
        named = [file.place for file in self.data if file.place.rpartition("/")[2] in quoted]
        said = f"it names {', '.join(some(named))}, but data files do not go with a program"
        return [said] * bool(named)


@dataclass
class AttemptFinder:
    problems: ProblemNames
    languages: Mapping[str, Language]
    forced: Language | None
    main_names: Sequence[str]
    unmatched: list[str] = field(default_factory=list)
    """The programs that are for none of a contest's problems."""

    def handins(self, person: Person, folder: Path) -> dict[str, Handin]:
        """By problem. `folder` takes the copies of the person's sources."""
        try:
            sources, others = copied_sources(person.files, folder, self.languages, self.forced)
        except JudgeError as error:
            return {name: Handin([], [str(error)], True) for name in self.problems.names}
        homes = {file: self._problems_of(file) for file in (*(s.handed for s in sources), *others)}
        builder, handins = Builder(sources, folder), {}
        shared = [each for each in sources if len(homes[each.handed]) != 1]
        for name in self.problems.names:
            own = [each for each in sources if homes[each.handed] == [name]]
            unusable = {file: why for file, why in others.items() if homes[file] == [name]}
            handins[name] = self._handin(builder, own, shared, unusable)
        used = {s for h in handins.values() for a in h.attempts for b in a for s in b.sources}
        lost = [s.handed for s in shared if s.language and s not in used and not _is_aside(s)]
        lost += [file for file in others if file.entry.fault and len(homes[file]) != 1]
        reasons = [f"{file.place} {_why_unmatched(file, homes[file])}" for file in lost]
        self.unmatched += [f"{person.name}: {reason}" for reason in reasons]
        if not (reasons or any(handin.attempts for handin in handins.values())):
            reasons = [f"{file.place}: {why}" for file, why in others.items() if not homes[file]]
        for handin in handins.values():
            if not (handin.attempts or handin.remarks):
                is_partial = person.files and self.problems.is_contest
                handin.remarks = [NOTHING_FOR_IT if is_partial else NOTHING, *some(reasons)]
        return handins

    def _problems_of(self, file: HandedFile) -> list[str]:
        if not self.problems.is_contest:
            return self.problems.names
        if file.problem:
            return [file.problem]
        folders = [re.sub(r"(?i)\.zip$", "", part) for part in file.place.split("/")[:-1]]
        stem = Path(without_txt(file.place, self.languages)).stem
        if file.is_numbered and not self.problems.exact_match(stem):
            stem = re.sub(r"-\d+$", "", stem)
        return self.problems.of_path([*folders, stem])

    def _handin(
        self,
        builder: Builder,
        own: list[Source],
        shared: list[Source],
        unusable: dict[HandedFile, str],
    ) -> Handin:
        code = [each for each in own if each.language]
        if self.main_names:
            mains = [each for each in code if self._is_asked_for(each)]
        else:
            mains = _mains(builder, self._candidates(code))
        if not mains:
            reasons = {each.handed: self._why_not(each) for each in own} | unusable
            listed = [f"{file.place}: {why}" for file, why in reasons.items()]
            return Handin(
                [], [f"no program to judge ({'; '.join(some(listed, 5))})"] * bool(listed)
            )
        remarks = [f"{file.place}: {why}" for file, why in unusable.items() if file.entry.fault]
        if len(mains) > MOST_ATTEMPTS:
            remarks.append(f"of its {len(mains)} programs, only {MOST_ATTEMPTS} count")
            mains = sorted(mains, key=unlikeliness)[:MOST_ATTEMPTS]
        helpers = [each for each in (*own, *shared) if not builder.has_main(each)]
        if not any(map(_is_aside, mains)):
            helpers = [each for each in helpers if not _is_aside(each)]
        mains.sort(key=_recency)
        data = [file for file in unusable if not file.entry.fault]
        return Handin([builder.builds(main, helpers) for main in mains], remarks, data=data)

    def _candidates(self, code: list[Source]) -> list[Source]:
        found = [each for each in code if not _is_aside(each)] or list(filter(_may_solve, code))
        # Beside sources, a shell script is there to build or try them.
        found = [each for each in found if not _is_script(each)] or found
        return sorted(found, key=unlikeliness)[:_MOST_CANDIDATES]

    def _is_asked_for(self, source: Source) -> bool:
        names = {source.place.casefold(), str(source.path).casefold()}
        names.add(str(source.path.with_suffix("")).casefold())
        patterns = [each.casefold() for each in self.main_names]
        return any(fnmatchcase(f"/{name}", f"*/{one}") for name in names for one in patterns)

    def _why_not(self, source: Source) -> str:
        if self.main_names:
            return f"it is not named {' or '.join(self.main_names)}"
        if source.language is None:
            return "it is a header"
        return "it is a script that builds or runs" if is_build_script(source.place) else "a test"


def unlikeliness(source: Source) -> tuple[bool, int]:
    """Lowest for the file that is most likely to be the one that its owner meant."""
    return not USUAL_MAIN.fullmatch(source.path.stem), source.place.count("/")


def _recency(source: Source) -> tuple[object, ...]:
    file = source.handed
    return file.upload, file.late, file.download, natural(file.place)


def _mains(builder: Builder, candidates: list[Source]) -> list[Source]:
    """If no file looks like a program, judging them will say what is wrong with each."""
    scripts = [each for each in candidates if builder.has_main(each) is None]
    imported = {other for each in scripts for other in builder.builds(each, ())[0].others}
    starts = [each for each in candidates if builder.has_main(each)]
    starts += [each for each in scripts if _starts_a_program(each, each in imported)]
    return starts or [each for each in candidates if each not in imported] or candidates


def _starts_a_program(script: Source, is_imported: bool) -> bool:
    text = script.text()
    is_python = script.path.suffix == ".py"
    is_library = is_python and all(map(_ONLY_DEFINES.match, text.splitlines()))
    if is_imported:  # A beginner's solution has no guard, and a scratch file may import it.
        acts = "__main__" in text or (is_python and not is_library and _PRINTS.search(text))
        return bool(acts and _TAKES_INPUT.search(text))
    if "__main__" in text or _TAKES_INPUT.search(text):
        return True
    return bool(text.strip()) and not is_library


def _may_solve(source: Source) -> bool:
    """Some people call their only file `test.py`, and some assignments are about grades."""
    if is_build_script(source.place) or _TEST_FRAMEWORK.search(text := source.text()):
        return False
    is_named = USUAL_MAIN.fullmatch(source.path.stem) or source.path.stem.lower() == "test"
    return "tests/" not in source.place.lower() and bool(is_named or _TAKES_INPUT.search(text))


def _is_aside(source: Source) -> bool:
    return is_test(source.place) or is_build_script(source.place)


def _is_script(source: Source) -> bool:
    return source.language is not None and source.language.name in ("shell", "executable")


def _why_unmatched(file: HandedFile, problems: list[str]) -> str:
    if file.entry.fault:
        return f"is not read: {file.entry.fault}"
    return f"may be for {' or '.join(problems)}" if problems else "matches no problem"
