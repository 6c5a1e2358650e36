"""The manual's examples run, with a wrong sol.py and a correct right.py for fire."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import mazejudge
from mazejudge.running.languages import load_languages
from support import FIRE, ROOT, cli, run_source, solution, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
GUIDES = sorted(ROOT.glob("docs/guides/*.md"))


def blocks(kind):
    return [
        pytest.param(code, id=page.name)
        for page in PAGES
        for code in re.findall(rf"```{kind}\n(.*?)```", page.read_text(), re.S)
        if not code.startswith("make")
    ]


@pytest.fixture(autouse=True)
def _solutions(_in_empty_folder):
    write("sol.py", solution(FIRE, "wrong_answer/assumes_one_fire.py").read_bytes())
    write("right.py", solution(FIRE, "accepted/layers.py").read_bytes())


@pytest.mark.parametrize("code", blocks("sh"))
def test_commands(code):
    for line in code.splitlines():
        command = shlex.split(line, comments=True)[1:]
        # An audit takes minutes, and has tests of its own.
        result = cli(*command, *["--help"] * (command[0] == "audit"))
        assert result.returncode == ("sol.py" in command), line


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_guides(guide):
    Path("examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "MAZEJUDGE_CACHE_DIR": "cache"}
    lines = "".join(re.findall(r"```sh\n(.*?)```", guide.read_text(), re.S)).splitlines()
    assert len(lines) > 5
    for line in lines:
        result = subprocess.run(line, shell=True, env=environment, capture_output=True, text=True)
        assert result.returncode == line.endswith("# exits with 1"), (
            line,
            result.stdout,
            result.stderr,
        )


@pytest.mark.parametrize("code", blocks("python"))
def test_python(code):
    names = {"__name__": "example"}
    exec(code, names)
    for name, test in list(names.items()):
        if name.startswith("test_"):
            test()


@pytest.mark.parametrize("code", blocks("toml"))
def test_config(code, monkeypatch):
    monkeypatch.setenv("MAZEJUDGE_CONFIG", str(write("config.toml", code).resolve()))
    assert run_source("a.awk", load_languages()["awk"].self_test).verdict == "AC"


@pytest.mark.parametrize("code", blocks("text"))
def test_the_readme_shows_real_output(code):
    assert code in cli("stress", "fire", "sol.py", "--seed", 1).out


def test_links_lead_somewhere():
    for page in [*PAGES, *GUIDES, ROOT / "examples/README.md"]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text()):
            assert Path(page.parent, target).exists(), (page.name, target)


def test_the_public_api_imports_and_is_documented():
    manual = (ROOT / "docs/api.md").read_text()
    for name in mazejudge.__all__:
        assert getattr(mazejudge, name).__name__ == name
        assert name in manual
