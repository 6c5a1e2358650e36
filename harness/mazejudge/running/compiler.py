"""Compiles in the sandbox, once: programs are cached by source, commands and tools."""

import os
import re
import resource
import shutil
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from mazejudge.base.cache import cache_folder, publish, remove_entry, staging_folder
from mazejudge.base.errors import JudgeError
from mazejudge.base.files import MOST_DEPTH
from mazejudge.base.hashing import content_key
from mazejudge.base.reads import UNKNOWABLE, ReadLog, changed_since, stamp, stamps_below
from mazejudge.base.text import printable
from mazejudge.base.watching import is_lasting_file
from mazejudge.model.bundle import Bundle
from mazejudge.running import java, streams
from mazejudge.running.build_cache import main_if_whole, seal
from mazejudge.running.built import BuiltProgram, limit_values
from mazejudge.running.languages import Language, is_binary
from mazejudge.running.limits import MIB, Limits
from mazejudge.running.outcome import failure_of
from mazejudge.running.sandbox import Sandbox, request
from mazejudge.running.sources import code_page_of, prepared, text_bundle
from mazejudge.running.toolchain import DRIVERS, Toolchain, find_toolchain

COMPILE_LIMITS = Limits(cpu_seconds=60, memory_mib=2048, output_mib=16)
_COMPILE_SCRATCH_MIB = 512
_COMPILE_STACK_MIB = 64
_SELF_TEST_LIMITS = Limits(cpu_seconds=10, memory_mib=256)
_HEADER_LIST = ".headers"
_MOST_LIST_BYTES = 1 << 20
_MISSING_FILE = re.compile(r"No such file or directory|file not found")
_KILLED = re.compile(r"(?m)^\S+: fatal error: Killed signal terminated program")
_NOT_THE_SOURCES_FAULT = ("No space left on device", "Disk quota exceeded")


class CompileError(Exception):
    """The source is at fault. The message is the compiler's."""


class UncertainCompileError(CompileError):
    """The compiler broke a limit, crashed, or missed a file. Another time, it may not."""


class Compiler:
    """Builds programs for one sandbox. Threads may share it."""

    def __init__(self, sandbox: Sandbox, language: Callable[[str], Language]) -> None:
        self.sandbox = sandbox
        self.language = language
        self._toolchains: dict[str, Toolchain] = {}
        self._headers: dict[str, ReadLog] = {}
        self._keys: dict[str, str] = {}
        self._proven: dict[str, Toolchain] = {}
        self._lock = threading.RLock()

    def toolchain(self, language: Language) -> Toolchain:
        with self._lock:
            if language.name not in self._toolchains:
                found = self._toolchains[language.name] = find_toolchain(language)
                setting = repr((language.compile, language.run, language.environment))
                headers = self._headers[language.name] = ReadLog.open(setting, found.fingerprint)
                self._keys[language.name] = content_key(setting, found.fingerprint, headers.key)
            return self._toolchains[language.name]

    def toolchain_key(self, language: Language) -> str:
        """Changes with anything on this machine that a verdict in the language depends on."""
        self.toolchain(language)
        machine = (sorted(self.sandbox.layers), resource.getrlimit(resource.RLIMIT_STACK)[1])
        reading = (language.out_of_memory, language.takes_bytes, language.finds_main_class)
        return content_key(self._keys[language.name], repr((machine, reading)))

    def build(self, bundle: Bundle) -> BuiltProgram:
        """Raises `CompileError` only after the language has passed its self-test."""
        language = self.language(bundle.language)
        toolchain = self.toolchain(language)
        try:
            return self._build(toolchain, bundle)
        except CompileError:
            if (proven := self.self_test(language)) is toolchain:
                raise
            return self._build(proven, bundle)

    def self_test(self, language: Language) -> Toolchain:
        """Check that a correct program works here, so that a broken set-up blames nobody.

        Raises `JudgeError` if not. Flags that the machine lacks (`-static`) are dropped for good.
        """
        with self._lock:
            if language.name not in self._proven:
                toolchain = self.toolchain(language)
                fault = self._self_test_fault(toolchain)
                if fault and language.optional_flags:
                    words = tuple(w for w in language.compile if w not in language.optional_flags)
                    toolchain = replace(toolchain, language=replace(language, compile=words))
                    fault = self._self_test_fault(toolchain)
                if fault:
                    raise JudgeError(
                        f"{language.name} fails its self-test on this machine: {fault}"
                    )
                self._toolchains[language.name] = self._proven[language.name] = toolchain
            return self._proven[language.name]

    def _self_test_fault(self, toolchain: Toolchain) -> str | None:
        language = toolchain.language
        if not language.self_test:
            return None
        try:
            program = self._build(toolchain, text_bundle(language, language.self_test.encode()))
        except CompileError as error:
            return str(error)
        with (
            program.runner(self.sandbox, _SELF_TEST_LIMITS) as runner,
            runner.run(b"20 22\n") as (run, output),
        ):
            if failure := failure_of(run, _SELF_TEST_LIMITS, language):
                return failure[1]
            printed = os.pread(output, 100, 0)
            return None if printed.split() == [b"42"] else f"expected 42, got {printed!r}"

    def _build(self, toolchain: Toolchain, bundle: Bundle) -> BuiltProgram:
        language, code_page = toolchain.language, code_page_of(bundle.source)
        bundle = prepared(bundle, language)
        source, files = bundle.source, bundle.files
        if language.name == "executable" and not (is_binary(source) or source[:2] == b"#!"):
            raise CompileError("expected a program for this machine, or a script with a #! line")
        recipe = (language.compile, bundle.main, bundle.arguments, self.sandbox.isolates)
        key = content_key(repr(recipe), self._keys[language.name], *files, *files.values())
        folder = cache_folder("programs") / key
        try:
            if (main := main_if_whole(folder)) is None:
                with staging_folder("programs") as staging:
                    self._compile(toolchain, bundle, staging)
                    seal(staging, main := _main_class(staging, bundle, language))
                    if folder.exists() and main_if_whole(folder) is None:
                        remove_entry(folder)
                    publish(staging, folder)
        except OSError as error:
            raise JudgeError(f"cannot store the compiled program: {error}") from error
        return BuiltProgram(
            toolchain=toolchain,
            folder=folder,
            source_name=bundle.main,
            main=main,
            working_files=bundle.working_files,
            code_page=code_page,
            stamps=stamps_below(folder),
        )

    def _compile(self, toolchain: Toolchain, bundle: Bundle, into: Path) -> None:
        files = bundle.files
        if not toolchain.language.compile:
            write_files(files, into)
            return
        values = limit_values(COMPILE_LIMITS) | {"source": bundle.main}
        command = toolchain.command([*toolchain.language.compile, *bundle.arguments], values)
        message = request(command, COMPILE_LIMITS, stack_bytes=_COMPILE_STACK_MIB * MIB)
        with self.sandbox.box(
            runtime=toolchain.readable,
            own=[DRIVERS],
            # With this, gcc lists every header that it reads, whatever its flags are.
            environment=toolchain.environment(values)
            | {"SUNPRO_DEPENDENCIES": f"{{scratch}}/{_HEADER_LIST}"},
            scratch_mib=_COMPILE_SCRATCH_MIB,
            keeps_scratch=True,
        ) as box:
            write_files(files, box.scratch)
            started_ns = time.time_ns()
            with box.run(message, b"") as (run, output):
                said = os.pread(output, 4096, 0) + run.stderr
            self._headers[toolchain.language.name].add(_headers_read(box.scratch, said, started_ns))
            if run.succeeded:
                _copy_results(box.scratch, into)
                return
            out_of_space = shutil.disk_usage(box.scratch).free < _COMPILE_SCRATCH_MIB * MIB
        text = printable(said.decode(errors="backslashreplace")).strip()
        if out_of_space and any(cause in text for cause in _NOT_THE_SOURCES_FAULT):
            raise JudgeError(f"the disk is too full to compile: {text}")
        if run.is_disturbed or _KILLED.search(text):
            raise JudgeError("the compiler was killed or starved of time by a busy machine")
        if run.stopped_for or not text:
            failure = failure_of(run, COMPILE_LIMITS, toolchain.language)
            cause = failure[1] if failure else ""
            raise UncertainCompileError(f"the compiler failed: {cause}\n{text}".strip())
        raise (UncertainCompileError if _MISSING_FILE.search(text) else CompileError)(text)


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        for parent in reversed(Path(name).parents[:-1]):
            (folder / parent).mkdir(exist_ok=True)
            (folder / parent).chmod(0o777)  # The compiler may run under another user id.
        (folder / name).write_bytes(data)
        (folder / name).chmod(0o755)


