"""`new`: copies the starter problem."""

import json
import os
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import file_errors, is_litter, visible_files
from mazejudge.loading.registry import installed_names

_STARTER = Path(__file__).with_name("starter")


def start_problem(given: str) -> tuple[list[str], str]:
    """The files that were written, and how to name the new problem in a command."""
    folder, names = Path(given), visible_files(_STARTER)
    with file_errors("write to", folder):
        if os.path.lexists(folder) and not (
            folder.is_dir() and all(map(is_litter, os.listdir(folder)))
        ):
            raise UsageError(f"{folder} exists and is not an empty folder: choose a new name")
        title = json.dumps(folder.resolve().name, ensure_ascii=False)
        for name in names:
            text = (_STARTER / name).read_text(encoding="utf-8")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            text = text.replace('name="starter"', f"name={title}")
            (folder / name).write_text(text, encoding="utf-8", errors="replace")
    return names, f"./{given}" if given in installed_names() else given
