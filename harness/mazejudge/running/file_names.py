"""A source is built under a name that every tool accepts. Messages give the user's own."""

import re
from pathlib import Path

from mazejudge.model.bundle import LIBRARY_PREFIX, Bundle

_LIBRARY = re.compile(rf"(?<![\w./-])(?:\./)?{LIBRARY_PREFIX}\d+/")


def shown_name(bundle: Bundle) -> str:
    return Path(bundle.main).name


def renamed(text: str, old: str, new: str) -> str:
    """Only where a tool names a place, as in `main.cpp:3` or `File "main.py"`."""
    if not Path(old).suffix:  # It could be any word.
        return text
    return re.sub(rf"""(?<![\w./-])(?:\./)?{re.escape(old)}(?=[:"'),])""", lambda _: new, text)


def in_own_names(text: str, built_as: str, shown_as: str) -> str:
    """A header from an -I folder gets the name by which it was included."""
    if not Path(built_as).suffix:
        return text
    text = renamed(_LIBRARY.sub("", text), built_as, shown_as)
    return renamed(text, Path(built_as).name, shown_as) if "/" in built_as else text
