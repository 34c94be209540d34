"""A batch written straight from its lives is the one that their characters would give."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifepath.analysis.goals.search import Search
from lifepath.api.options import rulebook
from lifepath.jobs.runner import Runner
from lifepath.rendering.sheets.formats import FORMATS
from lifepath.rule_systems import SYSTEMS
from lifepath.text.memo import Memo
from lifepath.text.wrapping import filled
from lifepath.worlds.starting import invented_sector

CLASSIC = [
    {"career": "Merchant"},
    {"career": "Noble", "upp": "77777B"},
    {"terms": 0},
    {"terms": 12},
    {"world": "Regina A788899-C"},
    {"world": "random", "sector": invented_sector()},
    {"name": "Ana\x1b[31m Roe"},
    {"name": "Zoë", "gender": "other"},
]
ASKED = [
    *((system, ask) for system in SYSTEMS for ask in ({}, {"serving": True})),
    *(("classic", ask) for ask in CLASSIC),
]


@pytest.mark.parametrize("name", [name for name, form in FORMATS.items() if form.shortcut])
@pytest.mark.parametrize(("system", "ask"), ASKED)
def test_a_shortcut_gives_what_its_format_gives(name, system, ask):
    form, book = FORMATS[name], rulebook(system, **ask)
    count = 60 if system == "classic" else 12
    search = Search(book, 7, count, Runner(), keep_dead=True, story=form.story)
    written = [text for batch in search.batches(form.render, form.shortcut) for text in batch]
    assert written == [form.render(book.play(7, index)) for index in range(count)]


def test_a_rulebook_keeps_records_again_after_a_shortcut():
    form, book = FORMATS["history"], rulebook("classic")
    list(Search(book, 7, 2, Runner()).batches(form.render, form.shortcut))
    assert book.play(7, 0).record.inputs == rulebook("classic").play(7, 0).record.inputs != []


def test_a_full_memo_starts_again():
    memo = Memo(2)
    for key in "ab":
        memo.keep(memo.start.at(key).at(1), key)
    assert [memo.start.at("a").at(at).text for at in (1, 2)] == ["a", None]
    assert memo.keep(memo.start.at("c"), "c") == "c"
    assert memo.start.at("a").at(1).text is None


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.text("ab-", max_size=9) | st.text("a \n\xa0", max_size=2)), st.integers(1, 12))
def test_a_paragraph_is_filled_as_textwrap_fills_it(words, width):
    for text in (" ".join(words), " ".join(" ".join(words).split())):
        assert filled(text, width) == textwrap.fill(text, width, break_on_hyphens=False)
