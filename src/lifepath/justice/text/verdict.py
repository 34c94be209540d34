"""A trial's verdict, as the court would hand it down."""

from lifepath.engine.uwp import split_world
from lifepath.errors import LifepathError
from lifepath.justice.data import Case, LawResult, Person
from lifepath.justice.load import Laws
from lifepath.rendering.crime.printing import printed
from lifepath.text.english import capital
from lifepath.text.quantities import counted

_FINDINGS = {"harsh": "Guilty", "lenient": "Guilty", "exonerated": "Not guilty"}
_ORDERS = {
    "no_trial": "Condemned unheard",
    "referred": "Referred",
    "detained": "Awaiting trial",
    "unresolved": "Never tried",
}


def _page(result: LawResult, case: Case, laws: Laws) -> dict[str, object]:
    effects, sentence = result.effects[case.member], case.sentence
    court, government = laws.book.courts.get(case.court), laws.governments.get(case.government)
    orders = {
        "Sentence": sentence and capital(sentence.text),
        "Suspended": sentence and sentence.suspended and "While under monastic vows",
        "Clemency": case.verdict == "lenient" and "The court has been lenient",
        "Order": case.verdict == "exonerated" and "The accused is free to go",
        "Time awaiting trial": case.weeks and counted(case.weeks, "week"),
        "Forfeited": ", ".join(effects.seized),
        "Still owed": effects.debt and f"Cr{effects.debt:,}",
    }
    bench = [government and government.name, court and court.title]
    return {
        "world": split_world(result.world)[0] or result.world,
        "court": " · ".join(each for each in bench if each),
        "title": "Verdict" if case.verdict in _FINDINGS else "Order",
        "name": "" if case.name == Person().name else case.name,
        "charge": laws.crimes[case.crime].title if case.crime in laws.crimes else case.crime,
        "stamp": (_FINDINGS | _ORDERS)[case.verdict],
        "orders": [each for each in orders.items() if each[1]],
        "note": "",
    }


def verdict_pdf(result: LawResult, laws: Laws, paper: str) -> bytes:
    """A page for each defendant. It shows no dice, seed, bribe or patron."""
    if not (result.finished and result.cases):
        raise LifepathError("No court has ruled on this, so there is no verdict to print.")
    return printed("verdict", "Verdict", [_page(result, c, laws) for c in result.cases], paper)
