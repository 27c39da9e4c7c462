"""The settings of a segmentation, checked."""

from dataclasses import dataclass

from sqlmine import arguments
from sqlmine.errors import Error
from sqlmine.wording import option

_MOST_SEGMENTS = 30
_USUAL_CLASSES = 20
_SPARE_CLASSES = 4


@dataclass(frozen=True)
class SegmentOptions:
    k: int | None
    weight: str | None
    seed: int

    @classmethod
    def of(cls, k: object, weight: object, seed: object) -> "SegmentOptions":
        return cls(
            _segment_count(k),
            None if weight is None else arguments.column_name("weight", weight),
            arguments.whole_number("seed", seed, least=0),
        )

    @property
    def first_classes(self) -> int:
        """More than are wanted: merging them finds a better fit than starting with few does."""
        return max(_USUAL_CLASSES, (self.k or 0) + _SPARE_CLASSES)


def _segment_count(value: object) -> int | None:
    k = arguments.optional_whole_number("k", value)
    if k is not None and k > _MOST_SEGMENTS:
        raise Error(f"{option('k')} must be at most {_MOST_SEGMENTS}, not {k:,}.")
    return k
