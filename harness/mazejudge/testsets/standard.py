"""The standard set, from the cache when it is there and whole."""

import shutil
from pathlib import Path
from typing import Any

from mazejudge.cache import cache_folder, content_key, publish, staging_folder
from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.registry import problem_key
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.manifest import FILE_NAME, Manifest, file_sha256, load_manifest


def standard_cases(problem: Problem[Any], jobs: int, progress: Progress) -> list[ReadyCase]:
    # A problem without a key is generated each time, and stored under what came out.
    folder = _entry(problem, key) if (key := _source_key(problem)) else None
    if folder and (cases := _intact_cases(folder)):
        return cases
    from mazejudge.testsets.generation import generate

    with staging_folder("sets") as staging:
        generate(problem, staging, jobs=jobs, progress=progress)
        folder = folder or _entry(problem, content_key((staging / FILE_NAME).read_bytes()))
        if not _intact_cases(folder):
            shutil.rmtree(folder, ignore_errors=True)
        manifest = load_manifest(staging)
        publish(staging, folder)
    assert manifest is not None
    return _ready(manifest, folder)


def _entry(problem: Problem[Any], key: str) -> Path:
    return cache_folder("sets") / f"{problem.name.replace('/', '-')}-{key[:12]}"


def _source_key(problem: Problem[Any]) -> str | None:
    ours = sorted(Path(__file__).parent.glob("*.py"))
    key = problem_key(problem)
    return key and content_key(key, *(file.read_bytes() for file in ours))


def _intact_cases(folder: Path) -> list[ReadyCase]:
    """Failure reports give paths in the cache, so someone may well have edited a file there."""
    manifest = load_manifest(folder)
    if manifest is None:
        return []
    for entry in manifest.entries:
        if any(file_sha256(folder / name) != digest for name, digest in entry.files().items()):
            return []
    return _ready(manifest, folder)


def _ready(manifest: Manifest, folder: Path) -> list[ReadyCase]:
    return [
        ReadyCase(
            name=case.name,
            input_path=str(case.input_path),
            answer_path=str(case.answer_path),
            family=case.family,
            hashes=(entry.input_sha256, entry.answer_sha256),
        )
        for entry in manifest.entries
        for case in [entry.case(folder)]
    ]
