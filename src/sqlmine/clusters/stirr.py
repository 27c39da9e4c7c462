"""STIRR (Gibson, Kleinberg and Raghavan, 1998): weights that flow between values until they settle."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Literal, Unpack

from sqlmine import arguments
from sqlmine.arguments import Number
from sqlmine.clusters.decoding import DECODING
from sqlmine.clusters.pairs import count_pairs
from sqlmine.clusters.table import CodedTable, encode, require_two_columns
from sqlmine.engine import Phase, Run, Table, engine_for
from sqlmine.errors import plural
from sqlmine.results.result import Result, named_in_script
from sqlmine.sources.bins import DEFAULT_BINS, BinCounts
from sqlmine.sources.source import Reading, Source
from sqlmine.wording import option

START = Phase("Start", "Give every value its first weights.")
PROPAGATION = Phase("Propagation", "Each row passes its values' weights to one another.")

_GRID_BITS = 16
_MOST_COLUMNS_TO_PAIR = 100
_NEUTRAL = {"sum": 0, "product": 1}
_COLUMNS = ("attribute", "value", "basin", "weight")
_ORDER = ("basin asc", "position asc", "weight desc", "value asc")


class Basins(Result):
    """`attribute`, `value`, `basin` and `weight`. Values of like weight belong together."""

    _noun = "weight"

    def __init__(
        self,
        run: Run,
        table: Table,
        iterations: int,
        converged: bool,
        settings: Mapping[str, object],
    ) -> None:
        state = "settled" if converged else "still moving"
        summary = (
            f"{plural(table.rows or 0, 'weight')}, {state} after {plural(iterations, 'iteration')}"
        )
        columns = {name: name for name in _COLUMNS}
        super().__init__(run, table, columns, _ORDER, settings=settings, summary=summary)
        self.iterations = iterations
        self.converged = converged


@dataclass(frozen=True)
class _StirrOptions:
    combiner: str
    basins: int
    max_iterations: int
    tolerance: float
    seed: int

    @classmethod
    def of(
        cls, combiner: str, basins: int, max_iterations: int, tolerance: Number, seed: int
    ) -> "_StirrOptions":
        return cls(
            arguments.choice("combiner", combiner, tuple(_NEUTRAL)),
            arguments.whole_number("basins", basins),
            arguments.whole_number("max_iterations", max_iterations),
            float(arguments.share("tolerance", tolerance, may_be_zero=True)),
            arguments.whole_number("seed", seed, least=0),
        )


@dataclass(frozen=True)
class _Basin:
    """The names of one basin's columns in the templates."""

    name: str
    earlier: list[str]
    others: list[str]
    cells: dict[str, str]
    """For each column of the rows, the name of its value's weight."""


@named_in_script
def stirr(
    source: object,
    columns: str | Sequence[str] | None = None,
    *,
    combiner: Literal["sum", "product"] = "sum",
    basins: int = 2,
    max_iterations: int = 100,
    tolerance: Number = 1e-4,
    seed: int = 0,
    bins: BinCounts = DEFAULT_BINS,
    **reading: Unpack[Reading],
) -> Basins:
    """Weigh each value so that values which occur together weigh alike.

    Args:
        source: A table, view, file, query, relation or frame.
        columns: The columns to use, as for `cactus`.
        combiner: How a row combines the weights of a value's companions.
        basins: How many sets of weights. The first follows frequency; the signs in each later
            one split the values in two.
        max_iterations: The most times to pass the weights on.
        tolerance: Stop once no weight moves by more than this.
        seed: Chooses the first weights of the later basins.
        bins: As for `cactus`.
    """
    options = _StirrOptions.of(combiner, basins, max_iterations, tolerance, seed)
    origin = Source.of(source, **reading)
    with Run(engine_for(origin.con)) as run:
        table = encode(run, origin, columns, bins)
        require_two_columns(table, "weigh")
        return _weigh(run, table, options)


def _weigh(run: Run, table: CodedTable, options: _StirrOptions) -> Basins:
    numbers = list(range(1, options.basins + 1))
    basins = _basins(numbers, table)
    run.begin(START)
    start = run.step(
        "clusters/stirr/start", domains=table.domains, basins=numbers, seed=options.seed
    )
    weights = run.step("clusters/stirr/weights", weights=start, basins=basins)
    pairs = _pairs_if_few(run, table) if options.combiner == "sum" else None
    iterations, converged = 0, False
    while not converged and iterations < options.max_iterations:
        iterations += 1
        run.begin(PROPAGATION, iterations)
        if pairs is None:
            given = _scan(run, table, weights, basins, options.combiner, iterations)
        else:
            given = run.step(
                "clusters/stirr/propagated_by_pairs",
                name="propagated",
                level=iterations,
                pairs=pairs,
                weights=weights,
                basins=basins,
            )
        weights, change = _settle(run, given, weights, basins, iterations)
        converged = change <= options.tolerance
    if not converged:
        run.note(
            f"The weights still moved by {change:.2g}; "
            f"raise {option('max_iterations')} or {option('tolerance')}."
        )
    run.begin(DECODING)
    named = run.step(
        "clusters/stirr/basins", weights=weights, domains=table.domains, basins=numbers
    )
    settings = {name: value for name, value in asdict(options).items() if name != "max_iterations"}
    return Basins(run, named, iterations, converged, settings)


def _basins(numbers: Sequence[int], table: CodedTable) -> list[_Basin]:
    names = [f"w{number}" for number in numbers]
    return [
        _Basin(
            name,
            earlier=names[:at],
            others=names[:at] + names[at + 1 :],
            cells={f"a{number}": f"{name}_{number}" for number in table.numbers},
        )
        for at, name in enumerate(names)
    ]


def _pairs_if_few(run: Run, table: CodedTable) -> Table | None:
    """Counting them costs as much as a scan for every ten columns, and spares all the scans."""
    cells = (table.tuples.rows or 0) * len(table.attributes)
    if len(table.attributes) > _MOST_COLUMNS_TO_PAIR or (table.domains.rows or 0) ** 2 > cells:
        return None
    return count_pairs(run, table, "clusters/stirr/pairs")


def _scan(
    run: Run, table: CodedTable, weights: Table, basins: list[_Basin], combiner: str, level: int
) -> Table:
    return run.step(
        "clusters/stirr/propagated",
        level=level,
        grid=_GRID_BITS,
        tuples=table.tuples,
        carried=table.carried,
        columns=list(basins[0].cells),
        weights=weights,
        basins=basins,
        lists={name: f"{name}_list" for name in ("value", *(basin.name for basin in basins))},
        combiner=combiner,
        neutral=_NEUTRAL[combiner],
    )


def _settle(
    run: Run, given: Table, before: Table, basins: list[_Basin], level: int
) -> tuple[Table, float]:
    """The next weights, and how far they have moved."""
    blend = run.step(
        "clusters/stirr/blend", level=level, weights=given, basins=basins, before=before
    )
    weights = run.step("clusters/stirr/weights", level=level, weights=blend, basins=basins)
    [(change,)] = run.fetch("clusters/stirr/change", weights=weights, before=before, basins=basins)
    run.drop(given, blend, before)
    return weights, change