def _copy_results(scratch: Path, into: Path, below: Path = Path()) -> None:
    """Copy plain files, and links among them. Dot folders are the compiler's own caches."""
    if len(below.parts) > MOST_DEPTH:
        raise CompileError(f"its folders are nested too deeply; the limit is {MOST_DEPTH} levels")
    for path in (scratch / below).iterdir():
        copy, real = into / below / path.name, Path(os.path.realpath(path))
        if path.name.startswith("."):
            continue
        if not (real.is_relative_to(scratch) and real.exists()):
            if copy == into / "run":
                raise CompileError("run is a link that points outside the program's folder")
        elif path.is_symlink() and "/." not in str(real).removeprefix(str(scratch)):
            copy.symlink_to(os.path.relpath(real, path.parent))
        elif path.is_file():
            shutil.copyfile(path, copy)
        elif path.is_dir() and not path.is_symlink():
            copy.mkdir()
            _copy_results(scratch, into, below / path.name)


def _headers_read(scratch: Path, said: bytes, started_ns: int) -> Mapping[str, str]:
    """The outside files in gcc's list, which is a rule for make, or named in its errors."""
    listed = streams.left_file(scratch, _HEADER_LIST, _MOST_LIST_BYTES) or b""
    words = re.findall(rb"(?<![^\s])/(?:\\.|[^\s\\:])+", listed + b"\n" + said)
    paths = {os.fsdecode(re.sub(rb"\\(.)", rb"\1", word)).replace("$$", "$") for word in words}
    outside = [
        p
        for p in paths
        if is_lasting_file(p) and not p.startswith(str(scratch)) and os.path.isfile(p)
    ]
    if any(changed_since(path, started_ns) for path in outside):
        return UNKNOWABLE
    return {path: stamp(path) for path in outside}


def _main_class(folder: Path, bundle: Bundle, language: Language) -> str:
    if not language.finds_main_class:
        return ""
    if main := java.main_class(folder, Path(bundle.main).stem):
        return main
    raise CompileError("no class has a method public static void main(String[] args)")
