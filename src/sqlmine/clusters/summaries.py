"""Phase 1: which values are strongly connected, and which values of one column are similar."""

from dataclasses import dataclass

from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.pairs import count_pairs
from sqlmine.clusters.table import CodedTable
from sqlmine.engine import Phase, Run, Table

SUMMARIES = Phase("Summaries", "Find the values that occur together, and those that behave alike.")

_SMALL_SELF_JOIN = 100_000
_WITNESSES = 8


@dataclass(frozen=True)
class Summaries:
    dense: Table
    """The pairs that pass alpha."""
    pairs: Table
    """Those of them that are strongly connected."""
    twins: Table
    connections: Table
    """The pairs between leaders of twins, both ways round."""
    self_joins: dict[int, int]
    """The rows of each connected attribute's self-join, largest first."""
    similarities: Table | None
    """None where no attribute has a connection."""
    copies: Table | None
    """The attributes that repeat another, if any do and the best clusters are wanted."""


def summarize(run: Run, table: CodedTable, options: CactusOptions) -> Summaries | None:
    if len(table.attributes) < 2 or not table.domains:
        return None
    run.begin(SUMMARIES)
    dense = pairs = count_pairs(
        run, table, "clusters/summaries/dense_pairs", alpha=options.alpha, uniform=options.uniform
    )
    if dense and not options.uniform and options.significance < 1:
        significance = f"{float(options.significance):e}"
        screened = run.step(
            "clusters/summaries/screened_pairs",
            pairs=dense,
            domains=table.domains,
            significance=significance,
        )
        pairs = run.step("clusters/summaries/beyond_chance", pairs=screened)
        pairs = _with_vouched(run, dense, pairs)
    twins = run.step("clusters/summaries/twins", pairs=pairs, domains=table.domains)
    connections = run.step("clusters/summaries/connections", pairs=pairs, twins=twins)
    sizes = run.fetch("clusters/summaries/connected_attributes", connections=connections)
    self_joins = {attribute: int(rows) for attribute, rows in sizes}
    similarities = None
    if attributes := _attributes_to_compare(run, self_joins, options):
        similarities = run.step(
            "clusters/summaries/similarities", connections=connections, attributes=attributes
        )
    copies = None
    if pairs and options.best:
        copies = run.step(
            "clusters/summaries/copies", pairs=pairs, domains=table.domains, alpha=options.alpha
        )
    return Summaries(dense, pairs, twins, connections, self_joins, similarities, copies or None)


def unconnected(table: CodedTable, summaries: Summaries) -> list[str]:
    return [each.name for each in table.attributes if each.number not in summaries.self_joins]


def _with_vouched(run: Run, dense: Table, pairs: Table) -> Table:
    """A region needs every one of its pairs, and of thousands some are weak by bad luck."""
    while pairs and pairs.rows != dense.rows:
        before = pairs
        pairs = run.step(
            "clusters/summaries/vouched_pairs", dense=dense, pairs=before, witnesses=_WITNESSES
        )
        run.drop(before)
        if pairs.rows == before.rows:
            break
    return pairs


def _attributes_to_compare(
    run: Run, self_joins: dict[int, int], options: CactusOptions
) -> list[int]:
    sizes = list(self_joins.items())
    # Synthesis starts from the first attribute and finds its sides by pruning, so a large one
    # can go without projections and lose nothing.
    if sizes and sizes[0][1] > _SMALL_SELF_JOIN:
        del sizes[0]
    while options.best and sum(size for _, size in sizes) > options.most_held:
        options.note_narrowing(run)
        del sizes[0]
    rows = sum(size for _, size in sizes)
    options.check_join(rows, "Comparing the values of each column", held=True)
    return sorted(attribute for attribute, _ in sizes)
