"""Using a skill at a tech level other than the one at which it was learnt."""

from mypy_extensions import i64

from lifepath.engine.life import Life


def nearest(learned: list[int], task: int) -> int:
    """The tag to test against: the closest to the task, and the higher of two as close."""
    return -min([(abs(level - task), -level) for level in learned])[1]


def dice_for(learned: i64, task: i64) -> i64:
    """Newer equipment is thrown for on 2D and older on 3D. The same needs no throw."""
    return 0 if task == learned else 2 if task > learned else 3


def copes(life: Life, learned: i64, task: i64) -> bool:
    """Throw the difference or more."""
    dice = dice_for(learned, task)
    return dice == 0 or life.throw("tech_check", abs(int(task - learned)), dice)
