"""Rules as a network: items lead to rules, and rules to items.

The three layers give every name a line of its own, where a force layout piles long names up.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mean

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path

from sqlmine.engine.base import Row
from sqlmine.report import canvas, labels
from sqlmine.report.canvas import Picture
from sqlmine.report.numbered import NUMBER
from sqlmine.report.view import View
from sqlmine.results import display
from sqlmine.rules.result import Rules

_Sides = Sequence[Sequence[str]]
_SWEEPS = 8


def network(picture: Picture, view: View[Rules]) -> None:
    by = view.contents.by
    columns = [
        *map(view.contents.shown, ("antecedent", "consequent")),
        "support",
        view.measure,
        NUMBER,
        *by,
    ]
    rules = view.fetch("first_rows", columns=columns, highest=[view.measure, "support"])
    left, right = _nodes(rules)
    heights = _untangled(left, right)
    lines = max(len(rules), *(len(_places(side, heights)) for side in (left, right)))
    choice = "strong ones without near repeats" if view.only else f"by highest {view.measure}"
    picture.heading(
        "Which items lead to which",
        f"{view.part(len(rules))}, {choice}. "
        "A circle is a rule; the larger it is, the more common.",
        max(3.0, 1.2 + 0.24 * lines),
    )
    axes = picture.subplots()
    axes.set(xlim=(-1.04, 1.04), ylim=(1, 0), xticks=[], yticks=[])
    axes.spines[:].set_visible(False)
    _draw_side(axes, left, heights, x=-1)
    _draw_side(axes, right, heights, x=1)
    shades, scale = canvas.shading([rule[3] for rule in rules])
    most = max(rule[2] or 0 for rule in rules) or 1
    circles = axes.scatter(
        [0] * len(rules),
        heights,
        s=[30 + 190 * (rule[2] or 0) / most for rule in rules],
        c=shades,
        cmap=canvas.SHADES,
        norm=scale,
        edgecolors="white",
        zorder=3,
    )
    circles.set_urls(picture.links(view.marks([rule[4] for rule in rules])))
    picture.legend_of_shades(circles, axes, view.words(view.measure))


def _nodes(rules: Sequence[Row]) -> tuple[_Sides, _Sides]:
    """The labels on each rule's two sides. An item has a node for each segment."""
    segments = [labels.segment_text(rule[5:]) for rule in rules]
    places = labels.apart(segments, 16)
    segmented = len(rules[0]) > 5
    items = (item for rule in rules for item in (*rule[0], *rule[1]))
    names = labels.apart(items, 24 if segmented else 36)
    prefixes = [f"{places[segment]}: " if segmented else "" for segment in segments]
    left, right = (
        [
            [prefix + names[display.cell(item)] for item in rule[side]]
            for rule, prefix in zip(rules, prefixes, strict=True)
        ]
        for side in (0, 1)
    )
    return left, right


def _untangled(left: _Sides, right: _Sides) -> list[float]:
    """Each rule's height. Few lines cross once every node is near the mean of its neighbours."""
    rules = range(len(left))
    heights = _spread(sorted(rules, key=lambda rule: (right[rule], left[rule])))
    for _ in range(_SWEEPS):
        sources, targets = _places(left, heights), _places(right, heights)
        pulls = [
            mean(sources[item] for item in left[rule]) + mean(targets[item] for item in right[rule])
            for rule in rules
        ]
        heights = _spread(sorted(rules, key=pulls.__getitem__))
    return heights


def _spread(order: list[int]) -> list[float]:
    return [(order.index(rule) + 0.5) / len(order) for rule in range(len(order))]


def _places(sides: _Sides, heights: list[float]) -> dict[str, float]:
    neighbours = defaultdict(list)
    for items, height in zip(sides, heights, strict=True):
        for item in items:
            neighbours[item].append(height)
    order = sorted(neighbours, key=lambda item: mean(neighbours[item]))
    return {item: (at + 0.5) / len(order) for at, item in enumerate(order)}


def _draw_side(axes: Axes, sides: _Sides, heights: list[float], x: int) -> None:
    places = _places(sides, heights)
    for items, height in zip(sides, heights, strict=True):
        for item in items:
            ends = [(0, height), (x / 2, height), (x / 2, places[item]), (x, places[item])]
            curve = Path(ends, [Path.MOVETO, *[Path.CURVE4] * 3])
            style = "-|>" if x > 0 else "-"
            axes.add_patch(
                FancyArrowPatch(path=curve, arrowstyle=style, mutation_scale=9, color=canvas.PALE)
            )
    names = axes.secondary_yaxis("right" if x > 0 else "left")
    names.set_yticks(list(places.values()), list(places))
    names.tick_params(length=0, pad=0)
    names.spines[:].set_visible(False)
    heading = "come these" if x > 0 else "with these"
    axes.text(x / 4, -0.005, heading, ha="left" if x > 0 else "right", va="bottom", c=canvas.MUTED)
