import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mazejudge
from mazejudge.running.languages import load_languages
from support import cli, cli_json, needs, run_source, write

JAVA_MAIN = "public static void main(String[] a) { System.out.println(42); }"
REAL_WORLD = {
    "Main in another file": ("java", "sol.java", f"public class Main {{ {JAVA_MAIN} }}"),
    "another public class": ("java", "백준 4179.java", f"public class 불 {{ {JAVA_MAIN} }}"),
    "package": ("java", "a.java", f"package a.b;\npublic final class Foo {{ {JAVA_MAIN} }}"),
    "no public class": (
        "java",
        "a.java",
        f"// public class No {{\nclass P {{ public class Q {{}} long n = 1L << 40; }}\n"
        f"class Solution {{ {JAVA_MAIN} }}",
    ),
    "Java in CP949": (
        "java",
        "a.java",
        f"// 불이야\r\npublic class Main {{ {JAVA_MAIN} }}".encode("cp949"),
    ),
    "Java with a BOM": ("java", "a.java", f"class Main {{ {JAVA_MAIN} }}".encode("utf-8-sig")),
    "Python in CP949": ("python", "a.py", "# 불\r\nprint(41 + len('불'))\r\n".encode("cp949")),
    "coding line": ("python", "a.py", "# coding: cp949\nprint(41 + len('불'))".encode("cp949")),
    "UTF-16": ("python", "a.py", "print(42)".encode("utf-16")),
    "bare exit": ("python", "a.py", "print(42)\nexit()\nprint(1)"),
    "named like a module": ("python", "queue.py", "import queue; queue.Queue(); print(42)"),
    "size of stdin": ("python", "a.py", "import os; print(36 + os.fstat(0).st_size)"),
    "mapped stdin": (
        "python",
        "a.py",
        "import mmap; print(36 + len(mmap.mmap(0, 0, access=mmap.ACCESS_READ)))",
    ),
    "shebang": ("python", "solve", "#!/usr/bin/env python3\nprint(42)"),
    "shell with CRLF": ("shell", "a.sh", "echo x > /dev/stderr\r\necho 42 > /dev/stdout\r\n"),
    "deep C++": (
        "cpp",
        "a.cpp",
        "#include <cstdio>\nint f(int n) { volatile char pad[100]; pad[0] = 1;"
        'return n ? f(n - 1) * pad[0] : 42; }\nint main() { printf("%d", f(1000000)); }',
    ),
    "deep Java": (
        "java",
        "a.java",
        "class Main { static int f(int n) { return n == 0 ? 42 : f(n - 1) | 0; }"
        "public static void main(String[] a) { System.out.println(f(1000000)); } }",
    ),
    "deep Node": ("node", "a.js", "const f = n => n ? f(n - 1) | 0 : 42; console.log(f(1e6))"),
    "BOJ's macros": (
        "c",
        "a.c",
        '#include <stdio.h>\nint main() {\n#if ONLINE_JUDGE && BOJ\nputs("42");\n#endif\n}',
    ),
}


@pytest.mark.parametrize("name", load_languages())
def test_every_language_runs_in_the_sandbox(name):
    needs(name)
    result = run_source("program.txt", load_languages()[name].self_test, language=name)
    assert (result.verdict, result.language) == ("AC", name), result.message


@pytest.mark.parametrize("kind", REAL_WORLD)
def test_real_submissions_just_work(kind):
    language, name, source = REAL_WORLD[kind]
    needs(language)
    result = run_source(name, source)
    assert (result.verdict, result.language) == ("AC", language), result.message


def test_a_compiled_executable():
    needs("c")
    write("a.c", load_languages()["c"].self_test)
    subprocess.run(["gcc", "a.c", "-o", "built"], check=True)
    result = run_source("a.out", Path("built").read_bytes())
    assert (result.verdict, result.language) == ("AC", "executable")


@pytest.mark.parametrize(
    ("language", "name", "source", "message"),
    [
        ("python", "a.py", "print(", "SyntaxError"),
        ("cpp", "a.cpp", b'#error "' + bytes(range(11, 256)) + b'"', "#error"),
        ("java", "a.java", "class Main {}", "no class has a method"),
        ("node", "a.js", "let let", "SyntaxError"),
    ],
)
def test_compile_errors(language, name, source, message):
    needs(language)
    result = run_source(name, source)
    assert (result.verdict, result.cases) == ("CE", ())
    assert message in result.message
    assert "\x1b" not in result.message


def test_a_missing_compiler_says_what_to_install(tmp_path):
    result = cli("judge", "fire", write("a.java", ""), env=os.environ | {"PATH": str(tmp_path)})
    assert result.returncode == 2
    assert "needs javac" in result.err
    assert "install a JDK" in result.err


def test_an_unknown_language_asks_for_the_flag():
    with pytest.raises(mazejudge.UsageError, match="--language"):
        run_source("a.txt", "echo 42")


def test_a_virtual_environment_shows_its_packages_and_nothing_beside_them(tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "home"], check=True)
    write(next(Path("home/lib").glob("*/site-packages")) / "answer.py", "VALUE = 42")
    diary = write(tmp_path / "home/diary.txt", "private")
    monkeypatch.setenv("PATH", f"{tmp_path}/home/bin:{os.environ['PATH']}")
    source = f"import answer, os; print(answer.VALUE + os.path.exists({str(diary)!r}))"
    assert run_source("a.py", source).verdict == "AC"


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("MAZEJUDGE_CONFIG", str(tmp_path / "config.toml"))
    write("config.toml", "")
    return lambda text: write("config.toml", text)


def test_a_user_adds_and_overrides_languages(config):
    config(
        '[languages.awk]\nextensions = [".awk"]\nrun = ["awk", "-f", "{program}/{source}"]\n'
        "[languages.python]\nallowance = { extra_seconds = 10 }\n"
    )
    assert run_source("a.awk", "{ print $1 + $2 }").verdict == "AC"
    assert run_source("a.py", "print(42)").time_limit_seconds == 2 * 3 + 10


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[languages.cpp]\nrun = 'x'", "languages.cpp.run: expected a list"),
        ("[languages.cpp]\ncompil = []", "Did you mean compile?"),
        ("[languages.new]\nextensions = ['.n']", "languages.new.run: expected"),
        ("[language.cpp]", "found language"),
        ("[languages\n", "line 1"),
    ],
)
def test_config_mistakes_are_located(config, text, message):
    config(text)
    with pytest.raises(mazejudge.UsageError, match="config.toml") as error:
        load_languages()
    assert message in str(error.value)


@pytest.mark.parametrize("key", ["compile", "run"])
def test_a_broken_toolchain_is_not_the_contestants_fault(config, key):
    config(f'[languages.shell]\n{key} = ["false"]')
    result = run_source("a.sh", "echo 42")
    assert result.verdict == "JE"
    assert "fails its self-test" in result.message


def test_a_flag_that_the_machine_lacks_is_dropped(config):
    needs("c")
    config(
        '[languages.c]\ncompile = ["gcc", "-labsent", "{source}", "-o", "main"]\n'
        'optional_flags = ["-labsent"]'
    )
    assert run_source("a.c", load_languages()["c"].self_test).verdict == "AC"


def test_doctor():
    code, report = cli_json("doctor")
    statuses = {each["name"]: each["status"] for each in report["languages"]}
    assert code == 0
    assert statuses["python"] == "ok"
    assert statuses["go"] == ("ok" if shutil.which("go") else "missing")
    assert [each["name"] for each in report["layers"]][:3] == ["namespaces", "landlock", "seccomp"]
    assert report["timing"]["median_seconds"] > 0
