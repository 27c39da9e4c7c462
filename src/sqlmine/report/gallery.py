"""A result's pictures, as the page has them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from sqlmine.errors import Error
from sqlmine.report import svg
from sqlmine.report.needs import require_matplotlib
from sqlmine.report.numbered import Numbered
from sqlmine.report.view import NothingToDraw
from sqlmine.results.result import Result

_MOST_BYTES = 2_000_000


@dataclass(frozen=True)
class Drawn:
    name: str
    description: str
    image: bytes
    marks: Sequence[svg.Mark]


@dataclass
class Gallery:
    pictures: list[Drawn] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    """Why any picture is left out."""

    @classmethod
    def of(cls, numbered: Numbered[Result], distinct: Sequence[int]) -> "Gallery":
        gallery = cls()
        try:
            require_matplotlib()
        except Error as lack:
            numbered.run.note(f"The report has no pictures. {lack}")
            return cls(absent=numbered.run.trace.notes[-1:])
        from sqlmine.report.pictures import draw, kinds_of

        for name, kind in kinds_of(numbered.result).items():
            try:
                picture, _ = draw(numbered, kind, {"only": distinct if kind.repeats else ()})
            except NothingToDraw as reason:
                if len(numbered.result):
                    gallery.absent.append(f'The picture "{name}" is left out. {reason}')
            else:
                drawn = Drawn(name, picture.description, picture.drawn("svg"), picture.marks)
                gallery.pictures.append(drawn)
        return gallery

    @property
    def numbers(self) -> list[int]:
        """The rows that marks stand for."""
        return [mark.number for picture in self.pictures for mark in picture.marks]

    def inline(self, link: Callable[[int], str | None]) -> Iterator[tuple[Drawn, Markup]]:
        room = _MOST_BYTES
        for picture in self.pictures:
            text = svg.inline(picture.image, picture.marks, link)
            if (size := len(text.encode())) > room:
                self.absent.append(f'The picture "{picture.name}" is left out. It is too large.')
            else:
                room -= size
                yield picture, Markup(text)
