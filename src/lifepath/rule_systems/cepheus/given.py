"""Starting scores that are given and not thrown: 3H4777, or 777777-4 with psionic strength."""

from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.engine.uwp import EHEX, parse_upp
from lifepath.errors import LifepathError
from lifepath.rule_systems.cepheus.rules.tables import Species

MOST_PSI = 15


def given_scores(text: str, species: Species) -> tuple[list[int], int]:
    """The six scores, if any, and the psionic strength, or 0."""
    upp, hyphen, suffix = text.strip().upper().partition("-")
    scores = parse_upp(upp or text, list(CHARACTERISTICS), len(EHEX) - 1)
    for stat, score in enumerate(scores):
        if score > (most := species.ceiling(stat)):
            raise LifepathError(
                f"{CHARACTERISTICS[stat]} {score} is above the {species.name} maximum of {most}.",
                "upp",
                "Give a lower score",
                "choose another species with {race}",
            )
    psi = EHEX.find(suffix) if len(suffix) == 1 else 0
    if hyphen and not 1 <= psi <= MOST_PSI:
        raise LifepathError(
            "Psionic strength is one digit, 1-9 or A-F, after a hyphen, as in 78A967-4.", "upp"
        )
    if psi and species.anti_psionic:
        raise LifepathError(
            f"The {species.name} species has no psionic strength. Leave off the -{suffix}.", "upp"
        )
    return scores, psi
