"""What each kind of result has to say, in plain sentences."""

from collections.abc import Callable
from typing import Any

from sqlmine.clusters.assignment import Assignment
from sqlmine.clusters.result import Clusters
from sqlmine.clusters.segments.result import Segments
from sqlmine.clusters.stirr import Basins
from sqlmine.itemsets.baskets_with import MatchingBaskets
from sqlmine.itemsets.profile import Profile
from sqlmine.itemsets.result import Itemsets
from sqlmine.report.findings import baskets, groups, offers, sets
from sqlmine.report.numbered import Numbered
from sqlmine.report.sentences import Findings
from sqlmine.results.result import Result
from sqlmine.rules.affinities.result import Affinities
from sqlmine.rules.comparison import Comparison
from sqlmine.rules.recommending.result import Evaluation, Recommendations
from sqlmine.rules.result import Partners, Rules

FINDERS: dict[type[Result], Callable[[Numbered[Any]], Findings]] = {
    Rules: sets.of_rules,
    Itemsets: sets.of_itemsets,
    Affinities: sets.of_affinities,
    Comparison: sets.of_comparison,
    Profile: baskets.of_profile,
    MatchingBaskets: baskets.of_matching_baskets,
    Partners: offers.of_partners,
    Recommendations: offers.of_recommendations,
    Evaluation: offers.of_evaluation,
    Clusters: groups.of_clusters,
    Segments: groups.of_segments,
    Assignment: groups.of_assignment,
    Basins: groups.of_basins,
}


def findings_of(numbered: Numbered[Result]) -> Findings:
    return FINDERS[type(numbered.result)](numbered)
