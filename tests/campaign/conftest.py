import pytest

from lifepath.api.campaign import Campaign, read_characters
from lifepath.api.law import LawGame


class Table:
    """A campaign, with the dice of its encounters and trials thrown by hand."""

    def __init__(self, campaign):
        self.campaign = campaign

    def type(self, text):
        (member,) = self.campaign.add(read_characters(text).characters)
        return member.id

    def play(self, kind, world, who, dice, seed=1, **ask):
        """The result of these totals, in order, and of the automatic answers."""
        spec, seen = self.campaign.law_spec(kind, world, who, **ask)
        law, left = LawGame(spec, seed, own_dice=True), list(dice)
        while not law.game.finished:
            if question := law.game.question:
                law.game.answer(question.options[question.suggested].name)
            else:
                assert left, f"unexpected throw: {law.game.throw.step}"
                law.game.enter_dice([left.pop(0)])
        assert not left
        return law.result(), seen

    def encounter(self, world, who, *dice, **ask):
        result, seen = self.play("encounter", world, who, dice, **ask)
        self.campaign.record(result, who, seen=seen, once=False)
        return result

    def trial(self, world, who, crime, *dice, **ask):
        result, seen = self.play("trial", world, who, dice, crime=crime, **ask)
        self.campaign.record(result, who, seen=seen, once=False, packs=ask.get("packs", ()))
        return result

    def states(self, who=None):
        return [case.state for case in self.campaign.cases(who)]

    def everything(self):
        """All that a referee can see."""
        campaign = self.campaign
        return (
            campaign.date(),
            campaign.roster(limit=None),
            list(campaign.characters()),
            campaign.cases(closed=True),
            campaign.worlds(),
        )


@pytest.fixture(autouse=True)
def no_chosen_campaign(monkeypatch):
    monkeypatch.delenv("LIFEPATH_CAMPAIGN", raising=False)


@pytest.fixture
def campaign(tmp_path):
    return Campaign(tmp_path / "game.sqlite")


@pytest.fixture
def table(campaign):
    return Table(campaign)
