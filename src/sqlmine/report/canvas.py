"""The figure, its look, and its files."""

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter

from sqlmine.report import svg
from sqlmine.report.sentences import number, percent
from sqlmine.report.svg import Mark

INK, MUTED, FAINT, PALE = "#1c2733", "#5b6875", "#e6eaee", "#b9c4cf"
BLUE, ORANGE = "#2468a2", "#d9730d"
SHADES = LinearSegmentedColormap.from_list("sqlmine", ["#a9d6d1", "#4aa3b5", BLUE, "#1b2559"])
WIDTH = 9.0

_STYLE: Any = {
    "text.parse_math": False,  # a price in dollars is not a formula
    "font.size": 9,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": PALE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "xtick.color": PALE,
    "ytick.color": PALE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "svg.fonttype": "none",  # the viewer's own fonts cover every script
    "svg.hashsalt": "sqlmine",
}


class Picture(Figure):
    """A figure that a notebook shows although pyplot knows nothing of it."""

    description = ""
    marks: Sequence[Mark] = ()

    def links(self, marks: Sequence[Mark]) -> list[str]:
        """For the `url` of artists, which then have tooltips in an SVG."""
        known, self.marks = len(self.marks), [*self.marks, *marks]
        return [f"{svg.MARK}{at}" for at in range(known, len(self.marks))]

    def mark(self, artists: Iterable[Artist], marks: Sequence[Mark]) -> None:
        for artist, link in zip(artists, self.links(marks), strict=True):
            artist.set_url(link)

    def heading(self, title: str, caption: str, height: float) -> None:
        """Set the height in inches, and keep its top for the title and the caption."""
        self.set_size_inches(WIDTH, height)
        self.description = f"{title}. {caption}"
        self.text(0.012, 1 - 0.12 / height, title, va="top", size=13, weight="bold")
        self.text(0.012, 1 - 0.38 / height, caption, va="top", color=MUTED)
        area = (0.005, 0.005, 0.99, 0.995 - 0.62 / height)
        self.set_layout_engine("constrained", rect=area)

    def legend_of_shades(self, shaded: Any, axes: Axes, name: str) -> None:
        length = min(1.0, 2.4 / (self.get_figheight() - 1))
        bar = self.colorbar(shaded, ax=axes, label=name, shrink=length, aspect=18, pad=0.02)
        bar.ax.spines["outline"].set_visible(False)
        bar.ax.yaxis.set_major_formatter(numbers())

    def to_bytes(self, ending: str) -> bytes:
        drawn = self.drawn(ending)
        return svg.as_file(drawn, self.marks) if ending == "svg" else drawn

    def drawn(self, ending: str) -> bytes:
        file = io.BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(ending)
        with styled():
            self.savefig(file, format=ending, dpi=130, metadata=undated)
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.to_bytes("png")


@contextmanager
def styled() -> Iterator[None]:
    """One look, whatever the user's own settings, which are left as they were."""
    with style.context("default"), matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def percents() -> FuncFormatter:
    return FuncFormatter(lambda share, _: percent(share))


def numbers() -> FuncFormatter:
    return FuncFormatter(lambda value, _: number(value))


def shading(values: Sequence[float | None]) -> tuple[list[float], Normalize]:
    """Values that can be coloured, and their scale: infinity is the darkest, NULL the lightest."""
    finite = [value for value in values if value is not None and abs(value) < float("inf")] or [0]
    low, high = min(finite), max(finite)
    clipped = [low if value is None else min(high, max(low, value)) for value in values]
    # Values that hardly differ must not span the whole scale.
    margin = max(0, abs(high) / 10 - (high - low)) / 2 if high or low else 1
    return clipped, Normalize(low - margin, high + margin)


def rows_of_bars(axes: Axes, labels: Sequence[str]) -> None:
    """A named row for each bar, from the top down."""
    axes.set_yticks(range(len(labels)), labels, linespacing=1.0)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def row_height(labels: Sequence[str]) -> float:
    return 0.11 + 0.13 * max(text.count("\n") + 1 for text in labels)


def heatmap(
    picture: Picture,
    cells: Sequence[tuple[int, int, float | None]],
    rows: Sequence[str],
    columns: Sequence[str],
    name: str,
    marks: Sequence[Mark] = (),
) -> Axes:
    """Cells are (row, column, value), and may each have a mark; the others stay blank."""
    axes = picture.subplots()
    shades, scale = shading([value for _, _, value in cells])
    grid = [[float("nan")] * len(columns) for _ in rows]
    for (row, column, value), shade in zip(cells, shades, strict=True):
        grid[row][column] = shade
        if value is not None and len(columns) <= 16:
            colour = "white" if scale(shade) > 0.4 else INK
            axes.text(
                column + 0.5, row + 0.5, number(value), ha="center", va="center", size=7, c=colour
            )
    mesh = axes.pcolormesh(grid, cmap=SHADES, norm=scale, edgecolors=FAINT, linewidth=0.5)
    if marks:
        covers = [Rectangle((column, row), 1, 1, alpha=0, zorder=4) for row, column, _ in cells]
        picture.mark(map(axes.add_patch, covers), marks)
    axes.set_yticks([at + 0.5 for at in range(len(rows))], rows, linespacing=1.0)
    axes.set_xticks(
        [at + 0.5 for at in range(len(columns))],
        columns,
        rotation=90 if any("\n" in name for name in columns) else 50,
        linespacing=0.95,
        ha="right",
        va="center",
        rotation_mode="anchor",
    )
    axes.invert_yaxis()
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    picture.legend_of_shades(mesh, axes, name)
    return axes
