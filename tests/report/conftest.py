import pytest

import sqlmine
from sqlmine import Baskets

from reading import HOSTILE, ORDERS


@pytest.fixture(scope="module")
def results():
    orders = Baskets.from_rows(ORDERS, "order_id", "product")
    itemsets = sqlmine.apriori(orders, min_support=0.02)
    by_store = Baskets.from_rows(ORDERS, "order_id", "product", by="store", weight="sample_weight")
    groups = (
        "select 'a' || (i % 6) as a, 'b' || (i % 3) as b, 'c' || (i % 3) as c from range(600) t(i)"
    )
    return {
        "itemsets": itemsets,
        "rules": itemsets.rules(min_confidence=0.2),
        "segmented": sqlmine.apriori(by_store, min_support=0.05).rules(min_confidence=0.5),
        "clusters": sqlmine.cactus(sqlmine.Query(groups)),
        "profile": sqlmine.profile(orders),
    }


@pytest.fixture
def hostile(con):
    con.execute(
        'create table t as select ? as items, ? as "<b>" from range(3)', [HOSTILE, HOSTILE[1]]
    )
    baskets = Baskets.from_lists("t", "items", by="<b>", con=con)
    return sqlmine.apriori(baskets, min_count=1, max_length=2).rules(min_confidence=0.5)
