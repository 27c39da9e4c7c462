"""A taxonomy held in memory, to give one cart its categories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.baskets.entries import Entries
from sqlmine.baskets.mass import BY_COUNT
from sqlmine.baskets.taxonomy import Taxonomy
from sqlmine.engine import Engine, Run
from sqlmine.engine.lease import Lease
from sqlmine.rules.recommending.vocabulary import Vocabulary


@dataclass(frozen=True)
class Categories:
    taxonomy: Taxonomy
    vocabulary: Vocabulary
    mined_as: Mapping[str, Sequence[str]]
    """What stands in a basket for each item that the taxonomy lists."""
    lease: Lease

    @classmethod
    def of(cls, engine: Engine, taxonomy: Taxonomy) -> "Categories":
        """Each listed item passes through the taxonomy as a basket of its own."""
        with Run(engine) as run:
            opened = taxonomy.open(run)
            item_type = opened.type_of(taxonomy.item)
            rows = opened.select({"item": taxonomy.item})
            items = run.step("rules/recommending/listed_items", rows=rows)
            select = run.sql.fragment("rules/stored", rules=items)
            entries = Entries(select, item_type, ("basket",), {}, {}, {}, BY_COUNT, None)
            mined_as: dict[str, list[str]] = {}
            for item, text in run.peek(
                "rules/recommending/basket_texts", entries=taxonomy.apply(run, entries)
            ):
                mined_as.setdefault(item, []).append(text)
            vocabulary = Vocabulary(engine, mined_as, (items, "item", item_type))
            return cls(taxonomy, vocabulary, mined_as, run.hand_over(items))

    def apply(self, cart: list[Any]) -> dict[str, Sequence[str]]:
        """For the text of each item, those that stand for it. An unlisted item stands for itself."""
        texts = self.vocabulary.texts_of("cart", cart)
        found = {text: self.vocabulary.find(text) for text in texts}
        return {
            text: [text] if item is None else self.mined_as[item] for text, item in found.items()
        }

    def close(self) -> None:
        self.lease.close()
