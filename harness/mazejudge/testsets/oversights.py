"""Notes on a plain folder that may not be what the user takes it for."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from mazejudge.base.files import some
from mazejudge.testsets.case import TestCase

_MOST_NAMED = 12
_COMPARED_TESTS = 3
_GROUP_NAME = re.compile(
    r"(?i)[\W\d_]*((sample|example|secret|hidden|public|private|visible|pre|main|system|final|sub"
    r"|st|g|group|batch|set|test|case|data|extra|hack|manual|generated|random|edge|corner|stress"
    r"|tiny|small|medium|large|big|huge|easy|hard|basic|task(?<=subtask))s?[-_ ]?)+(?![a-z]).*"
    r"|\d{1,3}"
)


def unread_note(files: Sequence[str]) -> list[str]:
    """Rare suffixes come first, so that a hundred pictures do not hide one file of limits."""
    counts = Counter(os.path.splitext(file)[1] for file in files)
    ordered = sorted(files, key=lambda file: counts[os.path.splitext(file)[1]])
    heading = "files that are not read, so any limits, checker or subtasks in them do not apply"
    return [f"{heading}: {'; '.join(some(ordered, _MOST_NAMED))}"] if files else []


def pooling_note(cases: Sequence[TestCase]) -> list[str]:
    """For tests in folders that seem to be several problems, not the groups of one."""
    common = os.path.commonpath([os.path.dirname(case.name) for case in cases])
    folders = defaultdict(list)
    for case in cases:
        folder, slash, _ = case.name[len(common) :].lstrip("/").partition("/")
        if slash:
            folders[folder].append(case)
    unknown = [name for name in folders if not _GROUP_NAME.fullmatch(name)]
    if len(unknown) < 2 and not (len(folders) > 1 and _contradict(list(folders.values()))):
        return []
    names = ", ".join(some([os.path.join(common, name, "") for name in folders], _MOST_NAMED))
    return [
        f"the tests of {names} were pooled, as the tests of one problem; if they are a "
        "contest's problems, use `mazejudge grade`"
    ]


def _contradict(folders: list[list[TestCase]]) -> bool:
    """Whether one input has different answers. The first few tests of each folder are tried."""
    hashes = {case.hashes() for cases in folders for case in cases[:_COMPARED_TESTS]}
    return len({given for given, _ in hashes}) < len(hashes)
