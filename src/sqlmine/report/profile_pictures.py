"""The items that survive at each support, and the lengths of baskets."""

from matplotlib.ticker import MaxNLocator, NullFormatter

from sqlmine.errors import plural
from sqlmine.itemsets.profile import Profile
from sqlmine.report import canvas
from sqlmine.report.canvas import Picture
from sqlmine.report.sentences import percent
from sqlmine.report.view import View
from sqlmine.wording import option

_MOST_BARS = 80


def survivors(picture: Picture, view: View[Profile]) -> None:
    profile = view.result
    supports, items = zip(*view.fetch("survivor_curve"), strict=True)
    scope = ", in the segment that keeps the most" if profile.segments > 1 else ""
    picture.heading(
        "Items that are left at each threshold", f"Of {plural(profile.items, 'item')}{scope}.", 4
    )
    axes = picture.subplots()
    axes.semilogx(supports, items, "o-", color=canvas.BLUE)
    if profile.min_support:
        name = f"suggested: {percent(profile.min_support)}"
        axes.axvline(profile.min_support, color=canvas.ORANGE, linestyle="--", label=name)
        axes.legend()
    axes.set_xticks(supports, list(map(percent, supports)), size=8)
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(canvas.numbers())
    axes.set(
        xlabel=f"the least share of baskets ({option('min_support')})",
        ylabel="items",
        ylim=(0, None),
    )
    axes.grid()


def lengths(picture: Picture, view: View[Profile]) -> None:
    profile = view.result
    width = profile.longest // _MOST_BARS + 1
    bars = view.fetch("histogram", lengths=view.contents.kept["lengths"], width=width)
    caption = (
        f"{plural(profile.baskets, 'basket')}; the longest has {plural(profile.longest, 'item')}."
    )
    picture.heading("Sizes of the baskets", caption, 4)
    axes = picture.subplots()
    middles = [shortest + (width - 1) / 2 for shortest, _ in bars]
    axes.bar(middles, [baskets for _, baskets in bars], width * 0.85, color=canvas.BLUE)
    axes.set_yscale("symlog", linthresh=1, linscale=0.3)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(canvas.numbers())
    axes.set(xlabel="items in a basket", ylabel="baskets (log scale)")
    axes.grid(axis="y")
