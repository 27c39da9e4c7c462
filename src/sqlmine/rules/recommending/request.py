"""What the user asked of the recommender, checked."""

from dataclasses import dataclass

from sqlmine.arguments import choice, flag, whole_number

SCORES = ("confidence", "sum")


@dataclass(frozen=True)
class OfferRequest:
    top: int
    score: str
    fallback: bool

    @classmethod
    def of(cls, top: object, score: object, fallback: object) -> "OfferRequest":
        return cls(
            whole_number("top", top), choice("score", score, SCORES), flag("fallback", fallback)
        )

    @property
    def sums(self) -> bool:
        return self.score == "sum"

    @property
    def columns(self) -> list[str]:
        """All but those that say which cart is meant."""
        own = ["rank", "item", "score", "antecedent"]
        return own + ["antecedents"] * self.sums + ["best_seller"] * self.fallback

    def settings(self) -> dict[str, object]:
        return {"top": self.top, "score": self.score, "fallback": self.fallback or None}
