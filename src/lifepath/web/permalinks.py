"""Links that give the same result in any campaign, and say so if they no longer do."""

from collections.abc import Sequence
from urllib.parse import urlencode

import msgspec

from lifepath.analysis.party_file import example_parties
from lifepath.api.rolling import life_of
from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Options
from lifepath.errors import LifepathError
from lifepath.rule_systems.system import system_named
from lifepath.web.request import PageRequest
from lifepath.web.server_state import digest
from lifepath.web.templating import DOWNLOAD_FIELDS

_PASSING = ("go", "seen", "twin", *DOWNLOAD_FIELDS)  # fields that are no part of a result
_SECTOR = "a sector file"


class Permalink(msgspec.Struct):
    address: str = ""
    instead: str = ""  # what to send, where there is no address
    news: str = ""  # for whoever came by a link: what has changed since it was made
    same: bool = True  # they have what its sender had


def _needs(request: PageRequest) -> list[str]:
    """What a result draws on that only this campaign has."""
    party = request.text("party")
    on_a_world = party or request.text("world") or request.text("by") == "homeworld"
    drawn_on = {
        "someone on your roster": request.text("past"),
        "your house rules": request.texts("pack") or request.server.packs,
        "your party file": party and party not in example_parties(),
        _SECTOR: request.text("sector") and on_a_world,
    }
    return [] if request.text("life") else [name for name, used in drawn_on.items() if used]


def _fingerprint(people: Sequence[Character]) -> str:
    """Of what the dice decided, and of none of the wording."""
    lives = [
        (c.name, c.age, c.fate, c.characteristics, c.skills, c.cash, c.benefits, c.homeworld)
        for c in people
    ]
    return digest(lives, [[line.name for line in c.careers] for c in people])[:10]


def _life(options: Options, seed: int, index: int) -> Character:
    try:
        return life_of(options, seed, index)
    except LifepathError as error:
        raise error.at("This link cannot be followed") from None


def life_in(request: PageRequest) -> Character:
    """The one life whose options a link spells out."""
    try:
        options = msgspec.json.decode(request.text("life"), type=Options)
    except msgspec.DecodeError:
        raise LifepathError("This link is damaged or cut short. Ask for it again.") from None
    return _life(options, request.number("seed") or 0, request.number("index") or 0)


def spelt_out(native: Character) -> list[tuple[str, str]]:
    """A record holds as much of the sector file as its life used. Empty if that is not enough."""
    if native.record is None or native.seed is None or native.index is None:
        return []
    options = native.record.options
    try:
        if _fingerprint([_life(options, native.seed, native.index)]) != _fingerprint([native]):
            return []
    except LifepathError:
        return []
    life = msgspec.json.encode(options).decode()
    place = [("seed", str(native.seed)), ("index", str(native.index))]
    return [("system", options.system), *place, ("life", life)]


def _address(path: str, pairs: list[tuple[str, str]], **as_sent: str) -> str:
    return f"{path}?{urlencode([*pairs, *as_sent.items()])}#result"


def to_people(request: PageRequest, shown: Sequence[Character], total: int) -> Permalink:
    """For the Roll page, which shows these of `total` characters."""
    if not shown:
        return Permalink()
    version = " ".join(sorted({each.record.rules for each in shown if each.record}))
    check, needs, pairs = _fingerprint(shown), _needs(request), request.pairs(*_PASSING, "sector")
    natives = needs == [_SECTOR] and not request.text("party")
    link = Permalink(same=request.text("check") in ("", check))
    if natives and total == 1 and (own := spelt_out(shown[0])):
        needs, pairs = [], own
    if needs:
        link.instead = (
            f"A link would not work for anyone else: this draws on {' and '.join(needs)}. "
            "Send the “Lifepath file” under Download, which they can import on their Roster page."
        )
        if natives and total > 1:
            link.instead += " Or open one character, and link to that."
    else:
        link.address = _address("/roll", pairs, version=version, check=check)
    changed = _changed(request, version)
    if not link.same:
        who = "This is not the person" if total == 1 else "These are not the people"
        why = changed or "House rules are in force here, or the address has been altered."
        link.news = f"{who} that the link was made for. {why} Ask for the Lifepath file instead."
    elif changed:
        link.news = f"{changed} It still gives the same {'person' if total == 1 else 'people'}."
    return link


def to_odds(request: PageRequest, system: str) -> Permalink:
    version, link = system_named(system).rules_version(), Permalink()
    if needs := _needs(request):
        link.instead = (
            f"A link would not work for anyone else: this draws on {' and '.join(needs)}. "
            "Send the picture or the figures under Download."
        )
    else:
        link.address = _address("/odds", request.pairs(*_PASSING, "sector"), version=version)
    changed = _changed(request, version)
    if not changed and request.text("version") and request.server.packs:
        changed = "House rules are in force here, and the link was made with none."
    if changed:
        link.news, link.same = f"{changed} The figures may differ from its sender’s.", False
    return link


def _changed(request: PageRequest, version: str) -> str:
    sent = request.text("version")[:200]
    if sent in ("", version):
        return ""
    return f"The rules have changed: the link was made under {sent}, and this is {version}."
