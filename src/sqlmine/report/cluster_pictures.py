"""Clusters' sizes, the values that set each apart, and the similarities behind them."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from sqlmine.clusters.model import Model
from sqlmine.clusters.result import Clusters, clustered_column
from sqlmine.engine.base import Row
from sqlmine.errors import plural
from sqlmine.report import canvas, labels
from sqlmine.report.canvas import Picture
from sqlmine.report.sentences import percent
from sqlmine.report.view import NothingToDraw, View
from sqlmine.results import display
from sqlmine.sources.bins import Bins

_VALUES_A_CLUSTER = 8


def sizes(picture: Picture, view: View[Clusters]) -> None:
    clusters = view.fetch("first_clusters")
    numbers, counts, supports, expected, regions, rows = zip(*clusters, strict=True)
    model = Model.from_json(view.contents.model or {})
    names = [
        _name(at, sides_of(region, model, 40)) for at, region in zip(numbers, regions, strict=True)
    ]
    picture.heading(
        "Sizes and coverage",
        f"{view.part(len(names))}. {view.result.coverage:.1%} of the rows are in a cluster; "
        "a row may be in several.",
        1.7 + len(names) * canvas.row_height(names),
    )
    axes = picture.subplots()
    places = range(len(names))
    bars = axes.barh(places, counts, 0.7, color=canvas.BLUE, label="rows")
    picture.mark(bars, view.marks(rows))
    axes.barh(places, expected, 0.25, color=canvas.ORANGE, label="expected by chance")
    axes.bar_label(bars, list(map(percent, supports)), padding=4, color=canvas.MUTED)
    canvas.rows_of_bars(axes, names)
    axes.margins(x=0.12)
    axes.xaxis.set_major_formatter(canvas.numbers())
    axes.legend(ncols=2, loc="lower right", bbox_to_anchor=(1, 1))


def values(picture: Picture, view: View[Clusters]) -> None:
    clusters = view.fetch("first_clusters")
    draw_values(picture, view, [(number, number, count) for number, count, *_ in clusters])


def draw_values(picture: Picture, view: View[Any], clusters: Sequence[Row]) -> None:
    """For clusters or segments, each given as (number, name, rows)."""
    tables, noun = kept_tables(view), view.contents.noun
    numbers = [cluster[0] for cluster in clusters]
    chosen = view.run.sql.fragment(
        "report/shown_clusters", table=view.contents.table, numbers=numbers
    )
    shares = view.run.sql.fragment("clusters/inspection/saved_shares", clusters=chosen, **tables)
    rows = view.fetch("cluster_values", shares=shares, top=_VALUES_A_CLUSTER)
    model = Model.from_json(view.contents.model or {})
    rows = [(at, name, *model.in_words(name, [value]), *rest) for at, name, value, *rest in rows]
    theirs = [[row for row in rows if row[0] == cluster[0]] for cluster in clusters]
    across = min(2, len(clusters))
    down = -(-len(clusters) // across)
    lines = max(1, *map(len, theirs))
    picture.heading(
        f"What sets each {noun} apart",
        f"{view.part(len(clusters))}, each with up to {_VALUES_A_CLUSTER} values "
        "that are commoner there than in the whole table.",
        1.1 + down * (0.7 + 0.23 * lines),
    )
    for at, (_, name, count) in enumerate(clusters):
        axes = picture.add_subplot(down, across, at + 1)
        axes.set_title(f"{title(noun, name)}: {plural(count, 'row')}", loc="left", size=10)
        _draw_shares(axes, theirs[at], lines, 64 // across, noun)
    picture.legend(*axes.get_legend_handles_labels(), ncols=2, loc="upper right")


def similarity(picture: Picture, view: View[Clusters]) -> None:
    tables = _summaries(view)
    # Unasked, a picture shows no value that is too rare to be saved.
    clusters = view.contents.table if view.attribute is None else None
    connected = view.run.step("report/connected_values", clusters=clusters, **tables)
    name, number, known = _attribute(view, view.fetch("connected_attributes", connected=connected))
    pairs = view.fetch("value_similarities", connected=connected, attribute=number, **tables)
    alike = {(a, b): n for left, right, n in pairs for a, b in ((left, right), (right, left))}
    if not any(alike.values()):
        raise NothingToDraw(f'No two of the commonest values of "{name}" are similar.')
    order = _like_with_like(alike)
    if bins := (view.contents.model or {})["bins"].get(name):
        order.sort(key=Bins.from_json(bins).labels.index)
    short = labels.apart(order, 34)
    names = [short[display.cell(value)] for value in order]
    part = f"The {len(order):,} commonest of " if len(order) < known else ""
    picture.heading(
        f"Similar values of {labels.label(name)}",
        f"{part}{plural(known, 'connected value')}. "
        "Two are similar once for each value of another column that is connected to both.",
        2.0 + 0.05 * max(map(len, names)) + 0.28 * len(names),
    )
    cells = [(order.index(a), order.index(b), n) for (a, b), n in alike.items() if a != b]
    canvas.heatmap(picture, cells, names, names, "similarity")


def sides_of(region: Mapping[str, Sequence[str]], model: Model, width: int) -> list[str]:
    sides = (f"{name}: {', '.join(model.in_words(name, region[name]))}" for name in region)
    return [labels.label(side, width) for side in sides]


def _name(number: int, sides: Sequence[str]) -> str:
    more = f" (+{plural(len(sides) - 2, 'column')})" if len(sides) > 2 else ""
    return f"Cluster {number}. " + "\n".join(sides[:2]) + more


def title(noun: str, name: object) -> str:
    return f"{noun.capitalize()} {name}" if str(name).isdigit() else labels.label(name, 30)


def kept_tables(view: View[Any]) -> dict[str, Any]:
    if not view.contents.kept:
        raise NothingToDraw(
            f"Loaded {view.contents.noun}s do not have their summaries; mine again to draw those."
        )
    return dict(view.contents.kept)


def _summaries(view: View[Clusters]) -> dict[str, Any]:
    if "connections" not in (tables := kept_tables(view)):
        raise NothingToDraw("Under two columns were clustered, so there is nothing to compare.")
    return tables


def _draw_shares(axes: Axes, rows: Sequence[Row], lines: int, width: int, noun: str) -> None:
    places = range(len(rows))
    axes.barh(places, [row[3] for row in rows], 0.72, color=canvas.BLUE, label=f"the {noun}")
    axes.barh(places, [row[4] for row in rows], 0.26, color=canvas.ORANGE, label="the whole table")
    texts = [display.cell(f"{row[1]}: {row[2]}") for row in rows]
    short = labels.apart(texts, width)
    canvas.rows_of_bars(axes, [short[text] for text in texts])
    axes.set(xlim=(0, 1.02), ylim=(lines - 0.4, -0.6), xticks=[0, 0.5, 1])
    axes.xaxis.set_major_formatter(canvas.percents())


def _attribute(view: View[Clusters], connected: Sequence[Row]) -> Row:
    wanted = (
        None if view.attribute is None else clustered_column(view.attribute, view.result.columns)
    )
    for row in connected:
        if wanted in (None, row[0]) and row[2] > 1:
            return row
    which = "No column has" if wanted is None else f'"{wanted}" does not have'
    raise NothingToDraw(
        f"{which} two values with strong connections, so there is nothing to compare."
    )


def _like_with_like(alike: Mapping[tuple[str, str], int]) -> list[str]:
    """Each value is followed by the most similar one left, so that groups show as blocks."""
    left = sorted({value for value, _ in alike})
    order = [max(alike, key=alike.__getitem__)[0]]
    left.remove(order[0])
    while left:
        order.append(max(left, key=lambda value: alike.get((order[-1], value), 0)))
        left.remove(order[-1])
    return order
