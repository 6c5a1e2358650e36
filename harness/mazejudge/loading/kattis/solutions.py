"""A Kattis package's `submissions`, and what each must earn."""

import re
from dataclasses import replace
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import read_bytes
from mazejudge.loading.kattis.config import Config, our_language
from mazejudge.loading.kattis.programs import entries
from mazejudge.loading.kattis.settings import Setting
from mazejudge.model.expectations import (
    ANY,
    FAILURES,
    KATTIS_VERDICTS,
    TOO_SLOW,
    Expectation,
    glob_matches,
    kattis_verdicts,
)
from mazejudge.model.solution import CORRECT, Solution
from mazejudge.model.verdict import Verdict


def _rule(permitted: str, required: str, bounds_limit: str | None = None) -> Expectation:
    return Expectation(
        permitted=kattis_verdicts(*permitted.split()),
        required=kattis_verdicts(*required.split()),
        bounds_limit=bounds_limit,
    )


_PARTIAL = Expectation(is_partial=True)
_LEGACY = {
    "accepted": CORRECT,
    "partially_accepted": _PARTIAL,
    "wrong_answer": _rule("AC WA", "WA"),
    "time_limit_exceeded": _rule("AC WA TLE", "TLE", "upper"),
    "run_time_error": _rule("AC WA TLE RTE", "RTE"),
}
_NEW = {
    "accepted": CORRECT,
    "partially_accepted": _PARTIAL,
    "rejected": Expectation(required=FAILURES),
    "wrong_answer": _rule("AC WA", "WA", "lower"),
    "time_limit_exceeded": _rule("AC TLE", "TLE", "upper"),
    "run_time_error": _rule("AC RTE", "RTE", "lower"),
    "brute_force": _rule("AC RTE TLE", "RTE TLE"),
}
_RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
_ABOUT_KEYS = ("language", "entrypoint", "authors", "model_solution")
_DOMJUDGE_LINE = re.compile(rb"@EXPECTED_RESULTS@: *([^\n*]*)")
_DOMJUDGE = {
    "CORRECT": Verdict.AC,
    "ACCEPTED": Verdict.AC,
    "COMPILER-ERROR": Verdict.CE,
    "WRONG-ANSWER": Verdict.WA,
    "NO-OUTPUT": Verdict.WA,
    "OUTPUT-LIMIT": Verdict.OLE,
    "TIMELIMIT": Verdict.TLE,
    "TIME-LIMIT-EXCEEDED": Verdict.TLE,
    "RUN-ERROR": Verdict.RE,
    "RUN-TIME-ERROR": Verdict.RE,
}


def read_solutions(config: Config, case_names: list[str]) -> tuple[list[Solution], list[str]]:
    """The solutions, and the names of those of which nothing is expected."""
    top, defaults = config.root / "submissions", _LEGACY if config.is_legacy else _NEW
    globs = Setting.load(top / "submissions.yaml").items()
    found, unexplained = [], []
    for path in (each for folder in entries(top) for each in entries(folder)):
        if path.suffix in (".h", ".hpp", ".md"):
            continue
        folder, name = path.parent.name, f"{path.parent.name}/{path.name}"
        matching = {glob: each for glob, each in globs.items() if glob_matches(glob, name)}
        default = defaults.get(folder) or _from_comment(path)
        rules = [default] if default and folder not in matching else []
        for glob, settings in matching.items():
            rules += _rules(settings, default if glob == folder else None, case_names)
        language, entry = (
            next((each[key].text() for each in matching.values() if each[key]), None)
            for key in ("language", "entrypoint")
        )
        if rules:
            program = config.program(path, language and our_language(language), entry)
            found.append(Solution(name, program, tuple(rules)))
        else:
            unexplained.append(name)
    return found, unexplained


def _rules(
    settings: Setting, default: Expectation | None, case_names: list[str]
) -> list[Expectation]:
    has_own = default or any(settings[key] for key in _RULE_KEYS)
    rules = [_changed(default or Expectation(), settings)] if has_own else []
    for key, inner in settings.items().items():
        if key not in (*_RULE_KEYS, *_ABOUT_KEYS):
            if not inner.is_map:
                settings.only((*_RULE_KEYS, *_ABOUT_KEYS))
            if not any(glob_matches(key, name) for name in case_names):
                inner.fail("no test case or group matches this")
            rules.append(_changed(Expectation(cases=key), inner.only(_RULE_KEYS)))
    return rules


def _changed(rule: Expectation, settings: Setting) -> Expectation:
    permitted, required = (
        kattis_verdicts(*settings[key].words(list(KATTIS_VERDICTS))) or default
        for key, default in (("permitted", rule.permitted), ("required", rule.required))
    )
    side = "upper" if required == TOO_SLOW else None if Verdict.TLE in permitted else "lower"
    use = settings["use_for_time_limit"]
    if use.text() == "lower":
        side, permitted = "lower", permitted - TOO_SLOW
    elif use.text() == "upper":
        side, required = "upper", TOO_SLOW
    elif use and not use.flag():
        side = None
    scores = [each.number() for each in settings["score"].entries()]
    if len(scores) > 2:
        settings["score"].fail("expected a number, or the two ends of a range")
    return replace(
        rule,
        permitted=permitted,
        required=required,
        score=(scores[0], scores[-1]) if scores else None,
        message=settings["message"].text(),
        bounds_limit=side,
    )


def _from_comment(path: Path) -> Expectation | None:
    """DOMjudge's way to list the verdicts that a submission may get."""
    line = _DOMJUDGE_LINE.search(read_bytes(path)) if path.is_file() else None
    if line is None:
        return None
    names = re.findall(r"[\w-]+", line[1].decode(errors="replace").upper().replace("_", "-"))
    if odd := [name for name in names if name not in _DOMJUDGE]:
        raise UsageError(
            f"{path}: @EXPECTED_RESULTS@: expected any of {', '.join(_DOMJUDGE)}, found {odd[0]}"
        )
    verdicts = frozenset(_DOMJUDGE[name] for name in names) or ANY
    verdicts |= {Verdict.MLE} if Verdict.RE in verdicts else set()
    return Expectation(
        permitted=verdicts | {Verdict.AC}, required=verdicts, first_failure_only=True
    )
