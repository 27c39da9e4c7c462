{% from "joins.sql" import looked_up %}
-- The items that may make a cart's list. The first offers have shown that this takes `bar` points.
-- A cart of n items adds up at most n offers of an item. Each is taken to be worth bar / 2n, which
-- most are not, so only the few that are worth more need to be counted.
-- One row: (cart, code).
with bars as (
    select cart, if(count(*) = {{ top }}, min(points), 0) as bar from {{ first }} group by cart
),

bounds as (
    select node, code, alone, starts.start
    from {{ offers }} as offers
    join (select code, max(start) as start from {{ offers }} group by code) as starts using (code)
),

strong as (
{% for depth in matches %}
    select matches.cart, offers.code, n, bar, alone, start
    from (
        select cart, node, items, cast({{ db.length("items") }} as bigint) as n, coalesce(bar, 0) as bar
        from {{ depth | nest(2) }} as matches
        left join bars using (cart){{ "\n        where cart %% %d = %d" % (parts, part) if parts > 1 else "" }}
    ) as matches
    join ({{ looked_up("node, code, alone, start", "bounds") }}) as offers on offers.node = matches.node
    where (2 * n * alone > bar or 2 * start >= bar) and not array_contains(matches.items, offers.code)
    {{ "union all" if not loop.last else "" }}
{% endfor %}
)

select cart, code
from strong
group by cart, code, n, bar
having sum(greatest(2 * n * alone - bar, 0)) + 2 * n * max(start) >= n * bar
