{% from "joins.sql" import looked_up %}
-- For each cart, the best offer of each item that it lacks, and of those the first {{ top }}.
-- One row: (cart, rank, offer).
with offers as (
    select node, code, min(offer) as offer from {{ offers }} group by node, code
),

by_item as (
    select cart, min(offer) as offer
    from (
{% for depth in matches %}
        select matches.cart, offers.code, offers.offer
        from {{ depth | nest(2) }} as matches
        join ({{ looked_up("node, code, offer", "offers") }}) as offers on offers.node = matches.node
        where not array_contains(matches.items, offers.code)
        {{ "union all" if not loop.last else "" }}
{% endfor %}
    ) as open_offers
    group by cart, code
)

select cart, rank, offer
from (select cart, row_number() over (partition by cart order by offer) as rank, offer from by_item) as ranked
where rank <= {{ top }}
