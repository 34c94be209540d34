"""All that T20's rules read, gathered in one place."""

from typing import final

from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.engine.names import Names
from lifepath.rule_systems.t20.rules.career import Career
from lifepath.rule_systems.t20.rules.school import Corps, Field, School
from lifepath.rule_systems.t20.rules.scores import Gates, Level, Race


@final
class Tables:
    def __init__(self) -> None:
        self.races: list[Race] = []
        self.names: dict[str, Names] = {}  # of the races that have their own
        self.levels: list[Level] = []
        self.careers: list[Career] = []
        self.schools: list[School] = []
        self.colleges: list[School] = []  # the schools attended in service
        self.by_name: dict[str, Option] = {}  # careers and schools, with their aliases
        self.fields: list[Field] = []
        self.corps: list[Corps] = []

        # Sets of careers and of schools, as bits.
        self.career_gates = Gates([])
        self.first_only: i64 = 0
        self.for_graduates: i64 = 0
        self.school_gates = Gates([])
        self.invited: i64 = 0
        self.before_career: i64 = 0
        self.in_service: i64 = 0
        self.for_one_service: i64 = 0
        self.test_the_service: i64 = 0
        self.bachelors: i64 = 0
        self.masters: i64 = 0
        self.doctorates: i64 = 0

        self.survival_xp: i64 = 0
        self.training_xp: i64 = 0
        self.training_commission: i64 = 0
        self.wound_xp: i64 = 0
        self.commission_xp: i64 = 0
        self.promotion_xp: i64 = 0
        self.officer_promotion: i64 = 0
        self.bonus_sides: i64 = 0
        self.bonus_xp: i64 = 0
        self.soc_cap: i64 = 0
        self.otc_xp: i64 = 0
        self.otc_terms: i64 = 0
        self.otc_defers_for: i64 = 0
        self.otc_then_for: i64 = 0
