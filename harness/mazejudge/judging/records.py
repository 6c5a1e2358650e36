"""Keeps results in the store, keyed by all that they depend on."""

import os
from dataclasses import astuple
from typing import Any

from mazejudge.base.hashing import content_key
from mazejudge.base.store import Store
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.model.results import CaseResult, Difference
from mazejudge.model.verdict import Verdict
from mazejudge.running.limits import Limits
from mazejudge.testsets.case import TestCase

JUDGING_VERSION = "3"
"""Raise it with any change that can alter a verdict, so that stored ones are not reused."""

_COMPILE_ERROR = "compile error"
_KEPT = (
    *("cpu_seconds", "wall_seconds", "memory_mib", "message", "close", "expected", "actual"),
    *("stderr", "score", "share", "feedback", "worker", "stopped_for", "note"),
    *("conversation", "standard"),
)
_MAY_BE_ZERO = ("score", "share")


def section_name(bundle_key: str, toolchain_key: str, limits: Limits) -> str:
    return content_key(
        JUDGING_VERSION, bundle_key, toolchain_key, *(repr(float(each)) for each in astuple(limits))
    )


class Records:
    """The results on one set of tests. No name is part of a key, so renaming reruns nothing."""

    def __init__(self, store: Store, loaded: LoadedProblem) -> None:
        self._store = store
        self._cases = loaded.tests
        self._stamps = [_stamp(case) for case in loaded.tests]
        self.keys = [_case_key(case, loaded.rules_for(case).key) for case in loaded.tests]

    def recall(self, section: str) -> tuple[str | None, dict[int, CaseResult]]:
        """The compile error, if there was one, and the results by their cases' indices."""
        if not (rows := self._store.section(section)):
            return None, {}
        found = ((index, rows[key]) for index, key in enumerate(self.keys) if key in rows)
        return rows.get(_COMPILE_ERROR), {index: self._result(index, row) for index, row in found}

    def keep(self, section: str, index: int, result: CaseResult) -> None:
        key = self.keys[index]
        if key is None or not _is_beyond_doubt(result):
            return
        if _stamp(self._cases[index]) != self._stamps[index]:
            return  # The test was edited during the run, so this may not be the key's result.
        row = {
            name: value
            for name in _KEPT
            if (value := getattr(result, name)) or (value == 0 and name in _MAY_BE_ZERO)
        }
        if result.difference:
            row["difference"] = result.difference.to_json()
        self._store.save(section, key, row | {"verdict": result.verdict})

    def keep_compile_error(self, section: str, message: str) -> None:
        self._store.save(section, _COMPILE_ERROR, message)

    def _result(self, index: int, row: dict[str, Any]) -> CaseResult:
        case = self._cases[index]
        return CaseResult(
            **{name: row[name] for name in _KEPT if name in row},
            verdict=Verdict(row["verdict"]),
            difference=Difference.from_json(row["difference"]) if "difference" in row else None,
            name=case.name,
            family=case.family,
            input_path=case.shown_path,
            input_bytes=os.path.getsize(case.input_path),
            sample=case.is_sample,
            reused=True,
        )


def _is_beyond_doubt(result: CaseResult) -> bool:
    """Only a verdict that rests on the program alone is kept: not on the clock, nor on a kill."""
    if result.verdict is Verdict.TLE:
        return not result.close and result.stopped_for != "wall"
    return result.verdict is not Verdict.JE and result.stopped_for != "signal"


def _case_key(case: TestCase, rules_key: str | None) -> str | None:
    if rules_key is None:
        return None
    return content_key(*case.hashes(), rules_key, case.disputed_by or b"")


def _stamp(case: TestCase) -> int | None:
    try:
        given, answer = os.stat(case.input_path), os.stat(case.answer_path)
    except OSError:
        return None
    return hash((given.st_ctime_ns, given.st_size, answer.st_ctime_ns, answer.st_size))
