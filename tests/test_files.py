import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lifepath.files import decode


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.text().filter(lambda text: not text.startswith("\ufeff")))
@example("")
@example("Al™ 777777")
@example("Al 777777 €")
@example("Al\u200b 777777")
@example('<?xml version="1.0" encoding="latin-1"?>é')
def test_valid_utf_8_is_unchanged(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_what_windows_saves_is_the_same_text(encoding):
    assert decode("Zoë’s €5 – Al™".encode(encoding)) == "Zoë’s €5 – Al™"
