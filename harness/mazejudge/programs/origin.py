"""Where a program's files are. They are read once, when they are first needed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mazejudge.programs.bundle import Bundle


@dataclass(frozen=True)
class Origin:
    path: Path
    root: Path | None = None
    """Headers come only from below it, from `search`, and from the user's include path."""
    search: tuple[Path, ...] = ()
    language: str | None = None
    entry: str | None = None
    cpp_standard: str | None = None
    constants: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Each fills `{{name}}`."""

    @cached_property
    def bundle(self) -> "Bundle":
        from mazejudge.programs.bundle import read_bundle

        bundle = read_bundle(self)
        files = dict(bundle.files)
        for name, value in self.constants.items():
            mark = f"{{{{{name}}}}}".encode()
            files = {file: data.replace(mark, value.encode()) for file, data in files.items()}
        is_cpp = bundle.language == "cpp" and self.cpp_standard
        flags = (*bundle.flags, f"-std={self.cpp_standard}") if is_cpp else bundle.flags
        return replace(bundle, files=files, flags=flags)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"bundle": self.bundle}  # Another machine cannot read the path.
