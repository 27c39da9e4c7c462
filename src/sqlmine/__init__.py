"""Frequent itemsets, association rules and categorical clusters, mined in SQL where the data is."""

from sqlmine import generate
from sqlmine.clusters.assignment import Assignment
from sqlmine.clusters.cactus import cactus
from sqlmine.clusters.result import Clusters
from sqlmine.clusters.stirr import Basins, stirr
from sqlmine.engine import Step, connect, progress
from sqlmine.errors import Error, LimitError
from sqlmine.inputs.source import Query
from sqlmine.limits import Limits
from sqlmine.result import Result

__all__ = [
    "Assignment",
    "Basins",
    "Clusters",
    "Error",
    "LimitError",
    "Limits",
    "Query",
    "Result",
    "Step",
    "cactus",
    "connect",
    "generate",
    "progress",
    "stirr",
]
