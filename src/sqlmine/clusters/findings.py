"""What each phase of CACTUS found."""

from dataclasses import dataclass

from sqlmine.clusters.choice import Chosen
from sqlmine.clusters.summaries import Summaries
from sqlmine.clusters.validation import Validated
from sqlmine.engine import Table


@dataclass(frozen=True)
class Findings:
    """None for a phase that was not reached."""

    summaries: Summaries | None
    projections: Table | None = None
    regions: Table | None = None
    validated: Validated | None = None
    chosen: Chosen | None = None

    @property
    def tables(self) -> dict[str, Table]:
        """Those that a result keeps for inspection. They are not saved."""
        tables = {"projections": self.projections, "regions": self.regions}
        if self.summaries:
            tables["pairs"] = self.summaries.pairs
            tables["twins"] = self.summaries.twins
            tables["connections"] = self.summaries.connections
        if self.chosen:
            tables["frequencies"] = self.chosen.frequencies
        return {name: table for name, table in tables.items() if table is not None}
