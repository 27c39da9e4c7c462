"""A source that no catalog describes."""

from sqlmine.engine import Run
from sqlmine.errors import Error
from sqlmine.inputs.opened import Opened
from sqlmine.inputs.types import UNKNOWN


class Trusted(Opened):
    """Has every column that it is asked for, of a type that only the script's engine will know."""

    from_text = True  # so that any column may be an amount

    def __init__(self, run: Run, label: str, relation: str, where: str | None) -> None:
        if run.engine.executes:
            raise Error("Without Spark there is only the dry run of itemsets and rules.")
        super().__init__(run, label, relation, {}, where)
        run.trace.header.append(f"The names and types of the columns of {label} were not checked.")

    def column(self, name: str) -> str:
        self.types.setdefault(name, UNKNOWN)
        return name

    def _check_where(self, *source: object) -> None:
        return None
