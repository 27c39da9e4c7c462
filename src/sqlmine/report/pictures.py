"""Which pictures each result has, and the drawing of one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from sqlmine.arguments import choice, column_name, whole_number
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.clusters.result import Clusters
from sqlmine.clusters.segments.result import Segments
from sqlmine.engine import Run
from sqlmine.engine.scratch import replacing
from sqlmine.errors import Error, quoted_list
from sqlmine.itemsets.profile import Profile
from sqlmine.itemsets.result import Itemsets
from sqlmine.report import (
    affinity_pictures,
    cluster_pictures,
    itemset_pictures,
    profile_pictures,
    rule_pictures,
    segment_pictures,
)
from sqlmine.report.canvas import Picture, styled
from sqlmine.report.fonts import choose_fonts
from sqlmine.report.network import network
from sqlmine.report.numbered import Numbered
from sqlmine.report.view import NothingToDraw, View
from sqlmine.results.outputs import safe_document
from sqlmine.results.result import Result, contents_of
from sqlmine.rules.affinities.result import Affinities
from sqlmine.rules.result import Rules
from sqlmine.rules.schema import measures
from sqlmine.wording import option

_ENDINGS = ("png", "svg", "pdf")
_MOST_ROWS = 200


@dataclass(frozen=True)
class Kind:
    draw: Callable[[Picture, View[Any]], None]
    options: tuple[str, ...] = ()
    top: int = 20
    needs_rows: bool = True
    repeats: bool = False
    """Its best rows are mostly near repeats, so a report draws distinct ones instead."""


_KINDS: dict[type[Result], dict[str, Kind]] = {
    Affinities: {"findings": Kind(affinity_pictures.findings, ("top", "where"))},
    Rules: {
        "scatter": Kind(rule_pictures.scatter, ("where", "measure")),
        "matrix": Kind(rule_pictures.matrix, ("top", "where", "measure"), top=12),
        "network": Kind(network, ("top", "where", "measure"), repeats=True),
    },
    Itemsets: {
        "frequent": Kind(itemset_pictures.frequent, ("top", "where")),
        "levels": Kind(itemset_pictures.levels, needs_rows=False),
    },
    Clusters: {
        "values": Kind(cluster_pictures.values, ("top", "where"), top=6),
        "sizes": Kind(cluster_pictures.sizes, ("top", "where")),
        "similarity": Kind(cluster_pictures.similarity, ("top", "attribute"), needs_rows=False),
    },
    Segments: {
        "values": Kind(segment_pictures.values, ("top", "where"), top=8),
        "sizes": Kind(segment_pictures.sizes, ("top", "where")),
        "fits": Kind(segment_pictures.fits),
    },
    Profile: {
        "survivors": Kind(profile_pictures.survivors),
        "lengths": Kind(profile_pictures.lengths),
    },
}


def kinds_of(result: Result) -> dict[str, Kind]:
    return next((kinds for type_, kinds in _KINDS.items() if isinstance(result, type_)), {})


def plot(
    result: Result, kind: str | None, path: str | PathLike[str] | None, options: Mapping[str, Any]
) -> Picture:
    name = _kind_name(result, kind)
    ending = None if path is None else _ending(path)
    given = {option: value for option, value in options.items() if value is not None}
    _check(result, name, given)
    with contents_of(result).run() as run:
        picture, missing = draw(Numbered(run, result), kinds_of(result)[name], given)
    if missing and ending != "svg":
        Run(contents_of(result).engine).note(
            f"No font that matplotlib knows has {quoted_list(sorted(missing))}; install one such "
            "as Noto Sans CJK and delete matplotlib's font cache, or save the picture as .svg."
        )
    if path is not None and ending is not None:
        with replacing(safe_document(contents_of(result).trace, path)) as draft:
            draft.write_bytes(picture.to_bytes(ending))
    return picture


def draw(
    numbered: Numbered[Result], kind: Kind, options: Mapping[str, Any]
) -> tuple[Picture, set[str]]:
    """The picture, and the letters in it that no installed font has."""
    result = numbered.result
    with styled():
        view = View(numbered, **{"top": kind.top, **options})
        if kind.needs_rows and not view.count:
            advice = f"loosen {option('where', ...)}" if len(result) else "see the result's notes"
            raise NothingToDraw(f"There are no {contents_of(result).noun}s to draw; {advice}.")
        picture = Picture()
        kind.draw(picture, view)
        missing = choose_fonts(picture)
    return picture, missing


def _kind_name(result: Result, kind: str | None) -> str:
    names = list(kinds_of(result))
    if not names:
        raise Error(
            "Only affinities, itemsets, rules, clusters, segments and profiles have pictures; try report()."
        )
    if isinstance(kind, PathLike) or (isinstance(kind, str) and "." in kind):
        raise Error(f'The first argument is the kind of picture; write plot(path="{kind}").')
    return names[0] if kind is None else choice("kind", kind, names)


def _ending(path: str | PathLike[str]) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in _ENDINGS:
        raise Error(f"Cannot tell the format of {path}; end its name in .png, .svg or .pdf.")
    return ending


def _check(result: Result, name: str, given: Mapping[str, Any]) -> None:
    for keyword in sorted(set(given) - set(kinds_of(result)[name].options)):
        raise Error(f'The picture "{name}" does not take {keyword}=; leave it out.')
    if whole_number("top", given.get("top", 1)) > _MOST_ROWS:
        raise Error(
            f"top must be at most {_MOST_ROWS}; use {option('where', ...)} to choose other rows."
        )
    if not isinstance(given.get("where", ""), str):
        raise Error(f"where must be a SQL condition as text, not {given['where']!r}.")
    column_name("attribute", given.get("attribute", ""))
    if "measure" in given:
        known = [
            each for each in (*measures(BY_COUNT), "value") if each in contents_of(result).columns
        ]
        choice("measure", given["measure"], known)
