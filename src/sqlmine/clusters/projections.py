"""Phase 2: the sets of values that could be a side of a cluster."""

from sqlmine.clusters.options import CactusOptions
from sqlmine.clusters.summaries import Summaries
from sqlmine.engine import Phase, Run, Table

PROJECTIONS = Phase("Projections", "Find the sets of values that could be one side of a cluster.")

_BEST_PER_LANE = 250
"""At the default limit on candidates."""


def project(run: Run, summaries: Summaries, similarities: Table, options: CactusOptions) -> Table:
    run.begin(PROJECTIONS)
    connections = summaries.connections
    sets = _distinguishing_sets(run, similarities, connections, options)
    _check_extension(run, sets, summaries, options)
    projections = run.step(
        "clusters/projections/pair_projections",
        sets=sets,
        connections=connections,
        twins=summaries.twins,
    )
    run.drop(similarities, sets)
    return _intersection_join(run, projections, options)


def _distinguishing_sets(
    run: Run, similarities: Table, connections: Table, options: CactusOptions
) -> Table:
    sets = run.step(
        "clusters/projections/distinguishing_sets", kappa=options.kappa, similarities=similarities
    )
    for size in range(3, options.kappa + 1):
        smaller = sets
        rows = _extension_size(run, smaller, connections)
        options.check_join(rows, "Growing the distinguishing sets", held=True)
        sets = run.step(
            "clusters/projections/larger_sets", level=size, sets=smaller, connections=connections
        )
        run.drop(smaller)
        if sets.rows == smaller.rows:
            break
    return sets


def _check_extension(run: Run, sets: Table, summaries: Summaries, options: CactusOptions) -> None:
    if (sets.rows or 0) * (summaries.connections.rows or 0) > options.most_joined:
        size = _extension_size(run, sets, summaries.connections)
        options.check_join(size, "Extending the distinguishing sets")


def _extension_size(run: Run, sets: Table, connections: Table) -> int:
    return int(
        run.peek("clusters/projections/extension_size", sets=sets, connections=connections)[0][0]
    )


def _intersection_join(run: Run, projections: Table, options: CactusOptions) -> Table:
    [(last_lane,)] = run.fetch("clusters/projections/last_lane", projections=projections)
    rounds = int(last_lane).bit_length()
    for level in range(1, rounds + 1):
        lanes = _within_bounds(run, projections, options)
        projections = run.step(
            "clusters/projections/intersection_join", level=level, projections=lanes
        )
        run.drop(lanes)
    most = options.within_limit(_BEST_PER_LANE)
    if options.best and rounds and (projections.rows or 0) > most:
        return _strongest(run, projections, most, options)
    return projections


def _within_bounds(run: Run, projections: Table, options: CactusOptions) -> Table:
    most = options.within_limit(_BEST_PER_LANE)
    if (projections.rows or 0) <= most:
        return projections
    while True:
        if options.best:
            projections = _strongest(run, projections, most, options)
        [(size,)] = run.fetch("clusters/projections/intersection_size", projections=projections)
        if not options.best or size <= options.most_held // 4 or most == 1:
            options.check_join(size, "Intersecting the projections", held=True)
            return projections
        most //= 2


def _strongest(run: Run, projections: Table, most: int, options: CactusOptions) -> Table:
    strongest = run.step(
        "clusters/projections/strongest_projections", projections=projections, most=most
    )
    if strongest.rows != projections.rows:
        options.note_narrowing(run)
    run.drop(projections)
    return strongest
