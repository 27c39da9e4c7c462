"""Rendering SQL, running it step by step, and keeping the record."""

from sqlmine.engine.base import Engine, FileFormat, Inputs
from sqlmine.engine.connect import connect, engine_for, unwrapped
from sqlmine.engine.dry import DryRun
from sqlmine.engine.offline import Offline
from sqlmine.engine.progress import progress
from sqlmine.engine.run import Run
from sqlmine.engine.table import Table
from sqlmine.engine.trace import Step, Trace

__all__ = [
    "DryRun",
    "Engine",
    "FileFormat",
    "Inputs",
    "Offline",
    "Run",
    "Step",
    "Table",
    "Trace",
    "connect",
    "engine_for",
    "progress",
    "unwrapped",
]
