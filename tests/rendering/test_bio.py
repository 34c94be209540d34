"""Bios are read here as a referee would, and checked against the sheet alone."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

import lifepath
from lifepath import bio
from lifepath.engine.data.character import Work
from lifepath.engine.names import called, gender_of
from lifepath.rendering.bio.prose import beats_told, telling
from lifepath.rendering.bio.seating import seat
from lifepath.rendering.phrasebook import deeds_for
from lifepath.rendering.sheets.form import sheet
from lifepath.rendering.sheets.quiet import stretches
from lifepath.rendering.sheets.text.universal import universal
from lifepath.rule_systems import SYSTEMS
from lifepath.rule_systems.system import system_named
from lifepath.tables.words import narrator

LIVES = 2000
IRREGULAR = "Was|Did|Fell|Came|Went|Drank|Flew|Froze|Caught"
UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = dict(
    zip([*UNITS.split(), "sixteen", "seventeen", "eighteen", "nineteen"], range(1, 20), strict=True)
)
for tens, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty"]):
    NUMBERS[word] = 20 + 10 * tens
    NUMBERS |= {f"{word}-{unit}": 21 + 10 * tens + n for n, unit in enumerate(UNITS.split()[:9])}
N = f"({'|'.join(sorted(NUMBERS, key=len, reverse=True))})(?![-\\w])"
TIMES = {"once": 1, "twice": 2} | {f"{word} times": n for word, n in NUMBERS.items()}
SHORTENED = {"Lt": "Lieutenant", "Cmdr": "Commander", "Sqdrn": "Squadron", "Asst": "Assistant"}
SHORTENED |= {"1st": "First", "2nd": "Second", "2d": "Second", "3rd": "Third", "3d": "Third"}
SHORTENED |= {"4th": "Fourth", "Sp": "Special"}


def ended(*ways):
    return lambda c: any(line.ended in ways for line in c.careers)


def happened(step, *outcomes):
    return lambda c: any(e.step == step and e.outcome in outcomes for e in c.events)


def worked(*names):
    return lambda c: any(line.name in names for line in c.careers)


# Words that make a claim, and what the sheet must then show.
CLAIMS = {
    "the draft": lambda c: any(line.drafted for line in c.careers),
    "(?<! a) retired": ended("retired"),
    "could have stayed|own accord|packed a bag|walked away\\.": ended("left"),
    "not kept on|let go|decision to go|no longer needed|shown the door": ended("discharged"),
    "thrown out|made to go": ended("dismissed"),
    "too badly to go on|hospital bed|finished the career|doctors would not": ended("injured"),
    "grounded for good|risk freezing": ended("grounded"),
    "still serving|still at it|still in the job": ended("serving"),
    "lived to be|died at|had lived|was only|luck did not hold": lambda c: not c.alive,
    "a pension(?! fund)": lambda c: c.pension > 0,
    "small fortune|to be choosy|no need to work|more money than": lambda c: c.cash >= 50_000,
    "next to no money|hardly a credit": lambda c: c.cash < 5000,
    "(in|keeps?) a yacht": lambda c: "Yacht" in c.benefits,
    "scout ship": lambda c: "Scout Ship" in c.benefits,
    "(of|as|is) a Baron": lambda c: c.title in ("Baron", "Baroness"),
    "an estate to run|rents of": lambda c: "fief" in c.particulars,
    "of a noble house|titled people": lambda c: c.initial["SOC"] >= 11,
    "owned nothing|bottom of the heap": lambda c: c.initial["SOC"] <= 6,
    "worst enemy|wants revenge|old score|an enemy in": lambda c: "enemy" in c.particulars,
    "owed the favour|can count on|useful friend": lambda c: "patron" in c.particulars,
    "Medal for|medal for|Starburst|Purple Heart|decoration": lambda c: "medal" in c.particulars,
    "a degree in|with honors": lambda c: {"degree", "school"} & c.particulars.keys(),
    "sentenced|conviction|misdemeanour|in the dock": lambda c: c.facts.get("convictions"),
    "never convicted": lambda c: not c.facts.get("convictions"),
    "prison for life": happened("trial", "life"),
    "and named them|said so out loud": happened("corruption", "whistle"),
    "asked for a share": happened("corruption", "party"),
    "joined the Navy": worked("Navy"),
    "joined the Army|went for a soldier": worked("Army"),
    "joined the police|police oath": worked("Police", "Law Enforcer"),
    "turned to crime": worked("Rogue", "Classic Rogue"),
}
CHECKS = [(re.compile(words), holds) for words, holds in CLAIMS.items()]
WRONG_PRONOUN = {
    "male": r"\b(she)\b",
    "female": r"\b(he|his)\b",
    "nonbinary": r"\b(he|she|his)\b|\bthey (was|is|has|does|(?!always)[a-z]+[^s ,.]s)\b",
}


def lives(system):
    rolled = [
        *lifepath.roll_many(system, LIVES * 4 // 5, seed=3, keep_dead=True, workers=1),
        *lifepath.roll_many(system, LIVES // 5, seed=4, serving=True, workers=1),
    ]
    people = [c if n % 7 else replace(c, gender="nonbinary") for n, c in enumerate(rolled)]
    return [(each, bio(each)) for each in people]


def sentences(text):
    return text.removesuffix(".").split(". ")


def faults(c, text):
    if not 20 <= len(text.split()) <= 160:
        yield f"{len(text.split())} words"
    if len(set(sentences(text))) < len(sentences(text)):
        yield "a repeated sentence"
    if gap := re.search(r"[][{}|]|None|  | [,.;]|[,.]{2}|\. [a-z]|\ba [aeio]|\b(\w+) \1\b", text):
        yield f"a gap: {gap[0]}"
    if c.name not in sentences(text)[0]:
        yield "no name"
    if wrong := re.search(WRONG_PRONOUN[c.gender], text.lower()):
        yield f"a pronoun: {wrong[0]}"
    yield from (words.pattern for words, holds in CHECKS if not holds(c) and words.search(text))
    yield from wrong_figures(c, text)


def wrong_figures(c, text):
    ages = {c.age} | {event.age for event in c.events}
    spans = {c.age} | {line.years for line in c.careers}
    spans |= {event.amount for event in c.events if event.step == "sentence"}
    for pattern, true in (
        (rf"\b[Aa]t {N}(?! paces| point| table| stage)", ages),
        (rf"(?:Now|reached|lived to be|died at|was only) {N}", {c.age}),
        (rf"\b(?<!lost for )(?<!-){N} years", spans),
    ):
        found = re.findall(pattern, text.replace("at twelve for", ""))
        yield from (f"the figure {word}" for word in found if NUMBERS[word] not in true)
    for verb, fact in (("tried", "trials"), ("convicted", "convictions")):
        for count in re.findall(rf"{verb} (?:him |her |them )?(once|twice|\S+ times)", text):
            if TIMES[count] != c.facts.get(fact):
                yield f"{verb} {count}"
    titles = [line.title for line in c.careers]
    titles += [" ".join(SHORTENED.get(word, word) for word in each.split()) for each in titles]
    for rank in re.findall(r"(?:rose to|as far as|way up to|all the way to) ([A-Z]\w+)", text):
        if not any(each.startswith(rank) for each in titles):
            yield f"the rank {rank}"


@pytest.mark.parametrize("system", SYSTEMS)
def test_two_thousand_bios_are_true_whole_and_varied(system):
    told = lives(system)
    assert [(fault, text) for c, text in told for fault in faults(c, text)][:4] == []
    common = Counter()
    for c, text in told:
        text = re.sub(rf"\b({re.escape(c.name)}|{re.escape(c.name.split()[0])})\b", "X", text)
        text = re.sub(r"\b(x|he|she|they|him|her|them|his|their)\b", "X", text.lower())
        common.update(set(sentences(text)))
    assert [each for each in common.most_common(5) if each[1] > LIVES * 0.05] == []
    assert all(0 < len(bio(c, short=True).split()) <= 40 for c, _ in told[::20])


def test_a_bio_is_the_same_after_saving():
    character = lifepath.roll("underworld", seed=7)
    (opened,) = lifepath.loads(lifepath.render([character], "json"))
    assert bio(opened) == bio(character)


@pytest.mark.parametrize("careers", [0, 1])
@pytest.mark.parametrize("fate", ["alive", "dead"])
def test_a_character_with_no_events_gets_no_invented_past(careers, fate):
    rolled = lifepath.roll(seed=7, name="Ann {Lee}")
    bare = replace(rolled, seed=None, events=[], skills={}, careers=rolled.careers[:careers])
    text = bio(replace(bare, fate=fate, alive=fate == "alive"))
    assert len(text.split()) <= 150
    assert "Ann {Lee}" in text
    assert not re.search("grew up|born|raised|let go|retired|eighteen", text)
    assert ("no career" in text.lower()) == (not careers)


def test_a_later_trial_and_escape_are_told_and_the_colour_is_unchanged():
    character = lifepath.roll(seed=7)
    campaign = lifepath.Campaign()
    campaign.add(character)
    campaign.trial("Harrow B564746-7", 1, crime="arson", seed=1)
    campaign.jailbreak(1)
    campaign.recapture(1)
    text = bio(campaign.character(1))
    assert re.search(r" years in prison.*escaped.*brought back", text)
    assert set(telling(campaign.character(1))[1]) <= set(telling(character)[1]) != set()


@pytest.mark.parametrize("form", ["bio", "md", "foundry"])
def test_the_formats_tell_the_bio(form):
    character = lifepath.roll(seed=7)
    shown = lifepath.render(character, form)
    text = shown if isinstance(shown, str) else shown.decode()
    assert sentences(bio(character))[1] in " ".join(text.split())


def test_quiet_years_fold_and_keep_every_die():
    folded = 0
    for character in lifepath.roll_many("underworld", 20, seed=1):
        parts = stretches(character, character.events)
        assert [e for part in parts for _, told in part.chapters for e in told] == character.events
        hidden = [e for part in parts if part.line for _, told in part.chapters for e in told]
        assert not {"trial", "wound", "special_event", "enlistment"} & {e.step for e in hidden}
        folded += len(hidden)
        printed = [row for *_, rows in sheet(character)["story"] for row in rows if any(row[1:3])]
        assert len(printed) == sum(bool(event.dice) for event in character.events)
    assert folded


def test_a_players_copy_keeps_the_colour():
    for character in lifepath.roll_many("classic", 20, seed=2):
        assert bio(lifepath.for_players(character)) == bio(character)


def test_a_sentence_is_told_with_its_charge_unless_a_patron_set_it_aside():
    jailed = spared = 0
    for c in lifepath.roll_many("underworld", 400, seed=2, keep_dead=True, workers=1):
        tried = lifepath.offences(c)
        if len(tried) == 1 and "patron" in tried[0].sentence:
            spared += 1
            assert not re.search("sentenced|in jail|in the dock|for life|judge gave", bio(c))
        elif len(tried) == 1 and "in prison" in tried[0].sentence:
            jailed += 1
            assert tried[0].charge in bio(c)
    assert jailed and spared


@pytest.mark.parametrize("party", ["bar", "precinct", "rescue-team"])
def test_a_seated_party_shares_no_sentence_anecdote_or_motive(party):
    for seed in range(3):
        members = lifepath.party(party, seed=seed).characters
        seat(members)
        saved = lifepath.loads(lifepath.render(members, "json"))
        assert list(map(bio, saved)) == list(map(bio, members))
        said = [each for member in members for each in sentences(bio(member))]
        said += [each for member in members for each in telling(member)[1]]
        said += [member.face.motive for member in members]
        assert [each for each, count in Counter(said).items() if count > 1] == []


def test_two_with_the_same_enemy_do_not_tell_of_it_alike():
    lives = lifepath.roll_many("underworld", 60, seed=1, career="Police", workers=1)
    life = next(each for each in lives if "enemy" in each.particulars)
    members = [replace(life, name=f"Ann{at} Lee") for at in range(8)]
    seat(members)
    enemy = life.particulars["enemy"][-1]
    told = [re.sub(r"Ann\d|[Ss]?[Hh]e\b", "X", bio(each)) for each in members]
    said = [each for text in told for each in sentences(text) if enemy in each]
    assert said and len(said) == len(set(said))


def test_even_one_life_eight_times_over_is_told_eight_ways():
    life = lifepath.roll("classic", seed=1, career="Navy")
    members = [replace(life, name=f"Ann{at} Lee") for at in range(8)]
    seat(members)
    stock = [each for member in members for each in telling(member)[1]]
    assert len(stock) == len(set(stock))
    assert len({member.face.motive for member in members}) == 8


def test_a_seeds_first_five_share_no_sentence():
    said = [each for c in lifepath.roll_many(count=5, seed=4410) for each in sentences(bio(c))]
    assert len(said) == len(set(said))


JUDGE = Work(
    "judge",
    now=("{he} hear{s} appeals", "{he} tr{ies} the smugglers"),
    route=("{he} read law by night",),
    tales=("{he} once jailed a duke", "{he} once fined a computer{?computers}"),
)


def judges(count, work=JUDGE):
    lives = lifepath.roll_many("underworld", count, seed=1, career="PI", serving=True, workers=1)
    return [replace(life, work=work) for life in lives]


def test_a_role_tells_the_work_and_the_way_in_and_its_stand_in_lends_no_colour():
    for life in judges(30):
        text = bio(life)
        assert re.search("is (a|the) judge.*(hears appeals|tries the smugglers)", text)
        assert "read law by night" in text
        if len(life.careers) == 1:
            assert not re.search("parked cars|detective|investigator|client", text)
        assert "is a judge" in bio(life, short=True)


def test_a_roles_bio_opens_with_the_way_in_or_the_work():
    work = replace(JUDGE, route=("{he} took up law after a riot",))
    openings = Counter("took up law" in sentences(bio(life))[0] for life in judges(60, work))
    assert len(openings) == 2 and max(openings.values()) < 48


def test_a_way_in_that_does_not_say_it_is_one_comes_before_the_present():
    for life in judges(30):
        assert re.search("read law by night.*(hears appeals|tries the smugglers)", bio(life))


def test_a_roles_wordings_do_not_echo_each_other_if_it_can_be_helped():
    work = replace(JUDGE, route=("{he} read law among smugglers",), tales=("{he} lost an appeal",))
    for text in map(bio, judges(30, work)):
        assert "hears appeals" in text and text.count("smugglers") == text.count("appeal") == 1


def test_a_tale_that_lasts_comes_after_the_work_and_is_not_made_one_occasion():
    tales = ("{he} once jailed a duke, who still writes", "{he} quietly pay{s} the fines")
    texts = [bio(life) for life in judges(60, replace(JUDGE, tales=tales))]
    for words in ("jailed a duke", "quietly pay"):
        told = [text for text in texts if words in text]
        assert told and all(re.search(f"(appeals|smugglers).*{words}", text) for text in told)
    assert not [text for text in texts if re.search("once quietly|the time", text)]


def test_a_service_that_was_left_is_told_but_not_before_a_childhood():
    lives = lifepath.roll_many(count=20, seed=1, career="Navy", workers=1)

    def served(route):
        work = replace(JUDGE, route=(route,))
        return ["Navy" in bio(replace(life, work=work)) for life in lives]

    assert any(served("{he} took up law after a riot"))
    assert not any(served("{he} learned the law as a child"))


def test_a_conscript_with_a_role_is_not_said_to_have_enlisted():
    life = lifepath.roll(seed=1, career="Army", serving=True)
    life.careers = [replace(life.careers[-1], drafted=True)]
    text = bio(replace(life, work=replace(JUDGE, route=("{he} enlisted for the boots",))))
    assert "the draft" in text and "enlisted" not in text


def test_a_conviction_is_followed_by_the_present():
    for seed in range(6):
        text = bio(lifepath.npc("prison gang boss", seed=seed))
        assert re.search(r"record\b.*\. (Now|Today|These days|Nowadays)", text)
    lives = lifepath.roll_many("underworld", 300, seed=2, workers=1)
    ends = [re.search(r"years in prison\. (.*?)\.", bio(life)) for life in lives]
    turns = [each[1] for each in ends if each]
    assert turns and not [each for each in turns if re.match("Today|These days", each)]


@pytest.mark.parametrize("system", ["cepheus", "t20"])
def test_only_one_career_has_its_years_counted(system):
    counted = rf"(?:[Aa]fter|spent|spend|stayed) {N} years"
    lives = lifepath.roll_many(system, 100, seed=7, workers=1)
    assert max(len(re.findall(counted, bio(life))) for life in lives) == 1


def test_the_nobly_born_do_not_join_for_a_living():
    lives = lifepath.roll_many(count=80, seed=1, upp="77777C", workers=1)
    needy = "steady work|learn a trade|brother's debt|honest work|how money is made|good shoes"
    assert [text for text in map(bio, lives) if re.search(needy, text)] == []


def test_a_bio_does_not_read_out_a_worlds_profile():
    for life in lifepath.roll_many("aramis", 10, seed=1, world="Regina A788899-A", workers=1):
        assert "Regina" in bio(life) and "fusion power" not in bio(life)


def test_nobody_has_a_tale_that_takes_longer_than_their_working_life():
    work = replace(JUDGE, tales=("{he} kept a verdict back for twenty years",))
    lives = [replace(life, age=age) for life in judges(10, work) for age in (37, 38)]
    assert {life.age for life in lives if "twenty years" in bio(life)} == {38}


def test_two_in_one_role_are_dealt_different_wordings():
    pair = [replace(c, work=JUDGE) for c in lifepath.roll_many(count=2, seed=1, serving=True)]
    seat(pair)
    told = " ".join(map(bio, pair))
    assert [told.count(words) for words in ("hears appeals", "the smugglers", "by night")] == [
        1
    ] * 3
    assert told.count("a duke") <= 1 and told.count("a computer") <= 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_one_beat_opens_most_bios(system):
    lives = lifepath.roll_many(system, 100, seed=6, workers=1)
    openings = Counter(beats_told(life)[0].topic for life in lives)
    assert len(openings) >= 4 and max(openings.values()) < 65


def test_a_high_rank_or_a_fortune_is_not_followed_by_humble_work():
    humble = "watchman|guard|ferry hand|doorkeeper|barkeeper|dispatcher"
    lives = lifepath.roll_many("classic", 400, seed=8, workers=1)
    grand = [c for c in lives if c.cash >= 75_000 or "Colonel" in c.careers[-1].title]
    assert len(grand) > 10
    assert [bio(c) for c in grand if re.search(rf"as an? (\w+ )?({humble})", bio(c))] == []


def test_a_sentence_being_served_is_told_once():
    campaign = lifepath.Campaign()
    campaign.add(lifepath.roll(seed=7))
    campaign.trial("Harrow B564746-7", 1, crime="arson", seed=1)
    text = bio(campaign.character(1))
    assert "in prison on Harrow for arson, serving fourteen years" in text
    assert text.count("arson") == 1


def test_a_typed_career_takes_no_age_from_the_chapter_after_it():
    (typed,) = lifepath.read_characters("Navy Bo Ng 777777 Age 26 2 terms").characters
    later = lifepath.roll("underworld", past=typed, career="Rogue", seed=1)
    assert "Navy" in bio(later) and not re.search("(Navy|fleet) at", bio(later))


def test_a_history_on_a_world_of_hand_tools_has_no_cars_or_screens():
    modern = r"\b(cars?|vans|sirens|camera|Filmed|computer|data|terminal|logs|Crashed)\b"

    def told(world):
        lives = lifepath.roll_many("underworld", 100, seed=1, world=world, workers=1)
        return {event.text for life in lives for event in life.events}

    assert [text for text in told("Victoria D6D7772-2") if re.search(modern, text)] == []
    assert any(re.search(modern, text) for text in told("Regina A788899-C"))


def test_a_life_in_play_keeps_to_its_worlds_words_when_it_is_resumed():
    life = lifepath.play("underworld", seed=1, world="Victoria D6D7772-2")
    phrases = lifepath.resume(life.dumps()).narrator.phrases
    assert "The getaway car started every time." not in phrases["survival.safe@Robbery & Burglary"]


@pytest.mark.parametrize("system", ["classic", "underworld", "cepheus", "t20"])
def test_a_world_of_hand_tools_has_no_cars_or_screens(system):
    modern = r"\b(cars?|screens?|computers?|passwords|data|radio|motorway|freezer|filmed|tram)\b"
    for life in lifepath.roll_many(system, 150, seed=1, world="Victoria D6D7772-2", workers=1):
        charges = [each.charge for each in lifepath.offences(life)]
        assert not re.search(modern, " ".join([bio(life), *life.face.parts().values(), *charges]))
        assert "Victoria" in bio(life)


def test_a_bio_names_the_megacorporation_and_a_sappers_knows_the_corps():
    firms = {"Tukera", "Naasirka", "Sternmetal", "Imperiallines", "Akerut"}
    named = 0
    for life in lifepath.roll_many("aramis", 60, seed=1, workers=1):
        if employers := firms & {line.employer for line in life.careers}:
            named += 1
            assert any(each in bio(life) for each in employers)
    assert named
    for life in lifepath.roll_many("sappers", 40, seed=1, workers=1):
        assert re.search("Others May Live|Old Breed|salvage|share|price a wreck|money", bio(life))
        first = next(each for each in sentences(bio(life)) if "Sapper" in each)
        assert "rescue" in first and "Corps" not in bio(life)


def test_a_recapture_is_never_told_without_the_escape():
    campaign = lifepath.Campaign()
    campaign.add(lifepath.roll(seed=7))
    campaign.trial("Harrow B564746-7", 1, crime="arson", seed=1)
    campaign.jailbreak(1)
    campaign.recapture(1)
    campaign.pardon(1)
    assert re.search("escaped.*brought back.*pardoned", bio(campaign.character(1)))


@pytest.mark.parametrize(
    ("name", "short", "gender"),
    [
        ("Dr. Olga Roe", "Olga", "female"),
        ("Dr. Roe", "Dr. Roe", ""),
        ("Sir Xq Roe", "Xq", "male"),
        ("J. Roe", "J. Roe", ""),
        ("Anya", "Anya", "female"),
        ("Major", "Major", ""),
    ],
)
def test_a_name_is_read_without_its_style(name, short, gender):
    assert (called(name), gender_of(name)) == (short, gender)


def test_a_school_that_refused_someone_is_no_assignment():
    life = lifepath.roll("aramis", seed=104)
    assert [e.success for e in life.events if e.assignment == "College"] == [False]
    boxes = [cell for part in sheet(life)["parts"] for cell in part.get("cells", ())]
    assert ("Special assignments", "", 1) in boxes


def test_a_term_that_has_only_just_begun_is_not_counted():
    life = lifepath.roll(seed=1, career="Bureaucrat", serving=True, age=30)
    life.careers = [replace(life.careers[-1], terms=4, years=12)]
    assert "Age 30  3 terms" in lifepath.render(life, "text").decode()
    assert "Bureaucrat (3 terms)" in universal(life)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sentence_that_a_bio_quotes_can_follow_a_pronoun(system):
    books = system_named(system).books
    for heading, phrases in narrator(books).phrases.items():
        key = heading.partition("@")[0].replace("*", "special_event")
        if key in deeds_for(books, key).quoted:
            assert all(re.match(rf"(\w+ed|{IRREGULAR})\b", each) for each in phrases), phrases


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bio_has_few_sentences_and_no_junior_rank(system):
    told = [bio(c) for c in lifepath.roll_many(system, 100, seed=5, workers=1)]
    assert sum(len(sentences(text)) <= 6 for text in told) >= 85
    junior = r"\b(Ensign|Cadet|Henchman|Associate|Sergeant(?! Major)|(Third|Fourth) Officer)\b"
    assert [text for text in told if re.search(junior, text)] == []
