"""What must hold after every step. Each invariant takes the Step."""

import re
from itertools import pairwise

import lifepath
from campaign.one_history.memory import corrected
from campaign.one_history.seen import DATE, PASSING_TIME, YEAR, confines, day_of, place
from campaign.one_history.twins import accepted

INVARIANTS = {}
UNTRIED_DAYS = 28
IN_PERSON = ("law", "custody", "jailbreak", "recapture", "monastery", "execution")
STAMPS = {
    "DEAD": "dead",
    "WRITTEN OFF": "written-off",
    "IN CUSTODY": "held",
    "AWAY": "away",
    "WANTED": "wanted",
    "UNDER VOWS": "under vows",
}


def invariant(check):
    INVARIANTS[check.__name__] = check
    return check


# Time


@invariant
def no_birth_day_moves(step):
    for who, person in step.after.people.items():
        assert person.json.get("birth_day") == step.now.memory.born.get(who), person.line
    for who, was, now in step.carried_on:
        if corrected(step, who, was, now):
            assert len(now.entries) > len(was.entries), "a correction is on the record"


@invariant
def no_past_date_moves(step):
    def dates(person):
        return [(e["kind"], e["date"], e.get("day"), e.get("until")) for e in person.entries]

    for _, was, now in step.carried_on:
        assert dates(now)[: len(was.entries)] == dates(was), now.line
        assert now.sheet.life_events[: len(was.sheet.life_events)] == was.sheet.life_events
    if not step.expected:
        opened = {case.id: case.opened for case in step.before.cases}
        for case in step.after.cases:
            assert case.opened == opened.get(case.id, case.opened), case


@invariant
def crossings_keep_their_years(step):
    def years(seen):
        crossings = seen.party_sheet.crossings + seen.party_sheet.linked
        return {(c.one, c.other, re.sub(r"\d+", "", c.text)): c.year for c in crossings}

    fixed = {
        who
        for who, was, now in step.carried_on
        if who in step.now.memory.born and not corrected(step, who, was, now)
    }
    before = years(step.before)
    for (one, other, text), year in years(step.after).items():
        if {one, other} <= fixed:
            assert year == before.get((one, other, text), year), text


@invariant
def no_year_is_lived_twice(step):
    today, memory = step.after.today, step.now.memory
    for who, was, now in step.carried_on:
        if "age" not in step.options:
            assert now.sheet.age >= was.sheet.age, now.line
        if who not in memory.born or not now.sheet.alive:
            continue
        age_today = (today - memory.born[who]) // YEAR
        if now.sheet.age > age_today:
            assert now.footing == "away", f"{now.line} is ahead of the clock"
        if now.away_until:
            assert now.away_until > today
            assert now.sheet.age == (now.away_until - memory.born[who]) // YEAR, now.line
            continue
        ran = step.method in PASSING_TIME and today > step.before.today
        appeared = any(e["kind"] in IN_PERSON for e in now.entries[len(was.entries) :])
        if (ran and (now.held or who in step.after.party)) or (appeared and not ran):
            assert now.sheet.age == age_today, f"{now.line} is here today, aged {now.sheet.age}"
    for who, person in step.changed.items():
        entries = person.entries[memory.reckoned_from.get(who, 0) :]
        lived = [e for e in entries if "day" in e and ("until" in e or e["kind"] in IN_PERSON)]
        for one, later in pairwise(lived):
            assert one.get("until", one["day"]) <= later["day"], (one["text"], later["text"])


# The law


@invariant
def a_person_is_in_one_place(step):
    for person in step.changed.values():
        places = {case.world for case in person.open_cases if confines(case)}
        if person.away_until:
            places.add("away")
            places |= {case.world for case in person.cases_in("detained")}
        if "under monastic vows" in person.line.status and person.held:
            places.add("a monastery")
        assert len(places) <= 1, person.line.status
    if step.method in ("trial", "encounter") and not step.refused:
        for who in step.args[1]:
            was = step.before.people[who]
            assert was.sheet.alive and not was.away_until, was.line.status
            for case in filter(confines, was.open_cases):
                assert (step.method, case.world) == ("trial", step.args[0]), case.text


@invariant
def only_the_free_travel(step):
    before, after = step.before, step.after
    left = {each.member: each.world.label for each in after.status.behind}
    assert not left.keys() & set(after.at_hand) and left.keys() <= set(after.party)
    assert not (after.status.voyage and after.at_hand)
    for who, world in left.items():
        assert all(case.world == world for case in filter(confines, after.people[who].open_cases))
    if step.method in ("trial", "encounter") and not step.refused:
        for each in before.status.behind:
            assert each.member not in step.args[1] or each.world.label == step.args[0]
    if step.method == "jump" and not step.refused:
        assert after.today > before.today
        landed = None if after.status.voyage else after.status.location.label
        assert landed in (None, getattr(step.args[0], "label", step.args[0]))
        for who in after.party:
            cells = {case.world for case in after.people[who].open_cases if confines(case)}
            assert not cells or who in left or cells == {landed}


