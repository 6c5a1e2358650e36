"""What contest programs do on an ordinary Linux judge works here. test_isolation.py tries shared
memory and multiprocessing with each layer off."""

import resource

import pytest

from support import PROGRAMS, needs, run_source

RECURSE = "int f(int n) { volatile char pad[100]; pad[0] = 1; return n ? f(n - 1) * pad[0] : 21; }"
RAISE_STACK = "struct rlimit no = {RLIM_INFINITY, RLIM_INFINITY}; if (setrlimit(RLIMIT_STACK, &no))"


def java(body):
    return f"class Main {{ static int[] kept; public static void main(String[] a) {{ {body} }} }}"


IDIOMS = {
    "C raises its stack limit and starts again": (
        "c",
        f"""#include <stdio.h>
        #include <sys/resource.h>
        #include <unistd.h>
        {RECURSE}
        int main(int count, char **words) {{
            if (count > 1) return printf("%d", 2 * f(1000000)) < 0;
            {RAISE_STACK} return 1;
            execl("/proc/self/exe", words[0], "again", NULL);
        }}""",
    ),
    "Python raises its limits and asks about its place": (
        "python",
        "import asyncio, getpass, mmap, resource as r, tempfile, threading\n"
        "r.setrlimit(r.RLIMIT_STACK, (2**29, -1))\n"
        "for kind in r.RLIMIT_STACK, r.RLIMIT_AS, r.RLIMIT_DATA: r.setrlimit(kind, (-1, -1))\n"
        "getpass.getuser(), tempfile.TemporaryFile(), asyncio.run(asyncio.sleep(0))\n"
        "for _ in range(50): mmap.mmap(-1, 100 << 20).close()\n"
        "threading.stack_size(1 << 29)\n"
        "threading.Thread(target=print, args=[42]).start()",
    ),
    "Java fills one array and makes garbage": (
        "java",
        java(
            "byte[] all = new byte[200 << 20]; java.util.Arrays.fill(all, (byte) 42);"
            "for (int i = 0; i < 5000; i++) kept = new int[10000];"
            'new Thread(null, () -> System.out.println(all[9]), "", 1 << 28).start();'
        ),
    ),
    "Java makes garbage that lives a while": (
        "java",
        java(
            "int[][] ring = new int[500][];"
            "for (int i = 0; i < 8000; i++) ring[i % 500] = new int[25_000];"
            "System.out.println(42);"
        ),
    ),
    "Go fills one slice and makes garbage": (
        "go",
        """package main
        import "fmt"
        var kept []byte
        func filled(mib int) []byte {
            all := make([]byte, mib<<20)
            for i := 0; i < len(all); i += 4096 { all[i] = 42 }
            return all
        }
        func main() {
            all := filled(200)
            for i := 0; i < 500; i++ { kept = filled(1) }
            fmt.Println(all[0])
        }""",
    ),
    "PyPy holds half the limit and makes garbage": (
        "pypy",
        "ring = [bytearray(b'x') * 2**20 for _ in range(120)]\n"
        "for i in range(400): ring[i % 10] = bytearray(b'x') * 2**20\nprint(42)",
    ),
    "Node recurses in a worker": (
        "node",
        "const w = require('worker_threads'), f = n => n ? f(n - 1) | 0 : 42;"
        "if (w.isMainThread) new w.Worker(__filename, {resourceLimits: {stackSizeMb: 200}});"
        "else console.log(f(2e5));",
    ),
    "the shell uses its tools": (
        "shell",
        "set -e; ulimit -s unlimited; mkfifo pipe; file=$(mktemp)\n"
        'tr " " "\\n" <<< "$(cat)" > pipe & sort -n pipe > "$file"\n'
        "awk '{ sum += $1 } END { print sum }' \"$file\"",
    ),
}

needs_a_free_stack = pytest.mark.skipif(
    resource.getrlimit(resource.RLIMIT_STACK)[1] != resource.RLIM_INFINITY,
    reason="this machine has a hard limit on stacks",
)


@needs_a_free_stack
@pytest.mark.parametrize("idiom", IDIOMS)
def test_it_is_accepted_under_an_explicit_limit(idiom):
    language, source = IDIOMS[idiom]
    needs(language)
    result = run_source("a.txt", source, language=language, memory_limit=256, time_limit=20)
    assert result.verdict == "AC", result.message


@needs_a_free_stack
def test_endless_recursion_on_an_unlimited_stack_is_mle():
    needs("c")
    main = f"int main() {{ {RAISE_STACK} return 1; return f(10000000); }}"
    result = run_source("a.c", f"#include <sys/resource.h>\n{RECURSE}{main}", memory_limit=64)
    assert result.verdict == "MLE"
    assert result.memory_mib < 500


def test_java_that_holds_more_than_the_limit_is_mle():
    needs("java")
    body = "int[][] all = new int[1000][]; for (int i = 0; i < 1000; i++) all[i] = new int[25_000];"
    assert run_source("a.java", java(body), memory_limit=100).verdict == "MLE"


@pytest.mark.parametrize(("language", "method"), [("python", "forkserver"), ("pypy", "fork")])
def test_multiprocessing(language, method):
    needs(language)
    source = (PROGRAMS / "parallel.py").read_text()
    result = run_source("a.py", source, given=method, language=language)
    assert result.verdict == "AC", result.message
