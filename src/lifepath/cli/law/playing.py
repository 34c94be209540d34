"""`lifepath law --play`, and `law resume`."""

from lifepath.api import law as api
from lifepath.api.games import StoredGame
from lifepath.api.law import CaseInPlay
from lifepath.api.law_reports import law_text, odds_text
from lifepath.cli.play.loop import play_game, screen_for
from lifepath.cli.play.stored import going_on
from lifepath.cli.printing import say


def play_out(stored: StoredGame, playing: CaseInPlay, stdout_is_taken: bool) -> bool:
    """Whether it was played to its end. The case is saved after every move."""
    spec, packs, screen = playing.spec, playing.tables, screen_for(stdout_is_taken)
    if playing.halted:
        return play_game(playing, screen=screen)
    game, laws = playing.game, api.laws(packs)

    def status() -> list[str]:
        life = game.generator.life
        lines = [", ".join(filter(None, [life.career, life.assignment]))]
        if game.question is not None and game.question.name == "fight":
            lines += ["The police", *law_text.patrol_lines(api.patrol(playing.result(), packs))]
        return [line for line in lines if line]

    def sheet() -> str:
        return "\n".join(map(law_text.person_line, spec.party))

    def advice() -> str:
        asked = playing.question
        members = range(len(spec.party) if spec.kind == "trial" else 1)
        texts = [odds_text(api.odds(spec, packs, member), laws) for member in members]
        texts.insert(0, "The odds from the start, with the automatic answers:\n")
        if asked is not None:
            texts.append(f"\nThe automatic answer here: {asked.suggested}.")
        return "".join(texts)

    screen.say(law_text.world_line(spec, laws), "bold")
    finished = False
    try:
        finished = play_game(
            playing,
            status=status,
            sheet=sheet,
            advice=advice,
            moved=lambda: stored.save(playing),
            screen=screen,
        )
    finally:
        if not finished:
            say(f"The case is saved. To go on: {going_on('law resume', stored)}", err=True)
    return finished
