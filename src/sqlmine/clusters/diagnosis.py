"""Why a search found no clusters, and what to try."""

from sqlmine.clusters.findings import Findings
from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.summaries import unconnected
from sqlmine.clusters.table import CodedTable
from sqlmine.errors import plural, quoted_list
from sqlmine.wording import limit_setting, option


def why_empty(table: CodedTable, found: Findings, options: CactusOptions) -> str:
    alpha = f"{float(options.alpha):g}"
    if not table.tuples:
        return f"there are no rows. Check the source and {option('where', ...)}."
    if found.summaries is None:
        return f"fewer than two columns are left. Name the ones to use in {option('columns', ...)}."
    if not found.summaries.dense:
        lower = f"a lower {option('alpha')}, or " if options.alpha > 1 else ""
        return (
            f"no two values occur together more than {alpha} times as often as expected, so the "
            f"columns look independent. Try {lower}other columns."
        )
    if not found.summaries.pairs:
        return (
            "chance explains every pair of values that occurs together often, so the columns look "
            f"independent. Try more rows, fewer columns, or {option('significance', 1)}."
        )
    if found.projections is None:
        return f"the columns have too many values to compare. Raise {limit_setting('candidates')}."
    if not found.regions:
        apart = unconnected(table, found.summaries)
        cause = f" (nothing is connected to {quoted_list(apart)})" if apart else ""
        return (
            f"no connected region spans every column{cause}. "
            f"Try {option('subspace', True)}, or fewer columns."
        )
    floor = f" and {float(options.min_share) * 100:g}% of the table" if options.min_share else ""
    return (
        f"of {plural(found.regions.rows or 0, 'connected region')}, none holds over {alpha} times "
        f"its expected rows{floor}. Try {_looser_settings(options)}."
    )


def _looser_settings(options: CactusOptions) -> str:
    """Two sides of a connected region are always dense, so with all of these there is a cluster."""
    wanted = {
        option("keep", "best"): not options.best,
        option("subspace", True): not options.subspace,
        option("min_share", 0): bool(options.min_share) or not options.best,
    }
    return " and ".join(setting for setting, is_missing in wanted.items() if is_missing)
