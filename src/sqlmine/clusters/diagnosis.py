"""Why a search found no clusters, and what to try."""

from sqlmine.clusters.options import Options
from sqlmine.clusters.summaries import Summaries, unconnected
from sqlmine.clusters.table import Coded
from sqlmine.engine import Table
from sqlmine.errors import plural, quoted_list


def why_empty(table: Coded, summaries: Summaries, regions: Table, options: Options) -> str:
    alpha = f"{float(options.alpha):g}"
    if not table.tuples:
        return "there are no rows. Check the source and where=."
    if len(table.attributes) < 2:
        return "fewer than two columns are left. Name the ones to use in columns=."
    if not summaries.dense:
        return (
            f"no two values occur together more than {alpha} times as often as expected, so the "
            "columns look independent. Try a lower alpha, or other columns."
        )
    if not summaries.pairs:
        return (
            "chance explains every pair of values that occurs together often, so the columns look "
            "independent. Try more rows, fewer columns, or a higher significance."
        )
    if not options.subspace and not regions:
        apart = unconnected(table, summaries)
        cause = f" (nothing is connected to {quoted_list(apart)})" if apart else ""
        return (
            f"no connected region spans every column{cause}. Try subspace=True, or fewer columns."
        )
    floor = f" and {float(options.min_share) * 100:g}% of the table" if options.min_share else ""
    return (
        f"of {plural(regions.rows or 0, 'connected region')}, none holds over {alpha} times its "
        f"expected rows{floor}. Try {'a lower min_share, ' * bool(floor)}a higher alpha for "
        "regions on fewer columns, or fewer columns."
    )
