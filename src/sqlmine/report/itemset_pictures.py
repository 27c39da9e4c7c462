"""The most frequent itemsets, and the work of each level."""

from sqlmine.itemsets.result import Itemsets
from sqlmine.report import canvas, labels
from sqlmine.report.canvas import Picture
from sqlmine.report.numbered import NUMBER
from sqlmine.report.view import NothingToDraw, View


def frequent(picture: Picture, view: View[Itemsets]) -> None:
    columns = ["length", view.contents.shown("items"), "support", "count", NUMBER]
    rows = view.fetch("first_rows", columns=[*columns, *view.contents.by], highest=["support"])
    names = labels.itemsets([(items, segment) for _, items, _, _, _, *segment in rows])
    picture.heading(
        "The most frequent itemsets",
        f"{view.part(len(rows))}, each with its number of baskets.",
        1.4 + len(names) * canvas.row_height(names),
    )
    axes = picture.subplots()
    bars = axes.barh(range(len(rows)), [row[2] or 0 for row in rows], 0.7, color=canvas.BLUE)
    picture.mark(bars, view.marks([row[4] for row in rows]))
    axes.bar_label(bars, [f"{row[3]:,}" for row in rows], padding=4, color=canvas.MUTED)
    canvas.rows_of_bars(axes, names)
    axes.margins(x=0.12)
    axes.xaxis.set_major_formatter(canvas.percents())
    axes.set_xlabel(view.words("support"))


def levels(picture: Picture, view: View[Itemsets]) -> None:
    climbed = view.result.levels
    if not climbed:
        raise NothingToDraw("The search had no levels, so there is nothing to draw.")
    picture.heading(
        "How the search narrowed down",
        "For each size: the candidates joined from smaller sets, those worth counting, and the frequent.",
        4.2,
    )
    axes = picture.subplots()
    colours = {"joined": canvas.PALE, "counted": "#4aa3b5", "frequent": canvas.BLUE}
    for offset, (name, colour) in enumerate(colours.items(), -1):
        counts = [getattr(level, name) or 0 for level in climbed]
        places = [at + offset * 0.28 for at in range(len(climbed))]
        bars = axes.bar(places, counts, 0.28, color=colour, label=name)
        turn = 90 if len(climbed) > 4 else 0
        axes.bar_label(bars, [f"{count:,}" for count in counts], padding=2, size=7, rotation=turn)
    axes.set_yscale("symlog", linthresh=1, linscale=0.3)
    axes.set_ylim(0, max(10, *(level.joined or 0 for level in climbed)) ** 1.25)
    axes.yaxis.set_major_formatter(canvas.numbers())
    axes.set_xticks(range(len(climbed)), [str(level.length) for level in climbed])
    axes.set(xlabel="items in an itemset", ylabel="itemsets (log scale)")
    axes.grid(axis="y")
    axes.legend(ncols=3, loc="lower right", bbox_to_anchor=(1, 1))
