import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

import mazejudge
from mazejudge.base.cache import KINDS, cache_entries
from mazejudge.base.store import Store, store_path
from mazejudge.base.temporary import sweep_leftovers, temporary_folder
from mazejudge.base.tidying import cache_sizes, clear_cache
from mazejudge.running.context import RunContext
from packages import ADD
from support import judged, the_sum, tree, write, zipped


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MAZEJUDGE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def grow_old(cache):
    for kind in KINDS:
        for entry in cache_entries(kind):
            os.utime(entry, (time.time() - 3600,) * 2)


def test_clearing_removes_only_what_we_wrote(cache):
    names = ("notes.txt", "hw1/sol.py", "0123456789abcdef01234567/a.c", "week-0123456789ab/1.in")
    users = sorted(f"{kind}/{name}" for kind in KINDS for name in names)
    tree(cache, dict.fromkeys(users, "mine"))
    assert not any(cache_sizes().values())
    judged(zipped("t.zip", {"1.in": "1 2\r\n", "1.out": "3\n"}), "a.sh", ADD)
    assert all(cache_sizes()[kind] for kind in ("results", "programs", "files", "unpacked"))
    clear_cache()
    assert files_in(cache) == users


def test_past_its_size_the_cache_loses_what_was_used_longest_ago(cache, monkeypatch):
    monkeypatch.setenv("MAZEJUDGE_CACHE_MIB", "1")
    big = f"{ADD} # {'x' * 400_000}"
    for name in ("one", "two"):
        judged(the_sum(), "a.sh", big + name)
    grow_old(cache)
    judged("t", "a.sh", big + "one", cache=False)
    (cache / "reads/last-tidied").unlink()
    judged("t", "a.sh", big + "new")
    kept = {(entry / "main.sh").read_text()[-3:] for entry in cache_entries("programs")}
    assert kept == {"one", "new"}


def test_nothing_is_evicted_under_a_run_that_may_need_it(cache, monkeypatch):
    monkeypatch.setenv("MAZEJUDGE_CACHE_MIB", "0")
    judged(the_sum(), "a.sh", ADD)
    with RunContext():
        grow_old(cache)
        with RunContext():
            pass
        assert cache_entries("programs")
        grow_old(cache)
    assert not cache_entries("programs")


def test_a_size_that_is_no_number_is_named(monkeypatch):
    monkeypatch.setenv("MAZEJUDGE_CACHE_MIB", "2G")
    with pytest.raises(mazejudge.UsageError, match="MAZEJUDGE_CACHE_MIB must be a whole number"):
        judged(the_sum(), "a.sh", ADD)


def test_the_store_drops_its_oldest_sections_when_it_is_too_large(monkeypatch):
    monkeypatch.setenv("MAZEJUDGE_CACHE_MIB", "1")
    for section in "abc":
        with closing(Store()) as store:
            store.save(section, "key", "x" * 100_000)
    with closing(Store()) as store:
        assert [bool(store.section(section)) for section in "abc"] == [False, True, True]


def test_a_sweep_takes_only_the_folders_of_dead_runs():
    here = Path.cwd() / "tmp"
    write(here / ".mazejudge-mine/notes.txt", "mine")
    if (child := os.fork()) == 0:
        with temporary_folder(here) as folder:
            (folder / "left").touch()
            os._exit(0)
    os.waitpid(child, 0)
    assert list(here.rglob("left"))
    with temporary_folder(here) as living:
        sweep_leftovers(here)
        assert living.is_dir()
    assert files_in(here) == [".mazejudge-mine/notes.txt"]


@pytest.mark.parametrize(
    "damage",
    [
        "'{'",
        "x'ff00fe'",
        "'[1, 2]'",
        "7",
        "replace(value, 'AC', 'WA')",
        "replace(value, 'AC', 'ZZ')",
    ],
)
def test_a_damaged_stored_value_is_worked_out_again(damage):
    judged(the_sum(), "a.sh", ADD)
    with closing(sqlite3.connect(store_path())) as database, database:
        database.execute(f"UPDATE entries SET value = {damage}")
    judgement = mazejudge.judge("t", "a.sh")
    (case,) = judgement.submissions[0].cases
    assert (case.verdict, case.reused) == ("AC", False)
    assert "were damaged" in judgement.notes[0]
    assert mazejudge.judge("t", "a.sh").submissions[0].cases[0].reused
