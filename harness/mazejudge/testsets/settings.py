"""`tests.toml`: a plain folder's samples, limits, and weights or subtasks."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from mazejudge.base.errors import UsageError, unknown_name
from mazejudge.base.files import StrPath, is_zip

SETTINGS_FILE = "tests.toml"
_MOST_KIB = 1024
MOST_OF_LIMIT = {"time_limit_seconds": 86_400, "memory_limit_mib": 1 << 20}
_LINE_WIDTH = 100


class StatedSubtask(NamedTuple):
    points: float
    tests: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each field is a key of the file. Tests are given by name, by folder or by a pattern."""

    time_limit_seconds: float | None = None
    memory_limit_mib: int | None = None
    float_tolerance: float | None = None
    samples: Sequence[str] | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    subtasks: Mapping[str, StatedSubtask] = field(default_factory=dict)

    def text(self) -> str:
        numbers = {key: getattr(self, key) for key in (*MOST_OF_LIMIT, "float_tolerance")}
        lines = [f"{key} = {_number(value)}" for key, value in numbers.items() if value is not None]
        if self.samples is not None:
            lines.append(_list("samples", self.samples))
        if self.weights:
            lines.append("\n[weights]")
            lines += [f"{_key(name)} = {_number(each)}" for name, each in self.weights.items()]
        for name, subtask in self.subtasks.items():
            lines += [f"\n[subtasks.{_key(name)}]", f"points = {_number(subtask.points)}"]
            lines.append(_list("tests", subtask.tests))
        return "".join(f"{line}\n" for line in lines)


def read_settings(folder: StrPath) -> Settings | None:
    """Of a folder or a zip. None if it has no such file, or only another tool's of that name."""
    path = shown = Path(folder, SETTINGS_FILE)
    if is_zip(folder) and _may_hold_it(folder):
        from mazejudge.base.archives import unpacked

        path = unpacked(Path(folder))[0] / SETTINGS_FILE
    if not path.is_file():
        return None
    from difflib import get_close_matches

    from mazejudge.base.toml_files import read_toml

    document, keys = read_toml(path, _MOST_KIB, shown), [each.name for each in fields(Settings)]
    if document and not any(get_close_matches(key.lower(), keys, cutoff=0.5) for key in document):
        return None
    try:
        return _settings(_known(document, keys))
    except UsageError as error:
        raise UsageError(f"{shown}: {error}") from None


def _may_hold_it(archive: StrPath) -> bool:
    """Finding a large zip's unpacked copy means reading all of it."""
    import zipfile

    with suppress(OSError, ValueError, zipfile.BadZipFile), zipfile.ZipFile(archive) as opened:
        return any(name.endswith(SETTINGS_FILE) for name in opened.namelist())
    return True


def _settings(table: dict[str, Any]) -> Settings:
    for key, most in MOST_OF_LIMIT.items():
        if key in table and not 0 < _amount(key, table[key]) <= most:
            _expected(key, f"a number above 0 and at most {most}", table[key])
    if "memory_limit_mib" in table:
        table["memory_limit_mib"] = math.ceil(table["memory_limit_mib"])
    if _amount("float_tolerance", table.get("float_tolerance", 0)) >= 1:
        _expected("float_tolerance", "a number below 1, such as 1e-6", table["float_tolerance"])
    if "samples" in table:
        table["samples"] = _names("samples", table["samples"])
    weights = _weights(_table("weights", table.get("weights", {})))
    stated = _table("subtasks", table.get("subtasks", {}))
    subtasks = {name: _subtask(name, value) for name, value in stated.items()}
    if weights and subtasks:
        raise UsageError("it has both weights and subtasks: keep one way of scoring")
    table.update(weights=weights, subtasks=subtasks)
    return Settings(**table)


def _known(table: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    known = {}
    for typed, value in table.items():
        if (key := typed.lower().replace("-", "_")) not in keys:
            raise unknown_name("key", typed, keys)
        if key in known:
            raise UsageError(f"{key} is given twice")
        known[key] = value
    return known


def _weights(table: dict[str, Any], prefix: str = "") -> dict[str, float]:
    """To TOML, `1.in = 5` is a table named 1."""
    weights: dict[str, float] = {}
    for name, value in table.items():
        if isinstance(value, dict):
            weights |= _weights(value, f"{prefix}{name}.")
        else:
            _refuse_misplaced(name, "[weights]")
            weights[prefix + name] = _amount(f"the weight of {prefix}{name}", value)
    return weights


def _subtask(name: str, value: object) -> StatedSubtask:
    place = f"subtasks.{name}"
    for key in (table := _table(place, value)):
        _refuse_misplaced(key, f"[{place}]")
    if len(table := _known(table, ["points", "tests"])) < 2 or not name:
        _expected(place, "a name, points and tests", value)
    if not (tests := _names(f"{place}.tests", table["tests"])):
        _expected(f"{place}.tests", "at least one test", [])
    return StatedSubtask(_amount(f"{place}.points", table["points"]), tests)


def _refuse_misplaced(key: str, heading: str) -> None:
    if key in (*MOST_OF_LIMIT, "float_tolerance"):
        raise UsageError(f"{key} stands below {heading}: move it above the first heading")


def _table(place: str, value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else _expected(place, f"a [{place}] table", value)


def _amount(place: str, value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= 1e15:
        _expected(place, "a number, 0 or more, without quotes or a unit", value)
    return float(value)


def _names(place: str, value: object) -> list[str]:
    names = value if isinstance(value, list) else [value]
    if any(type(each) not in (str, int) for each in names):
        _expected(place, 'names of tests, such as ["1", "2"]', value)
    return [str(each) for each in names]


def _expected(place: str, what: str, value: object) -> NoReturn:
    raise UsageError(f"{place}: expected {what}, found {value!r:.60}")


def _number(value: float) -> str:
    return repr(int(value) if value == int(value) else value)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _quoted(name)


def _list(key: str, names: Sequence[str]) -> str:
    rows = [f"{key} = ["]
    for number, name in enumerate(map(_quoted, names), 1):
        item = name + "," * (number < len(names))
        if len(rows[-1]) + len(item) + 2 > _LINE_WIDTH:
            rows.append("   ")
        rows[-1] += " " * (not rows[-1].endswith("[")) + item
    return "\n".join(rows) + "]"
