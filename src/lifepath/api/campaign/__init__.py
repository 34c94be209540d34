"""A referee's campaign: the roster, the Imperial date, and standing with the law."""

from pathlib import Path
from typing import TYPE_CHECKING

from lifepath.api.campaign.beginning import Beginning
from lifepath.api.campaign.clock import Clock, Status
from lifepath.api.campaign.contacts import Contacts
from lifepath.api.campaign.courts import Courts
from lifepath.api.campaign.journal import Journals
from lifepath.api.campaign.keeping import Keeping
from lifepath.api.campaign.missions import Missions
from lifepath.api.campaign.overrides import Overrides
from lifepath.api.campaign.party import TheParty
from lifepath.api.campaign.people import People
from lifepath.api.campaign.travel import Travel
from lifepath.api.campaign.undoing import Undoing
from lifepath.api.options import Packs, load_packs
from lifepath.campaign.cases.report import Happening, Report
from lifepath.campaign.cases.storage import Case
from lifepath.campaign.cases.weeks import PASSED, RENEWED
from lifepath.campaign.roster import Member, RosterPage
from lifepath.campaign.saved_games import Games
from lifepath.campaign.store import PATIENCE, Store, default_path
from lifepath.campaign.switches import SWITCHES
from lifepath.campaign.undo_log import Action
from lifepath.campaign.uploads import Files
from lifepath.errors import CampaignFileError, MissingError, StaleError
from lifepath.files import decode

if TYPE_CHECKING:
    from lifepath.characters.stat_blocks.reading import Reading

__all__ = [
    "PASSED",
    "RENEWED",
    "SWITCHES",
    "Action",
    "Campaign",
    "CampaignFileError",
    "Case",
    "Happening",
    "Member",
    "MissingError",
    "Report",
    "RosterPage",
    "StaleError",
    "Status",
    "default_path",
    "read_characters",
]


class Campaign:
    """One campaign file, which the first change creates.

    Each call is one transaction, and may come from any thread. Each change is one action that
    `undo` takes back, except `restore` and those in `games` and `files`. `who` is a roster number,
    a name, or a part of a name that only one character has. Where several are taken, a group's
    name stands for its members, and "party" for the party's.

    The work is done by the parts. The campaign itself names the calls that programs need most.
    """

    def __init__(self, path: str | Path | None = None, *, patience: float = PATIENCE) -> None:
        """`patience` is how many seconds to wait while another program writes to the file."""
        store = self._store = Store(path, patience)
        self.path = store.path
        self.games = Games(store)
        self.files = Files(store)

        beginning = self.beginning = Beginning(store)
        self.begin = beginning.begin

        people = self.people = People(store)
        self.add = people.add
        self.free_to_go_on = people.free_to_go_on
        self.roster = people.roster
        self.member = people.member
        self.find = people.find
        self.character = people.character
        self.characters = people.characters
        self.amend = people.amend
        self.note = people.note
        self.rename = people.rename
        self.age = people.age
        self.remove = people.remove
        self.replace = people.replace

        party = self.the_party = TheParty(store)
        self.set_party = party.set_party
        self.players = party.players
        self.set_location = party.set_location
        self.location = party.location
        self.sector = party.sector
        self.party_sheet = party.party_sheet
        self.link_crossing = party.link_crossing

        ties = self.ties = Contacts(store)
        self.contacts = ties.contacts
        self.cast = ties.cast
        self.link = ties.link
        self.unlink = ties.unlink
        self.links = ties.links
        self.group = ties.group
        self.ungroup = ties.ungroup
        self.groups = ties.groups
        self.vault = ties.vault

        clock = self.clock = Clock(store)
        self.date = clock.date
        self.set_date = clock.set_date
        self.advance = clock.advance
        self.status = clock.status
        self.waiting = clock.waiting
        self.play_week = clock.play_week
        self.rules = clock.rules
        self.set_rules = clock.set_rules

        travel = self.travel = Travel(store)
        self.in_reach = travel.in_reach
        self.route = travel.route
        self.jump = travel.jump
        self.rejoin = travel.rejoin

        journals = self.journals = Journals(store)
        self.journal = journals.journal
        self.write_line = journals.write_line
        self.strike_line = journals.strike_line

        work = self.work = Missions(store)
        self.offer_missions = work.offer_missions
        self.save_missions = work.save_missions
        self.missions = work.missions
        self.mission = work.mission
        self.take_mission = work.take_mission
        self.follow_lead = work.follow_lead
        self.finish_mission = work.finish_mission
        self.drop_mission = work.drop_mission
        self.prosecute = work.prosecute

        courts = self.courts = Courts(store)
        self.encounter = courts.encounter
        self.trial = courts.trial
        self.law_spec = courts.law_spec
        self.record = courts.record
        self.cases = courts.cases
        self.worlds = courts.worlds
        self.world = courts.world
        self.world_record = courts.world_record
        self.is_recorded = courts.is_recorded
        self.standing = courts.standing

        overrides = self.overrides = Overrides(store)
        self.pardon = overrides.pardon
        self.commute = overrides.commute
        self.jailbreak = overrides.jailbreak
        self.recapture = overrides.recapture
        self.leave_monastery = overrides.leave_monastery
        self.pay_debt = overrides.pay_debt
        self.defend = overrides.defend
        self.set_wanted = overrides.set_wanted
        self.clear_wanted = overrides.clear_wanted
        self.set_attention = overrides.set_attention
        self.clear_state = overrides.clear_state

        undoing = self.undoing = Undoing(store)
        self.undo = undoing.undo
        self.redo = undoing.redo
        self.history = undoing.history

        keeping = self.keeping = Keeping(store)
        self.backup = keeping.backup
        self.restore = keeping.restore


def read_characters(
    data: str | bytes, source: str = "", *, packs: Packs = (), as_typed: bool = False
) -> "Reading":
    """The characters in saved JSON or in stat blocks, with remarks on what was assumed.

    A skill that is close to a known one is taken for a slip, and refused, unless `as_typed`.
    """
    from lifepath.api.saved import loads
    from lifepath.characters.stat_blocks.reading import Reading, read_stat_blocks

    text = data if isinstance(data, str) else decode(data)
    if "".join(text[:1000].lstrip("\ufeff").split()).startswith(("{", "[{", "[]")):
        return Reading(loads(text.encode(errors="replace"), source or "That"), [])
    return read_stat_blocks(text, source, load_packs(packs), as_typed=as_typed)
