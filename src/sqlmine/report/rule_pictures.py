"""Rules as points, and as a matrix."""

from matplotlib.ticker import LogLocator, NullFormatter

from sqlmine.report import canvas, labels
from sqlmine.report.canvas import Picture
from sqlmine.report.view import NothingToDraw, View
from sqlmine.rules.result import Rules

_ACROSS, _DOWN = 72, 40


def scatter(picture: Picture, view: View[Rules]) -> None:
    points = view.fetch("rule_cells", across=_ACROSS, down=_DOWN)
    if not points:
        raise NothingToDraw("No rule holds in any basket, so there are no points to draw.")
    supports, confidences, measures, rules, numbers = zip(*points, strict=True)
    caption = f"{view.part(sum(rules))}."
    if len(points) < sum(rules):
        caption += f" Where rules overlap, the dot is the one with the highest {view.measure}."
    if sum(rules) < view.count:
        caption += " The rest never hold."
    picture.heading("How common each rule is, and how often it holds", caption, 5.2)
    axes = picture.subplots()
    shades, scale = canvas.shading(measures)
    dots = axes.scatter(
        supports,
        confidences,
        c=shades,
        s=36,
        cmap=canvas.SHADES,
        norm=scale,
        linewidths=0,
    )
    dots.set_urls(picture.links(view.marks(numbers)))
    spread = max(supports) / min(supports)
    if spread > 8:
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if spread < 1000 else (1,)))
        axes.xaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_formatter(canvas.percents())
    axes.yaxis.set_major_formatter(canvas.percents())
    axes.set(xlabel=view.words("support"), ylabel=view.words("confidence"))
    axes.grid()
    picture.legend_of_shades(dots, axes, view.words(view.measure))


def matrix(picture: Picture, view: View[Rules]) -> None:
    cells = view.fetch("rule_matrix", by=view.contents.by, shown=view.contents.shown)
    rows = {row: (items, segment) for row, _, _, _, _, items, *segment in cells}
    columns = {column: (items, ()) for _, column, _, _, items, *_ in cells}
    names = labels.itemsets(list(rows.values()), 44)
    heads = labels.itemsets([columns[at] for at in sorted(columns)], 32)
    below = 0.07 * max(len(line) for name in heads for line in name.split("\n"))
    picture.heading(
        "What comes with what",
        f"{view.part(len(cells))}, for the items whose rules have the highest {view.measure}.",
        1.7 + below + len(names) * canvas.row_height(names),
    )
    axes = canvas.heatmap(
        picture,
        [(row, column, measure) for row, column, measure, *_ in cells],
        names,
        heads,
        view.words(view.measure),
        view.marks([cell[3] for cell in cells]),
    )
    axes.set(xlabel=view.words("consequent"), ylabel=view.words("antecedent"))
