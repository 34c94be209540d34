"""Pointing a rulebook at the conditions in its options."""

from lifepath.analysis.goal import Goal
from lifepath.rules.rulebook import Rulebook


def aim(book: Rulebook) -> Goal:
    """The book's goal. Its automatic player is steered toward it, unless the options forbid."""
    if not book.options.want:
        return Goal([])
    from lifepath.analysis.conditions import parse_goal
    from lifepath.analysis.steer import GoalSteerer

    goal = parse_goal(book)
    if book.options.steer:
        book.generator.life.steerer = GoalSteerer(goal, list(book.generator.careers().values()))
    return goal
