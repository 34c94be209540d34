"""The first line, which is what matters most in the life."""

from lifepath.rendering.bio.careers import particulars, tale_among
from lifepath.rendering.bio.english import number
from lifepath.rendering.bio.law import stands
from lifepath.rendering.bio.present import post
from lifepath.rendering.bio.teller import ALWAYS, WEIGHTY, Teller


def lead(teller: Teller) -> None:
    """Open with a cell, a medal, a rank, the present or a tale, which is then not told again.

    A life with none of these to lead it is told from its beginning.
    """
    who, draw = teller.who, teller.voice.draw
    if teller.beats or teller.short or not who.careers or teller.born_untold:
        return
    if teller.serving_time and who.careers[-1].ended == "serving":
        stands(teller, number(who.age), "lead.standing")
        teller.opened = "standing"
        return
    for at, moment in teller.moments.items():
        leads = moment.lead and draw("leads with a moment", 4)
        if leads and teller.tell_moment(at, lead=True):
            del teller.moments[at]
            teller.opened = "moment"
            return
    line = who.careers[0]
    plain = len(who.careers) == 1 and line.years > 4 and not teller.moments
    if plain and who.alive and not draw("leads with a tale", 6):
        blanks = particulars(teller, 0) | tale_among(teller, teller.calling(line.name).tales)
        if teller.say("lead.tale", ALWAYS, blanks):
            teller.opened = "tale"
    elif teller.position.footing == "free" and not teller.position.cases:
        _present(teller)


def _present(teller: Teller) -> None:
    """Of someone still in their only career. A high rank nearly always leads."""
    lines, rank = teller.who.careers, teller.rank(0)
    line = lines[0]
    if len(lines) > 1 or line.years < 2 or line.ended != "serving":
        return
    youth = teller.spans[0]
    if any(each.weight >= WEIGHTY or at in youth for at, each in teller.moments.items()):
        return  # the past matters more
    if rank and not line.employer and teller.calling(line.name).spent:  # it is told in its turn
        return
    if not teller.voice.draw("leads with the present", 5 if rank else 2):
        return
    blanks = particulars(teller, 0) | {"age": number(teller.who.age), "post": post(teller)}
    if teller.say("lead.serving.ranked" if rank else "lead.serving", ALWAYS, blanks):
        teller.opened = "rank" if rank else "present"
