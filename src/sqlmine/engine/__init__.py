"""Rendering SQL, running it step by step, and keeping the record."""

from sqlmine.engine.base import Engine, FileFormat, Inputs
from sqlmine.engine.connect import connect, engine_for, unwrapped
from sqlmine.engine.dry import Offline
from sqlmine.engine.progress import progress
from sqlmine.engine.relation import Relation, Subquery, Table
from sqlmine.engine.run import Run
from sqlmine.engine.trace import Phase, Step, Trace

__all__ = [
    "Engine",
    "FileFormat",
    "Inputs",
    "Offline",
    "Phase",
    "Relation",
    "Run",
    "Step",
    "Subquery",
    "Table",
    "Trace",
    "connect",
    "engine_for",
    "progress",
    "unwrapped",
]
