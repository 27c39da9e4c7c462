"""Phase 2a: the sets of values that could be a side of a cluster."""

from sqlmine.clusters.options import Options
from sqlmine.clusters.summaries import Summaries
from sqlmine.engine import Run, Table

_SMALL_SELF_JOIN = 100_000
_BEST_PER_LANE = 250
"""At the default limit on candidates."""


def project(run: Run, summaries: Summaries, options: Options) -> Table:
    attributes = _projected_attributes(run, summaries, options)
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


def _projected_attributes(run: Run, summaries: Summaries, options: Options) -> list[int]:
    sizes = list(summaries.self_joins.items())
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


def _distinguishing_sets(
    run: Run, similarities: Table, connections: Table, options: Options
) -> Table:
    sets = run.step("clusters/distinguishing_sets", kappa=options.kappa, similarities=similarities)
    for size in range(3, options.kappa + 1):
        smaller = sets
        rows = _extension_size(run, smaller, connections)
        options.check_join(rows, "Growing the distinguishing sets", held=True)
        sets = run.step("clusters/larger_sets", level=size, sets=smaller, connections=connections)
        run.drop(smaller)
        if sets.rows == smaller.rows:
            break
    return sets


def _check_extension(run: Run, sets: Table, summaries: Summaries, options: Options) -> None:
    if (sets.rows or 0) * (summaries.connections.rows or 0) > options.most_joined:
        size = _extension_size(run, sets, summaries.connections)
        options.check_join(size, "Extending the distinguishing sets")


def _extension_size(run: Run, sets: Table, connections: Table) -> int:
    return int(run.peek("clusters/extension_size", sets=sets, connections=connections)[0][0])


def _intersection_join(run: Run, projections: Table, options: Options) -> Table:
    [(last_lane,)] = run.fetch("clusters/last_lane", projections=projections)
    rounds = int(last_lane).bit_length()
    for level in range(1, rounds + 1):
        lanes = _within_bounds(run, projections, options)
        projections = run.step("clusters/intersection_join", level=level, projections=lanes)
        run.drop(lanes)
    most = options.within_limit(_BEST_PER_LANE)
    if options.best and rounds and (projections.rows or 0) > most:
        return _strongest(run, projections, most, options)
    return projections


def _within_bounds(run: Run, projections: Table, options: Options) -> Table:
    most = options.within_limit(_BEST_PER_LANE)
    if (projections.rows or 0) <= most:
        return projections
    while True:
        if options.best:
            projections = _strongest(run, projections, most, options)
        [(size,)] = run.fetch("clusters/intersection_size", projections=projections)
        if not options.best or size <= options.most_held // 4 or most == 1:
            options.check_join(size, "Intersecting the projections", held=True)
            return projections
        most //= 2


def _strongest(run: Run, projections: Table, most: int, options: Options) -> Table:
    strongest = run.step("clusters/strongest_projections", projections=projections, most=most)
    if strongest.rows != projections.rows:
        options.note_narrowing(run)
    run.drop(projections)
    return strongest
