"""The people whom a member can call on in court."""

from lifepath.campaign import sheets
from lifepath.campaign.cases import storage
from lifepath.campaign.contacts import links
from lifepath.campaign.undo_log import View
from lifepath.justice.data import Backer
from lifepath.justice.effects import weight_of


def backers(view: View, member: int) -> tuple[Backer, ...]:
    """Linked patrons, and those who were cast and can no longer speak."""
    linked = {
        link.one.id: link
        for link in links.every(view, member)
        if link.kind == links.PATRON and link.other.id == member
    }
    words_of = {
        person: words
        for (kind, words), people in links.played_by(view, member).items()
        for person in people
        if kind == links.PATRON
    }
    found = []
    for person in linked | words_of:
        sheet = sheets.present(view, person)
        cases = storage.matters(view, "member = ? AND open = 1", person)
        speaks = person in linked and sheet.alive and not any(each.confines for each in cases)
        found.append(
            Backer(sheet.name, weight_of(sheet) if speaks else None, words_of.get(person, ""))
        )
    return tuple(found)
