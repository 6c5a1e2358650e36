"""The standard set, from the cache when it is there and whole."""

import shutil
from pathlib import Path
from typing import Any

from mazejudge.base.cache import cache_folder, publish, staging_folder
from mazejudge.base.hashing import content_key, has_hash
from mazejudge.model.problem import Problem
from mazejudge.running.context import RunContext
from mazejudge.testsets.case import TestCase
from mazejudge.testsets.manifest import FILE_NAME, Manifest, load_manifest


def standard_cases(problem: Problem[Any], key: str | None, context: RunContext) -> list[TestCase]:
    # A problem without a key is generated each time, and stored under what came out.
    folder = _entry(problem, _with_our_code(key)) if key else None
    if folder and (cases := _intact_cases(folder)):
        return cases
    from mazejudge.testsets.generation import write_cases

    with staging_folder("sets") as staging:
        write_cases(problem, staging, context)
        folder = folder or _entry(problem, content_key((staging / FILE_NAME).read_bytes()))
        if not _intact_cases(folder):
            shutil.rmtree(folder, ignore_errors=True)
        manifest = load_manifest(staging)
        publish(staging, folder)
    assert manifest is not None
    return _ready(manifest, folder)


def _entry(problem: Problem[Any], key: str) -> Path:
    return cache_folder("sets") / f"{problem.name.replace('/', '-')}-{key[:12]}"


def _with_our_code(key: str) -> str:
    ours = sorted(Path(__file__).parent.glob("*.py"))
    return content_key(key, *(file.read_bytes() for file in ours))


def _intact_cases(folder: Path) -> list[TestCase]:
    """Failure reports give paths in the cache, so someone may well have edited a file there."""
    manifest = load_manifest(folder)
    if manifest is None:
        return []
    for entry in manifest.entries:
        if not all(has_hash(folder / name, digest) for name, digest in entry.files().items()):
            return []
    return _ready(manifest, folder)


def _ready(manifest: Manifest, folder: Path) -> list[TestCase]:
    return [
        TestCase(
            name=case.name,
            input_path=str(case.input_path),
            answer_path=str(case.answer_path),
            family=case.family,
            is_sample=entry.is_sample,
            known_hashes=(entry.input_sha256, entry.answer_sha256),
        )
        for entry in manifest.entries
        for case in [entry.case(folder)]
    ]
