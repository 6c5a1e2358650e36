"""Precompiled headers. Small files stand in for the real ones, which take seconds to compile."""

import pytest

import mazejudge
from mazejudge.base.cache import cache_entries
from mazejudge.model.bundle import Bundle
from mazejudge.running import compiler as compiler_module
from mazejudge.running.compiler import CompileError
from mazejudge.running.context import RunContext
from mazejudge.running.precompiled import COMPILED_FILE, Header
from support import the_sum, wait_until, write

INCLUDE = b"#include <bits/stdc++.h>\n"


@pytest.fixture
def context(tmp_path, monkeypatch):
    library = write(tmp_path / "library/bits/stdc++.h", "#pragma once\nconst int value = 1;\n")
    folder = library.parent.parent
    config = write(
        "config.toml",
        f'[languages.cpp]\nreadable = ["{folder}"]\n'
        f'compile = ["g++", "-isystem", "{folder}", "{{source}}", "-o", "main"]\n'
        'self_test = ""\nnewer_standards = []\n',
    )
    monkeypatch.setenv("MAZEJUDGE_CONFIG", str(config.resolve()))
    monkeypatch.setenv("MAZEJUDGE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("MAZEJUDGE_PRECOMPILE", raising=False)
    return RunContext()


def bundle(source, **files):
    return Bundle(language="cpp", main="a.cpp", files={"a.cpp": source, **files})


def ready_header():
    wait_until(lambda: cache_entries("headers"), 60)
    (entry,) = cache_entries("headers")
    return entry


@pytest.mark.parametrize(
    ("start", "is_wanted"),
    [
        (b"", True),
        (b"// why?\n/* two\n * lines */\n\n", True),
        (b"#define int long long\n", False),
        (b'#pragma GCC optimize("O3")\n', False),
        (b"#include <cstdio>\n", False),
        (b"// hidden by \\\n", False),
        (b"/* a */ #define X /* b */\n", False),
    ],
)
def test_nothing_may_come_before_the_include(context, start, is_wanted):
    assert bool(Header.wanted_by(bundle(start + INCLUDE), context.language("cpp"), "")) is is_wanted


@pytest.mark.parametrize(
    ("include", "files"),
    [(INCLUDE, {}), (b'#include "testlib.h"\n', {"testlib.h": b"#pragma once\nint value = 1;\n"})],
)
def test_a_header_is_made_in_the_background_and_then_used(context, monkeypatch, include, files):
    def source(number):
        return bundle(include + b"int main() { return value - %d; }" % number, **files)

    context.compiler.build(source(1))
    compiled = ready_header() / COMPILED_FILE
    # With -H, gcc marks a precompiled header that it takes with "!".
    original = compiler_module.Tools.compiled
    with monkeypatch.context() as patch:
        patch.setattr(
            compiler_module.Tools,
            "compiled",
            lambda self, words, *more: original(self, [*words, "-H", "-lnone"], *more),
        )
        patch.setattr(Header, "may_have_caused", lambda *_: False)
        with pytest.raises(CompileError, match=r"\A! \S+\.gch"):
            context.compiler.build(source(2))
    compiled.write_bytes(compiled.read_bytes()[:1000])
    assert (context.compiler.build(source(3)).folder / "main").exists()


def test_a_changed_system_header_is_not_served_from_the_old_one(context, monkeypatch):
    context.compiler.build(bundle(INCLUDE + b"int main() {}"))
    ready_header()
    write("library/bits/stdc++.h", "const int value = 2;\n")
    monkeypatch.setenv("MAZEJUDGE_CACHE_MIB", "100")  # Too small for another to be made.
    source = INCLUDE + b"static_assert(value == 2); int main() {}"
    assert (RunContext().compiler.build(bundle(source)).folder / "main").exists()


def test_a_class_gets_its_header_and_each_its_own_verdict(context):
    for n in range(7):
        source = b'int main() { __builtin_printf("%%d", value + %d); }'
        write(f"class/{n}.cpp", INCLUDE + source % n)
    judgement = mazejudge.judge(the_sum(), "class", jobs=2)
    assert [each.verdict for each in judgement.submissions] == ["WA", "WA", "AC", *["WA"] * 4]
    assert (ready_header() / COMPILED_FILE).exists()
