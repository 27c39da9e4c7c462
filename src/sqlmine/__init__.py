"""Frequent itemsets, association rules and categorical clusters, mined in SQL where the data is."""

from sqlmine import generate
from sqlmine.clusters.assignment import Assignment
from sqlmine.clusters.cactus import cactus
from sqlmine.clusters.result import Clusters
from sqlmine.clusters.stirr import Basins, stirr
from sqlmine.comparison import compare
from sqlmine.engine import Offline, Step, connect, progress
from sqlmine.errors import Error, LimitError
from sqlmine.holders import baskets_with
from sqlmine.inputs.baskets import Baskets
from sqlmine.inputs.source import Query
from sqlmine.itemsets.result import Itemsets, apriori
from sqlmine.limits import Limits
from sqlmine.profiling.result import Profile, profile
from sqlmine.result import Result
from sqlmine.rules.result import Rules

__all__ = [
    "Assignment",
    "Basins",
    "Baskets",
    "Clusters",
    "Error",
    "Itemsets",
    "LimitError",
    "Limits",
    "Offline",
    "Profile",
    "Query",
    "Result",
    "Rules",
    "Step",
    "apriori",
    "baskets_with",
    "cactus",
    "compare",
    "connect",
    "generate",
    "profile",
    "progress",
    "stirr",
]