@invariant
def the_dead_have_no_open_case(step):
    for person in step.changed.values():
        assert person.sheet.alive or not person.open_cases, person.open_cases


@invariant
def an_arrest_is_tried_once(step):
    for _, was, now in step.carried_on:
        judged = {case.id: case.verdict for case in was.cases if case.verdict}
        heard = {case.id: case.verdict for case in now.cases if case.verdict}
        assert judged.items() <= heard.items(), now.cases
        if "priors" not in step.options and now.sheet.chapters == was.sheet.chapters:
            trials = now.sheet.facts.get("trials", 0) - was.sheet.facts.get("trials", 0)
            assert trials <= len(heard) - len(judged), now.cases
    if step.played_at and not step.refused and step.answers.ours.fresh:
        world, (who,) = step.args[0].ours.world, step.args[1]

        def charges(seen, *states):
            cases = seen.people[who].cases_in(*states) if who in seen.people else []
            return {(case.id, case.crime) for case in cases if case.world == world}

        untried = charges(step.before, "arrested")
        assert charges(step.played_at, "arrested") <= untried, "a stale result was recorded"


@invariant
def a_result_is_refused_only_when_stale(step):
    if step.played_at and step.refused:
        (who,) = step.args[1]
        assert step.played_at != step.before, step.answers.ours
        free = who in step.before.people and step.before.people[who].footing in ("free", "wanted")
        if free and (who in step.before.at_hand or who not in step.before.party):
            assert isinstance(step.answers.ours, lifepath.StaleError), step.answers.ours


@invariant
def an_arrest_falls_due(step):
    today = step.after.today
    for case in step.after.status.cases:
        assert case.due is None or day_of(case.due) >= today, case
    if step.method in PASSING_TIME and today - step.before.today > UNTRIED_DAYS:
        for _, was, now in step.carried_on:
            waiting = {(case.id, case.since) for case in was.cases_in("arrested")}
            assert not waiting & {(case.id, case.since) for case in now.cases_in("arrested")}


# One standing in every view


def _phrases(status):
    """A sheet does not follow the dates of a court's sittings."""
    phrases = re.sub(f", next throw {DATE}", "", status).casefold().split("; ")
    return sorted(filter(None, phrases))


def _stated(words):
    """The phrases of a police paper's Standing line."""
    line = re.search(r"Standing: (.*?)\.( |$)", words)
    return _phrases(line[1] if line else "")


@invariant
def the_roster_agrees_with_cases(step):
    seen = step.after
    assert seen.status.cases == [case for case in seen.cases if case.state != "closed"]
    assert seen.status.party == [seen.people[who].line for who in seen.party]
    for person in step.changed.values():
        line, sheet = person.line, person.sheet
        assert (line.name, line.age, line.fate) == (sheet.name, sheet.age, sheet.fate)
        said = [case.text for case in person.open_cases] if sheet.alive else [sheet.fate]
        status = re.sub(f"^away until {DATE}(; )?", "", line.status)
        assert _phrases(status) == _phrases("; ".join(said))


@invariant
def the_sheet_agrees(step):
    for person in step.changed.values():
        for form in ("text", "md"):
            words = person.words(form)
            if person.sheet.alive:
                stated = re.search(r"(?<!Social )Standing:? (.*)", words)
                assert bool(stated) == bool(person.line.status), words
                for phrase in _phrases(person.line.status) if stated else ():
                    assert phrase in stated[1].casefold(), words
            untried = re.search(r"(\d+) arrests? not yet tried", words)
            pending = [case for case in person.open_cases if not case.verdict]
            assert not untried or int(untried[1]) <= len(pending), words


@invariant
def the_library_agrees(step):
    for person in step.changed.values():
        position = lifepath.position_of(person.sheet)
        assert position.footing == person.footing
        assert sorted((case.world, case.crime, case.state) for case in position.cases) == sorted(
            (case.world, case.crime, case.state) for case in person.open_cases
        )


@invariant
def the_rap_sheet_agrees(step):
    for person in step.changed.values():
        words = person.words("rap-sheet")
        stamp = re.search(r"\[([A-Z -]+)\]", words)[1]
        assert STAMPS.get(stamp, "free") == person.footing, words
        if person.sheet.alive:
            assert _stated(words) == _phrases(person.line.status), words


