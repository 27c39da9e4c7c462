"""Finished rules, coded again so that they can be matched against other baskets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmine.baskets.codes import Codebook
from sqlmine.engine import Phase, Relation, Run, Table

CODE_RULES = Phase("Code rules", "Give the rules' items integer codes, to find them in baskets.")


@dataclass(frozen=True)
class RulesToMatch:
    table: Table
    """One row: (segment, antecedent, consequent, antecedent_codes, consequent_codes, ...)."""
    codebook: Codebook

    @classmethod
    def of(
        cls,
        run: Run,
        rules: Table,
        by: Mapping[str, str],
        kept: Sequence[str],
        *,
        with_wholes: bool = False,
    ) -> "RulesToMatch":
        """`kept` are the other columns of `rules` that will be read. `with_wholes` adds `codes`."""
        types = _column_types(run, rules)
        sides, codebook = code_sides(run, rules, ["antecedent", "consequent"], by, types)
        table = run.step(
            "rules/coded_rules",
            rules=rules,
            segments=codebook.segments,
            sides=sides,
            by=by,
            kept=kept,
            with_wholes=with_wholes,
        )
        run.drop(sides)
        return cls(table, codebook)


def code_sides(
    run: Run, rows: Relation, lists: Sequence[str], by: Mapping[str, str], types: Mapping[str, str]
) -> tuple[Table, Codebook]:
    """(side, segment, items, codes) for each distinct list of items in the columns `lists`."""
    run.begin(CODE_RULES)
    segments = run.step("rules/rule_segments", rules=rows, by=by)
    sides = run.step("rules/distinct_sides", rules=rows, lists=lists, segments=segments, by=by)
    dictionary = run.step("rules/rule_items", sides=sides)
    coded = run.step("rules/coded_sides", sides=sides, dictionary=dictionary)
    run.drop(sides)
    return coded, Codebook(segments, dictionary, types["item"], types)


def _column_types(run: Run, rules: Table) -> dict[str, str]:
    """The types of the rules' columns, and under `item` that of their items."""
    types = run.columns(run.sql.fragment("rules/stored", rules=rules))
    return types | {"item": types["antecedent"].removesuffix("[]")}
