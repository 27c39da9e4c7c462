"""What the user asked of the rules, checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from sqlmine.arguments import Number, choice, exact, flag, optional_whole_number, share
from sqlmine.baskets.customers import customer_floor
from sqlmine.baskets.mass import BY_COUNT, Mass
from sqlmine.baskets.named_items import read_items
from sqlmine.engine import Run
from sqlmine.errors import Error
from sqlmine.rules.schema import SAMPLING_MEASURES, measures
from sqlmine.wording import option

CORRECTIONS = ("holm", "bh", "none")
RULE_OPTIONS = (
    "min_confidence",
    "min_lift",
    "max_antecedent",
    "max_consequent",
    "antecedent",
    "consequent",
    "minimums",
    "max_p",
    "correction",
    "tests",
    "drop_redundant",
)


@dataclass(frozen=True)
class RuleRequest:
    confidence: Fraction
    lift: Fraction | None
    max_antecedent: int | None
    max_consequent: int | None
    sides: Mapping[str, Any]
    """The items allowed in the "antecedent" and the "consequent", where the user named any."""
    minimums: Mapping[str, Fraction]
    max_p: Fraction | None
    correction: str | None
    """None where the rules are not tested."""
    tests: int | None
    drop_redundant: bool
    typed: Mapping[str, object]
    """The thresholds as the user wrote them."""

    @classmethod
    def of(
        cls,
        mass: Mass,
        *,
        min_confidence: Number,
        min_lift: Number | None = None,
        max_antecedent: int | None = None,
        has_customers: bool = False,
        min_customers: int | None = None,
        max_consequent: int | None = None,
        antecedent: Any = None,
        consequent: Any = None,
        minimums: Mapping[str, Number] | None = None,
        max_p: Number | None = None,
        correction: str | None = None,
        tests: int | None = None,
        drop_redundant: bool = False,
    ) -> "RuleRequest":
        sides = {"antecedent": antecedent, "consequent": consequent}
        customers = customer_floor(min_customers, has_customers=has_customers)
        return cls(
            confidence=share(
                "min_confidence", min_confidence, may_be_zero=True, advice="for 50%, write 0.5"
            ),
            lift=None if min_lift is None else _lift(min_lift),
            max_antecedent=optional_whole_number("max_antecedent", max_antecedent),
            max_consequent=optional_whole_number("max_consequent", max_consequent),
            sides={side: items for side, items in sides.items() if items is not None},
            minimums=_minimums(minimums or {}, mass)
            | ({"customers": Fraction(customers)} if customers else {}),
            max_p=None if max_p is None else share("max_p", max_p),
            tests=optional_whole_number("tests", tests),
            correction=_correction(correction, max_p, tests, mass),
            drop_redundant=flag("drop_redundant", drop_redundant),
            typed={
                "min_confidence": min_confidence,
                "min_lift": min_lift,
                "minimums": minimums,
                "max_p": max_p,
            }
            | ({"min_customers": customers} if customers else {}),
        )

    @property
    def is_tested(self) -> bool:
        return self.correction is not None

    @property
    def most_items(self) -> int | None:
        """In a whole rule."""
        if self.max_antecedent is None or self.max_consequent is None:
            return None
        return self.max_antecedent + self.max_consequent

    def with_items_read(self, run: Run) -> "RuleRequest":
        sides = {side: read_items(run, side, items) for side, items in self.sides.items()}
        return replace(self, sides=sides)

    def settings(self) -> dict[str, object]:
        return {
            **dict.fromkeys(RULE_OPTIONS),
            **self.typed,
            **self.sides,
            "max_antecedent": self.max_antecedent,
            "max_consequent": self.max_consequent,
            "correction": self.correction,
            "tests": self.tests,
            "drop_redundant": self.drop_redundant or None,
        }


def _lift(given: Number) -> Fraction:
    if (lift := exact("min_lift", given)) < 0:
        raise Error(f"{option('min_lift')} must not be negative, and {given} is.")
    return lift


def _minimums(given: object, mass: Mass) -> dict[str, Fraction]:
    if not isinstance(given, Mapping):
        raise Error(f'{option("minimums")} must map measures to numbers, as in {{"zhang": 0.5}}.')
    if set(SAMPLING_MEASURES) & set(given):
        _require_counts(mass)
    known = measures(mass)
    return {
        choice(f"A name in {option('minimums')}", name, known): exact(name, least)
        for name, least in given.items()
    }


def _correction(given: object, max_p: object, tests: object, mass: Mass) -> str | None:
    by_default = None if max_p is None else "holm"
    correction = by_default if given is None else choice("correction", given, CORRECTIONS)
    if tests is not None and correction not in ("holm", "bh"):
        raise Error(
            f"{option('tests')} is the number to correct for; give {option('max_p')}, "
            f"{option('correction', 'holm')} or {option('correction', 'bh')} too."
        )
    if correction is not None:
        _require_counts(mass)
    return correction


def _require_counts(mass: Mass) -> None:
    if mass != BY_COUNT:
        raise Error(
            "Significance tests need plain counts of baskets; "
            f"mine without {option('weight')} to use them."
        )
