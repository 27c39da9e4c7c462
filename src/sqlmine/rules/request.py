"""What the user asked of the rules, checked."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any

from sqlmine.arguments import Number, choice, exact, optional_whole_number, share
from sqlmine.errors import Error
from sqlmine.rules.schema import SAMPLING_MEASURES, measures

CORRECTIONS = ("holm", "bh", "none")


@dataclass(frozen=True)
class RuleRequest:
    min_confidence: Number
    min_lift: Number | None = None
    max_consequent: int | None = None
    antecedent: Any = None
    consequent: Any = None
    minimums: Mapping[str, Number] | None = None
    max_p: Number | None = None
    correction: str | None = None
    tests: int | None = None
    drop_redundant: bool = False

    def check(self, *, weighted: bool) -> None:
        share("min_confidence", self.min_confidence, may_be_zero=True, advice="for 50%, write 0.5")
        if (self.lift or 0) < 0:
            raise Error(f"min_lift must not be negative, and {self.min_lift} is.")
        optional_whole_number("max_consequent", self.max_consequent)
        optional_whole_number("tests", self.tests)
        if self.correction is not None:
            choice("correction", self.correction, CORRECTIONS)
        if self.max_p is not None:
            share("max_p", self.max_p)
        if self.tests is not None and self.method not in ("holm", "bh"):
            raise Error(
                'tests is the number to correct for; give max_p or correction="holm" or "bh" too.'
            )
        if not isinstance(self.minimums or {}, Mapping):
            raise Error('minimums must map measures to numbers, as in {"zhang": 0.5}.')
        if weighted and (self.is_tested or set(SAMPLING_MEASURES) & set(self.minimums or {})):
            raise Error(
                "Significance tests need plain counts of baskets; mine without weight to use them."
            )
        for name, least in (self.minimums or {}).items():
            exact(choice("A name in minimums", name, measures(weighted=weighted)), least)

    @property
    def confidence(self) -> Fraction:
        return exact("min_confidence", self.min_confidence)

    @property
    def lift(self) -> Fraction | None:
        return None if self.min_lift is None else exact("min_lift", self.min_lift)

    @property
    def method(self) -> str | None:
        return self.correction or ("holm" if self.max_p is not None else None)

    @property
    def is_tested(self) -> bool:
        return self.method is not None

    def settings(self) -> dict[str, object]:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        return given | {"correction": self.method, "drop_redundant": self.drop_redundant or None}
