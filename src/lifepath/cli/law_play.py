"""`lifepath law --play`."""

from lifepath.api import law as api
from lifepath.api.prompts import open_question
from lifepath.cli.table import play_game, screen_for
from lifepath.rules.shelf import Pack
from lifepath.sheets import law_text
from lifepath.sheets.law_odds import odds_text


def play_out(
    spec: api.Spec, seed: int | None, packs: list[Pack], own_dice: bool, stdout_is_taken: bool
) -> api.LawResult | None:
    """The result, or None if the player quits first."""
    playing = api.LawGame(spec, seed, packs=packs, own_dice=own_dice)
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

    screen.say(law_text.world_line(spec, laws), "bold")
    finished = play_game(
        game, playing.narrator, status=status, sheet=sheet, advice=advice, screen=screen
    )
    return playing.result() if finished else None
