"""From many classes to a few: merging them two at a time, and choosing where to stop."""

from collections.abc import Sequence
from typing import Any

from sqlmine.clusters.segments.em import Classes, Sample
from sqlmine.engine import Phase, Run, Table

MERGING = Phase(
    "Merging", "Join the two most alike classes, again and again, and judge each stage."
)

NO_GROUPS = "No clear groups were found: the columns look independent, or only weakly related."

_DEMANDS = {"margin": 0.01, "price": 0.04}
"""With enough rows any wrinkle is real, so a segment must add a part of all that is explained."""


def merge_classes(
    run: Run, sample: Sample, classes: Classes, k: int | None
) -> tuple[Classes, Table]:
    """`k` classes, or the best number of them, and the fit of every number."""
    run.begin(MERGING)
    hierarchy = _hierarchy(run, classes)
    lifetimes = run.fetch("clusters/segments/lifetimes", hierarchy=hierarchy)
    levels = {
        level: [number for number, fewest, most in lifetimes if fewest <= level <= most]
        for level in classes.numbers
    }
    every = _side_by_side(run, hierarchy, range(1, 2 * classes.k), "every class at every stage")
    scores = run.step(
        "clusters/segments/class_scores",
        counts=every.counts,
        cells=sample.cells,
        classes=every.numbers,
    )
    fits = run.step("clusters/segments/fits", scores=scores, levels=levels, hierarchy=hierarchy)
    choice: dict[str, Any] = {"fits": fits, "hierarchy": hierarchy, **_DEMANDS}
    if k is None:
        best = run.step("clusters/segments/best_k", **choice)
        k = int(run.fetch("clusters/segments/chosen_k", best=best)[0][0])
    elif k > 1 and run.peek("clusters/segments/best_k", **choice)[0][0] == 1:
        run.note(f"{NO_GROUPS} These segments may part the rows only by chance.")
    return _side_by_side(run, hierarchy, levels[k], "the classes that are kept"), fits


def _hierarchy(run: Run, classes: Classes) -> Table:
    """Each merged class gets the next number."""
    hierarchy = run.step(
        "clusters/segments/unmerged", counts=classes.counts, classes=classes.numbers
    )
    for level in range(classes.k - 1, 0, -1):
        before = hierarchy
        hierarchy = run.step(
            "clusters/segments/merge", level=level, hierarchy=before, merged=2 * classes.k - level
        )
        run.drop(before)
    return hierarchy


def _side_by_side(run: Run, hierarchy: Table, numbers: Sequence[int], what: str) -> Classes:
    counts = run.step(
        "clusters/segments/side_by_side", hierarchy=hierarchy, classes=numbers, what=what
    )
    return Classes(counts, len(numbers))
