"""Fitting a latent class model by expectation and maximisation, a pass to a SELECT."""

from dataclasses import dataclass, replace

from sqlmine.engine import Phase, Relation, Run, Table

FITTING = Phase("Fitting", "Share each row among the classes by how well they fit, and recount.")

_MOST_PASSES = 20
_SETTLED = 1e-4
"""A pass that raises the log likelihood by less than this for each row is the last."""


@dataclass(frozen=True)
class Sample:
    """The rows that the model is fitted on."""

    rows: Table
    cells: Table
    values: Table
    size: int
    """About how many rows those stand for."""


@dataclass(frozen=True)
class Classes:
    counts: Table
    """How many rows of each class have each value, with a column for each class."""
    k: int

    @property
    def numbers(self) -> list[int]:
        return list(range(1, self.k + 1))


def count_classes(run: Run, sample: Sample, members: Relation, k: int) -> Classes:
    """`members` has each row's `class`."""
    counts = run.step(
        "clusters/segments/class_counts",
        cells=sample.cells,
        values=sample.values,
        members=members,
        classes=range(1, k + 1),
    )
    return Classes(counts, k)


def one_pass(run: Run, sample: Sample, classes: Classes) -> tuple[Classes, float]:
    """The classes counted again, and the log likelihood, but for a constant, of the old counts."""
    counts = run.step(
        "clusters/segments/refit",
        counts=classes.counts,
        cells=sample.cells,
        classes=classes.numbers,
    )
    [(likelihood,)] = run.fetch("clusters/segments/likelihood", counts=counts)
    return replace(classes, counts=counts), likelihood


def refit(run: Run, sample: Sample, classes: Classes) -> Classes:
    """The likeliest classes that the passes come to."""
    if classes.k == 1:
        return classes
    run.begin(FITTING)
    following, likelihood = one_pass(run, sample, classes)
    for _ in range(_MOST_PASSES):
        after_that, next_likelihood = one_pass(run, sample, following)
        if next_likelihood < likelihood + _SETTLED * sample.size:
            break
        run.drop(classes.counts)
        classes, following, likelihood = following, after_that, next_likelihood
    return classes
