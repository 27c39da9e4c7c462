"""Frequent itemsets, association rules and categorical clusters, mined in SQL where the data is."""

from sqlmine.engine import Step, connect, progress
from sqlmine.errors import Error, LimitError
from sqlmine.inputs.source import Query
from sqlmine.limits import Limits
from sqlmine.result import Result

__all__ = ["Error", "LimitError", "Limits", "Query", "Result", "Step", "connect", "progress"]
