"""The people whom a life leaves."""

from functools import cache

import msgspec
import pytest

import lifepath
from lifepath.engine.data.record import Options
from lifepath.engine.phrases import phrase_key
from lifepath.rendering.people.causes import causes, circles
from lifepath.rendering.people.making import FOES, labelled_people, people_of
from lifepath.rendering.sheets.players import for_players
from lifepath.rule_systems import SYSTEMS
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.rule_systems.system import every_system
from lifepath.tables.words import narrator


@cache
def lives(system):
    book = Rulebook(Options(system=system))
    return [book.play(24, index) for index in range(60)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_life_leaves_someone_out_of_one_of_its_own_events(system):
    kinds = set()
    for life in lives(system):
        people = people_of(life)
        assert people, life.index
        for each in people:
            kinds.add(each.kind)
            assert any(event is each.event for event in life.events)
            assert each.age == each.event.age and "{" not in each.why
    assert kinds == {"patron", "enemy", "rival", "comrade"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_people_are_not_stored_and_are_the_same_after_saving(system):
    for life in lives(system)[:10]:
        saved = msgspec.json.encode(life)
        people = people_of(life)
        assert msgspec.json.encode(life) == saved
        assert people_of(msgspec.json.decode(saved, type=type(life))) == people


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_players_see_the_same_friends_and_no_foe(system):
    for life in lives(system):
        friends = [each for each in people_of(life) if each.kind not in FOES]
        assert people_of(for_players(life)) == friends


def test_a_rival_on_the_sheet_is_a_secret_too():
    life = msgspec.structs.replace(lives("cepheus")[0], particulars={"rival": ["a banker"]})
    assert "a banker" in [each.words for each in people_of(life)]
    assert "rival" not in for_players(life).particulars


def test_nobody_is_made_up_where_the_text_gave_someone():
    feuding = [life for life in lives("underworld") if "enemy" in life.particulars]
    assert feuding
    for life in feuding:
        foes = [each for each in people_of(life) if each.kind in FOES]
        assert [each.words for each in foes] == life.particulars["enemy"]
        assert not any(each.project_made for each in foes)


def test_a_further_chapter_keeps_the_people_of_the_first():
    first = next(life for life in lives("classic") if life.alive and life.age < 30)
    later = lifepath.roll("cepheus", past=first, seed=3)
    before = people_of(first)
    assert people_of(later)[: len(before)] == before
    assert len(people_of(later)) > len(before)


def test_a_line_for_the_sheet_is_labelled_and_quotes_the_event():
    life = lives("sappers")[0]
    for (label, text), each in zip(labelled_people(life), people_of(life), strict=True):
        assert label.lower().endswith(each.kind)
        assert each.words in text and f"Age {each.age}: {each.event.text}" in text


def test_every_cause_is_an_event_that_some_system_tells():
    told = {key for each in every_system() for key in narrator(each.books).phrases}
    for system in every_system():
        for key in causes(system.books):
            assert {key, f"*.{key.partition('.')[2]}"} & told, key


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_career_has_a_circle(system):
    careers = {each.name for each in Rulebook(Options(system=system)).services().values()}
    assert careers - {"Draft"} <= set(circles())


def test_a_reason_names_only_what_its_event_has():
    for system in every_system():
        known = causes(system.books)
        for event in (event for life in lives(system.name) for event in life.events):
            for cause in known.get(phrase_key(event), ()):
                assert event.what or not any("{what}" in why for why in cause.why)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fuller_sheet_lists_them_and_keeps_the_foes_from_the_players(system):
    life = next(each for each in lives(system) if all(p.project_made for p in people_of(each)))
    whole, shown = (lifepath.render(life, "md", for_players=f).decode() for f in (False, True))
    for each in people_of(life):
        assert each.why in whole
        assert (each.why in shown) == (each.kind not in FOES)


def test_no_bio_tacks_on_a_friend_or_patron_without_a_reason():
    living = [life for life in lives("classic") if life.alive]
    assert living
    for life in living:
        ending = lifepath.bio(life).rpartition(". ")[2]
        assert not any(ending.endswith(f"{each.words}.") for each in people_of(life))
