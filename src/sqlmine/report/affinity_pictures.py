"""Each finding's baskets, beside those that were expected."""

from sqlmine.report import canvas, labels
from sqlmine.report.canvas import Picture
from sqlmine.report.view import View
from sqlmine.rules.affinities.result import Affinities, first_findings


def findings(picture: Picture, view: View[Affinities]) -> None:
    if view.where is None:
        shown = first_findings(view.result, view.top)
    else:
        with view.result.filter(view.where) as chosen:
            shown = first_findings(chosen, view.top)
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
    axes.plot(counts, places, "o", color=colour, label="counted")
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