@invariant
def the_poster_agrees(step):
    for person in step.changed.values():
        words = person.words("poster")
        sought = person.cases_in("wanted") + ([] if person.held else person.cases_in("fugitive"))
        if person.footing == "wanted":
            assert any(f"W A N T E D on {place(case)} " in words for case in sought), words
        if words.startswith("Refused"):
            assert not sought and not any(case.sentence for case in person.cases), words
            continue
        assert ("No warrant stands" in words) == (not sought), words
        # It leaves out any secret warrant but the one that it posts.
        said, status = set(_stated(words)), set(_phrases(person.line.status))
        warrants = set(_phrases("; ".join(case.text for case in person.cases_in("wanted"))))
        assert status - warrants <= said <= status, words


@invariant
def the_bio_agrees(step):
    """It tells of the most pressing cases, and need not list them all."""
    for person in step.changed.values():
        words = " ".join(lifepath.bio(person.sheet).split()).casefold()
        assert not (person.sheet.alive and "put to death" in words), words
        cases = person.open_cases
        pressing = [case for case in cases if confines(case)] or cases
        # A sentence that is being served may be told by its length, and not by its last day.
        phrases = [_phrases(case.text)[0] for case in pressing]
        phrases += [re.sub(f" until {DATE}", ", serving", each) for each in phrases]
        told = [each for each in phrases if each in words]
        assert told or not cases, words
        assert ("away until" in words) == bool(person.away_until), words
        if not cases:
            assert not re.search("(is|are) (wanted|in prison|awaiting trial|a fugitive)", words)


@invariant
def the_party_sheet_agrees(step):
    seen = step.after
    assert [seat.id for seat in seen.party_sheet.members] == seen.party
    for who in set(seen.party) & set(step.changed):
        rows = lifepath.party_handout(seen.party_sheet, "md").decode().split("\n| ")[3:]
        row, person = rows[seen.party.index(who)].casefold(), seen.people[who]
        for phrase in _phrases(person.line.status):
            assert phrase.replace("-", " ") in row.replace("-", " "), row
        line = re.sub(rf"in jump for \w+ until {DATE}", "", row.split("\n")[0])
        assert person.line.status or not re.search(DATE + "|wanted", line), row


@invariant
def the_journal_agrees(step):
    entries = step.after.journal.entries
    days = [day_of(each.date) for each in entries]
    assert days == sorted(days)
    assert not any(each.secret for each in step.after.players_journal.entries)
    for who, person in step.changed.items():
        own = " ".join(each.text for each in entries if who in each.who)
        for case in person.cases:
            assert place(case) in own, (case, own)
        fates = [each for each in person.sheet.amendments if each.change_to("fate")]
        if person.sheet.fate == "dead" and fates and fates[-1].day is not None:  # not in their past
            assert re.search("died|executed", own), own


# Secrets


@invariant
def players_get_the_same_bytes(step):
    ours, twin = step.now.seen
    assert ours.people.keys() == twin.people.keys()
    for who, person in ours.people.items():
        other = twin.people[who]
        for form, handout in person.handouts.items():
            assert handout.decode() == other.handouts[form].decode(), form
        if person.warrants == other.warrants:
            assert person.poster.decode() == other.poster.decode()
    assert ours.players_party_sheet == twin.players_party_sheet
    assert ours.players_journal == twin.players_journal


# The store


@invariant
def a_refusal_changes_nothing(step):
    for answer, was, now in zip(step.answers, step.was.seen, step.now.seen, strict=True):
        repeated = isinstance(answer, lifepath.Report) and not answer.fresh
        if not accepted(answer) or repeated:
            assert now == was, answer


@invariant
def undo_gives_back_what_was(step):
    if step.expected:
        assert step.now.seen == step.expected.seen
        return
    for was, now in zip(step.was.seen, step.now.seen, strict=True):
        if now.status.last == was.status.last:
            assert now == was, "a change was made that undo cannot take back"


@invariant
def every_member_reopens_and_verifies(step):
    for person in step.changed.values():
        assert lifepath.loads(lifepath.render(person.sheet, "json")) == [person.sheet]
        verdict = lifepath.verify(person.sheet)
        assert verdict.status in ("verified", "no-record"), verdict.message
        assert len(lifepath.loads(person.handouts["json"])) == 1


@invariant
def nobody_is_on_the_roster_twice(step):
    sheets = [person.sheet for person in step.after.people.values()]
    for sheet in (person.sheet for person in step.changed.values()):
        if sheet.record:  # two who are typed in alike may be two people
            assert [(s.seed, s.record) for s in sheets].count((sheet.seed, sheet.record)) == 1
