{% from "rules/recommending/macros.sql" import best_first, points %}
{% set more = ", points" if sums else "" %}
-- For each cart, the first {{ top }} of the items that it is offered, each with its best offer.
-- One row: (cart, rank, code, offer{{ more }}).
with by_item as (
    select cart, code, min(offer) as offer{{ ", %s as points" % points() if sums else "" }}
    from {{ open_offers | nest }} as open_offers
    group by cart, code
)

select cart, rank, code, offer{{ more }}
from (select *, row_number() over (partition by cart order by {{ best_first(sums) }}) as rank from by_item) as ranked
where rank <= {{ top }}
