"""What a problem demands of a submission, and what it adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from mazejudge.model.bundle import Bundle
from mazejudge.running.bundles import LINKS_ALL_SOURCES, entry_point
from mazejudge.running.compiler import CompileError
from mazejudge.running.languages import Language


@dataclass(frozen=True, kw_only=True)
class Admission:
    languages: frozenset[str] | None = None
    code_limit_kib: int | None = None
    includes: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)
    """Files that join each submission, by its language or as `default`."""

    def admit(self, bundle: Bundle, language: Language) -> Bundle:
        """What is to be built. Raises `CompileError` if the problem does not take it."""
        name = "python" if language.name == "pypy" else language.name
        if self.languages is not None and name not in self.languages:
            raise CompileError(f"this problem does not allow {name}")
        size = sum(map(len, bundle.files.values()))
        if self.code_limit_kib and size > self.code_limit_kib << 10 and language.extensions:
            raise CompileError(
                f"the source has {size:,} bytes; the limit is {self.code_limit_kib} KiB"
            )
        files = self.includes.get(name) or self.includes.get("default")
        return _joined(bundle, files, language) if files else bundle


def _joined(bundle: Bundle, files: Mapping[str, bytes], language: Language) -> Bundle:
    """One of the added files may be the entry point."""
    sources = [name for name in files if Path(name).suffix in language.extensions]
    main = entry_point(sources) or bundle.main
    every = {bundle.main, *bundle.linked, *sources} if bundle.language in LINKS_ALL_SOURCES else ()
    linked = tuple(sorted(set(every) - {main}))
    return replace(bundle, files={**bundle.files, **files}, main=main, linked=linked)
