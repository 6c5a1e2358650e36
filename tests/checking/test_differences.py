"""The place that a comparison rejected, and the end of a conversation."""

import io
import re

import pytest
from hypothesis import given, settings, strategies as st

from mazejudge import Comparison
from mazejudge.checking import differences
from mazejudge.checking.comparing import compare
from mazejudge.reports.difference import print_difference
from mazejudge.reports.terminal import make_console
from support import judged, run_source, tree, write

TEXTS = st.lists(st.sampled_from([b"a", b"bc", b" ", b"\n", b"  "]), max_size=14).map(b"".join)


def difference(answer, output, **options):
    place = compare(Comparison(**options), answer, output).place
    return place and differences.difference_at(place, answer, output)


def expected_offset(text, place):
    tokens = list(re.finditer(rb"\S+", text))
    if place.token is None:
        return place.byte
    if not place.is_space and place.token <= len(tokens):
        return tokens[place.token - 1].start()
    earlier = tokens[: place.token - 1]
    return earlier[-1].end() if earlier else 0


@settings(max_examples=300)
@given(TEXTS, TEXTS, TEXTS, st.integers(1, 5), st.sampled_from(["exact", "space_sensitive", ""]))
def test_the_place_does_not_depend_on_how_the_text_is_read(start, first, second, size, option):
    answer, output = start + first, start + second
    if not (place := compare(Comparison(**{option: True} if option else {}), answer, output).place):
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            differences,
            "content_chunks",
            lambda text: (text[at : at + size] for at in range(0, len(text), size)),
        )
        found = differences.difference_at(place, answer, output)
    for text, excerpt in ((answer, found.expected), (output, found.actual)):
        lines = text[: expected_offset(text, place)].decode().split("\n")
        assert (excerpt.line, excerpt.column) == (len(lines), len(lines[-1]) + 1)
        assert excerpt.before == "\n".join(lines[-4:])


def test_a_token_that_the_tolerance_accepts_is_not_marked():
    found = difference(b"1.0\n2.0\n3.0\n", b"1.0001\n2.0\n3.5\n", absolute_tolerance=0.01)
    assert (found.actual.line, found.actual.rejected, found.expected.rejected) == (3, "3.5", "3.0")


def test_a_long_line_is_cut_around_the_place():
    found = difference(b"7 " * 300_000 + b"8 " + b"7 " * 9000, b"7 " * 300_000 + b"9 7")
    assert (found.actual.line, found.actual.column, found.actual.rejected) == (1, 600_001, "9")
    assert len(found.expected.text) < 100


def test_the_terminal_shows_expected_beside_actual():
    print_difference(make_console(text := io.StringIO()), difference(b"1\n2\n3\n", b"1\n2\n"))
    assert text.getvalue().splitlines() == [
        "expected, line 3    actual, line 2",
        "  1 | 1",
        "  2 | 2               1 | 1",
        "> 3 | 3             > 2 | 2 (the end)",
        "      ^                     ^^^^^^^^^",
    ]


def test_a_late_difference_is_kept_and_reused():
    tree("t", {"1.in": "\n", "1.out": "".join(f"{n}\n" for n in range(1, 3001))})
    first, again = (judged("t", "a.sh", "seq 3000 | sed s/^2500/oops/").cases[0] for _ in range(2))
    assert again.reused
    assert again.difference == first.difference
    assert first.to_json()["difference"]["actual"]["line"] == 2500
    assert "\n2499\n2500\n2501\n" in first.expected
    assert "\n2499\noops\n2501\n" in first.actual


def test_an_interactive_failure_keeps_the_end_of_the_conversation():
    asker = write(
        "asker.sh",
        "for n in $(seq 30); do echo $n; read -r twice\n"
        '[ "$twice" = $((2 * n)) ] || { echo "not twice $n" >&2; exit 1; }; done',
    )
    source = "while read -r n; do echo $((n == 20 ? 0 : 2 * n)); done"
    case = run_source("a.sh", source, interactor=asker).cases[0]
    assert (case.verdict, "not twice 20" in case.message) == ("WA", True)
    assert case.conversation.startswith("[24 earlier lines]\ninteractor: 13\n")
    assert case.conversation.endswith("38\ninteractor: 20\nsolution:   0")
