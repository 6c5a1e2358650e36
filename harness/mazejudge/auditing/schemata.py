"""Writes many mutants of a C++ or Java source as one program, which is compiled once.

Each mutated expression becomes `(id == 7 ? changed : original)`, and each dropped statement
`{ if (id != 7) original }`. The id comes from the environment; 0 is the original program.
"""

from collections import defaultdict
from collections.abc import Mapping

from mazejudge.auditing.mutations import Mutation

VARIABLE = "MAZEJUDGE_MUTANT"

_CPP_SWITCH = b"""#include <stdlib.h>
static int mazejudge_id;
__attribute__((constructor(102))) static void mazejudge_read_id() {
    mazejudge_id = atoi(getenv("%s"));
}
""" % VARIABLE.encode()
_JAVA_SWITCH = b"""
class MazejudgeMutant { static final int ID = Integer.parseInt(System.getenv("%s")); }
""" % VARIABLE.encode()


def render(
    language: str, source: bytes, numbered: Mapping[int, Mutation]
) -> tuple[bytes, dict[int, range]]:
    """The program, and the lines of it that each mutation occupies."""
    is_java = language == "java"
    switch = b"MazejudgeMutant.ID" if is_java else b"mazejudge_id"
    by_span: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, mutation in numbered.items():
        by_span[mutation.start, mutation.end].append(number)

    # Spans nest, so at one offset inner ones close first and outer ones open first.
    events = [(start, 1, -end, (start, end)) for start, end in by_span]
    events += [(end, 0, -start, (start, end)) for start, end in by_span]
    text, copied = bytearray(b"" if is_java else _CPP_SWITCH), 0
    lines: dict[int, range] = {}
    for offset, opens, _, span in sorted(events):
        text += source[copied:offset]
        copied, numbers, line = offset, by_span[span], text.count(b"\n") + 1
        is_statement = numbered[numbers[0]].is_statement
        if not opens:
            text += b"}" if is_statement else b"))"
        elif is_statement:
            text += b"{if (%s != %d) " % (switch, numbers[0])
        else:
            arms = (b"%s == %d ? (%s) : " % (switch, n, numbered[n].replacement) for n in numbers)
            text += b"(" + b"".join(arms) + b"("
        for number in numbers:
            lines[number] = range(line if opens else lines[number].start, line + 1)
    return bytes(text + source[copied:] + (_JAVA_SWITCH if is_java else b"")), lines
