"""Keeps results in the store, keyed by all that they depend on."""

import hashlib
import os
from dataclasses import astuple
from typing import Any

from mazejudge.cache import content_key
from mazejudge.files import file_errors
from mazejudge.judging.results import CaseResult
from mazejudge.judging.suite import Suite
from mazejudge.running.limits import Limits
from mazejudge.running.streams import file_chunks
from mazejudge.store import Store
from mazejudge.testsets.case import ReadyCase
from mazejudge.verdict import Verdict

JUDGING_VERSION = "1"
"""Raise it with any change that can alter a verdict, so that stored ones are not reused."""

_COMPILE_ERROR = "compile error"
_KEPT = (
    *("cpu_seconds", "wall_seconds", "memory_mib", "message", "close", "expected", "actual"),
    *("stderr", "score", "share", "feedback", "worker"),
)
_MAY_BE_ZERO = ("score", "share")


def shelf_name(bundle_key: str, toolchain_key: str, limits: Limits) -> str:
    return content_key(
        JUDGING_VERSION, bundle_key, toolchain_key, *(repr(float(each)) for each in astuple(limits))
    )


def file_hash(path: str) -> str:
    digest = hashlib.sha256()
    with file_errors("read", path):
        for chunk in file_chunks(path):
            digest.update(chunk)
    return digest.hexdigest()


class Records:
    """The results on one suite. Names are not part of a key: a renamed file is not judged again."""

    def __init__(self, store: Store, suite: Suite) -> None:
        self._store = store
        self._cases = suite.cases
        self._stamps = [_stamp(case) for case in suite.cases]
        self.keys = [_case_key(case, suite.rules_for(case).key) for case in suite.cases]

    def recall(self, shelf: str) -> tuple[str | None, dict[int, CaseResult]]:
        """The compile error, if there was one, and the results by their cases' indices."""
        if not (rows := self._store.shelf(shelf)):
            return None, {}
        found = ((index, rows[key]) for index, key in enumerate(self.keys) if key in rows)
        return rows.get(_COMPILE_ERROR), {index: self._result(index, row) for index, row in found}

    def keep(self, shelf: str, index: int, result: CaseResult) -> None:
        key = self.keys[index]
        if key is None or result.verdict is Verdict.JE:
            return
        if _stamp(self._cases[index]) != self._stamps[index]:
            return  # The test was edited during the run, so this may not be the key's result.
        row = {
            name: value
            for name in _KEPT
            if (value := getattr(result, name)) or (value == 0 and name in _MAY_BE_ZERO)
        }
        self._store.save(shelf, key, row | {"verdict": result.verdict})

    def keep_compile_error(self, shelf: str, message: str) -> None:
        self._store.save(shelf, _COMPILE_ERROR, message)

    def _result(self, index: int, row: dict[str, Any]) -> CaseResult:
        case = self._cases[index]
        return CaseResult(
            **{name: row[name] for name in _KEPT if name in row},
            verdict=Verdict(row["verdict"]),
            name=case.name,
            family=case.family,
            input_path=case.original_path or case.input_path,
            input_bytes=os.path.getsize(case.input_path),
            sample=case.is_sample,
            reused=True,
        )


def _case_key(case: ReadyCase, rules_key: str | None) -> str | None:
    if rules_key is None:
        return None
    hashes = case.hashes or (file_hash(case.input_path), file_hash(case.answer_path))
    return content_key(*hashes, rules_key, case.disputed_by or b"")


def _stamp(case: ReadyCase) -> int | None:
    try:
        given, answer = os.stat(case.input_path), os.stat(case.answer_path)
    except OSError:
        return None
    return hash((given.st_ctime_ns, given.st_size, answer.st_ctime_ns, answer.st_size))
