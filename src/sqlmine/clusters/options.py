"""The settings of a CACTUS run, checked."""

from dataclasses import dataclass
from fractions import Fraction

from sqlmine import arguments
from sqlmine.engine import Run
from sqlmine.errors import Error, LimitError
from sqlmine.limits import Limits
from sqlmine.wording import limit_setting, option

_DEFAULT_ALPHA = {"uniform": Fraction(3), "marginal": Fraction(5, 4)}
_DEFAULT_MIN_SHARE = Fraction(1, 100)

# A candidate is a list of values, and a join that is only counted needs little memory.
_HELD_ROWS_PER_CANDIDATE = 2
_JOINED_ROWS_PER_CANDIDATE = 20


@dataclass(frozen=True)
class CactusOptions:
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
    tells_of_narrowing: bool = True

    @classmethod
    def of(cls, **given: object) -> "CactusOptions":
        """`given` has the keywords of `cactus`."""
        best = arguments.choice("keep", given["keep"], ("best", "all")) == "best"
        expected = arguments.choice("expected", given["expected"], tuple(_DEFAULT_ALPHA))
        defaults = {
            "alpha": _DEFAULT_ALPHA[expected],
            "min_share": _DEFAULT_MIN_SHARE if best else 0,
            "limits": Limits(),
        }
        given |= {name: value for name, value in defaults.items() if given[name] is None}
        return cls(
            alpha=_alpha(given["alpha"]),
            uniform=expected == "uniform",
            kappa=arguments.whole_number("kappa", given["kappa"]),
            subspace=arguments.flag("subspace", given["subspace"]),
            best=best,
            max_clusters=arguments.optional_whole_number("max_clusters", given["max_clusters"]),
            min_share=arguments.share("min_share", given["min_share"], may_be_zero=True),
            max_similarity=arguments.share(
                "max_similarity", given["max_similarity"], may_be_zero=True
            ),
            min_gain=arguments.share("min_gain", given["min_gain"], may_be_zero=True),
            significance=arguments.share("significance", given["significance"]),
            limits=_limits(given["limits"]),
        )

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
    def shortens(self) -> bool:
        """Whether a cluster may have fewer sides than its maximal region."""
        return self.best and self.subspace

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
        ways = [f"raise {option('alpha')}", "name fewer columns"]
        if not self.best:
            ways.append(f"use {option('keep', 'best')}")
        if self.uniform:
            ways.append(f"use {option('expected', 'marginal')}")
        if self.kappa > 1:
            ways.append(f"lower {option('kappa')}")
        return LimitError(
            f"{cause}, over the limit of {most:,}; {', '.join(ways)}, or raise {limit_setting(limit)}."
        )

    def note_narrowing(self, run: Run) -> None:
        if not self.tells_of_narrowing:
            return
        run.note(
            "There are very many overlapping candidates, so the search went on with the most "
            f"promising ones; a higher {limit_setting('candidates')} follows more."
        )


def _alpha(value: object) -> Fraction:
    alpha = arguments.exact("alpha", value)
    if alpha < 1:
        raise Error(f"{option('alpha')} must be at least 1, not {float(alpha):g}.")
    return alpha


def _limits(value: object) -> Limits:
    if not isinstance(value, Limits):
        raise Error(f"{option('limits')} must be a sqlmine.Limits, not {value!r}.")
    return value
