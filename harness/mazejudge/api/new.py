"""`new`: copies a starter problem. Each folder of `starter` is one."""

import json
import os
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import file_errors, is_litter, visible_files

_STARTERS = Path(__file__).with_name("starter")


def start_problem(given: str, template: str = "plain") -> list[str]:
    """The files that were written."""
    folder, starter = Path(given), _STARTERS / template
    names = visible_files(starter)
    with file_errors("write to", folder):
        if os.path.lexists(folder) and not (
            folder.is_dir() and all(map(is_litter, os.listdir(folder)))
        ):
            raise UsageError(f"{folder} exists and is not an empty folder: choose a new name")
        title = json.dumps(folder.resolve().name, ensure_ascii=False)
        for name in names:
            text = (starter / name).read_text(encoding="utf-8")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            text = text.replace('name="starter"', f"name={title}")
            (folder / name).write_text(text, encoding="utf-8", errors="replace")
    return names
