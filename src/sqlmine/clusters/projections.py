"""Phase 2a: the sets of values that could be a side of a cluster."""

from sqlmine.clusters.options import Options
from sqlmine.clusters.summaries import Summaries
from sqlmine.engine import Run, Table

_SMALL_SELF_JOIN = 100_000
_BEST_PER_LANE = 250


def project(run: Run, summaries: Summaries, options: Options) -> Table:
    attributes = _projected_attributes(summaries, options)
    if not attributes:
        return run.step("clusters/no_projections", name="projections")
    connections = summaries.connections
    similarities = run.step("clusters/similarities", connections=connections, attributes=attributes)
    sets = _distinguishing_sets(run, similarities, connections, options)
    _check_extension(run, sets, summaries, options)
    projections = run.step(
        "clusters/pair_projections", sets=sets, connections=connections, twins=summaries.twins
    )
    run.drop(similarities, sets)
    return _intersection_join(run, projections, options)


def _projected_attributes(summaries: Summaries, options: Options) -> list[int]:
    """Synthesis starts from the first attribute and finds its sides by pruning, so a large one
    can go without projections and lose nothing."""
    sizes = list(summaries.self_joins.items())
    if sizes and sizes[0][1] > _SMALL_SELF_JOIN:
        del sizes[0]
    options.check_join(sum(size for _, size in sizes), "Comparing the values of each column")
    return sorted(attribute for attribute, _ in sizes)


def _distinguishing_sets(
    run: Run, similarities: Table, connections: Table, options: Options
) -> Table:
    template = "clusters/distinguishing_sets"
    sets = run.step(template, level=2, kappa=options.kappa, similarities=similarities)
    for size in range(3, options.kappa + 1):
        smaller = sets
        options.check_join(_extension_size(run, sets, connections), "Growing distinguishing sets")
        sets = run.step(
            template, level=size, sets=smaller, similarities=similarities, connections=connections
        )
        run.drop(smaller)
        if sets.rows == smaller.rows:
            break
    return sets


def _check_extension(run: Run, sets: Table, summaries: Summaries, options: Options) -> None:
    if (sets.rows or 0) * (summaries.connections.rows or 0) > options.most_joined:
        size = _extension_size(run, sets, summaries.connections)
        options.check_join(size, "Extending the distinguishing sets")


def _extension_size(run: Run, sets: Table, connections: Table) -> int:
    return int(run.fetch("clusters/extension_size", sets=sets, connections=connections)[0][0])


def _intersection_join(run: Run, projections: Table, options: Options) -> Table:
    [(last_lane,)] = run.fetch("clusters/last_lane", projections=projections)
    for level in range(1, int(last_lane).bit_length() + 1):
        lanes = _within_bounds(run, projections, options)
        projections = run.step("clusters/intersection_join", level=level, projections=lanes)
        run.drop(lanes)
    return projections


def _within_bounds(run: Run, projections: Table, options: Options) -> Table:
    if (projections.rows or 0) <= _BEST_PER_LANE:
        return projections
    if options.best:
        strongest = run.step(
            "clusters/strongest_projections", projections=projections, most=_BEST_PER_LANE
        )
        if strongest.rows != projections.rows:
            options.note_narrowing(run)
        projections = strongest
    [(size,)] = run.fetch("clusters/intersection_size", projections=projections)
    options.check_join(size, "Intersecting the projections")
    return projections
