"""Pointing a rulebook at the conditions in its options."""

from lifepath.analysis.loops.goal import Goal
from lifepath.rule_systems.rulebook import Rulebook


def steer_to_goal(book: Rulebook) -> Goal:
    """The book's goal. Its automatic player is steered toward it, unless the options forbid."""
    if not book.options.want:
        return Goal([])
    from lifepath.analysis.goals.conditions import parse_goal
    from lifepath.analysis.loops.steerer import GoalSteerer

    goal = parse_goal(book)
    if book.options.steer:
        book.generator.life.steerer = GoalSteerer(goal, list(book.generator.careers().values()))
    return goal
