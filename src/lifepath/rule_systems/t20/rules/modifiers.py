"""What is added to the checks of a term, both when they are thrown and when they are foretold."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.life import Life
from lifepath.rule_systems.t20.rules.career import (
    ABILITY,
    COMMISSIONED,
    DEGREE,
    EACH_RANK,
    EACH_TERM,
    ENLISTED,
    OFFICER,
    SCORE,
    Dm,
)
from lifepath.rule_systems.t20.rules.person import Person, Post
from lifepath.rule_systems.t20.rules.scores import modifier


@final
class Modifiers:
    """They go on the next throw of `life`. `daring` is caution where it is below 0."""

    def __init__(self, person: Person, life: Life) -> None:
        self.person: Final = person
        self.pc: Final = person.pc
        self.life: Final = life

    def amount(self, dm: Dm, post: Post) -> i64:
        kind = dm.kind
        if kind == ABILITY:
            return modifier(self.pc.stats[dm.stat])
        if kind == SCORE:
            return dm.amount if dm.low <= self.pc.stats[dm.stat] <= dm.high else i64(0)
        if kind == COMMISSIONED:
            return dm.amount if post.grade > OFFICER else i64(0)
        if kind == ENLISTED:
            return dm.amount if post.grade < OFFICER else i64(0)
        if kind == DEGREE:
            return dm.amount if self.person.graduate else i64(0)
        if kind == EACH_TERM:
            return dm.amount * post.terms
        if kind == EACH_RANK:
            return dm.amount * (post.grade % OFFICER)
        return dm.amount

    def listed(self, dms: list[Dm], post: Post, daring: i64 = 0) -> None:
        for dm in dms:
            self.life.dm(dm.label, self.amount(dm, post))
        if daring:
            self.life.dm("daring" if daring > 0 else "caution", daring)

    def survival(self, post: Post, daring: i64) -> None:
        if daring:
            self.life.dm("daring" if daring > 0 else "caution", -daring)
        self.listed(post.career.survival_dms, post)

    def commission(self, post: Post, recruit: bool, daring: i64) -> None:
        if recruit:
            self.life.dm("basic training", self.person.tables.training_commission)
        for bonus in post.bonuses:
            if bonus.commission:
                self.life.dm(bonus.label, bonus.amount)
        self.listed(post.career.commission_dms, post, daring)
