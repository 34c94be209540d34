"""The campaign's one history."""

import json

import pytest

import lifepath
import released
import second_release
from lifepath import Campaign, LifepathError, journal_handout

HARROW = "Harrow B564746-7"


@pytest.fixture
def story(table, campaign):
    people = ("Bo Ng", "Ilsa Marrow", "Zed Quoll")
    campaign.set_party([table.type(f"{name} 777777 Age 30") for name in people][:2])
    campaign.set_location(HARROW)
    for who in (1, 2):
        table.trial(HARROW, who, "petty-theft", 2, 3)
    campaign.advance(9)
    campaign.jailbreak("party")
    campaign.write_line("Ilsa hid the key.")
    return campaign


def told(campaign, *who, **ask):
    return [f"{each.date} {each.text}" for each in campaign.journal(who, **ask).entries]


def test_it_is_told_in_order_of_date_with_companions_in_one_sentence(story):
    story.write_line("They met in a bar.", date="300-1104")
    story.link(3, "patron", 1, why="Paid for his schooling.", date="001-1095")
    story.set_attention(HARROW, 2)
    assert told(story) == [
        "001-1095 Zed Quoll became a patron of Bo Ng. Paid for his schooling.",
        "300-1104 They met in a bar.",
        "001-1105 The party was on Harrow.",
        "001-1105 Bo Ng and Ilsa Marrow were convicted of petty theft on Harrow, and sentenced to "
        "3 years in prison.",
        "010-1105 Bo Ng and Ilsa Marrow escaped from custody on Harrow.",
        "010-1105 Ilsa hid the key.",
        "010-1105 Police attention on Harrow rose to 2.",
    ]


def test_it_can_be_one_persons_or_the_latest_few(story):
    assert told(story, "bo")[-1] == "010-1105 Bo Ng escaped from custody on Harrow."
    assert told(story, "ilsa")[-1] == "010-1105 Ilsa hid the key."
    assert told(story, "zed") == []
    for last in range(1, 7):
        assert told(story, last=last) == told(story)[-last:]
        assert story.journal(last=last).earlier == (last < 4)


def test_a_line_is_struck_out_and_comes_back_by_undo(story):
    before = story.journal()
    story.strike_line(before.entries[-1].line)
    assert story.journal().entries == before.entries[:-1]
    story.undo()
    assert story.journal() == before


@pytest.mark.parametrize(
    ("act", "why"),
    [
        (lambda c: c.write_line(" "), "1 to 2000"),
        (lambda c: c.write_line("x" * 2001), "1 to 2000"),
        (lambda c: c.write_line("Soon.", date="011-1105"), "today is 010-1105"),
        (lambda c: c.strike_line(1), "no line 1"),  # the party's placing
        (lambda c: c.strike_line(10**30), "no line"),
        (lambda c: c.journal(last=0), "at least"),
        (lambda c: c.journal("zed", for_players=True), "not in the party"),
    ],
)
def test_bad_input_is_refused(story, act, why):
    with pytest.raises(LifepathError, match=why):
        act(story)


@pytest.mark.parametrize("form", ["text", "md", "json", "pdf"])
def test_secrets_leave_no_mark_on_the_players_copy(story, tmp_path, form):
    story.backup(tmp_path / "twin.sqlite")
    twin = Campaign(tmp_path / "twin.sqlite")
    story.write_line("Zed is a spy.", secret=True)
    story.set_wanted("Regina A788849-C", "piracy", 1)
    story.amend(1, enemies=["Zed Quoll"])
    story.link(3, "enemy", 1)
    story.trial(HARROW, 3, crime="arson", seed=1)
    for campaign, reason in ((story, "Poison"), (twin, "A fall")):
        campaign.write_line("It rained.")
        campaign.amend(2, fate="dead", reason=reason)
    ours, theirs = (journal_handout(c.journal(for_players=True), form) for c in (story, twin))
    assert ours == theirs and story.journal() != twin.journal()
    assert told(story, for_players=True)[-1] == "010-1105 Ilsa Marrow died."


def test_a_line_is_never_markup(story):
    story.write_line("<b>#x</b> *y* \x1b[31m")
    assert b"&lt;b&gt;\\#x&lt;/b&gt; \\*y\\*" in journal_handout(story.journal(), "md")
    assert b"\x1b" not in journal_handout(story.journal())


@pytest.mark.slow
def test_the_campaigns_of_both_releases_have_a_journal(tmp_path):
    for campaign in (released.restore(), second_release.restore("campaign", tmp_path)):
        entries = campaign.journal().entries
        sentenced = {case.member for case in campaign.cases(closed=True) if case.sentence} - {0}
        present = {member.id for member in campaign.roster(limit=None).members}
        convicted = {who for each in entries if "sentenced to" in each.text for who in each.who}
        assert sentenced & present and sentenced & present <= convicted
        campaign.write_line("Taken up again.")
        assert [e for e in campaign.journal().entries if e.kind != "line"] == entries


def test_the_command_line_writes_reads_and_exports(cli, story, tmp_path):
    def run(*words):
        return cli("campaign", "journal", *words, "--campaign", story.path)

    line = json.loads(run("A", "spy.", "--secret", "--format", "json").out)["line"]
    assert f"A spy. (Secret.) (Your own line, number {line}.)" in run().out
    assert "spy" not in run("--for-players").out
    assert "one at a time" in run("Words", "--last", 1).err
    run("--remove", line)
    run("-o", tmp_path / "story.md", "--who", "bo")
    written = (tmp_path / "story.md").read_text()
    assert written.startswith("# The journal of Bo Ng") and "spy" not in run().out
    assert lifepath.Campaign(story.path).history(1)[0].text == "Struck from the journal: A spy."


def test_a_warrant_for_any_party_is_in_the_referees_copy_alone(story):
    before = told(story, for_players=True)
    story.set_wanted("Regina A788849-C", "piracy")
    assert "010-1105 A case was opened against the party, for piracy on Regina." in told(story)
    assert told(story, for_players=True) == before
