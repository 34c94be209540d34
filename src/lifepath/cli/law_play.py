"""`lifepath law --play`, and `law resume`."""

from lifepath.api import law as api
from lifepath.api.law_unfinished import CaseInPlay, UnfinishedCase
from lifepath.api.prompts import open_question
from lifepath.cli.campaign_shared import say
from lifepath.cli.table import play_game, screen_for
from lifepath.rules.shelf import Pack
from lifepath.sheets import law_text
from lifepath.sheets.law_odds import odds_text


def play_out(
    kept: UnfinishedCase, case: CaseInPlay, packs: list[Pack], stdout_is_taken: bool
) -> api.LawResult | None:
    """The result, or None if the player quits first. The case is saved after every move."""
    playing, spec = kept.take_up(case, packs), case.record.spec
    game, laws, screen = playing.game, api.laws(packs), screen_for(stdout_is_taken)

    def status() -> list[str]:
        life = game.generator.life
        lines = [", ".join(filter(None, [life.career, life.assignment]))]
        if game.question is not None and game.question.name == "fight":
            lines += ["The police", *law_text.patrol_lines(api.patrol(playing.result(), packs))]
        return [line for line in lines if line]

    def sheet() -> str:
        return "\n".join(map(law_text.person_line, spec.party))

    def advice() -> str:
        asked = open_question(game, playing.narrator)
        members = range(len(spec.party) if spec.kind == "trial" else 1)
        texts = [odds_text(api.odds(spec, packs, member), laws) for member in members]
        texts.insert(0, "The odds from the start, with the automatic answers:\n")
        if asked is not None:
            texts.append(f"\nThe automatic answer here: {asked.suggested}.")
        return "".join(texts)

    def moved() -> None:
        case.record = playing.result().record
        kept.keep(case)

    screen.say(law_text.world_line(spec, laws), "bold")
    finished = False
    try:
        finished = play_game(
            game,
            playing.narrator,
            status=status,
            sheet=sheet,
            advice=advice,
            moved=moved,
            screen=screen,
        )
    finally:
        if not finished:
            say(f"The case is saved. To go on: lifepath law resume {kept.name}", err=True)
    return playing.result() if finished else None
