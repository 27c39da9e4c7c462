"""The settings of a CACTUS run, checked."""

from dataclasses import dataclass
from fractions import Fraction

from sqlmine.engine import Run
from sqlmine.errors import Error, LimitError
from sqlmine.limits import Limits

DEFAULT_ALPHA = {"uniform": Fraction(3), "marginal": Fraction(5, 4)}
DEFAULT_MIN_SHARE = Fraction(1, 100)

# A candidate is a list of values, and a join that is only counted needs little memory.
_HELD_ROWS_PER_CANDIDATE = 2
_JOINED_ROWS_PER_CANDIDATE = 20


@dataclass(frozen=True)
class Options:
    alpha: Fraction
    uniform: bool
    kappa: int
    subspace: bool
    best: bool
    max_clusters: int | None
    min_share: Fraction
    max_similarity: Fraction
    min_gain: Fraction
    significance: Fraction
    limits: Limits

    def __post_init__(self) -> None:
        if self.alpha < 1:
            raise Error(f"alpha must be at least 1, not {float(self.alpha):g}.")
        if not isinstance(self.limits, Limits):
            raise Error(f"limits must be a sqlmine.Limits, not {self.limits!r}.")

    @property
    def settings(self) -> dict[str, object]:
        return {
            "alpha": float(self.alpha),
            "expected": "uniform" if self.uniform else "marginal",
            "kappa": self.kappa,
            "subspace": self.subspace,
            "keep": "best" if self.best else "all",
            "max_clusters": self.max_clusters,
            "min_share": float(self.min_share),
            "max_similarity": float(self.max_similarity) if self.best else None,
            "min_gain": float(self.min_gain) if self.best else None,
            "significance": None if self.uniform else float(self.significance),
        }

    @property
    def most_held(self) -> int:
        return self.limits.candidates * _HELD_ROWS_PER_CANDIDATE

    @property
    def most_joined(self) -> int:
        return self.limits.candidates * _JOINED_ROWS_PER_CANDIDATE

    def within_limit(self, usual: int) -> int:
        """A bound of the search for the best, which is `usual` at the default limit on candidates."""
        return max(usual * self.limits.candidates // Limits().candidates, 2)

    def check_join(self, rows: int, what: str, *, held: bool = False) -> None:
        """`held` says that the joined rows are gathered into lists, and not only counted."""
        most = self.most_held if held else self.most_joined
        if rows > most:
            raise self.too_many(f"{what} would join {rows:,} rows", most, "candidates")

    def too_many(self, cause: str, most: int, limit: str) -> LimitError:
        ways = ["raise alpha", "name fewer columns"]
        ways += ['use keep="best"'] * (not self.best) + ['use expected="marginal"'] * self.uniform
        ways += ["lower kappa"] * (self.kappa > 1)
        return LimitError(
            f"{cause}, over the limit of {most:,}; {', '.join(ways)}, or raise "
            f"limits=Limits({limit}=...)."
        )

    def note_narrowing(self, run: Run) -> None:
        run.note(
            "There are very many overlapping candidates, so the search went on with the most "
            'promising ones; a higher limit on candidates follows more, and keep="all" every one.'
        )
