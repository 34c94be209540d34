"""A noble's privileges."""

import pytest

from aramis_lives import Life, child

KNIGHT = {"upp": "77777B", "career": "Navy"}
CLOSE = {"influence_offers": "close calls"}


@pytest.mark.parametrize(("throw", "rank"), [(11, 1), (12, 0)])
def test_influence_needs_soc_or_less_on_3d(throw, rank):
    life = Life({"commission": [8], "influence": [throw]}, always=CLOSE, **KNIGHT)
    assert (life.last.rank, len(life.throws("influence")[0].dice)) == (rank, 3)


def test_influence_has_one_try_a_term_even_if_it_fails():
    rolls = {"commission": [8, 8], "special": [4], "influence": [18, 3]}
    life = Life(rolls, always=CLOSE, terms=2, **KNIGHT)
    assert [event.age for event in life.throws("influence")] == [18, 22]


def test_influence_has_one_try_for_childhood_and_none_for_commoners():
    life = child({"fief": [12], "influence": [3]}, always=CLOSE, upp="77777B")
    assert life.c.facts["hexes"] == 1
    assert len(life.offered("influence")) == 1
    commoner = Life({"commission": [8]}, always=CLOSE, upp="77777A", career="Navy")
    assert not commoner.offered("influence_offers")


def test_influence_is_not_offered_on_a_wide_miss():
    rolls = {"ancestry": [1], "commission": [7], "enlisted": [2, 2, 2, 2]}
    assert not Life(rolls, always=CLOSE, **KNIGHT).offered("influence")


@pytest.mark.parametrize(("answer", "cash"), [("+1", 20000), ("-1", 5000), ("no", 10000)])
def test_influence_moves_a_table_roll_either_way(answer, cash):
    life = Life(
        {"muster_cash": [4], "enlisted": [2] * 4, "ancestry": [1]},
        {"influence_offers": ["never", "tables too"], "influence": [answer]},
        {"influence": 3},
        **KNIGHT,
    )
    assert life.c.cash == cash
    (question,) = [each for each in life.script.questions if each.name == "influence"]
    assert [each.hint for each in question.options[1:3]] == ["Cr20,000", "Cr5,000"]


def test_everything_offers_only_what_would_change_and_can_be_hushed():
    life = Life(
        {"survival": [6], "special": [8], "enlisted": [2] * 4},  # 6 + 2 is one short of heroism
        {"influence_offers": ["never", "everything"], "influence": ["no", "close calls only"]},
        **KNIGHT,
    )
    asked = [each for each in life.script.questions if each.name == "influence"]
    assert [each.options[1].hint for each in asked] == [
        "success and a chance of a medal",
        "success and an extra skill",
    ]


def test_characteristics_cannot_be_influenced():
    always = {"influence_offers": "everything", "influence": "no", "characteristic": 11}
    life = child({"homeworld": [1]}, always=always, upp="", world="")
    about = [each.about for each in life.script.questions if each.name == "influence"]
    assert about and not any("characteristic" in text for text in about)


def test_the_switch_asks_for_influence_before_the_throw():
    life = Life(
        {"influence": [3], "enlistment": [7]},
        {"influence_offers": ["never", "close calls"], "influence": ["+1"]},
        rules={"influence_timing": "before"},
        **KNIGHT,
    )
    assert [throw.step for throw in life.script.throws if throw.step[:3] in ("inf", "enl")][:2] == [
        "influence",
        "enlistment",
    ]
    assert (life.dms("enlistment"), life.last.name) == ([1], "Navy")


def test_influence_reaches_vilani_13():
    life = child({"vilani": [12], "influence": [3]}, {"influence": ["+1"]}, CLOSE, upp="77777B")
    assert life.c.extra["aging_dm"] == 3


def test_influence_on_a_direct_commission_is_term_ones():
    rolls = {"direct_commission": [11], "influence": [3], "promotion": [7]}
    life = Life(rolls, {"direct_commission": ["yes"]}, CLOSE, **KNIGHT)
    assert (life.last.rank, len(life.throws("influence"))) == (1, 1)


