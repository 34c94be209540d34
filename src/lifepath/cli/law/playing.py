"""`lifepath law --play`, and `law resume`."""

from lifepath.api import law as api
from lifepath.api.games import CASE, StoredGame
from lifepath.api.law import CaseInPlay
from lifepath.api.named_games import begin_named, game_named, named_games, overtaken
from lifepath.cli.law.next_step import say_what_is_next
from lifepath.cli.law.results import Output, record, show
from lifepath.cli.next_steps import say_next_steps
from lifepath.cli.options import open_campaign
from lifepath.cli.play.loop import play_game, screen_for
from lifepath.cli.play.stored import change_thrower, discard_game, going_on, list_games
from lifepath.cli.printing import say, say_stop
from lifepath.errors import LifepathError
from lifepath.justice.text import results as law_text


def _play_out(
    stored: StoredGame, playing: CaseInPlay, stdout_is_taken: bool, players_only: bool
) -> bool:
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
        from lifepath.justice.text.odds import odds_text  # slow to import, and seldom needed

        heading = "The odds from here, with the automatic answers:\n"
        asked = playing.question
        automatic = f"\nThe automatic answer here: {asked.suggested}." if asked else ""
        return heading + odds_text(playing.odds(), laws, levers=False) + automatic

    def moved() -> None:
        if players_only:
            playing.pass_to_players()
        stored.save(playing)

    if players_only:
        moved()
    screen.say(law_text.world_line(spec, laws), "bold")
    finished = False
    try:
        finished = play_game(
            playing,
            status=status,
            sheet=sheet,
            advice=advice,
            moved=moved,
            screen=screen,
        )
    finally:
        if not finished:
            say(f"The case is saved. To go on: {going_on('law resume', stored)}", err=True)
    return finished


def _about(result: api.LawResult) -> str:
    return f"{', '.join(each.name for each in result.record.spec.party)}, on {result.world}"


def _play_case(
    stored: StoredGame, case: CaseInPlay, out: Output, players_only: bool = False
) -> bool:
    if case.filing is not None:
        open_campaign(str(stored.games.path)).courts.take_up(case)
    if not _play_out(stored, case, out.form == "json" and not out.path, players_only):
        if case.halted:
            raise LifepathError(case.halted)
        return False
    result, packs = case.result(), case.tables
    try:
        # Once, since an earlier sitting may have been cut off just after recording it.
        remarks = record(result, stored.games.path, case.filing, packs, once=True)
        show(result, packs, case.patrol, remarks, out, told=True)
    except LifepathError:
        say(f"The case is saved. To try again: {going_on('law resume', stored)}", err=True)
        raise
    stored.discard()
    if result.kind != "week":  # the clock, which may go on, says what follows one
        say_what_is_next(result, case.filing, stored.games.path, out.form)
    return True


def play_week(stored: StoredGame) -> bool:
    """Whether the week at which the clock stopped was played to its end, and recorded."""
    return _play_case(stored, stored.case(), Output("text", None, False))


def begin_case(case: CaseInPlay, campaign: str | None, out: Output, players_only: bool) -> None:
    """With `players_only`, the referee's questions and the other characters' answer themselves."""
    _play_case(begin_named(case, campaign), case, out, players_only)


def _renewed(week: StoredGame) -> StoredGame:
    from lifepath.api.campaign import PASSED, RENEWED

    if not (fresh := open_campaign(str(week.games.path)).clock.renew_week(week)):
        raise LifepathError(PASSED)
    say(RENEWED, err=True)
    return fresh


def resume_case(name: str, campaign: str | None, manual_dice: bool | None, out: Output) -> None:
    stored = game_named(name, named_games(CASE, campaign), CASE)
    if overtaken(stored):
        stored = _renewed(stored)
    case = stored.case()
    change_thrower(case, manual_dice)
    if _play_case(stored, case, out) and case.spec.kind == "week" and out.form != "json":
        kept = open_campaign(str(stored.games.path))
        say_stop(kept.status())
        say_next_steps(kept)


def list_cases(campaign: str | None) -> None:
    list_games(CASE, campaign, _about, "There is no unfinished encounter or trial.")


def discard_case(name: str, campaign: str | None) -> None:
    discard_game(CASE, campaign, name)
