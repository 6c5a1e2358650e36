import pytest
from hypothesis import given, strategies as st

from mazejudge.base.text import decode

MAZES = st.lists(st.text("#.JF 019", min_size=1, max_size=12), min_size=1, max_size=8).map(
    "\n".join
)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf8_is_never_guessed_at(text):
    assert decode(text.encode()) == (text, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@given(text=MAZES)
def test_a_maze_reads_in_any_unicode(encoding, text):
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("J\xa0\xa0F\n", "cp1252"),
        ("é\n", "cp1252"),
        ("// 불\n", "cp949"),
        ("name: 두 배\n", "cp949"),
    ],
)
def test_the_likely_code_page_wins(text, page):
    assert decode(text.encode(page), page)[0] == text


@given(st.binary())
def test_any_bytes_give_some_text(data):
    text, found = decode(data)
    assert found or text.encode() == data