def test_a_noble_may_serve_a_term_on_the_noble_tables():
    life = Life(answers={"noble_tables": ["yes", "no"]}, terms=3, **KNIGHT)
    assert len(life.offered("noble_tables")) == 2
    assert life.targets("survival") == [5, 3, 5]
    assert life.targets("commission") == [10, 5, 10]
    assert life.targets("special") == [5, 6, 5]
    assert life.targets("reenlistment") == [6, 4, 6]
    assert len(life.offered("poltroonery")) == 2
    assert [(each.name, each.terms) for each in life.c.careers] == [("Navy", 3)]


def test_rank_and_skills_on_the_noble_tables_are_its_own():
    life = Life(
        {"commission": [2, 5], "training": [5]}, {"noble_tables": ["yes"]}, terms=2, **KNIGHT
    )
    assert (life.last.rank, life.c.skills) == (0, {"Carousing": 1})


def test_soc_10_may_be_a_noble_by_career():
    life = Life(upp="77777A", career="Noble")
    assert (life.last.name, "noble" in life.c.facts) == ("Noble", False)


def test_the_cash_limit_is_shared():
    life = Life(answers={"muster_tables": ["Noble", "own", "Noble"]}, terms=4, **KNIGHT)
    assert (life.c.cash, life.c.benefits) == (21000, ["Low Passage"])


def noble_benefit(dice, table=4, fief=18, **options):
    return Life(
        {"muster_benefit": dice, "fief": [fief]},
        always={"muster_tables": "Noble", "muster": "Benefits", "benefit_table": table},
        **KNIGHT | {"terms": len(dice)} | options,
    )


def test_a_noble_may_roll_on_the_alternate_benefits():
    assert noble_benefit([2], 3).c.benefits == ["High Passage"]
    c = noble_benefit([1, 2, 3, 4, 5, 6]).c
    assert (c.benefits, c.upp, c.facts["hexes"]) == (["High Passage", "TAS", "Yacht"], "77788B", 1)
    assert not Life(always={"muster": "Benefits"}, **KNIGHT).throws("benefit_table")


def test_the_fief_benefit_enlarges_lands_and_not_the_title():
    c = noble_benefit([6, 6], fief=3, gender="male").c
    assert (c.facts["hexes"], c.title) == (2, "Knight")  # a baron's lands, and no more
    c = noble_benefit([6, 6], fief=3, rules={"fief_growth": "compounding"}).c
    assert c.facts["hexes"] == 4
    c = noble_benefit([6, 6], fief=3, upp="77777F").c
    assert (c.extra["fief"]["hexes"], c.extra["fief"]["area"]) == (480, None)


@pytest.mark.parametrize(
    ("soc", "hexes", "area", "reach"),
    [
        ("B", 1, 7, "homeworld"),
        ("C", 2, 70, "subsector"),
        ("D", 4, 700, "subsector"),
        ("E", 16, 7000, "sector"),
        ("F", 256, 70000, "sector"),
    ],
)
def test_fief_and_reach_grow_with_soc(soc, hexes, area, reach):
    extra = child({"fief": [3]}, upp=f"77777{soc}").c.extra
    assert (extra["fief"]["hexes"], extra["fief"]["area"], extra["reach"]) == (hexes, area, reach)


def test_a_landed_noble_gains_the_lands_of_the_rank_above():
    """A Knight's one hex, kept on rising to Baron, becomes a Marquis's four."""
    rolls = {"fief": [3, 18], "skill": [7], "training": [6], "muster_benefit": [6]}
    always = {"muster_tables": "Noble", "muster": "Benefits", "benefit_table": 4}
    c = Life(rolls, always=always, **KNIGHT).c
    assert (c.upp, c.facts["hexes"]) == ("77777C", 4)


@pytest.mark.parametrize(("answer", "asked"), [("close calls", 1), ("close calls for now", 4)])
def test_close_calls_are_settled_once_for_life(answer, asked):
    always = {"influence_offers": answer, "commission": 8, "influence": 18}
    life = Life(always=always, terms=3, **KNIGHT)
    assert (len(life.offered("influence_offers")), len(life.throws("influence"))) == (asked, 3)
