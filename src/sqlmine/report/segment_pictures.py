"""Segments' sizes, the values that set each apart, and the fit of each number of them."""

from matplotlib.ticker import MaxNLocator

from sqlmine.clusters.model import Model
from sqlmine.clusters.segments.result import Segments
from sqlmine.report import canvas
from sqlmine.report.canvas import Picture
from sqlmine.report.cluster_pictures import draw_values, kept_tables, sides_of, title
from sqlmine.report.sentences import percent
from sqlmine.report.view import View


def values(picture: Picture, view: View[Segments]) -> None:
    segments = view.fetch("first_segments", table=view.numbered.rows)
    draw_values(picture, view, [segment[:3] for segment in segments])


def sizes(picture: Picture, view: View[Segments]) -> None:
    segments = view.fetch("first_segments", table=view.numbered.rows)
    _, given, counts, shares, regions, rows = zip(*segments, strict=True)
    model = Model.from_json(view.contents.model or {})
    names = [
        "\n".join([title("segment", name), *sides_of(region, model, 44)])
        for name, region in zip(given, regions, strict=True)
    ]
    picture.heading(
        "Sizes",
        f"{view.part(len(names))}. Every row is in one segment.",
        1.5 + len(names) * canvas.row_height(names),
    )
    axes = picture.subplots()
    bars = axes.barh(range(len(names)), counts, 0.7, color=canvas.BLUE)
    picture.mark(bars, view.marks(rows))
    axes.bar_label(bars, list(map(percent, shares)), padding=4, color=canvas.MUTED)
    canvas.rows_of_bars(axes, names)
    axes.margins(x=0.12)
    axes.xaxis.set_major_formatter(canvas.numbers())
    axes.set_xlabel("rows")


def fits(picture: Picture, view: View[Segments]) -> None:
    chosen = (view.contents.model or {})["segments"]
    rows = view.run.peek(
        "clusters/segments/fit_list", fits=kept_tables(view)["fits"], chosen=chosen
    )
    ks, likelihoods, evidences, *_ = zip(*rows, strict=True)
    picture.heading(
        "How many segments",
        "The gain over one segment. More tend to fit better; evidence falls if they overlap or fit chance.",
        4,
    )
    axes = picture.subplots()
    for name, curve, colour in (
        ("fit (log likelihood)", likelihoods, canvas.BLUE),
        ("evidence (log)", evidences, canvas.ORANGE),
    ):
        axes.plot(ks, [figure - curve[0] for figure in curve], "o-", color=colour, label=name)
    axes.axvline(chosen, color=canvas.MUTED, linestyle="--", label=f"used: {chosen}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(canvas.numbers())
    axes.set_xlabel("segments")
    axes.legend()
    axes.grid()
