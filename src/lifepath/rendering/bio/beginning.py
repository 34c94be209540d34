"""The beats of birth and schooling."""

from typing import Final

from lifepath.rendering.bio.teller import ALWAYS, Teller
from lifepath.rendering.bio.voice import Blanks
from lifepath.rule_systems.system import system_of
from lifepath.text.english import a

AT_COURT: Final = "Noble"  # the career
WELL_BORN: Final = 3  # the least grade


def grade(teller: Teller) -> int:
    """Of the family: from 0, the poorest, to 4, the nobility."""
    standing = teller.standing(teller.who.initial.get("SOC", 7))
    found = len([least for least in (-3, -1, 2, 4) if standing >= least])
    return 3 if found == 4 and not system_of(teller.who).scores.nobility else found


def _family(teller: Teller) -> str:
    """Told where it stands out and now and then besides, but never where it would jar."""
    who, voice, born = teller.who, teller.voice, grade(teller)
    own = teller.calling(who.careers[0].name).family if who.careers else []
    at_court = any(line.name == AT_COURT for line in who.careers)
    if (who.title or at_court) and born < WELL_BORN:
        return ""
    usual = born not in (0, 4) and not own and bool(who.careers)
    if usual and voice.draw("tells of the family", 5 if teller.opened else 2):
        return ""
    return voice.part("family", own or teller.book.parts[f"family.{born}"])


def _birth(teller: Teller) -> Blanks:
    who, voice = teller.who, teller.voice
    blanks: Blanks = {
        "place": who.birthworld or voice.world.name,
        "a_race": a(who.race) if who.race and who.race != "Human" else "",
    }
    for at in teller.spans[0]:
        if teller.keys[at] == "homeworld.born":
            # What follows in a derived world's description is its profile, read out.
            blanks["described"] = (who.events[at].what or "").partition(" where ")[0].rstrip(",")
    marks = [] if who.birthworld or teller.opened else voice.world.marks
    if marks and (not blanks["place"] or voice.draw("describes the world", 3)):
        mark = marks[voice.draw("mark", len(marks))]
        blanks["where"] = voice.colour("where", teller.book.parts[f"world.{mark}"])
    if not blanks.get("where"):
        blanks["family"] = _family(teller)
    return blanks


def origin(teller: Teller) -> str:
    """Tell of the world and of youth, where there is anything to tell.

    Otherwise any words that open the next sentence are returned: "born to two schoolteachers".
    """
    who, voice = teller.who, teller.voice
    if teller.born_untold:
        teller.say("origin.untold", ALWAYS, {"place": who.birthworld or voice.world.name})
        return ""
    blanks, youth = _birth(teller), teller.moments_in(teller.spans[0])
    topic = "described" if blanks.get("described") else "where" if blanks.get("where") else ""
    known = [each for each in ("a_race", "place", "family") if blanks.get(each)]
    if topic == "described" and teller.career_named and not youth:
        topic, known = "", ["described"]  # so that the career follows the line that named it
    born = "" if topic else voice.part(".".join(["born", *known]), None, blanks)
    if topic:
        topic = f"origin.{topic}" if blanks["place"] or topic == "described" else "origin.nameless"
        topic += ".race" if blanks["a_race"] else ".family" if blanks.get("family") else ""
        teller.say(topic, ALWAYS, blanks)
    elif youth or not who.careers:
        teller.say("origin", ALWAYS, {"born": born})
    else:
        return born
    for at in youth:
        teller.tell_moment(at, joins=at == youth[0] and bool(born))
    return ""
