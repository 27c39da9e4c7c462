"""Each finding's baskets, beside those that were expected."""

from sqlmine.report import canvas, labels
from sqlmine.report.canvas import Picture
from sqlmine.report.numbered import NUMBER
from sqlmine.report.view import View
from sqlmine.rules.affinities.result import Affinities, Finding


def findings(picture: Picture, view: View[Affinities]) -> None:
    columns = [NUMBER, view.contents.shown("items"), "count", "expected", *view.contents.by]
    rows = view.fetch("first_rows", columns=columns, highest=[])
    shown = [Finding(row[4:], *row[1:4]) for row in rows]
    names = labels.itemsets([(each.items, each.segment) for each in shown])
    is_apart = shown[0].is_apart
    picture.heading(
        "What is seldom together" if is_apart else "What goes together",
        f"{view.part(len(shown))}: the baskets that chance would give, and those counted.",
        1.7 + len(names) * canvas.row_height(names),
    )
    axes, places = picture.subplots(), range(len(shown))
    counts, expected = [each.count for each in shown], [each.expected for each in shown]
    colour = canvas.ORANGE if is_apart else canvas.BLUE
    axes.hlines(places, expected, counts, color=canvas.PALE, linewidth=2, zorder=2)
    axes.plot(expected, places, "o", color=canvas.MUTED, markerfacecolor="white", label="expected")
    dots = axes.scatter(counts, places, color=colour, label="counted", zorder=3)
    dots.set_urls(picture.links(view.marks([row[0] for row in rows])))
    for place, each in enumerate(shown):
        axes.annotate(
            each.factor,
            (max(each.count, each.expected), place),
            (8, 0),
            textcoords="offset points",
            color=canvas.MUTED,
            verticalalignment="center",
        )
    canvas.rows_of_bars(axes, names)
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    axes.set_xlim(min(*counts, *expected) / 1.5 - 0.3, 3 * max(*counts, *expected))
    axes.xaxis.set_major_formatter(canvas.numbers())
    axes.set_xlabel("baskets (log scale)")
    axes.legend(ncols=2, loc="lower right", bbox_to_anchor=(1, 1))
