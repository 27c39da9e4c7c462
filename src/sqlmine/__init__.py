"""Frequent itemsets, association rules and categorical clusters, mined in SQL where the data is."""

from sqlmine import generate
from sqlmine.baskets.baskets import Baskets
from sqlmine.baskets.item_columns import Column
from sqlmine.clusters.assignment import Assignment
from sqlmine.clusters.cactus import cactus
from sqlmine.clusters.result import Clusters
from sqlmine.clusters.segments.result import Segments
from sqlmine.clusters.segments.segment import segment
from sqlmine.clusters.stirr import Basins, stirr
from sqlmine.engine import Offline, Step, connect, progress
from sqlmine.errors import Error, LimitError
from sqlmine.itemsets.apriori import apriori
from sqlmine.itemsets.baskets_with import baskets_with
from sqlmine.itemsets.profile import Profile, profile
from sqlmine.itemsets.result import Itemsets
from sqlmine.limits import Limits
from sqlmine.results.result import Result
from sqlmine.rules.affinities.find import affinities
from sqlmine.rules.affinities.result import Affinities
from sqlmine.rules.comparison import compare
from sqlmine.rules.result import Rules
from sqlmine.sources.source import Query

__all__ = [
    "Affinities",
    "Assignment",
    "Basins",
    "Baskets",
    "Clusters",
    "Column",
    "Error",
    "Itemsets",
    "LimitError",
    "Limits",
    "Offline",
    "Profile",
    "Query",
    "Result",
    "Rules",
    "Segments",
    "Step",
    "affinities",
    "apriori",
    "baskets_with",
    "cactus",
    "compare",
    "connect",
    "generate",
    "profile",
    "progress",
    "segment",
    "stirr",
]
