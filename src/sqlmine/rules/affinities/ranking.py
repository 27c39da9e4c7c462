"""The best findings, with no threshold given: aim high, and come down until the list is certain."""

from collections.abc import Callable

from sqlmine.engine import Phase, Relation, Run, Table
from sqlmine.rules.affinities.model import SizeModel
from sqlmine.rules.affinities.request import AffinityRequest

AIM = Phase("Aim", "Work out how common a set must be to have a chance of being listed.")
RANK = Phase("Rank", "Put the findings in order, the strongest first.")

# The strength that the first search asks for, for each basket. These change only the time taken.
_FIRST_AIM_TOGETHER = 0.008
_FIRST_AIM_APART = 0.001


def best_findings(
    run: Run, request: AffinityRequest, model: SizeModel, search: Callable[[Table, int], Table]
) -> Table:
    """`search` takes thresholds and a length. Pairs alone show how high the list will be."""
    share = request.top and (_FIRST_AIM_APART if request.apart else _FIRST_AIM_TOGETHER)
    aims = run.subquery("rules/affinities/first_aim", families=model.families, share=share)
    thresholds = _thresholds(run, request, model, aims)
    longest = 2 if request.top else request.max_length
    while True:
        findings = search(thresholds, longest)
        run.begin(RANK)
        best = run.step("rules/affinities/best", findings=findings, top=request.top)
        if request.top is None:
            return best
        is_trial = longest < request.max_length
        aims = run.subquery(
            "rules/affinities/next_aim",
            best=best,
            thresholds=thresholds,
            top=request.top,
            has_kits=request.max_length > 2,
            may_rise=is_trial,
        )
        earlier, thresholds = thresholds, _thresholds(run, request, model, aims)
        if not is_trial and not _were_lowered(run, request, model, earlier, thresholds):
            return best
        longest = request.max_length


def _thresholds(run: Run, request: AffinityRequest, model: SizeModel, aims: Relation) -> Table:
    run.begin(AIM)
    return run.step(
        "rules/affinities/thresholds",
        aims=aims,
        families=model.families,
        items=model.items,
        max_p=request.max_p,
        min_count=request.min_count,
        longest=request.max_length,
    )


def _were_lowered(
    run: Run, request: AffinityRequest, model: SizeModel, earlier: Table, later: Table
) -> bool:
    ((segments,),) = run.fetch(
        "rules/affinities/lowered",
        earlier=earlier,
        later=later,
        families=model.families,
        max_p=request.max_p,
    )
    return bool(segments)
