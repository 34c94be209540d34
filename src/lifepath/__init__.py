"""Lifepath plays a Traveller character's life, and shows every die.

Each name is imported on first use, so that a command starts fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lifepath.analysis.advice import Advice, Prospect, Weighing
    from lifepath.analysis.goals.search import Rarity, Search
    from lifepath.analysis.intervals import Mean, Share
    from lifepath.analysis.odds.figures import Comparison, Odds, Spread
    from lifepath.api import law
    from lifepath.api.advice import advice_text, advise
    from lifepath.api.campaign import Campaign, Status, read_characters
    from lifepath.api.campaign.contacts import save_notes
    from lifepath.api.campaign.journal import journal_handout
    from lifepath.api.campaign.missions import MissionLine
    from lifepath.api.campaign.party_sheet import party_handout
    from lifepath.api.catalogue import systems
    from lifepath.api.games import StoredGame
    from lifepath.api.missions import mission, offer_missions, render_missions
    from lifepath.api.npc import Crowd, KnownRole, known_roles, npc, npcs
    from lifepath.api.odds import chart, compare, odds
    from lifepath.api.options import Ask, rulebook
    from lifepath.api.pack_trials import Alteration, TrialRun
    from lifepath.api.packs import PackReport, check_packs, new_pack, parse_pack, read_pack
    from lifepath.api.party import Party, Post, party
    from lifepath.api.playing import play, resume
    from lifepath.api.restating import restate
    from lifepath.api.rolling import roll, roll_many
    from lifepath.api.rules import Manual, QuestionHelp, RulingHelp, manual, skill_meanings
    from lifepath.api.saved import load, loads, render, save, verify
    from lifepath.api.table import Player, TableRules, Together
    from lifepath.api.tech import TechCheck, TechOdds, tech_check, tech_odds
    from lifepath.api.worlds import describe_world, natives, read_sector, resolve_world, worlds_near
    from lifepath.campaign.arrivals import Admission
    from lifepath.campaign.cases.report import Happening, Report
    from lifepath.campaign.cases.storage import Case, Waiting, WorldRecord
    from lifepath.campaign.cases.whereabouts import Straggler
    from lifepath.campaign.contacts.casting import Casting, Contact
    from lifepath.campaign.contacts.vault_folder import SavedNotes
    from lifepath.campaign.groups import Group
    from lifepath.campaign.journal.reading import Journal, JournalEntry
    from lifepath.campaign.links import Link
    from lifepath.campaign.party import Leg, Voyage
    from lifepath.campaign.party_sheet import Cover, Crossing, Holder, PartySheet, Seat
    from lifepath.campaign.restoring import Holdings, Restoration
    from lifepath.campaign.roster import Member, RosterPage
    from lifepath.campaign.saved_games import SavedGame
    from lifepath.campaign.table import Invitations, PlayedLife
    from lifepath.campaign.travel.passage import Passage, Reach
    from lifepath.campaign.travel.stops import Caution, Stop
    from lifepath.campaign.undo_log import Action
    from lifepath.campaign.uploads import SavedFile
    from lifepath.characters.stat_blocks.reading import Reading
    from lifepath.characters.verify import Verdict
    from lifepath.engine.data import history
    from lifepath.engine.data.character import (
        CareerLine,
        Character,
        Face,
        Work,
    )
    from lifepath.engine.data.docket import Docket
    from lifepath.engine.data.history import Amendment, Change, Notice
    from lifepath.engine.data.position import Position, position_of
    from lifepath.engine.data.record import Event, Input, Listing, Options, Record
    from lifepath.engine.game import Game
    from lifepath.engine.uwp import Uwp
    from lifepath.errors import (
        CampaignFileError,
        LifepathError,
        MissingError,
        NotFoundError,
        ReplayError,
        StaleError,
        TableError,
    )
    from lifepath.faces.making import face_of
    from lifepath.games.life import LifeInPlay
    from lifepath.games.prompts import Choice, OpenQuestion, OpenThrow, ThrowAhead
    from lifepath.games.saved import Filing, SavedCase, SavedLife
    from lifepath.justice.odds.chances import Lever
    from lifepath.justice.odds.encounter import EncounterOdds
    from lifepath.justice.odds.trial import Hearing, SentenceOdds, TrialOdds, WaitOdds
    from lifepath.missions.data import (
        CourtChances,
        Involved,
        Lead,
        Mission,
        NeededSkill,
        Peril,
        Version,
    )
    from lifepath.missions.plot import Plot
    from lifepath.rendering.bio.prose import bio
    from lifepath.rendering.crime.trials import Offence, offences
    from lifepath.rendering.people.making import Acquaintance, people_of
    from lifepath.rendering.sheets.players import for_players
    from lifepath.roles.reading import Description
    from lifepath.rule_systems.parts import Natives, Switch
    from lifepath.rule_systems.rulebook import Rulebook
    from lifepath.rule_systems.system import System
    from lifepath.tables.books import Pack
    from lifepath.tables.editions import Edition
    from lifepath.tables.pages import Page
    from lifepath.worlds.reading import parse_sector
    from lifepath.worlds.sector import Problem, Sector, World

__version__ = "0.1.0"

_HOMES = {
    "analysis.advice": "Advice Prospect Weighing",
    "analysis.goals.search": "Rarity Search",
    "analysis.intervals": "Mean Share",
    "analysis.odds.figures": "Comparison Odds Spread",
    "api.advice": "advice_text advise",
    "api.campaign": "Campaign Status read_characters",
    "api.campaign.contacts": "save_notes",
    "api.campaign.journal": "journal_handout",
    "api.campaign.missions": "MissionLine",
    "api.campaign.party_sheet": "party_handout",
    "api.catalogue": "systems",
    "api.games": "StoredGame",
    "api.missions": "mission offer_missions render_missions",
    "api.npc": "Crowd KnownRole known_roles npc npcs",
    "api.odds": "chart compare odds",
    "api.options": "Ask rulebook",
    "api.pack_trials": "Alteration TrialRun",
    "api.packs": "PackReport check_packs new_pack parse_pack read_pack",
    "api.party": "Party Post party",
    "api.playing": "play resume",
    "api.restating": "restate",
    "api.rolling": "roll roll_many",
    "api.rules": "Manual QuestionHelp RulingHelp manual skill_meanings",
    "api.saved": "load loads render save verify",
    "api.table": "Player TableRules Together",
    "api.tech": "TechCheck TechOdds tech_check tech_odds",
    "api.worlds": "describe_world natives read_sector resolve_world worlds_near",
    "campaign.arrivals": "Admission",
    "campaign.cases.report": "Happening Report",
    "campaign.cases.storage": "Case Waiting WorldRecord",
    "campaign.contacts.casting": "Casting Contact",
    "campaign.contacts.vault_folder": "SavedNotes",
    "campaign.restoring": "Holdings Restoration",
    "campaign.links": "Link",
    "campaign.groups": "Group",
    "campaign.party_sheet": "Cover Crossing Holder PartySheet Seat",
    "campaign.roster": "Member RosterPage",
    "campaign.saved_games": "SavedGame",
    "campaign.table": "Invitations PlayedLife",
    "campaign.cases.whereabouts": "Straggler",
    "campaign.journal.reading": "Journal JournalEntry",
    "campaign.party": "Leg Voyage",
    "campaign.travel.passage": "Passage Reach",
    "campaign.travel.stops": "Caution Stop",
    "campaign.undo_log": "Action",
    "campaign.uploads": "SavedFile",
    "characters.stat_blocks.reading": "Reading",
    "characters.verify": "Verdict",
    "engine.data.character": "CareerLine Character Face Work",
    "engine.data.docket": "Docket",
    "engine.data.history": "Amendment Change Notice",
    "engine.data.position": "Position position_of",
    "engine.data.record": "Event Input Listing Options Record",
    "engine.game": "Game",
    "engine.uwp": "Uwp",
    "errors": "CampaignFileError LifepathError MissingError NotFoundError "
    "ReplayError StaleError TableError",
    "faces.making": "face_of",
    "games.life": "LifeInPlay",
    "games.prompts": "Choice OpenQuestion OpenThrow ThrowAhead",
    "games.saved": "Filing SavedCase SavedLife",
    "justice.odds.chances": "Lever",
    "justice.odds.encounter": "EncounterOdds",
    "justice.odds.trial": "Hearing SentenceOdds TrialOdds WaitOdds",
    "missions.data": "CourtChances Involved Lead Mission NeededSkill Peril Version",
    "missions.plot": "Plot",
    "rendering.bio.prose": "bio",
    "rendering.crime.trials": "Offence offences",
    "rendering.people.making": "Acquaintance people_of",
    "rendering.sheets.players": "for_players",
    "roles.reading": "Description",
    "rule_systems.parts": "Natives Switch",
    "rule_systems.rulebook": "Rulebook",
    "rule_systems.system": "System",
    "tables.books": "Pack",
    "tables.editions": "Edition",
    "tables.pages": "Page",
    "worlds.reading": "parse_sector",
    "worlds.sector": "Problem Sector World",
}
_MODULES = {"law": "api.law", "history": "engine.data.history"}

# fmt: off
__all__ = [
    "Acquaintance",
    "Action",
    "Admission",
    "Advice",
    "Alteration",
    "Amendment",
    "Ask",
    "Campaign",
    "CampaignFileError",
    "CareerLine",
    "Case",
    "Casting",
    "Caution",
    "Change",
    "Character",
    "Choice",
    "Comparison",
    "Contact",
    "CourtChances",
    "Cover",
    "Crossing",
    "Crowd",
    "Description",
    "Docket",
    "Edition",
    "EncounterOdds",
    "Event",
    "Face",
    "Filing",
    "Game",
    "Group",
    "Happening",
    "Hearing",
    "Holder",
    "Holdings",
    "Input",
    "Invitations",
    "Involved",
    "Journal",
    "JournalEntry",
    "KnownRole",
    "Lead",
    "Leg",
    "Lever",
    "LifeInPlay",
    "LifepathError",
    "Link",
    "Listing",
    "Manual",
    "Mean",
    "Member",
    "MissingError",
    "Mission",
    "MissionLine",
    "Natives",
    "NeededSkill",
    "NotFoundError",
    "Notice",
    "Odds",
    "Offence",
    "OpenQuestion",
    "OpenThrow",
    "Options",
    "Pack",
    "PackReport",
    "Page",
    "Party",
    "PartySheet",
    "Passage",
    "Peril",
    "PlayedLife",
    "Player",
    "Plot",
    "Position",
    "Post",
    "Problem",
    "Prospect",
    "QuestionHelp",
    "Rarity",
    "Reach",
    "Reading",
    "Record",
    "ReplayError",
    "Report",
    "Restoration",
    "RosterPage",
    "Rulebook",
    "RulingHelp",
    "SavedCase",
    "SavedFile",
    "SavedGame",
    "SavedLife",
    "SavedNotes",
    "Search",
    "Seat",
    "Sector",
    "SentenceOdds",
    "Share",
    "Spread",
    "StaleError",
    "Status",
    "Stop",
    "StoredGame",
    "Straggler",
    "Switch",
    "System",
    "TableError",
    "TableRules",
    "TechCheck",
    "TechOdds",
    "ThrowAhead",
    "Together",
    "TrialOdds",
    "TrialRun",
    "Uwp",
    "Verdict",
    "Version",
    "Voyage",
    "WaitOdds",
    "Waiting",
    "Weighing",
    "Work",
    "World",
    "WorldRecord",
    "advice_text",
    "advise",
    "bio",
    "chart",
    "check_packs",
    "compare",
    "describe_world",
    "face_of",
    "for_players",
    "history",
    "is_compiled",
    "journal_handout",
    "known_roles",
    "law",
    "load",
    "loads",
    "manual",
    "mission",
    "natives",
    "new_pack",
    "npc",
    "npcs",
    "odds",
    "offences",
    "offer_missions",
    "parse_pack",
    "parse_sector",
    "party",
    "party_handout",
    "people_of",
    "play",
    "position_of",
    "read_characters",
    "read_pack",
    "read_sector",
    "render",
    "render_missions",
    "resolve_world",
    "restate",
    "resume",
    "roll",
    "roll_many",
    "rulebook",
    "save",
    "save_notes",
    "skill_meanings",
    "systems",
    "tech_check",
    "tech_odds",
    "verify",
    "worlds_near",
]
# fmt: on


def is_compiled() -> bool:
    """Whether the rules are running as compiled code."""
    from lifepath.engine.life import stream_key

    return not hasattr(stream_key, "__code__")


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return import_module(f"lifepath.{_MODULES[name]}")
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"lifepath.{home}"), name)
    raise AttributeError(f"module 'lifepath' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
