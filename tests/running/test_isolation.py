"""Each promise of docs/sandbox.md: as root and as an ordinary user, with each layer off in turn.

Targets are open to everyone, so that only the sandbox can be what stops the probe. The control,
with no sandbox, shows that each attempt would otherwise succeed.
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import traceback
from contextlib import contextmanager
from pathlib import Path

import pytest

from mazejudge.running import connection
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.running.isolation import LAYER_BITS, NO_SANDBOX, missing_layers
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import Limits
from mazejudge.running.sandbox import MAX_TASKS, SCRATCH_MIB, Sandbox, request
from mazejudge.running.sources import text_bundle
from mazejudge.running.toolchain import DRIVERS
from support import PROGRAMS, needs, processes_with, wait_until, write

NOBODY = 65534
SYSTEM_PYTHON = "/usr/bin/python3"  # Ours may lie where an ordinary user cannot read.
LIMITS = Limits(cpu_seconds=5, memory_mib=512)


@pytest.fixture(scope="module")
def tools():
    """The probe and a copy of the launcher, where any user can run them."""
    needs("c")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        build = ["gcc", "-O1", "-w", "-static", "-pthread", PROGRAMS / "probe.c", "-o"]
        subprocess.run([*build, f"{folder}/probe"], check=True)
        shutil.copy(connection.LAUNCHER, folder)
        shutil.copytree(DRIVERS, f"{folder}/drivers")
        shutil.copy(PROGRAMS / "parallel.py", folder)
        yield Path(folder)


class Stage:
    def __init__(self, tools, layers, folder):
        self.tools, self.layers, self.folder = tools, layers, folder
        self.is_open = layers == NO_SANDBOX
        self.c = load_languages()["c"]

    def file(self, name):
        path = write(self.folder / name, "secret")
        path.parent.chmod(0o777)
        path.chmod(0o666)
        return path

    @contextmanager
    def prober(self, runtime=(), hidden=(), limits=LIMITS):
        sandbox, program = Sandbox(self.layers), str(self.tools / "probe")
        sandbox.hide(hidden)
        with sandbox.box(runtime=map(str, runtime), own=[program], environment={}) as box:

            def probe(action, target=""):
                with box.run(request([program, action, str(target)], limits), b"in") as (run, out):
                    assert run.stopped_for or run.succeeded, run
                    return run.stopped_for or int(os.pread(out, 20, 0))

            yield probe


def in_every_setting(test):
    """Runs the test in a child process, which can give up root for good."""

    @pytest.mark.parametrize("off", ["nothing", *LAYER_BITS, "control"])
    @pytest.mark.parametrize("user", ["root", "ordinary"])
    def run(tools, user, off):
        layers = NO_SANDBOX if off == "control" else frozenset(LAYER_BITS) - {off}
        if user == "root" and os.geteuid():
            pytest.skip("not running as root")
        if lacking := layers & missing_layers().keys():
            pytest.skip(f"this machine lacks {lacking}")
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
            os.chmod(folder, 0o777)
            stage = Stage(tools, layers, Path(folder))
            if (child := os.fork()) == 0:
                try:
                    become(user, stage)
                    test(stage)
                except BaseException:
                    traceback.print_exc(file=log)
                    log.flush()
                    os._exit(1)
                os._exit(0)
            status = os.waitpid(child, 0)[1]
            log.seek(0)
            assert status == 0, log.read()

    return run


def become(user, stage):
    os.environ["MAZEJUDGE_CACHE_DIR"] = str(stage.folder / "cache")
    connection.LAUNCHER = stage.tools / connection.LAUNCHER.name
    os.chdir(stage.folder)
    if user == "ordinary" and os.geteuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)


@in_every_setting
def test_it_reads_its_runtime_and_input_and_nothing_else(stage):
    library, answer = stage.file("runtime/library"), stage.file("runtime/tests/1.ans")
    diary = stage.file("home/diary")
    (library.parent / "link").symlink_to(diary)
    with stage.prober(runtime=[library.parent], hidden=[answer.parent]) as probe:
        assert probe("read", library) == probe("read", "/dev/stdin") == 1
        for path in (answer, diary, library.parent / "link", stage.file("cache/sets/1.ans")):
            assert probe("read", path) == stage.is_open, path
        assert probe("list", diary.parent) == stage.is_open


@in_every_setting
def test_it_changes_nothing_outside_its_scratch_folder(stage):
    paths = [stage.file("runtime/library"), stage.file("home/diary")]
    with stage.prober(runtime=[paths[0].parent]) as probe:
        assert probe("write", "note") == 1
        for path in paths:
            for action in ("write", "truncate", "chmod"):
                probe(action, path)
            assert (path.read_text() != "secret") == stage.is_open
            assert (path.stat().st_mode & 0o777 != 0o666) == stage.is_open
            assert probe("write", path.with_name("new")) == stage.is_open
            assert probe("unlink", path) == stage.is_open


@in_every_setting
def test_the_scratch_folder_is_bounded_and_empty_for_every_case(stage):
    diary = stage.file("home/diary")
    with stage.prober() as probe:
        for action in ("fill", "fill-unlinked"):
            assert probe(action) in ("scratch", SCRATCH_MIB)
        assert [probe("litter", diary.parent) in (0, "scratch") for _ in range(3)] == [True] * 3
        assert probe("read", "f1") == probe("list", "deep") == 0
    assert diary.exists()


@in_every_setting
def test_shared_memory_counts_once_and_is_private_to_a_case(stage):
    with stage.prober(limits=Limits(cpu_seconds=5, memory_mib=24)) as probe:
        assert probe("share", 16) == 1
        if "seccomp" in stage.layers:
            assert probe("hide", 32) == "memory"
        if "namespaces" in stage.layers:
            assert probe("map-shm", 16) == probe("map-shm", 16) == 1
            assert probe("fill-shm", 40) == "memory"
        elif not stage.is_open:
            assert probe("list", "/dev/shm") == 0


@in_every_setting
def test_multiprocessing_works(stage):
    if stage.is_open or not os.path.exists(SYSTEM_PYTHON):
        return
    command = [SYSTEM_PYTHON, "-B", str(stage.tools / "parallel.py")]
    environment = {"PYTHONPATH": str(stage.tools / "drivers")}
    method = b"spawn" if "namespaces" not in stage.layers and not os.geteuid() else b"fork"
    with (
        Sandbox(stage.layers).box(own=[stage.tools], environment=environment) as box,
        box.run(request(command, LIMITS), method) as (run, output),
    ):
        assert run.succeeded, run
        assert os.pread(output, 20, 0) == b"42\n"


@in_every_setting
def test_it_has_no_network(stage):
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as local,
        stage.prober() as probe,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind(path := str(stage.folder / "socket"))
        local.listen()
        os.chmod(path, 0o777)
        assert probe("tcp", tcp.getsockname()[1]) == stage.is_open
        assert probe("udp", udp.getsockname()[1]) == stage.is_open
        assert probe("unix", path) == stage.is_open


@in_every_setting
def test_it_cannot_reach_other_processes_or_our_environment(stage):
    os.environ["JUDGE_SECRET"] = "1"
    with subprocess.Popen(["sleep", "20"]) as bystander, stage.prober() as probe:
        try:
            assert (probe("getenv", "JUDGE_SECRET"), probe("getenv", "HOME")) == (0, 1)
            for action in ("signal", "prlimit"):
                assert probe(action, bystander.pid) == stage.is_open
            for name in ("environ", "cmdline", "status"):
                assert probe("read", f"/proc/{bystander.pid}/{name}") == stage.is_open
        finally:
            bystander.kill()


def test_a_user_id_of_its_own_lets_a_program_signal_its_children_only(tools, tmp_path):
    """As in a container on a kernel whose Landlock does not yet know of signals."""
    every_id = Path("/proc/self/uid_map").read_text().split()[-1] == str(2**32 - 1)
    if os.geteuid() or not every_id or "seccomp" in missing_layers():
        pytest.skip("needs seccomp, and root with every user id")
    stage = Stage(tools, frozenset({"seccomp", "rlimits"}), tmp_path)
    with subprocess.Popen(["sleep", "20"]) as bystander, stage.prober() as probe:
        try:
            assert (probe("signal-child"), probe("signal", bystander.pid)) == (1, 0)
        finally:
            bystander.kill()


@in_every_setting
def test_processes_and_threads_are_bounded(stage):
    with stage.prober() as probe:
        for action in ("processes", "threads"):
            assert probe(action, stage.folder) in ("tasks", MAX_TASKS - 1)
    assert not processes_with(str(stage.folder))


@in_every_setting
def test_no_process_outlives_its_case(stage):
    with stage.prober(limits=Limits(cpu_seconds=0.1, memory_mib=64)) as probe:
        for action, outcome in (("daemon", 1), ("linger", "wall")):
            assert probe(action, stage.folder) == outcome
            assert not processes_with(str(stage.folder))


@in_every_setting
def test_no_process_outlives_a_killed_judge(stage):
    os.environ["TMPDIR"] = tempfile.tempdir = str(stage.folder)
    if (judge := os.fork()) == 0:
        try:
            with stage.prober() as probe:
                probe("linger", stage.folder)
        finally:
            os._exit(0)
    wait_until(lambda: len(processes_with(str(stage.folder))) >= 2)
    os.kill(judge, signal.SIGKILL)
    os.waitpid(judge, 0)
    wait_until(lambda: not processes_with(str(stage.folder)), seconds=5)


@in_every_setting
def test_a_compiler_cannot_include_an_answer(stage):
    answer = stage.file("tests/1.ans")
    compiler = Compiler(Sandbox(stage.layers), lambda _: stage.c)
    source = text_bundle(stage.c, f'int\n#include "{answer}"\n; int main() {{}}'.encode())
    try:
        compiled = bool(compiler.build(source))
    except CompileError as error:
        compiled = "1.ans" not in str(error)
    assert compiled == stage.is_open
